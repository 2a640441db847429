//! A sum as a diagram, whose nodes are what is still missing from its total.

use super::diagram::{State, Step};
use super::{Diagram, Sum};
use crate::grid::{Digit, DigitSet};

/// A step of a sum whose terms each lie between these least and most. It gets what is missing, a term's
/// place and what that term adds. It gives what is missing then, if the later terms can add that.
pub(super) fn towards_total(ranges: &[(i64, i64)]) -> impl Fn(i64, usize, i64) -> Option<i64> {
    let mut rest = vec![(0, 0); ranges.len()];
    for (term, &(low, high)) in ranges.iter().enumerate().skip(1).rev() {
        rest[term - 1] = (rest[term].0 + low, rest[term].1 + high);
    }
    move |missing, term, added| {
        let (least, most) = rest[term];
        Some(missing - added).filter(|missing| (least..=most).contains(missing))
    }
}

impl Sum {
    /// The ways to reach the total with these digits of each term; `None` if there are none, or if
    /// finding them takes more than so many steps.
    pub fn diagram(&self, digits: &[DigitSet], mut steps_left: usize) -> Option<Diagram> {
        let ranges = Vec::from_iter((0..digits.len()).map(|term| self.range(term, digits[term])));
        let still_missing = towards_total(&ranges);
        let step: Step<'_> = &|[missing, ..]: State, term, number, following| {
            if digits[term].contains(Digit::from_index(number as usize - 1)) {
                let missing = still_missing(missing, term, number * self.factors[term]);
                following.extend(missing.map(|missing| [missing, 0, 0, 0]));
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
