//! Numbers, vectors and rotations in SIMD lanes.
//!
//! Data is always stored in batches of [`BATCH`] lanes, and a narrower machine takes a batch in several parts. What
//! shares a batch is thus the same everywhere. Only operations that IEEE 754 rounds exactly are offered, with no
//! fused multiply-add, so every level gives the same bits.
//!
//! Everything that a kernel calls must be `#[inline(always)]`, or it is compiled without the level's instructions.
//! That rules out closures handed to `map`, `from_fn` and the like.

mod part;
mod vector;
mod wide;

pub(crate) use fearless_simd::Simd;
pub(crate) use part::{Part, Row, lane_of, set_lane};
pub(crate) use vector::{Wide3, WideQuat, WideSymmetric};
pub(crate) use wide::{Mask, Wide, greater, lesser};

/// Lanes in a batch.
pub(crate) const BATCH: usize = 16;

/// Runs `$body` with `$simd` bound to the token of a [`SimdLevel`](super::SimdLevel). It compiles the body three
/// times, where `fearless_simd::dispatch!` would for every level that exists.
macro_rules! with_lanes {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level.token() {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($simd) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            #[cfg(target_arch = "x86_64")]
            level => {
                let $simd = level.as_sse2().expect("every x86-64 has SSE2");
                fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
            }
            #[cfg(not(target_arch = "x86_64"))]
            level => fearless_simd::dispatch!(level, $simd => $body),
        }
    };
}
pub(crate) use with_lanes;

/// The lanes whose bits are set.
#[inline]
pub(crate) fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
