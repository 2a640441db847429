//! Judges a grid by the givens and each rule's own check. It never sees the lowered problem, so
//! it shares no table and no mistake with a solver.

use crate::grid::{Cell, Grid, Shape};
use crate::puzzle::Puzzle;
use crate::rules::classic_9x9;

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

/// Whether this is a plain 9×9 and its solution. If not, only [`verify`] can judge the grid.
#[inline]
pub(crate) fn solves_plain_9x9(puzzle: &Puzzle, grid: &Grid) -> bool {
    let as_9x9 = <&[u8; 81]>::try_from;
    let (Ok(givens), Ok(values)) = (as_9x9(puzzle.givens().values()), as_9x9(grid.values())) else {
        return false;
    };
    let changes = |any: u8, (&given, &value): (&u8, &u8)| any | given.min(given ^ value);
    puzzle.rules().is_classic_9x9()
        && puzzle.pencil_marks().is_empty()
        && classic_9x9::has_every_digit_in_every_unit(values)
        && givens.iter().zip(values).fold(0, changes) == 0
        && grid.shape() == Shape::CLASSIC
}

/// Checks that a grid solves a puzzle as it stands. A blank extra cell is the last fault that it looks for.
pub(crate) fn verify(puzzle: &Puzzle, grid: &Grid) -> Result<(), Violation> {
    if solves_plain_9x9(puzzle, grid) {
        return Ok(());
    }
    let shape = puzzle.shape();
    if grid.shape() != shape {
        return Err(Violation::WrongShape);
    }
    let (givens, values) = (puzzle.givens().values(), grid.values());
    if has_fault(givens, values)
        && let Some(index) = faults(givens, values).position(|fault| fault != 0)
    {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Digit, DigitSet};

    #[test]
    fn the_quick_check_passes_only_the_solution_of_a_plain_9x9() {
        let values = (0..81).map(|cell| (cell / 9 * 3 + cell / 27 + cell % 9) as u8 % 9 + 1);
        let full = Grid::from_values(Shape::CLASSIC, values.collect()).unwrap();
        let blank = Puzzle::new(Grid::blank(Shape::CLASSIC));
        assert!(solves_plain_9x9(&blank, &full));
        assert!(solves_plain_9x9(&Puzzle::new(full.clone()), &full));
        for (cell, digit) in full.filled() {
            let other = Digit::from_index((digit.index() + 1) % 9);
            let [mut changed, mut emptied] = [full.clone(), full.clone()];
            changed.set(cell, Some(other));
            emptied.set(cell, None);
            assert!(!solves_plain_9x9(&blank, &changed) && !solves_plain_9x9(&blank, &emptied));
            assert_eq!(verify(&Puzzle::new(changed), &full), Err(Violation::GivenChanged(cell)));
            let marks = DigitSet::all(Shape::CLASSIC) - DigitSet::only(digit);
            let marked = blank.clone().with_pencil_marks([(cell, marks)]);
            assert_eq!(verify(&marked, &full), Err(Violation::NotMarked(cell)));
        }
        let diagonal = blank.with_rule(crate::rules::named("diagonal").unwrap());
        assert!(verify(&diagonal, &full).is_err());
    }
}
