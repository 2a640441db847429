//! The candidates of a 9×9, laid out so that one instruction works on all nine boxes.

use super::vector::{Lanes, Row, Vector, nine, three};
use crate::grid::{DigitSet, Grid, Shape};

pub(super) const CELLS: usize = 81;
/// With room for a whole [`Row`] at the start of the last row.
const PADDED: usize = 72 + size_of::<Row>();

/// A vector for each of the nine places in a box, in reading order. A group of lanes is a band, a
/// lane is a box, and a bit is a digit.
pub(in crate::backend) type Cells<V> = [V; 9];

/// [`Cells`] in memory.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(in crate::backend) struct Board(pub Cells<Lanes>);

/// Where a cell is: sixteen times its place in its box, plus that box's lane.
pub(in crate::backend) const fn slot(cell: usize) -> usize {
    let (row, column) = (cell / 9, cell % 9);
    (row % 3 * 3 + column % 3) * 16 + row / 3 * 4 + column / 3
}

impl Board {
    #[inline(always)]
    pub fn of<V: Vector>(cells: &Cells<V>) -> Board {
        Board(nine!(|place| cells[place].lanes()))
    }

    #[inline(always)]
    pub fn cells<V: Vector>(&self) -> Cells<V> {
        nine!(|place| V::from_lanes(self.0[place]))
    }
}

/// The candidates that a 9×9 has by its givens and, if that is not empty, by what each cell allows.
#[inline(always)]
pub(super) fn domains<V: Vector>(givens: &Grid, allowed: &[DigitSet]) -> Cells<V> {
    let values: &[u8; CELLS] = givens.values().try_into().expect("the board is a 9×9");
    // The rows are read where they are, since a load from a fresh copy would have to wait for it.
    let end: &Row = values.last_chunk().expect("the board is longer than a row");
    let last_row = (u128::from_le_bytes(*end) >> (8 * (size_of::<Row>() - 9))).to_le_bytes();
    let row = |row: usize| values[9 * row..].first_chunk().unwrap_or(&last_row);
    let rows = three!(|line| V::deal([row(line), row(line + 3), row(line + 6)]));
    let cells = nine!(|place| rows[place / 3][place % 3]);
    if allowed.is_empty() {
        return cells;
    }
    let mut board = Board::of(&cells);
    for (cell, allowed) in allowed.iter().enumerate() {
        board.0.as_flattened_mut()[slot(cell)] &= allowed.bits() as u16;
    }
    board.cells()
}

/// The grid of cells that have one candidate each.
#[inline(always)]
pub(super) fn grid<V: Vector>(cells: &Cells<V>) -> Grid {
    let rows =
        three!(|line| V::collect([cells[3 * line], cells[3 * line + 1], cells[3 * line + 2]]));
    let mut values = Vec::with_capacity(PADDED);
    nine!(|row| {
        values.extend_from_slice(&rows[row % 3][row / 3]);
        values.truncate(9 * (row + 1));
    });
    Grid::from_values(Shape::CLASSIC, values).expect("a solved cell has a digit")
}
