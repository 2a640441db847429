//! Cutting the data files of modelling languages into statements, which end in `;`, and what is said
//! of a statement that is not read.

use super::text::{LONGEST_LINE, Line, Place};
use crate::formats::{ReadError, ReadFault, quoted};

/// A statement, with spaces for its comments.
pub(super) struct Statement {
    pub start: Place,
    pub text: String,
}

impl Statement {
    pub fn check_length(&self) -> Result<(), ReadError> {
        let cause = || format!("this statement is longer than the limit of {LONGEST_LINE} bytes");
        if self.text.len() > LONGEST_LINE { Err(self.start.error(cause())) } else { Ok(()) }
    }
}

#[derive(Default)]
pub(super) struct Statements {
    /// The one that has not ended yet.
    pub open: Option<Statement>,
    is_in_comment: bool,
}

impl Statements {
    /// The statements that end in this line, where `comment` starts a comment, as does `/*`.
    pub fn read(&mut self, line: &Line<'_>, comment: char) -> Vec<Statement> {
        let mut ended = Vec::new();
        let mut symbols = line.text.chars().enumerate().peekable();
        while let Some((column, symbol)) = symbols.next() {
            let (first, second) = if self.is_in_comment { ('*', '/') } else { ('/', '*') };
            if symbol == first && symbols.next_if(|&(_, next)| next == second).is_some() {
                self.is_in_comment ^= true;
                self.append("  ");
            } else if self.is_in_comment || symbol.is_whitespace() {
                self.append(" ");
            } else if symbol == comment {
                break;
            } else if symbol == ';' {
                ended.extend(self.open.take());
            } else {
                self.open.get_or_insert(Statement {
                    start: line.place.right(column),
                    text: String::new(),
                });
                self.append(symbol.encode_utf8(&mut [0; 4]));
            }
        }
        self.append("\n");
        ended
    }

    fn append(&mut self, text: &str) {
        if let Some(open) = self.open.as_mut().filter(|open| open.text.len() <= LONGEST_LINE) {
            open.text.push_str(text);
        }
    }
}

/// Why a file is refused that has a second array, table or predicate beside its `first`.
pub(super) fn found_second(kind: &str, second: &str, first: &str) -> ReadError {
    let cause = format!("found a second {kind}, {}, which may hold rules", quoted(second));
    ReadError::whole(cause).with_fault(ReadFault::SecondArray(first.into()))
}

/// The warning for a statement that is no given.
pub(super) fn not_read(statement: &str) -> String {
    format!("only the givens were read, and not {}, which may hold a rule", quoted(statement))
}
