//! Running outside programs: a solver in place of a built-in engine, or an encoder in place of ours.
//!
//! Nothing that a solver says is trusted. An assignment is checked against the model, and a claim that
//! there are no more solutions is confirmed by a search of our own.

mod command;
mod encoder;
mod process;

use command::Question;
pub use command::{CommandError, OutsideSolver};
pub use encoder::EncoderProgram;
pub use process::stop_all;

use crate::backend::{self, Backend, Engine, Search};
use crate::decode::{Claim, Point, Variable};
use crate::formats::quoted;
use crate::model::{Cnf, Ilp, Literal, Model, ModelKind, Size};
use crate::outcome::Stop;
use crate::recipe::Recipe;

impl Recipe {
    /// The default recipe that has these keys and fits this solver, if there are any to have or fit.
    /// That is `sat`, or else the first backend that can take them.
    pub fn implied_by(keys: &[&str], solver: Option<&OutsideSolver>) -> Option<Recipe> {
        let takes_all = |recipe: &Recipe| {
            keys.iter().all(|key| recipe.has_key(key))
                && solver.is_none_or(|solver| solver.fits(recipe))
        };
        let is_integer = solver.and_then(OutsideSolver::kind) == Some(ModelKind::Ilp);
        let fallback = || Recipe::for_backend(if is_integer { "ilp" } else { "sat" });
        let names = ["sat"].into_iter().chain(Recipe::backend_names());
        let is_needed = solver.is_some() || !keys.is_empty();
        is_needed
            .then(|| names.filter_map(Recipe::for_backend).find(takes_all).or_else(fallback))?
    }
}

impl OutsideSolver {
    /// Whether it can be this recipe's engine: a SAT solver for `sat` and `color`, or an integer
    /// solver for `ilp`.
    pub fn fits(&self, recipe: &Recipe) -> bool {
        let is_integer = recipe.options().kind() == ModelKind::Ilp;
        recipe.has_key("engine")
            && self.kind().is_none_or(|kind| (kind == ModelKind::Ilp) == is_integer)
    }

    /// The recipe with this solver as its engine; `None` unless it [`fits`](Self::fits).
    pub fn drive(&self, recipe: &Recipe) -> Option<Recipe> {
        let marked = recipe.with_setting("engine", "outside").ok().filter(|_| self.fits(recipe))?;
        let (solver, name) = (self.clone(), recipe.backend().name());
        Some(marked.with_outside_backend(move || Outside { solver: solver.clone(), name }))
    }

    /// The values of the variables, or `None` if it says that there is no solution.
    fn ask(&self, question: Question<'_>, search: &Search<'_>) -> Result<Option<Vec<f64>>, Stop> {
        let mut stop = None;
        for claim in self.run(question, search.deadline)? {
            match claim {
                Claim::Solution(point) => return self.values(question, point).map(Some),
                Claim::BestSoFar(point, words) => {
                    let values = self.values(question, point)?;
                    // Only an optimum that misses the target shows that there is no solution.
                    if !matches!(question, Question::Ilp(ilp) if backend::misses_target(ilp, &values))
                    {
                        return Ok(Some(values));
                    }
                    stop = Some(words);
                }
                Claim::Undecided(words) => stop = Some(words),
                Claim::Infeasible => {}
            }
        }
        let Some(words) = stop else { return Ok(None) };
        Err(Stop::Stuck(format!("{self} reached no verdict: it says {}", quoted(&words))))
    }

    fn values(&self, question: Question<'_>, point: Point) -> Result<Vec<f64>, Stop> {
        let count = question.size().variables as usize;
        let mut values = vec![0.0; count.max(1)];
        for (variable, value) in point {
            match variable {
                Variable::Numbered(0) => {}
                Variable::Numbered(number) if number <= values.len() => values[number - 1] = value,
                _ => return Err(self.lie("names a variable that the model does not have")),
            }
        }
        values.truncate(count);
        Ok(values)
    }

    fn lie(&self, deed: &str) -> Stop {
        Stop::Failed(format!("{self} gave a wrong answer: its assignment {deed}"))
    }
}

struct Outside {
    solver: OutsideSolver,
    name: &'static str,
}

impl Backend for Outside {
    fn name(&self) -> &'static str {
        self.name
    }

    /// Only our own share: the model, and a copy that grows.
    fn memory(&self, size: Size) -> u64 {
        size.bytes(64, 2, 2)
    }

    fn search(&mut self, model: &Model, search: &mut Search<'_>) -> Result<(), Stop> {
        let (solver, deadline) = (&self.solver, search.deadline);
        let mut solve_cnf = |cnf: &Cnf| {
            backend::enumerate_cnf(cnf, &mut Formula { solver, cnf: cnf.clone() }, search)
        };
        match model {
            Model::Cnf(cnf) => solve_cnf(cnf),
            Model::Graph(graph) => solve_cnf(&graph.to_cnf_until(deadline).ok_or(Stop::OutOfTime)?),
            Model::Ilp(ilp) => backend::enumerate_ilp(ilp, search, &mut |ilp: &Ilp, search| {
                let point = solver.ask(Question::Ilp(ilp), search)?;
                match point.as_ref().map(|point| backend::exact_point(ilp, point)) {
                    Some(Ok(None)) => Err(solver.lie("is fractional")),
                    Some(Err(_)) => Err(solver.lie("breaks a row of the program")),
                    _ => Ok(point),
                }
            }),
            _ => Err(backend::wrong_model(self, model)),
        }
    }
}

/// A formula that is written out afresh for each solve.
struct Formula<'a> {
    solver: &'a OutsideSolver,
    cnf: Cnf,
}

impl Engine for Formula<'_> {
    fn add_clause(&mut self, clause: &[Literal]) {
        self.cnf.add_clause(clause.iter().copied());
    }

    fn solve(&mut self, search: &mut Search<'_>) -> Result<Option<Vec<bool>>, Stop> {
        let cnf = &self.cnf;
        let Some(values) = self.solver.ask(Question::Cnf(cnf), search)? else { return Ok(None) };
        let values: Vec<bool> = values.into_iter().map(|value| value == 1.0).collect();
        let holds = |literal: &Literal| values[literal.variable()] == literal.is_positive();
        match cnf.clauses().position(|clause| !clause.iter().any(holds)) {
            None => Ok(Some(values)),
            Some(place) => Err(self.solver.lie(&format!("breaks clause {}", place + 1))),
        }
    }
}
