//! The face of a box that a contact's normal leaves it through, as a plane to clip in.
//!
//! A point is *projected* along the normal: to the `x` and `y` at which it meets that plane, and as `z` its gap.

use crate::geometry::narrow::clip::{MAX_SLACK, SLACK};
use crate::math::lanes::{Mask, Simd, Wide, Wide3};

/// The axis of a vector's greatest component; the first, if several are equal.
#[derive(Clone, Copy)]
pub(super) struct Greatest<S: Simd> {
    is_x: Mask<S>,
    /// Unless it is x.
    is_y: Mask<S>,
}

impl<S: Simd> Greatest<S> {
    #[inline(always)]
    pub fn of(values: Wide3<S>) -> Self {
        Self { is_x: values.y.max(values.z).le(values.x), is_y: values.z.le(values.y) }
    }

    #[inline(always)]
    pub fn pick(self, x: Wide3<S>, y: Wide3<S>, z: Wide3<S>) -> Wide3<S> {
        self.is_x.pick3(x, self.is_y.pick3(y, z))
    }

    /// `vector` with the other two components zero.
    #[inline(always)]
    pub fn keep(self, vector: Wide3<S>) -> Wide3<S> {
        let (zero, is_not_z) = (vector.x.like(0.0), self.is_x.or(self.is_y));
        Wide3::new(self.is_x.keep(vector.x), self.is_y.and_not(self.is_x).keep(vector.y), is_not_z.pick(zero, vector.z))
    }

    /// Turns the components round so that this axis is the last.
    #[inline(always)]
    pub fn to_last(self, vector: Wide3<S>) -> Wide3<S> {
        self.pick(vector.yzx(), vector.zxy(), vector)
    }

    #[inline(always)]
    fn back_from_last(self, vector: Wide3<S>) -> Wide3<S> {
        self.pick(vector.zxy(), vector.yzx(), vector)
    }
}

pub(super) struct Face<S: Simd> {
    axis: Greatest<S>,
    /// Both have that axis last.
    half: Wide3<S>,
    normal: Wide3<S>,
    /// One over the normal's last component.
    steepness: Wide<S>,
}

impl<S: Simd> Face<S> {
    #[inline(always)]
    pub fn new(half: Wide3<S>, normal: Wide3<S>) -> Self {
        let axis = Greatest::of(normal.abs());
        let normal = axis.to_last(normal);
        let steepness = normal.z.abs().recip_or_zero().copysign(normal.z);
        Self { axis, half: axis.to_last(half), normal, steepness }
    }

    /// The face's half extents, a little wider than they are, and at least by `least`.
    #[inline(always)]
    pub fn wide_half(&self, least: Wide<S>) -> [Wide<S>; 2] {
        let (Wide3 { x, y, .. }, most) = (self.half, least.like(MAX_SLACK));
        [x + (y * (2.0 * SLACK)).min(most).max(least), y + (x * (2.0 * SLACK)).min(most).max(least)]
    }

    #[inline(always)]
    pub fn project_point(&self, point: Wide3<S>) -> Wide3<S> {
        let point = self.axis.to_last(point);
        self.project(Wide3 { z: point.z - self.half.z.copysign(self.normal.z), ..point })
    }

    #[inline(always)]
    pub fn project_vector(&self, vector: Wide3<S>) -> Wide3<S> {
        self.project(self.axis.to_last(vector))
    }

    #[inline(always)]
    fn project(&self, Wide3 { x, y, z }: Wide3<S>) -> Wide3<S> {
        let gap = z * self.steepness;
        Wide3::new(x - self.normal.x * gap, y - self.normal.y * gap, gap)
    }

    /// In the box's frame: the place that is halfway across a projected point's gap.
    #[inline(always)]
    pub fn midway(&self, point: Wide3<S>) -> Wide3<S> {
        let on_face = Wide3 { z: self.half.z.copysign(self.normal.z), ..point };
        self.axis.back_from_last(on_face + self.normal * (point.z * 0.5))
    }
}

/// The least and the greatest `t` at which the projected `from + along t` is within `half`. They cross if it never is.
#[inline(always)]
pub(super) fn span_within<S: Simd>(from: Wide3<S>, along: Wide3<S>, half: [Wide<S>; 2]) -> [Wide<S>; 2] {
    let [x, y] = [span_between(from.x, along.x, half[0]), span_between(from.y, along.y, half[1])];
    [x[0].max(y[0]), x[1].min(y[1])]
}

/// The same along one axis.
#[inline(always)]
pub(super) fn span_between<S: Simd>(from: Wide<S>, along: Wide<S>, half: Wide<S>) -> [Wide<S>; 2] {
    let (rate, toward) = (along.like(1.0) / along.abs().max(along.like(1e-20)).copysign(along), half.copysign(along));
    [(-toward - from) * rate, (toward - from) * rate]
}
