use super::{Rule, distinct};
use crate::grid::{Cell, Grid};
use crate::problem::Lowering;

#[derive(Debug)]
pub(super) struct Boxes;

impl Rule for Boxes {
    fn name(&self) -> &'static str {
        "box"
    }

    fn summary(&self) -> &'static str {
        "no digit repeats in a box"
    }

    fn check(&self, grid: &Grid) -> Result<(), Vec<Cell>> {
        if grid.shape().is_overlapping() {
            return grid
                .shape()
                .box_cells()
                .into_iter()
                .try_for_each(|cells| distinct::check_cells(grid, &cells));
        }
        let shape = grid.shape();
        let (columns, height, width) = (shape.columns(), shape.box_rows(), shape.box_columns());
        for top in (0..shape.rows()).step_by(height) {
            for left in (0..columns).step_by(width) {
                let starts = (top..top + height).map(|row| row * columns + left);
                distinct::check(grid, starts.flat_map(|start| start..start + width))?;
            }
        }
        Ok(())
    }

    fn lower(&self, lowering: &mut Lowering) {
        lowering.shape().box_cells().into_iter().for_each(|cells| lowering.all_different(cells));
    }
}
