//! The transposes on x86-64. Register `i` of four holds the quads of lanes `i`, `i + 4`, ..., so a 4 x 4 transpose inside
//! each 128 bits is all the shuffling needed.
//!
//! # Safety
//! Each function is given the `address` of every lane's first quad. The caller may read or write all the quads asked for.

use crate::math::lanes::{Part, Simd, Wide};
use std::arch::x86_64::*;
use std::mem::transmute_copy;

macro_rules! transpose {
    ($rows:expr, $low:ident, $high:ident, $shuffle:ident) => {{
        let [a, b, c, d] = $rows;
        let (ab_low, ab_high, cd_low, cd_high) = ($low(a, b), $high(a, b), $low(c, d), $high(c, d));
        [
            $shuffle::<0x44>(ab_low, cd_low),
            $shuffle::<0xEE>(ab_low, cd_low),
            $shuffle::<0x44>(ab_high, cd_high),
            $shuffle::<0xEE>(ab_high, cd_high),
        ]
    }};
}

macro_rules! four {
    ($lane:ident => $body:expr) => {
        four!($lane => $body; 0 1 2 3)
    };
    ($lane:ident => $body:expr; $($index:literal)*) => {
        [$({ let $lane: usize = $index; $body }),*]
    };
}

#[inline(always)]
pub(super) unsafe fn gather<S: Simd>(address: impl Fn(usize) -> *mut f32, part: Part<S>) -> [Wide<S>; 4] {
    macro_rules! load {
        ($lane:expr) => {
            _mm_loadu_ps(address(part.first() + $lane))
        };
    }
    // SAFETY: the caller vouches for the addresses. `part` proves that the instructions of its width are
    // there, and each arm's registers have the size of `Wide<S>`.
    unsafe {
        match Part::<S>::WIDTH {
            16 => {
                let rows = four!(i => {
                    let row = _mm512_insertf32x4::<1>(_mm512_castps128_ps512(load!(i)), load!(i + 4));
                    _mm512_insertf32x4::<3>(_mm512_insertf32x4::<2>(row, load!(i + 8)), load!(i + 12))
                });
                transmute_copy(&transpose!(rows, _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps))
            }
            8 => {
                let rows = four!(i => _mm256_set_m128(load!(i + 4), load!(i)));
                transmute_copy(&transpose!(rows, _mm256_unpacklo_ps, _mm256_unpackhi_ps, _mm256_shuffle_ps))
            }
            _ => {
                let rows = four!(i => load!(i));
                transmute_copy(&transpose!(rows, _mm_unpacklo_ps, _mm_unpackhi_ps, _mm_shuffle_ps))
            }
        }
    }
}

#[inline(always)]
pub(super) unsafe fn scatter<S: Simd>(address: impl Fn(usize) -> *mut f32, part: Part<S>, values: [Wide<S>; 4]) {
    macro_rules! store {
        ($lane:expr, $value:expr) => {
            _mm_storeu_ps(address(part.first() + $lane), $value)
        };
    }
    // SAFETY: the caller vouches for the addresses. `part` proves that the instructions of its width are
    // there, and each arm's registers have the size of `Wide<S>`.
    unsafe {
        match Part::<S>::WIDTH {
            16 => {
                let rows: [__m512; 4] = transmute_copy(&values);
                let rows = transpose!(rows, _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps);
                let _ = four!(i => {
                    store!(i, _mm512_castps512_ps128(rows[i]));
                    store!(i + 4, _mm512_extractf32x4_ps::<1>(rows[i]));
                    store!(i + 8, _mm512_extractf32x4_ps::<2>(rows[i]));
                    store!(i + 12, _mm512_extractf32x4_ps::<3>(rows[i]));
                });
            }
            8 => {
                let rows: [__m256; 4] = transmute_copy(&values);
                let rows = transpose!(rows, _mm256_unpacklo_ps, _mm256_unpackhi_ps, _mm256_shuffle_ps);
                let _ = four!(i => {
                    store!(i, _mm256_castps256_ps128(rows[i]));
                    store!(i + 4, _mm256_extractf128_ps::<1>(rows[i]));
                });
            }
            _ => {
                let rows: [__m128; 4] = transmute_copy(&values);
                let rows = transpose!(rows, _mm_unpacklo_ps, _mm_unpackhi_ps, _mm_shuffle_ps);
                let _ = four!(i => store!(i, rows[i]));
            }
        }
    }
}

/// For 16 lanes. It takes half the loads of two gathers.
#[inline(always)]
pub(super) unsafe fn gather_two<S: Simd>(address: impl Fn(usize) -> *mut f32, _: Part<S>) -> [[Wide<S>; 4]; 2] {
    assert!(Part::<S>::WIDTH == 16);
    macro_rules! load {
        ($low:expr, $high:expr) => {{
            let low = _mm512_castps256_ps512(_mm256_loadu_ps(address($low)));
            _mm512_insertf32x8::<1>(low, _mm256_loadu_ps(address($high)))
        }};
    }
    // SAFETY: as in `gather`.
    unsafe {
        let halves = four!(i => (load!(i, i + 4), load!(i + 8, i + 12)));
        let first = four!(i => _mm512_shuffle_f32x4::<0x88>(halves[i].0, halves[i].1));
        let second = four!(i => _mm512_shuffle_f32x4::<0xDD>(halves[i].0, halves[i].1));
        transmute_copy(&[
            transpose!(first, _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps),
            transpose!(second, _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps),
        ])
    }
}

/// For 16 lanes. It takes half the stores of two scatters.
#[inline(always)]
pub(super) unsafe fn scatter_two<S: Simd>(address: impl Fn(usize) -> *mut f32, values: [[Wide<S>; 4]; 2]) {
    assert!(Part::<S>::WIDTH == 16);
    // SAFETY: as in `scatter`; a `Wide<S>` is as good a proof as a part.
    unsafe {
        let [first, second]: [[__m512; 4]; 2] = transmute_copy(&values);
        let first = transpose!(first, _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps);
        let second = transpose!(second, _mm512_unpacklo_ps, _mm512_unpackhi_ps, _mm512_shuffle_ps);
        let low = _mm512_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23);
        for (lane, order) in [(0, low), (8, _mm512_add_epi32(low, _mm512_set1_epi32(8)))] {
            let _ = four!(i => {
                let both = _mm512_permutex2var_ps(first[i], order, second[i]);
                _mm256_storeu_ps(address(lane + i), _mm512_castps512_ps256(both));
                _mm256_storeu_ps(address(lane + i + 4), _mm512_extractf32x8_ps::<1>(both));
            });
        }
    }
}
