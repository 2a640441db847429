//! The ledger of an input. Whatever a format has read, or could not read, is entered here, and
//! leaves as a record, an error or a warning.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use super::cells::{Draft, Hints};
use super::heading::{Doubt, Heading};
use super::remark::{self, Remark, Weight};
use super::rule_sets::RuleSets;
use super::table::board::Board;
use super::text::{Line, Place};
use crate::formats::ReadError;
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;
use crate::rules::Rule;

/// No more lines of text are kept above a puzzle.
const LONGEST_HEADING: usize = 64;

/// A puzzle, and where it stood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its first line, from 1.
    pub line: u64,
    /// Why the puzzle may differ from what its author meant, such as a rule that was not read.
    pub warning: Option<Box<str>>,
}

/// How a format reads a puzzle that stands in one of its strings, which may be in any format.
#[derive(Clone, Copy)]
pub(super) struct Embedded {
    /// Whether the text is plainly in a format with a grammar of its own.
    pub is_claimed: fn(&str) -> bool,
    pub read: fn(&str, Place, &Hints) -> Result<Draft, ReadError>,
}

pub(super) struct Records {
    pub hints: Hints,
    /// The column, key or array that was asked for.
    pub column: Option<String>,
    /// Whether the format was asked for, rather than left to be detected.
    pub is_format_asked: bool,
    pub embedded: Embedded,
    pub ready: VecDeque<Result<Record, ReadError>>,
    /// The side of the last puzzle, if that stood on one line.
    pub line_side: Option<usize>,
    /// Whether the next line would stand among the rows of a table.
    pub is_in_table: bool,
    /// Whether the rows so far are the top of a board above 9×9, whose next band may follow a gap.
    pub is_in_large_board: bool,
    pub heading: Heading,
    /// The last board, if it was no puzzle, since a map of regions could still make it one.
    pub boxless: Option<Board>,
    /// A map of regions that had no grid above it.
    pub map: Option<Board>,
    pub rule_sets: RuleSets,
    last: Last,
    /// The last entry, while later lines may still add to it.
    held: Option<Entry>,
    /// Whether an empty line has come since the last record.
    is_apart: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    /// A record on one line, in a list where any text would be a record gone wrong.
    ListedLine,
    /// A record on one line, with a title before it or an empty line after it.
    Line,
    Grid,
    /// Lines that make no puzzle, from the first to the last of these.
    Scrap(u64, u64),
}

struct Entry {
    line: u64,
    draft: Result<Draft, ReadError>,
    doubts: Vec<Doubt>,
}

impl Records {
    /// Every puzzle will have these `rules` beside its own.
    pub fn new(hints: Hints, rules: Vec<Arc<dyn Rule>>, embedded: Embedded) -> Records {
        Records {
            hints,
            column: None,
            is_format_asked: false,
            embedded,
            ready: VecDeque::new(),
            line_side: None,
            is_in_table: false,
            is_in_large_board: false,
            heading: Heading::default(),
            boxless: None,
            map: None,
            rule_sets: RuleSets::new(rules),
            last: Last::Nothing,
            held: None,
            is_apart: false,
        }
    }

    pub fn has_any(&self) -> bool {
        self.last != Last::Nothing
    }

    /// Whether the last record stood on one line.
    pub fn is_after_line(&self) -> bool {
        matches!(self.last, Last::ListedLine | Last::Line)
    }

    pub fn is_after_grid(&self) -> bool {
        self.last == Last::Grid
    }

    /// Whether the next line stands in a list of one-line puzzles, where it must keep its place.
    pub fn is_in_list(&self) -> bool {
        self.last == Last::ListedLine
    }

    /// Takes an empty line, a comment or a header.
    pub fn note_blank(&mut self, line: &Line<'_>) {
        self.heading.note_blank(line);
        self.is_apart = true;
        if line.text.trim().is_empty() {
            self.end_list();
        }
    }

    /// The records so far are no list that the next line would be part of.
    pub fn end_list(&mut self) {
        if self.is_in_list() && self.heading.remarks.is_empty() {
            self.last = Last::Line;
        }
    }

    /// Takes a line that no format has read. It is a title or a note only if it cannot be a puzzle.
    pub fn note_text(&mut self, line: &Line<'_>) {
        if self.heading.remarks.len() == LONGEST_HEADING {
            self.refuse_stray_remarks();
            self.heading.remarks.truncate(1);
        }
        let number = line.place.line;
        match remark::weigh(line.content()) {
            _ if remark::is_log(line.content().trim()) => {}
            Weight::Text { lone_figures } => {
                self.heading.note_text(line, lone_figures, self.is_after_grid() && !self.is_apart);
            }
            Weight::Figures if !self.is_in_list() => {
                self.heading.note_aside(number, line.text, false);
                self.heading.doubt_figures(number);
            }
            _ => self.push_scrap(Remark::new(line).into_error(), number),
        }
    }

    /// In a list of one-line puzzles, a line of text keeps its place as a faulty record.
    pub fn refuse_stray_remarks(&mut self) {
        if self.is_in_list() {
            let remarks = self.heading.remarks.drain(..);
            let strays = remarks.filter(|remark| !remark.is_plainly_heading());
            self.ready.extend(strays.map(|remark| Err(remark.into_error())));
        }
    }

    /// Enters the plain 9×9 that makes up a line. If nothing before it has a bearing on it or must
    /// leave first, its record is returned and not queued.
    #[inline(always)]
    pub fn enter_classic(&mut self, line: u64, cells: &[u8; 81]) -> Option<Record> {
        if !self.heading.is_empty() || self.held.is_some() || !self.ready.is_empty() {
            self.push_line(line, Ok(Draft::new(Grid::from_classic_line(cells), &self.hints)));
            return None;
        }
        (self.last, self.line_side) = (Last::ListedLine, Some(Shape::CLASSIC.rows()));
        let rules = self.rule_sets.plain(Shape::CLASSIC);
        let puzzle = Puzzle::under(rules, Grid::from_classic_line(cells));
        Some(Record { puzzle, line, warning: None })
    }

