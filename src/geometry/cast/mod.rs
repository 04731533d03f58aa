//! Shapes that move straight. Separating axes rule out most parts, and settle most hits on a face. The rest are found
//! by Mirtich's conservative advancement: each round moves as far as the present distance proves safe.

mod axes;
mod landing;
mod mover;
mod round;
mod tolerances;
mod triangles;

pub(super) use mover::{Mover, hit_on};
pub(super) use tolerances::{ACCURACY, GRAZING};

use super::convex::Convex;
use super::frame::{Extent, Frame};
use super::queries::CastHit;
use super::shape::{Form, Shape};
use crate::math::{Offset, Vec3A};
use glam::Vec3;

impl Shape {
    /// Moves `moving`, which starts at `start` in this shape's frame, by `t * translation` for `t` in `0..=limit`,
    /// until it is within `gap` of this shape. A part that starts that near counts (at fraction 0) only if the move
    /// goes further into it.
    pub fn cast_shape(
        &self,
        moving: &Shape,
        start: &Offset,
        translation: Vec3,
        gap: f32,
        mut limit: f32,
    ) -> Option<CastHit> {
        if self.is_plane() || moving.is_plane() {
            return self.cast_with_plane(moving, start, translation, gap, limit);
        }
        let (start, travel, mut first) = (Frame::new(start), Vec3A::from(translation), None);
        let halfway = travel * (0.5 * limit);
        let mut cast_piece = |piece: &Convex| {
            let mover = Mover { piece, start, travel };
            let hit = match &self.form {
                Form::Convex(other) => mover.cast(other, gap, limit).map(|touch| hit_on(other.rounding(), 0, touch)),
                Form::Surface(surface) => triangles::first_met(surface, &mover, gap, limit),
                _ => self.first_piece_met(&mover, gap, limit),
            };
            if let Some(hit) = hit {
                (limit, first) = (hit.fraction, Some(hit));
            }
        };
        if moving.is_surface() {
            let Extent { centre, half } = self.extent.grown(gap);
            let within_reach =
                start.inverse().enclose(&Extent { centre: centre - halfway, half: half + halfway.abs() });
            moving.for_each_part_in(&within_reach, &mut |_, triangle| cast_piece(triangle));
        }
        moving.pieces().iter().for_each(cast_piece);
        first
    }

    fn first_piece_met(&self, mover: &Mover, gap: f32, mut limit: f32) -> Option<CastHit> {
        let (extent, mut first) = (mover.piece.extent_in(&mover.start).grown(gap + ACCURACY), None);
        self.for_each_part_along(&extent, mover.travel, limit, |part, other| {
            if let Some(touch) = mover.cast(other, gap, limit) {
                (limit, first) = (touch.0, Some(hit_on(other.rounding(), part, touch)));
            }
            limit
        });
        first
    }
}
