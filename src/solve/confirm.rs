//! A second opinion on "there are no more solutions", which no verifier can check.

use super::Solver;
use crate::deadline::Deadline;
use crate::model::Model;
use crate::outcome::{Limits, Stop};
use crate::puzzle::Puzzle;
use crate::recipe::Recipe;

/// Why the search has stopped, given that an outside solver, or a recipe that may be too strong,
/// has run dry after `count` solutions. `own` is the caller's model, if it was that.
pub(super) fn exhausted(
    recipe: &Recipe,
    puzzle: &Puzzle,
    own: Option<&Model>,
    count: u64,
    limits: &Limits,
    deadline: Deadline,
) -> Stop {
    let limits = Limits::up_to(count + 1).with_memory(limits.memory).until(deadline);
    let second = match own {
        Some(model) => Solver::auto().solve_model(puzzle, model, &limits),
        None => Solver::auto().solve(puzzle, &limits),
    };
    let claim = if count == 0 { "no solution" } else { "no further solution" };
    let suspects = match (recipe.is_outside(), recipe.formulation().may_lose_solutions()) {
        (true, false) => "the outside solver gave a wrong answer",
        (true, true) => {
            "the outside solver is wrong, or the recipe too strong, which `sudoku-lab audit` can show"
        }
        (false, _) => "the recipe is too strong, as `sudoku-lab audit` can show",
    };
    match second.stop {
        _ if second.count > count => {
            Stop::Failed(format!("it found {claim}, but {} found one: {suspects}", second.backend))
        }
        Stop::Exhausted | Stop::OutOfTime | Stop::Cancelled => second.stop,
        other => Stop::Stuck(format!("it found {claim}, which could not be confirmed: {other}")),
    }
}
