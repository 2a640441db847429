//! Judges a grid by the givens and each rule's own check. It never sees the lowered problem, so
//! it shares no table and no mistake with a solver.

use crate::grid::{Cell, Grid};
use crate::puzzle::Puzzle;

/// Why a grid is no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// The grid is for another board.
    #[error("the grid has another shape than the puzzle")]
    WrongShape,
    /// A cell has no digit.
    #[error("{0} is blank")]
    Blank(Cell),
    /// A cell differs from its given.
    #[error("the given in {0} was changed")]
    GivenChanged(Cell),
    /// A cell holds a digit that is not among its pencil marks.
    #[error("the digit in {0} is not among its pencil marks")]
    NotMarked(Cell),
    /// The board breaks no rule by itself, but does whatever the extra cells hold.
    #[error("no digits in the extra cells fit the board")]
    NoExtraDigits,
    /// A rule is broken.
    #[error("the {rule} rule is broken by {}", name_cells(.cells))]
    #[non_exhaustive]
    Rule {
        /// The rule's name.
        rule: &'static str,
        /// The cells that break it, with their values.
        cells: Vec<(Cell, u8)>,
    },
}

fn name_cells(cells: &[(Cell, u8)]) -> String {
    let names: Vec<_> = cells.iter().map(|(cell, value)| format!("{cell}={value}")).collect();
    names.join(" and ")
}

/// Checks that a grid solves a puzzle as it stands. A blank extra cell is the last fault that it looks for.
pub(crate) fn verify(puzzle: &Puzzle, grid: &Grid) -> Result<(), Violation> {
    let shape = puzzle.shape();
    if grid.shape() != shape {
        return Err(Violation::WrongShape);
    }
    let (givens, values) = (puzzle.givens().values(), grid.values());
    // With its length known, the pass over a 9×9 has no slow tail.
    let is_faulty = match (<&[u8; 81]>::try_from(givens), <&[u8; 81]>::try_from(values)) {
        (Ok(givens), Ok(values)) => has_fault(givens, values),
        _ => has_fault(givens, values),
    };
    if is_faulty && let Some(index) = faults(givens, values).position(|fault| fault != 0) {
        let cell = shape.cell(index);
        return Err(grid
            .get(cell)
            .map_or(Violation::Blank(cell), |_| Violation::GivenChanged(cell)));
    }
    check_rules(puzzle, grid)?;
    let blank = puzzle.rules().extra_cells().iter().find(|&&cell| grid.get(cell).is_none());
    blank.map_or(Ok(()), |&cell| Err(Violation::Blank(cell)))
}

/// For each cell, 0 if it is filled and its given is either absent or equal to its value.
#[inline(always)]
fn faults(givens: &[u8], values: &[u8]) -> impl Iterator<Item = u8> {
    givens
        .iter()
        .zip(values)
        .map(|(&given, &value)| u8::from(value == 0) | given.min(given ^ value))
}

/// It has no early exit, so that it runs on vectors.
#[inline(always)]
fn has_fault(givens: &[u8], values: &[u8]) -> bool {
    faults(givens, values).fold(0, |any, fault| any | fault) != 0
}

/// Checks that the givens break no rule among themselves.
pub fn check_givens(puzzle: &Puzzle) -> Result<(), Violation> {
    check_rules(puzzle, puzzle.givens())
}

fn check_rules(puzzle: &Puzzle, grid: &Grid) -> Result<(), Violation> {
    for &(cell, digits) in puzzle.pencil_marks() {
        if grid.get(cell).is_some_and(|digit| !digits.contains(digit)) {
            return Err(Violation::NotMarked(cell));
        }
    }
    puzzle.rules().check(grid).map_err(|(rule, cells)| {
        let with_value =
            |cell| (cell, grid.get(cell).map_or(0, |digit| grid.shape().value(digit) as u8));
        Violation::Rule { rule, cells: cells.into_iter().map(with_value).collect() }
    })
}
