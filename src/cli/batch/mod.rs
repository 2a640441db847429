//! Running a command over a stream of puzzles: on all cores, in input order, in bounded memory.
//!
//! Each worker takes a chunk of records and, while it still holds the input, queues a page for that
//! chunk. The main thread empties those pages in turn. Both the queue and the pages are bounded, so a
//! slow reader of the output holds the workers back.

mod collector;
mod options;
mod page;
mod printer;
mod progress;
mod tally;
mod worker;

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use sudoku_lab::report::Report;
use sudoku_lab::{Limits, Puzzle, Solver};

use collector::Collector;
pub use options::BatchOptions;
pub use printer::Printer;
use printer::Style;
use progress::Progress;
pub use tally::Tally;
use worker::Feed;
pub use worker::IDLE_WORKERS;

use super::input::Entry;
use super::message::say;
use super::output::{Ending, Formats, Output};
use super::print::Format;
use super::{exit, interrupt};

/// How many chunks the workers may run ahead of a slow one.
const WINDOW: usize = 256;

/// What a command does with each puzzle. Each thread has its own.
pub trait Task: Send + 'static {
    /// The exit code for a puzzle without a solution.
    const UNSOLVABLE: u8;

    fn run(&mut self, entry: &Entry, puzzle: &Puzzle, printer: &mut Printer);

    /// Whether one puzzle can give any amount of output.
    fn is_verbose(&self) -> bool {
        false
    }
}

/// What the output holds.
#[derive(Clone, Copy)]
pub enum Layout<'a> {
    /// Each record's results.
    Results,
    /// The same, with the further CSV columns of `strength`.
    Levels,
    /// Only what this gives after the last record.
    Summary(&'a dyn Fn(Format) -> Result<Vec<u8>>),
}

/// Runs a new task on each thread, and returns the exit code.
pub fn run<T: Task>(batch: &BatchOptions, new_task: impl Fn() -> T) -> Result<u8> {
    run_in(Layout::Results, batch, new_task)
}

/// Like [`run`], in any layout.
pub fn run_in<T: Task>(
    layout: Layout<'_>,
    batch: &BatchOptions,
    new_task: impl Fn() -> T,
) -> Result<u8> {
    let start = Instant::now();
    let (inputs, options) = (batch.inputs()?, &batch.output);
    let tasks: Vec<T> = (0..batch.threads()).map(|_| new_task()).collect();
    let mut output = Output::open(options.output.as_deref(), &Formats::of_results())?;
    let format = Format::choose(options.format, output.is_terminal());
    let style = Style {
        format,
        grid: output.grid_style(),
        stats: options.stats,
        quiet: options.quiet,
        shows_results: !matches!(layout, Layout::Summary(_)),
        has_levels: matches!(layout, Layout::Levels | Layout::Summary(_)),
    };
    let progress = Progress::new(inputs.length(), options.quiet);
    output.write(style.header().as_bytes())?;

    let window =
        if tasks.iter().any(Task::is_verbose) { tasks.len() } else { WINDOW + tasks.len() };
    let (feed, chunks) = Feed::new(inputs, window);
    let feed = Arc::new(Mutex::new(feed));
    worker::keep_panics_quiet();
    // Not scoped: after an output error, the program must end without waiting for them.
    let spawn = |task: T| {
        let feed = Arc::clone(&feed);
        thread::Builder::new()
            .name(worker::THREAD_NAME.into())
            .spawn(move || worker::work(&feed, task, style))
    };
    let workers = tasks
        .into_iter()
        .map(spawn)
        .collect::<Result<Vec<_>, _>>()
        .context("cannot start a thread")?;
    drop(feed);

    interrupt::watch();
    let tally = Collector::new(&mut output, progress, style).collect(&chunks, window)?;
    if interrupt::has_come() {
        return Ok(exit::INTERRUPTED);
    }
    if workers.into_iter().any(|worker| worker.join().is_err()) {
        say(format_args!("error: a worker thread crashed, so some records have no result"));
        output.finish(Ending::Partial)?;
        return Ok(exit::FAILED);
    }
    if let Layout::Summary(summary) = layout {
        output.write(&summary(format)?)?;
    }
    output.finish(tally.ending())?;
    if !options.quiet && tally.records() > 1 {
        say(format_args!("{tally} in {:.2?}", start.elapsed()));
    }
    Ok(tally.exit_code(T::UNSOLVABLE))
}

/// A question for which the library has one call, and to which "no solution" is a good answer.
pub struct Question {
    pub ask: for<'a> fn(&mut Solver, &'a Puzzle, &Limits) -> Report<'a>,
    pub solver: Solver,
    pub limits: Limits,
}

impl Task for Question {
    const UNSOLVABLE: u8 = super::exit::SUCCESS;

    fn run(&mut self, entry: &Entry, puzzle: &Puzzle, printer: &mut Printer) {
        printer.conclude(entry, &mut (self.ask)(&mut self.solver, puzzle, &self.limits));
    }
}
