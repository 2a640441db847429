//! The strings of Interactive Sudoku Solver: `.Cage~3~R1C1~R1C2.~R5C5_7`. Each constraint starts with
//! a dot, and `~` parts its arguments. White space means nothing, so a puzzle may take many lines.

mod board;
mod constraints;
mod general;
mod local;
mod outside;
mod passage;
mod reader;
mod section;
mod syntax;

use crate::formats::ReadError;
use crate::formats::read::cells::{Draft, Hints};
use crate::formats::read::format::{InputFormat, Syntax};
use crate::formats::read::rule_list::after_mark;
use crate::formats::read::text::{Line, Place};

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "iss",
    summary: "strings or links of Interactive Sudoku Solver",
    syntax: Syntax::Sections {
        starts: |line, _| is_it(line.text),
        open: || Box::new(section::Run::default()),
    },
};

pub(in crate::formats::read) fn is_it(text: &str) -> bool {
    is_link(text)
        || contents(text, Place::start_of(1))
            .next()
            .is_some_and(|(_, first)| syntax::is_constraints(first))
}

/// Reads one puzzle, however many lines it has.
pub(in crate::formats::read) fn read(
    text: &str,
    place: Place,
    hints: &Hints,
) -> Result<Draft, ReadError> {
    if !is_link(text) && !text.trim_start().starts_with("http") {
        return constraints::read(&syntax::parse(contents(text, place))?, place, hints);
    }
    let query = after_mark(text, &["?q=", "&q="])
        .ok_or_else(|| place.error("this link holds no puzzle: it has no ?q="))?;
    // A browser writes a space as `+`.
    let mut linked = syntax::parse(contents(&query.replace('+', " "), place))?;
    linked.iter_mut().for_each(|constraint| constraint.place = place);
    constraints::read(&linked, place, hints)
}

fn is_link(text: &str) -> bool {
    let address = text.trim_start().split(['?', ' ', '\t', '\n', ',']).next().unwrap_or("");
    (address.starts_with("http") || address.starts_with("sigh.github.io"))
        && address.to_ascii_lowercase().contains("interactive-sudoku-solver")
}

/// The lines that hold more than a comment, without their comments.
fn contents(text: &str, start: Place) -> impl Iterator<Item = (Place, &str)> {
    let lines = text.lines().zip(0..).map(move |(text, below)| {
        let place = if below == 0 { start } else { Place::start_of(start.line + below) };
        Line { place, written: text, text, ends_line: true }
    });
    lines.filter(|line| !line.is_blank()).map(|line| (line.place, line.content()))
}
