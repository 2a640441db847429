//! A board under labels for its columns, beside labels for its rows, or both.

use std::ops::Range;

use super::cut::{Context, Cut, Found};
use super::layout::Layout;
use super::row::{LETTER, column_labels, count_labels, label};
use super::sheet::{self, Anchor};
use super::written;
use crate::formats::read::token::Token;
use crate::grid::Shape;

/// `None` if the front of the table has no labels.
pub(super) fn find(layout: &Layout<'_>, context: Context<'_>) -> Option<Cut> {
    let top = (0..layout.rows.len()).find(|&number| !layout.row(number).is_empty())?;
    let Some(header) = column_labels(layout.row(top)) else {
        return with_row_labels(layout, top).or_else(|| under_empty_header(layout, context));
    };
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
    let doubt = match is_header(layout, top, &header) {
        Verdict::Row => return with_row_labels(layout, top),
        Verdict::Header => None,
        Verdict::LikelyHeader => Some(format!(
            "line {} is taken for labels of the columns, not for givens",
            layout.row(top).place.line
        )),
    };
    let next = layout.rows.get(top + 1).map(|next| next.row);
    let is_above_sheet = next.is_some_and(|next| {
        next.delimiter == layout.row(top).delimiter && column_labels(next).is_none_or(|_| side > 9)
    });
    if !(layout.is_sheet && is_above_sheet) || side > Shape::MAX_SIDE || side == 81 {
        return Some(Cut::rows(layout, top + 1, Found::Decoration));
    }
    let anchor = Anchor { top: top + 1, columns: Some(left..left + side) };
    Some(sheet::find(layout, Some(anchor), context).with_doubt(doubt))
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
        Some(("", _)) => {
            corner.is_some_and(|corner| corner.word().is_some() && corner.number().is_none())
        }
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
    let is_apart = column_labels(next.row).is_some()
        || next.gaps > 0 && layout.rows.get(top + 2).is_none_or(|third| third.gaps == 0);
    let (as_row, as_header) = (top..top + side, top + 1..top + side + 1);
    let is_whole =
        |rows: &Range<usize>| rows.end <= layout.rows.len() && layout.belong_together(rows.clone());
    // So many givens would hardly all miss the labels of their columns.
    let has_few_givens = || below().filter(|cell| !cell.is_blank()).count() < 3 * side;
    match (layout.ends_after(as_row.end), layout.ends_after(as_header.end)) {
        (false, true) => Verdict::Header,
        (true, false) if is_whole(&as_row) || !is_apart || next.gaps == 0 => Verdict::Row,
        _ if is_unlike || is_apart || is_whole(&as_header) && !is_whole(&as_row) => Verdict::Header,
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
    Some(Cut::board(layout, end, strips.collect()))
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
        .then(|| sheet::find(layout, Some(Anchor { top: 1, columns: None }), context))
}
