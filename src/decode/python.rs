//! Lists of literals as Python prints the models of PySAT: one, several, or a list of them.

use super::claim::{Claim, Claims, Point, Variable};
use super::text::{Text, expected};
use crate::formats::ReadError;
use crate::model::Variables;

pub(super) fn parse(text: Text<'_>, variables: &Variables) -> Claims {
    let text = text.filter(|(_, line)| !line.starts_with("c ") && !line.starts_with('#'));
    // The log of a SAT solver may have brackets too.
    if text.clone().any(|(_, line)| line.starts_with("s ") || line.starts_with("v ")) {
        return Ok(Vec::new());
    }
    let mut lists = Lists { variables, claims: Vec::new(), depth: 0, innermost: None };
    for (number, line) in text {
        if lists.depth > 0 {
            lists.read(number, line)?;
        } else if let Some(start) = start_of_list(line) {
            lists.read(number, &line[start..])?;
        } else if line.split_whitespace().all(|word| ["False", "None"].contains(&word)) {
            lists.claims.push(Claim::Infeasible);
        }
    }
    if lists.depth > 0 {
        return Err(ReadError::whole("the list of literals is cut short: it does not end in ]"));
    }
    Ok(lists.claims)
}

/// A label may stand before it.
fn start_of_list(line: &str) -> Option<usize> {
    let (label, rest) = line.split_once('[')?;
    let first = rest.trim_start_matches(['[', ' ', '-']).chars().next();
    let is_list = first.is_none_or(|symbol| symbol.is_ascii_digit() || symbol == ']');
    (is_list && !label.ends_with(char::is_alphanumeric)).then_some(label.len())
}

struct Lists<'a> {
    variables: &'a Variables,
    claims: Vec<Claim>,
    depth: usize,
    /// The open list, unless it holds other lists.
    innermost: Option<Point>,
}

impl Lists<'_> {
    fn read(&mut self, number: u64, line: &str) -> Result<(), ReadError> {
        for piece in line.split_inclusive(['[', ']']) {
            if self.depth > 0 {
                let words = piece.split(['[', ']', ',', ' ', '\t']);
                words
                    .filter(|word| !word.is_empty())
                    .try_for_each(|word| self.add(number, word))?;
            }
            if piece.ends_with('[') {
                if self.innermost.replace(Point::new()).is_some_and(|outer| !outer.is_empty()) {
                    return Err(expected(number, "a literal", "["));
                }
                self.depth += 1;
            } else if piece.ends_with(']') {
                self.depth = self.depth.saturating_sub(1);
                self.close();
            }
        }
        Ok(())
    }

    fn add(&mut self, number: u64, word: &str) -> Result<(), ReadError> {
        let point = self.innermost.as_mut().ok_or_else(|| expected(number, "a list", word))?;
        let literal: isize = word.parse().map_err(|_| expected(number, "a literal", word))?;
        point.push((Variable::Numbered(literal.unsigned_abs()), f64::from(literal > 0)));
        Ok(())
    }

    fn close(&mut self) {
        self.claims.extend(self.innermost.take().map(|point| match point.is_empty() {
            // It is the list of all models.
            true if self.variables.count() > 0 => Claim::Infeasible,
            _ => Claim::Solution(point),
        }));
    }
}
