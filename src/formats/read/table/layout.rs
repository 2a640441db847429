//! Which lines of a table are rows, and whether its empty places are blanks.

use std::collections::HashSet;

use super::row::{Part, Row, Ruling, column_labels, is_bar};
use crate::formats::read::cells::{Spelling, commonest};
use crate::formats::read::token::{Token, Written};
use crate::grid::Shape;

/// A row, and what stands between it and the one above.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    /// Its number among the parts.
    pub at: usize,
    pub row: &'a Row,
    pub gaps: usize,
    pub ruling: Option<Ruling>,
}

pub(super) struct Layout<'a> {
    /// A line of dashes is a row only where `-` is the blank.
    pub rows: Vec<Placed<'a>>,
    pub parts: &'a [Part],
    /// The width of the rows at the front, which one faulty row does not decide.
    pub side: usize,
    /// Whether empty places count, as blanks or margins. Otherwise they are only padding.
    pub is_sheet: bool,
}

impl<'a> Layout<'a> {
    pub fn of(parts: &'a [Part]) -> Layout<'a> {
        let all = || parts.iter().filter_map(Part::row);
        let filled = || all().filter(|row| row.filler().is_none() && !row.is_empty());
        let is_body = |row: &&Row| {
            (row.cells.len() >= Shape::MIN_SIDE || row.delimiter.is_some())
                && column_labels(row).is_none()
        };
        let width = filled().find(is_body).map_or(0, |row| row.cells.len());
        let enough = if width <= 6 && filled().all(|row| row.delimiter != Some('\t')) {
            Shape::MIN_SIDE
        } else {
            8
        };
        let front: Vec<&Row> = filled().filter(is_body).take(enough).collect();
        let mut layout =
            Layout { rows: Vec::new(), parts, side: 0, is_sheet: is_sheet(&front, all()) };
        layout.side = match filled().next() {
            None => commonest(all().map(|row| layout.width(row))),
            Some(_) => leading_width(filled().map(|row| layout.width(row))),
        };

        let (mut gaps, mut ruling, mut fitting) = (0, None, 0);
        for (at, part) in parts.iter().enumerate() {
            let Part::Row(row) = part else {
                gaps += usize::from(part.is_gap());
                ruling = if let Part::Ruling(line) = part { Some(*line) } else { ruling };
                continue;
            };
            let fits = layout.width(row) == layout.side;
            let is_blank_row = |blank: &Written| {
                let mut cells = filled().take(layout.side).flat_map(|row| &row.cells).peekable();
                let is_used = cells.peek().is_none() || cells.any(|cell| cell.text == *blank);
                fits && is_used && !(gaps == 0 && ruling.is_none() && is_band_line(row, fitting))
            };
            if row.is_empty() && !layout.is_sheet {
                gaps += usize::from(row.delimiter != Some('|'));
            } else if row.filler().is_none_or(is_blank_row) {
                layout.rows.push(Placed { at, row, gaps, ruling });
                (gaps, ruling, fitting) = (
                    0,
                    None,
                    fitting + usize::from(fits && (at > 0 || column_labels(row).is_none())),
                );
            } else if ruling.is_none() {
                let stroke = row.written().next().and_then(Token::symbol).unwrap_or('-');
                ruling = Some(Ruling { style: (stroke, stroke), is_starred: false });
            }
        }
        layout
    }

    pub fn row(&self, number: usize) -> &'a Row {
        self.rows[number].row
    }

    /// The cells of a row, without any padding.
    pub fn cells(&self, row: &'a Row) -> impl Iterator<Item = &'a Token> + Clone + use<'a> {
        let (is_sheet, has_notes) = (self.is_sheet, row.delimiter.is_some() && !row.is_doubtful);
        let is_note =
            move |at: usize, cell: &Token| has_notes && at >= Shape::MIN_SIDE && cell.is_text();
        let is_kept = move |&(at, cell): &(usize, &Token)| {
            is_sheet || !(cell.is_nothing() || is_note(at, cell))
        };
        row.cells.iter().enumerate().filter(is_kept).map(|(_, cell)| cell)
    }

