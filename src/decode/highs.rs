//! The solution files of HiGHS. The raw and the sparse style have a verdict and then a line for each
//! column; the pretty style has a table and then a verdict. Its other two styles are GLPK's.

use super::claim::{Claim, Claims, Point, Variable};
use super::pairs;
use super::text::{Text, expected};
use crate::formats::ReadError;
use crate::model::Variables;

pub(super) fn parse_raw(text: Text<'_>, variables: &Variables) -> Claims {
    text.sections(|line| line == "Model status").map(|section| raw(section, variables)).collect()
}

pub(super) fn parse_pretty(text: Text<'_>, variables: &Variables) -> Claims {
    text.sections(|line| line == "Columns").map(|section| pretty(section, variables)).collect()
}

fn raw(mut text: Text<'_>, variables: &Variables) -> Result<Claim, ReadError> {
    let (_, verdict) = text.nth(1).ok_or_else(no_status)?;
    // The dual values and the basis name the columns again.
    let ends = ["# Rows", "# Dual", "# Basis"];
    let primal = text.take_until(|line| ends.iter().any(|end| line.starts_with(end)));
    if verdict != "Optimal" && !primal.clone().any(|(_, line)| line == "Feasible") {
        return Ok(without_point(verdict));
    }
    let point = pairs::points(primal, variables)?.concat();
    Ok(Claim::of(point, verdict == "Optimal", verdict))
}

fn pretty(mut text: Text<'_>, variables: &Variables) -> Result<Claim, ReadError> {
    let mut table = text.take_until(|line| line == "Rows" || line.starts_with("Model status"));
    let verdict = text.find_map(|(_, line)| line.strip_prefix("Model status")?.split_once(':'));
    let verdict = verdict.ok_or_else(no_status)?.1.trim();
    let has_integers = table.nth(1).is_some_and(|(_, headings)| headings.contains("Type"));
    // Only a search over integers keeps to feasible points on its way.
    let has_point = has_integers && table.clone().any(|(_, line)| primal_value(line).is_some());
    if verdict != "Optimal" && !has_point {
        return Ok(without_point(verdict));
    }
    let mut point = Point::new();
    for (number, line) in table {
        let entry = line.split_whitespace().next_back().zip(primal_value(line));
        let (name, value) =
            entry.ok_or_else(|| expected(number, "a column's bounds, value and name", line))?;
        point.extend(Variable::named(name, variables).map(|variable| (variable, value)));
    }
    Ok(Claim::of(point, verdict == "Optimal", verdict))
}

/// The index and the two bounds come before it, among words that may be missing.
fn primal_value(line: &str) -> Option<f64> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).nth(3)
}

fn without_point(verdict: &str) -> Claim {
    match verdict {
        // Every variable of ours has bounds.
        "Infeasible" | "Primal infeasible or unbounded" => Claim::Infeasible,
        _ => Claim::Undecided(verdict.into()),
    }
}

fn no_status() -> ReadError {
    ReadError::whole("the solution file of HiGHS has no model status")
}
