//! An array in the code of Python, NumPy, Java, C and their like. This file finds where it ends.

use crate::formats::read::boards;
use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::records::Records;
use crate::formats::read::table::brackets::{self, Lexeme};
use crate::formats::read::table::find;
use crate::formats::read::text::{LONGEST_LINE, Line, Place, count_figures};
use crate::formats::read::token::Token;
use crate::grid::Shape;

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "array",
    summary: "an array as Python, NumPy, Java, C or LeetCode writes it",
    syntax: Syntax::Sections { starts, open: || Box::new(Code::default()) },
};

/// One list on a line by itself is a row of a table, and needs no section.
fn starts(line: &Line<'_>, _: &Records) -> bool {
    let text = line.content();
    let (opened, closed) =
        (text.matches(['[', '{', '(']).count(), text.matches([']', '}', ')']).count());
    let (mut depth, mut deepest) = (0, 0);
    for (lexeme, _) in brackets::lex(text).take_while(|_| opened > 0) {
        depth += i32::from(lexeme == Lexeme::Open) - i32::from(lexeme == Lexeme::Close);
        deepest = deepest.max(depth);
    }
    // A bracket before a comment closes nothing; a long list after a name is a whole puzzle.
    depth > 0 && opened > closed
        || deepest > 1
        || deepest == 1 && text.contains('=') && text.matches([',', ';']).count() >= 15
}

#[derive(Default)]
struct Code {
    start: Option<Place>,
    text: String,
    depth: usize,
    /// The most cells that have stood in a run, and how many do now.
    longest_run: usize,
    run: usize,
}

impl Section for Code {
    fn read(&mut self, line: &Line<'_>, _: &mut Records) -> Taken {
        let is_first = self.start.is_none();
        self.start.get_or_insert(line.place);
        for (lexeme, _) in brackets::lex(line.text) {
            let is_cell = |text: &str| {
                let token = Token::of_value(line.place, text.trim().trim_end_matches(['.', 'L']));
                token.number().is_some()
                    || token.symbol().is_some_and(char::is_alphabetic)
                        && matches!(lexeme, Lexeme::Quoted(_))
            };
            match lexeme {
                // The line above was cut short.
                Lexeme::Open if !is_first && !self.is_sure() && self.run > 0 => return Taken::Not,
                Lexeme::Open => (self.depth, self.run) = (self.depth + 1, 0),
                Lexeme::Close => (self.depth, self.run) = (self.depth.saturating_sub(1), 0),
                Lexeme::Quoted(row) if row.len() >= Shape::MIN_SIDE => {
                    self.run = count_figures(row);
                }
                Lexeme::Bare(text) | Lexeme::Quoted(text) if is_cell(text) => self.run += 1,
                // The bracket above was that of a function or of a remark.
                Lexeme::Bare(text) if !is_first && !self.is_sure() && text.contains('=') => {
                    return Taken::Not;
                }
                _ => self.run = 0,
            }
            self.longest_run = self.longest_run.max(if self.depth > 0 { self.run } else { 0 });
        }
        // A title may have a bracket that is never closed, and a grid under it.
        let first_line = self.text.lines().next().unwrap_or(line.text).trim_end();
        let is_title = !is_first
            && self.depth == 1
            && !first_line.ends_with(['[', '{', '(', ','])
            && !first_line.contains(['=', '[']);
        if is_title {
            self.longest_run = 0;
            return Taken::Not;
        }
        if self.text.len() <= LONGEST_LINE {
            self.text.extend([line.text, "\n"]);
        }
        if self.depth > 0 { Taken::AndGoesOn } else { Taken::AndEnds }
    }

    fn is_sure(&self) -> bool {
        self.longest_run >= Shape::MIN_SIDE
    }

    fn end(&mut self, records: &mut Records) {
        let Some(start) = self.start else { return };
        for (text, line) in self.text.lines().zip(start.line..) {
            records.heading.note_aside(line, text, true);
        }
        let parts =
            match self.text.len() > LONGEST_LINE {
                true => Err(start
                    .error(format!("this array is longer than the limit of {LONGEST_LINE} bytes"))),
                false => brackets::parts(&self.text, start, &records.hints),
            };
        let mut found =
            parts.map_or_else(|error| vec![Err(error)], |parts| find::all(&parts, &records.hints));
        if found.is_empty() {
            found.push(Err(start.error("expected an array of cells")));
        }
        boards::push_all(found, records);
    }
}
