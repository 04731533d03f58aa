//! What a kernel is given, and what it gives back.

use crate::math::lanes::{Mask, Simd, Wide, Wide3, WideQuat};

/// A pair in each lane.
pub(super) struct Question<S: Simd> {
    /// Of B, in A's frame.
    pub rotation: WideQuat<S>,
    pub translation: Wide3<S>,
    pub margin: Wide<S>,
    /// The half extents of A and of B. A round shape has its radius along x, and lies along y.
    pub halves: [Wide3<S>; 2],
    pub is_a_box: Mask<S>,
}

/// A manifold in each lane.
pub(super) struct Answer<S: Simd> {
    pub normal: Wide3<S>,
    /// Of the points, which are each a position and a separation.
    pub count: Wide<S>,
    pub points: [(Wide3<S>, Wide<S>); 4],
    /// A lower bound, for where there is no point.
    pub distance: Wide<S>,
    /// The kernel does not cover this case.
    pub is_unsure: Mask<S>,
}

impl<S: Simd> Answer<S> {
    /// Where it `was_in_b`, with the roles exchanged: brings it to A's frame, in which B has `axes` and `translation`.
    #[inline(always)]
    pub fn turn_round(&mut self, was_in_b: Mask<S>, [x, y, z]: &[Wide3<S>; 3], translation: Wide3<S>) {
        let normal = self.normal;
        self.normal = was_in_b.pick3(-(*x * normal.x + *y * normal.y + *z * normal.z), normal);
        for (point, _) in &mut self.points {
            *point = was_in_b.pick3(*x * point.x + *y * point.y + *z * point.z + translation, *point);
        }
    }
}

/// A's axes and origin in B's frame, given B's in A's.
#[inline(always)]
pub(super) fn invert<S: Simd>([x, y, z]: &[Wide3<S>; 3], translation: Wide3<S>) -> ([Wide3<S>; 3], Wide3<S>) {
    let axes = [Wide3::new(x.x, y.x, z.x), Wide3::new(x.y, y.y, z.y), Wide3::new(x.z, y.z, z.z)];
    (axes, -Wide3::new(x.dot(translation), y.dot(translation), z.dot(translation)))
}
