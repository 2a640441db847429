//! Boards that are made of overlapping grids, such as the Samurai. Boxes that no grid covers are holes.

use super::{Cell, Shape, ShapeError};

/// A set of boxes is one number, with a bit for each box of the bounding rectangle in reading order.
const MOST_BOXES: usize = u128::BITS as usize;

/// One grid of a board. Its rows and its columns are units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub top: usize,
    pub left: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Frame {
    pub fn row_cells(self) -> impl Iterator<Item = Vec<Cell>> {
        let Frame { top, left, rows, columns } = self;
        (top..top + rows)
            .map(move |row| (left..left + columns).map(|column| Cell::new(row, column)).collect())
    }

    pub fn column_cells(self) -> impl Iterator<Item = Vec<Cell>> {
        let Frame { top, left, rows, columns } = self;
        (left..left + columns)
            .map(move |column| (top..top + rows).map(|row| Cell::new(row, column)).collect())
    }
}

fn count_below(boxes: u128, place: usize) -> usize {
    (boxes & ((1 << place) - 1)).count_ones() as usize
}

impl Shape {
    /// Five 9×9 grids. The one in the middle shares a box with each of the others.
    pub const SAMURAI: Shape = Shape {
        rows: 21,
        columns: 21,
        corners: (1u128 | 1 << 4 | 1 << 16 | 1 << 28 | 1 << 32).to_le_bytes(),
        ..Shape::CLASSIC
    };

    /// The board that has a grid of this standard shape at each of these top left corners.
    pub(crate) fn overlapping(self, corners: &[Cell]) -> Result<Shape, ShapeError> {
        let reach = |line: fn(Cell) -> usize| {
            corners.iter().copied().map(line).max().unwrap_or(0) + self.box_size()
        };
        let (rows, columns) = (reach(Cell::row), reach(Cell::column));
        let is_aligned = |corner: &Cell| {
            corner.row().is_multiple_of(self.box_rows())
                && corner.column().is_multiple_of(self.box_columns())
        };
        if corners.is_empty()
            || !corners.iter().all(is_aligned)
            || self.digit_count() < self.box_size()
            || rows.max(columns) > Shape::MAX_SIDE
            || rows * columns > MOST_BOXES * self.box_size()
        {
            return Err(ShapeError::Overlap);
        }
        let whole = Shape { rows: rows as u8, columns: columns as u8, ..self };
        let boxes = corners.iter().fold(0u128, |all, &corner| all | 1 << whole.box_place(corner));
        Ok(if boxes == 1 { whole } else { Shape { corners: boxes.to_le_bytes(), ..whole } })
    }

    /// Whether it is made of several grids.
    #[inline]
    pub(crate) fn is_overlapping(self) -> bool {
        self.corners != [0; 16]
    }

    /// Its grids, in reading order. Most boards have one.
    pub(crate) fn frames(self) -> Vec<Frame> {
        if !self.is_overlapping() {
            return vec![Frame { top: 0, left: 0, rows: self.rows(), columns: self.columns() }];
        }
        let (corners, across) = (u128::from_le_bytes(self.corners), self.boxes_across());
        let frame = |place: usize| Frame {
            top: place / across * self.box_rows(),
            left: place % across * self.box_columns(),
            rows: self.box_size(),
            columns: self.box_size(),
        };
        (0..MOST_BOXES).filter(|place| corners >> place & 1 == 1).map(frame).collect()
    }

    fn boxes_across(self) -> usize {
        self.columns() / self.box_columns()
    }

    /// The place of a cell's box in reading order, with holes counted as boxes.
    pub(super) fn box_place(self, cell: Cell) -> usize {
        cell.row() / self.box_rows() * self.boxes_across() + cell.column() / self.box_columns()
    }

    /// A grid is as many boxes wide as a box has rows, and as many high as a box has columns.
    fn covered_boxes(self) -> u128 {
        let corners = u128::from_le_bytes(self.corners);
        let top_bands = (0..self.box_rows()).fold(0, |all, right| all | corners << right);
        (0..self.box_columns()).fold(0, |all, down| all | top_bands << (down * self.boxes_across()))
    }

    #[cold]
    pub(super) fn covers(self, cell: Cell) -> bool {
        self.covered_boxes() >> self.box_place(cell) & 1 == 1
    }

    #[cold]
    pub(super) fn covered_count(self) -> usize {
        self.covered_boxes().count_ones() as usize * self.box_size()
    }

    pub(super) fn covered_box_of(self, cell: Cell) -> usize {
        count_below(self.covered_boxes(), self.box_place(cell))
    }

    /// The covered boxes of a band, from its lowest bit.
    fn band(self, number: usize) -> u128 {
        (self.covered_boxes() >> (number * self.boxes_across())) & ((1 << self.boxes_across()) - 1)
    }

    #[cold]
    pub(super) fn covered_index(self, cell: Cell) -> usize {
        let number = cell.row() / self.box_rows();
        let (band, width) = (self.band(number), self.box_columns());
        count_below(self.covered_boxes(), number * self.boxes_across()) * self.box_size()
            + cell.row() % self.box_rows() * band.count_ones() as usize * width
            + count_below(band, cell.column() / width) * width
            + cell.column() % width
    }

    #[cold]
    pub(super) fn covered_cell(self, mut index: usize) -> Cell {
        let width = self.box_columns();
        for number in 0..self.rows() / self.box_rows() {
            let band = self.band(number);
            let in_row = band.count_ones() as usize * width;
            if index < in_row * self.box_rows() {
                let from_box = (0..index % in_row / width).fold(band, |left, _| left & (left - 1));
                let column = from_box.trailing_zeros() as usize * width + index % width;
                return Cell::new(number * self.box_rows() + index / in_row, column);
            }
            index -= in_row * self.box_rows();
        }
        panic!("cell off the board")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_numbered_in_reading_order_past_the_holes() {
        let twins: Shape = "2x3 in grids at r1c4 r5c1".parse().unwrap();
        for (shape, count) in [(Shape::SAMURAI, 369), (twins, 66)] {
            assert_eq!((shape.cell_count(), shape.cells().count()), (count, count));
            for (index, cell) in shape.cells().enumerate() {
                assert_eq!((shape.index(cell), shape.cell(index)), (index, cell));
            }
        }
        assert!(!Shape::SAMURAI.contains(Cell::new(0, 9)));
        assert_eq!("3x3 in grids at r1c1 r1c13 r7c7 r13c1 r13c13".parse(), Ok(Shape::SAMURAI));
        assert_eq!("3x3 in grids at r1c1 r2c4".parse::<Shape>(), Err(ShapeError::Overlap));
    }
}
