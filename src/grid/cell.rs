//! Positions on a board, and their names.

use std::fmt;
use std::str::FromStr;

use super::{Layer, Shape, parse_index};

/// A position on the board. Rows and columns count from 0; it prints and parses from 1, as `r1c1`.
///
/// A rule may also name [extra](Self::is_extra) cells beside the board. Those print as `a1` or `s.r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub(super) layer: Layer,
    pub(super) row: u8,
    pub(super) column: u8,
}

/// Why some text names no [`Cell`] or no [`Choice`](crate::model::Choice).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a name such as {0}")]
pub struct NameError(pub(crate) &'static str);

impl Cell {
    /// The cell in this row and column, both counted from 0.
    ///
    /// # Panics
    /// If either lies beyond the largest board.
    #[inline]
    pub fn new(row: usize, column: usize) -> Cell {
        assert!(row.max(column) < Shape::MAX_SIDE, "cell off every board");
        Cell { layer: Layer::BOARD, row: row as u8, column: column as u8 }
    }

    /// The row, from 0.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Whether the two share an edge.
    pub(crate) fn touches(self, other: Cell) -> bool {
        self.layer == other.layer
            && self.row.abs_diff(other.row) + self.column.abs_diff(other.column) == 1
    }

    /// Reads a cell as it prints, if it is on this board.
    pub(crate) fn parse(name: &str, shape: Shape) -> Option<Cell> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let cell =
            Cell::new(parse_index(row, shape.rows())?, parse_index(column, shape.columns())?);
        shape.contains(cell).then_some(cell)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_extra() {
            return self.write_extra(f);
        }
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl FromStr for Cell {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Cell, NameError> {
        Cell::parse(name, Shape::LARGEST).ok_or(NameError("r1c2"))
    }
}
