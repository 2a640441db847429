//! CSV and TSV with a puzzle in one column. A sheet of cells is a grid, and a table without a
//! header is one puzzle a line.

mod fields;
mod header;

use fields::DELIMITERS;
use header::Header;

use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::line_fields::{is_rounded, puzzle_field};
use crate::formats::read::records::Records;
use crate::formats::read::remark;
use crate::formats::read::table::row::Row;
use crate::formats::read::table::split;
use crate::formats::read::text::{LONGEST_LINE, Line, Place, is_number};
use crate::formats::{ReadError, quoted};
use crate::grid::Shape;

pub(in crate::formats::read) const CSV: InputFormat = InputFormat {
    name: "csv",
    summary: "a puzzle a row under a header, or a spreadsheet's cells",
    syntax: Syntax::Sections { starts, open: || Box::new(Table::default()) },
};

pub(in crate::formats::read) const TSV: InputFormat =
    InputFormat { name: "tsv", summary: "the same; either finds the delimiter", ..CSV };

pub(in crate::formats::read) fn is_table(format: InputFormat) -> bool {
    format == CSV || format == TSV
}

fn starts(line: &Line<'_>, records: &Records) -> bool {
    let asked = records.column.as_deref();
    (asked.is_some() && !line.is_blank()) || Header::parse(line, asked).is_some()
}

#[derive(Default)]
struct Table {
    header: Option<Header>,
    has_rows: bool,
    /// The last line of text, which may be a header or a title.
    unmatched: Option<(Place, String)>,
    /// One error has been given for the whole table.
    is_refused: bool,
    /// A row with a quoted field that goes on in the next line.
    open_row: Option<(Place, String)>,
}

impl Section for Table {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        if self.is_refused || self.continue_row(line, records) {
            return Taken::AndGoesOn;
        }
        let asked = records.column.as_deref();
        let number = asked.and_then(|text| text.trim().parse::<usize>().ok()?.checked_sub(1));
        let header = Header::parse(line, asked).filter(|_| number.is_none());
        match header.filter(|_| !self.is_data(line, records)) {
            Some(Ok(header)) => {
                self.header = Some(header);
                self.replace_unmatched(line, records);
            }
            Some(Err(error)) => self.refuse(error, records),
            None if says_nothing(line) => {
                records.heading.note_aside(line.place.line, line.text, true)
            }
            None if self.was_title(line, records) => {
                self.replace_unmatched(line, records);
                return Taken::Not;
            }
            None if self.header.is_some() => self.read_row(line, records),
            None if puzzle_field(line.text).is_none() && !is_rounded(line.text) => {
                self.replace_unmatched(line, records);
            }
            None => match number {
                Some(column) => {
                    self.header = Some(Header::numbered(
                        column,
                        line.text,
                        self.unmatched.take().map(|(_, names)| names).as_deref(),
                    ));
                    self.read_row(line, records);
                }
                None => {
                    self.unmatched.get_or_insert((line.place, line.written.into()));
                    self.refuse_column(records);
                }
            },
        }
        Taken::AndGoesOn
    }

    fn end(&mut self, records: &mut Records) {
        self.refuse_open_row(records);
        if self.header.is_none() && !self.is_refused {
            self.refuse_column(records);
        }
    }
}

impl Table {
    /// The line of text before this one was no header.
    fn replace_unmatched(&mut self, line: &Line<'_>, records: &mut Records) {
        let last = self.unmatched.replace((line.place, line.written.into()));
        if let Some((place, title)) = last.filter(|_| !self.has_rows) {
            Line::with(&title, place, true, |title| records.note_text(title));
        }
    }

    /// Tables get joined end to end, but a row may hold the word "sudoku" too.
    fn is_data(&mut self, line: &Line<'_>, records: &Records) -> bool {
        self.header.as_mut().is_some_and(|header| {
            line.text.split(DELIMITERS).any(is_number)
                || header.read(line.written, line.place, records).is_ok()
        })
    }

    /// Whether the first line under the header shows it to be a title with a comma in it.
    fn was_title(&self, line: &Line<'_>, records: &Records) -> bool {
        let is_bare_puzzle =
            || !line.text.contains(DELIMITERS) && puzzle_field(line.text).is_some();
        let text = line.content();
        let is_plain_row = |row: &Row| {
            let is_tidy = row.delimiter.is_some() || !text.contains(DELIMITERS);
            is_tidy && !row.is_doubtful && row.cells.len() >= Shape::MIN_SIDE
        };
        let is_part = || {
            split::part(text, line.place, &records.hints, split::LONGEST_PACKED_ROW)
                .is_some_and(|part| part.row().is_none_or(is_plain_row))
        };
        !self.has_rows
            && !line.is_blank()
            && records.column.is_none()
            && (is_part() || is_bare_puzzle())
    }

    fn read_row(&mut self, line: &Line<'_>, records: &mut Records) {
        self.has_rows = true;
        // The title above a table is not its first puzzle's.
        records.heading.remarks.clear();
        match &mut self.header {
            Some(header) if !header.splitter.ends_in_quotes(line.written, false) => {
                let draft = header.read(line.written, line.place, records);
                records.push_line(line.place.line, draft);
            }
            _ => self.open_row = Some((line.place, line.written.into())),
        }
    }

    /// Whether the line goes on with an open row. One that is a sound row by itself does not.
    fn continue_row(&mut self, line: &Line<'_>, records: &mut Records) -> bool {
        let (Some((place, row)), Some(header)) = (&mut self.open_row, &mut self.header) else {
            return false;
        };
        let is_own_row = line.written.matches('"').count().is_multiple_of(2)
            && header.splitter.split(line.written, line.place).len() >= header.width
            && header.read(line.written, line.place, records).is_ok();
        if is_own_row || row.len() > LONGEST_LINE {
            self.refuse_open_row(records);
            return false;
        }
        row.extend(["\n", line.written]);
        if !header.splitter.ends_in_quotes(line.written, true) {
            let draft = header.read(row, *place, records);
            records.push_line(place.line, draft);
            self.open_row = None;
        }
        true
    }

    fn refuse_open_row(&mut self, records: &mut Records) {
        if let Some((place, row)) = self.open_row.take() {
            let quote = place.after(&row[..row.rfind('"').unwrap_or(0)]);
            records.push_fault(quote.error("found a quote that is never closed"));
        }
    }

    fn refuse_column(&mut self, records: &mut Records) {
        const NAMES_SHOWN: usize = 12;
        let Some((place, text)) = self.unmatched.take() else { return };
        let asked = quoted(records.column.as_deref().unwrap_or_default());
        let names = text.split(DELIMITERS).map(|name| quoted(name.trim_matches(['"', ' '])));
        let names = names.take(NAMES_SHOWN).collect::<Vec<_>>().join(", ");
        let cause = format!("expected a header with the column {asked}, but found {names}");
        self.refuse(place.error(cause), records);
    }

    fn refuse(&mut self, error: ReadError, records: &mut Records) {
        self.is_refused = true;
        records.push_fault(error);
    }
}

/// Whether a line is an empty row, a comment, or qqwing's last word.
fn says_nothing(line: &Line<'_>) -> bool {
    let text = line.text.trim();
    let has_hash_id = text.split_once(DELIMITERS).is_some_and(|(id, rest)| {
        id.len() < 16 && !id.starts_with("# ") && puzzle_field(rest).is_some()
    });
    (line.is_blank() && !has_hash_id)
        || text.chars().all(|symbol| DELIMITERS.contains(&symbol) || matches!(symbol, '"' | ' '))
        || (remark::is_log(text) && !text.contains(DELIMITERS))
}
