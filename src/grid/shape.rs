//! The geometry of a board: its rows, columns, boxes and digits.

use std::fmt;
use std::ops::RangeInclusive;

use super::overlap::Frame;
use super::{Cell, Digit, Layer};

/// The rows, columns, boxes and digits of a board.
///
/// A *standard* board has *n* rows, *n* columns, boxes of *n* cells and the digits 1 to *n*. It
/// prints and parses as its box, such as `2x3`. Any other says more, as `2x3 on 4x6 with digits 0 to 6`
/// and `3x3 in grids at r1c1 r7c7` do.
///
/// ```
/// use sudoku_lab::Shape;
///
/// let shape = Shape::new(2, 3)?.with_size(4, 6)?.with_values(0..=6)?;
/// assert_eq!((shape.rows(), shape.columns(), shape.digit_count()), (4, 6, 7));
/// assert_eq!(shape.digits().map(|digit| shape.value(digit)).sum::<i64>(), 21);
/// # Ok::<(), sudoku_lab::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub(super) rows: u8,
    pub(super) columns: u8,
    pub(super) box_rows: u8,
    pub(super) box_columns: u8,
    pub(super) digit_count: u8,
    pub(super) lowest_value: u8,
    /// If grids overlap: a bit for each box at which one starts. As bytes, it needs no padding.
    pub(super) corners: [u8; 16],
}

/// Why there is no such [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The side is outside the supported range.
    #[error("a board's side must be from {min} to {max}, not {0}", min = Shape::MIN_SIDE, max = Shape::MAX_SIDE)]
    Side(usize),
    /// The side is prime, so only boxes of a single row or column would fit.
    #[error("a {0}x{0} board has no rectangular boxes")]
    PrimeSide(usize),
    /// The text is not of the form `RxC`.
    #[error("expected the rows and columns of one box, such as 2x3")]
    Syntax,
    /// Whole boxes do not cover these rows and columns.
    #[error("its boxes do not tile a board of {0} rows and {1} columns")]
    Untiled(usize, usize),
    /// A row, a column or a box has this many cells, and there are fewer digits.
    #[error("there are too few digits for {0} cells that must differ")]
    TooFewDigits(usize),
    /// A digit has this value, or there are this many digits.
    #[error("a board's digits may not go beyond {max}, in number or in value, but they reach {0}", max = Shape::MAX_SIDE)]
    TooManyDigits(usize),
    /// Overlapping grids do not make a board.
    #[error(
        "each grid must start at the corner of a box, such as r7c7, and all must lie within 128 boxes"
    )]
    Overlap,
}

impl Shape {
    /// The fewest rows or columns.
    pub const MIN_SIDE: usize = 4;
    /// The most rows, columns or digits.
    pub const MAX_SIDE: usize = 100;
    /// The 9×9.
    pub const CLASSIC: Shape = Shape::standard(3, 3);
    pub(crate) const LARGEST: Shape = Shape::standard(10, 10);

    const fn standard(box_rows: u8, box_columns: u8) -> Shape {
        let side = box_rows * box_columns;
        Shape {
            rows: side,
            columns: side,
            box_rows,
            box_columns,
            digit_count: side,
            lowest_value: 1,
            corners: [0; 16],
        }
    }

