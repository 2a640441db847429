//! What a problem decides: its cells, and the helpers that rules add.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;

use super::outline::Outline;
use crate::grid::{Cell, DigitSet, Shape};

/// Something that a problem decides. It prints as `r1c2` or `h3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variable {
    /// The digit in a cell.
    Cell(Cell),
    /// A number that is not on the board, by its place in [`Problem::helpers`](super::Problem::helpers).
    /// Assignments that differ only in helpers are one solution.
    Helper(usize),
}

impl From<Cell> for Variable {
    fn from(cell: Cell) -> Variable {
        Variable::Cell(cell)
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Variable::Cell(cell) => cell.fmt(f),
            Variable::Helper(place) => write!(f, "h{}", place + 1),
        }
    }
}

/// The values that each variable can take.
///
/// Solvers know a variable by its *index*: the cells come first, in reading order, and then the
/// helpers. They treat a helper's values as digits, so that its lowest is the first.
#[derive(Clone, Debug)]
pub(crate) struct Ranges {
    pub shape: Shape,
    pub helpers: Vec<RangeInclusive<i64>>,
    /// The digits that the rules allow each helper.
    pub allowed: Vec<DigitSet>,
    /// The helper that stands for each extra cell, by its place.
    pub extras: HashMap<Cell, usize>,
    pub outline: Outline,
}

impl Ranges {
    pub fn variable_count(&self) -> usize {
        self.shape.cell_count() + self.helpers.len()
    }

    pub fn index(&self, variable: Variable) -> usize {
        match variable {
            Variable::Cell(cell) => self.shape.index(cell),
            Variable::Helper(place) => self.shape.cell_count() + place,
        }
    }

    pub fn variable(&self, index: usize) -> Variable {
        let helper = index.checked_sub(self.shape.cell_count());
        helper.map_or_else(|| self.shape.cell(index).into(), Variable::Helper)
    }

    /// Every digit of the variable at this index.
    pub fn digits(&self, index: usize) -> DigitSet {
        let (lowest, highest) = self.values(index).into_inner();
        DigitSet::lowest((highest - lowest + 1) as usize)
    }

    /// The digits that each helper in turn is allowed.
    pub fn helper_digits(&self) -> impl Iterator<Item = DigitSet> {
        self.allowed.iter().copied()
    }

    pub fn values(&self, index: usize) -> RangeInclusive<i64> {
        self.values_of(self.variable(index))
    }

    pub fn values_of(&self, variable: Variable) -> RangeInclusive<i64> {
        match variable {
            Variable::Cell(_) => self.shape.values(),
            Variable::Helper(place) => self.helpers[place].clone(),
        }
    }
}
