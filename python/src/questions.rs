//! What can be asked of a puzzle: one call of the library each.

use std::sync::{MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use sudoku_lab::audit::Audit;
use sudoku_lab::hint::HintStrength;
use sudoku_lab::logic::{Scale, Technique};
use sudoku_lab::model::ModelKind;
use sudoku_lab::report::Report;
use sudoku_lab::strength::{Gauge, Level};
use sudoku_lab::{self as lab, Limits, Recipe, Shape, Solver};

use crate::answer::Answer;
use crate::error::{bad_input, no_such, one_of, unfit};
use crate::method::Method;
use crate::puzzle::{Puzzle, to_json};
use crate::waiting::interruptibly;

/// Starting a thread takes longer than solving a 9×9. So after a call that took less than this, the next on
/// such a board is first tried on the caller's thread.
const QUICK: Duration = Duration::from_micros(500);
/// That trial hears no signal. It ends after this long, and the search starts again on a thread.
const TRIAL: Duration = Duration::from_millis(5);
/// A solver holds its last model, so it is kept only after a board with at most so many cells.
const MOST_CELLS_KEPT: usize = 256;

/// A solver between two calls.
pub struct Idle {
    solver: Box<Solver>,
    /// The board of the last call, if that was quick.
    was_quick_on: Option<Shape>,
}

/// In seconds.
type Timeout = Option<f64>;
/// A formula and its refutation.
type ProofFiles = (String, String);

#[pymethods]
impl Method {
    fn solve(&self, puzzle: Bound<'_, Puzzle>, limit: u64, timeout: Timeout) -> PyResult<Answer> {
        self.ask(puzzle, &self.limits(Some(limit), timeout), |solver, puzzle, limits| {
            Report::solve(solver, puzzle, limits)
        })
    }

    fn count(
        &self,
        puzzle: Bound<'_, Puzzle>,
        limit: Option<u64>,
        is_restricted: bool,
        timeout: Timeout,
    ) -> PyResult<Answer> {
        self.check_is_complete()?;
        self.ask(puzzle, &self.limits(limit, timeout), |solver, puzzle, limits| match is_restricted
        {
            true => Report::count(&mut self.solver().restricted(), puzzle, limits),
            false => Report::count(solver, puzzle, limits),
        })
    }

    /// With techniques to `find`, it lists those.
    fn explain(
        &self,
        puzzle: Bound<'_, Puzzle>,
        scale: Option<&str>,
        find: Vec<String>,
        timeout: Timeout,
    ) -> PyResult<Answer> {
        let scale = scale_named(scale)?;
        let sought = find.iter().map(|name| technique_named(name)).collect::<PyResult<Vec<_>>>()?;
        self.ask(puzzle, &self.limits(None, timeout), |solver, puzzle, limits| match &sought[..] {
            [] => Report::explain_on(scale, solver, puzzle, limits),
            techniques => Report::find(solver, puzzle, techniques, limits),
        })
    }

    fn hint(
        &self,
        puzzle: Bound<'_, Puzzle>,
        position: &Puzzle,
        strength: &str,
        timeout: Timeout,
    ) -> PyResult<Answer> {
        let strength = one_of("strength", HintStrength::ALL, HintStrength::name, strength)?;
        self.ask(puzzle, &self.limits(None, timeout), |solver, puzzle, limits| {
            Report::hint_at(solver, puzzle, &position.0, strength, limits)
        })
    }

    fn rate(
        &self,
        puzzle: Bound<'_, Puzzle>,
        scale: Option<&str>,
        timeout: Timeout,
    ) -> PyResult<Answer> {
        let scale = scale_named(scale)?;
        self.ask(puzzle, &self.limits(None, timeout), |solver, puzzle, limits| {
            Report::rate_on(scale, solver, puzzle, limits)
        })
    }

    fn analyze(
        &self,
        puzzle: Bound<'_, Puzzle>,
        limit: Option<u64>,
        timeout: Timeout,
    ) -> PyResult<Answer> {
        self.ask(puzzle, &self.limits(limit, timeout), |solver, puzzle, limits| {
            Report::analyze(solver, puzzle, limits)
        })
    }

    fn prove(
        &self,
        puzzle: Bound<'_, Puzzle>,
        timeout: Timeout,
    ) -> PyResult<(Vec<Answer>, Option<ProofFiles>)> {
        let own = &puzzle.get().0;
        let (reports, proof) = interruptibly(puzzle.py(), &self.limits(None, timeout), |limits| {
            Report::prove(&mut self.solver(), own, limits)
        })?;
        Ok((answers(reports, &puzzle), proof.map(|proof| (proof.formula, proof.refutation))))
    }

    /// A user's model that stands alone is checked against `dlx`.
    #[staticmethod]
    fn crosscheck(
        methods: Vec<Py<Method>>,
        puzzle: Bound<'_, Puzzle>,
        limit: Option<u64>,
        timeout: Timeout,
    ) -> PyResult<Answer> {
        let mut solvers = Vec::from_iter(methods.iter().map(|method| method.get().solver()));
        if matches!(&methods[..], [only] if only.get().file.is_some()) {
            solvers.extend(Recipe::for_backend("dlx").map(Solver::new));
        }
        if solvers.len() < 2 {
            return Err(bad_input("a cross-check needs two or more backends or models"));
        }
        let (own, limits) = (&puzzle.get().0, methods[0].get().limits(limit, timeout));
        let report = interruptibly(puzzle.py(), &limits, |limits| {
            Report::crosscheck(&mut solvers, own, limits)
        })?;
        Ok(Answer::new(report, Some(puzzle.clone().unbind())))
    }

    /// An answer for each level. With none, they are all that fit the model.
    fn strength(
        &self,
        puzzle: Bound<'_, Puzzle>,
        levels: Option<Vec<String>>,
        timeout: Timeout,
    ) -> PyResult<Vec<Answer>> {
        let (recipe, own) = (self.model_recipe()?, &puzzle.get().0);
        let fitting = Vec::from_iter(recipe.model_kind().into_iter().flat_map(Level::all_for));
        if fitting.is_empty() {
            return Err(bad_input(format!("there is no level for {}", recipe.name())));
        }
        let named = |name: &String| {
            one_of(&format!("level of {} named", recipe.name()), &fitting, Level::name, name)
        };
        let levels =
            levels.map_or(Ok(fitting.clone()), |names| names.iter().map(named).collect())?;
        let reports = interruptibly(puzzle.py(), &self.limits(None, timeout), |limits| {
            Report::strength(&mut Gauge::new(recipe.clone()), own, &levels, limits)
        })?;
        Ok(answers(reports, &puzzle))
    }

    /// The board to audit if none is named, as `box=` takes it.
    fn usual_board(&self) -> PyResult<String> {
        let is_cnf = self.model_recipe()?.options().kind() == ModelKind::Cnf;
        let usual = if is_cnf || self.file.is_some() { "3x3" } else { "2x2" };
        Ok(self.shape().map_or(usual.into(), |shape| shape.to_string()))
    }

    /// The audit's JSON.
    fn audit(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        wants_groups: bool,
        timeout: Timeout,
    ) -> PyResult<String> {
        let recipe = self.model_recipe()?;
        let ask = if wants_groups { Audit::with_groups } else { Audit::of_puzzle };
        let audit = interruptibly(py, &self.limits(None, timeout), |limits| {
            ask(recipe, &puzzle.0, limits)
        })?;
        Ok(to_json(&audit.map_err(unfit)?))
    }
}

impl Method {
    /// Fails unless its backend finds every solution.
    pub fn check_is_complete(&self) -> PyResult<()> {
        match self.recipe.as_ref().map(Recipe::backend).filter(|backend| !backend.is_complete()) {
            Some(backend) => Err(bad_input(format!(
                "the {} backend does not find every solution; pass backend=\"dlx\"",
                backend.name()
            ))),
            None => Ok(()),
        }
    }

    fn ask(
        &self,
        puzzle: Bound<'_, Puzzle>,
        limits: &Limits,
        question: impl for<'a> Fn(&mut Solver, &'a lab::Puzzle, &Limits) -> Report<'a> + Sync,
    ) -> PyResult<Answer> {
        let (py, own) = (puzzle.py(), &puzzle.get().0);
        let mut idle = { self.idle_solvers().pop() }
            .unwrap_or_else(|| Idle { solver: self.solver().into(), was_quick_on: None });
        let solver = &mut idle.solver;
        let mut timed = |limits: &Limits| {
            let start = Instant::now();
            (question(solver, own, limits), start.elapsed())
        };
        let has_time = limits.timeout.is_none_or(|timeout| timeout > 10 * TRIAL);
        let trial = (has_time && idle.was_quick_on == Some(own.shape()))
            .then(|| py.detach(|| timed(&limits.with_timeout(TRIAL))));
        let (report, elapsed) = match trial {
            Some((report, elapsed)) if elapsed < TRIAL => (report, elapsed),
            Some((_, spent)) => interruptibly(py, &limits.after(spent), timed)?,
            None => interruptibly(py, limits, timed)?,
        };
        // After a timeout, `lp` is still at work, and this solver's next search would wait for it.
        let was_in_time = limits.timeout.is_none_or(|timeout| elapsed + 2 * TRIAL < timeout);
        if was_in_time && own.shape().cell_count() <= MOST_CELLS_KEPT {
            idle.was_quick_on = (elapsed < QUICK).then_some(own.shape());
            self.idle_solvers().push(idle);
        }
        Ok(Answer::new(report, Some(puzzle.clone().unbind())))
    }

    fn idle_solvers(&self) -> MutexGuard<'_, Vec<Idle>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn answers(reports: Vec<Report<'_>>, puzzle: &Bound<'_, Puzzle>) -> Vec<Answer> {
    reports.into_iter().map(|report| Answer::new(report, Some(puzzle.clone().unbind()))).collect()
}

fn scale_named(name: Option<&str>) -> PyResult<Scale> {
    name.map_or(Ok(Scale::default()), |name| one_of("scale", Scale::ALL, Scale::name, name))
}

pub fn technique_named(name: &str) -> PyResult<Technique> {
    let names = Technique::ALL.iter().map(|technique| technique.name());
    Technique::from_name(&name.to_lowercase()).ok_or_else(|| no_such("technique", name, names))
}
