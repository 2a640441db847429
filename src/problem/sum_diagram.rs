//! A sum as a diagram, whose nodes are what is still missing from its total.

use super::diagram::{State, Step};
use super::{Diagram, Sum};
use crate::grid::{Digit, DigitSet};

impl Sum {
    /// The ways to reach the total with these digits of each term; `None` if there are none, or if
    /// finding them takes more than so many steps.
    pub fn diagram(&self, digits: &[DigitSet], mut steps_left: usize) -> Option<Diagram> {
        // The least and the most that the terms after each can add.
        let mut rest = vec![(0, 0); digits.len()];
        for term in (1..digits.len()).rev() {
            let (low, high) = self.range(term, digits[term]);
            rest[term - 1] = (rest[term].0 + low, rest[term].1 + high);
        }
        let step: Step<'_> = &|[missing, ..]: State, term, number, following| {
            let (missing, (least, most)) = (missing - number * self.factors[term], rest[term]);
            let is_candidate = digits[term].contains(Digit::from_index(number as usize - 1));
            if is_candidate && (least..=most).contains(&missing) {
                following.push([missing, 0, 0, 0]);
            }
        };
        let highest = |own: &DigitSet| own.last().map_or(0, |digit| i64::from(digit.get()));
        let numbers = Vec::from_iter(digits.iter().map(|own| 1..=highest(own)));
        let mut spend = |steps| {
            steps_left = steps_left.saturating_sub(steps);
            steps_left > 0
        };
        Diagram::of_machine(&numbers, vec![[self.total, 0, 0, 0]], step, &|_| true, &mut spend)
    }
}
