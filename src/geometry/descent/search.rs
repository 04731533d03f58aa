//! What a search looks for. Each kind measures four or eight boxes at a time.

use crate::geometry::frame::Extent;
use crate::geometry::wide::Vec3x4;
use crate::math::lanes::{greater, lesser};
use crate::math::{Real, Vec3A, Vec4};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// Makes up for the rounding of a few operations, so that a graze is never a miss.
const ROUND_DOWN: f32 = 1.0 - 8.0 * f32::EPSILON;

/// The walk writes over a distance's lowest bits, which must leave it normal and finite. So distances are held between
/// the first two of these.
pub(super) const NEAREST: f32 = 1e-30;
pub(super) const FARTHEST: f32 = 1e38;
pub(super) const MISSED: f32 = f32::MAX;

/// The lower faces of eight boxes along x, y and z, then the upper ones.
pub(in crate::geometry) type Faces = [[Vec4; 2]; 6];

/// The least corners of four boxes, then their greatest, by axis.
pub(in crate::geometry) type Boxes = [[Vec4; 3]; 2];

#[inline(always)]
pub(in crate::geometry) fn boxes_between(min: Vec3x4, max: Vec3x4) -> Boxes {
    [[min.x, min.y, min.z], [max.x, max.y, max.z]]
}

#[inline(always)]
fn corner([x, y, z]: [Vec4; 3]) -> Vec3x4 {
    Vec3x4 { x, y, z }
}

#[inline(always)]
fn half([x0, y0, z0, x1, y1, z1]: &Faces, half: usize) -> Boxes {
    [[x0[half], y0[half], z0[half]], [x1[half], y1[half], z1[half]]]
}

#[inline(always)]
fn face<S: Simd>(simd: S, faces: &Faces, face: usize) -> f32x8<S> {
    f32x8::from_slice(simd, bytemuck::cast_slice(&faces[face]))
}

pub(in crate::geometry) trait Search: Copy {
    /// How far into the search each box is met: not negative, and infinite for never.
    fn four(&self, boxes: &Boxes) -> Vec4;

    /// The same from `NEAREST` to `FARTHEST`, and `MISSED` for never.
    fn eight<S: Simd>(&self, simd: S, faces: &Faces) -> f32x8<S>;

    /// The corners of a box that holds all of `whole` that is met up to `limit`.
    fn region(&self, whole: &Extent, limit: f32) -> [Vec3A; 2];

    /// If it has a direction, a bit for each axis along which that is backward.
    fn backward(&self) -> Option<usize>;
}

/// All that overlaps a finite box, which is met at once.
pub(in crate::geometry) struct Within {
    corners: [Vec3A; 2],
    min: Vec3x4,
    max: Vec3x4,
}

impl Within {
    #[inline]
    pub fn new(min: Vec3A, max: Vec3A) -> Self {
        Self { corners: [min, max], min: Vec3x4::splat(min), max: Vec3x4::splat(max) }
    }

    /// A bit for each box that overlaps.
    #[inline(always)]
    pub fn overlaps_of_eight(&self, faces: &Faces) -> u32 {
        self.overlaps(&half(faces, 0)) | self.overlaps(&half(faces, 1)) << 4
    }

    /// The same of four.
    #[inline(always)]
    pub fn overlaps(&self, boxes: &Boxes) -> u32 {
        corner(boxes[0]).at_most(&self.max) & self.min.at_most(&corner(boxes[1]))
    }

    #[inline]
    pub fn corners(&self) -> [Vec3A; 2] {
        self.corners
    }
}

/// What a box meets as it moves straight. Distances are fractions of the move.
#[derive(Clone, Copy)]
pub(in crate::geometry) struct Along {
    travel: Vec3A,
    backward: usize,
    /// The box's leading and trailing corners.
    front: Vec3A,
    back: Vec3A,
    /// Fractions for a metre.
    entry_rate: Vec3A,
    exit_rate: Vec3A,
}

impl Along {
    /// The box must have some size, if a move in the plane of a face is to meet it.
    #[inline(always)]
    pub fn new(Extent { centre, half }: Extent, travel: Vec3A) -> Self {
        // A finite rate keeps NaN out.
        let rate = Vec3A::ONE / travel.abs().max(Vec3A::splat(1e-25)).copysign(travel);
        let (lead, backward) = (half.copysign(travel), travel.is_negative_bitmask() as usize);
        let (front, back) = (centre + lead, centre - lead);
        Self { travel, backward, front, back, entry_rate: rate * ROUND_DOWN, exit_rate: rate }
    }

