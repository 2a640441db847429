//! A puzzle a row.

use std::borrow::Cow;
use std::io::{self, Write};

use super::{Holds, OutputFormat, line};
use crate::formats::FORMULA_STARTS;
use crate::puzzle::Puzzle;

pub(super) const FORMAT: OutputFormat = OutputFormat {
    name: "csv",
    summary: "a header, then a puzzle a row",
    holds: |puzzle| Holds {
        pencil_marks: line::holds_pencil_marks(puzzle),
        ..Holds::everything(puzzle)
    },
    header: || "puzzle,title,author,box,alphabet,rules\n".into(),
    between: Some(""),
    write: |puzzle, _, out| write(puzzle, out),
};

/// The text with an apostrophe before it, if a spreadsheet would otherwise take it for a formula.
pub fn as_csv_text(text: &str) -> Cow<'_, str> {
    // A reader takes one apostrophe off, so text that looks guarded already gets another.
    match text.trim_start_matches('\'').starts_with(FORMULA_STARTS) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

fn write(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    let shape = puzzle.shape();
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
    writer.write_record([
        &puzzle.to_string(),
        &*as_csv_text(puzzle.title().unwrap_or("")),
        &as_csv_text(puzzle.author().unwrap_or("")),
        &if shape.is_usual() { String::new() } else { shape.to_string() },
        &puzzle.alphabet().map_or(String::new(), ToString::to_string),
        &puzzle.rules().stored().join("; "),
    ])?;
    writer.flush()
}
