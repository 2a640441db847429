//! `auto`: a race among the engines that suit a puzzle. docs/performance.md has the measurements behind it.

mod lineup;
mod race;
mod split;
mod track;

use std::time::Instant;

pub(super) use lineup::RECIPES;

use super::{Solver, Visitor};
use crate::outcome::{Limits, Outcome, Stop};
use crate::puzzle::Puzzle;

/// A race ends at this many solutions. One engine then finds them all, from the start.
const FEW_SOLUTIONS: u64 = 100;

#[inline]
pub(super) fn wants_many(limits: &Limits) -> bool {
    limits.solutions.is_none_or(|limit| limit > FEW_SOLUTIONS)
}

/// What a race settles.
enum Verdict {
    Answer(Box<Outcome>),
    /// More solutions are wanted than it found, and the runner at this place is the one to find them.
    ManyFor(usize),
}

impl Solver {
    pub(super) fn run_best(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        visit: Visitor<'_>,
    ) -> Outcome {
        let start = Instant::now();
        let outcome = match self.settle_if_few(puzzle, limits, visit) {
            Verdict::Answer(outcome) => *outcome,
            Verdict::ManyFor(runner) => {
                self.run(runner, puzzle, None, &limits.after(start.elapsed()), visit)
            }
        };
        Outcome { elapsed: start.elapsed(), ..outcome }
    }

    /// `visit` sees solutions only if this gives the answer.
    fn settle_if_few(&mut self, puzzle: &Puzzle, limits: &Limits, visit: Visitor<'_>) -> Verdict {
        let few = if wants_many(limits) { limits.for_solutions(FEW_SOLUTIONS) } else { *limits };
        let race::Standing { mut outcome, solutions, counter } =
            self.race(puzzle, lineup::of(puzzle, limits), &few);
        if wants_many(limits) && outcome.stop == Stop::LimitReached {
            return Verdict::ManyFor(counter);
        }
        if let Some(last) = solutions.iter().position(|grid| visit(grid).is_break()) {
            (outcome.count, outcome.stop) = (last as u64 + 1, Stop::LimitReached);
        }
        Verdict::Answer(Box::new(outcome))
    }
}

/// The place of a recipe among the runners of `auto`.
fn place_of(recipe: &str) -> usize {
    RECIPES.iter().position(|&name| name == recipe).expect("auto names its own recipes")
}
