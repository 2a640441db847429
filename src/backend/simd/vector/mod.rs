//! Sixteen lanes of sixteen bits, on each kind of CPU. The engine is written once, over [`Vector`].

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod sse2;

use std::array::from_fn;

pub(in crate::backend) type Lanes = [u16; 16];
/// Nine values, and then anything.
pub(in crate::backend) type Row = [u8; 16];

const ALL_DIGITS: u16 = 0x1FF;
/// Every digit in the lanes that are boxes, and nothing in the padding.
pub(super) const BOXES: Lanes = {
    const A: u16 = ALL_DIGITS;
    [A, A, A, 0, A, A, A, 0, A, A, A, 0, 0, 0, 0, 0]
};

/// `array::from_fn`, spelled out. A closure would be compiled without the detected instructions.
macro_rules! unrolled {
    ($index:ident, $value:expr, $($each:literal)*) => { [$({ let $index: usize = $each; $value }),*] };
}
macro_rules! three {
    (|$index:ident| $value:expr) => { $crate::backend::simd::vector::unrolled!($index, $value, 0 1 2) };
}
macro_rules! nine {
    (|$index:ident| $value:expr) => { $crate::backend::simd::vector::unrolled!($index, $value, 0 1 2 3 4 5 6 7 8) };
}
pub(super) use {nine, three, unrolled};

/// Four groups of four lanes. The last lane of each group, and the last group, are padding: what
/// is done to them is not defined, but they stay zero under the rotations.
pub(in crate::backend) trait Vector: Copy {
    fn from_lanes(lanes: Lanes) -> Self;
    fn lanes(self) -> Lanes;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// The bits that are not in `other`.
    fn without(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// For lanes below 2¹⁵.
    fn min(self, other: Self) -> Self;
    /// For lanes below 2¹⁵.
    fn max(self, other: Self) -> Self;
    /// All ones in the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    fn shift_left<const BITS: i32>(self) -> Self;
    /// The lanes of each group moved round by one, and by two.
    fn rotated_lanes(self) -> [Self; 2];
    /// The groups moved round by one, and by two.
    fn rotated_groups(self) -> [Self; 2];
    fn is_zero(self) -> bool;

    /// The candidates of three rows of values, a group each: vector `j` takes the values `j`,
    /// `j + 3` and `j + 6`. A blank has every digit.
    #[inline(always)]
    fn deal(rows: [&Row; 3]) -> [Self; 3] {
        let mut thirds = [[0; 16]; 3];
        for (group, row) in rows.into_iter().enumerate() {
            for (column, &value) in row[..9].iter().enumerate() {
                let digits = if value == 0 { ALL_DIGITS } else { 1 << (value - 1) };
                thirds[column % 3][group * 4 + column / 3] = digits;
            }
        }
        three!(|third| Self::from_lanes(thirds[third]))
    }

    /// The reverse of [`deal`](Self::deal), for lanes of one bit each.
    #[inline(always)]
    fn collect(thirds: [Self; 3]) -> [Row; 3] {
        let (thirds, mut rows) = (three!(|third| thirds[third].lanes()), [[0; 16]; 3]);
        for (group, row) in rows.iter_mut().enumerate() {
            for (column, value) in row[..9].iter_mut().enumerate() {
                *value = thirds[column % 3][group * 4 + column / 3].trailing_zeros() as u8 + 1;
            }
        }
        rows
    }

    /// The first lane that has the largest value, and that value.
    #[inline(always)]
    fn largest(self) -> (usize, u16) {
        let lanes = self.lanes();
        let value = lanes.into_iter().fold(0, u16::max);
        (lanes.iter().position(|&lane| lane == value).unwrap_or(0), value)
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self::from_lanes([value; 16])
    }

    /// All ones in one lane.
    #[inline(always)]
    fn lane(lane: usize) -> Self {
        Self::from_lanes(from_fn(|index| index as u16)).equals(Self::splat(lane as u16))
    }

    /// All ones in the lanes that have no bit.
    #[inline(always)]
    fn empties(self) -> Self {
        self.equals(Self::splat(0))
    }

    /// Each lane without its lowest bit.
    #[inline(always)]
    fn rest(self) -> Self {
        self.and(self.wrapping_add(Self::splat(u16::MAX)))
    }

    /// The lanes that have exactly one bit, and zero in the others.
    #[inline(always)]
    fn singles(self) -> Self {
        // The xor is twice the lowest bit less one, which is above `less` only for a single bit.
        let less = self.wrapping_add(Self::splat(u16::MAX));
        self.xor(less).saturating_sub(less)
    }
}

/// Work that can run on any kind of vector. `run` and all that it calls must be inlined, so that
/// they are compiled for the instructions that were detected.
pub(in crate::backend) trait Kernel {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// A kind of vector that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(in crate::backend) enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    Portable,
}

impl Instructions {
    /// The fastest first.
    pub fn available() -> impl Iterator<Item = Instructions> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            avx2::Detected::new().map(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            Some(Instructions::Sse2),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Instructions::Neon),
            Some(Instructions::Portable),
        ];
        kinds.into_iter().flatten()
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(detected) => detected.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Instructions::Sse2 => kernel.run::<sse2::Sse2>(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Instructions::Neon => kernel.run::<neon::Neon>(),
            Instructions::Portable => kernel.run::<Lanes>(),
        }
    }
}