    pub fn width(&self, row: &'a Row) -> usize {
        if row.delimiter.is_none() { row.cells.len() } else { self.cells(row).count() }
    }

    pub fn fits(&self, number: usize) -> bool {
        self.width(self.row(number)) == self.side
    }

    /// Whether the row is unlike those at the front.
    pub fn stands_out(&self, number: usize) -> bool {
        let front = &self.rows[..self.rows.len().min(self.side)];
        let are_doubtful =
            front.iter().filter(|placed| placed.row.is_doubtful).count() * 2 > front.len();
        let row = self.row(number);
        match self.is_sheet {
            true => row.is_empty() || row.delimiter.is_none() && row.cells.len() > 1,
            false => !self.fits(number) || row.is_doubtful && !are_doubtful,
        }
    }

    /// Whether there are this many rows, and the next does not carry straight on.
    pub fn ends_after(&self, count: usize) -> bool {
        match self.rows.get(count) {
            None => self.rows.len() == count,
            Some(next) => next.gaps > 0 || self.stands_out(count),
        }
    }

    /// Whether these rows can be of one puzzle. Those of two nearly always repeat in some column.
    pub fn belong_together(&self, rows: impl Iterator<Item = usize>) -> bool {
        let fitting = rows.filter(|&number| self.is_sheet || self.fits(number));
        !has_repeat(fitting.flat_map(|number| self.cells(self.row(number)).enumerate()))
    }
}

/// Whether some digit stands twice in one group. Each cell comes with the number of its group.
pub(super) fn has_repeat<'a>(cells: impl Iterator<Item = (usize, &'a Token)>) -> bool {
    let mut seen = HashSet::new();
    let is_digit = |cell: &Token| {
        !cell.is_blank() && !cell.is_text() && cell.number().is_none_or(|value| value <= 100)
    };
    cells.filter(|(_, cell)| is_digit(cell)).any(|(group, cell)| !seen.insert((group, &cell.text)))
}

/// Empty places count unless blanks are written out, and no cell between two others is empty.
fn is_sheet<'a>(front: &[&Row], mut all: impl Iterator<Item = &'a Row>) -> bool {
    let delimited = || front.iter().filter(|row| row.delimiter.is_some());
    let is_used = |column: usize| {
        delimited().any(|row| {
            row.cells.get(column).is_some_and(|cell| !cell.is_nothing() && !cell.is_text())
        })
    };
    let has_hole =
        |row: &&Row| (0..row.cells.len()).any(|at| row.cells[at].is_nothing() && is_used(at));
    if front.is_empty() {
        return all.any(Row::is_empty);
    }
    delimited().count() * 2 >= front.len()
        && (delimited().any(has_hole) || !front.iter().any(|row| row.has_written_blank()))
}

/// The first width that more than half a board's rows have, or else the commonest.
fn leading_width(widths: impl Iterator<Item = usize> + Clone) -> usize {
    let mut counts = [0; Shape::MAX_SIDE + 4];
    let has_majority = |&width: &usize| {
        counts.get_mut(width).is_some_and(|count| {
            *count += 1;
            width >= Shape::MIN_SIDE && *count * 2 > width
        })
    };
    widths.clone().find(has_majority).unwrap_or_else(|| commonest(widths))
}

/// Whether this is `---|---|---` under a band of boxes, with so many rows above it.
fn is_band_line(row: &Row, rows_above: usize) -> bool {
    let first_bar = row.dividers.first().filter(|bar| is_bar(bar.style.0));
    row.spelling == Spelling::Packed
        && row.cells[0].symbol() == Some('-')
        && rows_above > 0
        && first_bar.is_some_and(|bar| (rows_above * bar.at).is_multiple_of(row.cells.len()))
}
