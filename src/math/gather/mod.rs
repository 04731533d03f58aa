//! Moves data between records, one for each body or contact, and SIMD lanes.
//!
//! A record is read and written in groups of four floats, called *quads*. To *gather* is to load one quad from each
//! lane's record and transpose those into four registers, and to *scatter* is the inverse.
//!
//! Nothing here can be shared between threads. `jobs` has the types that divide records among them.

#[cfg(not(target_arch = "x86_64"))]
mod four_lanes;
mod points;
mod selection;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(not(target_arch = "x86_64"))]
use four_lanes as transposes;
#[cfg(target_arch = "x86_64")]
use x86 as transposes;

pub(crate) use points::{FixedIndices, Points};
pub(crate) use selection::{InOrder, Indices, ScaledIndices, Selection, SelectionMut};

/// Starts to load a record that is needed soon, so that the misses of several overlap.
#[inline(always)]
pub(crate) fn prefetch<T>(record: *const T) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..size_of::<T>().div_ceil(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch of any address has no effect but on the cache.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(record.cast::<i8>().wrapping_add(64 * line)) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = record;
}
