//! From a puzzle to a verified outcome: encode, search, verify.

mod auto;
mod batch;
mod confirm;
mod gate;
mod runner;
mod short_cut;
mod stream;

use std::fmt;
use std::ops::ControlFlow;

use runner::{Runner, Task, Visitor};
use short_cut::ShortCut;
pub use stream::Solutions;

use crate::backend::{Helper, Isolator};
use crate::cores::SpareCores;
use crate::grid::Grid;
use crate::model::Model;
use crate::outcome::{Limits, Outcome};
use crate::puzzle::Puzzle;
use crate::recipe::Recipe;

/// Runs a recipe on puzzles, and verifies every grid.
///
/// It keeps what puzzles under the same rules can share, so use one for a whole batch, and one for
/// each thread.
pub struct Solver {
    /// One runner, or all that `auto` chooses among.
    runners: Vec<Runner>,
    short_cut: Option<ShortCut>,
    isolator: Isolator,
    spare: Option<SpareCores>,
    pub(crate) is_restricted: bool,
}

impl Solver {
    /// The solver that runs this recipe.
    pub fn new(recipe: Recipe) -> Solver {
        Solver::among(vec![recipe])
    }

    /// The solver that runs the built-in recipes which suit each puzzle, in turns, until one has the answer.
    ///
    /// Turns are measured in work and not in time, so the answer is the same on every machine.
    pub fn auto() -> Solver {
        Solver::among(auto::RECIPES.iter().filter_map(|name| Recipe::named(name)).collect())
    }

    fn among(recipes: Vec<Recipe>) -> Solver {
        let short_cut = recipes.iter().find_map(ShortCut::of);
        Solver {
            runners: recipes.into_iter().map(Runner::new).collect(),
            short_cut,
            isolator: Isolator::default(),
            spare: None,
            is_restricted: false,
        }
    }

    /// Runs `ilp` and `lp` in this helper process whenever there is a timeout or a cancel token.
    ///
    /// Their libraries cannot always be interrupted, but a process can be killed. Without a helper the
    /// limits hold all the same: the work is left to end on a thread of its own. Until it has,
    /// this solver's next searches under such limits wait for it, and may run out of time doing so.
    #[must_use]
    pub fn with_helper(self, helper: Helper) -> Solver {
        Solver { isolator: Isolator::with_helper(helper), ..self }
    }

    /// Lets it put these cores to work on one hard puzzle. The answers stay the same.
    ///
    /// `cp` shares out a long search. The engines of [`auto`](Self::auto) run side by side, and its
    /// [`solve`](Self::solve) splits a large count.
    #[must_use]
    pub fn with_spare_cores(self, cores: &SpareCores) -> Solver {
        Solver { spare: Some(cores.clone()), ..self }
    }

    /// Makes every outcome speak of the recipe's model, and not of the puzzle. A model with clauses or rows
    /// of your own may have fewer solutions, and that is then no error. Every grid is still verified.
    #[must_use]
    pub fn restricted(self) -> Solver {
        Solver { is_restricted: true, ..self }
    }

    /// Counts a puzzle's solutions within the limits, and keeps the first.
    pub fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        if auto::wants_many(limits) && self.spare.is_some() && self.runners.len() > 1 {
            return self.count_on_all_cores(puzzle, limits);
        }
        self.solve_each(puzzle, limits, |_| ControlFlow::Continue(()))
    }

    /// Like [`solve`](Self::solve), and shows each solution to `visit`, which can stop the search.
    pub fn solve_each(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Outcome {
        if let Some(short_cut) =
            self.short_cut.as_mut().filter(|short_cut| short_cut.takes(puzzle, limits))
        {
            return short_cut.run(puzzle, limits, &mut visit, &mut self.isolator);
        }
        if self.runners.len() == 1 {
            return self.run(0, puzzle, None, limits, &mut visit);
        }
        self.run_best(puzzle, limits, &mut visit)
    }

    /// Like [`solve`](Self::solve), on a model of the puzzle that the caller built or added to.
    ///
    /// The outcome speaks of the model: its solutions are verified against the puzzle, but it may
    /// have fewer. [`Solver::auto`] takes the default backend for the model's kind.
    pub fn solve_model(&mut self, puzzle: &Puzzle, model: &Model, limits: &Limits) -> Outcome {
        self.solve_model_each(puzzle, model, limits, |_| ControlFlow::Continue(()))
    }

    /// Like [`solve_model`](Self::solve_model), and shows each solution to `visit`.
    pub fn solve_model_each(
        &mut self,
        puzzle: &Puzzle,
        model: &Model,
        limits: &Limits,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Outcome {
        let runner =
            self.runners.iter().position(|runner| runner.recipe.options().kind() == model.kind());
        self.run(runner.unwrap_or(0), puzzle, Some(model), limits, &mut visit)
    }

    fn run(
        &mut self,
        runner: usize,
        puzzle: &Puzzle,
        model: Option<&Model>,
        limits: &Limits,
        visit: Visitor<'_>,
    ) -> Outcome {
        let task = Task {
            puzzle,
            model,
            limits,
            is_restricted: self.is_restricted,
            pacer: None,
            spare: self.spare.as_ref(),
        };
        self.runners[runner].run(task, &mut self.isolator, visit)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field(
                "recipes",
                &Vec::from_iter(self.runners.iter().map(|runner| runner.recipe.name())),
            )
            .finish_non_exhaustive()
    }
}
