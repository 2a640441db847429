//! One call for each question that a front asks of a puzzle, and one type for the answers.
//!
//! A [`Report`] serialises to the command line's JSON, without the record's `index`.
//!
//! ```
//! use sudoku_lab::report::Report;
//! use sudoku_lab::{Limits, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "1.....2..3.....4".parse()?;
//! let report = Report::rate(&mut Solver::auto(), &puzzle, &Limits::all());
//! assert_eq!(serde_json::to_value(&report)?["difficulty"], "easy");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod batch;
mod decoding;
mod explanation;
mod hinting;
mod instances;
mod json;
mod message;
mod proving;
mod search;
mod strength;

pub use analysis::Analysis;
pub use batch::Batch;
pub(crate) use explanation::confirm;
pub use explanation::{Ending, Explanation};
pub use message::Message;
pub use proving::Proof;

use std::io::{self, Write};

use crate::analyze::Conflict;
use crate::crosscheck::Crosscheck;
use crate::generate::Design;
use crate::grid::Grid;
use crate::hint::Hint;
use crate::logic::{Grade, Step};
use crate::outcome::{Outcome, Setback, Status, Stop};
use crate::puzzle::Puzzle;
use crate::strength::Strength;

/// What was found out about one puzzle. What does not apply is `None`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<'a> {
    /// The verdict.
    pub status: Status,
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<&'a Puzzle>,
    /// A verified solution.
    pub solution: Option<Grid>,
    /// How many solutions there are.
    pub count: Option<Count>,
    /// Whether the status and the count speak of a model with constraints of the user's, and not of the puzzle.
    pub is_restricted: bool,
    /// The search behind it, for its backend, time and statistics. Its solution may have moved here.
    pub outcome: Option<Outcome>,
    /// What only one kind of question has.
    pub findings: Option<Findings>,
    /// What went wrong, or why the answer is not the full one.
    pub message: Option<Message>,
}

/// A number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Those that were found.
    pub solutions: u64,
    /// Whether there are no others.
    pub is_complete: bool,
}

/// The part of a [`Report`] that depends on the question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Findings {
    /// From [`Report::crosscheck`].
    Crosscheck(Crosscheck),
    /// From [`Report::explain`] and [`Report::hint`], for a puzzle with a solution.
    Explanation(Explanation),
    /// From those, [`Report::find`] and [`Report::hint_at`], for a puzzle without one.
    Conflict(Conflict),
    /// From those, when the search for a conflict stopped short. It says why.
    Unexplained(Message),
    /// From [`Report::rate`].
    Grade(Grade),
    /// From [`Report::analyze`].
    Analysis(Analysis),
    /// From [`Report::design`].
    #[non_exhaustive]
    Design {
        /// The number of givens.
        clues: usize,
        /// As in [`Design`].
        is_minimal: bool,
        /// The generator's seed.
        seed: u64,
        /// As in [`Design`].
        grade: Option<Grade>,
    },
    /// From [`Report::strength`].
    Strength(Strength),
    /// From [`Report::find`]. Each step stands by itself in the puzzle as it was given.
    Instances(Vec<Step>),
    /// From [`Report::hint_at`].
    Hint(Box<Hint>),
}

impl Count {
    fn of(outcome: &Outcome) -> Count {
        Count { solutions: outcome.count, is_complete: outcome.is_complete() }
    }
}

impl<'a> Report<'a> {
    /// The report that has only this status.
    #[inline]
    pub fn new(status: Status, puzzle: Option<&'a Puzzle>) -> Report<'a> {
        Report {
            status,
            puzzle,
            solution: None,
            count: None,
            is_restricted: false,
            outcome: None,
            findings: None,
            message: None,
        }
    }

    /// This report with this message.
    #[must_use]
    pub fn with_message(self, message: impl Into<Message>) -> Report<'a> {
        Report { message: Some(message.into()), ..self }
    }

    /// This report about another copy of its puzzle. With none, it can outlive the puzzle.
    #[inline]
    pub fn with_puzzle(self, puzzle: Option<&Puzzle>) -> Report<'_> {
        let Report { status, solution, count, is_restricted, outcome, findings, message, .. } =
            self;
        Report { status, puzzle, solution, count, is_restricted, outcome, findings, message }
    }

    /// A new puzzle, from the generator with this seed.
    pub fn design(design: &'a Design, seed: u64) -> Report<'a> {
        let Design { ref puzzle, ref solution, is_minimal, grade } = *design;
        Report {
            solution: Some(solution.clone()),
            findings: Some(Findings::Design {
                clues: puzzle.givens().filled().count(),
                is_minimal,
                seed,
                grade,
            }),
            ..Report::new(Status::Unique, Some(puzzle))
        }
    }

    /// The puzzle's grade, whichever question gave it.
    pub fn grade(&self) -> Option<Grade> {
        match *self.findings.as_ref()? {
            Findings::Grade(grade) => Some(grade),
            Findings::Explanation(Explanation { grade, .. }) | Findings::Design { grade, .. } => {
                grade
            }
            _ => None,
        }
    }

    /// The steps that it tells, whichever question gave them.
    pub fn steps(&self) -> &[Step] {
        match &self.findings {
            Some(Findings::Explanation(Explanation { steps, .. }) | Findings::Instances(steps)) => {
                steps
            }
            Some(Findings::Hint(hint)) => hint.step.as_slice(),
            _ => &[],
        }
    }

    /// Draws one of the [`steps`](Self::steps), counted from 0, as SVG. The board stands as that step finds it.
    ///
    /// # Errors
    /// If there is no such step, or `out` fails.
    pub fn write_step_svg(&self, index: usize, out: impl Write) -> io::Result<()> {
        let (Some(puzzle), Some(step)) = (self.puzzle, self.steps().get(index)) else {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "there is no such step"));
        };
        match &self.findings {
            Some(Findings::Hint(hint)) => hint.write_svg(puzzle, out),
            Some(Findings::Instances(_)) => step.write_svg(puzzle, &[], out),
            _ => step.write_svg(puzzle, &self.steps()[..index], out),
        }
    }

    /// The report on work that stopped short.
    fn stopped(puzzle: &'a Puzzle, setback: Setback) -> Report<'a> {
        let status = match setback.stop {
            Stop::Failed(_) => Status::Error,
            Stop::Unsupported(_) => Status::Unsupported,
            _ => Status::Unknown,
        };
        Report::new(status, Some(puzzle)).with_message(Message::default().and_stop(setback))
    }
}
