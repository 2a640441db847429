//! The rows of a sheet or a frame, in which a blank is an empty cell.

use std::ops::Range;

use super::board::Strip;
use super::layout::{Layout, Placed};
use super::row::{Part, Row, column_labels};
use crate::formats::ReadError;
use crate::formats::read::cells::{self, commonest};
use crate::formats::read::token::Token;

/// The rows and the columns of a sheet that would make a board.
pub(super) struct Placement {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

pub(super) struct Sheet<'a> {
    /// An empty line has the row under it, or the last, and no cells.
    pub rows: Vec<(Placed<'a>, &'a [Token])>,
    /// The columns inside any frame, and those of them in which something stands.
    pub inside: Range<usize>,
    pub used: Range<usize>,
    /// The empty rows at the top, which may be a margin.
    pub leading: usize,
    /// Whether an editor has taken the tabs off the ends of the rows.
    pub is_stripped: bool,
    pub is_ended: bool,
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
    pub fn of(layout: &Layout<'a>, top: usize, is_ended: bool) -> Sheet<'a> {
        let all = &layout.rows[top..];
        let delimiter = all.iter().find_map(|placed| placed.row.delimiter);
        let is_own = |placed: &&Placed<'_>| {
            placed.row.delimiter == delimiter
                || delimiter == Some('\t') && placed.row.cells.len() <= 1
        };
        // Under a header, the next one ends the sheet.
        let labels = top.checked_sub(1).and_then(|above| column_labels(layout.row(above)));
        let is_repeated =
            |side: &usize| all.get(*side).is_some_and(|next| column_labels(next.row).is_some());
        let own =
            &all[..labels.map(|labels| labels.len()).filter(is_repeated).unwrap_or(all.len())];
        let own = &own[..own.iter().take_while(is_own).count()];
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

    /// How many rows of the layout the first so many of these take up.
    pub fn rows_in(&self, layout: &Layout<'_>, count: usize) -> usize {
        let last = self.rows[..count]
            .iter()
            .rfind(|(_, cells)| !cells.is_empty())
            .unwrap_or(&self.rows[0]);
        layout.rows.partition_point(|placed| placed.at <= last.0.at)
    }

    pub fn cells(&self, number: usize) -> impl Iterator<Item = (usize, &'a Token)> + use<'a> {
        self.rows[number].1.iter().enumerate().filter(|(_, cell)| is_used(cell))
    }

    pub fn is_empty(&self, number: usize) -> bool {
        self.cells(number).next().is_none()
    }

    /// Whether the row has one number, which no board of this side has.
    pub fn is_note(&self, number: usize, side: usize) -> bool {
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

    pub fn strips(&self, placement: &Placement) -> Vec<Strip> {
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
    pub fn check_even(&self, rows: &[usize]) -> Result<(), ReadError> {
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
    pub fn misfit(&self) -> ReadError {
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

    pub fn ambiguity(&self, what: &str) -> ReadError {
        let empty = (0..self.rows.len()).find(|&number| self.is_empty(number)).unwrap_or(0);
        self.rows[empty].0.row.place.error(format!(
            "cannot tell which empty {what} belong to the grid; delete the others, or write 0 for each blank"
        ))
    }
}
