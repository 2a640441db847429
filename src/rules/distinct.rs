//! The check behind every rule that forbids repeats.

use super::cells::{all_pairs, check_pairs};
use crate::grid::{Cell, Grid, Shape};

/// Fails with the first two of these cells, given by position in reading order, that are equal.
#[inline]
pub(super) fn check(
    grid: &Grid,
    cells: impl Iterator<Item = usize> + Clone,
) -> Result<(), Vec<Cell>> {
    let values = grid.values();
    // No branch on blanks here: this runs for every grid, and they are unpredictable.
    let mut seen = [false; (Shape::MAX_SIDE + 1).next_power_of_two()];
    let mut repeats = false;
    cells.clone().for_each(|cell| {
        let value = usize::from(values[cell]) % seen.len();
        repeats |= seen[value] & (value != 0);
        seen[value] = true;
    });
    if repeats { Err(first_repeat(grid, &cells.collect::<Vec<_>>())) } else { Ok(()) }
}

#[cold]
fn first_repeat(grid: &Grid, cells: &[usize]) -> Vec<Cell> {
    let pairs = (0..cells.len())
        .flat_map(|later| (0..later).map(move |earlier| [cells[earlier], cells[later]]));
    let equal = pairs.filter(|&[a, b]| grid.at(a).is_some() && grid.at(a) == grid.at(b));
    equal.take(1).flatten().map(|cell| grid.shape().cell(cell)).collect()
}

pub(super) fn check_cells(grid: &Grid, cells: &[Cell]) -> Result<(), Vec<Cell>> {
    if cells.iter().any(|cell| cell.is_extra()) {
        return check_pairs(grid, all_pairs(cells), |one, other| one != other);
    }
    check(grid, cells.iter().map(|&cell| grid.shape().index(cell)))
}
