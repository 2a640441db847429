//! Sets of cells as the bits of one number, and how far a region can spread among them.

use crate::grid::Shape;

/// Bit `i` stands for the cell with index `i`.
pub(super) type Cells = u128;

pub(super) fn only(cell: usize) -> Cells {
    1 << cell
}

pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        first
    })
}

pub(super) fn count(cells: Cells) -> usize {
    cells.count_ones() as usize
}

/// What is known of one region.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub inside: Cells,
    pub outside: Cells,
}

#[derive(Clone, Copy)]
pub(in super::super::super) struct Board {
    pub(super) all: Cells,
    /// The cells in a region.
    pub(super) size: usize,
    columns: usize,
    past_first_column: Cells,
}

impl Board {
    /// `None` if the board has holes, or more cells than there are bits.
    pub fn new(shape: Shape, size: usize) -> Option<Board> {
        let (cells, columns) = (shape.cell_count(), shape.columns());
        let cells_where = |holds: &dyn Fn(&usize) -> bool| (0..cells).filter(holds).map(only).sum();
        (cells == shape.rows() * columns && cells < Cells::BITS as usize).then(|| Board {
            all: cells_where(&|_| true),
            size,
            columns,
            past_first_column: cells_where(&|cell| cell % columns > 0),
        })
    }

    /// These cells, and those beside them.
    #[inline]
    pub(super) fn grown(&self, cells: Cells) -> Cells {
        let sideways =
            (cells << 1 & self.past_first_column) | (cells & self.past_first_column) >> 1;
        cells | sideways | (cells << self.columns & self.all) | cells >> self.columns
    }

    /// These cells, and those among `others` that they touch, directly or through one another.
    #[inline]
    pub(super) fn joined(&self, mut cells: Cells, others: Cells) -> Cells {
        while others & !cells != 0 {
            let gained = self.grown(cells) & others & !cells;
            if gained == 0 {
                break;
            }
            cells |= gained;
        }
        cells
    }

    /// The cells that a region can have, given how few it may still gain; `None` if it cannot be completed.
    pub(super) fn reach(&self, Region { inside, outside }: Region) -> Option<Cells> {
        let spare = self.size.checked_sub(count(inside))?;
        let (mut reach, mut unseen) = (self.all & !outside, inside);
        // Each cell must be near enough to every piece that the region has so far.
        while let Some(first) = each(unseen).next() {
            let mut near = self.joined(only(first), inside);
            unseen &= !near;
            for _ in 0..spare {
                let further = self.grown(near) & reach;
                if further == near {
                    break;
                }
                near = self.joined(further, inside);
            }
            reach = near;
            if inside & !reach != 0 {
                return None;
            }
        }
        (count(reach) >= self.size).then_some(reach)
    }
}
