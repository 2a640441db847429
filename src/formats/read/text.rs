//! Lines of text, places in them, and the many ways to type one character.

use std::borrow::Cow;

use crate::formats::ReadError;

/// In bytes. The largest board on one line takes 40,000. JSON and XML have other limits instead.
pub(super) const LONGEST_LINE: usize = 1 << 20;

/// What a spreadsheet saves for a formula that failed. It starts no comment.
const SHEET_ERRORS: [&str; 5] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?"];

/// A line, or a piece of one that is too long to hold.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub place: Place,
    /// As it was written, for titles.
    pub written: &'a str,
    /// With each character in its [`plain`] form.
    pub text: &'a str,
    pub ends_line: bool,
}

impl<'a> Line<'a> {
    /// Shows `visit` the line, or the piece of one, that was written so.
    pub fn with<T>(
        written: &str,
        place: Place,
        ends_line: bool,
        visit: impl FnOnce(&Line<'_>) -> T,
    ) -> T {
        visit(&Line { place, written, text: &to_plain(written), ends_line })
    }

    /// The text before any comment.
    pub fn content(&self) -> &'a str {
        let start = self.text.trim_start();
        if start.starts_with('%') || start.starts_with("//") {
            return "";
        }
        if memchr::memchr2(b'#', b'/', self.text.as_bytes()).is_none() {
            return self.text.trim_end_matches(' ');
        }
        let is_comment = |&(at, mark): &(usize, &str)| match mark {
            "#" if SHEET_ERRORS.iter().any(|error| self.text[at..].starts_with(error)) => false,
            "#" => !is_numbered_puzzle(&self.text[at + 1..]) || start.len() + at > self.text.len(),
            _ => self.text[at..].starts_with("//") && self.text[..at].ends_with([' ', '\t', ',']),
        };
        let comment = self.text.match_indices(['#', '/']).find(is_comment);
        self.text[..comment.map_or(self.text.len(), |(at, _)| at)].trim_end_matches(' ')
    }

    pub fn is_blank(&self) -> bool {
        self.content().trim().is_empty()
    }
}

/// Whether the text after a `#` is a number and then a puzzle, which makes it an id and no comment.
fn is_numbered_puzzle(text: &str) -> bool {
    let mut words = text.split([' ', '\t', ':', ',', ';']).filter(|word| !word.is_empty());
    text.starts_with(is_figure)
        && words.next().is_some_and(|id| id.len() < 10 && is_number(id.trim_end_matches('.')))
        && words.next().is_some_and(|cells| cells.len() >= 16 && cells.chars().all(is_figure))
}

/// Gives the places of slices of one text in turn, in time that is linear in the text.
pub(super) struct Locator<'a> {
    text: &'a str,
    offset: usize,
    place: Place,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str, place: Place) -> Locator<'a> {
        Locator { text, offset: 0, place }
    }

    /// The place of a slice of the text, which starts no earlier than the last one.
    pub fn of(&mut self, part: &str) -> Place {
        let start = offset_of(part, self.text);
        self.place = self.place.after(&self.text[self.offset..start]);
        self.offset = start;
        self.place
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub line: u64,
    pub column: usize,
}

impl Place {
    pub fn start_of(line: u64) -> Place {
        Place { line, column: 1 }
    }

    pub fn right(self, columns: usize) -> Place {
        Place { column: self.column + columns, ..self }
    }

    /// The place after some text that starts here.
    pub fn after(self, text: &str) -> Place {
        match text.rsplit_once('\n') {
            None => self.right(text.chars().count()),
            Some((lines, last)) => {
                Place::start_of(self.line + 1 + lines.matches('\n').count() as u64).after(last)
            }
        }
    }

    /// The place of `part`, which is a slice of `text`, which starts here.
    pub fn of(self, part: &str, text: &str) -> Place {
        self.after(&text[..offset_of(part, text)])
    }

    pub fn error(self, cause: impl Into<String>) -> ReadError {
        ReadError::at(self.line, self.column, cause)
    }

    /// The error at this place, wherever it was before.
    pub fn locate(self, error: ReadError) -> ReadError {
        ReadError { line: Some(self.line), column: Some(self.column), ..error }
    }
}

/// Where `part`, which is a slice of `text`, starts in it.
pub(super) fn offset_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The ASCII character that this one stands for, or else itself; `None` if it is invisible.
pub(super) fn plain(symbol: char) -> Option<char> {
    let moved = |from: char, to: char| char::from_u32(symbol as u32 - from as u32 + to as u32);
    match symbol {
        '\t' | '\n' | ' '..='~' => Some(symbol),
        '٠'..='٩' => moved('٠', '0'),
        '۰'..='۹' => moved('۰', '0'),
        '०'..='९' => moved('०', '0'),
        '！'..='～' => moved('！', '!'),
        '·' | '•' | '∙' | '⋅' | '・' | '□' => Some('.'),
        '‐'..='—' | '−' => Some('-'),
        '،' | '、' => Some(','),
        '؛' => Some(';'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        // The end-of-file mark of DOS, zero-width characters, and marks of direction.
        '\x1A' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => None,
        '\u{61C}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}' => None,
        _ if symbol.is_whitespace() => Some(' '),
        _ => Some(symbol),
    }
}

/// The text with each character in its [`plain`] form.
pub(super) fn to_plain(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(true, |all, byte| all & matches!(byte, b'\t' | b' '..=b'~')) {
        text.into()
    } else {
        text.chars().filter_map(plain).collect()
    }
}

fn is_figure(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol == '.'
}

/// How many digits and dots a text has.
pub(super) fn count_figures(text: &str) -> usize {
    text.chars().filter(|&symbol| is_figure(symbol)).count()
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The name and the value of `name = value`.
pub(super) fn assignment(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once('=')?;
    let name = name.trim();
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_name.then_some((name, value.trim()))
}

/// The runs of letters and digits in a text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a word is like `r1c2`.
pub(super) fn is_cell_name(word: &str) -> bool {
    let numbers = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    numbers.is_some_and(|(row, column)| is_number(row) && is_number(column))
}
