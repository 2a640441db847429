//! Writes a problem as a formula, over the digits that are left once the givens have been propagated.

mod contents;
mod regions;
mod relations;
mod units;
mod vocabulary;

pub(super) use vocabulary::Vocabulary;

use super::formula::Formula;
use super::literal::Literal;
use crate::backend::Search;
use crate::grid::DigitSet;
use contents::Contents;
use regions::{Replacement, Role};
use relations::MOST_SPELLED;
use crate::outcome::Stop;
use crate::problem::{Problem, Propagator};

/// The work of writing one literal.
const WORK_OF_LITERAL: u64 = 25;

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
    let (mut formula, mut vocabulary) = (Formula::new(), Vocabulary::default());
    for &digits in propagator.candidates() {
        paying(&mut formula, search, |formula| vocabulary.add_variable(digits, formula))?;
    }
    let partition = structure.ranges.outline.partition.as_ref();
    let replacement = partition.and_then(|own| Replacement::new(structure, own, &vocabulary, &mut formula));
    for (helper, &digits) in (problem.shape().cell_count()..).zip(propagator.helper_candidates()) {
        let role = replacement.as_ref().map_or(Role::Own, |own| own.roles[helper]);
        paying(&mut formula, search, |formula| match role {
            Role::Own => vocabulary.add_variable(digits, formula),
            Role::Unused => vocabulary.add_variable(DigitSet::lowest(1), formula),
            Role::Mirror(literal) => vocabulary.add_mirror(digits, literal, formula),
        })?;
    }
    let mut contents = Contents::default();
    if super::knob!("CROSS", 0) > 0.0 { contents.add_crossings(structure, &vocabulary, &mut formula); }
    for unit in structure.units.iter() {
        paying(&mut formula, search, |formula| {
            units::add(unit, &vocabulary, formula);
            if formula.size() < MOST_SPELLED {
                contents.add_unit(unit, structure, &vocabulary, formula);
            }
        })?;
    }
    let is_kept = |relation: &usize| replacement.as_ref().is_none_or(|own| !own.is_relation_replaced[*relation]);
    for relation in (0..structure.relations.len()).filter(is_kept) {
        let deadline = search.deadline;
        paying(&mut formula, search, |formula| {
            if let crate::problem::Form::Sum(sum) = &structure.relations[relation].form && formula.size() < MOST_SPELLED && sum.factors.len() > 1 && let Some(sets) = sum.combinations() && sets.len() <= super::knob!("COMBOS", 40) as usize {
                contents.restrict(&structure.relations[relation].variables, sets, structure, &vocabulary, formula);
                if super::knob!("ONLYC", 1) > 0.0 { return; }
            }
            relations::add(structure, relation, deadline, &mut vocabulary, formula)
        })?;
    }
    if let Some((replacement, partition)) = replacement.zip(partition) {
        paying(&mut formula, search, |formula| replacement.finish(partition, &mut vocabulary, formula))?;
    }
    // A relation that was cut short by the deadline lacks clauses.
    search.check_time()?;
    Ok(Some((formula, vocabulary)))
}

/// Adds to the formula, and counts the work by how much it has grown.
fn paying(
    formula: &mut Formula,
    search: &mut Search<'_>,
    add: impl FnOnce(&mut Formula),
) -> Result<(), Stop> {
    let before = formula.size();
    add(formula);
    search.spend(100 + WORK_OF_LITERAL * (formula.size() - before) as u64)
}
