//! Digits and sets of them.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{BitAnd, BitOr, Sub};

use super::Shape;

/// One of the digits that a cell can hold. It prints as its number.
///
/// Digits have an [index](Self::index) from 0 and a [number](Self::get) from 1, whatever the board.
/// What one counts as in a rule is its [value](Shape::value), which on a standard board is its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this number, unless it is 0 or beyond the largest board.
    #[inline]
    pub fn new(number: u8) -> Option<Digit> {
        NonZeroU8::new(number).filter(|_| usize::from(number) <= Shape::MAX_SIDE).map(Digit)
    }

    /// Its number, from 1.
    #[inline]
    pub fn get(self) -> u8 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn from_index(index: usize) -> Digit {
        Digit(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// Its place among a board's digits, from 0.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.get()) - 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of digits. `|`, `&` and `-` are union, intersection and difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u128);

impl DigitSet {
    /// The set with no digit.
    pub const EMPTY: DigitSet = DigitSet(0);

    /// Every digit of a board.
    pub fn all(shape: Shape) -> DigitSet {
        DigitSet::lowest(shape.digit_count())
    }

    /// The first `count` digits.
    pub(crate) fn lowest(count: usize) -> DigitSet {
        DigitSet((1 << count) - 1)
    }

    /// The set of one digit.
    #[inline]
    pub fn only(digit: Digit) -> DigitSet {
        DigitSet(1 << digit.index())
    }

    /// Whether the digit is in the set.
    #[inline]
    pub fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 == 1
    }

    /// The number of digits.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no digit.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The smallest digit.
    #[inline]
    pub fn first(self) -> Option<Digit> {
        (!self.is_empty()).then(|| Digit::from_index(self.0.trailing_zeros() as usize))
    }

    /// The largest digit.
    #[inline]
    pub fn last(self) -> Option<Digit> {
        self.0.checked_ilog2().map(|index| Digit::from_index(index as usize))
    }

    /// The digit, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<Digit> {
        if self.without_first().is_empty() { self.first() } else { None }
    }

    /// The digits, ascending.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Digit> + Clone {
        std::iter::from_fn(move || self.pop_first())
    }

    #[inline]
    pub(crate) fn from_bits(bits: u128) -> DigitSet {
        DigitSet(bits)
    }

    /// The digit `d` is bit `d - 1`.
    #[inline]
    pub(crate) fn bits(self) -> u128 {
        self.0
    }

    #[inline]
    pub(crate) fn pop_first(&mut self) -> Option<Digit> {
        let first = self.first();
        *self = self.without_first();
        first
    }

    #[inline]
    fn without_first(self) -> DigitSet {
        DigitSet(self.0 & self.0.wrapping_sub(1))
    }
}

impl BitOr for DigitSet {
    type Output = DigitSet;

    #[inline]
    fn bitor(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 | other.0)
    }
}

impl BitAnd for DigitSet {
    type Output = DigitSet;

    #[inline]
    fn bitand(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 & other.0)
    }
}

impl Sub for DigitSet {
    type Output = DigitSet;

    #[inline]
    fn sub(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 & !other.0)
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> DigitSet {
        digits.into_iter().fold(DigitSet::EMPTY, |set, digit| set | DigitSet::only(digit))
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_hold_digits_on_both_sides_of_a_machine_word() {
        let digits = [1, 64, 65, 100].map(|value| Digit::new(value).unwrap());
        let set: DigitSet = digits.into_iter().collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), digits);
        assert_eq!(set.single(), None);
        assert_eq!((set - digits[..3].iter().copied().collect()).single(), Some(digits[3]));
        assert_eq!((DigitSet::all(Shape::with_side(100).unwrap()) - set).len(), 96);
    }
}
