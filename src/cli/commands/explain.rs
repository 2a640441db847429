use anyhow::Result;
use sudoku_lab::report::Report;

use crate::cli::backends;
use crate::cli::batch::{self, BatchOptions, Question};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-lab explain --format grid 1.....2..3.....4")]
pub struct Args {
    /// Give only the next step
    #[arg(long)]
    hint: bool,
    #[command(flatten)]
    batch: BatchOptions,
}

pub fn run(args: Args) -> Result<u8> {
    batch::run(&args.batch, || Question {
        ask: match args.hint {
            true => |solver, puzzle, limits| Report::hint(solver, puzzle, limits),
            false => |solver, puzzle, limits| Report::explain(solver, puzzle, limits),
        },
        solver: backends::auto(),
        limits: args.batch.limits(2),
    })
}
