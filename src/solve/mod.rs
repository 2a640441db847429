//! From a puzzle to a verified outcome: encode, search, verify.

mod auto;
mod batch;
mod confirm;
mod gate;

mod short_cut;

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gate::Gate;
use short_cut::ShortCut;

use crate::backend::{Backend, Helper, Isolator, Search, catch_panic};
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::model::{Model, Size};
use crate::obstacle::Obstacle;
use crate::outcome::{Limits, Outcome, Recorder, Setback, Stop};
use crate::puzzle::Puzzle;
use crate::recipe::{Modeller, Recipe};
use crate::verify::check_givens;

/// Runs a recipe on puzzles, and verifies every grid.
///
/// It keeps what puzzles under the same rules can share, so use one for a whole batch, and one for
/// each thread.
pub struct Solver {
    /// One runner, or all that `auto` chooses among.
    runners: Vec<Runner>,
    short_cut: Option<ShortCut>,
    isolator: Isolator,
    pub(crate) is_restricted: bool,
}

struct Runner {
    recipe: Recipe,
    modeller: Modeller,
    backend: Box<dyn Backend>,
}

impl Solver {
    /// The solver that runs this recipe.
    pub fn new(recipe: Recipe) -> Solver {
        Solver::among(vec![recipe])
    }

    /// The solver that picks a built-in recipe for each puzzle.
    pub fn auto() -> Solver {
        let defaults = ["dlx", "sat", "ilp", "color", "backtrack", "simd"].into_iter();
        Solver::among(defaults.filter_map(Recipe::for_backend).collect())
    }

    fn among(recipes: Vec<Recipe>) -> Solver {
        let runner = |recipe: Recipe| Runner {
            modeller: Modeller::new(&recipe),
            backend: recipe.backend(),
            recipe,
        };
        let short_cut = recipes.iter().find_map(ShortCut::of);
        Solver {
            runners: recipes.into_iter().map(runner).collect(),
            short_cut,
            isolator: Isolator::default(),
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

    /// Makes every outcome speak of the recipe's model, and not of the puzzle. A model with clauses or rows
    /// of your own may have fewer solutions, and that is then no error. Every grid is still verified.
    #[must_use]
    pub fn restricted(self) -> Solver {
        Solver { is_restricted: true, ..self }
    }

    /// Counts a puzzle's solutions within the limits, and keeps the first.
    pub fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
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
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Outcome {
        let runner = &mut self.runners[runner];
        let start = Instant::now();
        let deadline = limits.deadline();
        let mut gate = Gate::new(puzzle, limits.solutions, visit);
        let (mut stats, mut encoding, mut gave_no_grid) =
            (Vec::with_capacity(8), Duration::ZERO, false);
        let (mut trace, mut setback, mut searched) = (Vec::new(), None, None);
        let mut recorder = Recorder::holding(limits.tree_nodes);
        let result = catch_panic(|| {
            check_givens(puzzle).map_err(Stop::Clash)?;
            let model = runner.model(puzzle, model, limits, deadline);
            let model =
                model.map_err(|obstacle| setback.insert(Setback::from(obstacle)).stop.clone())?;
            let model = &*searched.insert(model.ok_or(Stop::OutOfTime)?);
            encoding = start.elapsed();
            gate.recent = puzzle.rules().lowered().has_free_auxiliaries().then(HashSet::new);
            gate.deadline = deadline;
            stats.extend(model.size().stats());
            let mut accept = |grid| gate.accept(grid);
            let mut search = Search::new(&mut accept, &mut stats, deadline, &mut self.isolator);
            search.recorder = recorder.as_mut();
            search.check_time()?;
            let result = runner.backend.search(model, &mut search);
            (gave_no_grid, trace, setback) =
                (search.no_grid.is_some(), search.trace, search.setback);
            result
        });
        let (elapsed, recipe) = (start.elapsed(), &runner.recipe);
        let Setback { stop, obstacle } = match gate.conclude(result) {
            Stop::Failed(cause) if model.is_none() && (gate.has_wrong_grid || gave_no_grid) => {
                Obstacle::TooWeak(cause).into()
            }
            Stop::Exhausted
                if recipe.needs_confirming() && (recipe.is_outside() || !self.is_restricted) =>
            {
                let own = searched.as_deref().filter(|_| model.is_some() || self.is_restricted);
                confirm::exhausted(recipe, puzzle, own, gate.count, &limits.with_tree(0), deadline)
            }
            // A user's backend may have gone on after a built-in one stopped.
            stop => setback.filter(|setback| setback.stop == stop).unwrap_or(stop.into()),
        };
        Outcome {
            stop: stop.under(deadline),
            obstacle,
            encoding,
            count: gate.count,
            solution: gate.first,
            backend: runner.backend.name(),
            recipe: Arc::clone(runner.recipe.shared_name()),
            elapsed,
            stats,
            trace,
            tree: recorder.and_then(Recorder::finish),
        }
    }
}

impl Runner {
    /// The caller's model or else the recipe's, if it fits in memory; `None` if the deadline passes first.
    fn model<'a>(
        &mut self,
        puzzle: &Puzzle,
        own: Option<&'a Model>,
        limits: &Limits,
        deadline: Deadline,
    ) -> Result<Option<Cow<'a, Model>>, Obstacle> {
        if self.recipe.wants_solver() {
            return Err(Obstacle::NoOutsideSolver);
        }
        let leaner = if own.is_none() { self.recipe.options().leaner() } else { &[] };
        let admit = |size @ Size { variables, constraints, .. }| match self.backend.memory(size) {
            needed if needed <= limits.memory => Ok(()),
            needed => Err(Obstacle::MemoryLimit {
                variables,
                constraints,
                needed,
                limit: limits.memory,
                leaner,
            }),
        };
        match own {
            Some(model) => admit(model.size()).map(|()| Some(Cow::Borrowed(model))),
            None => Ok(self.modeller.model_if(puzzle, deadline, admit)?.map(Cow::Owned)),
        }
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
