//! Several sums added into one that leaves little room.
//!
//! Diagonals that are all a little high say little one by one. Together they may need nearly the
//! largest digits of every box that they cross.

use crate::deadline::Deadline;
use crate::problem::{Condition, Structure, implied};

/// A mix is kept if its total lies this far on the way from the mean to the most that its units allow.
const LEAST_TIGHTNESS: f64 = 0.7;

/// A sum of sums, and the full units that bound it.
pub(super) struct Combined {
    pub condition: Condition,
    pub family: Vec<usize>,
}

/// A sum of cells, with its total counted from the mean digit.
struct Clue {
    terms: Vec<(usize, i64)>,
    excess: f64,
    total: i64,
}

/// Some clues, each added or taken away.
#[derive(Clone)]
struct Mix<'a> {
    unit_of_cell: &'a [usize],
    digits: f64,
    signs: Vec<i64>,
    factors: Vec<i64>,
    /// Of the factors in each unit.
    unit_sums: Vec<i64>,
    /// The sum of the factors' squares, and that of the unit sums' squares.
    squares: [i64; 2],
    excess: f64,
}

impl Mix<'_> {
    fn set_sign(&mut self, place: usize, clue: &Clue, sign: i64) {
        let step = sign - std::mem::replace(&mut self.signs[place], sign);
        for &(cell, factor) in &clue.terms {
            let sums = [&mut self.factors[cell], &mut self.unit_sums[self.unit_of_cell[cell]]];
            for (sum, squares) in sums.into_iter().zip(&mut self.squares) {
                *squares -= *sum * *sum;
                *sum += step * factor;
                *squares += *sum * *sum;
            }
        }
        self.excess += step as f64 * clue.excess;
    }

    /// By how many standard deviations its total lies above that of units which are filled at random.
    fn surprise(&self) -> f64 {
        let spread = self.squares[0] as f64 - self.squares[1] as f64 / self.digits;
        self.excess / (spread.max(1.0) * self.digits * (self.digits + 1.0) / 12.0).sqrt()
    }

    /// Changes one sign at a time, for as long as the surprise grows.
    fn climb(&mut self, clues: &[Clue], deadline: Deadline) {
        while !deadline.is_past() {
            let (mut best, mut highest) = (None, self.surprise());
            for (place, clue) in clues.iter().enumerate() {
                let own = self.signs[place];
                for sign in [-1, 0, 1].into_iter().filter(|&sign| sign != own) {
                    self.set_sign(place, clue, sign);
                    if self.surprise() > highest {
                        (best, highest) = (Some((place, sign)), self.surprise());
                    }
                }
                self.set_sign(place, clue, own);
            }
            let Some((place, sign)) = best else { return };
            self.set_sign(place, &clues[place], sign);
        }
    }
}

/// It finds a surprising mix for each family of full units that covers the board once, and takes the tightest.
pub(super) fn sum(structure: &Structure, deadline: Deadline) -> Option<Combined> {
    let shape = structure.ranges.shape;
    let (digits, unit_total) = (shape.digit_count(), shape.values().sum::<i64>());
    let clues = clues(structure);
    let mut found: Vec<(f64, Combined)> = Vec::new();
    for family in implied::families(structure).into_iter().filter(|_| clues.len() > 1) {
        let mut unit_of_cell = vec![usize::MAX; shape.cell_count()];
        for (place, &unit) in family.iter().enumerate() {
            structure.units.get(unit).iter().for_each(|&cell| unit_of_cell[cell] = place);
        }
        if family.len() * digits != shape.cell_count() || unit_of_cell.contains(&usize::MAX) {
            continue;
        }
        let mut mix = Mix {
            unit_of_cell: &unit_of_cell,
            digits: digits as f64,
            signs: vec![0; clues.len()],
            factors: vec![0; shape.cell_count()],
            unit_sums: vec![0; family.len()],
            squares: [0; 2],
            excess: 0.0,
        };
        mix.climb(&clues, deadline);

        let mut total: i64 =
            clues.iter().zip(&mix.signs).map(|(clue, sign)| clue.total * sign).sum();
        let (mut terms, mut most_excess) = (Vec::new(), 0.0);
        for cells in family.iter().map(|&unit| structure.units.get(unit)) {
            let mut sorted = Vec::from_iter(cells.iter().map(|&cell| mix.factors[cell]));
            sorted.sort_unstable();
            let mean_index = (digits - 1) as f64 / 2.0;
            most_excess += (0..)
                .zip(&sorted)
                .map(|(index, &factor)| (f64::from(index) - mean_index) * factor as f64)
                .sum::<f64>();
            // Taking the whole unit away that often leaves the fewest terms.
            let median = sorted[digits / 2];
            total -= median * unit_total;
            terms.extend(cells.iter().map(|&cell| (shape.cell(cell), mix.factors[cell] - median)));
        }
        terms.retain(|&(_, factor)| factor != 0);
        let (tightness, count) =
            (mix.excess / most_excess, mix.signs.iter().filter(|&&sign| sign != 0).count());
        if count > 1 && !terms.is_empty() && tightness >= LEAST_TIGHTNESS {
            found
                .push((tightness, Combined { condition: Condition::Sum { terms, total }, family }));
        }
    }
    found.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, combined)| combined)
}

/// The rules' own sums that only add cells or take them away.
fn clues(structure: &Structure) -> Vec<Clue> {
    let shape = structure.ranges.shape;
    let mean = (shape.values().start() + shape.values().end()) as f64 / 2.0;
    let own = structure.constraints.iter().filter(|constraint| !implied::is_implied(constraint));
    own.filter_map(|constraint| constraint.condition.sum_of_cells())
        .filter(|(terms, _)| terms.len() > 1 && terms.iter().all(|&(_, factor)| factor.abs() == 1))
        .map(|(terms, total)| Clue {
            terms: terms.iter().map(|&(cell, factor)| (shape.index(cell), factor)).collect(),
            excess: total as f64
                - mean * terms.iter().map(|&(_, factor)| factor).sum::<i64>() as f64,
            total,
        })
        .collect()
}
