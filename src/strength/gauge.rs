//! From a puzzle to a checked fixed point: encode, reason, verify.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use super::clauses::Clauses;
use super::relaxation::{self, Point};
use super::{Halt, Level, Strength, check_memory, constraints};
use crate::backend::{Backend, Helper, Isolator, catch_panic};
use crate::deadline::Deadline;
use crate::grid::{DigitSet, Grid};
use crate::model::{Model, ModelKind};
use crate::obstacle::Obstacle;
use crate::outcome::{Limits, Setback, Stop};
use crate::puzzle::Puzzle;
use crate::recipe::{Modeller, Recipe};
use crate::solve::Solver;
use crate::verify::{Violation, check_givens};
use crate::witness::verify;
use crate::words::listed;

/// Measures a recipe's models, for [`Report::strength`](crate::report::Report::strength).
///
/// It keeps what puzzles under the same rules can share, so use one for a whole batch, and one for
/// each thread.
pub struct Gauge {
    recipe: Recipe,
    modeller: Modeller,
    /// It never searches. It only says which models are too large to build.
    backend: Box<dyn Backend>,
    clauses: Clauses,
    isolator: Isolator,
}

/// One level's result, and what that says of the puzzle.
pub(crate) struct Measurement {
    pub strength: Strength,
    pub conclusion: Result<Conclusion, Setback>,
}

pub(crate) enum Conclusion {
    Solved(Grid),
    Stuck,
    Unsolvable,
    /// The givens break a rule among themselves.
    Clash(Violation),
}

struct FixedPoint {
    candidates: Vec<DigitSet>,
    point: Option<Point>,
}

impl Gauge {
    /// The gauge for this recipe's models.
    pub fn new(recipe: Recipe) -> Gauge {
        Gauge {
            modeller: Modeller::new(&recipe),
            backend: recipe.backend(),
            recipe,
            clauses: Clauses::default(),
            isolator: Isolator::default(),
        }
    }

    /// Solves relaxations in this helper process, as [`Solver::with_helper`] does.
    #[must_use]
    pub fn with_helper(self, helper: Helper) -> Gauge {
        Gauge { isolator: Isolator::with_helper(helper), ..self }
    }

    /// Builds the model once, and starts each level that fits it afresh.
    pub(crate) fn measure(
        &mut self,
        puzzle: &Puzzle,
        levels: &[Level],
        limits: &Limits,
    ) -> Vec<Measurement> {
        if levels.is_empty() {
            return Vec::new();
        }
        let start = Instant::now();
        let model = self.model(puzzle, limits);
        let encoding = start.elapsed();
        let mut levels = levels.to_vec();
        if let Ok(model) = &model
            && levels.iter().any(|level| level.fits(model.kind()))
        {
            levels.retain(|level| level.fits(model.kind()));
        }
        let measure = |level| {
            let (start, limits) = (Instant::now(), limits.after(encoding));
            let deadline = limits.deadline();
            let mut strength = Strength {
                recipe: Arc::clone(self.recipe.shared_name()),
                level,
                candidates: None,
                point: None,
                size: model.as_ref().ok().map(Model::size),
                elapsed: encoding,
            };
            let conclusion = match &model {
                Ok(model) => guarded(deadline, || {
                    self.conclude(puzzle, model, &limits, deadline, &mut strength)
                }),
                Err(Setback { stop: Stop::Clash(clash), .. }) => {
                    Ok(Conclusion::Clash(clash.clone()))
                }
                Err(setback) => Err(setback.clone()),
            };
            if let Ok(Conclusion::Unsolvable | Conclusion::Clash(_)) = conclusion {
                strength.candidates = Some(vec![DigitSet::EMPTY; puzzle.shape().cell_count()]);
            }
            strength.elapsed += start.elapsed();
            Measurement { strength, conclusion }
        };
        levels.into_iter().map(measure).collect()
    }

