//! Lazy clause generation, after Ohrimenko, Stuckey and Codish (2009): a SAT search on the problem itself.
//!
//! A *truth* is a Boolean variable, such as "this cell holds that digit", and a *literal* says that
//! it holds or that it does not. Small constraints become clauses. The others get a *reasoner*, which
//! propagates them directly, and gives the clause behind a step only when a conflict needs it.
//!
//! ```text
//! Problem ─▶ encode ─▶ Formula ─▶ Propagation ◀─ Solver ◀─ enumerate
//! ```

mod analysis;
mod clauses;
mod encode;
mod enumerate;
mod formula;
mod literal;
mod merge;
mod order;
mod propagation;
mod reasoners;
mod schedule;
mod solver;
mod trail;

use crate::backend::{Isolator, Method, Search};
use crate::deadline::Deadline;
use crate::grid::{Digit, Shape};
use crate::model::Size;
use crate::outcome::Stop;
use crate::problem::Problem;
use encode::Vocabulary;
use solver::Solver;

/// Searches a [`Problem`], and learns a clause from each conflict.
pub(crate) struct Learning;

impl Method for Learning {
    type Model = Problem;

    fn memory(&self, size: Size) -> u64 {
        // Besides the truths of the digits, there are the clauses for relations, and those that are learnt.
        let digits = digits_for(size.variables);
        let spelled = (40 * digits * size.entries).min(2 * encode::MOST_SPELLED as u64);
        size.bytes(256 * digits, 256, 64 + 24 * digits)
            + 32 * spelled
            + 8 * room_to_learn(size.variables)
    }

    fn search(&mut self, problem: &Problem, search: &mut Search<'_>) -> Result<(), Stop> {
        let Some((mut solver, vocabulary)) = prepare(problem, search)? else { return Ok(()) };
        let result = enumerate::boards(problem.shape(), &vocabulary, &mut solver, search);
        search.record("guesses", solver.guesses);
        search.record("conflicts", solver.conflicts);
        result
    }
}

/// A [`Size`] does not tell the digits, so they are taken to be those of a square board.
fn digits_for(variables: u64) -> u64 {
    variables.isqrt().min(Shape::MAX_SIDE as u64)
}

/// The most literals that learnt clauses may take.
fn room_to_learn(variables: u64) -> u64 {
    (512 * variables * digits_for(variables)).min(1 << 22)
}

/// `None` if there is plainly no solution.
fn prepare(
    problem: &Problem,
    search: &mut Search<'_>,
) -> Result<Option<(Solver, Vocabulary)>, Stop> {
    let Some((formula, vocabulary)) = encode::encode(problem, search)? else { return Ok(None) };
    let room = room_to_learn(problem.structure().ranges.variable_count() as u64);
    Ok(Solver::new(formula, room as usize, search)?.map(|solver| (solver, vocabulary)))
}

/// A digit for each variable of one solution, if there is any. Those of the cells and the extra cells can be relied on.
pub(crate) fn one_solution(
    problem: &Problem,
    deadline: Deadline,
) -> Result<Option<Vec<Option<Digit>>>, Stop> {
    let (mut accept, mut stats, mut isolator) = (|_| Ok(()), Vec::new(), Isolator::default());
    let search = &mut Search::new(&mut accept, &mut stats, deadline, &mut isolator);
    let Some((mut solver, vocabulary)) = prepare(problem, search)? else { return Ok(None) };
    Ok(solver.solve(&[], search)?.then(|| vocabulary.digits(&solver.propagation.trail)))
}
