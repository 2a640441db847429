//! JSON and JSON Lines. This file finds where each value ends, so that a long list streams and a
//! broken line spares the next; `value` reads it.

mod array;
mod ipuz;
mod node;
mod object;
mod value;

use std::mem;

use node::Node;

use crate::formats::quoted;
use crate::formats::read::boards;
use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::records::Records;
use crate::formats::read::table::brackets::{self, Lexeme};
use crate::formats::read::table::{find, split};
use crate::formats::read::text::{LONGEST_LINE, Line, Place, plain, to_plain};
use crate::grid::Shape;

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "json",
    summary: "arrays of cells, objects that hold them, lists of those, JSON Lines",
    syntax: Syntax::Sections { starts, open: || Box::new(Scanner::default()) },
};

const DEEPEST: usize = 32;
/// In bytes. An outermost list may be any length, since each of its items is a value of its own.
const LARGEST_VALUE: usize = 16 << 20;

/// `[Puzzle]`, `[2024-01-15]` and the `[[5 3 0` of NumPy are no JSON, and `[5, 3, 0, 0]` on a line
/// by itself is a row of a table.
fn starts(line: &Line<'_>, records: &Records) -> bool {
    let text = line.text.trim();
    let inside = text.trim_start_matches(['[', ' ', '\t']);
    let is_list = inside.bytes().all(|byte| byte.is_ascii_digit())
        || inside.starts_with(['{', '"', ']'])
        || inside.split(']').next().is_some_and(|first| first.contains(','));
    let is_row = || {
        let is_one_list = text.matches(['[', '{']).count() == 1 && text.contains([']', '}']);
        (is_one_list || text.starts_with("[,"))
            && !matches!(text.matches(',').count(), 0 | 80)
            && !text.contains(':')
            && split::row(line.content(), line.place, &records.hints, 0)
                .is_some_and(|row| !row.is_doubtful && row.cells.len() <= Shape::MAX_SIDE)
    };
    (text.starts_with('{') || text.starts_with('[') && is_list) && !is_row()
        || text.starts_with(ipuz::CALL)
}

#[derive(Default)]
struct Scanner {
    /// The value, or the item of the outermost list, so far.
    text: String,
    /// Where `text` starts, and where the outermost value does.
    start: Option<Place>,
    opened: Option<Place>,
    depth: usize,
    is_array: bool,
    /// The outermost array is known to be a list of puzzles, rather than one puzzle.
    is_list: bool,
    commas: usize,
    is_in_string: bool,
    is_escaped: bool,
    /// Past a limit: the rest of the value is only passed over.
    is_refused: bool,
    /// The last two characters outside strings and white space.
    last: [char; 2],
    /// Where the latest line starts in `text`, and how deep.
    line_start: (usize, usize),
}

impl Section for Scanner {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        if line.place.column == 1 {
            if self.depth > 0 && line.text.starts_with(['{', '[']) && !self.expects_container() {
                return Taken::Not;
            }
            if !line.is_blank() {
                self.line_start = (self.text.len(), self.depth);
            }
        }
        let call = if self.depth == 0 && line.written.starts_with(ipuz::CALL) {
            ipuz::CALL.len()
        } else {
            0
        };
        for (column, (offset, symbol)) in line.written.char_indices().enumerate().skip(call) {
            let place = line.place.right(column);
            if self.depth > 0 || matches!(plain(symbol), Some('[' | '{')) {
                self.scan(symbol, place, records);
            } else if plain(symbol).is_some_and(|symbol| !" \t,;)".contains(symbol)) {
                let rest = &line.written[offset..];
                if !rest.starts_with('#') && !rest.starts_with("//") {
                    let cause =
                        format!("expected a JSON array or object, but found {}", quoted(rest));
                    records.push_fault(place.error(cause));
                }
                break;
            }
        }
        if !line.ends_line {
            return Taken::AndGoesOn;
        }
        (self.is_in_string, self.is_escaped) = (false, false);
        self.append('\n');
        if self.depth == 0 && self.opened.is_some_and(|opened| opened.line < line.place.line) {
            records.end_list();
        }
        let is_hopeless =
            self.is_refused && self.opened.is_some_and(|opened| opened.line == line.place.line);
        if self.depth == 0 || is_hopeless { Taken::AndEnds } else { Taken::AndGoesOn }
    }

    fn end(&mut self, records: &mut Records) {
        let Some(opened) = self.opened.filter(|_| self.depth > 0 && !self.is_refused) else {
            return;
        };
        if self.is_list {
            let is_item_whole = self.depth == 1;
            self.push_text(records);
            if is_item_whole {
                records.push_fault(opened.error("found a list that is never closed; expected ]"));
            }
            return;
        }
        // A line that was cut off can have taken the next one, a whole value, for its own.
        let (offset, depth) = self.line_start;
        let (first, second) = self.text.split_at(offset);
        let is_next_record = depth == self.depth
            && first.trim_end().lines().count() == 1
            && first.trim().len() > 1
            && second.starts_with(['{', '['])
            && second.trim_end().ends_with(['}', ']']);
        let next = is_next_record.then(|| (opened.after(first), second.to_owned()));
        self.text.truncate(if is_next_record { offset } else { self.text.len() });
        self.push_text(records);
        if let Some((start, text)) = next {
            (self.start, self.text) = (Some(start), text);
            self.push_text(records);
        }
    }

    fn takes_pieces(&self) -> bool {
        true
    }
}

