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
mod order;
mod propagation;
mod reasoners;
mod schedule;
mod solver;
mod trail;

use crate::backend::{Isolator, Method, Search};
use crate::deadline::Deadline;
use crate::grid::Digit;
use crate::model::Size;
use crate::outcome::Stop;
use crate::problem::Problem;
use solver::Solver;

/// Searches a [`Problem`], and learns a clause from each conflict.
pub(crate) struct Learning;

impl Method for Learning {
    type Model = Problem;

    fn memory(&self, size: Size) -> u64 {
        let digits = size.variables.isqrt();
        size.bytes(200 * digits, 64, 24 + 32 * digits)
    }

    fn search(&mut self, problem: &Problem, search: &mut Search<'_>) -> Result<(), Stop> {
        let Some((formula, vocabulary)) = encode::encode(problem, search)? else { return Ok(()) };
        let Some(mut solver) = Solver::new(formula, search)? else { return Ok(()) };
        let result = enumerate::boards(problem.shape(), &vocabulary, &mut solver, search);
        search.record("guesses", solver.guesses);
        search.record("conflicts", solver.conflicts);
        search.record("truths", solver.propagation.trail.truth_count() as u64); // TUNE
        search.record("work", search.work); // TUNE
        result
    }
}

/// A digit for each variable of one solution, if there is any. Those of the cells and the extra cells can be relied on.
pub(crate) fn one_solution(problem: &Problem, deadline: Deadline) -> Result<Option<Vec<Option<Digit>>>, Stop> {
    let (mut accept, mut stats, mut isolator) = (|_| Ok(()), Vec::new(), Isolator::default());
    let search = &mut Search::new(&mut accept, &mut stats, deadline, &mut isolator);
    let Some((formula, vocabulary)) = encode::encode(problem, search)? else { return Ok(None) };
    let Some(mut solver) = Solver::new(formula, search)? else { return Ok(None) };
    Ok(solver.solve(&[], search)?.then(|| vocabulary.digits(&solver.propagation.trail)))
}

pub(crate) fn tune(name: &str, default: f64) -> f64 { std::env::var(name).map_or(default, |text| text.parse().unwrap()) } // TUNE
macro_rules! knob { ($n:literal, $d:expr) => {{ static V: std::sync::LazyLock<f64> = std::sync::LazyLock::new(|| crate::backend::cp::learning::tune($n, $d as f64)); *V }} } // TUNE
pub(crate) use knob; // TUNE