    fn model(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Model, Setback> {
        let deadline = limits.deadline();
        guarded(deadline, || {
            check_givens(puzzle).map_err(Stop::Clash)?;
            let admit = |size| check_memory(size, self.backend.memory(size), limits.memory);
            Ok(self.modeller.model_if(puzzle, deadline, admit)?.ok_or(Stop::OutOfTime)?)
        })
    }

    /// `strength` gets the fixed point only once that has passed every check.
    fn conclude(
        &mut self,
        puzzle: &Puzzle,
        model: &Model,
        limits: &Limits,
        deadline: Deadline,
        strength: &mut Strength,
    ) -> Result<Conclusion, Setback> {
        let limits_left = || limits.for_solutions(1).until(deadline);
        let FixedPoint { candidates, point } =
            match self.fixed_point(model, strength.level, limits.memory, deadline) {
                Ok(found) if !found.candidates.contains(&DigitSet::EMPTY) => found,
                Ok(_) | Err(Halt::Contradiction) => return self.confirm(puzzle, &limits_left()),
                Err(Halt::Stopped(setback)) => return Err(setback),
            };
        let mut conclusion = Conclusion::Stuck;
        if candidates.iter().all(|digits| digits.len() == 1) {
            let digits = candidates.iter().map(|digits| digits.first());
            let grid = Grid::from_digits(puzzle.shape(), digits);
            if let Err(violation) = verify(puzzle, &grid) {
                // A right model can leave a bad grid too, if only its open auxiliaries forbid that.
                return match Solver::auto().solve_model(puzzle, model, &limits_left()).stop {
                    Stop::Exhausted => self.confirm(puzzle, &limits_left()),
                    stop @ (Stop::OutOfTime | Stop::Cancelled) => Err(stop.into()),
                    _ => {
                        let cause = format!("the model's grid failed verification: {violation}");
                        Err(Obstacle::TooWeak(cause).into())
                    }
                };
            }
            conclusion = Conclusion::Solved(grid);
        }
        (strength.candidates, strength.point) = (Some(candidates), point);
        Ok(conclusion)
    }

    fn fixed_point(
        &mut self,
        model: &Model,
        level: Level,
        memory: u64,
        deadline: Deadline,
    ) -> Result<FixedPoint, Halt> {
        deadline.check()?;
        let bare = |candidates| FixedPoint { candidates, point: None };
        match (model, level.model_kind()) {
            (Model::Cnf(cnf), ModelKind::Cnf) => {
                self.clauses.candidates(cnf, level, memory, deadline).map(bare)
            }
            (Model::ExactCover(cover), ModelKind::Cnf) => {
                self.clauses.candidates(&cover.to_cnf(|_, _| {}), level, memory, deadline).map(bare)
            }
            (Model::Problem(problem), ModelKind::Problem) => {
                constraints::candidates(problem, level, deadline).map(bare)
            }
            (Model::Ilp(ilp), ModelKind::Ilp) => {
                let (candidates, point) = relaxation::explore(ilp, &mut self.isolator, deadline)?;
                Ok(FixedPoint { candidates, point: Some(point) })
            }
            _ => Err(misfit(level, model.kind()).into()),
        }
    }

    /// What it means that the model has no solution. One that may be too strong is not believed.
    fn confirm(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Conclusion, Setback> {
        if !self.recipe.needs_confirming() {
            return Ok(Conclusion::Unsolvable);
        }
        let second = Solver::auto().solve(puzzle, limits);
        match second.stop {
            _ if second.count > 0 => Err(Setback::from(Obstacle::LostSolution {
                count: 0,
                found_by: second.backend,
                is_outside: false,
                may_be_too_strong: true,
            })),
            Stop::Exhausted => Ok(Conclusion::Unsolvable),
            other => {
                let cause = format!("it found no solution, which could not be confirmed: {other}");
                Err(Setback { stop: Stop::Stuck(cause), obstacle: second.obstacle })
            }
        }
    }
}

/// Turns a panic into a failure, and tells a cancel from a timeout.
fn guarded<T>(deadline: Deadline, work: impl FnOnce() -> Result<T, Setback>) -> Result<T, Setback> {
    let result = catch_panic(work).unwrap_or_else(|cause| Err(Stop::Failed(cause).into()));
    result.map_err(|setback| Setback { stop: setback.stop.under(deadline), ..setback })
}

fn misfit(level: Level, kind: ModelKind) -> Stop {
    let names = Vec::from_iter(Level::all_for(kind).map(Level::name));
    let own = if names.is_empty() { "no level".into() } else { listed(&names, "and") };
    Stop::Unsupported(format!("{level} is not for this kind of model ({kind}), which has {own}"))
}

impl fmt::Debug for Gauge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gauge").field("recipe", &self.recipe.name()).finish_non_exhaustive()
    }
}
