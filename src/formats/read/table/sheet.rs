//! A board in a sheet or a frame, where a blank is an empty cell and so looks like a margin.

use std::ops::Range;

use super::board::{Board, Strip};
use super::cut::{Context, Cut, Found};
use super::layout::{Layout, Placed, has_repeat};
use super::row::{Part, Row};
use crate::formats::ReadError;
use crate::formats::read::cells::{self, commonest};
use crate::formats::read::token::Token;
use crate::grid::Shape;

/// Where a header has shown the board to start.
pub(super) struct Anchor {
    pub top: usize,
    pub columns: Option<Range<usize>>,
}

/// The rows and the columns of a sheet that would make a board.
struct Placement {
    rows: Vec<usize>,
    columns: Vec<usize>,
}

struct Sheet<'a> {
    /// An empty line has the row under it, or the last, and no cells.
    rows: Vec<(Placed<'a>, &'a [Token])>,
    /// The columns inside any frame, and those of them in which something stands.
    inside: Range<usize>,
    used: Range<usize>,
    /// The empty rows at the top, which may be a margin.
    leading: usize,
    /// Whether an editor has taken the tabs off the ends of the rows.
    is_stripped: bool,
    is_ended: bool,
}

pub(super) fn find(layout: &Layout<'_>, anchor: Option<Anchor>, context: Context<'_>) -> Cut {
    let top = anchor.as_ref().map_or(0, |anchor| anchor.top);
    let mut sheet = Sheet::of(layout, top, context.is_ended);
    let (count, width) = (sheet.rows.len(), sheet.inside.len());
    if count == 0 || top == 0 && sheet.is_note(0, width.max(count)) {
        return if top == 0 {
            Cut::line(layout)
        } else {
            Cut::rows(layout, top, Found::Decoration)
        };
    }
    let taken =
        |rows: usize| layout.rows.partition_point(|placed| placed.at <= sheet_end(&sheet, rows));
    // After the last puzzle, or above one, so many empty rows are only that.
    let is_blank_board = count == width && (context.is_first || width + 2 == sheet.rows[0].1.len());
    if anchor.is_none()
        && !sheet.is_stripped
        && (sheet.leading > width || sheet.leading == count && !is_blank_board)
    {
        let spare = if sheet.leading == count { count } else { sheet.leading - width };
        return Cut::rows(layout, taken(spare), Found::Decoration);
    }
    if let Some(anchor) = anchor {
        sheet.leading = 0;
        sheet.inside = anchor
            .columns
            .filter(|columns| {
                sheet.used.is_empty()
                    || columns.start <= sheet.used.start && sheet.used.end <= columns.end
            })
            .unwrap_or(sheet.inside);
    }
    let taken =
        |rows: usize| layout.rows.partition_point(|placed| placed.at <= sheet_end(&sheet, rows));
    match sheet.choose(context.hints.side()) {
        Ok((placement, doubt)) => {
            let count = taken(placement.rows[placement.rows.len() - 1] + 1);
            let board = sheet
                .check_even(&placement.rows)
                .and_then(|()| Board::of(sheet.strips(&placement)));
            Cut::rows(layout, count, Found::Board { board, is_closed: layout.ends_after(count) })
                .with_doubt(doubt)
        }
        Err(error) => {
            let rows = if count < sheet.leading + 2 * width {
                count
            } else {
                sheet.leading + width.max(1)
            };
            let uneven = sheet.check_even(&Vec::from_iter(0..rows)).err();
            Cut::fault(layout, taken(rows), uneven.unwrap_or(error))
        }
    }
}

/// The last part that the first so many rows of a sheet take up.
fn sheet_end(sheet: &Sheet<'_>, rows: usize) -> usize {
    let real = sheet.rows[..rows].iter().rfind(|(_, cells)| !cells.is_empty());
    real.unwrap_or(&sheet.rows[0]).0.at
}