    /// The standard board whose boxes have this many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Shape, ShapeError> {
        checked_side(box_rows.saturating_mul(box_columns))?;
        Ok(Shape::standard(box_rows as u8, box_columns as u8))
    }

    /// The usual board of this side: boxes as square as can be, and no taller than wide.
    pub fn with_side(side: usize) -> Result<Shape, ShapeError> {
        let side = checked_side(side)?;
        let box_rows = (2..=side.isqrt())
            .rfind(|&rows| side.is_multiple_of(rows))
            .ok_or(ShapeError::PrimeSide(side))?;
        Shape::new(box_rows, side / box_rows)
    }

    /// Any board that its boxes tile. It may be small, and may have too few digits for rows that do not repeat.
    pub(crate) fn of_parts(
        (rows, columns): (usize, usize),
        (box_rows, box_columns): (usize, usize),
        values: RangeInclusive<usize>,
    ) -> Result<Shape, ShapeError> {
        let reach = (*values.end()).max(values.size_hint().0);
        if let Some(side) =
            [rows, columns].into_iter().find(|side| !(1..=Shape::MAX_SIDE).contains(side))
        {
            return Err(ShapeError::Side(side));
        } else if !rows.is_multiple_of(box_rows) || !columns.is_multiple_of(box_columns) {
            return Err(ShapeError::Untiled(rows, columns));
        } else if reach > Shape::MAX_SIDE {
            return Err(ShapeError::TooManyDigits(reach));
        } else if values.is_empty() {
            return Err(ShapeError::TooFewDigits(columns));
        }
        Ok(Shape {
            rows: rows as u8,
            columns: columns as u8,
            box_rows: box_rows as u8,
            box_columns: box_columns as u8,
            digit_count: values.size_hint().0 as u8,
            lowest_value: *values.start() as u8,
            corners: [0; 16],
        })
    }

    /// These boxes and digits on a board of another size. Add any digits that it needs first.
    pub fn with_size(self, rows: usize, columns: usize) -> Result<Shape, ShapeError> {
        let (rows, columns) = (checked_side(rows)?, checked_side(columns)?);
        if !rows.is_multiple_of(self.box_rows()) || !columns.is_multiple_of(self.box_columns()) {
            return Err(ShapeError::Untiled(rows, columns));
        }
        Shape { rows: rows as u8, columns: columns as u8, corners: [0; 16], ..self }
            .with_enough_digits()
    }

    /// This board with a digit for each of these values. There may be more than a row has room for.
    pub fn with_values(self, values: RangeInclusive<u8>) -> Result<Shape, ShapeError> {
        let reach = values.len().max(usize::from(*values.end()));
        if reach > Shape::MAX_SIDE {
            return Err(ShapeError::TooManyDigits(reach));
        }
        Shape { digit_count: values.len() as u8, lowest_value: *values.start(), ..self }
            .with_enough_digits()
    }

    /// Fails unless there is a digit for each cell of a row, of a column and of a box.
    pub(crate) fn with_enough_digits(self) -> Result<Shape, ShapeError> {
        let lines = if self.is_overlapping() { 0 } else { self.rows().max(self.columns()) };
        let longest = lines.max(self.box_size());
        if longest > self.digit_count() { Err(ShapeError::TooFewDigits(longest)) } else { Ok(self) }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of [digits](Self::digits).
    #[inline]
    pub fn digit_count(self) -> usize {
        self.digit_count.into()
    }

    /// The number of [rows](Self::rows). On a standard board it is that of columns and digits too.
    #[inline]
    pub fn side(self) -> usize {
        self.rows()
    }

    /// The rows in one box.
    pub fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// The columns in one box.
    pub fn box_columns(self) -> usize {
        self.box_columns.into()
    }

    /// The cells in one box.
    pub(crate) fn box_size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    pub(crate) fn box_count(self) -> usize {
        self.cell_count() / self.box_size()
    }

    /// The number of cells on the board.
    #[inline]
    pub fn cell_count(self) -> usize {
        if self.is_overlapping() { self.covered_count() } else { self.rows() * self.columns() }
    }

    /// A cell's position in reading order.
    ///
    /// # Panics
    /// If the cell is off this board.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell} is off the board");
        match self.is_overlapping() {
            false => cell.row() * self.columns() + cell.column(),
            true => self.covered_index(cell),
        }
    }

    /// Whether a cell is on this board: within its rows and columns, and in no hole.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        !cell.is_extra()
            && cell.row < self.rows
            && cell.column < self.columns
            && (!self.is_overlapping() || self.covers(cell))
    }

    /// The cell at a position in reading order.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        match self.is_overlapping() {
            false => Cell::new(index / self.columns(), index % self.columns()),
            true => self.covered_cell(index),
        }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let is_whole = !self.is_overlapping();
        self.places().filter(move |&cell| is_whole || self.covers(cell))
    }

    /// Every cell and every hole, in reading order.
    pub(crate) fn places(self) -> impl Iterator<Item = Cell> + Clone {
        let (Shape { rows, columns, .. }, layer) = (self, Layer::BOARD);
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell { layer, row, column }))
    }

    /// The cells of each row of each grid.
    pub(crate) fn row_cells(self) -> impl Iterator<Item = Vec<Cell>> {
        self.frames().into_iter().flat_map(Frame::row_cells)
    }

    /// The cells of each column of each grid.
    pub(crate) fn column_cells(self) -> impl Iterator<Item = Vec<Cell>> {
        self.frames().into_iter().flat_map(Frame::column_cells)
    }

    /// Whether its boxes are more than one row or one column, which stand for none.
    pub(crate) fn has_real_boxes(self) -> bool {
        self.box_rows.min(self.box_columns) > 1
    }

    /// The cells of each box.
    pub(crate) fn box_cells(self) -> Vec<Vec<Cell>> {
        let mut boxes = vec![Vec::new(); self.box_count()];
        self.cells().for_each(|cell| boxes[self.box_of(cell)].push(cell));
        boxes
    }

    /// The number of a cell's box, from 0 in reading order.
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        if self.is_overlapping() { self.covered_box_of(cell) } else { self.box_place(cell) }
    }

    /// The cell that is so many rows down and columns right, if that is on the board.
    pub(crate) fn moved(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, column) =
            (cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?);
        Layer::BOARD.cell(row, column).filter(|&moved| self.contains(moved))
    }

    /// The cells that share an edge with this one.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |step| self.moved(cell, step))
    }

    /// Every digit, ascending.
    pub fn digits(self) -> impl Iterator<Item = Digit> + Clone {
        (0..self.digit_count()).map(Digit::from_index)
    }

    /// What a digit counts as on this board, in sums and in every other rule.
    #[inline]
    pub fn value(self, digit: Digit) -> i64 {
        digit.index() as i64 + i64::from(self.lowest_value)
    }

    /// The values of the lowest and the highest digit.
    #[inline]
    pub fn values(self) -> RangeInclusive<i64> {
        let lowest = i64::from(self.lowest_value);
        lowest..=lowest + i64::from(self.digit_count) - 1
    }

    /// The digit with this number, from 1.
    pub(crate) fn parse_digit(self, number: &str) -> Option<Digit> {
        parse_index(number, self.digit_count()).map(Digit::from_index)
    }

    /// The digit with this value.
    pub(crate) fn digit_of(self, value: i64) -> Option<Digit> {
        let index = || (value - i64::from(self.lowest_value)) as usize;
        self.values().contains(&value).then(|| Digit::from_index(index()))
    }

    /// Whether every value is written as one figure.
    #[inline]
    pub(crate) fn has_single_figures(self) -> bool {
        self.lowest_value + self.digit_count <= 10
    }

    /// Whether it has *n* rows, *n* columns, boxes of *n* cells and the digits 1 to *n*.
    pub fn is_standard(self) -> bool {
        (Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&self.box_size())
            && self == Shape::standard(self.box_rows, self.box_columns)
    }

    /// Whether it is standard, with the boxes that a board of its side has unless it says otherwise.
    pub fn is_usual(self) -> bool {
        Shape::with_side(self.rows()) == Ok(self)
    }

    /// Its rows and columns for a message: `9x9`.
    pub(crate) fn size(self) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "{}x{}", self.rows, self.columns))
    }
}