    /// Adds a record that stands on one line.
    pub fn push_line(&mut self, line: u64, draft: Result<Draft, ReadError>) {
        self.refuse_stray_remarks();
        let last = if self.heading.remarks.is_empty() { Last::ListedLine } else { Last::Line };
        let side = draft.as_ref().ok().map(|draft| draft.givens.shape().rows());
        self.line_side = side.or(self.line_side);
        self.hold(line, draft, last);
        self.release();
    }

    /// Adds a record that stands on several lines.
    pub fn push_grid(&mut self, line: u64, draft: Result<Draft, ReadError>) {
        self.hold_grid(line, draft);
        self.release();
    }

    /// Adds a grid that waits for the next record, since a map or a note may follow it.
    pub fn hold_grid(&mut self, line: u64, draft: Result<Draft, ReadError>) {
        self.line_side = None;
        self.hold(line, draft, Last::Grid);
    }

    /// The last grid, if it is still waiting.
    pub fn held_grid(&mut self) -> Option<&mut Result<Draft, ReadError>> {
        self.held.as_mut().filter(|_| self.last == Last::Grid).map(|entry| &mut entry.draft)
    }

    /// The text since the last grid was about something that belongs to that grid.
    pub fn join_heading(&mut self) {
        self.heading.remarks.clear();
        if let Some(entry) = &mut self.held {
            entry.doubts.append(&mut self.heading.doubts);
        }
    }

    /// Adds a fault that is in no one puzzle.
    pub fn push_fault(&mut self, error: ReadError) {
        self.push_line(0, Err(error));
    }

    /// Adds lines, up to the one `through`, that make no puzzle. A run of such is one error.
    pub fn push_scrap(&mut self, error: ReadError, through: u64) {
        match self.last {
            Last::ListedLine => self.push_fault(error),
            Last::Scrap(first, _) if self.held.is_some() => self.last = Last::Scrap(first, through),
            _ => {
                let first = error.line.unwrap_or(through).min(through);
                self.hold(first, Err(error), Last::Scrap(first, through));
            }
        }
    }

    /// Adds the fault that explains the scrap before it, in its place.
    pub fn push_explanation(&mut self, error: ReadError) {
        self.held.take_if(|_| matches!(self.last, Last::Scrap(..)));
        self.push_grid(0, Err(error));
    }

    /// Hands over the entry that is waiting.
    pub fn release(&mut self) {
        let Some(Entry { line, draft, doubts }) = self.held.take() else { return };
        let record = match (draft, self.last) {
            (Ok(draft), _) => self.finish(line, draft, &doubts),
            (Err(error), Last::Scrap(first, last)) if first < last => Err(ReadError {
                cause: format!("{}; there is no puzzle in the lines up to {last}", error.cause),
                ..error
            }),
            (Err(error), _) => Err(error),
        };
        self.ready.push_back(record);
    }

    /// Ends the input, which is at fault if it had no record.
    pub fn end(&mut self) {
        let mut doubts = self.heading.end();
        if self.is_in_list() && !self.heading.remarks.is_empty() {
            self.refuse_stray_remarks();
        } else if let Some(entry) = &mut self.held {
            entry.doubts.append(&mut doubts);
        } else if !self.has_any() {
            let error = self.heading.remarks.pop_front().map(Remark::into_error);
            self.push_fault(error.unwrap_or_else(ReadError::no_puzzle));
        } else if let Some(error) = doubts.into_iter().find_map(Doubt::into_error) {
            self.push_fault(error);
        }
        self.release();
    }

    fn hold(&mut self, line: u64, mut draft: Result<Draft, ReadError>, kind: Last) {
        self.release();
        let doubts = match (&mut draft, kind) {
            // What was said above a scrap may still be meant for the puzzle under it.
            (_, Last::Scrap(..)) => Vec::new(),
            (draft, _) => self.heading.apply(draft.as_mut().ok(), kind == Last::Grid),
        };
        (self.held, self.last, self.is_apart) = (Some(Entry { line, draft, doubts }), kind, false);
    }

    fn finish(
        &mut self,
        line: u64,
        mut draft: Draft,
        doubts: &[Doubt],
    ) -> Result<Record, ReadError> {
        let rules = self.rule_sets.with(draft.givens.shape(), &draft.rules);
        if !rules.is_classic() || !rules.shape().is_standard() {
            rules.check_fit().map_err(|cause| Place::start_of(line).error(cause))?;
        }
        // A board of several grids answers to that word as a rule would.
        let names = || {
            [rules.added(), Vec::from_iter(rules.shape().is_overlapping().then_some("samurai"))]
                .concat()
        };
        doubts.iter().for_each(|doubt| doubt.raise(&names(), &mut draft));
        if let Some(warning) = self.rule_sets.namesake(&draft.rules) {
            draft.warn(&warning);
        }
        let marks = mem::take(&mut draft.pencil_marks);
        let mut puzzle = Puzzle::under(rules, draft.givens);
        if !marks.is_empty() {
            puzzle = puzzle.with_pencil_marks(marks);
        }
        puzzle = draft.alphabet.into_iter().fold(puzzle, Puzzle::with_alphabet);
        puzzle = draft.title.iter().fold(puzzle, |puzzle, title| puzzle.with_title(title));
        puzzle = draft.author.iter().fold(puzzle, |puzzle, name| puzzle.with_author(name));
        Ok(Record { puzzle, line, warning: draft.warning.map(Into::into) })
    }
}
