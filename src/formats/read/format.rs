//! The registry of input formats.

use super::cells::{Draft, Hints};
use super::records::Records;
use super::text::{Line, Place};
use super::{dzn, fpuzzles, grid, iss, json, lloyd_amos, one_line, puzzlink, solo, table, toml};
use crate::formats::ReadError;

/// A way to write puzzles down that a [`Reader`](super::Reader) knows.
#[derive(Clone, Copy, Debug)]
pub struct InputFormat {
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    pub(super) syntax: Syntax,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Syntax {
    /// A line is a puzzle.
    Lines,
    /// A line is a row.
    Rows,
    /// A line of this format is unmistakable, and opens a section that reads those after it.
    Sections { starts: fn(&Line<'_>, &Records) -> bool, open: fn() -> Box<dyn Section> },
}

/// A run of lines in one format.
pub(super) trait Section: Send {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken;

    /// No line follows for now.
    fn pause(&mut self, _: &mut Records) {}

    /// No line of this section follows.
    fn end(&mut self, _: &mut Records) {}

    /// Whether it takes a line of any length, in pieces.
    fn takes_pieces(&self) -> bool {
        false
    }
}

type ReadLine = fn(&str, Place, &Hints) -> Result<Draft, ReadError>;

/// The section of a format that has a whole puzzle on each line.
pub(super) fn one_a_line(read: ReadLine) -> Box<dyn Section> {
    struct OneALine(ReadLine);

    impl Section for OneALine {
        fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
            records.push_line(line.place.line, self.0(line.text, line.place, &records.hints));
            Taken::AndEnds
        }
    }
    Box::new(OneALine(read))
}

/// What a section did with a line.
#[derive(PartialEq)]
pub(super) enum Taken {
    /// It read the line, and wants the next.
    AndGoesOn,
    /// It read the line, which was its last.
    AndEnds,
    /// It ended before the line.
    Not,
}

impl InputFormat {
    /// Every format, in the order that they are tried.
    pub const ALL: &[InputFormat] = &[
        json::FORMAT,
        fpuzzles::FORMAT,
        iss::FORMAT,
        toml::FORMAT,
        dzn::FORMAT,
        solo::FORMAT,
        puzzlink::FORMAT,
        lloyd_amos::FORMAT,
        table::CSV,
        table::TSV,
        one_line::FORMAT,
        grid::FORMAT,
        grid::SDK,
        grid::SS,
    ];

    /// The format with this name.
    pub fn named(name: &str) -> Option<InputFormat> {
        InputFormat::ALL.iter().copied().find(|format| format.name == name)
    }

    /// The name after `--from`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it looks like, in a line.
    pub fn summary(self) -> &'static str {
        self.summary
    }
}

impl PartialEq for InputFormat {
    fn eq(&self, other: &InputFormat) -> bool {
        self.name == other.name
    }
}

impl Eq for InputFormat {}
