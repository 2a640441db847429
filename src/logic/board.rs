//! The candidates as a player keeps them, and the words for what is on the board.

use super::geometry::{Geometry, UnitKind};
use super::step;
use super::{Step, Technique};
use crate::deadline::Deadline;
use crate::grid::{Alphabet, Cell, Digit, DigitSet, Grid};
use crate::model::Choice;
use crate::problem::Problem;
use crate::words::listed;

/// A cell's place in reading order, and a digit.
pub(super) type Candidate = (usize, Digit);

pub(super) struct Board {
    pub problem: Problem,
    pub geometry: Geometry,
    pub grid: Grid,
    /// Empty for a filled cell.
    pub candidates: Vec<DigitSet>,
    /// For each unit and digit, a bit for each of its cells that has that candidate.
    pub places: Vec<u128>,
    /// The digits that each unit has yet to get.
    pub missing: Vec<DigitSet>,
    pub alphabet: Option<Alphabet>,
    pub deadline: Deadline,
    is_broken: bool,
}

/// The positions of a mask's bits, ascending.
#[inline]
pub(super) fn bits(mut mask: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

#[inline]
pub(super) fn is_single(mask: u128) -> bool {
    mask != 0 && mask & (mask - 1) == 0
}

#[inline]
pub(super) fn is_pair(mask: u128) -> bool {
    is_single(mask & mask.wrapping_sub(1))
}

impl Board {
    pub fn new(problem: Problem) -> Board {
        let (shape, units) = (problem.shape(), &problem.structure().units);
        let is_broken = units.iter().any(|cells| cells.len() > shape.side());
        let mut board = Board {
            geometry: Geometry::of(&problem),
            grid: Grid::blank(shape),
            candidates: problem.domains(),
            places: vec![0; units.len() * shape.side()],
            missing: vec![DigitSet::all(shape); units.len()],
            alphabet: None,
            deadline: Deadline::NEVER,
            is_broken,
            problem,
        };
        for (cell, digits) in board.candidates.iter().enumerate() {
            for &(unit, bit) in board.geometry.homes.get(cell) {
                digits.iter().for_each(|it| board.places[unit * shape.side() + it.index()] |= bit);
            }
        }
        for (cell, digit) in board.problem.givens().clone().filled() {
            board.place((shape.index(cell), digit));
        }
        board
    }

    pub fn apply(&mut self, step: &Step) {
        let shape = self.grid.shape();
        step.eliminations.iter().for_each(|it| self.remove((shape.index(it.cell), it.digit)));
        step.placements.iter().for_each(|it| self.place((shape.index(it.cell), it.digit)));
    }

    fn place(&mut self, (cell, digit): Candidate) {
        self.is_broken |= !self.has((cell, digit));
        self.grid.set_at(cell, Some(digit));
        self.candidates[cell].iter().for_each(|other| self.remove((cell, other)));
        for place in 0..self.geometry.peers.get(cell).len() {
            self.remove((self.geometry.peers.get(cell)[place], digit));
        }
        for &(unit, _) in self.geometry.homes.get(cell) {
            self.missing[unit] = self.missing[unit] - DigitSet::only(digit);
        }
    }

    #[inline]
    fn remove(&mut self, (cell, digit): Candidate) {
        if self.has((cell, digit)) {
            self.candidates[cell] = self.candidates[cell] - DigitSet::only(digit);
            let side = self.side();
            for &(unit, bit) in self.geometry.homes.get(cell) {
                self.places[unit * side + digit.index()] &= !bit;
            }
        }
    }

    /// Whether some cell has no candidate left, some digit no place, or some sum or pair no way to hold.
    pub fn has_contradiction(&self) -> bool {
        let is_emptied =
            |cell: usize| self.grid.at(cell).is_none() && self.candidates[cell].is_empty();
        self.is_broken
            || (0..self.candidates.len()).any(is_emptied)
            || self.needs().any(|it| it.2 == 0)
            || self
                .problem
                .structure()
                .relations
                .iter()
                .any(|it| super::relations::narrowed(self, it).is_err())
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_past()
    }

    /// The items, cut short once the deadline has passed. One pass over a large board can take seconds.
    pub fn in_time<I: IntoIterator>(&self, items: I) -> impl Iterator<Item = I::Item> + use<I> {
        self.deadline.cut_short(8, items)
    }

    #[inline]
    pub fn side(&self) -> usize {
        self.grid.shape().side()
    }

    #[inline]
    pub fn has(&self, (cell, digit): Candidate) -> bool {
        self.candidates[cell].contains(digit)
    }

    #[inline]
    pub fn unit(&self, unit: usize) -> &[usize] {
        self.problem.structure().units.get(unit)
    }

    #[inline]
    pub fn kind(&self, unit: usize) -> UnitKind {
        self.geometry.kinds[unit]
    }

    #[inline]
    pub fn places_of(&self, unit: usize, digit: Digit) -> u128 {
        self.places[unit * self.side() + digit.index()]
    }

    /// The cells at these positions of a unit.
    #[inline]
    pub fn cells_at(&self, unit: usize, positions: u128) -> impl Iterator<Item = usize> + Clone {
        let cells = self.unit(unit);
        bits(positions).map(|position| cells[position])
    }

    /// Each full unit with each digit that it lacks, and that digit's places there.
    #[inline]
    pub fn needs(&self) -> impl Iterator<Item = (usize, Digit, u128)> {
        self.geometry.full_units.iter().flat_map(move |&unit| {
            self.missing[unit].iter().map(move |digit| (unit, digit, self.places_of(unit, digit)))
        })
    }

    pub fn all_candidates(&self) -> impl Iterator<Item = Candidate> {
        let cells = self.candidates.iter().enumerate();
        cells.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit)))
    }

    /// The candidates that go if one of these cells holds the digit.
    pub fn seen_by_all(&self, cells: &[usize], digit: Digit) -> Vec<Candidate> {
        let peers = self.geometry.peers.get(cells[0]).iter().map(|&peer| (peer, digit));
        let sees_all = |cell| cells[1..].iter().all(|&other| self.geometry.sees(cell, other));
        peers.filter(|&it| self.has(it) && sees_all(it.0)).collect()
    }

    /// The step that places a digit.
    pub fn placing(
        &self,
        technique: Technique,
        cells: &[usize],
        placed: Candidate,
        reason: String,
    ) -> Step {
        Step {
            technique,
            rating: technique.least_rating(),
            cells: cells.iter().map(|&it| self.cell(it)).collect(),
            placements: vec![self.choice(placed)],
            eliminations: Vec::new(),
            reason,
            alphabet: self.alphabet.clone(),
        }
    }

    /// The step that removes those of these candidates that are there, if any is.
    pub fn removing(
        &self,
        technique: Technique,
        cells: &[usize],
        removed: impl IntoIterator<Item = Candidate>,
        reason: impl FnOnce() -> String,
    ) -> Option<Step> {
        let mut removed = removed.into_iter().filter(|&it| self.has(it)).peekable();
        let first = *removed.peek()?;
        let eliminations = removed.map(|it| self.choice(it)).collect();
        Some(Step {
            placements: Vec::new(),
            eliminations,
            ..self.placing(technique, cells, first, reason())
        })
    }

    fn choice(&self, (cell, digit): Candidate) -> Choice {
        Choice { cell: self.cell(cell), digit }
    }

    pub fn cell(&self, cell: usize) -> Cell {
        self.grid.shape().cell(cell)
    }

    pub fn symbol(&self, digit: Digit) -> String {
        step::symbol(self.alphabet.as_ref(), digit)
    }

    pub fn name_digits(&self, digits: DigitSet, link: &str) -> String {
        listed(digits.iter().map(|it| self.symbol(it)), link)
    }

    pub fn name_cells(&self, cells: &[usize], link: &str) -> String {
        listed(cells.iter().map(|&it| self.cell(it)), link)
    }

    pub fn name_unit(&self, unit: usize) -> String {
        self.problem.constraints()[unit].to_string()
    }

    /// Whether a sum or a pair speaks of this cell.
    pub fn is_related(&self, cell: usize) -> bool {
        !self.problem.structure().relations_of_cell.get(cell).is_empty()
    }
}
