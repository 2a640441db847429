//! Finding the board at the front of a table: by its labels, by its margins, or by counting rows.

use super::board::Board;
use super::cut::{Context, Cut, Found};
use super::layout::Layout;
use super::row::{Part, Row};
use super::{labels, margins, written};
use crate::formats::ReadError;
use crate::formats::read::cells::Hints;
use crate::formats::read::token::Wholeness;
use crate::grid::Shape;

/// How many parts must be known before the front of a table with rows so wide can be told.
pub(in crate::formats::read) fn lookahead(width: usize) -> usize {
    4 * width.clamp(9, Shape::MAX_SIDE + 3) + 8
}

/// What the first of these parts, of which there is at least one, belongs to.
pub(in crate::formats::read) fn front(parts: &[Part], context: Context<'_>) -> Cut {
    let layout = Layout::of(parts);
    if layout.rows.is_empty() {
        return Cut { end: parts.len(), found: Found::Decoration };
    }
    if let Some(cut) = labels::find(&layout, context) {
        return cut;
    }
    match layout.is_sheet {
        _ if are_lines(&layout, context) => Cut::line(&layout),
        true => margins::find(&layout, context),
        false => written::find(&layout),
    }
}

/// Every board in a table that has nothing else.
pub(in crate::formats::read) fn all(
    mut parts: &[Part],
    hints: &Hints,
) -> Vec<Result<Board, ReadError>> {
    let mut boards = Vec::new();
    while let Some(first) = parts.iter().find_map(Part::row) {
        let known = &parts[..parts.len().min(lookahead(first.cells.len()))];
        let (is_ended, is_first) = (known.len() == parts.len(), boards.is_empty());
        let Cut { end, found } =
            front(known, Context { hints, is_ended, is_first, is_after_line: false });
        match (found, parts[end - 1].row()) {
            (Found::Board { board, .. }, _) => boards.push(board),
            (Found::Line { .. }, Some(row)) => boards.push(Board::of_one_row(row, hints)),
            _ => {}
        }
        parts = &parts[end..];
    }
    boards
}

/// Whether the rows at the front are records of their own: small puzzles, text, or lines cut short.
fn are_lines(layout: &Layout<'_>, context: Context<'_>) -> bool {
    let side = layout.side.max(Shape::MIN_SIDE);
    let rows = &layout.rows[..layout.rows.len().min(written::count_titles(layout) + side)];
    let each = || rows.iter().map(|placed| placed.row);
    let count = |is_counted: &dyn Fn(&Row) -> bool| each().filter(|row| is_counted(row)).count();
    let (all, fitting) = (rows.len(), (0..rows.len()).filter(|&at| layout.fits(at)).count());
    let could_be_puzzle = |row: &Row| row.wholeness > Wholeness::No;
    if could_be_puzzle(layout.row(0)) && !layout.fits(0) && layout.row(0).delimiter.is_none() {
        return true;
    }
    let between = &layout.parts[rows[0].at..rows[all - 1].at];
    if between.iter().any(|part| matches!(part, Part::Ruling(_))) {
        return false;
    }
    if all >= side && fitting * 2 > all {
        return Wholeness::outvotes_grid(each().map(|row| row.wholeness))
            || each().all(|row| could_be_puzzle(row) && row.is_one_run());
    }
    let puzzles = count(&|row| {
        could_be_puzzle(row) && (row.wholeness > Wholeness::Blank || row.is_one_run())
    });
    let are_text = count(&|row| row.is_doubtful) * 2 > all && fitting < Shape::MIN_SIDE;
    let are_scraps = each().all(|row| row.is_one_run() || row.cells.len() < Shape::MIN_SIDE)
        && (fitting <= 1
            || layout.side < Shape::MIN_SIDE
            || (context.is_after_line && all * 2 <= side));
    each().all(could_be_puzzle) || puzzles * 2 >= all || are_text || are_scraps && !layout.is_sheet
}
