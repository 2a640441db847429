//! One 256-bit register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Kernel, Lanes, Row, Vector, three};

/// Proof that the CPU has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub(in crate::backend) struct Detected(());

impl Detected {
    pub(super) fn new() -> Option<Detected> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Detected(()))
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn run<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Avx2>()
        }
        // SAFETY: `self` exists only once these features have been detected.
        unsafe { run(kernel) }
    }
}

/// Private, so that only [`Detected::run`] can bring it into use.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! intrinsics {
    ($($name:ident: $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: this type is used only after AVX2 has been detected.
            Avx2(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

/// In a shuffle, this index gives zero.
const Z: u8 = 0x80;

impl Avx2 {
    #[inline(always)]
    fn of_halves(low: &[u8; 16], high: &[u8; 16]) -> Avx2 {
        // SAFETY: AVX2 has been detected, and each array has the 16 bytes that are read.
        Avx2(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) })
    }

    #[inline(always)]
    fn twice(half: [u8; 16]) -> Avx2 {
        Avx2::of_halves(&half, &half)
    }

    #[inline(always)]
    fn halves(self) -> [[u8; 16]; 2] {
        let mut halves = [[0; 16]; 2];
        // SAFETY: AVX2 has been detected, and the arrays have the 32 bytes that are written.
        unsafe { _mm256_storeu_si256(halves.as_mut_ptr().cast(), self.0) };
        halves
    }

    /// The bytes at these indices, within each half.
    #[inline(always)]
    fn shuffled(self, indices: Avx2) -> Avx2 {
        // SAFETY: AVX2 has been detected.
        Avx2(unsafe { _mm256_shuffle_epi8(self.0, indices.0) })
    }

    /// The candidates of the value that stands in both bytes of each lane.
    #[inline(always)]
    fn candidates(self) -> Avx2 {
        let low = Avx2::twice([0xFF, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
        let high = Avx2::twice([1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
        let is_low = Avx2::splat(0xFF);
        low.shuffled(self).and(is_low).or(high.shuffled(self).without(is_low))
    }

    /// The digit of each lane's one bit, in its low byte.
    #[inline(always)]
    fn digits(self) -> Avx2 {
        // Each shift of this de Bruijn sequence starts with other four bits.
        let sequence = Avx2::splat(0b0000_1001_1010_1111);
        let digits = Avx2::twice([1, 2, 3, 6, 4, 0, 7, 0, 0, 5, 9, 0, 0, 8, 0, 0]);
        // SAFETY: AVX2 has been detected.
        let start = unsafe { _mm256_srli_epi16::<12>(_mm256_mullo_epi16(self.0, sequence.0)) };
        digits.shuffled(Avx2(start)).and(Avx2::splat(0xFF))
    }
}

impl Vector for Avx2 {
    intrinsics! {
        and: _mm256_and_si256,
        or: _mm256_or_si256,
        xor: _mm256_xor_si256,
        wrapping_add: _mm256_add_epi16,
        wrapping_sub: _mm256_sub_epi16,
        saturating_sub: _mm256_subs_epu16,
        min: _mm256_min_epu16,
        max: _mm256_max_epu16,
        equals: _mm256_cmpeq_epi16,
    }

    #[inline(always)]
    fn from_lanes(lanes: Lanes) -> Self {
        // SAFETY: AVX2 has been detected, and the array has the 32 bytes that are read.
        Avx2(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        let mut lanes = [0; 16];
        // SAFETY: AVX2 has been detected, and the array has the 32 bytes that are written.
        unsafe { _mm256_storeu_si256(lanes.as_mut_ptr().cast(), self.0) };
        lanes
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: AVX2 has been detected.
        Avx2(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        // SAFETY: AVX2 has been detected.
        Avx2(unsafe { _mm256_slli_epi16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn rotated_lanes(self) -> [Self; 2] {
        // If the padding stayed in place, the compiler would split each shuffle into two.
        [
            self.shuffled(Avx2::twice([2, 3, 4, 5, 0, 1, Z, Z, 10, 11, 12, 13, 8, 9, Z, Z])),
            self.shuffled(Avx2::twice([4, 5, 0, 1, 2, 3, Z, Z, 12, 13, 8, 9, 10, 11, Z, Z])),
        ]
    }

    #[inline(always)]
    fn rotated_groups(self) -> [Self; 2] {
        // SAFETY: AVX2 has been detected.
        unsafe {
            [
                Avx2(_mm256_permute4x64_epi64::<0b11_00_10_01>(self.0)),
                Avx2(_mm256_permute4x64_epi64::<0b11_01_00_10>(self.0)),
            ]
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: AVX2 has been detected.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn deal([first, second, third]: [&Row; 3]) -> [Self; 3] {
        let (outer, middle) = (Avx2::of_halves(first, third), Avx2::of_halves(second, &[0; 16]));
        let to_first = Avx2::twice([0, 0, 3, 3, 6, 6, Z, Z, Z, Z, Z, Z, Z, Z, Z, Z]);
        let to_second = Avx2::twice([Z, Z, Z, Z, Z, Z, Z, Z, 0, 0, 3, 3, 6, 6, Z, Z]);
        let boxes = Avx2::from_lanes(super::BOXES);
        three!(|line| {
            let column = Avx2::splat(0x101 * line as u16);
            let outer = outer.shuffled(to_first.wrapping_add(column));
            outer.or(middle.shuffled(to_second.wrapping_add(column))).candidates().and(boxes)
        })
    }

    #[inline(always)]
    fn collect([first, second, third]: [Self; 3]) -> [Row; 3] {
        let (two, one) = (first.digits().or(second.digits().shift_left::<8>()), third.digits());
        let of_two = Avx2::twice([0, 1, Z, 2, 3, Z, 4, 5, Z, Z, Z, Z, Z, Z, Z, Z]);
        let of_one = Avx2::twice([Z, Z, 0, Z, Z, 2, Z, Z, 4, Z, Z, Z, Z, Z, Z, Z]);
        let next = Avx2::splat(0x808);
        let [top, bottom] = two.shuffled(of_two).or(one.shuffled(of_one)).halves();
        let [middle, _] = two.shuffled(of_two.or(next)).or(one.shuffled(of_one.or(next))).halves();
        [top, middle, bottom]
    }

    #[inline(always)]
    fn largest(self) -> (usize, u16) {
        // There is an instruction for the least of eight lanes, with its place in the upper half.
        let inverse = self.xor(Self::splat(u16::MAX)).0;
        // SAFETY: AVX2 has been detected, and it includes SSE4.1.
        let (low, high) = unsafe {
            (
                _mm_cvtsi128_si32(_mm_minpos_epu16(_mm256_castsi256_si128(inverse))),
                _mm_cvtsi128_si32(_mm_minpos_epu16(_mm256_extracti128_si256::<1>(inverse))),
            )
        };
        let least =
            low.cast_unsigned().rotate_left(16).min(high.cast_unsigned().rotate_left(16) + 8);
        (least as usize & 15, !(least >> 16) as u16)
    }
}
