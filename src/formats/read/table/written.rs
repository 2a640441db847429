//! A grid whose blanks are written out, so that only its first and last rows are to be found. A
//! faulty grid is one error, and takes no row from the next.

use std::ops::Range;

use super::board::{Board, Strip};
use super::cut::{Cut, Found};
use super::layout::{Layout, Placed};
use super::row::column_labels;
use crate::grid::Shape;

/// The most lines of figures that are looked for above a grid, or taken for its own under it.
const MOST_TITLES: usize = 4;
const MOST_EXTRA_ROWS: usize = 2;

pub(super) fn find(layout: &Layout<'_>) -> Cut {
    let line = Cut::line(layout);
    let is_title = matches!(line.found, Found::Line { could_be_title: true });
    let titles = count_titles(layout);
    match (1..=titles).rfind(|&skipped| is_grid_without(layout, skipped)) {
        Some(skipped) if !is_title => grid(layout, skipped),
        Some(_) => line,
        None if is_title && layout.width(layout.row(0)).abs_diff(layout.side) > 1 => line,
        None => grid(layout, count_rows(layout)),
    }
}

/// The cells of a row, without so many labels at its start.
pub(super) fn strip(layout: &Layout<'_>, number: usize, labels: usize) -> Strip {
    let row = layout.row(number);
    let margin = row.cells.iter().take_while(|cell| cell.is_nothing()).count();
    let cells = layout.cells(row).skip(labels).cloned().collect();
    Strip::new(layout.rows[number], margin + labels, cells)
}

/// How many rows at the front could be titles of the rows under them.
pub(super) fn count_titles(layout: &Layout<'_>) -> usize {
    let could_be_title = |&number: &usize| !layout.fits(number) || layout.row(number).is_doubtful;
    let titles = (0..layout.rows.len().min(MOST_TITLES)).take_while(could_be_title).count();
    let side = layout.side.max(Shape::MIN_SIDE);
    let is_grid_of_letters = layout.ends_after(side)
        && (0..side).all(|number| layout.fits(number) && layout.row(number).is_doubtful);
    if titles < layout.rows.len() && !is_grid_of_letters { titles } else { 0 }
}

fn grid(layout: &Layout<'_>, count: usize) -> Cut {
    let is_doubtful = |number: usize| layout.row(number).is_doubtful;
    if count == 1
        || layout.side < Shape::MIN_SIDE
        || (count < Shape::MIN_SIDE && (0..count).all(is_doubtful))
    {
        return Cut::line(layout);
    }
    Cut::board(
        layout,
        count,
        Board::of((0..count).map(|number| strip(layout, number, 0)).collect()),
    )
}

fn belong_together(layout: &Layout<'_>, rows: Range<usize>) -> bool {
    rows.clone().filter(|&number| !layout.fits(number)).count() <= 1 && layout.belong_together(rows)
}

/// Whether the rows after the first `skipped` make a better grid than those with them.
fn is_grid_without(layout: &Layout<'_>, skipped: usize) -> bool {
    let (side, end) = (layout.side, skipped + layout.side);
    if side < Shape::MIN_SIDE || !layout.ends_after(end) || !layout.fits(end - 1) {
        return false;
    }
    let has_gap = (side..end).any(|number| layout.rows[number].gaps > 0);
    !has_gap || belong_together(layout, skipped..end)
}

/// The rows of the first grid. Empty lines may part its bands, stray into it, or follow it when it
/// lacks some rows.
fn count_rows(layout: &Layout<'_>) -> usize {
    let (side, count) = (layout.side.max(1), layout.rows.len().min(layout.side.max(1)));
    let gaps: Vec<usize> = (1..count).filter(|&number| layout.rows[number].gaps > 0).collect();
    let Some(&band) = gaps.first() else { return count + count_extra_rows(layout) };
    let is_banded =
        side.is_multiple_of(band) && gaps.iter().copied().eq((band..side).step_by(band));
    // A single gap could also be the one after half a grid.
    let is_whole = (is_banded && gaps.len() > 1)
        || (layout.ends_after(side) && (is_banded || belong_together(layout, 0..count)));
    if count == side && is_whole {
        // Before a further band, the rows would rather start the next grid.
        let end = side + count_extra_rows(layout);
        return if end < layout.rows.len() && layout.fits(end) { side } else { end };
    }
    let mut ends = gaps.iter().copied().chain((count < side).then_some(count));
    ends.rfind(|&end| belong_together(layout, 0..end)).unwrap_or(band)
}

/// A row too many may stand anywhere in a grid, so the rows above it are no puzzle either.
fn count_extra_rows(layout: &Layout<'_>) -> usize {
    let side = layout.side;
    let is_footer = || layout.rows.get(side).is_some_and(|next| column_labels(next.row).is_some());
    // A row of another width may be the next grid's, with a slip in it.
    let is_row = |next: &Placed<'_>| next.gaps == 0 && layout.width(next.row) * 2 > side;
    let ends_after =
        |count: usize| layout.ends_after(count) && !layout.rows.get(count).is_some_and(is_row);
    let is_extra = |&extra: &usize| {
        ends_after(side + extra) && (side..side + extra).all(|number| !layout.ends_after(number))
    };
    (0..=MOST_EXTRA_ROWS).find(is_extra).filter(|_| !is_footer()).unwrap_or(0)
}
