//! The instances of Lloyd and Amos: the side of a box, a number that says nothing, then the cells.

use crate::formats::ReadError;
use crate::formats::read::cells::{self, Spelling};
use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::records::Records;
use crate::formats::read::text::{Line, Locator, Place, is_number};
use crate::formats::read::token::{MOST_TOKENS, Token};
use crate::grid::Shape;

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "lloyd-amos",
    summary: "the side of a box, an ignored number, then the cells with -1 for a blank",
    syntax: Syntax::Sections { starts, open: || Box::new(Instance::default()) },
};

fn starts(line: &Line<'_>, records: &Records) -> bool {
    let mut words = line.content().split_whitespace();
    let Some(shape) = words.next().and_then(shape_of) else { return false };
    // With boxes of side 2, that would be as long as a row of an 18×18.
    let is_all_on_one_line = || shape.rows() > 4 && words.clone().count() == shape.cell_count() + 1;
    !records.is_after_line()
        && !records.is_in_table
        && (words.clone().next().is_none() || is_all_on_one_line())
}

/// Whether the line is a row of a sheet, which may hold a single number too.
fn has_empty_cell(text: &str) -> bool {
    text.starts_with('\t') || text.contains("\t\t")
}

fn shape_of(order: &str) -> Option<Shape> {
    let order = order.parse().ok().filter(|_| !order.starts_with(['0', '+']))?;
    Shape::new(order, order).ok()
}

#[derive(Default)]
struct Instance {
    /// The two numbers of the header, and then the cells.
    tokens: Vec<Token>,
    shape: Option<Shape>,
    /// Where each line of cells starts, and how many it has.
    rows: Vec<(Place, usize)>,
}

impl Section for Instance {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        let text = line.content();
        let words = || text.split_whitespace().take(MOST_TOKENS + 2);
        let Some(first) = words().next() else { return Taken::AndGoesOn };
        let is_asked = records.is_format_asked;
        let fits = match self.tokens.len() {
            0 => true,
            1 => is_asked || is_number(first) && first.len() < 4 && words().count() == 1,
            _ => {
                first.len() < 4
                    && (words().count() > 1 || self.rows.last().is_none_or(|row| row.1 == 1))
            }
        };
        if !fits || !is_asked && has_empty_cell(text) {
            return Taken::Not;
        }
        if self.tokens.is_empty() {
            self.shape = shape_of(first);
        }
        if self.tokens.len() >= 2 {
            self.rows.push((line.place, words().count()));
        }
        let mut locator = Locator::new(text, line.place);
        self.tokens.extend(words().map(|word| Token::new(locator.of(word), word)));
        let is_whole = self.shape.is_none_or(|shape| {
            self.tokens.len() >= shape.cell_count() + 2
                || self.is_in_rows(shape) && self.rows.len() == shape.rows()
        });
        if is_whole { Taken::AndEnds } else { Taken::AndGoesOn }
    }

    /// A number by itself may be a title, and two may be the first rows of a sheet.
    fn is_sure(&self) -> bool {
        self.tokens.len() > 2
    }

    fn end(&mut self, records: &mut Records) {
        let Some(first) = self.tokens.first() else { return };
        let draft = self.check_rows().and_then(|shape| {
            let hints = records.hints.or_shape(Some(shape));
            let cells = self.tokens.get(2..).unwrap_or_default();
            cells::read_flat(first.place, cells, Spelling::Numbers, &hints)
        });
        records.push_grid(first.place.line, draft);
    }
}

impl Instance {
    fn is_in_rows(&self, shape: Shape) -> bool {
        self.rows.iter().filter(|row| row.1 == shape.columns()).count() * 2 > self.rows.len()
    }

    fn check_rows(&self) -> Result<Shape, ReadError> {
        let order = &self.tokens[0];
        let shape = self.shape.ok_or_else(|| {
            let found = order.quoted();
            order
                .place
                .error(format!("expected the side of a box, from 2 to 10, but found {found}"))
        })?;
        let side = shape.rows();
        match self.rows.iter().find(|row| row.1 != side).filter(|_| self.is_in_rows(shape)) {
            None => Ok(shape),
            Some((place, found)) => {
                Err(place.error(format!("found {found} cells in this row, expected {side}")))
            }
        }
    }
}
