//! A cage beside the full units that it shares cells with.
//!
//! Under each of the cage's sets, some digits must lie in the shared cells. The set goes if the rest
//! of the unit cannot do without those, or cannot take the others. A digit that lies there under
//! every set leaves the rest of the unit.

use super::{ALL_DIGITS, LANES, SLOTS, union};
use crate::backend::simd::Vector;
use crate::problem::{Structure, Surroundings};

const MOST_OVERLAPS: usize = 6;
/// A unit that shares only one cell says too little.
const LONGEST_REST: usize = 7;
pub(super) const WORK_OF_OVERLAP: u64 = 20;

pub(super) struct Overlap {
    /// For each of the cage's cells, all ones if it lies in the unit.
    is_shared: [u16; 9],
    /// The slots of the unit's other cells, filled up with repeats.
    rest: [u8; LONGEST_REST],
}

impl Overlap {
    /// The largest overlaps of a cage.
    pub fn all(cage: &[usize], structure: &Structure) -> Vec<Overlap> {
        let rest = |unit: &[usize]| {
            Vec::from_iter(unit.iter().copied().filter(|cell| !cage.contains(cell)))
        };
        let full = structure.units.iter().filter(|unit| unit.len() == 9);
        let mut units = Vec::from_iter(full.map(|unit| (unit, rest(unit))));
        units.retain(|(_, rest)| (1..=LONGEST_REST).contains(&rest.len()));
        units.sort_by_key(|(_, rest)| rest.len());
        let overlap = |(unit, rest): (&[usize], Vec<usize>)| Overlap {
            is_shared: std::array::from_fn(|place| {
                u16::MAX * u16::from(cage.get(place).is_some_and(|cell| unit.contains(cell)))
            }),
            rest: std::array::from_fn(|place| SLOTS[rest[place % rest.len()]]),
        };
        units.into_iter().take(MOST_OVERLAPS).map(overlap).collect()
    }
}

/// The overlaps of a cage, while its sets are tried.
pub(super) struct Around<'a, V> {
    overlaps: &'a [Overlap],
    /// By slot.
    words: &'a mut [u16],
    /// For each overlap, the digits that some fitting set leaves to the rest.
    left: [V; MOST_OVERLAPS],
}

impl<'a, V: Vector> Around<'a, V> {
    #[inline(always)]
    pub fn new(overlaps: &'a [Overlap], words: &'a mut [u16]) -> Around<'a, V> {
        Around { overlaps, words, left: [V::splat(0); MOST_OVERLAPS] }
    }

    /// Narrows the rest of each unit, once all sets have been judged.
    #[inline(always)]
    pub fn narrow_rest(&mut self) {
        for (overlap, &left) in self.overlaps.iter().zip(&self.left) {
            let digits = union(left);
            for slot in overlap.rest {
                self.words[usize::from(slot)] &= digits;
            }
        }
    }
}

impl<V: Vector> Surroundings for Around<'_, V> {
    #[inline(always)]
    fn judge<const N: usize>(&mut self, cases: &[[u16; LANES]; N], fits: &mut [u16; LANES]) {
        let (mut fitting, mut taken) = (V::from_lanes(*fits), [V::splat(0); MOST_OVERLAPS]);
        for (overlap, taken) in self.overlaps.iter().zip(&mut taken) {
            let (mut within, mut beyond) = (V::splat(0), V::splat(0));
            for (&case, &is_shared) in cases.iter().zip(&overlap.is_shared) {
                let (cell, is_shared) = (V::from_lanes(case), V::splat(is_shared));
                (within, beyond) =
                    (within.or(cell.and(is_shared)), beyond.or(cell.without(is_shared)));
            }
            *taken = within.without(beyond);
            let (mut least, mut covered) = (V::splat(1), within);
            for slot in overlap.rest {
                let cell = V::splat(self.words[usize::from(slot)]).without(*taken);
                (least, covered) = (least.min(cell), covered.or(cell));
            }
            fitting = fitting.and(covered.equals(V::splat(ALL_DIGITS))).without(least.empties());
        }
        for (left, &taken) in self.left.iter_mut().zip(&taken[..self.overlaps.len()]) {
            *left = left.or(fitting.without(taken));
        }
        *fits = fitting.lanes();
    }
}
