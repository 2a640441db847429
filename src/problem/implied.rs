//! The "rule of 45": a full unit has a known sum, so the cages that nearly fill a few units leave
//! a short sum over the cells that stick in or out.

use std::collections::{BTreeMap, BTreeSet};

use super::{Condition, Structure};
use crate::deadline::Deadline;

/// A longer sum says too little, unless it lies in one unit.
const LONGEST: usize = 6;
/// The work grows with the fourth power of their number.
const MOST_DIGITS: usize = 25;

type Factors = BTreeMap<usize, i64>;

pub(super) fn sums(structure: &Structure, deadline: Deadline) -> Vec<Condition> {
    let shape = structure.ranges.shape;
    let (digits, unit_total) = (shape.digit_count(), shape.values().sum::<i64>());
    let sums =
        structure.constraints.iter().filter_map(|constraint| constraint.condition.sum_of_cells());
    let own: Vec<(Factors, i64)> = sums
        .map(|(terms, total)| {
            (terms.iter().map(|&(cell, factor)| (shape.index(cell), factor)).collect(), total)
        })
        .collect();
    if own.is_empty() || digits > MOST_DIGITS {
        return Vec::new();
    }
    let is_full = |&unit: &usize| structure.units.get(unit).len() == digits;
    let full: Vec<usize> = (0..structure.units.len()).filter(is_full).take(4 * digits).collect();
    let are_akin = |&one: &usize, &other: &usize| {
        structure.constraints[one].is_akin(&structure.constraints[other])
    };

    let mut found = BTreeSet::new();
    for family in full.chunk_by(are_akin) {
        let runs = (0..family.len())
            .flat_map(|first| (first..family.len()).map(move |last| family[first..=last].to_vec()));
        let pairs = (0..family.len()).flat_map(|first| {
            (first + 2..family.len()).map(move |last| vec![family[first], family[last]])
        });
        for units in deadline.cut_short(1, runs.chain(pairs)) {
            let mut factors = Factors::new();
            units
                .iter()
                .flat_map(|&unit| structure.units.get(unit))
                .for_each(|&cell| *factors.entry(cell).or_default() += 1);
            for may_stick_out in [false, true] {
                let whole = (factors.clone(), units.len() as i64 * unit_total);
                let (rest, total) = reduced(whole, &own, may_stick_out);
                let longest = if units.len() == 1 && !may_stick_out { digits - 1 } else { LONGEST };
                let is_short = (1..=longest).contains(&rest.len()) && rest != factors;
                found.extend(Some((rest, total)).filter(|sum| is_short && !own.contains(sum)));
            }
        }
    }
    let condition = |(factors, total): (Factors, i64)| Condition::Sum {
        terms: factors.into_iter().map(|(cell, factor)| (shape.cell(cell), factor)).collect(),
        total,
    };
    found.into_iter().map(condition).collect()
}

/// A sum after taking away each of the others that makes it shorter.
fn reduced(
    (mut factors, mut total): (Factors, i64),
    others: &[(Factors, i64)],
    may_stick_out: bool,
) -> (Factors, i64) {
    for (terms, sum) in others {
        let factor = |cell: &usize| factors.get(cell).copied().unwrap_or(0);
        let cancelled = terms.iter().filter(|(cell, own)| factor(cell) == **own).count();
        let added = terms.keys().filter(|cell| factor(cell) == 0).count();
        if cancelled > added && (may_stick_out || cancelled == terms.len()) {
            terms.iter().for_each(|(&cell, own)| *factors.entry(cell).or_default() -= own);
            factors.retain(|_, factor| *factor != 0);
            total -= sum;
        }
    }
    // With a positive factor, cells that stick out read as a cage.
    let sign = factors.values().next().map_or(1, |factor| factor.signum());
    factors.values_mut().for_each(|factor| *factor *= sign);
    (factors, total * sign)
}
