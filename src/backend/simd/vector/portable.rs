//! Plain arrays: the fallback for other CPUs, and the twin that the tests hold each kind to.

use std::array::from_fn;

use super::{Lanes, Vector};

macro_rules! lane_by_lane {
    ($($name:ident: $operation:expr),* $(,)?) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            from_fn(|lane| $operation(self[lane], other[lane]))
        }
    )*};
}

fn rotated(index: usize, steps: usize) -> usize {
    if index < 3 { (index + steps) % 3 } else { index }
}

impl Vector for Lanes {
    lane_by_lane! {
        and: |a, b| a & b,
        or: |a, b| a | b,
        xor: |a, b| a ^ b,
        without: |a, b: u16| a & !b,
        wrapping_add: u16::wrapping_add,
        wrapping_sub: u16::wrapping_sub,
        saturating_sub: u16::saturating_sub,
        min: u16::min,
        max: u16::max,
        equals: |a, b| if a == b { u16::MAX } else { 0 },
    }

    #[inline(always)]
    fn from_lanes(lanes: Lanes) -> Self {
        lanes
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        self
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        self.map(|lane| lane << BITS)
    }

    #[inline(always)]
    fn rotated_lanes(self) -> [Self; 2] {
        [1, 2].map(|steps| from_fn(|lane| self[lane / 4 * 4 + rotated(lane % 4, steps)]))
    }

    #[inline(always)]
    fn rotated_groups(self) -> [Self; 2] {
        [1, 2].map(|steps| from_fn(|lane| self[rotated(lane / 4, steps) * 4 + lane % 4]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self == [0; 16]
    }
}
