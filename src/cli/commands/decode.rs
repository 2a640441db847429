use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use sudoku_lab::decode::{Decoded, Decoder};
use sudoku_lab::{Grid, Limits, Puzzle, Solver, Status};

use crate::cli::input::Source;
use crate::cli::message::say;
use crate::cli::options::ResultOptions;
use crate::cli::output::{Ending, Formats, Output};
use crate::cli::print::{self, Format, Report};
use crate::cli::{exit, quantity};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cadical puzzle.cnf | sudoku-lab decode puzzle.cnf -")]
pub struct Args {
    /// The file that export wrote
    model: PathBuf,
    /// The solver's answer, or - for standard input
    answer: PathBuf,
    /// Time to spend on confirming an answer of "no solution"
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = quantity::parse_duration)]
    timeout: Duration,
    #[command(flatten)]
    result: ResultOptions,
}

struct Verdict {
    status: Status,
    solutions: Vec<Grid>,
    message: Option<String>,
}

impl Verdict {
    fn because(status: Status, message: String) -> Verdict {
        Verdict { status, solutions: Vec::new(), message: Some(message) }
    }
}

pub fn run(args: Args) -> Result<u8> {
    let sources = [Source::of_path(&args.model), Source::of_path(&args.answer)];
    sources.iter().try_for_each(Source::claim)?;
    let mut output = Output::open(args.result.output.as_deref(), &Formats::of_results())?;
    let [model, answer] = &sources;
    let decoder = model
        .open()
        .and_then(|stream| Decoder::new(stream).map_err(|error| error.in_file(&model.name())));
    let verdict = decoder
        .as_ref()
        .map_err(String::clone)
        .and_then(|decoder| judge(decoder, answer, args.timeout));
    let Verdict { status, solutions, message } =
        verdict.unwrap_or_else(|message| Verdict::because(Status::Invalid, message));

    let format = Format::choose(args.result.format, output.is_terminal());
    let report = Report::new(1, status, decoder.as_ref().ok().map(Decoder::puzzle));
    let report = Report { message: message.as_deref(), ..report };
    let mut text = format.header().as_bytes().to_vec();
    format.write_each(&report, &solutions, output.grid_style(), &mut text);
    output.write(&text)?;
    if let Some(remark) = report.remark(answer.name(), args.result.quiet) {
        say(format_args!("{remark}"));
    }
    output.finish(if exit::is_fault(status) { Ending::Failed } else { Ending::Clean })?;
    Ok(exit::code(status, exit::UNSOLVABLE))
}

fn judge(decoder: &Decoder, answer: &Source, timeout: Duration) -> Result<Verdict, String> {
    let decoded = decoder.decode_all(answer.open()?);
    let mut solutions = Vec::new();
    for decoded in decoded.map_err(|error| error.in_file(&answer.name()))? {
        match decoded {
            Decoded::Solved(grid) => solutions.push(grid),
            other => return Ok(without_solution(other, decoder.puzzle(), timeout)),
        }
    }
    let status = if solutions.len() > 1 { Status::Multiple } else { Status::Solved };
    Ok(Verdict { status, solutions, message: None })
}

fn without_solution(decoded: Decoded, puzzle: &Puzzle, timeout: Duration) -> Verdict {
    match decoded {
        Decoded::ClaimedUnsolvable => confirm_unsolvable(puzzle, timeout),
        Decoded::Undecided(reason) => Verdict::because(Status::Unknown, reason),
        Decoded::Wrong(reason) => Verdict::because(Status::Error, reason),
        other => Verdict::because(Status::Error, format!("unexpected answer: {other:?}")),
    }
}

/// A grid can be verified, but "no solution" can only be searched for again.
fn confirm_unsolvable(puzzle: &Puzzle, timeout: Duration) -> Verdict {
    let outcome = Solver::auto().solve(puzzle, &Limits::up_to(1).with_timeout(timeout));
    match &outcome.solution {
        Some(grid) => Verdict::because(
            Status::Error,
            format!(
                "the solver says that there is no solution, but the puzzle has one: {}; is the answer for another file, or were constraints added?",
                puzzle.spell(grid)
            ),
        ),
        None if outcome.is_complete() => Verdict {
            status: Status::Unsolvable,
            solutions: Vec::new(),
            message: print::explanation(&outcome),
        },
        None => Verdict::because(
            Status::Unknown,
            format!(
                "the solver says that there is no solution, which could not be confirmed: {}",
                outcome.stop
            ),
        ),
    }
}
