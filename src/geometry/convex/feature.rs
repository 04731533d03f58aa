//! The face, edge or point that a convex piece shows to a contact.

use crate::geometry::frame::Frame;
use crate::math::Vec3A;
use arrayvec::ArrayVec;

/// The most corners of a face that take part in clipping.
pub(crate) const MAX_CORNERS: usize = 16;

/// Part of a core's boundary: a point, a segment, or a convex polygon of either winding.
#[derive(Clone, Debug, Default)]
pub(crate) struct Feature {
    pub corners: ArrayVec<Vec3A, MAX_CORNERS>,
    /// Outward, for a polygon; otherwise zero.
    pub normal: Vec3A,
    pub rounding: f32,
}

impl Feature {
    #[inline]
    pub fn is_face(&self) -> bool {
        self.corners.len() > 2
    }

    #[inline]
    pub fn place(&mut self, frame: &Frame) {
        self.normal = frame.rotation * self.normal;
        for corner in &mut self.corners {
            *corner = frame.to_outer(*corner);
        }
    }
}
