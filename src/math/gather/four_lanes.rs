//! The transposes on NEON and WebAssembly, whose registers hold four lanes.
//!
//! # Safety
//! Each function is given the `address` of every lane's quad, which the caller may read or write.

use crate::math::lanes::{Part, Simd, Wide};
use fearless_simd::prelude::*;

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [S::f32s; 4]) -> [S::f32s; 4] {
    const { assert!(Part::<S>::WIDTH == 4) };
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((x, y), (z, w)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [x, y, z, w]
}

#[inline(always)]
pub(super) unsafe fn gather<S: Simd>(address: impl Fn(usize) -> *mut f32, part: Part<S>) -> [Wide<S>; 4] {
    // SAFETY: the caller vouches for the addresses, and a register is four plain floats.
    let load = |lane| unsafe { address(part.first() + lane).cast::<S::f32s>().read_unaligned() };
    let [x, y, z, w] = transpose::<S>([load(0), load(1), load(2), load(3)]);
    [Wide(x), Wide(y), Wide(z), Wide(w)]
}

#[inline(always)]
pub(super) unsafe fn scatter<S: Simd>(address: impl Fn(usize) -> *mut f32, part: Part<S>, [x, y, z, w]: [Wide<S>; 4]) {
    for (lane, quad) in transpose::<S>([x.0, y.0, z.0, w.0]).into_iter().enumerate() {
        // SAFETY: as in `gather`.
        unsafe { address(part.first() + lane).cast::<S::f32s>().write_unaligned(quad) };
    }
}
