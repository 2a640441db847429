//! Two areas that hold the same digits, cell for cell.

use super::arguments::{MANY, Takes};
use super::built_in::{BuiltIn, Kind};
use super::cells::check_pairs;
use crate::grid::Cell;

pub(crate) const CLONE: Kind = Kind {
    name: "clone",
    summary: "two yellow areas hold the same digits in the same places",
    example: "r1c1 r1c2 / r3c3 r3c4",
    takes: Takes { more_groups: 1..=1, ..Takes::cells(1..=MANY) },
    validate: |rule, _| match (rule.cells().len(), rule.groups()[1].len()) {
        (own, other) if own != other => {
            Err(format!("one area has {own} cells, and the other {other}"))
        }
        _ => Ok(()),
    },
    check: |rule, grid| check_pairs(grid, twins(rule), |a, b| a == b),
    lower: |rule, lowering| lowering.allow_pairs(twins(rule), |a, b| a == b),
    draw: |rule, sketch| {
        for area in rule.groups() {
            sketch.shade(area, "#fbf0c0");
            sketch.outline(area, 0.05, "#d9bb45", 0.03, false);
        }
    },
    ..Kind::PLAIN
};

fn twins(rule: &BuiltIn) -> impl Iterator<Item = [Cell; 2]> {
    rule.cells().iter().zip(&rule.groups()[1]).map(|(&own, &other)| [own, other])
}
