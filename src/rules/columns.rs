use super::{Rule, distinct};
use crate::grid::{Cell, Grid};
use crate::problem::Lowering;

#[derive(Debug)]
pub(super) struct Columns;

impl Rule for Columns {
    fn name(&self) -> &'static str {
        "column"
    }

    fn summary(&self) -> &'static str {
        "no digit repeats in a column"
    }

    fn check(&self, grid: &Grid) -> Result<(), Vec<Cell>> {
        if grid.shape().is_overlapping() {
            return grid
                .shape()
                .column_cells()
                .try_for_each(|cells| distinct::check_cells(grid, &cells));
        }
        let (rows, columns) = (grid.shape().rows(), grid.shape().columns());
        (0..columns).try_for_each(|column| {
            distinct::check(grid, (0..rows).map(|row| row * columns + column))
        })
    }

    fn lower(&self, lowering: &mut Lowering) {
        lowering.shape().column_cells().for_each(|cells| lowering.all_different(cells));
    }
}
