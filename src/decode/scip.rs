//! SCIP's solution file and its log, which have a verdict and then the values that are not 0, and
//! the table of `write allsolutions`.

use super::claim::{Claim, Claims, Point, Variable};
use super::pairs;
use super::text::{Text, expected};
use crate::model::Variables;

pub(super) fn parse(text: Text<'_>, variables: &Variables) -> Claims {
    let mut claims = Vec::new();
    for mut section in text.sections(|line| verdict(line).is_some()) {
        let verdict = section.next().and_then(|(_, line)| verdict(line)).unwrap_or("");
        // The statistics at the end of a log repeat the verdict.
        if section.clone().next().is_some_and(|(_, line)| line.starts_with("Total Time")) {
            continue;
        }
        let points = pairs::points(section, variables)?;
        match verdict {
            // Every variable of ours has bounds.
            "infeasible" | "infeasible or unbounded" => claims.push(Claim::Infeasible),
            _ if points.is_empty() => claims.push(Claim::Undecided(verdict.into())),
            _ => {
                let is_optimal = verdict.starts_with("optimal");
                claims
                    .extend(points.into_iter().map(|point| Claim::of(point, is_optimal, verdict)));
            }
        }
    }
    Ok(claims)
}

fn verdict(line: &str) -> Option<&str> {
    let in_log = || line.strip_prefix("SCIP Status")?.split_once('[')?.1.strip_suffix(']');
    line.strip_prefix("solution status:").or_else(in_log).map(str::trim)
}

pub(super) fn parse_table(text: Text<'_>, variables: &Variables) -> Claims {
    let mut claims = Vec::new();
    for mut table in text.sections(|line| line.starts_with("#, ") && line.ends_with("objval")) {
        let names = table.next().map_or("", |(_, line)| line).split(',');
        let columns: Vec<_> = names.map(|name| Variable::named(name.trim(), variables)).collect();
        for (number, line) in table {
            let malformed = || expected(number, "a value for each column", line);
            if line.split(',').count() != columns.len() {
                return Err(malformed());
            }
            let mut point = Point::new();
            for (column, field) in columns.iter().zip(line.split(',')) {
                if let Some(variable) = *column {
                    point.push((variable, field.trim().parse().map_err(|_| malformed())?));
                }
            }
            claims.push(Claim::of(point, false, "all feasible solutions"));
        }
    }
    Ok(claims)
}