impl Scanner {
    fn expects_container(&self) -> bool {
        matches!(self.last, [_, '[' | '{' | ':'] | [']' | '}' | '"', ','])
    }

    fn scan(&mut self, symbol: char, place: Place, records: &mut Records) {
        if self.is_in_string {
            self.is_in_string = symbol != '"' || self.is_escaped;
            self.is_escaped = symbol == '\\' && !self.is_escaped;
        } else if let Some(symbol) = plain(symbol) {
            return self.scan_syntax(symbol, place, records);
        }
        self.append(symbol);
        self.check_limits(place, records);
    }

    fn scan_syntax(&mut self, symbol: char, place: Place, records: &mut Records) {
        if self.depth == 0 {
            *self = Scanner { opened: Some(place), is_array: symbol == '[', ..Scanner::default() };
        }
        if !symbol.is_ascii_whitespace() {
            self.last = [self.last[1], symbol];
            self.start.get_or_insert(place);
        }
        match symbol {
            '"' => self.is_in_string = true,
            '[' | '{' => self.depth += 1,
            ']' | '}' => self.depth -= 1,
            _ => {}
        }
        let ends_item = self.is_array && (self.depth == 0 || self.depth == 1 && symbol == ',');
        if ends_item && (self.is_list || self.depth == 1 && self.find_list(records)) {
            return self.push_text(records);
        }
        self.append(symbol);
        self.check_limits(place, records);
        if self.depth == 0 {
            self.push_text(records);
        }
    }

    /// At a comma of the outermost array: whether its items cannot be the cells or rows of a board.
    fn find_list(&mut self, records: &mut Records) -> bool {
        self.commas += 1;
        let Some((start, items)) = self.start.zip(self.text.get(1..)) else { return false };
        if self.commas == 1 && array::cannot_be_row(items, &records.hints) {
            self.start = Some(start.right(1));
            self.text.remove(0);
            self.is_list = true;
        } else if self.commas == Shape::MAX_SIDE + 1 && array::is_more_than_cell(items) {
            self.text.push(']');
            self.is_list = true;
        }
        self.is_list
    }

    fn append(&mut self, symbol: char) {
        if self.start.is_some() && !self.is_refused {
            self.text.push(symbol);
        }
    }

    fn check_limits(&mut self, place: Place, records: &mut Records) {
        let cause = match self.is_refused {
            false if self.depth > DEEPEST => {
                format!("JSON is nested deeper than the limit of {DEEPEST}")
            }
            false if self.text.len() > LARGEST_VALUE => format!(
                "this JSON value is longer than the limit of {LARGEST_VALUE} bytes; use a bare list or JSON Lines"
            ),
            _ => return,
        };
        (self.is_refused, self.text, self.line_start) = (true, String::new(), (0, 0));
        records.push_fault(place.error(cause));
    }

    fn push_text(&mut self, records: &mut Records) {
        let (start, text) = (self.start.take(), mem::take(&mut self.text));
        self.line_start = (0, 0);
        if let Some(start) =
            start.filter(|_| !mem::take(&mut self.is_refused) && !text.trim().is_empty())
        {
            match Node::parse(text.trim_end(), start) {
                Ok(node) => value::push(node, records),
                Err(_) if push_as_code(&to_plain(&text), start, records) => {}
                Err(error) => records.push_fault(error),
            }
        }
    }
}

/// Whether text that is no JSON is an array or a dictionary in code, whose puzzles are then added.
fn push_as_code(text: &str, start: Place, records: &mut Records) -> bool {
    if text.contains("':") && !text.contains('"') {
        let python = [("'", "\""), ("None", "null"), ("True", "true"), ("False", "false")];
        let json = python.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
        return Node::parse(json.trim_end(), start).map(|node| value::push(node, records)).is_ok();
    }
    let has_keys = || {
        brackets::lex(text)
            .any(|(lexeme, _)| matches!(lexeme, Lexeme::Bare(word) if word.contains(':')))
    };
    let parts = (text.len() <= LONGEST_LINE && !has_keys())
        .then(|| brackets::parts(text, start, &records.hints));
    let Some(Ok(parts)) = parts else { return false };
    boards::push_all(find::all(&parts, &records.hints), records);
    !parts.is_empty()
}
