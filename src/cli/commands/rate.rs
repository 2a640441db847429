use anyhow::Result;
use sudoku_lab::report::Report;
use sudoku_lab::{Limits, Puzzle, Solver};

use crate::cli::backends;
use crate::cli::batch::{self, BatchOptions, Printer, Task};
use crate::cli::exit;
use crate::cli::input::Entry;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-lab rate 1.....2..3.....4")]
pub struct Args {
    #[command(flatten)]
    batch: BatchOptions,
}

pub fn run(args: Args) -> Result<u8> {
    batch::run(&args.batch, || Rate { solver: backends::auto(), limits: args.batch.limits(2) })
}

struct Rate {
    solver: Solver,
    limits: Limits,
}

impl Task for Rate {
    const UNSOLVABLE: u8 = exit::UNSOLVABLE;

    fn run(&mut self, entry: &Entry, puzzle: &Puzzle, printer: &mut Printer) {
        printer.conclude(entry, &mut Report::rate(&mut self.solver, puzzle, &self.limits));
    }
}
