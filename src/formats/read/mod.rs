//! The reader. `detect` hands each line to a format in `grammar`, or else to `loose`, which finds
//! one-line puzzles and tables. All that they make of it is entered in `records`.

mod boards;
mod cells;
mod clipboard;
mod details;
mod detect;
mod format;
mod grammar;
mod heading;
mod keys;
mod line_fields;
mod loose;
mod one_line;
mod other_boards;
mod parser;
mod placements;
mod records;
mod region_map;
mod registry;
mod remark;
mod rule_list;
mod rule_sets;
mod rule_words;
mod statements;
mod symbols;
mod table;
mod text;
mod token;

use std::fmt;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;
use std::task::Poll;

use cells::Hints;
use detect::Detector;
pub use format::InputFormat;
pub use parser::Parser;
use records::Records;
use text::LONGEST_LINE;

pub use records::Record;

use super::{Lines, ReadError};
use crate::grid::{Alphabet, Shape};
use crate::puzzle::Puzzle;
use crate::rules::Rule;

/// What a [`Reader`] is told rather than left to detect.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format of every puzzle.
    pub format: Option<InputFormat>,
    /// The shape of every puzzle.
    pub shape: Option<Shape>,
    /// The symbols of every puzzle.
    pub alphabet: Option<Alphabet>,
    /// Where the puzzle is: a table's column by name or by number from 1, a JSON key, or the name
    /// of a MiniZinc array.
    pub column: Option<String>,
    /// Rules that every puzzle has beside its own.
    pub rules: Vec<Arc<dyn Rule>>,
    /// Whether a saved game is read as the player left it. If not, only its givens are read.
    pub is_position: bool,
}

/// Reads puzzles from a stream, one at a time and in bounded memory.
///
/// A faulty record is one error, and reading goes on after it. An input without any record is one
/// error too.
///
/// Some records are settled only by the lines after them: a grid may have its regions under it, and
/// sixteen cells may be a 4×4 or a row of a 16×16. A source that has nothing more for now can say so by failing once with
/// [`WouldBlock`](std::io::ErrorKind::WouldBlock), and such a record is then given as it stands. One
/// that never does so gets a plain grid as soon as a read ends with it, and a map of regions that
/// comes later is then an error.
pub struct Reader<R> {
    lines: Lines<R>,
    detector: Detector,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R, options: ReadOptions) -> Reader<R> {
        let ReadOptions { format, shape, alphabet, column, rules, is_position } = options;
        let hints = Hints { shape, alphabet, is_position };
        let mut records = Records::new(hints, rules, registry::EMBEDDED);
        records.column = column;
        let lines = Lines::new(source, LONGEST_LINE);
        Reader { lines, detector: Detector::new(format, records) }
    }

    /// The next record, if it can be had without waiting for more input.
    #[inline(always)]
    pub fn next_ready(&mut self) -> Option<Result<Record, ReadError>> {
        // Large batches are made of bare lines, which need no search for their end.
        if !self.detector.has_ready()
            && self.detector.takes_plain_line()
            && let Some((number, cells)) = self.lines.next_if(one_line::is_bare_classic)
            && let Some(record) = self.detector.read_plain_line(number, cells)
        {
            return Some(Ok(record));
        }
        match self.poll() {
            Poll::Ready(record) => record,
            Poll::Pending => None,
        }
    }

    /// The one record that is left. A second is an error.
    pub fn only(&mut self) -> Result<Record, ReadError> {
        let first = self.next().unwrap_or_else(|| Err(ReadError::no_puzzle()))?;
        match self.next().transpose()? {
            None => Ok(first),
            Some(second) => {
                Err(ReadError::on_line(second.line, "expected one puzzle, found a second"))
            }
        }
    }

    /// How many bytes the records so far took up.
    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes_read()
    }

    fn poll(&mut self) -> Poll<Option<Result<Record, ReadError>>> {
        loop {
            if self.detector.has_ready() {
                return Poll::Ready(self.detector.pop());
            }
            match std::task::ready!(self.lines.poll()) {
                Some(Ok(piece)) => {
                    if let Some(record) = self.detector.read(&piece) {
                        return Poll::Ready(Some(Ok(record)));
                    }
                }
                Some(Err(error)) => self.detector.fail(error),
                None => {
                    self.detector.end();
                    return Poll::Ready(self.detector.pop());
                }
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Poll::Ready(record) = self.poll() {
                return record;
            }
            if self.lines.may_block() && self.detector.hurry() {
                continue;
            }
            self.lines.fill();
            if self.lines.is_paused() {
                self.detector.pause();
            }
        }
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads text that holds exactly one puzzle, in any format.
    fn from_str(text: &str) -> Result<Puzzle, ReadError> {
        Ok(Parser::default().text(text)?.puzzle)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
