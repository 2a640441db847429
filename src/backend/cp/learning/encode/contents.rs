//! Truths for which digits some cells hold, wherever they stand among them.
//!
//! What is learnt about those holds for every order of the digits, so it need not be learnt for each.

use std::collections::BTreeMap;

use super::{Encoder, Formula, Literal, Vocabulary};
use crate::grid::{Digit, DigitSet};
use crate::problem::{Form, Relation, Structure};

/// Each set of digits takes a truth, and more than so many say too little.
pub(super) const MOST_SETS: usize = 40;
/// Listing the sets of digits that a unit can hold is given up after so many steps.
const MOST_STEPS: usize = 600;

/// For cells that all differ, in order, the literal of each digit which says that one of them holds it.
#[derive(Default)]
pub(super) struct Contents(BTreeMap<Vec<usize>, Vec<Literal>>);

impl Contents {
    fn of(
        &mut self,
        cells: &[usize],
        structure: &Structure,
        vocabulary: &Vocabulary,
        formula: &mut Formula,
    ) -> &[Literal] {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        self.0.entry(cells).or_insert_with_key(|cells| {
            let digits = structure.ranges.shape.digits();
            digits.map(|digit| presence(cells, digit, structure, vocabulary, formula)).collect()
        })
    }
}

impl Encoder<'_> {
    /// Says that some cells which all differ hold one of these sets of digits.
    pub(super) fn restrict_contents(&mut self, cells: &[usize], sets: &[DigitSet]) {
        let Encoder { structure, vocabulary, formula, contents, .. } = self;
        let present = contents.of(cells, structure, vocabulary, formula);
        let is_possible = |set: &&DigitSet| {
            structure.ranges.shape.digits().all(|digit| {
                present[digit.index()]
                    != if set.contains(digit) { Literal::FALSE } else { Literal::TRUE }
            })
        };
        let sets = Vec::from_iter(sets.iter().filter(is_possible).copied());
        let is_chosen = Vec::from_iter(sets.iter().map(|_| formula.new_truth(true)));
        choose_set(&sets, &is_chosen, present, formula);
    }

    /// Lists what a short unit can hold, if the pairs within it rule out most sets, as on a renban line.
    pub(super) fn add_contents_of_unit(&mut self, unit: &[usize]) {
        let digits = DigitSet::all(self.structure.ranges.shape);
        if !(3..digits.len()).contains(&unit.len()) || !self.has_room() {
            return;
        }
        let Some(companions) = companions(unit, self.structure) else { return };
        let (mut sets, mut steps) = (Vec::new(), 0);
        list_sets(unit.len(), DigitSet::EMPTY, digits, &companions, &mut sets, &mut steps);
        if steps < MOST_STEPS && sets.len() <= MOST_SETS {
            self.restrict_contents(unit, &sets);
        }
    }
}

/// Says that one of these sets is chosen, and that it has just the digits whose literals hold.
pub(super) fn choose_set(
    sets: &[DigitSet],
    is_chosen: &[Literal],
    has_digit: &[Literal],
    formula: &mut Formula,
) {
    formula.at_least_one(is_chosen.iter().copied());
    for (digit, &has_it) in (0..).map(Digit::from_index).zip(has_digit) {
        for (side, is_in) in [(has_it, true), (!has_it, false)] {
            let choices = sets.iter().zip(is_chosen);
            let fitting =
                choices.filter(|(set, _)| set.contains(digit) == is_in).map(|(_, &own)| own);
            formula.at_least_one(fitting.clone().chain([!side]));
            fitting.for_each(|is_chosen| formula.at_least_one([!is_chosen, side]));
        }
    }
}

/// Defines the literal which says that one of these cells holds a digit, and ties it to the units around them.
fn presence(
    cells: &[usize],
    digit: Digit,
    structure: &Structure,
    vocabulary: &Vocabulary,
    formula: &mut Formula,
) -> Literal {
    let may_hold = |cell: &usize| vocabulary.domain(*cell).contains(digit);
    let places = Vec::from_iter(cells.iter().copied().filter(may_hold));
    let literals = Vec::from_iter(places.iter().map(|&cell| vocabulary.is(cell, digit)));
    let is_present = match literals[..] {
        [] => return Literal::FALSE,
        [only] => return only,
        _ => formula.new_truth(true),
    };
    formula.at_least_one(literals.iter().copied().chain([!is_present]));
    literals.iter().for_each(|&literal| formula.at_least_one([!literal, is_present]));
    let units_of = |cell: usize| structure.units_of_cell.get(cell);
    for &unit in units_of(places[0]) {
        if places.iter().all(|&cell| units_of(cell).contains(&unit)) {
            let members = structure.units.get(unit);
            let others = || {
                members
                    .iter()
                    .filter(|cell| !cells.contains(cell))
                    .map(|&cell| vocabulary.is(cell, digit))
            };
            others().for_each(|other| formula.at_least_one([!is_present, !other]));
            if members.len() == structure.ranges.shape.digit_count() {
                formula.at_least_one(others().chain([is_present]));
            }
        }
    }
    is_present
}

/// For each digit, those that can be in the unit with it; `None` unless a relation ties every two of its cells.
fn companions(unit: &[usize], structure: &Structure) -> Option<Vec<DigitSet>> {
    let shape = structure.ranges.shape;
    let mut companions = vec![DigitSet::EMPTY; shape.digit_count()];
    for (place, &cell) in unit.iter().enumerate() {
        for other in &unit[..place] {
            let relations = structure.relations_of_variable.get(cell).iter();
            let partners = relations.map(|&relation| &structure.relations[relation]).find_map(
                |Relation { variables, form, .. }| match form {
                    Form::Pairs(partners) if variables.contains(other) => Some(partners),
                    _ => None,
                },
            )?;
            for (digit, own) in companions.iter_mut().enumerate() {
                *own = *own | partners[0][digit] | partners[1][digit];
            }
        }
    }
    Some(companions)
}

/// Lists the ways to add so many digits, which are all companions of each other, to those chosen.
fn list_sets(
    count: usize,
    chosen: DigitSet,
    mut open: DigitSet,
    companions: &[DigitSet],
    sets: &mut Vec<DigitSet>,
    steps: &mut usize,
) {
    *steps += 1;
    if count == 0 {
        return sets.push(chosen);
    }
    while open.len() >= count
        && *steps < MOST_STEPS
        && let Some(digit) = open.pop_first()
    {
        let (chosen, open) = (chosen | DigitSet::only(digit), open & companions[digit.index()]);
        list_sets(count - 1, chosen, open, companions, sets, steps);
    }
}
