//! The condition that the variables with certain digits hang together.

use crate::grid::DigitSet;

/// Some variables hold one of certain digits, and those form one connected area.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Connection {
    /// The digits that put a variable in the area.
    pub inside: DigitSet,
    /// For each variable, the places of those beside it.
    pub neighbours: Vec<Vec<usize>>,
    /// Other constraints keep the area to this many variables.
    pub largest: usize,
}

impl Connection {
    /// Takes the area's digits from the variables that it cannot reach.
    pub(super) fn narrow(&self, digits: &mut [DigitSet]) {
        let may_be_in = |own: &DigitSet| !(*own & self.inside).is_empty();
        let Some(first) = digits.iter().position(|&own| (own - self.inside).is_empty()) else {
            if !digits.iter().any(may_be_in) {
                digits.fill(DigitSet::EMPTY);
            }
            return;
        };
        let (mut is_reached, mut border) = (vec![false; digits.len()], vec![first]);
        while let Some(place) = border.pop() {
            if may_be_in(&digits[place]) && !std::mem::replace(&mut is_reached[place], true) {
                border.extend(&self.neighbours[place]);
            }
        }
        for (own, _) in digits.iter_mut().zip(is_reached).filter(|&(_, is_reached)| !is_reached) {
            *own = *own - self.inside;
        }
    }
}
