use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use sudoku_lab::prove::Certificate;
use sudoku_lab::{Grid, Limits, Puzzle, Solver, Status};

use crate::cli::input::InputOptions;
use crate::cli::message::say;
use crate::cli::options::{MemoryOption, ResultOptions};
use crate::cli::output::{Ending, Folder, Formats, Output};
use crate::cli::print::{self, Format, Report};
use crate::cli::{exit, quantity};

const FILES: [&str; 2] = ["formula.cnf", "proof.drat"];

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-lab prove --out-dir proof 1.....2..3.....4")]
pub struct Args {
    /// The folder that gets formula.cnf and proof.drat
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,
    /// Time to solve and to prove: 500ms, 10s, 2m; a bare number is seconds
    #[arg(long, value_name = "TIME", value_parser = quantity::parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    memory: MemoryOption,
    #[command(flatten)]
    result: ResultOptions,
    #[command(flatten)]
    input: InputOptions,
}

pub fn run(args: Args) -> Result<u8> {
    let mut inputs = args.input.open(args.result.quiet)?;
    let mut output = Output::open(args.result.output.as_deref(), &Formats::of_results())?;
    let entry = inputs.only("a certificate is for one")?;
    let puzzle = entry.puzzle()?;
    let mut limits = Limits::up_to(2).with_memory(args.memory.bytes());
    limits.timeout = args.timeout;

    let (start, mut solutions) = (Instant::now(), Vec::new());
    let outcome = Solver::auto().solve_each(puzzle, &limits, |grid| {
        solutions.push(grid.clone());
        ControlFlow::Continue(())
    });
    let limits = limits.after(start.elapsed());
    let (status, message) = match outcome.status() {
        settled @ (Status::Unique | Status::Unsolvable) => {
            match certify(puzzle, solutions.first(), &limits, &args.out_dir)? {
                true => (settled, print::explanation(&outcome)),
                false => (Status::Unknown, Some("time ran out before the proof was whole".into())),
            }
        }
        Status::Multiple => {
            (Status::Multiple, Some("there is nothing to prove: these are two solutions".into()))
        }
        Status::Solved => (Status::Unknown, print::caveat(&outcome)),
        other => (other, print::explanation(&outcome)),
    };

    let format = Format::choose(args.result.format, output.is_terminal());
    let report = Report { message: message.as_deref(), ..Report::new(1, status, Some(puzzle)) };
    let mut text = format.header().as_bytes().to_vec();
    solutions.retain(|_| status <= Status::Multiple);
    format.write_each(&report, &solutions, output.grid_style(), &mut text);
    output.write(&text)?;
    if let Some(remark) = report.remark(entry.place(), args.result.quiet) {
        say(format_args!("{remark}"));
    }
    if matches!(status, Status::Unique | Status::Unsolvable) && !args.result.quiet {
        let [formula, proof] = FILES.map(|name| args.out_dir.join(name).display().to_string());
        say(format_args!("{status}: any DRAT checker can confirm it from {formula} and {proof}"));
    }
    output.finish(if exit::is_fault(status) { Ending::Failed } else { Ending::Clean })?;
    Ok(if status == Status::Multiple { exit::REFUTED } else { exit::code(status, exit::SUCCESS) })
}

/// Writes both files, or neither if time runs out.
fn certify(
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    limits: &Limits,
    folder: &Path,
) -> Result<bool> {
    let timeout = limits.timeout.unwrap_or(Duration::MAX);
    let Some(certificate) = Certificate::within(puzzle, solution, timeout)? else {
        return Ok(false);
    };
    let needed = certificate.memory();
    ensure!(
        needed <= limits.memory,
        "the proof needs about {} MiB; raise --memory-limit",
        needed >> 20
    );
    let mut folder = Folder::create(folder)?;
    let [formula, proof] = FILES.map(|name| folder.open(name));
    let (mut formula, mut proof) = (formula?, proof?);

    match write_in_time(&mut proof, |out| certificate.write_proof(None, out))? {
        None => return Ok(false),
        Some(false) => {
            bail!(exit::Failure("varisat found a solution that the search had missed".into()))
        }
        Some(true) => {}
    }
    if write_in_time(&mut formula, |out| certificate.write_formula(out))?.is_none() {
        return Ok(false);
    }
    formula.finish(Ending::Clean)?;
    proof.finish(Ending::Clean)?;
    Ok(true)
}

/// What `write` returns, or `None` if it runs out of time.
fn write_in_time<T>(
    output: &mut Output,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<Option<T>> {
    let mut returned = None;
    output.write_with(|out| match write(out) {
        Err(error) if error.kind() == ErrorKind::TimedOut => Ok(()),
        result => result.map(|value| returned = Some(value)),
    })?;
    Ok(returned)
}
