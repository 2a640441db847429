//! CBC's solution file: a verdict, then `index name value cost` for each variable.

use super::claim::{Claim, Claims, Point, Variable};
use super::text::{Text, expected};
use crate::formats::ReadError;
use crate::model::Variables;

const AFTER_VERDICT: &str = " - objective value";

pub(super) fn parse(text: Text<'_>, variables: &Variables) -> Claims {
    let sections = text.sections(|line| line.contains(AFTER_VERDICT));
    sections.map(|section| claim(section, variables)).collect()
}

fn claim(mut text: Text<'_>, variables: &Variables) -> Result<Claim, ReadError> {
    let verdict = text.next().and_then(|(_, line)| line.split(AFTER_VERDICT).next()).unwrap_or("");
    let is_optimal = verdict.starts_with("Optimal");
    let is_stopped_with_solution =
        verdict.starts_with("Stopped") && !verdict.contains("no integer solution");
    Ok(match verdict {
        "Infeasible" | "Integer infeasible" => Claim::Infeasible,
        _ if is_optimal || is_stopped_with_solution => {
            Claim::of(point(text, variables)?, is_optimal, verdict)
        }
        _ => Claim::Undecided(verdict.into()),
    })
}

fn point(text: Text<'_>, variables: &Variables) -> Result<Point, ReadError> {
    let mut point = Point::new();
    for (number, line) in text {
        // Stars mark a value outside its bounds.
        let mut words = line.trim_start_matches('*').split_whitespace().skip(1);
        let entry = words.next().zip(words.next().and_then(|value| value.parse().ok()));
        let (name, value) =
            entry.ok_or_else(|| expected(number, "a variable's index, name and value", line))?;
        point.extend(Variable::named(name, variables).map(|variable| (variable, value)));
    }
    Ok(point)
}
