//! The Samurai as people save it: 21 rows, whose holes are left out or filled with some mark. It may also be one line.

use crate::formats::ReadError;
use crate::formats::read::cells::{Draft, Hints};
use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::other_boards::{self, is_line_mark, is_ruling};
use crate::formats::read::records::Records;
use crate::formats::read::text::{Line, Locator, Place};
use crate::formats::read::token::{Token, is_cell_symbol};
use crate::grid::{Cell, Shape};

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "samurai",
    summary: "five overlapping 9x9 grids, as 21 rows or as one line",
    syntax: Syntax::Sections { starts, open: || Box::new(Rows::default()) },
};

const SHAPE: Shape = Shape::SAMURAI;
const SIDE: usize = 21;
/// After so many rows the grid in the middle has begun, and the text can be no other board.
const TELLING_ROWS: usize = 10;
/// Where holes look like blanks, it takes so many givens around them to tell a Samurai from a 21×21.
const TELLING_GIVENS: usize = 10;

fn is_allowed(hints: &Hints) -> bool {
    hints.alphabet.is_none() && hints.shape.is_none_or(|shape| shape == SHAPE)
}

fn starts(line: &Line<'_>, records: &Records) -> bool {
    let is_frame = || {
        is_ruling(line.text)
            && (line.text.matches(['+', '┬']).count() >= 6 || line.text.trim().contains("   "))
    };
    line.text.len() >= SIDE - 3
        && is_allowed(&records.hints)
        && !records.is_in_table
        && !records.is_in_large_board
        && (is_frame() || !line.is_blank() && Rows::default().add(line.content(), line.place))
}

/// Whether a string holds one.
pub(in crate::formats::read) fn is_it(text: &str) -> bool {
    text.len() >= SHAPE.cell_count() && Rows::of(text, Place::start_of(1)).is_some()
}

pub(in crate::formats::read) fn read(
    text: &str,
    place: Place,
    hints: &Hints,
) -> Result<Draft, ReadError> {
    Rows::of(text, place).unwrap_or_default().read_cells(place, hints)
}

#[derive(Default)]
struct Rows {
    /// Without the holes.
    cells: Vec<Token>,
    count: usize,
    /// What was written for the holes, if anything.
    holes: Vec<Token>,
    start: Option<Place>,
    is_refused: bool,
}

/// The fields of a spreadsheet's row, or else the characters that are no spaces or lines.
fn split(line: &str, place: Place) -> Vec<Token> {
    const DELIMITERS: [char; 3] = [',', ';', '\t'];
    let mut locator = Locator::new(line, place);
    match line.matches(DELIMITERS).count() >= 8 {
        true => line
            .split(DELIMITERS)
            .take(2 * SIDE * SIDE)
            .map(|field| Token::of_value(locator.of(field), field.trim_matches([' ', '"'])))
            .collect(),
        false => {
            let is_cell = |token: &Token| {
                token
                    .symbol()
                    .is_some_and(|symbol| !symbol.is_whitespace() && !is_line_mark(symbol))
            };
            Token::each_of(place, line).filter(is_cell).take(2 * SIDE * SIDE).collect()
        }
    }
}

impl Rows {
    fn of(text: &str, start: Place) -> Option<Rows> {
        let (mut rows, mut locator) = (Rows::default(), Locator::new(text, start));
        let mut lines = text.split('\n').filter(|line| !line.trim().is_empty() && !is_ruling(line));
        (lines.all(|line| rows.add(line, locator.of(line))) && rows.count == SIDE && rows.is_sure())
            .then_some(rows)
    }

    /// Takes the next row, or all of them on one line, and says whether it was that.
    fn add(&mut self, line: &str, place: Place) -> bool {
        let mut tokens = split(line, place);
        let rows = if self.count == 0 && tokens.len() >= SHAPE.cell_count() {
            0..SIDE
        } else {
            self.count..self.count + 1
        };
        let places =
            Vec::from_iter(rows.clone().flat_map(|row| {
                (0..SIDE).map(move |column| SHAPE.contains(Cell::new(row, column)))
            }));
        let (cells, last) = (
            places.iter().filter(|&&is_cell| is_cell).count(),
            places.iter().rposition(|&is_cell| is_cell),
        );
        let has_empty_fields = tokens.iter().any(Token::is_nothing);
        while tokens.len() > places.len() && tokens.pop_if(|last| last.is_nothing()).is_some() {}
        if has_empty_fields && tokens.len() < places.len() {
            tokens.resize(places.len(), Token::new(place, ""));
        }
        let has_holes =
            tokens.len() == places.len() || Some(tokens.len()) == last.map(|last| last + 1);
        let (own, holes): (Vec<_>, Vec<_>) =
            tokens.into_iter().zip(places).partition(|&(_, is_cell)| is_cell || !has_holes);
        let is_filler =
            |token: &Token| token.is_blank() || matches!(token.symbol(), Some('x' | 'X' | '#'));
        let fits = rows.end <= SIDE
            && own.len() == cells
            && own
                .iter()
                .all(|(token, _)| token.is_blank() || token.symbol().is_some_and(is_cell_symbol))
            && holes.iter().all(|(token, _)| is_filler(token));
        if fits {
            self.start.get_or_insert(place);
            self.cells.extend(own.into_iter().map(|(token, _)| token));
            self.holes.extend(holes.into_iter().map(|(token, _)| token));
            self.count = rows.end;
        }
        fits
    }

    fn read_cells(&self, place: Place, hints: &Hints) -> Result<Draft, ReadError> {
        match hints.shape {
            _ if self.count < SIDE => {
                Err(place
                    .error(format!("a Samurai has {SIDE} rows, but this one has {}", self.count)))
            }
            Some(asked) if asked != SHAPE => {
                Err(place.error(format!("found a Samurai, and not a board of {asked}")))
            }
            _ => other_boards::read(place, &self.cells, SHAPE, hints),
        }
    }
}

impl Section for Rows {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        let text = if line.text.starts_with("###") { line.text } else { line.content() };
        let is_gap = is_ruling(text) || text.trim().is_empty() && text.len() < SIDE - 1;
        if self.count == SIDE {
            // The frame under the last row is part of it.
            return if is_ruling(text) { Taken::AndEnds } else { Taken::Not };
        } else if is_gap {
            return Taken::AndGoesOn;
        } else if !self.add(text, line.place) {
            if !self.is_sure() && !records.is_format_asked {
                return Taken::Not;
            }
            let cells = SHAPE.cells().filter(|cell| cell.row() == self.count).count();
            let cause = format!(
                "expected row {} of a Samurai: {cells} digits or blanks, and no digit in a hole",
                self.count + 1
            );
            if !std::mem::replace(&mut self.is_refused, true) {
                records.push_grid(line.place.line, Err(line.place.error(cause)));
            }
            self.count += 1;
        }
        if self.count == SIDE && !text.contains(is_line_mark) {
            Taken::AndEnds
        } else {
            Taken::AndGoesOn
        }
    }

    fn is_sure(&self) -> bool {
        let is_like_blank = |hole: &Token| self.cells.iter().any(|cell| cell.text == hole.text);
        let givens = || self.cells.iter().filter(|cell| !cell.is_blank()).count();
        self.is_refused
            || self.count >= TELLING_ROWS
                && (!self.holes.first().is_some_and(is_like_blank) || givens() >= TELLING_GIVENS)
    }

    fn end(&mut self, records: &mut Records) {
        if let Some(start) = self.start.filter(|_| !self.is_refused) {
            records.push_grid(start.line, self.read_cells(start, &records.hints));
        }
    }
}
