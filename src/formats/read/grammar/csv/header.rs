//! Which column holds what, and reading a row by that.

use super::fields::{DELIMITERS, Field, Splitter};
use crate::formats::read::cells::Draft;
use crate::formats::read::details::Details;
use crate::formats::read::keys::{self, Role};
use crate::formats::read::line_fields::puzzle_field;
use crate::formats::read::records::Records;
use crate::formats::read::text::{Line, Place};
use crate::formats::{FORMULA_STARTS, ReadError, ReadFault, quoted};

pub(super) struct Header {
    pub splitter: Splitter,
    column: usize,
    names: Vec<(String, Role)>,
    /// 0 if there is no header row.
    pub width: usize,
}

impl Header {
    /// For a column that was chosen by its place, in a table with this row under any `header`.
    pub fn numbered(column: usize, row: &str, header: Option<&str>) -> Header {
        let mut splitter = Splitter::for_line(row).unwrap_or(Splitter::new(' '));
        let names = roles(&splitter.split(header.unwrap_or_default(), Place::start_of(1)));
        let has_names = splitter.delimiter != ' ' && names.len() > column.max(1);
        Header { splitter, column, names: if has_names { names } else { Vec::new() }, width: 0 }
    }

    /// `None` if the line is no header; an error if it names two columns of puzzles.
    pub fn parse(line: &Line<'_>, asked: Option<&str>) -> Option<Result<Header, ReadError>> {
        let words = || line.text.split(|symbol| DELIMITERS.contains(&symbol) || symbol == '"');
        let could_be_header = || line.content().contains(char::is_alphabetic);
        if (asked.is_none() && !could_be_header())
            || keys::find_puzzle(words(), asked).is_empty()
            || puzzle_field(line.text).is_some()
        {
            return None;
        }
        let mut splitter = Splitter::for_line(line.text).or(asked.map(|_| Splitter::new(',')))?;
        let fields = splitter.split(line.text, line.place);
        let names = || fields.iter().map(|field| field.value.trim());
        // `Puzzle,,,,,,,,` is the title of a sheet of cells.
        if asked.is_none()
            && fields.len() > 3
            && names().filter(|name| !name.is_empty()).count() == 1
        {
            return None;
        }
        let column = match keys::find_puzzle(names(), asked)[..] {
            [] => return None,
            [column] => column,
            [first, second, ..] => {
                let [one, other] = [first, second].map(|at| quoted(&fields[at].value));
                let error = fields[second]
                    .place
                    .error(format!("both {one} and {other} could hold the puzzles"));
                return Some(Err(error.with_fault(ReadFault::TwoColumns([first + 1, second + 1]))));
            }
        };
        Some(Ok(Header { splitter, column, names: roles(&fields), width: fields.len() }))
    }

    pub fn read(&mut self, row: &str, start: Place, records: &Records) -> Result<Draft, ReadError> {
        let fields = self.splitter.split(row, start);
        let too_few = || {
            let (found, expected) = (fields.len(), self.width.max(self.column + 1));
            start.after(row).error(format!("the row ends after field {found}, expected {expected}"))
        };
        let name = |at: usize| {
            self.names
                .get(at)
                .map_or(("another column", Role::Unknown), |(name, role)| (name, *role))
        };
        let named = &fields.get(self.column).ok_or_else(too_few)?.value;
        let holds_givens = |&at: &usize| {
            at != self.column
                && name(at).1 == Role::Unknown
                && keys::holds_givens(name(at).0, &fields[at].value, named)
        };
        let column = (0..fields.len())
            .find(holds_givens)
            .filter(|_| records.column.is_none())
            .unwrap_or(self.column);

        let mut details = Details::default();
        for (at, Field { place, value }) in
            fields.iter().enumerate().filter(|&(at, _)| at != column && at != self.column)
        {
            match name(at) {
                (key, Role::Unknown) if records.column.is_some() => details.note(key, value),
                (key, role) => details.take(role, key, unguarded(value), *place)?,
            }
        }
        let Field { place, value } = &fields[column];
        let draft =
            details.read(&records.hints, |hints| (records.embedded.read)(value, *place, hints))?;
        // With a field missing, the solution may have moved into the puzzle's column.
        if fields.len() < self.width && self.column > 0 && !draft.givens.values().contains(&0) {
            return Err(too_few());
        }
        Ok(draft)
    }
}

fn roles(names: &[Field<'_>]) -> Vec<(String, Role)> {
    names.iter().map(|name| (name.value.trim().into(), Role::of(name.value.trim()))).collect()
}

/// Undoes [`as_csv_text`](crate::formats::as_csv_text).
fn unguarded(value: &str) -> &str {
    let is_formula = |text: &&str| text.trim_start_matches('\'').starts_with(FORMULA_STARTS);
    value.strip_prefix('\'').filter(is_formula).unwrap_or(value)
}