    #[inline(always)]
    fn crossing<S: Simd>(&self, simd: S, faces: &Faces, axis: usize) -> [f32x8<S>; 2] {
        let upper = 3 * (self.backward >> axis & 1);
        let (near, far) = (face(simd, faces, axis + upper), face(simd, faces, axis + 3 - upper));
        [(near - self.front[axis]) * self.entry_rate[axis], (far - self.back[axis]) * self.exit_rate[axis]]
    }
}

impl Search for Along {
    #[inline(always)]
    fn four(&self, boxes: &Boxes) -> Vec4 {
        let enter = |axis: usize| (boxes[self.backward >> axis & 1][axis] - self.front[axis]) * self.entry_rate[axis];
        let leave = |axis: usize| (boxes[!self.backward >> axis & 1][axis] - self.back[axis]) * self.exit_rate[axis];
        let enter = enter(0).max(enter(1)).max(enter(2).max(Vec4::ZERO));
        Vec4::select(enter.cmple(leave(0).min(leave(1)).min(leave(2))), enter, Vec4::INFINITY)
    }

    #[inline(always)]
    fn eight<S: Simd>(&self, simd: S, faces: &Faces) -> f32x8<S> {
        let (x, y, z) = (self.crossing(simd, faces, 0), self.crossing(simd, faces, 1), self.crossing(simd, faces, 2));
        let enter = greater(greater(x[0], y[0]), greater(z[0], f32x8::splat(simd, NEAREST)));
        let leave = lesser(lesser(x[1], y[1]), lesser(z[1], f32x8::splat(simd, FARTHEST)));
        enter.simd_le(leave).select(enter, f32x8::splat(simd, MISSED))
    }

    #[inline]
    fn region(&self, whole: &Extent, limit: f32) -> [Vec3A; 2] {
        let half = whole.half.copysign(self.travel) + whole.centre.abs().copysign(self.travel) * f32::EPSILON;
        let enter = ((whole.centre - half - self.front) * self.entry_rate).max_element().fmax(0.0).fmin(limit);
        let leave = ((whole.centre + half - self.back) * self.exit_rate).min_element().fmin(limit).fmax(enter);
        let (from, to) = (self.back + self.travel * enter, self.front + self.travel * leave);
        let rounding = (self.front.abs() + self.travel.abs() * leave) * (8.0 * f32::EPSILON);
        [from.min(to) - rounding, from.max(to) + rounding]
    }

    #[inline(always)]
    fn backward(&self) -> Option<usize> {
        Some(self.backward)
    }
}

/// What is near a box. Distances are stretched by `scale`, and squared.
#[derive(Clone, Copy)]
pub(in crate::geometry) struct Around {
    pub start: Extent,
    pub scale: Vec3A,
}

impl Around {
    #[inline(always)]
    fn gap<S: Simd>(&self, simd: S, faces: &Faces, axis: usize) -> f32x8<S> {
        let below = face(simd, faces, axis) - self.start.max()[axis];
        let above = -(face(simd, faces, axis + 3) - self.start.min()[axis]);
        greater(greater(below, above), f32x8::splat(simd, 0.0)) * self.scale[axis]
    }
}

impl Search for Around {
    #[inline(always)]
    fn four(&self, boxes: &Boxes) -> Vec4 {
        let (min, max) = (Vec3x4::splat(self.start.min()), Vec3x4::splat(self.start.max()));
        let gap = (corner(boxes[0]) - max).max(&(min - corner(boxes[1]))).max(&Vec3x4::default());
        let gap = gap.times(&Vec3x4::splat(self.scale));
        gap.dot(&gap) * ROUND_DOWN
    }

    #[inline(always)]
    fn eight<S: Simd>(&self, simd: S, faces: &Faces) -> f32x8<S> {
        let (x, y, z) = (self.gap(simd, faces, 0), self.gap(simd, faces, 1), self.gap(simd, faces, 2));
        let square = (x * x + y * y + z * z) * ROUND_DOWN;
        lesser(greater(square, f32x8::splat(simd, NEAREST)), f32x8::splat(simd, FARTHEST))
    }

    fn region(&self, _: &Extent, limit: f32) -> [Vec3A; 2] {
        let reach = self.start.half + limit.sqrt() / self.scale.abs();
        let reach = reach + (reach + self.start.centre.abs()) * (4.0 * f32::EPSILON);
        [self.start.centre - reach, self.start.centre + reach]
    }

    #[inline(always)]
    fn backward(&self) -> Option<usize> {
        None
    }
}
