//! Writes a problem as a formula, over the digits that are left once the givens have been propagated.

mod contents;
mod regions;
mod relations;
mod sandwich;
mod units;
mod vocabulary;

use std::sync::Arc;

pub(super) use vocabulary::Vocabulary;

use super::formula::Formula;
use super::literal::Literal;
use crate::backend::Search;
use crate::grid::DigitSet;
use crate::outcome::Stop;
use crate::problem::{Problem, Propagator, Structure};
use contents::Contents;
use regions::{Replacement, Role};

/// Once this many literals have been written for relations, the rest get reasoners, which take little room.
pub(super) const MOST_SPELLED: usize = 1 << 20;
/// The work of writing one literal.
const WORK_OF_LITERAL: u64 = 25;

struct Encoder<'a> {
    structure: &'a Arc<Structure>,
    formula: Formula,
    vocabulary: Vocabulary,
    contents: Contents,
    /// The size of the formula past which there is no room for clauses that a reasoner could replace.
    most_size: usize,
    /// The size of the formula that the search has been told of, and the other work that it has not.
    paid_size: usize,
    work: u64,
}

/// `None` if the givens alone contradict the rules.
pub(super) fn encode(
    problem: &Problem,
    search: &mut Search<'_>,
) -> Result<Option<(Formula, Vocabulary)>, Stop> {
    let structure = problem.structure();
    let mut propagator = Propagator::new(problem, search.deadline);
    if propagator.start().is_err() {
        return Ok(None);
    }
    let mut encoder = Encoder {
        structure,
        formula: Formula::new(),
        vocabulary: Vocabulary::default(),
        contents: Contents::default(),
        most_size: 0,
        paid_size: 0,
        work: (200 * structure.relations.len() + 20 * structure.units.entry_count()) as u64,
    };
    for &digits in propagator.candidates() {
        encoder.vocabulary.add_variable(digits, &mut encoder.formula);
        encoder.pay(search)?;
    }
    for unit in structure.units.iter() {
        units::add(unit, &encoder.vocabulary, &mut encoder.formula);
        encoder.pay(search)?;
    }
    if !structure.relations.is_empty() || !propagator.helper_candidates().is_empty() {
        encoder.add_helpers_and_relations(propagator.helper_candidates(), search)?;
    }
    Ok(Some((encoder.formula, encoder.vocabulary)))
}

impl Encoder<'_> {
    fn has_room(&self) -> bool {
        self.formula.size() < self.most_size
    }

    /// Tells the search of the work so far.
    fn pay(&mut self, search: &mut Search<'_>) -> Result<(), Stop> {
        let written =
            self.formula.size() - std::mem::replace(&mut self.paid_size, self.formula.size());
        search.spend(150 + WORK_OF_LITERAL * written as u64 + std::mem::take(&mut self.work))
    }

    fn add_helpers_and_relations(
        &mut self,
        helpers: &[DigitSet],
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        let structure = self.structure;
        let (shape, outline) = (structure.ranges.shape, &structure.ranges.outline);
        let mut is_replaced = vec![false; structure.relations.len()];
        let replacement = outline.partition.as_ref().and_then(|partition| {
            Replacement::new(
                structure,
                partition,
                &mut is_replaced,
                &self.vocabulary,
                &mut self.formula,
            )
        });
        for (helper, &digits) in (shape.cell_count()..).zip(helpers) {
            let Encoder { vocabulary, formula, .. } = self;
            match replacement.as_ref().map_or(Role::Own, |own| own.roles[helper]) {
                Role::Own => vocabulary.add_variable(digits, formula),
                Role::Unused => vocabulary.add_variable(DigitSet::lowest(1), formula),
                Role::Mirror(literal) => vocabulary.add_mirror(digits, literal, formula),
            }
            self.pay(search)?;
        }
        if let Some(replacement) = replacement {
            replacement.finish(&mut self.vocabulary, &mut self.formula);
            self.work += 150 * shape.cell_count().pow(2) as u64;
        }
        self.most_size = self.formula.size() + MOST_SPELLED;
        // The reasoner of an area counts its members too.
        outline.areas.iter().for_each(|area| is_replaced[area.relations.clone()].fill(true));
        for own in
            outline.sandwiches.iter().filter(|own| sandwich::LENGTHS.contains(&own.cells.len()))
        {
            sandwich::add(own, shape, &mut self.vocabulary, &mut self.formula);
            is_replaced[own.relations.clone()].fill(true);
            self.pay(search)?;
        }
        for unit in structure.units.iter() {
            self.add_contents_of_unit(unit);
            self.pay(search)?;
        }
        for relation in (0..structure.relations.len()).filter(|&relation| !is_replaced[relation]) {
            self.add_relation(relation, search)?;
            self.pay(search)?;
        }
        Ok(())
    }
}
