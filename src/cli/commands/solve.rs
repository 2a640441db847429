use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use sudoku_lab::{Grid, Limits, Puzzle, Solver, Status, Stop};

use crate::cli::backends;
use crate::cli::batch::{self, BatchOptions, Printer, Task};
use crate::cli::exit;
use crate::cli::input::Entry;
use crate::cli::method::{EngineOption, MethodOptions};
use crate::cli::print::{Report, caveat, explanation};
use crate::cli::trace::Traces;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-lab solve --backend sat 1.....2..3.....4")]
pub struct Args {
    /// Stop at the first solution, without settling uniqueness
    #[arg(long, conflicts_with = "all")]
    first: bool,
    /// List every solution, one result each
    #[arg(long)]
    all: bool,
    /// With --all, stop at N solutions [default: 0, no limit]
    #[arg(long, value_name = "N", requires = "all", conflicts_with = "first")]
    limit: Option<u64>,
    /// Write a stochastic search's conflicts over time: CSV, or a plot for .svg
    #[arg(long, value_name = "FILE", conflicts_with = "all")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    method: MethodOptions,
    #[command(flatten)]
    engine: EngineOption,
    #[command(flatten)]
    batch: BatchOptions,
}

pub fn run(args: Args) -> Result<u8> {
    let recipe = args.method.recipe(&args.engine)?;
    let solutions = if args.all {
        args.limit.unwrap_or(0)
    } else if args.first {
        1
    } else {
        2
    };
    ensure!(
        args.trace.is_none() || recipe.as_ref().is_some_and(|it| it.has_key("steps")),
        "--trace follows a stochastic search; add --backend anneal, tabu or genetic"
    );
    let traces = args.trace.as_deref().map(Traces::open).transpose()?.map(Arc::new);
    let task = || Solve {
        traces: traces.clone(),
        solver: backends::solver(recipe.clone()),
        limits: args.batch.untimed_limits(solutions),
        lists_all: args.all,
    };
    let code = batch::run(&args.batch, task)?;
    traces.iter().try_for_each(|it| it.finish())?;
    Ok(code)
}

struct Solve {
    solver: Solver,
    limits: Limits,
    lists_all: bool,
    traces: Option<Arc<Traces>>,
}

impl Task for Solve {
    const UNSOLVABLE: u8 = exit::UNSOLVABLE;

    fn run(&mut self, entry: &Entry, puzzle: &Puzzle, printer: &mut Printer) {
        if self.lists_all {
            self.list_all(entry, puzzle, printer)
        } else {
            self.solve(entry, puzzle, printer)
        }
    }

    fn is_verbose(&self) -> bool {
        self.lists_all
    }
}

impl Solve {
    fn solve(&mut self, entry: &Entry, puzzle: &Puzzle, printer: &mut Printer) {
        let outcome = self.solver.solve(puzzle, &self.limits);
        self.traces.iter().for_each(|it| it.add(entry.index, &outcome.trace));
        let status = outcome.status();
        let message = caveat(&outcome);
        let solution = outcome.solution.as_ref().filter(|_| status != Status::Error);
        let report = Report::new(entry.index, status, Some(puzzle));
        printer.conclude(
            entry,
            &Report { solution, outcome: Some(&outcome), message: message.as_deref(), ..report },
        );
    }

    /// Each solution is held until the next is found, so that the last can carry the outcome.
    fn list_all(&mut self, entry: &Entry, puzzle: &Puzzle, printer: &mut Printer) {
        let report = |status| Report::new(entry.index, status, Some(puzzle));
        let mut held: Option<Grid> = None;
        let outcome = self.solver.solve_each(puzzle, &self.limits, |grid| {
            if let Some(earlier) = held.replace(grid.clone()) {
                printer.print(&Report { solution: Some(&earlier), ..report(Status::Multiple) });
            }
            ControlFlow::Continue(())
        });
        let mut status = outcome.status();
        let mut message = explanation(&outcome);
        if matches!(outcome.stop, Stop::OutOfTime | Stop::Failed(_))
            && let Some(last) = held.take()
        {
            // A list that was cut short ends in a result of its own, which says so.
            let so_far = if outcome.count > 1 { Status::Multiple } else { Status::Solved };
            printer.print(&Report { solution: Some(&last), ..report(so_far) });
            status = status.max(Status::Unknown);
            message = Some(format!("{}, after {} solutions", outcome.stop, outcome.count));
        }
        printer.conclude(
            entry,
            &Report {
                solution: held.as_ref(),
                outcome: Some(&outcome),
                message: message.as_deref(),
                ..report(status)
            },
        );
    }
}
