//! Facts of answer set programming or Prolog: `initial(1,2,3).` puts 3 in row 1 and column 2.

use std::mem;

use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::placements::Placements;
use crate::formats::read::records::Records;
use crate::formats::read::statements::{found_second, not_read};
use crate::formats::read::text::{self, Line, Locator, Place};
use crate::formats::{ReadError, quoted};

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "asp",
    summary: "facts such as initial(row,column,digit).",
    syntax: Syntax::Sections { starts, open: || Box::new(Program::default()) },
};

/// The names under which programs state the side of the board, or that of a box.
const SIZES: [&str; 6] = ["n", "dim", "size", "side", "order", "subgrid_size"];

fn code<'a>(line: &Line<'a>) -> &'a str {
    line.text.split('%').next().unwrap_or_default().trim()
}

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_lowercase())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn starts(line: &Line<'_>, _: &Records) -> bool {
    let text = code(line);
    text.starts_with("#const ")
        || text.ends_with(").") && text.split_once('(').is_some_and(|(name, _)| is_name(name))
}

#[derive(Default)]
struct Program {
    start: Option<Place>,
    /// The predicate of the givens.
    name: Option<String>,
    givens: Placements,
    /// The first fact that spoils the puzzle, and the warning for the first statement that is no given.
    fault: Option<ReadError>,
    unread: Option<String>,
}

impl Section for Program {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        let text = code(line);
        if !(text.is_empty()
            || text.starts_with('#')
            || text.contains('(')
            || records.is_format_asked)
        {
            return Taken::Not;
        }
        if text.is_empty() {
            self.end_paragraph(records);
        }
        self.start.get_or_insert(line.place);
        let mut locator = Locator::new(line.text, line.place);
        for statement in
            text.split_inclusive(").").map(str::trim).filter(|statement| !statement.is_empty())
        {
            self.take(statement, locator.of(statement), records.column.as_deref());
        }
        Taken::AndGoesOn
    }

    fn end(&mut self, records: &mut Records) {
        self.end_paragraph(records);
        let givens = mem::take(&mut self.givens);
        self.push(&givens, records);
    }
}

impl Program {
    fn end_paragraph(&mut self, records: &mut Records) {
        if let Some(whole) = self.givens.end_paragraph() {
            self.push(&whole, records);
            self.start = self.givens.start();
        }
    }

    fn push(&mut self, givens: &Placements, records: &mut Records) {
        let Some(start) = self.start else { return };
        let mut draft = match (self.fault.take(), &self.name) {
            (Some(error), _) => Err(error),
            (None, None) => Err(start.error(
                "this seems to be a logic program, but it has no fact such as initial(1,2,3).",
            )),
            (None, Some(_)) => givens.read(start, &records.hints),
        };
        if let (Ok(draft), Some(unread)) = (&mut draft, &self.unread) {
            draft.warn(unread);
        }
        records.push_grid(start.line, draft);
    }

    fn take(&mut self, statement: &str, place: Place, asked: Option<&str>) {
        let words: Vec<&str> = text::words(statement).take(9).collect();
        let numbers: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
        let name = statement
            .trim_start_matches("#const ")
            .split(['(', '='])
            .next()
            .unwrap_or_default()
            .trim();
        let has_variable = words.iter().any(|word| word.starts_with(char::is_uppercase));
        let is_fact = is_name(name) && !has_variable && !statement.contains(":-");
        let is_plain = is_fact
            && statement.ends_with(").")
            && !statement.contains(['-', ';'])
            && !statement.contains("..");
        match (numbers.as_slice(), self.name.as_deref()) {
            (&[row, column, digit], known)
                if is_plain && asked.or(known).is_none_or(|own| own == name) =>
            {
                self.name = Some(name.into());
                self.givens.push(place, [row, column, digit]);
            }
            ([_, _, _], Some(known)) if is_plain && asked.is_none() => {
                self.fault.get_or_insert(place.locate(found_second("predicate", name, known)));
            }
            (&[size], _) if is_fact && SIZES.contains(&name) => self.givens.size = Some(size),
            (_, known) if is_fact && (known == Some(name) || numbers.len() == 3 && !is_plain) => {
                self.fault.get_or_insert(place.error(format!(
                    "expected a row, a column and a digit, as in {name}(1,2,3)., but found {}",
                    quoted(statement)
                )));
            }
            // A range of rows or digits, or what is to be shown.
            ([_, _], _) if is_fact && statement.contains("..") => {}
            _ if statement.starts_with("#show") => {}
            _ => _ = self.unread.get_or_insert_with(|| not_read(statement)),
        }
    }
}
