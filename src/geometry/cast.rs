//! Shapes that move straight, by Mirtich's conservative advancement: each round moves as far as the present distance
//! proves safe.

use super::convex::{Closest, Convex, Pair, PairCache, triangle_normal};
use super::frame::{Extent, Frame};
use super::queries::CastHit;
use super::shape::Shape;
use crate::math::{Offset, SLOP};
use glam::{Vec3, Vec3A};

const MAX_ROUNDS: usize = 64;
/// Metres. How near to the wanted gap a cast stops.
pub(super) const ACCURACY: f32 = 0.004 * SLOP;
/// The sine of the angle under which a move runs along a surface, not into it.
pub(super) const GRAZING: f32 = 1e-4;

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
        let (start, travel, mut first) = (Frame::new(start), Vec3A::from(translation), None);
        let halfway = travel * (0.5 * limit);
        let mut cast_piece = |piece: &Convex| {
            let mover = Mover { piece, start, travel };
            self.for_each_part_along(&piece.extent_in(&start).grown(gap + ACCURACY), travel, limit, |part, other| {
                if let Some((fraction, closest)) = mover.cast(other, gap, limit) {
                    let point = closest.on_a + closest.normal * other.rounding();
                    first = Some(CastHit { fraction, point: point.into(), normal: closest.normal.into(), part });
                    limit = fraction;
                }
                limit
            });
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
}

/// A convex piece in motion, in the obstacle's frame.
pub(super) struct Mover<'a> {
    pub piece: &'a Convex,
    pub start: Frame,
    pub travel: Vec3A,
}

impl Mover<'_> {
    /// The fraction of the first touch, and the closest points then.
    pub fn cast(&self, obstacle: &Convex, gap: f32, limit: f32) -> Option<(f32, Closest)> {
        let speed = self.travel.length();
        if matches!(obstacle, Convex::Triangle(corners) if self.passes_over(corners, gap, limit)) {
            return None;
        }
        let (mut fraction, mut cache) = (0.0, PairCache::default());
        for round in 1..=MAX_ROUNDS {
            let frame = &Frame { translation: self.start.translation + self.travel * fraction, ..self.start };
            let pair = Pair { a: obstacle, b: self.piece, frame };
            let closest = pair.closest(gap + ACCURACY + speed * (limit - fraction), &mut cache).ok()?;
            let (room, closing) = (closest.separation - gap, -closest.normal.dot(self.travel));
            if closing <= if room <= ACCURACY { GRAZING * speed } else { 0.0 } {
                return None;
            }
            let next = fraction + room.max(0.0) / closing;
            if room <= ACCURACY || next == fraction || (round == MAX_ROUNDS && room <= SLOP) {
                return Some((fraction, closest));
            } else if next > limit {
                return None;
            }
            fraction = next;
        }
        None
    }

    /// Whether the piece stays over a triangle's plane. What moves along a flat surface, even nearer than `gap`, must
    /// not catch on the next triangle's edge.
    fn passes_over(&self, corners: &[Vec3A; 3], gap: f32, limit: f32) -> bool {
        let normal = triangle_normal(corners);
        let normal = normal * normal.dot(self.start.to_outer(self.piece.centre()) - corners[0]).signum();
        let reach = self.piece.reach(self.start.inverse_rotation * -normal);
        let (height, closing) =
            (normal.dot(self.start.translation) - normal.dot(corners[0]) - reach, -normal.dot(self.travel));
        let least = height.min(height - closing * limit);
        least > gap + ACCURACY || (closing <= GRAZING * self.travel.length() && least > -0.1 * SLOP)
    }
}
