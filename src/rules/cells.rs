//! What many rules need to know of cells: their values, and how they lie.

use super::built_in::Verdict;
use crate::grid::{Cell, Grid, Shape};

pub(super) fn value(grid: &Grid, cell: Cell) -> Option<i64> {
    grid.get(cell).map(|digit| grid.shape().value(digit))
}

/// The sum of these cells, unless one is blank.
pub(super) fn total(grid: &Grid, cells: &[Cell]) -> Option<i64> {
    cells.iter().map(|&cell| value(grid, cell)).sum()
}

/// Fails with the first of these pairs that is filled and does not hold.
pub(super) fn check_pairs(
    grid: &Grid,
    pairs: impl IntoIterator<Item = [Cell; 2]>,
    holds: impl Fn(i64, i64) -> bool,
) -> Verdict {
    let is_broken = |&[one, other]: &[Cell; 2]| {
        value(grid, one).zip(value(grid, other)).is_some_and(|(a, b)| !holds(a, b))
    };
    pairs.into_iter().find(is_broken).map_or(Ok(()), |pair| Err(pair.into()))
}

/// Every two cells that share an edge, once.
pub(super) fn edges(shape: Shape) -> impl Iterator<Item = [Cell; 2]> {
    shape.cells().flat_map(move |cell| {
        shape.neighbours(cell).filter(move |&other| other > cell).map(move |other| [cell, other])
    })
}

/// The edges that are not among these, which are given as one cell after the other.
pub(super) fn edges_without(shape: Shape, marked: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    let marked: std::collections::HashSet<[Cell; 2]> =
        marked.chunks(2).map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]).collect();
    edges(shape).filter(move |edge| !marked.contains(edge))
}

/// Fails with these cells if they are all filled, and their values do not hold.
pub(super) fn check_filled(
    grid: &Grid,
    cells: &[Cell],
    holds: impl FnOnce(&[i64]) -> bool,
) -> Verdict {
    match cells.iter().map(|&cell| value(grid, cell)).collect::<Option<Vec<i64>>>() {
        Some(values) if !holds(&values) => Err(cells.into()),
        _ => Ok(()),
    }
}

pub(super) fn times_in(values: &[i64], wanted: i64) -> i64 {
    values.iter().filter(|&&value| value == wanted).count() as i64
}

/// Each of these cells with each later one.
pub(super) fn all_pairs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    let with_later =
        |(place, &one): (usize, &Cell)| cells[place + 1..].iter().map(move |&other| [one, other]);
    cells.iter().enumerate().flat_map(with_later)
}

/// Each of these cells with the one that comes so many places later.
pub(super) fn pairs_apart(cells: &[Cell], places: usize) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().zip(cells.iter().skip(places)).map(|(&one, &other)| [one, other])
}

/// Every two cells that are one of these steps of rows and columns apart.
pub(super) fn moves(shape: Shape, steps: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
    shape.cells().flat_map(move |cell| {
        steps.iter().filter_map(move |&step| Some([cell, shape.moved(cell, step)?]))
    })
}

/// The rows and the columns from one cell to the other.
pub(super) fn gaps([one, other]: [Cell; 2]) -> [i64; 2] {
    [one.row().abs_diff(other.row()) as i64, one.column().abs_diff(other.column()) as i64]
}

/// Fails with the first two cells of the board that hold one digit and may not, given its value.
pub(super) fn check_twins(grid: &Grid, clash: impl Fn([Cell; 2], i64) -> bool) -> Verdict {
    let mut holders = vec![Vec::new(); grid.shape().digit_count()];
    grid.filled().for_each(|(cell, digit)| holders[digit.index()].push(cell));
    let first_clash =
        |(cells, value): (&Vec<Cell>, i64)| all_pairs(cells).find(|&pair| clash(pair, value));
    holders
        .iter()
        .zip(grid.shape().values())
        .find_map(first_clash)
        .map_or(Ok(()), |pair| Err(pair.into()))
}

/// Refuses a board of overlapping grids.
pub(super) fn must_be_one_grid(shape: Shape) -> Result<(), String> {
    if shape.is_overlapping() { Err("it needs a board of one grid".into()) } else { Ok(()) }
}
