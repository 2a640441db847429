//! Results, and the four formats that they print in.

mod csv;
pub mod findings;
mod grid;
mod json;
mod line;

use std::fmt;

use sudoku_lab::crosscheck::Answer;
use sudoku_lab::formats::GridStyle;
use sudoku_lab::{Grid, Outcome, Puzzle, Status, Stop};

use findings::Findings;
pub use line::{answer_summary, effort};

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

    pub fn write(self, report: &Report<'_>, style: GridStyle, out: &mut Vec<u8>) {
        let written = match self {
            Format::Grid => grid::write(report, style, out),
            Format::Line => line::write(report, out),
            Format::Json => json::write(report, out),
            Format::Csv => csv::write(report, out),
        };
        written.expect("writing to memory cannot fail");
    }

    /// Writes a result for each solution, or the report alone if there is none.
    pub fn write_each(
        self,
        report: &Report<'_>,
        solutions: &[Grid],
        style: GridStyle,
        out: &mut Vec<u8>,
    ) {
        for solution in solutions.iter().map(Some).chain(solutions.is_empty().then_some(None)) {
            self.write(&Report { solution, ..*report }, style, out);
        }
    }
}

/// One result. What does not apply is left out.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub index: u64,
    pub status: Status,
    pub puzzle: Option<&'a Puzzle>,
    pub solution: Option<&'a Grid>,
    pub count: Option<Count>,
    /// The search behind it, for its backend, time and statistics.
    pub outcome: Option<&'a Outcome>,
    pub comparison: Option<Comparison<'a>>,
    pub findings: Option<&'a Findings>,
    /// What went wrong, or why the answer is not the full one.
    pub message: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Count {
    pub solutions: u64,
    pub is_complete: bool,
}

impl Count {
    pub fn of(outcome: &Outcome) -> Count {
        Count { solutions: outcome.count, is_complete: outcome.is_complete() }
    }
}

#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub agree: bool,
    pub answers: &'a [Answer],
}

impl<'a> Report<'a> {
    pub fn new(index: u64, status: Status, puzzle: Option<&'a Puzzle>) -> Report<'a> {
        Report {
            index,
            status,
            puzzle,
            solution: None,
            count: None,
            outcome: None,
            comparison: None,
            findings: None,
            message: None,
        }
    }

    /// The line for standard error, if there is one. `quiet` leaves only those about faults.
    pub fn remark(&self, place: impl fmt::Display, quiet: bool) -> Option<String> {
        match (self.error(), self.reason()) {
            // What could not be read comes with its own, more exact, place.
            (Some(error), _) if self.status == Status::Invalid || self.puzzle.is_none() => {
                Some(format!("error: {error}"))
            }
            (Some(error), _) => Some(format!("error: {place}: {error}")),
            (_, Some(reason)) if !quiet => {
                Some(format!("warning: {place}: {}: {reason}", self.status))
            }
            _ => None,
        }
    }

    /// The solution in the puzzle's own symbols.
    fn spelled_solution(&self) -> Option<impl fmt::Display + use<'a>> {
        Some(self.puzzle?.spell(self.solution?))
    }

    /// The message, if it is about a fault.
    fn error(&self) -> Option<&'a str> {
        self.message.filter(|_| super::exit::is_fault(self.status))
    }

    /// The message, if it is not.
    fn reason(&self) -> Option<&'a str> {
        self.message.filter(|_| !super::exit::is_fault(self.status))
    }

    fn seconds(&self) -> Option<f64> {
        let total = |comparison: Comparison<'_>| {
            comparison.answers.iter().map(|answer| answer.outcome.elapsed).sum()
        };
        self.outcome
            .map(|outcome| outcome.elapsed)
            .or(self.comparison.map(total))
            .map(|time| time.as_secs_f64())
    }

    /// The count, unless the status says that it is not the answer.
    fn final_count(&self) -> Option<Count> {
        self.count.filter(|_| self.status != Status::Unknown && !super::exit::is_fault(self.status))
    }
}

/// What to say beside the one solution of a search for two.
pub fn caveat(outcome: &Outcome) -> Option<String> {
    match (outcome.status(), &outcome.stop) {
        (Status::Multiple, _) => Some("there are several solutions; this is one of them".into()),
        (Status::Solved, Stop::LimitReached) => None,
        (Status::Solved, stop) => Some(format!("uniqueness is not settled: {stop}")),
        _ => explanation(outcome),
    }
}

/// What the status word alone does not say.
pub fn explanation(outcome: &Outcome) -> Option<String> {
    match outcome.stop {
        Stop::Exhausted => None,
        Stop::LimitReached => {
            Some(format!("stopped at the limit of {}; there may be more solutions", outcome.count))
        }
        _ => Some(match outcome.stat("fewest_conflicts").filter(|&it| it > 0) {
            Some(fewest) => format!("{}; the fewest conflicts reached were {fewest}", outcome.stop),
            None => outcome.stop.to_string(),
        }),
    }
}

/// The status and message of work that stopped short.
pub fn doubt(stop: &Stop) -> (Status, Option<String>) {
    let status = match stop {
        Stop::Failed(_) => Status::Error,
        Stop::Unsupported(_) => Status::Unsupported,
        _ => Status::Unknown,
    };
    (status, Some(stop.to_string()))
}
