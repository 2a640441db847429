//! Two 128-bit registers of a 64-bit Arm. This file is compiled only for targets with NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{Lanes, Vector};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint16x8_t, uint16x8_t);

macro_rules! intrinsics {
    ($($name:ident: $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the target has NEON.
            unsafe { Neon($intrinsic(self.0, other.0), $intrinsic(self.1, other.1)) }
        }
    )*};
}

impl Vector for Neon {
    intrinsics! {
        and: vandq_u16,
        or: vorrq_u16,
        xor: veorq_u16,
        without: vbicq_u16,
        wrapping_add: vaddq_u16,
        wrapping_sub: vsubq_u16,
        saturating_sub: vqsubq_u16,
        min: vminq_u16,
        max: vmaxq_u16,
        equals: vceqq_u16,
    }

    #[inline(always)]
    fn from_lanes(lanes: Lanes) -> Self {
        // SAFETY: the target has NEON, and each half has the eight lanes that are read.
        unsafe { Neon(vld1q_u16(lanes[..8].as_ptr()), vld1q_u16(lanes[8..].as_ptr())) }
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        let mut lanes = [0; 16];
        // SAFETY: the target has NEON, and each half has the eight lanes that are written.
        unsafe {
            vst1q_u16(lanes[..8].as_mut_ptr(), self.0);
            vst1q_u16(lanes[8..].as_mut_ptr(), self.1);
        }
        lanes
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        // SAFETY: the target has NEON.
        unsafe { Neon(vshlq_n_u16::<BITS>(self.0), vshlq_n_u16::<BITS>(self.1)) }
    }

    #[inline(always)]
    fn rotated_lanes(self) -> [Self; 2] {
        #[inline(always)]
        fn shuffled(Neon(low, high): Neon, bytes: [u8; 16]) -> Neon {
            // SAFETY: the target has NEON, and the array has the 16 bytes that are read.
            unsafe {
                let order = vld1q_u8(bytes.as_ptr());
                let half =
                    |lanes| vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(lanes), order));
                Neon(half(low), half(high))
            }
        }
        [
            shuffled(self, [2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15]),
            shuffled(self, [4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15]),
        ]
    }

    #[inline(always)]
    fn rotated_groups(self) -> [Self; 2] {
        // SAFETY: the target has NEON.
        unsafe {
            let (first, second) = (vget_low_u16(self.0), vget_high_u16(self.0));
            let (third, padding) = (vget_low_u16(self.1), vget_high_u16(self.1));
            [
                Neon(vcombine_u16(second, third), vcombine_u16(first, padding)),
                Neon(vcombine_u16(third, first), vcombine_u16(second, padding)),
            ]
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u16(vorrq_u16(self.0, self.1)) == 0 }
    }
}
