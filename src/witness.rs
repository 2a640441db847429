//! Digits for a puzzle's extra cells that fit a filled board.
//!
//! Solvers hand over only the board. So the extra cells are found again here, by the lowered rules,
//! and the verifier then judges all the cells together by each rule's own check.

use crate::backend::one_solution;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::verify::{self, Violation};

/// Checks that a grid solves a puzzle: it is full, keeps the givens and pencil marks, and obeys every rule.
///
/// If the puzzle has [extra cells](crate::rules::RuleSet::extra_cells), it is enough that some digits for them fit.
pub fn verify(puzzle: &Puzzle, grid: &Grid) -> Result<(), Violation> {
    match puzzle.rules().extra_cells() {
        [] => verify::verify(puzzle, grid),
        _ => completed(puzzle, grid.clone()).map(drop),
    }
}

/// The verified grid, with digits for the extra cells.
pub(crate) fn completed(puzzle: &Puzzle, grid: Grid) -> Result<Grid, Violation> {
    completed_by(puzzle, grid, Deadline::NEVER).expect("there is no deadline")
}

/// Like [`completed`]; `None` if the deadline passes first.
#[inline(always)]
pub(crate) fn completed_by(
    puzzle: &Puzzle,
    grid: Grid,
    deadline: Deadline,
) -> Option<Result<Grid, Violation>> {
    let mut grid = grid.without_extras();
    match verify::verify(puzzle, &grid) {
        Err(Violation::Blank(cell)) if cell.is_extra() => {
            Some(match fill(puzzle, &mut grid, deadline)? {
                true => verify::verify(puzzle, &grid).map(|()| grid),
                false => Err(Violation::NoExtraDigits),
            })
        }
        verdict => Some(verdict.map(|()| grid)),
    }
}

/// Whether any digits fit.
#[cold]
fn fill(puzzle: &Puzzle, grid: &mut Grid, deadline: Deadline) -> Option<bool> {
    let problem = puzzle.with_givens(grid.clone()).problem();
    let Some(digits) = one_solution(&problem, deadline).ok()? else { return Some(false) };
    // One that no constraint speaks of may hold anything.
    for &cell in puzzle.rules().extra_cells() {
        let helper = problem.structure().ranges.extras.get(&cell);
        grid.set(
            cell,
            helper.map_or(grid.shape().digits().next(), |&helper| {
                digits[problem.shape().cell_count() + helper]
            }),
        );
    }
    Some(true)
}
