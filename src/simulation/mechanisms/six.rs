//! Three linear numbers and three angular ones, in memory and in SIMD registers.
//!
//! They are padded with two zeros, so that they fill one register, or two, or four. Each level adds in the same order.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f64x8};
use glam::DVec3;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Six([f64; 8]);

/// A `Six` in registers.
pub(super) type Packed<S> = f64x8<S>;

impl Six {
    pub const ZERO: Self = Self([0.0; 8]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Packed<S> {
        f64x8::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: Packed<S>) {
        value.store_slice(&mut self.0);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, value: Packed<S>) {
        self.store(self.load(value.simd) + value);
    }
}

impl Deref for Six {
    type Target = [f64; 6];

    #[inline(always)]
    fn deref(&self) -> &[f64; 6] {
        self.0.first_chunk().expect("six of eight")
    }
}

impl DerefMut for Six {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f64; 6] {
        self.0.first_chunk_mut().expect("six of eight")
    }
}

#[inline(always)]
pub(super) fn sum<S: Simd>(value: Packed<S>) -> f64 {
    let (low, high) = value.split();
    let (low, high) = (low + high).split();
    let pair = low + high;
    pair[0] + pair[1]
}

#[inline(always)]
pub(super) fn join(linear: DVec3, angular: DVec3) -> Six {
    Six([linear.x, linear.y, linear.z, angular.x, angular.y, angular.z, 0.0, 0.0])
}

#[inline(always)]
pub(super) fn split(six: &Six) -> [DVec3; 2] {
    [DVec3::from_slice(&six[..3]), DVec3::from_slice(&six[3..])]
}

#[inline(always)]
pub(super) fn dot(a: &[f64; 6], b: &[f64; 6]) -> f64 {
    (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5])
}

#[inline(always)]
pub(super) fn add_scaled(sum: &mut [f64; 6], other: &[f64; 6], scale: f64) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += other * scale;
    }
}
