//! MiniZinc's output for an exported model: each grid, and after it a line of dashes.

use super::claim::{Claim, Claims, Point, Variable};
use super::text::{Text, expected};
use crate::formats::ReadError;
use crate::grid::{Digit, Shape};
use crate::model::{Choice, Variables};

const END_OF_SOLUTION: &str = "----------";

pub(super) fn parse(mut text: Text<'_>, variables: &Variables) -> Claims {
    let mut claims = Vec::new();
    loop {
        let rows = text.take_until(|line| line == END_OF_SOLUTION || line.starts_with("====="));
        let Some((end, verdict)) = text.next() else { return Ok(claims) };
        claims.push(match verdict {
            END_OF_SOLUTION => Claim::Solution(point(rows, end, variables.settled().shape())?),
            "=====UNSATISFIABLE=====" => Claim::Infeasible,
            "=====UNKNOWN=====" | "=====ERROR=====" => Claim::Undecided(verdict.into()),
            "==========" => continue,
            // A rule in another solver's log.
            _ => return Ok(claims),
        });
    }
}

fn point(rows: Text<'_>, end: u64, shape: Shape) -> Result<Point, ReadError> {
    let mut digits = Vec::new();
    for (number, line) in rows.filter(|(_, line)| !line.starts_with('%')) {
        for word in line.split_whitespace() {
            let digit = word.parse().ok().and_then(Digit::new);
            let digit = digit.filter(|digit| digit.index() < shape.digit_count());
            digits.push(digit.ok_or_else(|| expected(number, "a digit of the board", word))?);
        }
    }
    if digits.len() != shape.cell_count() {
        let cause = format!("found {} cells, expected {}", digits.len(), shape.cell_count());
        return Err(ReadError::on_line(end, cause));
    }
    let choices = shape.cells().zip(digits).map(|(cell, digit)| Choice { cell, digit });
    Ok(choices.map(|choice| (Variable::Named(choice), 1.0)).collect())
}