/// These columns of a labelled row. Any other cell in it makes the strip too long.
pub(super) fn strip(placed: Placed<'_>, columns: Range<usize>, has_right_label: bool) -> Strip {
    let row = placed.row;
    let is_short = row.cells.len() < columns.end && row.delimiter != Some('\t');
    let inside = columns.start..if is_short { row.cells.len() } else { columns.end };
    let beyond = row
        .cells
        .iter()
        .skip(columns.end)
        .filter(|cell| is_used(cell))
        .skip(has_right_label.into());
    let cells = inside.map(|column| cell_at(row, &row.cells, column)).chain(beyond.cloned());
    Strip::new(placed, columns.start, cells.collect())
}

fn cell_at(row: &Row, cells: &[Token], column: usize) -> Token {
    cells.get(column).cloned().unwrap_or_else(|| Token::new(row.place, ""))
}

/// Whether a cell must be on the board. Text may be a note beside it.
fn is_used(cell: &Token) -> bool {
    !cell.is_nothing() && !cell.is_text()
}

impl<'a> Sheet<'a> {
    fn of(layout: &Layout<'a>, top: usize, is_ended: bool) -> Sheet<'a> {
        let all = &layout.rows[top..];
        let delimiter = all.iter().find_map(|placed| placed.row.delimiter);
        let is_own = |placed: &&Placed<'_>| {
            placed.row.delimiter == delimiter
                || delimiter == Some('\t') && placed.row.cells.len() <= 1
        };
        let own = &all[..all.iter().take_while(is_own).count()];
        let lengths = || own.iter().map(|placed| placed.row.cells.len());
        let is_stripped = delimiter == Some('\t')
            && lengths().min() != lengths().max()
            && own
                .iter()
                .all(|placed| placed.row.cells.last().is_some_and(|last| !last.is_nothing()));
        let width = if is_stripped {
            lengths().max().unwrap_or(0)
        } else {
            commonest(lengths().take(layout.side + 1))
        };

        let mut rows = Vec::new();
        let trailing =
            layout.parts.iter().rev().take_while(|part| matches!(part, Part::Gap)).count();
        for &placed in own {
            // An empty line ends the sheet, unless it is a row or parts the bands of a board.
            let is_whole = rows.len() * 2 > width
                && own[1..rows.len().min(own.len())].iter().all(|above| above.gaps == 0);
            if !is_stripped && (placed.gaps > 0 && is_whole || placed.row.delimiter.is_none()) {
                break;
            }
            let placed_alone = Placed { gaps: if is_stripped { 0 } else { placed.gaps }, ..placed };
            rows.extend((0..placed.gaps - placed_alone.gaps).map(|_| (placed_alone, &[][..])));
            rows.push((placed_alone, &placed.row.cells[..]));
        }
        if let Some(&last) = own.last().filter(|_| is_stripped && own.len() == all.len()) {
            rows.extend((0..trailing).map(|_| (Placed { gaps: 0, ..last }, &[][..])));
        }

        let leading =
            rows.iter().take_while(|(_, cells)| cells.iter().all(Token::is_nothing)).count();
        let front = || rows.iter().take(leading + width).map(|&(_, cells)| cells);
        let start = front().filter_map(|cells| cells.iter().position(is_used)).min();
        let end = front().filter_map(|cells| cells.iter().rposition(is_used)).max();
        let used = start.zip(end).map_or(0..0, |(start, end)| start..end + 1);
        let is_framed =
            delimiter == Some('|') && (used.is_empty() || used.start > 0 && used.end < width);
        let inside = if is_framed { 1..width.saturating_sub(1).max(1) } else { 0..width };
        let is_ended = is_ended || rows.len() < all.len();
        Sheet { rows, inside, used, leading, is_stripped, is_ended }
    }

