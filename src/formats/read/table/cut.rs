//! What the front of a table has been found to be.

use super::board::Board;
use super::layout::Layout;
use crate::formats::ReadError;
use crate::formats::read::cells::{Hints, Spelling};
use crate::grid::Shape;

/// The parts before `end` are this, with rulings and empty lines around it.
pub(in crate::formats::read) struct Cut {
    pub end: usize,
    pub found: Found,
}

pub(in crate::formats::read) enum Found {
    /// A board, or what was meant as one. It is closed if no row carries straight on under it.
    Board { board: Result<Board, ReadError>, is_closed: bool },
    /// The last part is a row of no board: a whole puzzle, a faulty one or a title.
    Line { could_be_title: bool },
    /// Labels, margins or rulings.
    Decoration,
}

/// What is known beside the table.
#[derive(Clone, Copy)]
pub(in crate::formats::read) struct Context<'a> {
    pub hints: &'a Hints,
    /// Whether no part follows these.
    pub is_ended: bool,
    pub is_first: bool,
    pub is_after_line: bool,
}

impl Cut {
    /// The board that takes up the first `count` rows of a layout.
    pub(super) fn board(layout: &Layout<'_>, count: usize, board: Result<Board, ReadError>) -> Cut {
        Cut::rows(layout, count, Found::Board { board, is_closed: layout.ends_after(count) })
    }

    /// The first row, as a line by itself. A title has few words, few dots and another width.
    pub(super) fn line(layout: &Layout<'_>) -> Cut {
        let row = layout.row(0);
        let dots = row.written().filter(|cell| cell.is_blank() && cell.symbol() != Some('0'));
        let is_packed = row.spelling == Spelling::Packed;
        let words = if is_packed { row.dividers.len() + 1 } else { row.written().count() };
        let stands_out = !layout.fits(0)
            || layout.rows.len() == 1
            || layout.side < Shape::MIN_SIDE
            || layout.is_sheet;
        let could_be_title = row.is_doubtful
            || stands_out && dots.count() <= 1 && words <= 2 && row.written().count() < 16;
        Cut::rows(layout, 1, Found::Line { could_be_title })
    }

    pub(super) fn rows(layout: &Layout<'_>, count: usize, found: Found) -> Cut {
        Cut { end: layout.rows[count - 1].at + 1, found }
    }

    pub(super) fn with_doubt(mut self, doubt: Option<String>) -> Cut {
        if let Found::Board { board: Ok(board), .. } = &mut self.found {
            board.doubt = board.doubt.take().or(doubt);
        }
        self
    }
}
