//! All-different constraints.

use super::{Formula, Vocabulary};
use crate::grid::DigitSet;

/// The digits of filled cells have left the other cells already, so only the open cells matter.
pub(super) fn add(unit: &[usize], vocabulary: &Vocabulary, formula: &mut Formula) {
    let is_open = |cell: &usize| vocabulary.domain(*cell).single().is_none();
    let open = Vec::from_iter(unit.iter().copied().filter(is_open));
    let digits = open.iter().fold(DigitSet::EMPTY, |all, &cell| all | vocabulary.domain(cell));
    if digits.len() < open.len() {
        return formula.at_least_one([]);
    }
    let mut places = Vec::new();
    for digit in digits.iter() {
        let fitting = open.iter().filter(|&&cell| vocabulary.domain(cell).contains(digit));
        places.clear();
        places.extend(fitting.map(|&cell| vocabulary.is(cell, digit)));
        formula.at_most_one(&places);
        if digits.len() == open.len() {
            formula.at_least_one(places.iter().copied());
        }
    }
}
