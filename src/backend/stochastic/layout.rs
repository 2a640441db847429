//! What stays the same through a search: the cells that may swap, and the units that count conflicts.

use std::ops::Range;

use super::Random;
use crate::grid::{Digit, DigitSet, Grid};
use crate::model::Presolve;
use crate::obstacle::Obstacle;
use crate::problem::Problem;

/// A free cell in a box that has another.
#[derive(Clone, Debug)]
pub(super) struct Movable {
    pub cell: usize,
    /// Those of its box, itself included, as places among all that are movable.
    pub mates: Range<usize>,
}

/// A *box* here is a unit that is kept free of conflicts. On a Latin square, that is a row.
pub(super) struct Layout {
    /// Each box with its givens, and its missing digits in order.
    pub start: Grid,
    pub movable: Vec<Movable>,
    /// The movable cells of each box that has any.
    pub boxes: Vec<Range<usize>>,
    /// The other units are sorted into layers, within which they do not overlap.
    pub layers: usize,
    /// For each cell and layer, where the digit counts of its unit start. A cell that has no unit
    /// in a layer has counts of its own.
    pub counts_of: Vec<u32>,
    pub count_total: usize,
    /// The digits that each cell may hold; empty if all may.
    pub allowed: Vec<DigitSet>,
}

impl Layout {
    pub fn new(
        problem: &Problem,
        presolve: Presolve,
        backend: &'static str,
    ) -> Result<Layout, Obstacle> {
        let (shape, units) = (problem.shape(), &problem.structure().units);
        let boxes = choose_boxes(problem).ok_or(Obstacle::NoFullUnits(backend))?;
        let (mut start, allowed) =
            match presolve.open_cells(problem).ok_or(Obstacle::NoStartingGrid)? {
                _ if presolve == Presolve::None => {
                    (problem.givens().clone(), problem.restrictions().into())
                }
                narrowed => narrowed,
            };

        let (mut movable, mut ranges) = (Vec::new(), Vec::new());
        for cells in boxes.clone().map(|unit| units.get(unit)) {
            let free: Vec<usize> =
                cells.iter().copied().filter(|&cell| start.at(cell).is_none()).collect();
            let missing =
                DigitSet::all(shape) - cells.iter().filter_map(|&cell| start.at(cell)).collect();
            if missing.len() != free.len() {
                return Err(Obstacle::NoStartingGrid);
            }
            free.iter()
                .zip(missing.iter())
                .for_each(|(&cell, digit)| start.set_at(cell, Some(digit)));
            if free.len() > 1 {
                let mates = movable.len()..movable.len() + free.len();
                movable.extend(free.into_iter().map(|cell| Movable { cell, mates: mates.clone() }));
                ranges.push(mates);
            }
        }

        let mut layers: Vec<Vec<Option<usize>>> = Vec::new();
        for (unit, cells) in units.iter().enumerate().filter(|(unit, _)| !boxes.contains(unit)) {
            let is_free =
                |layer: &Vec<Option<usize>>| cells.iter().all(|&cell| layer[cell].is_none());
            let layer = layers.iter().position(is_free).unwrap_or(layers.len());
            layers.resize(layers.len().max(layer + 1), vec![None; shape.cell_count()]);
            cells.iter().for_each(|&cell| layers[layer][cell] = Some(unit));
        }
        let (mut spare, mut counts_of) = (units.len().., Vec::new());
        for cell in 0..shape.cell_count() {
            let units = layers.iter().filter_map(|layer| layer[cell].or_else(|| spare.next()));
            counts_of.extend(units.map(|unit| (unit * shape.digit_count()) as u32));
        }
        let count_total = spare.start * shape.digit_count();
        Ok(Layout {
            start,
            movable,
            boxes: ranges,
            layers: layers.len(),
            counts_of,
            count_total,
            allowed,
        })
    }

    #[inline]
    pub fn counts_of(&self, cell: usize) -> &[u32] {
        &self.counts_of[cell * self.layers..][..self.layers]
    }

    /// 1 if the cell may not hold the digit with this index.
    #[inline]
    pub fn forbids(&self, cell: usize, digit: u8) -> i32 {
        self.allowed
            .get(cell)
            .is_some_and(|allowed| !allowed.contains(Digit::from_index(digit.into())))
            .into()
    }

    /// Two free cells of one box.
    #[inline]
    pub fn random_swap(&self, random: &mut Random) -> (usize, usize) {
        let first = random.below(self.movable.len());
        let Movable { cell, mates } = &self.movable[first];
        let second = mates.start + random.below(mates.len() - 1);
        (*cell, self.movable[second + usize::from(second >= first)].cell)
    }
}

/// A run of full units that covers the board: the first that is not made of lines, if there is one.
fn choose_boxes(problem: &Problem) -> Option<Range<usize>> {
    let (shape, units) = (problem.shape(), &problem.structure().units);
    if !shape.cell_count().is_multiple_of(shape.digit_count()) {
        return None;
    }
    let (count, columns) = (shape.cell_count() / shape.digit_count(), shape.columns());
    let covers = |run: &Range<usize>| {
        let mut is_covered = vec![false; shape.cell_count()];
        run.clone().map(|unit| units.get(unit)).all(|cells| {
            problem.is_full(cells)
                && cells.iter().all(|&cell| !std::mem::replace(&mut is_covered[cell], true))
        })
    };
    let is_line = |unit: usize| {
        let cells = units.get(unit);
        cells.iter().all(|cell| cell / columns == cells[0] / columns)
            || cells.iter().all(|cell| cell % columns == cells[0] % columns)
    };
    let starts = (0..(units.len() + 1).saturating_sub(count))
        .filter(|&unit| problem.is_full(units.get(unit)));
    starts
        .map(|start| start..start + count)
        .filter(covers)
        .min_by_key(|run| run.clone().all(is_line))
}
