use super::{Rule, distinct};
use crate::grid::{Cell, Grid};
use crate::problem::Lowering;

#[derive(Debug)]
pub(super) struct Rows;

impl Rule for Rows {
    fn name(&self) -> &'static str {
        "row"
    }

    fn summary(&self) -> &'static str {
        "no digit repeats in a row"
    }

    fn check(&self, grid: &Grid) -> Result<(), Vec<Cell>> {
        if grid.shape().is_overlapping() {
            return grid
                .shape()
                .row_cells()
                .try_for_each(|cells| distinct::check_cells(grid, &cells));
        }
        let (rows, columns) = (grid.shape().rows(), grid.shape().columns());
        (0..rows).try_for_each(|row| distinct::check(grid, row * columns..(row + 1) * columns))
    }

    fn lower(&self, lowering: &mut Lowering) {
        lowering.shape().row_cells().for_each(|cells| lowering.all_different(cells));
    }
}
