//! What went wrong in a text, and where.

use std::fmt;

use super::ReadFault;

/// Why some text could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1, unless the whole input is at fault.
    pub line: Option<u64>,
    /// The column, from 1, where the fault has one.
    pub column: Option<usize>,
    /// What was found, and what was expected.
    pub cause: String,
    /// Whether the text is sound, but asks for a rule that this version does not have.
    pub is_unsupported: bool,
    pub(super) fault: Option<Box<ReadFault>>,
}

impl ReadError {
    pub(crate) fn whole(cause: impl Into<String>) -> ReadError {
        ReadError {
            line: None,
            column: None,
            cause: cause.into(),
            is_unsupported: false,
            fault: None,
        }
    }

    pub(crate) fn on_line(line: u64, cause: impl Into<String>) -> ReadError {
        ReadError { line: Some(line), ..ReadError::whole(cause) }
    }

    pub(crate) fn at(line: u64, column: usize, cause: impl Into<String>) -> ReadError {
        ReadError { column: Some(column), ..ReadError::on_line(line, cause) }
    }

    pub(crate) fn with_fault(self, fault: ReadFault) -> ReadError {
        ReadError { fault: Some(Box::new(fault)), ..self }
    }

    /// What lies behind the `cause`, if the caller can do something about it.
    pub fn fault(&self) -> Option<&ReadFault> {
        self.fault.as_deref()
    }

    pub(super) fn unsupported(self) -> ReadError {
        ReadError { is_unsupported: true, ..self }
    }

    pub(super) fn long_line(line: u64, longest: usize) -> ReadError {
        ReadError::at(line, 1, format!("the line is longer than the limit of {longest} bytes"))
    }

    pub(super) fn no_puzzle() -> ReadError {
        ReadError::whole("there is no puzzle in it: it is empty, or has only comments or a header")
    }

    /// The message in the form `file:line:column: cause`.
    pub fn in_file(&self, file: &str) -> String {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        let column = self.column.map_or(String::new(), |column| format!(":{column}"));
        format!("{file}{line}{column}: {}", self.cause)
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> ReadError {
        ReadError::whole(format!("cannot read it: {error}"))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: {}", self.cause),
            (Some(line), None) => write!(f, "line {line}: {}", self.cause),
            (None, _) => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ReadError {}

/// A piece of input for a message: quoted, short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = text.chars().take(SHOWN).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    let is_garbled = start.contains(char::REPLACEMENT_CHARACTER);
    format!("{start:?}{cut}{}", if is_garbled { " (bytes that are not UTF-8)" } else { "" })
}

/// Why a file of ours with the version `found` is refused, if that is newer than the `known` one.
pub(crate) fn too_new(found: Option<i64>, known: i64) -> Option<String> {
    let newer = found.filter(|&found| found > known)?;
    Some(format!("a newer sudoku-lab wrote it: it has version {newer}, and this one reads {known}"))
}
