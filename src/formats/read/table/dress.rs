//! What people and programs put around the cells of a row. Taking it off moves no cell.

use std::borrow::Cow;

use crate::formats::read::text::{Place, count_figures};
use crate::formats::read::token::Token;
use crate::grid::Shape;

pub(super) const OPENERS: [char; 4] = ['[', '{', '(', '"'];
pub(super) const CLOSERS: [char; 4] = [']', '}', ')', '"'];

/// What sets a note off from the cells before it.
const NOTE_MARKS: [char; 5] = [' ', '<', '-', '←', '('];

/// The line without the `>` of a quoted mail, the code around a row, and a note after it.
pub(super) fn undressed(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start_matches(' ').strip_prefix('>') {
        line = rest;
    }
    without_note(without_closing_code(without_opening_code(line)))
}

/// Takes off a `row =`, a `new int[]`, or the operator that joins a row to the one above.
fn without_opening_code(text: &str) -> &str {
    let start = text.trim_start_matches(' ');
    let assigned = text.split_once('=').filter(|(name, _)| name.contains(char::is_alphabetic));
    let typed = || start.strip_prefix("new ")?.split_once(']');
    // Before a quote, a comma ends an empty cell.
    let joined = || {
        ["+", ",", "- "]
            .iter()
            .find_map(|mark| start.strip_prefix(mark))
            .filter(|rest| start.starts_with('+') || !rest.trim_start().starts_with('"'))
    };
    let rest = assigned.or_else(typed).map(|(_, rest)| rest).or_else(joined);
    rest.filter(|rest| rest.trim_start().starts_with(['[', '{', '(', '"', '\''])).unwrap_or(text)
}

fn without_closing_code(text: &str) -> &str {
    let row = text.trim_end_matches([' ', ',', ';', '+', '\\']);
    let is_joined_string = row.ends_with(['"', '\'']) && !text[row.len()..].contains([',', ';']);
    if row.ends_with([']', '}', ')']) || is_joined_string { row } else { text }
}

/// A note starts with a word that is unlike the row's own groups, and has few figures.
fn without_note(text: &str) -> &str {
    let mut after_shortest_row = text.char_indices().skip(2 * Shape::MIN_SIDE);
    let Some((start, _)) = after_shortest_row.find(|(_, symbol)| symbol.is_alphabetic()) else {
        return text;
    };
    let (cells, note) = (text[..start].trim_end_matches(NOTE_MARKS), &text[start..]);
    let word = note.split(' ').next().unwrap_or_default();
    let is_set_off = start - cells.len() > 1 && !cells.ends_with([',', ';', '\t', '|']);
    let is_word = word.len() > 2
        && word.trim_end_matches([')', ':', ',']).chars().all(char::is_alphabetic)
        && Some(word.len()) != text.split_whitespace().next().map(str::len)
        && !Token::new(Place::start_of(1), word).is_blank();
    if is_set_off && is_word && count_figures(note) < Shape::MIN_SIDE { cells } else { text }
}

/// The text with spaces for the `\n` of a string, and for the stars of Markdown's `| **5** |`.
pub(super) fn without_markup(text: &str) -> Cow<'_, str> {
    let could_be_bold = text.contains("**") && text.contains('|');
    if !could_be_bold && !text.contains("\\n") {
        return text.into();
    }
    let is_bold = |field: &str| {
        let value = field
            .trim_matches([' ', '|'])
            .strip_prefix("**")
            .and_then(|rest| rest.strip_suffix("**"));
        value.is_some_and(|value| (1..=3).contains(&value.len()) && !value.contains(['*', ' ']))
    };
    let plain = |field: &str| if is_bold(field) { field.replace('*', " ") } else { field.into() };
    text.replace("\\n", "  ").split_inclusive('|').map(plain).collect()
}

/// The text with `{1, 2}` written as `{12   }`, if it has such lists of candidates among its cells.
pub(super) fn joined_marks(text: &str) -> Option<String> {
    let (mut joined, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(OPENERS) {
        let Some((marks, _)) = after.split_once(CLOSERS) else { break };
        let digits: String = marks.chars().filter(|symbol| !", ".contains(*symbol)).collect();
        let is_list = digits.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
            && digits.as_bytes().is_sorted()
            && marks.len() + 2 < text.trim().len();
        let marks_end = before.len() + marks.len() + 1;
        joined += &rest[..=before.len()];
        joined += &if is_list { format!("{digits:<0$}", marks.len()) } else { marks.into() };
        joined += &rest[marks_end..=marks_end];
        rest = &rest[marks_end + 1..];
    }
    (!text.starts_with(&joined)).then(|| joined + rest)
}
