//! Which recipe `auto` runs. The measurements behind it are in docs/performance.md.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Solver;
use crate::grid::Grid;
use crate::outcome::{Limits, Outcome, Stop};
use crate::puzzle::Puzzle;

/// Up to this many digits, dancing links beats SAT at every share of givens. Above it, it can stall.
const SMALL_BOARD: usize = 20;
/// Up to this many digits, a sparse board has solutions everywhere, and plain search finds them.
const LOOSE_BOARD: usize = 36;
/// Past this many solutions, a blocking clause for each costs more than clause learning saves.
const FEW_SOLUTIONS: u64 = 100;

impl Solver {
    /// Runs the recipe that suits the puzzle.
    pub(super) fn run_best(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Outcome {
        let (best, fallbacks) = preferences(puzzle, limits);
        let mut left = *limits;
        if best == "backtrack" && puzzle.rules().lowered().has_free_auxiliaries() {
            match self.run_if_few(puzzle, limits, visit) {
                Ok(outcome) => return outcome,
                Err(elapsed) => left = left.after(elapsed),
            }
        }
        let mut outcome = self.run_named(best, puzzle, &left, visit);
        for fallback in fallbacks {
            if matches!(outcome.stop, Stop::Unsupported(_)) {
                // Counting a model only to refuse it can take seconds, which are part of the timeout.
                left = left.after(outcome.elapsed);
                outcome = self.run_named(fallback, puzzle, &left, visit);
            }
        }
        outcome
    }

    /// Under such rules few givens do not mean many solutions, and a setter's puzzle needs clause
    /// learning. So SAT goes first. If the solutions turn out to be many, this gives the time lost.
    fn run_if_few(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<Outcome, Duration> {
        let mut found = Vec::new();
        let mut few = *limits;
        few.solutions = Some(FEW_SOLUTIONS);
        let mut outcome = self.run_named("sat-reduced", puzzle, &few, &mut |grid| {
            found.push(grid.clone());
            ControlFlow::Continue(())
        });
        if matches!(outcome.stop, Stop::LimitReached | Stop::Unsupported(_)) {
            return Err(outcome.elapsed);
        }
        if let Some(last) = found.iter().position(|grid| visit(grid).is_break()) {
            (outcome.count, outcome.stop) = (last as u64 + 1, Stop::LimitReached);
        }
        Ok(outcome)
    }

    fn run_named(
        &mut self,
        name: &str,
        puzzle: &Puzzle,
        limits: &Limits,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Outcome {
        let runner = self.runners.iter().position(|runner| runner.recipe.name() == name);
        self.run(runner.expect("auto names built-in recipes"), puzzle, None, limits, visit)
    }
}

/// The recipe to run, and those to try in turn if a model is refused.
fn preferences(puzzle: &Puzzle, limits: &Limits) -> (&'static str, &'static [&'static str]) {
    if puzzle.rules().lowered().is_plain_9x9 {
        return ("simd", &[]);
    }
    let (shape, has_relations) = (puzzle.shape(), !puzzle.rules().lowered().relations.is_empty());
    // Short units become secondary items, which lengthen every option and never force one.
    let has_short_units =
        puzzle.rules().lowered().units.iter().any(|unit| unit.len() < shape.digit_count());
    let is_loose_count = || {
        limits.solutions.is_none_or(|limit| limit > FEW_SOLUTIONS)
            // Plain search is lost among extra cells.
            && puzzle.rules().extra_cells().is_empty()
            && shape.digit_count() <= LOOSE_BOARD
            && puzzle.givens().filled().count() * 3 < shape.cell_count()
    };
    if has_relations {
        match is_loose_count() {
            true => ("backtrack", &[]),
            false => ("sat-reduced", &["backtrack"]),
        }
    } else if (shape.digit_count() <= SMALL_BOARD && !has_short_units) || is_loose_count() {
        ("dlx", &["backtrack"])
    } else {
        ("sat-reduced", &["dlx", "backtrack"])
    }
}