/// The index, from 0, of one of `count` rows, columns or digits that is written from 1.
pub(crate) fn parse_index(text: &str, count: usize) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count)
}

fn checked_side(side: usize) -> Result<usize, ShapeError> {
    if (Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&side) {
        Ok(side)
    } else {
        Err(ShapeError::Side(side))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_boxes_are_as_square_as_can_be() {
        for (side, boxes) in [(4, "2x2"), (6, "2x3"), (12, "3x4"), (94, "2x47"), (100, "10x10")] {
            assert_eq!(Shape::with_side(side).unwrap().to_string(), boxes);
        }
    }

    #[test]
    fn impossible_shapes_are_refused() {
        assert_eq!(Shape::with_side(3), Err(ShapeError::Side(3)));
        assert_eq!(Shape::with_side(7), Err(ShapeError::PrimeSide(7)));
        assert_eq!("11x10".parse::<Shape>(), Err(ShapeError::Side(110)));
        assert_eq!("0x9".parse::<Shape>(), Err(ShapeError::Side(0)));
        assert_eq!(Shape::new(usize::MAX, 2), Err(ShapeError::Side(usize::MAX)));
        assert_eq!("9".parse::<Shape>(), Err(ShapeError::Syntax));
        assert_eq!(Shape::CLASSIC.with_size(6, 8), Err(ShapeError::Untiled(6, 8)));
        assert_eq!(Shape::CLASSIC.with_size(6, 12), Err(ShapeError::TooFewDigits(12)));
        assert_eq!(Shape::CLASSIC.with_values(1..=8), Err(ShapeError::TooFewDigits(9)));
        assert_eq!(Shape::CLASSIC.with_values(0..=100), Err(ShapeError::TooManyDigits(101)));
        assert_eq!(Shape::CLASSIC.with_values(200..=255), Err(ShapeError::TooManyDigits(255)));
    }
}
