//! The candidates, by cell and by unit. The board has one set, and a forcing chain tries things on a copy.

use std::ops::Deref;

use super::geometry::Geometry;
use crate::grid::{Digit, DigitSet};

/// A cell's place in reading order, and a digit.
pub(super) type Candidate = (usize, Digit);

/// It dereferences to the digits of each cell.
#[derive(Clone)]
pub(super) struct Candidates {
    digits: Vec<DigitSet>,
    /// For each unit and digit, a bit for each of its cells that has that candidate.
    places: Vec<u128>,
    digit_count: usize,
}

impl Deref for Candidates {
    type Target = [DigitSet];

    #[inline]
    fn deref(&self) -> &[DigitSet] {
        &self.digits
    }
}

impl Candidates {
    pub fn new(geometry: &Geometry, domains: &[DigitSet], digit_count: usize) -> Candidates {
        let mut candidates = Candidates {
            digits: vec![DigitSet::EMPTY; domains.len()],
            places: vec![0; geometry.kinds.len() * digit_count],
            digit_count,
        };
        for (cell, digits) in domains.iter().enumerate() {
            digits.iter().for_each(|digit| candidates.insert(geometry, (cell, digit)));
        }
        candidates
    }

    #[inline]
    pub fn has(&self, (cell, digit): Candidate) -> bool {
        self.digits[cell].contains(digit)
    }

    #[inline]
    pub fn places(&self, unit: usize, digit: Digit) -> u128 {
        self.places[unit * self.digit_count + digit.index()]
    }

    /// A number for each candidate that a cell could have, below [`slot_count`](Self::slot_count).
    #[inline]
    pub fn slot(&self, (cell, digit): Candidate) -> usize {
        cell * self.digit_count + digit.index()
    }

    pub fn slot_count(&self) -> usize {
        self.digits.len() * self.digit_count
    }

    #[inline]
    pub fn insert(&mut self, geometry: &Geometry, (cell, digit): Candidate) {
        self.digits[cell] = self.digits[cell] | DigitSet::only(digit);
        for &(unit, bit) in geometry.homes.get(cell) {
            self.places[unit * self.digit_count + digit.index()] |= bit;
        }
    }

    #[inline]
    pub fn remove(&mut self, geometry: &Geometry, (cell, digit): Candidate) {
        self.digits[cell] = self.digits[cell] - DigitSet::only(digit);
        for &(unit, bit) in geometry.homes.get(cell) {
            self.places[unit * self.digit_count + digit.index()] &= !bit;
        }
    }

    /// Removes what a true candidate rules out: these other digits of its cell, and then its digit
    /// from the other cells of its units. It stops at the first removal of which `judge` has something to say.
    #[inline]
    pub fn remove_rivals<T>(
        &mut self,
        geometry: &Geometry,
        (cell, digit): Candidate,
        others: DigitSet,
        mut judge: impl FnMut(&Candidates, Candidate) -> Option<T>,
    ) -> Option<T> {
        let mut remove = |candidates: &mut Candidates, rival| {
            candidates.remove(geometry, rival);
            judge(candidates, rival)
        };
        others.iter().find_map(|other| remove(self, (cell, other))).or_else(|| {
            geometry.homes.get(cell).iter().find_map(|&(unit, bit)| {
                let mut peers = geometry.cells_at(unit, self.places(unit, digit) & !bit);
                peers.find_map(|peer| remove(self, (peer, digit)))
            })
        })
    }
}
