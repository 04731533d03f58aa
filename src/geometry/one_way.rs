//! Shapes that hold from one side only.

use super::cast::{ACCURACY, Mover, hit_on};
use super::convex::{Convex, Pair, triangle_normal};
use super::frame::Frame;
use super::queries::CastHit;
use super::shape::Shape;
use crate::math::{Offset, Real, SLOP, Vec3A};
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
        Self { direction: direction.as_dvec3().normalize().as_vec3(), depth: (0.25 * inner_radius).fmin(2.0 * SLOP) }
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
    /// Whether a piece of `moving`, at `offset`, is part way through the floor that one of this surface's triangles lies
    /// in. The edge of each next triangle would catch it, though the touch there is shallow and faces the right way.
    /// `parts` are the triangle and the piece.
    pub fn is_pierced(&self, one_way: &OneWay, moving: &Shape, offset: &Offset, parts: [u32; 2]) -> bool {
        let Some(surface) = self.surface() else { return false };
        let (Some(corners), Some(piece)) = (surface.triangle(parts[0]), moving.pieces().get(parts[1] as usize)) else {
            return false;
        };
        let (direction, mut frame) = (Vec3A::from(one_way.direction), Frame::new(offset));
        let top_of = |corners: [Vec3A; 3]| {
            let normal = triangle_normal(&corners);
            Some(normal * normal.dot(direction).signum()).filter(|&top| one_way.faces(top.into()))
        };
        let Some(top) = top_of(corners) else { return false };
        let sunk = piece.reach(frame.inverse_rotation * -top) - top.dot(frame.translation - corners[0]);
        if sunk <= one_way.depth {
            return false;
        }
        // What rests on a ledge or a ridge is beneath the plane too, but comes free when it is lifted.
        frame.translation += direction * one_way.depth;
        let mut is_in = false;
        surface.for_each_in(&piece.extent_in(&frame), |other| {
            let heights = Vec3A::from(other.corners.map(|corner| top.dot(corner - corners[0])));
            let is_of_floor = heights.min_element() <= sunk && top_of(other.corners).is_some();
            is_in = is_in
                || is_of_floor && Pair { a: &Convex::Triangle(other.corners), b: piece, frame: &frame }.overlaps();
        });
        is_in
    }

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
        let place_at = |fraction: f32| Offset { translation: start.translation + translation * fraction, ..*start };
        let mut first = None;
        for (own, piece) in (0..).zip(moving.pieces()) {
            let mover = Mover { piece, start: Frame::new(start), travel: translation.into() };
            let extent = piece.extent_in(&mover.start).grown(gap + ACCURACY);
            self.for_each_part_along(&extent, mover.travel, limit, |part, other| {
                if let Some(touch @ (fraction, closest)) = mover.cast(other, gap, limit)
                    && one_way.holds(closest.normal.into(), closest.separation)
                    && !self.is_pierced(one_way, moving, &place_at(fraction), [part, own])
                {
                    (limit, first) = (fraction, Some(hit_on(other.rounding(), part, touch)));
                }
                limit
            });
        }
        first
    }
}
