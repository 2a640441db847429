//! Results, and the four formats that they print in.

mod csv;
mod findings;
mod grid;
mod line;
mod shares;
pub mod strength;

use std::fmt;

use sudoku_lab::Status;
use sudoku_lab::crosscheck::Crosscheck;
use sudoku_lab::formats::GridStyle;
use sudoku_lab::report::{Count, Findings, Message, Report};

use super::{advice, interrupt};
pub use line::{answer_summaries, effort};
pub use shares::{ShareRow, shares};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// boards with box lines, for people
    Grid,
    /// one line for each record
    Line,
    /// one JSON object a line
    Json,
    /// a header, then one row for each record
    Csv,
}

impl Format {
    /// The format that was asked for, or else the one that suits the output.
    pub fn choose(asked: Option<Format>, is_terminal: bool) -> Format {
        asked.unwrap_or(if is_terminal { Format::Grid } else { Format::Line })
    }

    pub fn name(self) -> &'static str {
        ["grid", "line", "json", "csv"][self as usize]
    }

    /// What comes before the first result.
    pub fn header(self) -> &'static str {
        if self == Format::Csv { csv::HEADER } else { "" }
    }

    /// Writes a result of the record with this index.
    #[inline]
    pub fn write(self, index: u64, report: &Report<'_>, style: GridStyle, out: &mut Vec<u8>) {
        let written = match self {
            Format::Grid => grid::write(index, report, style, out),
            Format::Line => line::write(report, out),
            Format::Json => write_json(index, report, out),
            Format::Csv => csv::write(index, report, out),
        };
        written.expect("writing to memory cannot fail");
    }
}

fn write_json(index: u64, report: &Report<'_>, out: &mut Vec<u8>) -> std::io::Result<()> {
    #[derive(serde::Serialize)]
    struct Record<'a> {
        index: u64,
        #[serde(flatten)]
        report: &'a Report<'a>,
    }

    serde_json::to_writer(&mut *out, &Record { index, report })?;
    out.push(b'\n');
    Ok(())
}

/// Adds to a report's message which flag would help.
#[inline]
pub fn advise(report: &mut Report<'_>) {
    if report.message.is_some() {
        reword(report);
    }
}

#[cold]
fn reword(report: &mut Report<'_>) {
    // Ctrl-C kills a helper or an outside program that is just starting, before it has left our
    // process group. That is no fault of theirs.
    if report.status == Status::Error && interrupt::has_come() {
        *report = interrupted();
    }
    report.message = report.message.as_ref().map(|message| advice::message(message).into());
}

/// What stands for a record that an interrupt has left without its answer.
pub fn interrupted() -> Report<'static> {
    Report::new(Status::Unknown, None).with_message("it was interrupted")
}

/// The line for standard error, if there is one. `quiet` leaves only those about faults.
#[inline(always)]
pub fn remark(report: &Report<'_>, place: impl fmt::Display, quiet: bool) -> Option<String> {
    word_remark(report, report.message.as_ref()?, &place, quiet)
}

fn word_remark(
    report: &Report<'_>,
    message: &Message,
    place: &dyn fmt::Display,
    quiet: bool,
) -> Option<String> {
    let status = report.status;
    if !status.is_fault() {
        (!quiet).then(|| format!("warning: {place}: {status}: {message}"))
    } else if status == Status::Invalid || report.puzzle.is_none() {
        // What could not be read comes with its own, more exact, place.
        Some(format!("error: {message}"))
    } else {
        Some(format!("error: {place}: {message}"))
    }
}

pub fn crosscheck<'a>(report: &'a Report<'_>) -> Option<&'a Crosscheck> {
    if let Some(Findings::Crosscheck(check)) = &report.findings { Some(check) } else { None }
}

/// The solution in the puzzle's own symbols.
fn spelled_solution<'a>(report: &'a Report<'_>) -> Option<impl fmt::Display + use<'a>> {
    Some(report.puzzle?.spell(report.solution.as_ref()?))
}

/// The count, unless the status says that it is not the answer.
fn final_count(report: &Report<'_>) -> Option<Count> {
    report.count.filter(|_| report.status != Status::Unknown && !report.status.is_fault())
}
