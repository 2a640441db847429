//! Data for AMPL and GNU MathProg: a parameter with two indices, as a table or as a list.

use crate::formats::ReadError;
use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::placements::Placements;
use crate::formats::read::records::Records;
use crate::formats::read::statements::{Statement, Statements, found_second, not_read};
use crate::formats::read::text::{Line, Locator, Place, is_number};
use crate::formats::read::token::{MOST_TOKENS, Token};
use crate::grid::Shape;

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "ampl",
    summary: "a table or a list of AMPL or GNU MathProg data",
    syntax: Syntax::Sections { starts, open: || Box::new(Data::default()) },
};

fn starts(line: &Line<'_>, _: &Records) -> bool {
    let text = line.content().trim();
    text == "data;"
        || text.starts_with("param ") && text.contains([':', ';', '{'])
        || text.starts_with("param ") && text.contains(" default ")
}

#[derive(Default)]
struct Data {
    statements: Statements,
    start: Option<Place>,
    size: Option<usize>,
    /// The name of the parameter that holds the givens, and those.
    table: Option<(String, Result<Placements, ReadError>)>,
    /// The warning for the first statement that is no data.
    unread: Option<String>,
}

impl Section for Data {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        self.start.get_or_insert(line.place);
        let ended = self.statements.read(line, '#');
        let is_last = ended.last().is_some_and(|last| last.text.trim() == "end");
        ended.into_iter().for_each(|statement| self.take(&statement, records));
        if is_last { Taken::AndEnds } else { Taken::AndGoesOn }
    }

    fn end(&mut self, records: &mut Records) {
        self.statements
            .open
            .take()
            .into_iter()
            .for_each(|statement| self.take(&statement, records));
        self.push(records);
    }
}

impl Data {
    fn take(&mut self, statement: &Statement, records: &mut Records) {
        let Statement { start, text } = statement;
        let (head, body) = text.split_at(text.find(':').unwrap_or(text.len()));
        let (mut words, value) = (head.split_whitespace(), body.trim_start_matches(":=").trim());
        let (keyword, name) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let is_table =
            keyword == "param" && !head.contains('{') && !is_number(value) && !value.is_empty();
        match (keyword, &self.table) {
            ("data" | "end", _) => {}
            ("set", _)
                if value.split_whitespace().all(|member| member.split("..").all(is_number)) => {}
            ("param", _)
                if is_number(value)
                    && ["n", "m", "size", "dim"].contains(&&*name.to_lowercase()) =>
            {
                self.size = self.size.max(value.parse().ok());
            }
            _ if !is_table => _ = self.unread.get_or_insert_with(|| not_read(text.trim())),
            _ if records.column.as_deref().is_some_and(|asked| asked != name) => {}
            (_, Some((known, _))) if known != name => {
                let error = start.locate(found_second("table", name, known));
                self.table = Some((known.clone(), Err(error)));
            }
            (_, known) => {
                if known.is_some() {
                    self.push(records);
                    self.start = Some(*start);
                }
                let givens = statement
                    .check_length()
                    .and_then(|()| read_givens(body, start.of(body, text), head.contains("(tr)")));
                self.table = Some((name.into(), givens));
            }
        }
    }

    fn push(&mut self, records: &mut Records) {
        let Some(start) = self.start else { return };
        let missing =
            || Err(start.error("this seems to be an AMPL file, but it has no table of givens"));
        let givens = self.table.take().map_or_else(missing, |(_, givens)| givens);
        let mut draft = givens.and_then(|mut givens| {
            givens.size = self.size;
            givens.read(start, &records.hints)
        });
        if let (Ok(draft), Some(unread)) = (&mut draft, &self.unread) {
            draft.warn(unread);
        }
        records.push_grid(start.line, draft);
    }
}

/// Reads `:= 1 2 5  1 3 7`, or one or more tables such as `: 1 2 3 := 1 . 5 7`.
fn read_givens(body: &str, start: Place, is_transposed: bool) -> Result<Placements, ReadError> {
    let mut locator = Locator::new(body, start);
    let mut numbers = |text: &str| {
        let words = text.split([' ', '\n', ',', '[', ']']).filter(|word| !word.is_empty());
        let number = |word: &str| {
            let token = Token::new(locator.of(word), word);
            let cause =
                || format!("expected a number, or . for a blank, but found {}", token.quoted());
            let number = token.number().filter(|_| word != "*");
            number.map(|number| (token.place, number)).ok_or_else(|| token.place.error(cause()))
        };
        words.take(3 * MOST_TOKENS + Shape::MAX_SIDE).map(number).collect::<Result<Vec<_>, _>>()
    };
    let mut givens = Placements::default();
    let mut pieces = body.split(':').skip(1);
    while let Some(piece) = pieces.next() {
        let columns = if piece.starts_with('=') { Vec::new() } else { numbers(piece)? };
        let rows = if columns.is_empty() { Some(piece) } else { pieces.next() };
        let rows = numbers(
            rows.and_then(|rows| rows.strip_prefix('='))
                .ok_or_else(|| start.error("expected := after the columns"))?,
        )?;
        let width = if columns.is_empty() { 3 } else { columns.len() + 1 };
        // In a table, a row that is too short would shift all the cells under it.
        let is_even =
            |line: &&[(Place, usize)]| columns.is_empty() || line.len().is_multiple_of(width);
        let uneven =
            rows.chunk_by(|left, right| left.0.line == right.0.line).find(|line| !is_even(line));
        if let Some(&[(place, _), ..]) = uneven.or(rows.chunks(width).find(|row| row.len() < width))
        {
            return Err(
                place.error(format!("expected {width} numbers in this row, with its indices"))
            );
        }
        for row in rows.chunks(width) {
            let labels = if columns.is_empty() { &row[1..2] } else { &columns[..] };
            for (&(_, column), &(place, digit)) in labels.iter().zip(&row[width - labels.len()..]) {
                givens.push(
                    place,
                    if is_transposed {
                        [column, row[0].1, digit]
                    } else {
                        [row[0].1, column, digit]
                    },
                );
            }
        }
    }
    Ok(givens)
}
