//! What singles leave of a problem, as an exact cover.

use crate::backend::Search;
use crate::grid::{Digit, DigitSet, Grid};
use crate::lists::Lists;
use crate::obstacle::Obstacle;
use crate::outcome::Stop;
use crate::problem::{Problem, Propagator};

/// The items of a choice on a plain board: its cell, and its digit in a row, a column and a box.
pub(super) const PLAIN_WIDTH: usize = 4;
const WORK_TO_LIST_AN_ENTRY: u64 = 15;
const UNLISTED: u32 = u32::MAX;

/// A *choice* is a digit for an open cell. An *item* is an open cell, or a digit in a unit. Two
/// choices clash if they share an item.
pub(super) struct Choices {
    /// The givens, and the singles that follow from them.
    pub settled: Grid,
    /// The first items are the open cells. This has their places on the board.
    pub cells: Vec<usize>,
    /// The items below this number must be covered. The others belong to short units.
    pub needed: usize,
    pub digits: Vec<Digit>,
    /// The items of each choice, with its cell first.
    pub items: Lists<u32>,
    pub of_item: Lists<u32>,
    /// Whether every choice has [`PLAIN_WIDTH`] items.
    pub is_plain: bool,
}

impl Choices {
    pub fn new(problem: &Problem, search: &mut Search<'_>) -> Result<Choices, Stop> {
        let (shape, structure) = (problem.shape(), problem.structure());
        let (units, digit_count) = (&structure.units, shape.digit_count());
        let mut propagator = Propagator::new(problem, search.deadline);
        propagator.start().map_err(|_| search.stop_at(Obstacle::NoStartingGrid))?;
        search.spend((units.entry_count() * digit_count) as u64)?;
        let candidates = propagator.candidates();
        let is_open = |&cell: &usize| candidates[cell].len() > 1;
        let cells: Vec<usize> = (0..candidates.len()).filter(is_open).collect();

        let mut item_of = vec![UNLISTED; units.len() * digit_count];
        let mut item_count = cells.len();
        let mut list_units = |are_full: bool| {
            for (unit, members) in units.iter().enumerate() {
                if problem.is_full(members) != are_full {
                    continue;
                }
                let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
                for digits in members.iter().copied().filter(is_open).map(|cell| candidates[cell]) {
                    (once, twice) = (once | digits, twice | (once & digits));
                }
                // A digit with one place in a short unit cannot clash there.
                for digit in if are_full { once } else { twice }.iter() {
                    item_of[unit * digit_count + digit.index()] = item_count as u32;
                    item_count += 1;
                }
            }
            item_count
        };
        let (needed, item_count) = (list_units(true), list_units(false));

        let (mut digits, mut items) = (Vec::new(), Lists::default());
        for (cell_item, &cell) in (0..).zip(&cells) {
            let units = structure.units_of_cell.get(cell);
            for digit in candidates[cell].iter() {
                let in_units = units.iter().map(|unit| item_of[unit * digit_count + digit.index()]);
                items
                    .push([cell_item].into_iter().chain(in_units.filter(|&item| item != UNLISTED)));
                digits.push(digit);
            }
            let entries = candidates[cell].len() * (units.len() + 1);
            search.spend(entries as u64 * WORK_TO_LIST_AN_ENTRY)?;
        }
        let memberships = items.iter().enumerate().flat_map(|(choice, items)| {
            items.iter().map(move |&item| (item as usize, choice as u32))
        });
        let of_item = Lists::grouped(item_count, memberships);
        let is_plain = items.iter().all(|items| items.len() == PLAIN_WIDTH);
        let settled = Grid::from_digits(shape, candidates.iter().map(|digits| digits.single()));
        Ok(Choices { settled, cells, needed, digits, items, of_item, is_plain })
    }

    pub fn count(&self) -> usize {
        self.digits.len()
    }

    /// The items of a choice. `PLAIN` must be [`is_plain`](Self::is_plain) or false. It lets the
    /// compiler unroll the loops over them.
    #[inline(always)]
    pub fn items_of<const PLAIN: bool>(&self, choice: u32) -> &[u32] {
        if PLAIN {
            &self.items.entries().as_chunks::<PLAIN_WIDTH>().0[choice as usize]
        } else {
            self.items.get(choice as usize)
        }
    }

    /// The board with one choice for each open cell.
    pub fn grid(&self, chosen: &[u32]) -> Grid {
        let mut grid = self.settled.clone();
        for (&cell, &choice) in self.cells.iter().zip(chosen) {
            grid.set_at(cell, Some(self.digits[choice as usize]));
        }
        grid
    }
}
