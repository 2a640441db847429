//! A set of digits as a bare machine word, so that a small board can use a small one.

use std::ops::{BitAnd, BitOr, Not};

/// The digit with index `i` is bit `i`. The methods that name a digit need a word that has one.
pub(crate) trait Word:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const EMPTY: Self;

    /// The digits whose indexes are below this one, which may lie outside the word.
    fn below(index: i64) -> Self;
    fn only(index: u32) -> Self;
    fn lowest(self) -> u32;
    fn highest(self) -> u32;
    fn without_lowest(self) -> Self;
    /// These digits, and all above the lowest.
    fn and_above(self) -> Self;
    /// The index `i` becomes `total - i`.
    fn mirrored(self, total: i64) -> Self;
    /// The index `i` becomes `i + step`.
    fn shifted(self, step: i64) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn below(index: i64) -> Self {
                !Self::MAX.unbounded_shl(index.clamp(0, Self::BITS.into()) as u32)
            }

            #[inline(always)]
            fn only(index: u32) -> Self {
                (1 as Self).unbounded_shl(index)
            }

            #[inline(always)]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn highest(self) -> u32 {
                (self | 1).ilog2()
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn and_above(self) -> Self {
                self | self.wrapping_neg()
            }

            #[inline(always)]
            fn mirrored(self, total: i64) -> Self {
                self.reverse_bits().shifted(total + 1 - i64::from(Self::BITS))
            }

            #[inline(always)]
            fn shifted(self, step: i64) -> Self {
                let [up, down] = [step, -step].map(|by| by.clamp(0, Self::BITS.into()) as u32);
                self.unbounded_shl(up).unbounded_shr(down)
            }
        }
    )*};
}

words!(u16, u128);
