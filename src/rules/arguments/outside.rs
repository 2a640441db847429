//! Places beside the board.

use std::fmt;

use crate::grid::{Cell, Shape, parse_index};

/// A place beside the board, from which a clue looks along a row or a column: `left3`, `top1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outside {
    pub edge: Edge,
    /// That row or column, from 0.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Outside {
    /// Every place around a board.
    pub fn all(shape: Shape) -> impl Iterator<Item = Outside> {
        let lines = [shape.rows(), shape.rows(), shape.columns(), shape.columns()];
        let edges = [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom].into_iter().zip(lines);
        edges.flat_map(|(edge, lines)| (0..lines).map(move |line| Outside { edge, line }))
    }

    pub(super) fn parse(word: &str, shape: Shape) -> Option<Outside> {
        let word = word.to_ascii_lowercase();
        let line = |edge: Edge| parse_index(word.strip_prefix(edge.name())?, Shape::MAX_SIDE);
        Outside::all(shape).find(|place| line(place.edge) == Some(place.line))
    }

    /// Its row and column on a board with a margin of one cell: the first row of the board is 1.
    pub fn in_margin(self, shape: Shape) -> (usize, usize) {
        match self.edge {
            Edge::Left => (self.line + 1, 0),
            Edge::Right => (self.line + 1, shape.columns() + 1),
            Edge::Top => (0, self.line + 1),
            Edge::Bottom => (shape.rows() + 1, self.line + 1),
        }
    }

    /// The cells that it looks at, the nearest first.
    pub fn cells(self, shape: Shape) -> Vec<Cell> {
        let mut cells: Vec<Cell> = match self.edge {
            Edge::Left | Edge::Right => {
                (0..shape.columns()).map(|column| Cell::new(self.line, column)).collect()
            }
            Edge::Top | Edge::Bottom => {
                (0..shape.rows()).map(|row| Cell::new(row, self.line)).collect()
            }
        };
        if matches!(self.edge, Edge::Right | Edge::Bottom) {
            cells.reverse();
        }
        cells
    }
}

impl Edge {
    fn name(self) -> &'static str {
        ["left", "right", "top", "bottom"][self as usize]
    }
}

impl fmt::Display for Outside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.edge.name(), self.line + 1)
    }
}
