//! A board under labels for its columns, beside labels for its rows, or both.

use std::ops::Range;

use super::board::Board;
use super::cut::{Context, Cut, Found};
use super::layout::Layout;
use super::margins::{self, Anchor};
use super::row::{LETTER, column_labels, count_labels, is_row_label, label};
use super::{sheet, written};
use crate::formats::read::token::{Token, Wholeness};
use crate::grid::Shape;

/// `None` if the front of the table has no labels.
pub(super) fn find(layout: &Layout<'_>, context: Context<'_>) -> Option<Cut> {
    let top = (0..layout.rows.len()).find(|&number| !layout.row(number).is_empty())?;
    let Some(header) = column_labels(layout.row(top)) else {
        return with_row_labels(layout, top).or_else(|| under_empty_header(layout, context));
    };
    let are_labels = |number: usize| {
        layout.rows.get(number).is_some_and(|next| column_labels(next.row).is_some())
    };
    // In a list of puzzles it is a faulty one, and no board has three headers.
    if context.is_after_line && layout.rows.len() == top + 1
        || are_labels(top + 1) && are_labels(top + 2)
    {
        return None;
    }
    let left = layout.row(top).cells.iter().position(|cell| std::ptr::eq(cell, header[0]))?;
    // In a sheet, what stands under a column's label is no row's label.
    let is_under_label = layout.rows.get(top + 1).is_some_and(|next| {
        let is_aligned =
            next.row.delimiter.is_some() && next.row.cells.len() == layout.row(top).cells.len();
        is_aligned
            && next.row.cells[..left].iter().all(Token::is_nothing)
            && label(header[0]) != Some(("", 0))
    });
    if let Some(cut) = with_row_labels(layout, top + 1).filter(|_| !is_under_label) {
        return Some(cut);
    }
    let side = header.len();
    if layout.is_sheet && !spans_sheet(layout, top, &header) {
        return with_row_labels(layout, top);
    }
    let doubt = match is_header(layout, top, &header) {
        Verdict::Row => return with_row_labels(layout, top),
        Verdict::Header => None,
        Verdict::LikelyHeader => Some(format!(
            "line {} is taken for labels of the columns, not for givens",
            layout.row(top).place.line
        )),
    };
    let next = layout.rows.get(top + 1).map(|next| next.row);
    let labelled =
        count_labels(layout.rows[top + 1..].iter().filter_map(|below| below.row.written().next()));
    if !layout.is_sheet
        && layout.side == side + 1
        && labelled >= Shape::MIN_SIDE
        && labelled != side
    {
        let cause = format!("the labels count {side} columns, but {labelled} rows");
        let count =
            (top + 1 + labelled..).find(|&count| layout.ends_after(count)).unwrap_or_default();
        return Some(Cut::board(layout, count, Err(layout.row(top).place.error(cause))));
    }
    let is_above_sheet = next.is_some_and(|next| {
        next.delimiter == layout.row(top).delimiter
            && column_labels(next).is_none_or(|own| own.len() != side)
    });
    if !(layout.is_sheet && is_above_sheet)
        || side > Shape::MAX_SIDE
        || next.is_some_and(|next| next.wholeness == Wholeness::Sure)
    {
        return Some(Cut::rows(layout, top + 1, Found::Decoration));
    }
    let anchor = Anchor { top: top + 1, columns: Some(left..left + side) };
    Some(margins::find_under(anchor, layout, context).with_doubt(doubt))
}

/// Whether numbers could label the sheet under them, rather than be a few givens that count up.
fn spans_sheet(layout: &Layout<'_>, top: usize, labels: &[&Token]) -> bool {
    let header = layout.row(top);
    let is_labelled = |(column, cell): (usize, &Token)| {
        cell.is_nothing()
            || cell.is_text()
            || header.cells.get(column).is_some_and(|own| !own.is_nothing())
    };
    let mut below = layout.rows[top + 1..]
        .iter()
        .take(layout.side)
        .map(|below| below.row)
        .filter(|row| row.delimiter == header.delimiter);
    let is_square = layout.rows.len() == layout.side && labels.len() + 1 >= layout.side && top == 0;
    let lacks_last =
        labels.len() + 1 == layout.side && header.cells.last().is_some_and(Token::is_nothing);
    let is_row = header.delimiter != Some('|') && (is_square || lacks_last && layout.side == 9);
    labels[0].number().is_none()
        || header.delimiter.is_none()
        || !is_row && below.all(|row| row.cells.iter().enumerate().all(is_labelled))
}

enum Verdict {
    Header,
    LikelyHeader,
    /// It is a row of givens that happen to count up.
    Row,
}

