use std::io::{self, ErrorKind, Write};

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use bytesize::ByteSize;
use sudoku_lab::prove::Certificate;
use sudoku_lab::report::Report;
use sudoku_lab::{Grid, Limits, Puzzle, Status};

use crate::cli::backends;
use crate::cli::input::InputOptions;
use crate::cli::message::say;
use crate::cli::options::{MemoryOption, ResultOptions};
use crate::cli::output::{Ending, Folder, Formats, Output};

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

    let start = Instant::now();
    let mut reports = Report::to_prove(&mut backends::auto(), puzzle, &limits);
    if let [Report { status: Status::Unique | Status::Unsolvable, solution, .. }] = &reports[..]
        && !certify(puzzle, solution.as_ref(), &limits.after(start.elapsed()), &args.out_dir)?
    {
        reports = vec![
            Report::new(Status::Unknown, Some(puzzle))
                .with_message("time ran out before the proof was whole"),
        ];
    }
    let status = args.result.print(reports, entry.place(), &mut output)?;
    if matches!(status, Status::Unique | Status::Unsolvable) && !args.result.quiet {
        let [formula, proof] = FILES.map(|name| args.out_dir.join(name).display().to_string());
        say(format_args!("{status}: any DRAT checker can confirm it from {formula} and {proof}"));
    }
    output.finish(if status.is_fault() { Ending::Failed } else { Ending::Clean })?;
    Ok(if status == Status::Multiple { exit::REFUTED } else { exit::code(status, exit::SUCCESS) })
}

/// Writes both files, or neither if time runs out.
fn certify(
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    limits: &Limits,
    folder: &Path,
) -> Result<bool> {
    let Some(certificate) = Certificate::under(puzzle, solution, limits)? else {
        return Ok(false);
    };
    let needed = certificate.memory();
    ensure!(
        needed <= limits.memory,
        "the proof needs about {}; raise --memory-limit",
        ByteSize(needed)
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
