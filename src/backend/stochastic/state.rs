//! A full grid whose boxes hold every digit, and its conflicts, kept up to date swap by swap.

use std::ops::Range;

use super::{Layout, Random};
use crate::grid::{Digit, Grid};

/// A conflict is a digit in a unit beyond its first, or a digit that its cell may not hold.
pub(super) struct State<'a> {
    pub layout: &'a Layout,
    /// Each cell's digit, from 0.
    digits: Vec<u8>,
    /// How often each unit has each digit.
    counts: Vec<u8>,
    conflicts: i32,
}

impl<'a> State<'a> {
    pub fn random(layout: &'a Layout, random: &mut Random) -> State<'a> {
        let digits = layout.start.values().iter().map(|value| value - 1).collect();
        let mut state = State { layout, digits, counts: vec![0; layout.count_total], conflicts: 0 };
        (0..state.digits.len()).for_each(|cell| state.enter(cell));
        state.shuffle(random);
        state
    }

    #[inline]
    pub fn conflicts(&self) -> i32 {
        self.conflicts
    }

    #[inline]
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    pub fn grid(&self) -> Grid {
        let digits = self.digits.iter().map(|&index| Some(Digit::from_index(index.into())));
        Grid::from_digits(self.layout.start.shape(), digits)
    }

    /// Puts the free cells of each box in a random order.
    pub fn shuffle(&mut self, random: &mut Random) {
        let movable = &self.layout.movable;
        for (place, own) in movable.iter().enumerate() {
            let other = own.mates.start + random.below(place + 1 - own.mates.start);
            self.swap(own.cell, movable[other].cell);
        }
    }

    #[inline]
    pub fn is_in_conflict(&self, cell: usize) -> bool {
        let digit = self.digits[cell];
        let repeats = |&unit: &u32| self.counts[unit as usize + usize::from(digit)] > 1;
        self.layout.counts_of(cell).iter().any(repeats) || self.layout.forbids(cell, digit) == 1
    }

    /// How the conflicts would change if two cells of a box swapped their digits.
    #[inline(always)]
    pub fn change(&self, first: usize, second: usize) -> i32 {
        let (layout, one, two) = (self.layout, self.digits[first], self.digits[second]);
        let replacing = |unit: u32, old: u8, new: u8| {
            let count = |digit: u8| self.counts[unit as usize + usize::from(digit)];
            i32::from(count(new) > 0) - i32::from(count(old) > 1)
        };
        let mut change = 0;
        for (&own, &other) in layout.counts_of(first).iter().zip(layout.counts_of(second)) {
            change +=
                i32::from(own != other) * (replacing(own, one, two) + replacing(other, two, one));
        }
        if !layout.allowed.is_empty() {
            change += layout.forbids(first, two) - layout.forbids(first, one);
            change += layout.forbids(second, one) - layout.forbids(second, two);
        }
        change
    }

    #[inline]
    pub fn swap(&mut self, first: usize, second: usize) {
        let (one, two) = (self.digits[first], self.digits[second]);
        self.set(first, two);
        self.set(second, one);
    }

    /// Takes whole boxes, given as places among the movable cells, from another grid of this layout.
    #[inline]
    pub fn adopt(&mut self, boxes: Range<usize>, digits: &[u8]) {
        for cell in self.layout.movable[boxes].iter().map(|movable| movable.cell) {
            if self.digits[cell] != digits[cell] {
                self.set(cell, digits[cell]);
            }
        }
    }

    #[inline]
    fn set(&mut self, cell: usize, digit: u8) {
        let old = std::mem::replace(&mut self.digits[cell], digit);
        self.conflicts -= self.layout.forbids(cell, old);
        for &unit in self.layout.counts_of(cell) {
            let count = &mut self.counts[unit as usize + usize::from(old)];
            *count -= 1;
            self.conflicts -= i32::from(*count > 0);
        }
        self.enter(cell);
    }

    #[inline]
    fn enter(&mut self, cell: usize) {
        let digit = self.digits[cell];
        self.conflicts += self.layout.forbids(cell, digit);
        for &unit in self.layout.counts_of(cell) {
            let count = &mut self.counts[unit as usize + usize::from(digit)];
            self.conflicts += i32::from(*count > 0);
            *count += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::grid::{DigitSet, Shape};
    use crate::model::Presolve;
    use crate::problem::Problem;
    use crate::{Puzzle, rules};

    fn recount(problem: &Problem, grid: &Grid) -> i32 {
        let repeats = |unit: &[usize]| {
            unit.len() - unit.iter().filter_map(|&cell| grid.at(cell)).collect::<DigitSet>().len()
        };
        let outside = grid.filled().filter(|&(cell, digit)| !problem.domain(cell).contains(digit));
        (problem.structure().units.iter().map(repeats).sum::<usize>() + outside.count()) as i32
    }

    proptest! {
        #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_running_count_is_the_recount(
            boxes in prop::sample::select(&[(2, 2), (1, 5), (2, 3), (3, 3), (4, 3)][..]),
            extra in prop::sample::subsequence(vec!["diagonal", "anti-knight"], 0..=2),
            has_marks: bool,
            seed: u64,
        ) {
            let (shape, random) = (Shape::new(boxes.0, boxes.1).unwrap(), &mut Random::new(seed));
            let mut givens = Grid::blank(shape);
            shape.digits().for_each(|digit| givens.set_at(random.below(shape.cell_count()), Some(digit)));
            let marked = shape.cells().step_by(3).filter(|&cell| has_marks && givens.get(cell).is_none());
            let marks: Vec<_> = marked.map(|cell| (cell, shape.digits().step_by(2).collect())).collect();
            let puzzle = Puzzle::new(givens).with_pencil_marks(marks);
            let problem = extra.into_iter().filter_map(rules::named).fold(puzzle, Puzzle::with_rule).problem();

            let layout = Layout::new(&problem, Presolve::None, "").unwrap();
            let (mut state, other) = (State::random(&layout, random), State::random(&layout, random));
            for _ in 0..100 {
                let (first, second) = layout.random_swap(random);
                let expected = state.conflicts() + state.change(first, second);
                state.swap(first, second);
                prop_assert_eq!([state.conflicts(), recount(&problem, &state.grid())], [expected; 2]);
                state.adopt(layout.boxes[random.below(layout.boxes.len())].clone(), other.digits());
                prop_assert_eq!(state.conflicts(), recount(&problem, &state.grid()));
            }
        }
    }
}
