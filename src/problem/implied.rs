//! The "rule of 45": a full unit has a known sum, so the cages that nearly fill a few units leave
//! a short sum over the cells that stick in or out.

use std::collections::BTreeSet;

use super::{Condition, Constraint, Source, Structure};
use crate::deadline::Deadline;

/// The name that a sum has if no rule states it.
pub(super) const RULE: &str = "implied-sum";
/// A longer sum says too little, unless it lies in one unit.
const LONGEST: usize = 6;
/// The work grows with the fourth power of their number.
const MOST_DIGITS: usize = 25;

/// Cells in their order, each with its factor.
type Terms = Vec<(usize, i64)>;

pub(super) fn is_implied(constraint: &Constraint) -> bool {
    (constraint.source, constraint.rule) == (Source::BuiltIn, RULE)
}

/// The full units of each rule, such as the rows. A large board has none.
pub(super) fn families(structure: &Structure) -> Vec<Vec<usize>> {
    let digits = structure.ranges.shape.digit_count();
    let is_full =
        |&unit: &usize| digits <= MOST_DIGITS && structure.units.get(unit).len() == digits;
    let full: Vec<usize> = (0..structure.units.len()).filter(is_full).take(4 * digits).collect();
    let are_akin = |&one: &usize, &other: &usize| {
        structure.constraints[one].is_akin(&structure.constraints[other])
    };
    full.chunk_by(are_akin).map(Vec::from).collect()
}

pub(super) fn sums(structure: &Structure, deadline: Deadline) -> Vec<Condition> {
    let shape = structure.ranges.shape;
    let (digits, unit_total) = (shape.digit_count(), shape.values().sum::<i64>());
    let sums =
        structure.constraints.iter().filter_map(|constraint| constraint.condition.sum_of_cells());
    let mut own: Vec<(Terms, i64)> = sums
        .map(|(terms, total)| {
            (terms.iter().map(|&(cell, factor)| (shape.index(cell), factor)).collect(), total)
        })
        .collect();
    if own.is_empty() {
        return Vec::new();
    }
    own.iter_mut().for_each(|(terms, _)| terms.sort_unstable());

    let mut found = BTreeSet::new();
    for family in families(structure) {
        let family = &family[..];
        let runs = (0..family.len())
            .flat_map(|first| (first..family.len()).map(move |last| family[first..=last].to_vec()));
        let pairs = (0..family.len()).flat_map(|first| {
            (first + 2..family.len()).map(move |last| vec![family[first], family[last]])
        });
        for units in deadline.cut_short(1, runs.chain(pairs)) {
            let mut whole = vec![0; shape.cell_count()];
            units
                .iter()
                .flat_map(|&unit| structure.units.get(unit))
                .for_each(|&cell| whole[cell] += 1);
            for may_stick_out in [false, true] {
                let (mut rest, mut total) = (whole.clone(), units.len() as i64 * unit_total);
                reduce(&mut rest, &mut total, &own, may_stick_out);
                let longest = if units.len() == 1 && !may_stick_out { digits - 1 } else { LONGEST };
                let length = rest.iter().filter(|&&factor| factor != 0).count();
                if (1..=longest).contains(&length) && rest != whole {
                    found.extend(Some(as_cage(&rest, total)).filter(|sum| !own.contains(sum)));
                }
            }
        }
    }
    let condition = |(terms, total): (Terms, i64)| Condition::Sum {
        terms: terms.into_iter().map(|(cell, factor)| (shape.cell(cell), factor)).collect(),
        total,
    };
    found.into_iter().map(condition).collect()
}

/// Takes away from a sum, which has a factor for every cell, each of the others that makes it shorter.
fn reduce(factors: &mut [i64], total: &mut i64, others: &[(Terms, i64)], may_stick_out: bool) {
    for (terms, sum) in others {
        let cancelled = terms.iter().filter(|&&(cell, own)| factors[cell] == own).count();
        let added = terms.iter().filter(|&&(cell, _)| factors[cell] == 0).count();
        if cancelled > added && (may_stick_out || cancelled == terms.len()) {
            terms.iter().for_each(|&(cell, own)| factors[cell] -= own);
            *total -= sum;
        }
    }
}

/// With a positive factor, cells that stick out read as a cage.
fn as_cage(factors: &[i64], total: i64) -> (Terms, i64) {
    let terms = factors.iter().copied().enumerate().filter(|&(_, factor)| factor != 0);
    let sign = terms.clone().next().map_or(1, |(_, factor)| factor.signum());
    (terms.map(|(cell, factor)| (cell, factor * sign)).collect(), total * sign)
}
