//! A cell that counts the different digits in others.

use crate::rules::arguments::Takes;
use crate::rules::built_in::Kind;
use crate::rules::cells::check_filled;
use std::collections::HashSet;

pub(crate) const COUNT_DISTINCT: Kind = Kind {
    name: "count-distinct",
    summary: "the digit in a green circle counts the different digits in its area",
    example: "r1c1 / r2c2 r3c3 r4c4",
    takes: Takes { more_groups: 1..=1, ..Takes::cells(1..=1) },
    check: |rule, grid| {
        check_filled(grid, &rule.groups().concat(), |values| {
            HashSet::<&i64>::from_iter(&values[1..]).len() as i64 == values[0]
        })
    },
    lower: |rule, lowering| {
        let present =
            lowering.shape().values().map(|value| (lowering.presence(&rule.groups()[1], value), 1));
        let terms = Vec::from_iter(present.chain([(rule.cells()[0].into(), -1)]));
        lowering.sum_variables(terms, 0);
    },
    draw: |rule, sketch| {
        sketch.ring(rule.cells()[0], "#4fae6f");
        sketch.outline(&rule.groups()[1], 0.05, "#4fae6f", 0.03, false);
    },
    ..Kind::LARGE
};
