//! A rule with helpers that the board does not decide.

use sudoku_lab::problem::Lowering;
use sudoku_lab::rules::Rule;
use sudoku_lab::{Cell, Grid};

/// Two cells differ by at most 2, and the three after the first in its row have an even sum.
#[derive(Debug)]
pub struct Near(pub [Cell; 2]);

impl Near {
    fn trio(&self) -> [Cell; 3] {
        [1, 2, 3].map(|column| Cell::new(self.0[0].row(), column))
    }
}

impl Rule for Near {
    fn name(&self) -> &'static str {
        "near"
    }

    fn summary(&self) -> &'static str {
        "two cells are near, and three have an even sum"
    }

    fn check(&self, grid: &Grid) -> Result<(), Vec<Cell>> {
        let value = |cell| grid.get(cell).map(|digit| grid.shape().value(digit));
        let is_far =
            matches!(self.0.map(value), [Some(one), Some(other)] if (one - other).abs() > 2);
        let is_odd =
            self.trio().into_iter().map(value).sum::<Option<i64>>().is_some_and(|sum| sum % 2 == 1);
        if is_far || is_odd { Err(self.0.into()) } else { Ok(()) }
    }

    fn lower(&self, lowering: &mut Lowering) {
        // Up to three values lie within 1 of both cells.
        let middle = lowering.helper(-1..=10);
        for cell in self.0 {
            lowering.allow_variables([cell.into(), middle], |value, middle| {
                (value - middle).abs() <= 1
            });
        }
        // Half the sum is split in two, which can be done in many ways.
        let parts = [0..=3, 0..=12].map(|values| (lowering.helper(values), -2));
        lowering
            .sum_variables(self.trio().map(|cell| (cell.into(), 1)).into_iter().chain(parts), 0);
        // Nothing speaks of this one.
        lowering.helper(0..=1);
    }
}
