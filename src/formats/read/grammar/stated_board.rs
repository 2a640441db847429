//! Bare rows or lines of a board that is not standard, whose shape the caller has stated.

use crate::formats::read::format::{InputFormat, Section, Syntax, Taken};
use crate::formats::read::other_boards;
use crate::formats::read::records::Records;
use crate::formats::read::text::{Line, Place};
use crate::formats::read::token::Token;

pub(in crate::formats::read) const FORMAT: InputFormat = InputFormat {
    name: "board",
    summary: "the rows or the line of a board that is not standard, if its shape is given",
    syntax: Syntax::Sections { starts, open: || Box::new(Cells::default()) },
};

/// Text that has letters is a title or a header, unless those are the board's symbols.
fn starts(line: &Line<'_>, records: &Records) -> bool {
    let is_cell = |symbol: char| {
        records.hints.alphabet.as_ref().is_some_and(|own| own.digit(symbol).is_some())
    };
    records.hints.other_board().is_some()
        && !line.is_blank()
        && !other_boards::is_ruling(line.text)
        && line.content().chars().all(|symbol| !symbol.is_alphabetic() || is_cell(symbol))
}

#[derive(Default)]
struct Cells {
    tokens: Vec<Token>,
    start: Option<Place>,
}

impl Section for Cells {
    fn read(&mut self, line: &Line<'_>, records: &mut Records) -> Taken {
        let Some(shape) = records.hints.other_board() else {
            records.push_fault(
                line.place.error("this format needs the shape of a board that is not standard"),
            );
            return Taken::AndEnds;
        };
        let row = other_boards::tokens(line.content(), line.place, shape, &records.hints);
        // A whole puzzle on a line is never the rest of another.
        if self.start.is_some() && row.len() >= shape.cell_count() {
            return Taken::Not;
        }
        self.start.get_or_insert(line.place);
        self.tokens.extend(row);
        let is_whole = self.tokens.len() >= shape.cell_count();
        if is_whole || self.tokens.len() > shape.columns() && self.start == Some(line.place) {
            Taken::AndEnds
        } else {
            Taken::AndGoesOn
        }
    }

    fn end(&mut self, records: &mut Records) {
        if let Some((start, shape)) = self.start.zip(records.hints.other_board()) {
            records.push_grid(
                start.line,
                other_boards::read(start, &self.tokens, shape, &records.hints),
            );
        }
    }
}
