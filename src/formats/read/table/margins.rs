//! Finding the board in a sheet, where an empty row or column could be a margin or part of it.

use std::ops::Range;

use super::board::Board;
use super::cut::{Context, Cut, Found};
use super::layout::{Layout, has_repeat};
use super::sheet::{Placement, Sheet};
use crate::formats::ReadError;
use crate::formats::read::token::Token;
use crate::grid::Shape;

/// Where a header has shown the board to start.
pub(super) struct Anchor {
    pub top: usize,
    pub columns: Option<Range<usize>>,
}

pub(super) fn find(layout: &Layout<'_>, context: Context<'_>) -> Cut {
    let sheet = Sheet::of(layout, 0, context.is_ended);
    let (count, width) = (sheet.rows.len(), sheet.inside.len());
    if count == 0 || sheet.is_note(0, width.max(count)) {
        return Cut::line(layout);
    }
    // After the last puzzle, or above one, so many empty rows are only that.
    let is_blank_board = count == width && (context.is_first || sheet.inside.start > 0);
    let spare = match sheet.leading == count {
        true if !is_blank_board => count,
        _ => sheet.leading.saturating_sub(width),
    };
    if spare > 0 && !sheet.is_stripped {
        return Cut::rows(layout, sheet.rows_in(layout, spare), Found::Decoration);
    }
    cut(layout, &sheet, context)
}

pub(super) fn find_under(header: Anchor, layout: &Layout<'_>, context: Context<'_>) -> Cut {
    let mut sheet = Sheet::of(layout, header.top, context.is_ended);
    if sheet.rows.is_empty() {
        return Cut::rows(layout, header.top, Found::Decoration);
    }
    let holds_all = |columns: &Range<usize>| sheet.used.clone().all(|used| columns.contains(&used));
    sheet.inside = header.columns.filter(holds_all).unwrap_or(sheet.inside);
    sheet.leading = 0;
    cut(layout, &sheet, context)
}

fn cut(layout: &Layout<'_>, sheet: &Sheet<'_>, context: Context<'_>) -> Cut {
    match sheet.choose(context.hints.side()) {
        Ok((placement, doubt)) => {
            let count = sheet.rows_in(layout, placement.rows[placement.rows.len() - 1] + 1);
            let board = sheet
                .check_even(&placement.rows)
                .and_then(|()| Board::of(sheet.strips(&placement)));
            Cut::board(layout, count, board).with_doubt(doubt)
        }
        Err(error) => {
            let (count, width) = (sheet.rows.len(), sheet.inside.len().max(1));
            let rows =
                if count < sheet.leading + 2 * width { count } else { sheet.leading + width };
            let uneven = sheet.check_even(&Vec::from_iter(0..rows)).err();
            Cut::board(layout, sheet.rows_in(layout, rows), Err(uneven.unwrap_or(error)))
        }
    }
}

