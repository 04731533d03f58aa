//! Shapes that hold from one side only.

use super::cast::{ACCURACY, Mover, hit_on};
use super::frame::Frame;
use super::queries::CastHit;
use super::shape::Shape;
use crate::math::{Offset, SLOP};
use glam::Vec3;

/// The least cosine, with the direction, of a normal that holds. At 0, rounding would have a box's sides hold at random.
const FACING: f32 = 0.1;

/// Which touches a one-way shape holds: those that would push along its direction, and are not deep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OneWay {
    /// Of length 1, in the shape's frame.
    pub direction: Vec3,
    /// Metres. What is further in has not got through yet.
    pub depth: f32,
}

impl OneWay {
    /// For something with the given inner radius. The depth is over what a sweep or a contact lets it sink by.
    pub fn new(direction: Vec3, inner_radius: f32) -> Self {
        Self { direction: direction.as_dvec3().normalize().as_vec3(), depth: (0.25 * inner_radius).min(2.0 * SLOP) }
    }

    /// `normal` points out of the shape, in its frame.
    #[inline]
    pub fn faces(&self, normal: Vec3) -> bool {
        normal.dot(self.direction) > FACING
    }

    #[inline]
    pub fn holds(&self, normal: Vec3, separation: f32) -> bool {
        self.faces(normal) && separation >= -self.depth
    }
}

impl Shape {
    /// `cast_shape` for a solid, among the triangles or pieces that hold it.
    pub fn cast_one_way(
        &self,
        one_way: &OneWay,
        moving: &Shape,
        (start, translation): (&Offset, Vec3),
        gap: f32,
        mut limit: f32,
    ) -> Option<CastHit> {
        if self.is_plane() {
            let height = start.translation.y - moving.reach(start.rotation.conjugate() * Vec3::NEG_Y);
            return self
                .cast_shape(moving, start, translation, gap, limit)
                .filter(|hit| one_way.holds(hit.normal, height));
        }
        let mut first = None;
        for piece in moving.pieces() {
            let mover = Mover { piece, start: Frame::new(start), travel: translation.into() };
            let extent = piece.extent_in(&mover.start).grown(gap + ACCURACY);
            self.for_each_part_along(&extent, mover.travel, limit, |part, other| {
                if let Some(touch @ (fraction, closest)) = mover.cast(other, gap, limit)
                    && one_way.holds(closest.normal.into(), closest.separation)
                {
                    (limit, first) = (fraction, Some(hit_on(other.rounding(), part, touch)));
                }
                limit
            });
        }
        first
    }
}
