//! The lines of an answer, and the sections of one that holds several.

use crate::formats::{ReadError, quoted};

/// The lines that are not empty, trimmed, with their numbers.
#[derive(Clone)]
pub(super) struct Text<'a> {
    rest: &'a str,
    lines_before: u64,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str) -> Text<'a> {
        Text { rest: text, lines_before: 0 }
    }

    /// The parts that each run from an opening line to the next. What comes before them is a log.
    pub fn sections(mut self, opens: fn(&str) -> bool) -> impl Iterator<Item = Text<'a>> {
        self.take_until(opens);
        std::iter::from_fn(move || {
            let start = self.clone();
            self.next()?;
            self.take_until(opens);
            Some(start.before(&self))
        })
    }

    /// Takes the lines before the first such one, or all of them.
    pub fn take_until(&mut self, is_such: impl Fn(&str) -> bool) -> Text<'a> {
        let start = self.clone();
        let mut ahead = self.clone();
        while ahead.next().is_some_and(|(_, line)| !is_such(line)) {
            *self = ahead.clone();
        }
        start.before(self)
    }

    fn before(self, later: &Text<'a>) -> Text<'a> {
        Text { rest: &self.rest[..self.rest.len() - later.rest.len()], ..self }
    }
}

impl<'a> Iterator for Text<'a> {
    type Item = (u64, &'a str);

    fn next(&mut self) -> Option<(u64, &'a str)> {
        while !self.rest.is_empty() {
            let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            (self.rest, self.lines_before) = (rest, self.lines_before + 1);
            if !line.trim().is_empty() {
                return Some((self.lines_before, line.trim()));
            }
        }
        None
    }
}

pub(super) fn expected(line: u64, what: &str, found: &str) -> ReadError {
    ReadError::on_line(line, format!("expected {what}, but found {}", quoted(found)))
}
