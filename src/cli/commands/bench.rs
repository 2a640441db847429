use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish};

use crate::cli::batch::Tally;
use crate::cli::exit;
use crate::cli::input::InputOptions;
use crate::cli::message::say;
use crate::cli::method::MethodList;
use crate::cli::options::ThreadOption;
use crate::cli::output::{self, Formats};
use crate::cli::study::{self, Journal, Plan, PlanOptions, Run};
use crate::cli::summary::{self, Summary};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-lab bench --model sat-minimal,sat-extended -o results.jsonl puzzles.txt"
)]
pub struct Args {
    #[command(flatten)]
    plan: PlanOptions,
    #[command(flatten)]
    threads: ThreadOption,
    /// Append to this file, and skip the runs that it has [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print no progress or summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    methods: MethodList,
    #[command(flatten)]
    input: InputOptions,
}

/// What the threads share.
struct Shared<I> {
    waiting: I,
    journal: Journal,
    runs: Vec<Run>,
}

pub fn run(args: Args) -> Result<u8> {
    let mut tally = Tally::default();
    let inputs = args.input.open(args.quiet)?;
    let path = output::claim(args.output.as_deref(), &Formats::new(["json"]))?;
    let plan = Plan::new(args.plan, &args.methods, inputs, &mut tally)?;
    if plan.puzzles.is_empty() {
        return Ok(exit::BAD_INPUT);
    }

    let mut earlier = BTreeMap::new();
    let journal = Journal::open(path, &plan.study, |run| {
        earlier.extend(plan.has(run.run).then(|| (run.run, run.without_recipe())));
    })?;
    let done: HashSet<u64> = earlier.keys().copied().collect();
    if !done.is_empty() && !args.quiet {
        say(format_args!("note: {} of {} runs are done already", done.len(), plan.share()));
    }
    let waiting = (0..plan.runs()).filter(|number| plan.has(*number) && !done.contains(number));
    let shared = Mutex::new(Shared { waiting, journal, runs: earlier.into_values().collect() });

    let is_hidden = args.quiet || args.output.is_none();
    let bar = if is_hidden { ProgressBar::hidden() } else { ProgressBar::new(plan.share()) };
    let bar = bar.with_position(done.len() as u64).with_finish(ProgressFinish::AndClear);
    thread::scope(|scope| {
        let spawn = |_| scope.spawn(|| work(&plan, &shared, &bar));
        let workers: Vec<_> = (0..args.threads.count()).map(spawn).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().map_err(|_| anyhow!("a thread crashed"))?)
    })?;
    drop(bar);

    let runs = shared.into_inner().map_err(|_| anyhow!("a thread crashed"))?.runs;
    runs.iter().for_each(|run| tally.count(run.status()));
    let summary = Summary::of(&runs);
    if !args.quiet && !runs.is_empty() {
        say(format_args!("{}", summary::table(&summary).trim_end()));
    }
    summary.conflicts.iter().for_each(|conflict| say(format_args!("error: {conflict}")));
    Ok(if summary.conflicts.is_empty() { tally.exit_code(exit::UNSOLVABLE) } else { exit::FAILED })
}

fn work(
    plan: &Plan,
    shared: &Mutex<Shared<impl Iterator<Item = u64>>>,
    bar: &ProgressBar,
) -> Result<()> {
    let lock = || shared.lock().map_err(|_| anyhow!("a thread crashed"));
    let cpu = study::cpu();
    loop {
        let Some(number) = lock()?.waiting.next() else { return Ok(()) };
        let (mut run, job) = plan.prepare(number);
        (run.measured, run.cpu) = (study::measure(&job)?, cpu.clone());
        let mut shared = lock()?;
        shared.journal.append(&run)?;
        if let Some(cause) = run.measured.error.as_ref().filter(|_| run.status().is_fault()) {
            bar.suspend(|| say(format_args!("error: {}: {}: {cause}", run.source, run.model)));
        }
        shared.runs.push(run.without_recipe());
        bar.inc(1);
    }
}
