//! A given on each line, as its row, its column and its digit.

use std::mem;

use crate::formats::ReadError;
use crate::formats::quoted;
use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::placements::Placements;
use crate::formats::read::records::Records;
use crate::formats::read::text::{Line, is_number};
use crate::grid::Shape;

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "triples",
    summary: "a row, a column and a digit on each line",
    syntax: Syntax::Sections { starts, open: || Box::new(List::default()) },
};

/// What a header may call the row, the column and the digit.
const NAMES: [&[&str]; 3] = [
    &["row", "r", "i", "y"],
    &["column", "col", "c", "j", "x"],
    &["digit", "value", "val", "number", "num", "given", "clue", "d", "v", "k", "n"],
];

fn starts(line: &Line<'_>, records: &Records) -> bool {
    // `12 34 56` is a row of a 6×6.
    let is_small = |numbers: [usize; 3]| numbers.iter().any(|&number| number < 10);
    !records.is_in_table && (triple(line).is_some_and(is_small) || order(line).is_some())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol| " \t,;:=()[]{}\"#".contains(symbol)).filter(|word| !word.is_empty())
}

fn triple(line: &Line<'_>) -> Option<[usize; 3]> {
    let number = |word: &str| {
        let is_plain = is_number(word) && (word.len() == 1 || !word.starts_with('0'));
        word.parse().ok().filter(|&number| is_plain && number <= Shape::MAX_SIDE)
    };
    let text = line.content().trim_end().trim_end_matches(',');
    // An empty field would make it a row of a sheet.
    let is_sheet = text.matches([',', ';', '\t']).count() > 2;
    words(text)
        .take(4)
        .map(number)
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
        .filter(|_| !is_sheet)
}

/// Where a header has the row, the column and the digit.
fn order(line: &Line<'_>) -> Option<[usize; 3]> {
    let header: Vec<&str> = words(line.text).take(4).collect();
    let place = |names: &[&str]| {
        header.iter().position(|word| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
    };
    (header.len() == 3).then(|| Some([place(NAMES[0])?, place(NAMES[1])?, place(NAMES[2])?]))?
}

#[derive(Default)]
struct List {
    order: Option<[usize; 3]>,
    givens: Placements,
    /// The first line among them that is no triple.
    fault: Option<ReadError>,
    is_sure: bool,
}

impl Section for List {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        let is_spoilt = || {
            let figures =
                words(line.content()).filter(|word| is_number(word) && word.len() <= 3).count();
            records.is_format_asked
                || self.is_sure && (2..=4).contains(&figures) && words(line.content()).count() <= 4
        };
        match (triple(line), order(line)) {
            (Some(numbers), _) => {
                self.givens.push(line.place, self.order.unwrap_or([0, 1, 2]).map(|at| numbers[at]));
            }
            (_, Some(order)) if self.order.is_none() && self.givens.count() == 0 => {
                self.order = Some(order)
            }
            _ if line.is_blank() => self.end_paragraph(records),
            _ if is_spoilt() => {
                let cause = format!(
                    "expected a row, a column and a digit, but found {}",
                    quoted(line.text.trim())
                );
                self.fault.get_or_insert(line.place.error(cause));
            }
            _ => return Taken::Not,
        }
        self.is_sure |= self.givens.count() >= Shape::MIN_SIDE;
        Taken::AndGoesOn
    }

    fn is_sure(&self) -> bool {
        self.is_sure
    }

    fn end(&mut self, records: &mut Records) {
        self.end_paragraph(records);
        let givens = mem::take(&mut self.givens);
        self.push(&givens, records);
    }
}

impl List {
    fn end_paragraph(&mut self, records: &mut Records) {
        if let Some(whole) = self.givens.end_paragraph() {
            self.push(&whole, records);
        }
    }

    fn push(&mut self, givens: &Placements, records: &mut Records) {
        match (self.fault.take(), givens.start()) {
            (Some(error), _) => records.push_grid(0, Err(error)),
            (None, Some(start)) => {
                records.hold_grid(start.line, givens.read(start, &records.hints))
            }
            (None, None) => {}
        }
    }
}
