//! Two 128-bit registers, with what every x86-64 has.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Lanes, Vector};

#[derive(Clone, Copy)]
pub(super) struct Sse2(__m128i, __m128i);

macro_rules! intrinsics {
    ($($name:ident: $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: SSE2 is part of x86-64.
            unsafe { Sse2($intrinsic(self.0, other.0), $intrinsic(self.1, other.1)) }
        }
    )*};
}

impl Vector for Sse2 {
    intrinsics! {
        and: _mm_and_si128,
        or: _mm_or_si128,
        xor: _mm_xor_si128,
        wrapping_add: _mm_add_epi16,
        wrapping_sub: _mm_sub_epi16,
        saturating_sub: _mm_subs_epu16,
        min: _mm_min_epi16,
        max: _mm_max_epi16,
        equals: _mm_cmpeq_epi16,
    }

    #[inline(always)]
    fn from_lanes(lanes: Lanes) -> Self {
        let (low, high) = lanes.split_at(8);
        // SAFETY: SSE2 is part of x86-64, and each half has the 16 bytes that are read.
        unsafe { Sse2(_mm_loadu_si128(low.as_ptr().cast()), _mm_loadu_si128(high.as_ptr().cast())) }
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        let mut lanes = [0; 16];
        // SAFETY: SSE2 is part of x86-64, and each half has the 16 bytes that are written.
        unsafe {
            _mm_storeu_si128(lanes[..8].as_mut_ptr().cast(), self.0);
            _mm_storeu_si128(lanes[8..].as_mut_ptr().cast(), self.1);
        }
        lanes
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        unsafe { Sse2(_mm_andnot_si128(other.0, self.0), _mm_andnot_si128(other.1, self.1)) }
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        unsafe { Sse2(_mm_slli_epi16::<BITS>(self.0), _mm_slli_epi16::<BITS>(self.1)) }
    }

    #[inline(always)]
    fn rotated_lanes(self) -> [Self; 2] {
        #[inline(always)]
        fn shuffled<const ORDER: i32>(Sse2(low, high): Sse2) -> Sse2 {
            // SAFETY: SSE2 is part of x86-64.
            unsafe {
                let low = _mm_shufflehi_epi16::<ORDER>(_mm_shufflelo_epi16::<ORDER>(low));
                Sse2(low, _mm_shufflelo_epi16::<ORDER>(high))
            }
        }
        [shuffled::<0b11_00_10_01>(self), shuffled::<0b11_01_00_10>(self)]
    }

    #[inline(always)]
    fn rotated_groups(self) -> [Self; 2] {
        let Sse2(low, high) = self;
        // SAFETY: SSE2 is part of x86-64.
        unsafe {
            let second = _mm_srli_si128::<8>(low);
            [
                Sse2(_mm_unpacklo_epi64(second, high), _mm_move_epi64(low)),
                Sse2(_mm_unpacklo_epi64(high, low), second),
            ]
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: SSE2 is part of x86-64.
        unsafe {
            let bits = _mm_or_si128(self.0, self.1);
            _mm_movemask_epi8(_mm_cmpeq_epi8(bits, _mm_setzero_si128())) == 0xFFFF
        }
    }
}