impl Sheet<'_> {
    /// The board, with a doubt if another placement was possible.
    fn choose(&self, asked: Option<usize>) -> Result<(Placement, Option<String>), ReadError> {
        let (width, count) = (self.inside.len(), self.rows.len());
        let sides = asked.map_or_else(|| self.sides(), |side| vec![side]);
        let mut fitting =
            sides.iter().map(|&side| self.placements(side)).filter(|found| !found.is_empty());
        let Some(mut placements) = fitting.next() else { return Err(self.misfit()) };
        let side = placements[0].rows.len();
        let is_guessed = placements.len() > 1;
        if is_guessed && side < width {
            // A spreadsheet saves its margins above and to the left alone.
            placements.retain(|placement| !self.clashes(placement));
            let is_last = |placement: &Placement| {
                placement.rows[0] > 0
                    && placement.rows[side - 1] + 1 == count
                    && placement.columns[side - 1] + 1 == self.inside.end
            };
            if placements.iter().any(is_last) {
                placements.retain(is_last);
            }
        }
        let Some(placement) = placements.pop().filter(|_| placements.is_empty()) else {
            return Err(self.ambiguity(if side < width { "rows and columns" } else { "rows" }));
        };
        let (top, left) = (placement.rows[0], placement.columns[0]);
        let is_doubted = is_guessed || self.is_open_to_doubt(&placement);
        let doubt = is_doubted.then(|| {
            let (line, column) = (self.rows[top].0.row.place.line, left - self.inside.start + 1);
            format!(
                "empty cells leave the margins open: this is read as a {side}x{side} board from cell {column} of line {line}"
            )
        });
        Ok((placement, doubt))
    }

    /// Whether the only placement that fits could still be another board than was meant.
    fn is_open_to_doubt(&self, Placement { rows, columns }: &Placement) -> bool {
        let (side, highest, top, left) = (rows.len(), self.highest(), rows[0], columns[0]);
        let pitch = Shape::with_side(side).map_or(side, Shape::box_rows);
        let skips_a_row = rows[side - 1] - top >= side && *rows != spaced(top, side, pitch);
        let is_rare = side.isqrt().pow(2) != side && side > 9 && self.used.len() < side;
        let could_be_smaller = (Shape::MIN_SIDE..side).contains(&highest)
            && (is_rare || self.placements(highest).len() == 1);
        // A spreadsheet does not save an empty last row or column, so a margin may take its place.
        let could_be_shifted = (top > 0) != (left > 0) && self.leading > 0 && self.used.start > 0;
        let has_no_margins = self.inside.start > 0 && self.inside.len() == side;
        skips_a_row
            || !has_no_margins
                && (could_be_smaller || could_be_shifted || side < 9 && self.inside.len() == 9)
    }

    /// The highest digit that a board in this sheet could have.
    fn highest(&self) -> usize {
        let rows = 0..self.rows.len().min(self.leading + self.inside.len());
        let value = |(_, cell): (usize, &Token)| match cell.number()? {
            number if number <= self.inside.len().max(9) => Some(number),
            _ => Some(cell.candidates(9)?.last()?.get().into()),
        };
        rows.flat_map(|number| self.cells(number)).filter_map(value).max().unwrap_or(0)
    }

    /// The sides that the board may have, the likeliest first. A puzzle with one solution lacks at
    /// most one digit, and square sides are the commonest.
    fn sides(&self) -> Vec<usize> {
        let (width, highest) = (self.inside.len(), self.highest());
        let is_square = |side: usize| side.isqrt().pow(2) == side;
        let is_small = highest <= 9 && self.used.len() <= 9 && width > 9;
        let whole = Some(width).filter(|&width| is_square(width) && !is_small);
        let by_digits =
            if is_square(highest + 1) { [highest + 1, highest] } else { [highest, highest + 1] };
        let smaller = (self.used.len().max(highest)..width)
            .rev()
            .filter(|&side| is_square(side) && side + 3 >= width);
        let likely = whole.into_iter().chain(by_digits).chain(smaller);
        let has_boxes = |side: &usize| Shape::with_side(*side).is_ok();
        let rest = (self.used.len().max(highest)..width).filter(has_boxes).take(1);
        likely
            .filter(has_boxes)
            .chain([width])
            .chain(rest)
            .filter(|&side| side >= Shape::MIN_SIDE)
            .collect()
    }

    fn placements(&self, side: usize) -> Vec<Placement> {
        let columns = self.column_choices(side);
        let rows = if columns.is_empty() { Vec::new() } else { self.row_choices(side) };
        let with_columns = |rows: Vec<usize>| {
            columns
                .iter()
                .map(move |columns| Placement { rows: rows.clone(), columns: columns.clone() })
        };
        rows.into_iter().flat_map(with_columns).collect()
    }

    fn column_choices(&self, side: usize) -> Vec<Vec<usize>> {
        let pitch = Shape::with_side(side).map_or(side, Shape::box_columns);
        let is_spaced = self.used.len() > side;
        let length = if is_spaced { side + side / pitch - 1 } else { side };
        let end = if self.is_stripped { self.inside.end.max(length) } else { self.inside.end };
        let lefts = self.inside.start..(end + 1).saturating_sub(length);
        let choice = |left| {
            if is_spaced { spaced(left, side, pitch) } else { (left..left + side).collect() }
        };
        let holds_all = |columns: &Vec<usize>| {
            let rows = 0..self.rows.len().min(self.leading + side);
            rows.flat_map(|number| self.cells(number))
                .all(|(column, _)| columns.binary_search(&column).is_ok())
        };
        lefts.map(choice).filter(holds_all).collect()
    }

    fn row_choices(&self, side: usize) -> Vec<Vec<usize>> {
        let count = self.rows.len();
        let is_spare = |number: usize| self.is_empty(number) || self.is_note(number, side);
        // What is left over must be a board too, so it cannot be only a few rows.
        let ends_at = |end: usize| match self.rows.get(end) {
            None => end == count,
            Some((next, _)) => {
                (is_spare(end) || next.gaps > 0)
                    && (count - end >= side || (end..count).all(is_spare))
            }
        };
        let is_one_board = |top: usize| {
            !(top..top + side).all(is_spare)
                && !has_repeat((top..top + side).flat_map(|number| self.cells(number)))
        };
        let are_back_to_back = |top: usize| {
            let is_exact = !self.is_ended || (count - top).is_multiple_of(side);
            let has_no_empty_row = || !(0..side).any(|number| self.is_empty(number));
            count > top + side + 2 && has_no_empty_row()
                || count >= top + 2 * side
                    && is_exact
                    && (top..=count - side).step_by(side).all(is_one_board)
        };
        let tops = 0..=self.leading.min(count);
        let holds_a_row = |top: usize| top + side > self.leading || self.leading == count;
        // Boards without a row between them have a margin above only if nothing else fits.
        let needs_no_margin = tops.clone().any(|top| holds_a_row(top) && ends_at(top + side))
            || self.inside.len() == side && are_back_to_back(0);
        // An empty row after each of the next two boards shows that all of them stand apart.
        let stand_apart =
            (1..=self.leading).any(|top| ends_at(top + side) && ends_at(top + 2 * side + 1));
        let is_start = |&top: &usize| {
            top + side <= count
                && holds_a_row(top)
                && (ends_at(top + side)
                    || !stand_apart && (top == 0 || !needs_no_margin) && are_back_to_back(top))
        };
        let plain: Vec<Vec<usize>> =
            tops.clone().filter(is_start).map(|top| (top..top + side).collect()).collect();
        if !plain.is_empty() {
            return plain;
        }
        // Empty rows may part the bands, or stray into a board that has no empty row of its own.
        let pitch = Shape::with_side(side).map_or(side, Shape::box_rows);
        let is_whole = |rows: &Vec<usize>| {
            let end = rows.last().map_or(0, |last| last + 1);
            rows.len() == side
                && end <= count
                && ends_at(end)
                && (0..end).all(|number| rows.contains(&number) || self.is_empty(number))
        };
        let banded: Vec<_> = tops.map(|top| spaced(top, side, pitch)).filter(is_whole).collect();
        let filled = (0..count).filter(|&number| !self.is_empty(number)).take(side).collect();
        if banded.is_empty() { Some(filled).into_iter().filter(is_whole).collect() } else { banded }
    }

    fn clashes(&self, placement: &Placement) -> bool {
        let Ok(shape) = Shape::with_side(placement.rows.len()) else { return false };
        let strips = self.strips(placement);
        let boxes = shape.cells().map(|cell| shape.box_of(cell));
        has_repeat(boxes.zip(strips.iter().flat_map(|strip| &strip.cells)))
    }
}

/// So many places from `start` on, with one left out after every `pitch`.
fn spaced(start: usize, count: usize, pitch: usize) -> Vec<usize> {
    (0..count).map(|at| start + at + at / pitch).collect()
}
