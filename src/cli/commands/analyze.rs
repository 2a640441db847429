use anyhow::Result;
use sudoku_lab::report::Report;

use crate::cli::backends;
use crate::cli::batch::{self, BatchOptions, Question};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-lab analyze --format grid 1.....2..3......")]
pub struct Args {
    /// Count up to N solutions, and at least two; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 1000)]
    limit: u64,
    #[command(flatten)]
    batch: BatchOptions,
}

pub fn run(args: Args) -> Result<u8> {
    batch::run(&args.batch, || Question {
        ask: |solver, puzzle, limits| Report::analyze(solver, puzzle, limits),
        solver: backends::auto(),
        limits: args.batch.limits(args.limit),
    })
}
