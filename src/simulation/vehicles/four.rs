//! Four wheels side by side, one in each of the lanes that every machine has. So the SIMD level changes no bit.

use crate::geometry::Vec3x4;
use crate::math::{Vec3A, Vec4};
use glam::BVec4A;

/// One thing for each lane. Past a vehicle's last wheel, the lanes repeat that one, with no ground.
pub(super) struct Four<'a, T>(pub [&'a T; 4]);

impl<'a, T> Four<'a, T> {
    /// Of one to four.
    #[inline(always)]
    pub fn of(items: &'a [T]) -> Self {
        let last = items.len() - 1;
        Self([&items[0], &items[last.min(1)], &items[last.min(2)], &items[last]])
    }

    #[inline(always)]
    pub fn numbers(&self, get: impl Fn(&T) -> f32) -> Vec4 {
        let [a, b, c, d] = self.0;
        Vec4::new(get(a), get(b), get(c), get(d))
    }

    #[inline(always)]
    pub fn vectors(&self, get: impl Fn(&T) -> Vec3A) -> Vec3x4 {
        let [a, b, c, d] = self.0;
        Vec3x4::new([get(a), get(b), get(c), get(d)])
    }

    #[inline(always)]
    pub fn flags(&self, get: impl Fn(&T) -> bool) -> BVec4A {
        let [a, b, c, d] = self.0;
        BVec4A::new(get(a), get(b), get(c), get(d))
    }
}

/// The lanes whose bits are among the lowest four.
#[inline(always)]
pub(super) fn lanes_of(bits: u64) -> BVec4A {
    BVec4A::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0, bits & 8 != 0)
}

#[inline(always)]
pub(super) fn all(number: f32) -> Vec4 {
    Vec4::splat(number)
}

#[inline(always)]
pub(super) fn positive(numbers: Vec4) -> Vec4 {
    numbers.max(Vec4::ZERO)
}

/// 0 in the other lanes.
#[inline(always)]
pub(super) fn only(lanes: BVec4A, numbers: Vec4) -> Vec4 {
    Vec4::select(lanes, numbers, Vec4::ZERO)
}

#[inline(always)]
pub(super) fn length([x, y]: [Vec4; 2]) -> Vec4 {
    (x * x + y * y).sqrt()
}
