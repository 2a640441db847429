//! MiniZinc data: an array of cells under any name, and perhaps its side as `n`.

use std::mem;

use crate::formats::read::cells::{self, Draft, Hints, Spelling};
use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::records::Records;
use crate::formats::read::statements::{Statement, Statements, found_second};
use crate::formats::read::text::{Line, Locator, Place, assignment};
use crate::formats::read::token::{MOST_TOKENS, Token};
use crate::formats::{ReadError, quoted};

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "dzn",
    summary: "MiniZinc data, with _ or 0 for a blank",
    syntax: Syntax::Sections { starts, open: || Box::new(Data::default()) },
};

fn starts(line: &Line<'_>, _: &Records) -> bool {
    let is_value = |value: &str| {
        let value = value.split('%').next().unwrap_or("").trim();
        value.is_empty()
            || (value.len() > 1 && value.ends_with(';'))
            || value.starts_with('[')
            || value.starts_with("array")
    };
    assignment(line.text).is_some_and(|(_, value)| is_value(value))
}

/// Whether a statement, whole or not, shows the file to be in some programming language.
fn is_code(text: &str, is_whole: bool) -> bool {
    let Some((name, value)) = text.split_once('=') else { return is_whole };
    let (call, list) = value.split_once('[').unwrap_or_default();
    name.trim().contains(' ')
        || call.contains("array(")
        || list.contains(['[', '(', '{', '"', '\''])
        || is_whole && !list.is_empty() && !(list.contains(']') && list.contains(','))
}

#[derive(Default)]
struct Data {
    statements: Statements,
    is_sure: bool,
    /// The value of `n`, before its array has been met.
    size: Option<Token>,
    /// The last array. It waits for an `n`, or for another array that would add to its rules.
    array: Option<Array>,
    has_arrays: bool,
}

struct Array {
    name: String,
    line: u64,
    draft: Result<Draft, ReadError>,
    size: Option<Token>,
}

impl Section for Data {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        let ended = self.statements.read(line, '%');
        if !self.is_sure && !records.is_format_asked {
            let whole = ended.iter().map(|statement| (&statement.text, true));
            let mut texts =
                whole.chain(self.statements.open.iter().map(|open| (&open.text, false)));
            if texts.clone().any(|(text, is_whole)| is_code(text, is_whole)) {
                return Taken::Not;
            }
            self.is_sure = texts
                .any(|(text, _)| text.split_once('[').is_some_and(|(_, list)| list.contains(',')));
        }
        ended.into_iter().for_each(|statement| self.take(statement, records));
        Taken::AndGoesOn
    }

    fn is_sure(&self) -> bool {
        self.is_sure
    }

    fn pause(&mut self, records: &mut Records) {
        if self.statements.open.is_none() {
            self.push_array(records);
        }
    }

    fn end(&mut self, records: &mut Records) {
        self.statements.open.take().into_iter().for_each(|statement| self.take(statement, records));
        self.push_array(records);
        if let Some(name) = records.column.as_deref().filter(|_| !self.has_arrays) {
            records.push_fault(ReadError::whole(format!("it has no array named {}", quoted(name))));
        }
    }
}

impl Data {
    fn take(&mut self, statement: Statement, records: &mut Records) {
        let (length, Statement { start, text }) = (statement.check_length(), statement);
        let unexpected =
            || start.error(format!("expected name = value, but found {}", quoted(text.trim())));
        let (name, value) = match length.and_then(|()| assignment(&text).ok_or_else(unexpected)) {
            Ok(assignment) => assignment,
            Err(error) => {
                self.push_array(records);
                return records.push_fault(error);
            }
        };
        let place = start.of(value, &text);
        if !value.contains('[') {
            if name.eq_ignore_ascii_case("n") {
                let waiting = self.array.as_mut().filter(|array| array.size.is_none());
                *waiting.map_or(&mut self.size, |array| &mut array.size) =
                    Some(Token::new(place, value));
            } else if value != "false" {
                records.heading.note_aside(start.line, &text, true);
            }
            return;
        }
        let asked = records.column.as_deref();
        if asked.map_or(name.to_ascii_lowercase().starts_with("solution"), |asked| asked != name) {
            return;
        }
        self.has_arrays = true;
        if let Some(array) = self.array.as_mut().filter(|array| array.name != name) {
            array.draft = Err(start.locate(found_second("array", name, &array.name)));
            return;
        }
        self.push_array(records);
        let draft = read_array(value, place, &records.hints);
        self.array = Some(Array {
            name: name.into(),
            line: start.line,
            draft,
            size: mem::take(&mut self.size),
        });
    }

    fn push_array(&mut self, records: &mut Records) {
        let Some(Array { line, draft, size, .. }) = self.array.take() else { return };
        let check = |draft: Draft| {
            let side = draft.givens.shape().rows();
            // Some models call the side of a box n.
            let fits = |n: usize| n == side || n.checked_mul(n) == Some(side);
            match size.filter(|size| !size.number().is_some_and(fits)) {
                None => Ok(draft),
                Some(size) => Err(size.place.error(format!(
                    "expected n to be {side}, the side of the array, but found {}",
                    size.quoted()
                ))),
            }
        };
        records.push_grid(line, draft.and_then(check));
    }
}

/// Reads `[…]`, `[| … | … |]` or `array2d(…, […])`.
fn read_array(value: &str, start: Place, hints: &Hints) -> Result<Draft, ReadError> {
    let (call, list) = value.split_once('[').unwrap_or(("", value));
    if call.starts_with("array") && !call.starts_with("array1d") && !call.starts_with("array2d") {
        return Err(start.error("expected an array of one or two dimensions"));
    }
    let Some((list, rest)) = list.split_once(']') else {
        return Err(start.after(value).error("expected ] to close the array"));
    };
    if let Some(extra) = rest.split([' ', '\n', ')']).find(|word| !word.is_empty()) {
        let cause = format!("expected ; after the array, but found {}", quoted(extra));
        return Err(start.of(extra, value).error(cause));
    }

    let (mut tokens, mut rows) = (Vec::new(), Vec::new());
    let mut locator = Locator::new(value, start);
    for row in list.split('|').filter(|row| !row.trim().is_empty()) {
        let first = tokens.len();
        let row = row.trim().strip_suffix(',').unwrap_or(row.trim());
        for cell in row.split(',').map(str::trim).take(MOST_TOKENS - first) {
            let place = locator.of(cell);
            if cell.is_empty() {
                return Err(place.error("expected a number, or _ for a blank, before the comma"));
            }
            tokens.push(Token::new(place, if cell == "<>" { "" } else { cell }));
        }
        rows.extend(tokens.get(first).map(|token| (token.place, tokens.len() - first)));
    }
    if rows.len() > 1 {
        cells::check_square(&rows)?;
    }
    cells::read_flat(start, &tokens, Spelling::Numbers, hints)
}
