//! GLPK's two solution files: the report of `glpsol -o`, and the plain one of `glpsol -w`.

use super::claim::{Claim, Claims, Point, Variable};
use super::text::{Text, expected};
use crate::formats::ReadError;
use crate::model::Variables;

pub(super) fn parse_report(text: Text<'_>, variables: &Variables) -> Claims {
    let sections = text.sections(|line| report_verdict(line).is_some());
    sections.map(|section| report(section, variables)).collect()
}

pub(super) fn parse_plain(text: Text<'_>, _: &Variables) -> Claims {
    text.sections(|line| plain_verdict(line).is_some()).map(plain).collect()
}

/// Scripts print such a line too, but not in capitals.
fn report_verdict(line: &str) -> Option<&str> {
    line.strip_prefix("Status:").map(str::trim).filter(|words| !words.contains(char::is_lowercase))
}

fn report(mut text: Text<'_>, variables: &Variables) -> Result<Claim, ReadError> {
    let verdict = text.next().and_then(|(_, line)| report_verdict(line)).unwrap_or("");
    Ok(match verdict {
        "INTEGER OPTIMAL" | "OPTIMAL" => Claim::Solution(report_point(text, variables)?),
        "INTEGER NON-OPTIMAL" | "FEASIBLE" => {
            Claim::BestSoFar(report_point(text, variables)?, verdict.into())
        }
        "INTEGER EMPTY" | "INFEASIBLE (FINAL)" => Claim::Infeasible,
        _ => Claim::Undecided(verdict.into()),
    })
}

fn report_point(text: Text<'_>, variables: &Variables) -> Result<Point, ReadError> {
    let mut point = Point::new();
    for (number, line) in text.skip_while(|(_, line)| !line.contains("Column name")) {
        // Only a name of over 12 characters pushes its value to the next line, and ours are shorter.
        let mut words = line.split_whitespace().skip(1);
        if let Some(variable) = words.next().and_then(|name| Variable::named(name, variables)) {
            // A mark for an integer or a basis status may stand before the value.
            let value = words.take(2).find_map(|word| word.parse().ok());
            let value = value.ok_or_else(|| expected(number, "a variable's value", line))?;
            point.push((variable, value));
        }
    }
    if point.is_empty() {
        return Err(ReadError::whole("the report has no table of columns"));
    }
    Ok(point)
}

/// The kind of solution, and the letter of its status.
fn plain_verdict(line: &str) -> Option<(&str, &str)> {
    let mut words = line.strip_prefix("s ")?.split_whitespace();
    words.next().filter(|kind| ["mip", "bas", "ipt"].contains(kind)).zip(words.nth(2))
}

fn plain(mut text: Text<'_>) -> Result<Claim, ReadError> {
    let status = text.next().map_or("", |(_, line)| line);
    let (kind, verdict) = plain_verdict(status).unwrap_or_default();
    // A basic solution has each column's status before its value.
    let value_at = if kind == "bas" { 3 } else { 2 };
    let column = |(number, line): (u64, &str)| {
        let word = |at| line.split_whitespace().nth(at).unwrap_or("");
        let entry = word(1).parse().map(Variable::Numbered).ok().zip(word(value_at).parse().ok());
        entry.ok_or_else(|| expected(number, "a column's number and value", line))
    };
    let columns = text.filter(|(_, line)| line.starts_with("j ")).map(column);
    Ok(match verdict {
        "o" | "f" => {
            let is_optimal = verdict == "o" || kind == "bas";
            Claim::of(columns.collect::<Result<_, _>>()?, is_optimal, status)
        }
        "n" => Claim::Infeasible,
        _ => Claim::Undecided(status.into()),
    })
}
