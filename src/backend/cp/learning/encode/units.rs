//! All-different constraints.

use super::super::reasoners::Matching;
use super::{Formula, Literal, Vocabulary};
use crate::lists::Lists;
use crate::grid::DigitSet;

/// The digits of filled cells have left the other cells already, so only the open cells matter.
pub(super) fn add(unit: &[usize], vocabulary: &Vocabulary, formula: &mut Formula) {
    let is_open = |cell: &usize| vocabulary.domain(*cell).single().is_none();
    let open = Vec::from_iter(unit.iter().copied().filter(is_open));
    let digits = open.iter().fold(DigitSet::EMPTY, |all, &cell| all | vocabulary.domain(cell));
    if digits.len() < open.len() {
        return formula.at_least_one([]);
    }
    if digits.len() == open.len() && (super::super::knob!("HALL", 4) as usize..=Matching::MOST_CELLS).contains(&open.len()) {
        let mut choices = Lists::default();
        for &cell in &open {
            let numbered = (0..).zip(digits.iter()).map(|(number, digit)| (number, vocabulary.is(cell, digit)));
            choices.push(numbered.filter(|&(_, literal)| literal != Literal::FALSE));
        }
        formula.reasoners.push(Box::new(Matching::new(choices)));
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
