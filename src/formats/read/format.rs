//! What an input format is made of.

use super::cells::{Draft, Hints};
use super::records::Records;
use super::text::{Line, Place};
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
    /// The first line of this format opens a section, which reads those after it.
    Sections { starts: fn(&Line<'_>, &Records) -> bool, open: fn() -> Box<dyn Section> },
}

/// A run of lines in one format.
pub(super) trait Section: Send {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken;

    /// No line follows for now.
    fn pause(&mut self, _: &mut Records) {}

    /// Whether it holds a puzzle that no further line is likely to change.
    fn has_plain_puzzle(&self) -> bool {
        false
    }

    /// No line of this section follows.
    fn end(&mut self, _: &mut Records) {}

    /// Whether the lines so far are surely in this format. If the section ends while they are not,
    /// it must have added no record, and the formats after it get those lines.
    fn is_sure(&self) -> bool {
        true
    }

    /// Whether it takes a line of any length, in pieces.
    fn takes_pieces(&self) -> bool {
        false
    }
}

pub(super) type ReadLine = fn(&str, Place, &Hints) -> Result<Draft, ReadError>;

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
    /// Its name, which [`named`](Self::named) takes.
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
