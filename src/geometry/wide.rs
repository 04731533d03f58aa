//! Four vectors side by side.
//!
//! Geometry works on a handful of corners or boxes at a time and waits on each result, so it uses the four lanes
//! that every machine has. Its results cannot depend on the SIMD level.

use crate::math::{Mat3A, Vec3A, Vec4};
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vec3x4 {
    pub x: Vec4,
    pub y: Vec4,
    pub z: Vec4,
}

impl Vec3x4 {
    #[inline]
    pub fn new([a, b, c, d]: [Vec3A; 4]) -> Self {
        let [x, y, z, _] = Vec4::transpose([a.extend(0.0), b.extend(0.0), c.extend(0.0), d.extend(0.0)]);
        Self { x, y, z }
    }

    #[inline]
    pub fn splat(vector: Vec3A) -> Self {
        Self { x: Vec4::splat(vector.x), y: Vec4::splat(vector.y), z: Vec4::splat(vector.z) }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Vec3A {
        Vec3A::new(self.x.as_ref()[lane & 3], self.y.as_ref()[lane & 3], self.z.as_ref()[lane & 3])
    }

    #[inline]
    pub fn lanes(&self) -> [Vec3A; 4] {
        self.extend(self.z).map(Vec3A::from_vec4)
    }

    /// Each lane's vector, with that lane of `w`.
    #[inline]
    pub fn extend(&self, w: Vec4) -> [Vec4; 4] {
        Vec4::transpose([self.x, self.y, self.z, w])
    }

    /// For the corners of a polygon, its edges.
    #[inline]
    pub fn edges(&self) -> Self {
        Self { x: self.x.yzwx(), y: self.y.yzwx(), z: self.z.yzwx() } - *self
    }

    #[inline]
    pub fn turned(&self, rotation: &Mat3A) -> Self {
        Self::splat(rotation.x_axis) * self.x
            + Self::splat(rotation.y_axis) * self.y
            + Self::splat(rotation.z_axis) * self.z
    }

    /// Of the four.
    #[inline]
    pub fn sum(&self) -> Vec3A {
        let [a, b, c, d] = self.lanes();
        (a + b) + (c + d)
    }

    #[inline]
    pub fn abs(&self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs(), z: self.z.abs() }
    }

    #[inline]
    pub fn dot(&self, other: &Self) -> Vec4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn cross(&self, other: &Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }

    #[inline]
    pub fn min(&self, other: &Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y), z: self.z.min(other.z) }
    }

    #[inline]
    pub fn max(&self, other: &Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y), z: self.z.max(other.z) }
    }

    /// A bit for each lane in which no component exceeds that of `other`.
    #[inline]
    pub fn at_most(&self, other: &Self) -> u32 {
        (self.x.cmple(other.x) & self.y.cmple(other.y) & self.z.cmple(other.z)).bitmask()
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Mul<Vec4> for Vec3x4 {
    type Output = Self;

    #[inline]
    fn mul(self, scale: Vec4) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

/// The position of the greatest number in a sequence given four at a time; the first, if several are equal.
#[inline]
pub(super) fn position_of_max(scores: impl Iterator<Item = Vec4>) -> usize {
    let (mut best, mut positions, mut next) = (Vec4::NEG_INFINITY, Vec4::ZERO, Vec4::new(0.0, 1.0, 2.0, 3.0));
    for score in scores {
        positions = positions.max(Vec4::select(score.cmpgt(best), next, Vec4::ZERO));
        best = best.max(score);
        next += 4.0;
    }
    let winners = best.cmpeq(Vec4::splat(best.max_element()));
    Vec4::select(winners, positions, Vec4::splat(next.w - 4.0)).min_element() as u32 as usize
}

/// The least of four numbers, in every lane.
#[inline(always)]
pub(super) fn least_in_all(four: Vec4) -> Vec4 {
    let two = four.min(four.zwxy());
    two.min(two.yxwz())
}

/// The axis of the greatest component; the first, if several are equal. Unlike glam's it does not branch.
#[inline]
pub(super) fn greatest_axis(values: Vec3A) -> usize {
    (values.cmpeq(Vec3A::splat(values.max_element())).bitmask() | 4).trailing_zeros() as usize
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}
