//! What a model's solution says of each cell, which need not be one digit.

use std::fmt;

use crate::grid::{Cell, DigitSet, Grid, Shape};

/// The digits that a solution of a model puts in each cell. A weak model can put several, or none.
///
/// It prints a row a line, with `.` for no digit and `/` between several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    shape: Shape,
    digits: Vec<DigitSet>,
}

/// An assignment that is no grid: it puts two digits in this cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the assignment puts two digits in {0}")]
pub struct TwoDigits(pub Cell);

impl Assignment {
    /// The digits of a cell.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[self.shape.index(cell)]
    }

    /// The grid, in which a cell without a digit is blank.
    pub fn to_grid(&self) -> Result<Grid, TwoDigits> {
        match self.digits.iter().position(|digits| digits.len() > 1) {
            Some(cell) => Err(TwoDigits(self.shape.cell(cell))),
            None => {
                Ok(Grid::from_digits(self.shape, self.digits.iter().map(|digits| digits.first())))
            }
        }
    }

    /// Those of every cell, in reading order.
    pub(crate) fn all_digits(&self) -> &[DigitSet] {
        &self.digits
    }

    pub(crate) fn add(&mut self, choice: super::Choice) {
        let digits = &mut self.digits[self.shape.index(choice.cell)];
        *digits = *digits | DigitSet::only(choice.digit);
    }
}

impl From<&Grid> for Assignment {
    fn from(grid: &Grid) -> Assignment {
        let digits = (0..grid.values().len()).map(|cell| grid.at(cell).into_iter().collect());
        Assignment { shape: grid.shape(), digits: digits.collect() }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |digits: &DigitSet| match digits.is_empty() {
            true => ".".into(),
            false => digits
                .iter()
                .map(|digit| self.shape.value(digit).to_string())
                .collect::<Vec<_>>()
                .join("/"),
        };
        let cells: Vec<String> = self.digits.iter().map(spell).collect();
        let width = cells.iter().map(String::len).max().unwrap_or(1);
        cells.chunks(self.shape.columns()).try_for_each(|row| {
            let row: Vec<String> = row.iter().map(|cell| format!("{cell:>width$}")).collect();
            writeln!(f, "{}", row.join(" "))
        })
    }
}
