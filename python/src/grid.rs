//! The digits on a board.

use pyo3::prelude::*;
use sudoku_lab::{self as lab, Cell, Digit};

use crate::error::bad_input;
use crate::puzzle::Puzzle;

#[pyclass(frozen, eq, hash, module = "sudoku_lab._native")]
#[derive(PartialEq, Hash)]
pub struct Grid(pub lab::Grid);

#[pymethods]
impl Grid {
    /// The grid that has these [`numbers`](Self::numbers).
    #[new]
    fn new(puzzle: &Puzzle, numbers: &[u8]) -> PyResult<Grid> {
        let (shape, extra_cells) = (puzzle.0.shape(), puzzle.0.rules().extra_cells());
        let fits = numbers.iter().all(|&number| usize::from(number) <= shape.digit_count());
        let misfit = || bad_input("the grid does not fit its puzzle");
        let (board, extras) =
            numbers.split_at_checked(shape.cell_count()).filter(|_| fits).ok_or_else(misfit)?;
        let mut grid = lab::Grid::from_values(shape, board.into()).ok_or_else(misfit)?;
        for (&cell, &number) in extra_cells.iter().zip(extras) {
            grid.set(cell, Digit::new(number));
        }
        Ok(Grid(grid))
    }

    /// The number of each cell's digit, and then those of any extra cells.
    fn numbers(&self) -> Vec<u8> {
        let extras = self.0.extras().map(|(_, digit)| digit.get());
        self.0.values().iter().copied().chain(extras).collect()
    }

    /// The value at each row and column. As in JSON, a blank is 0, or `None` where 0 is a digit. So is a hole.
    fn rows(&self) -> Vec<Vec<Option<i64>>> {
        let shape = self.0.shape();
        let blank = (*shape.values().start() > 0).then_some(0);
        let value = |cell| {
            let digit = shape.contains(cell).then(|| self.0.get(cell)).flatten();
            digit.map(|digit| shape.value(digit)).or(blank)
        };
        let row = |row| (0..shape.columns()).map(|column| value(Cell::new(row, column))).collect();
        (0..shape.rows()).map(row).collect()
    }
}
