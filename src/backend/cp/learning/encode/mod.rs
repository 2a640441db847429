//! Writes a problem as a formula, over the digits that are left once the givens have been propagated.

mod relations;
mod units;
mod vocabulary;

pub(super) use vocabulary::Vocabulary;

use super::formula::Formula;
use super::literal::Literal;
use crate::backend::Search;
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
    for &digits in propagator.candidates().iter().chain(propagator.helper_candidates()) {
        vocabulary.add_variable(digits, &mut formula);
        search.spend(200 + WORK_OF_LITERAL * digits.len() as u64)?;
    }
    for unit in structure.units.iter() {
        paying(&mut formula, search, |formula| units::add(unit, &vocabulary, formula))?;
    }
    for relation in 0..structure.relations.len() {
        let deadline = search.deadline;
        paying(&mut formula, search, |formula| {
            relations::add(structure, relation, deadline, &mut vocabulary, formula)
        })?;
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