fn is_header(layout: &Layout<'_>, top: usize, labels: &[&Token]) -> Verdict {
    let (row, side) = (layout.row(top), labels.len());
    let Some(next) = layout.rows.get(top + 1) else { return Verdict::Header };
    let below = || layout.rows[top + 1..].iter().take(side).flat_map(|below| below.row.written());
    let corner = row.written().next().filter(|_| row.written().count() > side);
    let cannot_be_cells = match label(labels[0]) {
        Some(("", _)) => corner.is_some_and(|corner| {
            corner.word().is_some() && corner.number().is_none() && !is_row_label(corner)
        }),
        Some((LETTER, _)) => corner.is_none() && below().any(|cell| cell.number() > Some(0)),
        _ => true,
    };
    if cannot_be_cells || corner.is_some() {
        return if cannot_be_cells { Verdict::Header } else { Verdict::Row };
    }
    let is_unlike = next.row.cells.len() >= Shape::MIN_SIDE
        && (row.spelling != next.row.spelling
            || layout.is_sheet && row.delimiter != next.row.delimiter);
    // It may stand under the board above, or apart from its own.
    let is_apart = column_labels(next.row).is_some_and(|own| own.len() == side)
        || next.gaps > 0 && layout.rows.get(top + 2).is_none_or(|third| third.gaps == 0);
    let (as_row, as_header) = (top..top + side, top + 1..top + side + 1);
    let is_whole =
        |rows: &Range<usize>| rows.end <= layout.rows.len() && layout.belong_together(rows.clone());
    // So many givens would hardly all miss the labels of their columns.
    let has_few_givens = || below().filter(|cell| !cell.is_blank()).count() < 3 * side;
    let is_repeated = layout
        .rows
        .get(as_header.end)
        .is_some_and(|later| column_labels(later.row).is_some_and(|own| own.len() == side));
    match (layout.ends_after(as_row.end), layout.ends_after(as_header.end) || is_repeated) {
        (false, true) => Verdict::Header,
        (true, false) if is_whole(&as_row) || !is_apart || next.gaps == 0 => Verdict::Row,
        _ if is_unlike || is_apart || is_repeated || is_whole(&as_header) && !is_whole(&as_row) => {
            Verdict::Header
        }
        (true, true) if layout.rows.len() == as_header.end && has_few_givens() => {
            Verdict::LikelyHeader
        }
        _ => Verdict::Row,
    }
}

/// The board whose rows, from this one, each start with a label.
fn with_row_labels(layout: &Layout<'_>, top: usize) -> Option<Cut> {
    let rows: Vec<usize> = (top..layout.rows.len())
        .filter(|&number| !layout.row(number).is_empty())
        .take(Shape::MAX_SIDE + 1)
        .collect();
    let column_of =
        |number: usize| layout.row(number).cells.iter().position(|cell| !cell.is_nothing());
    let column = column_of(*rows.first()?)?;
    let aligned =
        rows.iter().take_while(|&&number| !layout.is_sheet || column_of(number) == Some(column));
    let side = count_labels(aligned.filter_map(|&number| layout.row(number).written().next()));
    let rows = rows.get(..side).filter(|_| side >= Shape::MIN_SIDE)?;
    let end = rows[side - 1] + 1;

    let first = |number: usize| layout.row(number).written().next();
    let starts_anew = layout.rows.get(end).is_some_and(|next| {
        column_labels(next.row).is_some()
            || first(end).map(|cell| &cell.text) == first(rows[0]).map(|cell| &cell.text)
    });
    let has_right_labels =
        count_labels(rows.iter().filter_map(|&number| layout.row(number).written().next_back()))
            == side
            && rows.iter().all(|&number| layout.cells(layout.row(number)).count() > side + 1);
    let spare = 1 + usize::from(has_right_labels);
    let has_room = |&&number: &&usize| match layout.is_sheet {
        true => {
            layout.row(number).cells.len()
                > column + side + usize::from(layout.row(number).delimiter == Some('|'))
                || layout.row(number).delimiter == Some('\t') && layout.side != side
        }
        false => layout.width(layout.row(number)) == side + spare,
    };
    let is_named = first(rows[0]).is_some_and(|cell| cell.number().is_none());
    let is_square_sheet =
        layout.is_sheet && !is_named && layout.rows.len() == layout.side && top == 0;
    if rows.iter().filter(has_room).count() * 2 <= side
        || is_square_sheet
        || !(starts_anew || layout.ends_after(end))
    {
        return None;
    }
    let strips = rows.iter().map(|&number| match layout.is_sheet {
        true => sheet::strip(layout.rows[number], column + 1..column + 1 + side, has_right_labels),
        false => {
            let mut strip = written::strip(layout, number, 1);
            strip.cells.truncate(strip.cells.len().saturating_sub(spare - 1));
            strip
        }
    });
    // In a sheet, a few givens that count up are no labels for the wide rows beside them.
    let board = Some(Board::of(strips.collect()))
        .filter(|board| board.is_ok() || is_named || !layout.is_sheet)?;
    Some(Cut::board(layout, end, board))
}

/// A Markdown table must have a header, so that of a board is often empty.
fn under_empty_header(layout: &Layout<'_>, context: Context<'_>) -> Option<Cut> {
    let [header, first, rest @ ..] = &layout.rows[..] else { return None };
    let side = header.row.cells.len().checked_sub(2)?;
    let is_markdown = header.row.is_empty()
        && header.row.delimiter == Some('|')
        && header.ruling.is_none()
        && first.ruling.is_some()
        && rest.first().is_some_and(|second| second.ruling.is_none());
    let has_all_rows = layout.rows.len() > side && layout.rows[side].gaps == 0;
    (is_markdown && has_all_rows)
        .then(|| margins::find_under(Anchor { top: 1, columns: None }, layout, context))
}
