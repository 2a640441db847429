//! The formats of model files, each in a file of its own.

mod cnf;
mod dlx;
mod lp;
mod mps;
mod opb;
mod tokens;

use std::path::Path;

pub(super) use cnf::of_lists;

use super::parsed::Parsed;
use crate::export::header::MAGIC;
use crate::formats::{ReadError, quoted};

/// A file format that a model can be read from.
#[derive(Clone, Copy, Debug)]
pub struct ModelFormat {
    name: &'static str,
    /// What starts a comment line.
    comment: char,
    /// Whether a text whose first line, comments aside, is this one is in the format.
    starts: fn(&str) -> bool,
    parse: fn(&str) -> Result<Parsed, ReadError>,
}

impl ModelFormat {
    /// Every format.
    pub const ALL: &[ModelFormat] =
        &[cnf::FORMAT, mps::FORMAT, opb::FORMAT, lp::FORMAT, dlx::FORMAT];

    /// The format with this name.
    pub fn named(name: &str) -> Option<ModelFormat> {
        ModelFormat::ALL.iter().copied().find(|format| format.name == name)
    }

    /// The format that a file's extension names, in either case. A CNF may also end in `.dimacs`.
    pub fn of_path(path: &Path) -> Option<ModelFormat> {
        ModelFormat::named(&path.extension()?.to_str()?.to_lowercase().replace("dimacs", "cnf"))
    }

    /// Its name, which is also the file extension.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub(super) fn detect(text: &str) -> Result<ModelFormat, ReadError> {
        let fits = |format: &ModelFormat| {
            format.statements(text).next().is_some_and(|(_, line)| (format.starts)(line))
        };
        ModelFormat::ALL.iter().copied().find(fits).ok_or_else(|| match lines(text).next() {
            Some((number, line)) => expected(number, "a model in CNF, LP, MPS, OPB or DLX", line),
            None => no_model(),
        })
    }

    pub(super) fn parse(self, text: &str) -> Result<Parsed, ReadError> {
        self.statements(text).next().ok_or_else(no_model)?;
        (self.parse)(text)
    }

    pub(super) fn has_export_header(self, text: &str) -> bool {
        let mut comments = lines(text).map_while(|(_, line)| line.strip_prefix(self.comment));
        comments
            .any(|comment| comment.strip_prefix(' ').is_some_and(|rest| rest.starts_with(MAGIC)))
    }

    /// The lines that are not comments.
    fn statements(self, text: &str) -> impl Iterator<Item = (u64, &str)> {
        lines(text).filter(move |(_, line)| !line.starts_with(self.comment))
    }
}

/// The lines that are not empty, trimmed, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn expected(line: u64, what: &str, found: &str) -> ReadError {
    ReadError::on_line(line, format!("expected {what}, but found {}", quoted(found)))
}

fn no_model() -> ReadError {
    ReadError::whole("there is no model in it: it is empty, or has only comments")
}

fn cut_short(text: &str, end: &str) -> ReadError {
    let last = lines(text).last().map_or(1, |(number, _)| number);
    ReadError::on_line(last, format!("the file is cut short: it does not end with {end}"))
}
