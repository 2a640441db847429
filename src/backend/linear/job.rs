//! One call of good_lp or minilp.

use std::time::Duration;

use good_lp::solvers::microlp::MicroLpProblem;
use good_lp::{Expression, ResolutionError, SolverModel};
use serde::{Deserialize, Serialize};

use super::program::Program;
use super::simplify::Simplified;
use crate::backend::catch_panic;
use crate::cancel::Signal;
use crate::deadline::Deadline;
use crate::model::Ilp;

/// microlp looks at no cancel token, so under one it works for this long at a time.
const SLICE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Mode {
    Integer,
    SimplifiedInteger,
    Relaxed,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    mode: Mode,
    program: Program,
    time_limit: Option<Duration>,
    /// It does not reach a helper process, which is killed instead.
    #[serde(skip)]
    signal: Option<Signal>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Feasible(Vec<f64>),
    Infeasible,
    OutOfTime,
    Failed(String),
}

impl Job {
    pub fn new(ilp: &Ilp, mode: Mode) -> Job {
        Job { mode, program: Program::of(ilp), time_limit: None, signal: None }
    }

    /// Whether it is for minilp, which heeds no deadline at all.
    pub(super) fn is_unstoppable(&self) -> bool {
        matches!(self.mode, Mode::Relaxed)
    }

    pub(super) fn until(self, deadline: Deadline) -> Job {
        Job { time_limit: deadline.time_left(), signal: deadline.signal, ..self }
    }

    pub(super) fn run(self) -> Reply {
        let Job { mode, mut program, time_limit, signal } = self;
        let integer = |program: &Program| with_good_lp(program, time_limit, signal);
        let reply = catch_panic(|| match mode {
            Mode::Integer => solve(&mut program, integer),
            Mode::SimplifiedInteger => {
                let mut simplified = Simplified::of(program);
                match solve(&mut simplified.program, integer) {
                    Reply::Feasible(values) => Reply::Feasible(simplified.restore(&values)),
                    other => other,
                }
            }
            Mode::Relaxed => solve(&mut program, with_minilp),
        });
        reply.unwrap_or_else(Reply::Failed)
    }
}

/// Presolve can leave rows without terms, or no variable at all. The libraries see neither.
fn solve(program: &mut Program, library: impl FnOnce(&Program) -> Reply) -> Reply {
    if program.rows.iter().any(|row| row.terms.is_empty() && !row.holds(0)) {
        return Reply::Infeasible;
    }
    program.rows.retain(|row| !row.terms.is_empty());
    if program.variable_count == 0 { Reply::Feasible(Vec::new()) } else { library(program) }
}

fn with_good_lp(program: &Program, time_limit: Option<Duration>, signal: Option<Signal>) -> Reply {
    let mut problem = good_lp::ProblemVariables::new();
    let define = |variable: usize| match program.range(variable) {
        (lowest, highest) if program.continuous.binary_search(&variable).is_ok() => {
            good_lp::variable().min(lowest).max(highest)
        }
        (0.0, 1.0) => good_lp::variable().binary(),
        (lowest, highest) => good_lp::variable().integer().min(lowest).max(highest),
    };
    let variables: Vec<_> =
        (0..program.variable_count).map(|variable| problem.add(define(variable))).collect();
    let sum = |terms: &[(usize, i64)]| {
        let mut sum = Expression::with_capacity(terms.len());
        terms
            .iter()
            .for_each(|&(variable, factor)| sum.add_mul(factor as f64, variables[variable]));
        sum
    };
    let mut model = problem.minimise(sum(&program.costs)).using(good_lp::microlp);
    for row in &program.rows {
        let (sum, bound) = (sum(&row.terms), row.bound as f64);
        model.add_constraint(if row.is_equality { sum.eq(bound) } else { sum.leq(bound) });
    }
    let deadline = Deadline { signal, ..time_limit.map_or(Deadline::NEVER, Deadline::after) };
    match solve_in_slices(&model, deadline) {
        Ok(Some(values)) => Reply::Feasible(values),
        Ok(None) => Reply::OutOfTime,
        Err(ResolutionError::Infeasible) => Reply::Infeasible,
        Err(error) => Reply::Failed(format!("good_lp failed: {error}")),
    }
}

/// The best point by the deadline. That it may not be optimal matters only to a program with a target.
fn solve_in_slices(
    model: &MicroLpProblem,
    deadline: Deadline,
) -> Result<Option<Vec<f64>>, ResolutionError> {
    // Only the solver under good_lp can go on from where it stopped.
    let mut problem = model.as_inner().clone();
    if let Some(limit) = deadline.signal.map(|_| SLICE).or(deadline.time_left()) {
        problem.set_time_limit(limit);
    }
    let mut outcome = problem.solve()?;
    while !outcome.is_optimal() && deadline.can_pass() && !deadline.is_past() {
        outcome = outcome.resume()?;
    }
    let values =
        outcome.solution().map(|solution| solution.iter().map(|(_, value)| value).collect());
    Ok(values)
}

fn with_minilp(program: &Program) -> Reply {
    use minilp::{ComparisonOp, OptimizationDirection};
    let mut problem = minilp::Problem::new(OptimizationDirection::Minimize);
    let mut costs = vec![0.0; program.variable_count];
    program.costs.iter().for_each(|&(variable, cost)| costs[variable] = cost as f64);
    let add = |(variable, cost)| problem.add_var(cost, program.range(variable));
    let variables: Vec<_> = costs.into_iter().enumerate().map(add).collect();
    for row in &program.rows {
        let terms =
            row.terms.iter().map(|&(variable, factor)| (variables[variable], factor as f64));
        let comparison = if row.is_equality { ComparisonOp::Eq } else { ComparisonOp::Le };
        problem.add_constraint(terms, comparison, row.bound as f64);
    }
    match problem.solve() {
        Ok(solution) => {
            Reply::Feasible(variables.iter().map(|&variable| solution[variable]).collect())
        }
        Err(minilp::Error::Infeasible) => Reply::Infeasible,
        Err(error) => Reply::Failed(format!("minilp failed: {error}")),
    }
}