    fn cells(&self, number: usize) -> impl Iterator<Item = (usize, &'a Token)> + use<'a> {
        self.rows[number].1.iter().enumerate().filter(|(_, cell)| is_used(cell))
    }

    fn is_empty(&self, number: usize) -> bool {
        self.cells(number).next().is_none()
    }

    /// Whether the row has one number, which no board of this side has.
    fn is_note(&self, number: usize, side: usize) -> bool {
        let is_large = |cell: &Token| cell.number() > Some(side);
        let lists_candidates = || {
            let others = (0..self.rows.len().min(number + side)).filter(|&other| other != number);
            others.flat_map(|other| self.cells(other)).any(|(_, cell)| is_large(cell))
        };
        let is_off_board = |cell: &Token| {
            is_large(cell) && (cell.candidates(side).is_none() || !lists_candidates())
        };
        matches!(Vec::from_iter(self.cells(number))[..], [(_, cell)] if is_off_board(cell))
    }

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
        let highest = self.highest();
        let is_rare = side.isqrt().pow(2) != side && side > 9 && self.used.len() < side;
        let could_be_smaller = (Shape::MIN_SIDE..side).contains(&highest)
            && (is_rare || self.placements(highest).len() == 1);
        // A spreadsheet does not save an empty last column.
        let could_lack_column = top > 0 && left == 0 && self.used.start > 0 && asked.is_none();
        let is_doubted =
            is_guessed || could_be_smaller || could_lack_column || side < 9 && width == 9;
        let doubt = is_doubted.then(|| {
            let (line, column) = (self.rows[top].0.row.place.line, left - self.inside.start + 1);
            format!(
                "empty cells leave the margins open: this is read as a {side}x{side} board from cell {column} of line {line}"
            )
        });
        Ok((placement, doubt))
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
        let is_start = |&top: &usize| {
            top + side <= count
                && holds_a_row(top)
                && (ends_at(top + side) || are_back_to_back(top))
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

    fn strips(&self, placement: &Placement) -> Vec<Strip> {
        let columns = &placement.columns;
        let strip = |&number: &usize| {
            let (placed, cells) = self.rows[number];
            let cells = columns.iter().map(|&column| cell_at(placed.row, cells, column)).collect();
            let strip = Strip::new(placed, columns[0], cells);
            let is_spaced = columns[columns.len() - 1] - columns[0] >= columns.len();
            if is_spaced { Strip { dividers: Vec::new(), ..strip } } else { strip }
        };
        placement.rows.iter().map(strip).collect()
    }

    /// A row with a delimiter too many or too few has its cells in the wrong places.
    fn check_even(&self, rows: &[usize]) -> Result<(), ReadError> {
        let frame =
            2 * usize::from(self.rows[0].0.row.delimiter == Some('|') && self.inside.start == 1);
        let width = commonest(rows.iter().map(|&number| self.rows[number].1.len()));
        let is_checked = |&&number: &&usize| {
            let (placed, cells) = self.rows[number];
            // The end of the last row goes with the white space, or the comma, at the end of a text.
            let is_trimmed = number + 1 == self.rows.len()
                && cells.len() < width
                && (placed.row.delimiter == Some('\t')
                    || cells.len() + 1 == width && self.used.end < width);
            !self.is_stripped
                && !is_trimmed
                && !self.is_empty(number)
                && !cells.iter().any(Token::is_text)
        };
        let length = |&number: &usize| {
            (self.rows[number].0.row.place, self.rows[number].1.len().saturating_sub(frame))
        };
        let lengths: Vec<_> = rows.iter().filter(is_checked).map(length).collect();
        cells::check_even(&lengths).map(drop)
    }

    /// Why there is no placement.
    fn misfit(&self) -> ReadError {
        let (width, count) = (self.inside.len(), self.rows.len());
        if count > width && (0..count.min(width + 1)).any(|number| self.is_empty(number)) {
            return self.ambiguity("rows");
        }
        let filled = (0..count).filter(|&number| number < width || !self.is_empty(number)).count();
        self.rows[0].0.row.place.error(format!(
            "a grid with {width} cells a row needs {width} rows, but this one has {filled}; a spreadsheet \
             does not save empty rows and columns at its end, so write 0 for each blank there"
        ))
    }

    fn ambiguity(&self, what: &str) -> ReadError {
        let empty = (0..self.rows.len()).find(|&number| self.is_empty(number)).unwrap_or(0);
        self.rows[empty].0.row.place.error(format!(
            "cannot tell which empty {what} belong to the grid; delete the others, or write 0 for each blank"
        ))
    }
}

/// So many places from `start` on, with one left out after every `pitch`.
fn spaced(start: usize, count: usize, pitch: usize) -> Vec<usize> {
    (0..count).map(|at| start + at + at / pitch).collect()
}
