use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use sudoku_lab::formats::{GridStyle, OutputFormat, WriteError, Writer, write_svg};
use sudoku_lab::report::Report;
use sudoku_lab::{Limits, Puzzle, Solver, Status};

use crate::cli::batch::Tally;
use crate::cli::input::{Entry, Fault, InputOptions, Inputs};
use crate::cli::message::say;
use crate::cli::options::one_of;
use crate::cli::output::{self, Ending, Formats, Output};
use crate::cli::{exit, print, quantity};

/// Text is handed on when there is this much, or no further record is ready.
const BUFFER: usize = 1 << 16;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sudoku-lab convert --to toml --rule diagonal 1.....2..3......")]
pub struct Args {
    /// The format [default: from the extension of -o, else grid on a terminal, else line]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(OutputFormat::ALL.iter().copied(), |format| format.name()))]
    to: Option<OutputFormat>,
    /// Write the puzzles to this file
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    output: Option<PathBuf>,
    /// Write a file for each puzzle into this folder: puzzle-000001.svg and so on
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Leave out rules, boxes and pencil marks that the format cannot hold
    #[arg(long)]
    lossy: bool,
    /// With --to svg, draw the solution
    #[arg(long)]
    solution: bool,
    /// With --solution, the time for each puzzle
    #[arg(long, value_name = "TIME", requires = "solution", value_parser = quantity::parse_duration)]
    timeout: Option<Duration>,
    /// Print no warnings or summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    input: InputOptions,
}

pub fn run(args: Args) -> Result<u8> {
    let inputs = args.input.open(args.quiet)?;
    let formats = Formats::new(OutputFormat::ALL.iter().map(|format| format.name()));
    let formats = formats.asking_for(args.to.map(OutputFormat::name));
    let output = Output::open(args.output.as_deref(), &formats)?;
    let extension = args.output.as_deref().and_then(output::extension);
    let name = match extension.as_deref() {
        Some("jsonl") => "json",
        Some(name) if OutputFormat::named(name).is_some() => name,
        _ if args.solution => "svg",
        _ if output.is_terminal() && args.out_dir.is_none() => "grid",
        _ => "line",
    };
    let format = args.to.or(OutputFormat::named(name)).expect("these are formats");
    ensure!(
        !args.solution || format.name() == "svg",
        "--solution draws a picture, so it needs --to svg; solve prints solutions as text"
    );
    let mut converter =
        Converter { args: &args, format, solver: Solver::auto(), tally: Tally::default() };
    match &args.out_dir {
        Some(folder) => converter.convert_each(inputs, folder)?,
        None => converter.convert_all(inputs, output)?,
    }
    Ok(converter.tally.exit_code(exit::UNSOLVABLE))
}

struct Converter<'a> {
    args: &'a Args,
    format: OutputFormat,
    solver: Solver,
    /// A puzzle that was written counts as `solved`.
    tally: Tally,
}

impl Converter<'_> {
    fn writer(&self) -> Writer {
        if self.args.lossy { Writer::new(self.format).lossy() } else { Writer::new(self.format) }
    }

    fn convert_all(&mut self, mut inputs: Inputs, mut output: Output) -> Result<()> {
        let style = if output.is_terminal() { output.grid_style() } else { GridStyle::default() };
        let (mut writer, mut text, mut written) = (self.writer().with_style(style), Vec::new(), 0);
        let is_picture = self.format.name() == "svg";
        let mut next = inputs.next();
        while let Some(entry) = next {
            ensure!(
                !(is_picture && written > 0 && entry.puzzle.is_ok()),
                "{}: this is a second puzzle, and a picture holds one; use --out-dir DIR",
                entry.place()
            );
            match self.convert(&entry, &mut writer, &mut text) {
                Ok(()) => written += 1,
                Err(status) if self.format.name() == "line" => writeln!(text, "{status}")?,
                Err(_) => {}
            }
            next = inputs.next_ready();
            if !is_picture && (next.is_none() || text.len() >= BUFFER) {
                output.write_records(&text)?;
                text.clear();
            }
            next = next.or_else(|| inputs.next());
        }
        output.write(&text)?;
        output.finish(if written == 0 { Ending::Failed } else { self.tally.ending() })
    }

    fn convert_each(&mut self, inputs: Inputs, folder: &Path) -> Result<()> {
        let extension = output::extension_for(self.format.name());
        let mut files = output::Folder::create(folder)?;
        for entry in inputs {
            let mut text = Vec::new();
            if self.convert(&entry, &mut self.writer(), &mut text).is_ok() {
                let mut output = files.open_numbered(entry.index, extension)?;
                output.write(&text)?;
                output.finish(Ending::Clean)?;
            }
        }
        files.finish(self.args.quiet);
        Ok(())
    }

    /// Writes a record, or says why not and returns its status.
    fn convert(
        &mut self,
        entry: &Entry,
        writer: &mut Writer,
        text: &mut Vec<u8>,
    ) -> Result<(), Status> {
        let report = |status| Report::new(status, entry.puzzle.as_ref().ok());
        let mut report = match &entry.puzzle {
            Err(Fault { status, message }) => report(*status).with_message(&**message),
            Ok(puzzle) if self.args.solution => self.draw_solution(puzzle, text),
            Ok(puzzle) => match writer.write(puzzle, &mut *text) {
                Ok(()) => report(Status::Solved),
                Err(loss @ WriteError::Loss { .. }) => report(Status::Unsupported)
                    .with_message(format!("{loss}; use --to toml, or --lossy to do without")),
                Err(error) => report(Status::Error).with_message(error.to_string()),
            },
        };
        let status = report.status;
        self.tally.count(status);
        print::advise(&mut report);
        if let Some(remark) = print::remark(&report, entry.place(), self.args.quiet) {
            say(format_args!("{remark}"));
        }
        if exit::code(status, exit::UNSOLVABLE) == exit::SUCCESS { Ok(()) } else { Err(status) }
    }

    fn draw_solution<'a>(&mut self, puzzle: &'a Puzzle, text: &mut Vec<u8>) -> Report<'a> {
        let mut limits = Limits::up_to(2);
        limits.timeout = self.args.timeout;
        let mut report = Report::solve(&mut self.solver, puzzle, &limits);
        if let Some(solution) = &report.solution {
            write_svg(puzzle, Some(solution), text).expect("writing to memory cannot fail");
        }
        if report.status == Status::Unsolvable {
            report.message.get_or_insert("there is no solution to draw".into());
        }
        report
    }
}
