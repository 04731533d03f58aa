//! One convex piece that moves straight at another.

use super::axes::MovingBox;
use super::landing::{crossing_of_edges, is_on_face};
use super::round::closest_to_round;
use super::tolerances::{ACCURACY, GRAZING};
use crate::geometry::convex::{Closest, Convex, Pair, PairCache, triangle_normal};
use crate::geometry::frame::Frame;
use crate::geometry::queries::CastHit;
use crate::math::{Real, SLOP, Vec3A};

const MAX_ROUNDS: usize = 64;

/// A convex piece in motion, in the obstacle's frame.
pub(in crate::geometry) struct Mover<'a> {
    pub piece: &'a Convex,
    pub start: Frame,
    pub travel: Vec3A,
}

impl Mover<'_> {
    /// The fraction of the first touch, and the closest points then.
    #[inline]
    pub fn cast(&self, obstacle: &Convex, gap: f32, limit: f32) -> Option<(f32, Closest)> {
        if let Convex::Triangle(corners) = obstacle {
            return self.cast_at_triangle(corners, gap, 0.0, limit);
        }
        let axis = self.moving_box(gap).last_axis(obstacle, limit)?;
        self.approach(obstacle, axis, gap, 0.0, limit)
    }

    #[inline(always)]
    pub(super) fn moving_box(&self, gap: f32) -> MovingBox {
        MovingBox::new(self.piece, &self.start, self.travel, gap)
    }

    /// `cast`, for a triangle that is known to be out of reach until `earliest`.
    pub(super) fn cast_at_triangle(
        &self,
        corners: &[Vec3A; 3],
        gap: f32,
        earliest: f32,
        limit: f32,
    ) -> Option<(f32, Closest)> {
        let normal = triangle_normal(corners);
        if self.passes_over(corners, normal, gap, limit) {
            return None;
        }
        self.approach(&Convex::Triangle(*corners), normal * -normal.dot(self.travel).signum(), gap, earliest, limit)
    }

    /// Moves at once to where the unit `axis`, which points from the obstacle to the piece, stops keeping them apart.
    /// If a corner of one has then landed on a face of the other, or the edges of two boxes cross, that is the touch.
    fn approach(&self, obstacle: &Convex, axis: Vec3A, gap: f32, earliest: f32, limit: f32) -> Option<(f32, Closest)> {
        let own_axis = self.start.inverse_rotation * axis;
        let (highest, lowest) = (obstacle.support(axis).0, self.start.rotation * self.piece.support(-own_axis).0);
        let across = (self.start.translation.as_dvec3() - highest.as_dvec3()) + lowest.as_dvec3();
        let apart = gap + self.piece.rounding() + obstacle.rounding();
        let (room, closing) = (across.dot(axis.as_dvec3()) as f32 - apart, -axis.dot(self.travel));
        if room <= ACCURACY || closing <= GRAZING * self.travel.length() {
            return self.advance(obstacle, None, gap, earliest, limit);
        }
        let fraction = room / closing;
        if fraction > limit {
            return None;
        }
        let frame = self.frame_at(fraction);
        let on_a = frame.translation + lowest - axis * apart;
        let on_a = if is_on_face(obstacle, on_a, axis) {
            on_a
        } else if matches!(self.piece, Convex::Cuboid { .. })
            && is_on_face(self.piece, frame.to_inner(highest + axis * apart), -own_axis)
        {
            highest
        } else if let Some(point) = crossing_of_edges(&Pair { a: obstacle, b: self.piece, frame: &frame }, axis, apart)
        {
            point
        } else {
            return self.advance(obstacle, (fraction >= earliest).then_some(axis), gap, fraction.fmax(earliest), limit);
        };
        Some((fraction, Closest { normal: axis, separation: gap, on_a, on_b: on_a + axis * apart }))
    }

    /// Conservative advancement from `fraction`. `axis` is one that keeps the two apart there, if any is known.
    fn advance(
        &self,
        obstacle: &Convex,
        mut axis: Option<Vec3A>,
        gap: f32,
        mut fraction: f32,
        limit: f32,
    ) -> Option<(f32, Closest)> {
        let (speed, mut cache) = (self.travel.length(), PairCache::default());
        for round in 1..=MAX_ROUNDS {
            let pair = Pair { a: obstacle, b: self.piece, frame: &self.frame_at(fraction) };
            let reach = gap + ACCURACY + speed * (limit - fraction);
            let closest = match (closest_to_round(&pair), axis.take()) {
                (Some(closest), _) => closest,
                (None, Some(axis)) => pair.closest_near(reach, axis, &mut cache).ok()?,
                (None, None) => pair.closest(reach, &mut cache).ok()?,
            };
            let (room, closing) = (closest.separation - gap, -closest.normal.dot(self.travel));
            if closing <= if room <= ACCURACY { GRAZING * speed } else { 0.0 } {
                return None;
            }
            let next = fraction + room.fmax(0.0) / closing;
            if room <= ACCURACY || next == fraction || (round == MAX_ROUNDS && room <= SLOP) {
                return Some((fraction, closest));
            } else if next > limit {
                return None;
            }
            fraction = next;
        }
        None
    }

    #[inline]
    fn frame_at(&self, fraction: f32) -> Frame {
        Frame { translation: self.start.translation + self.travel * fraction, ..self.start }
    }

    /// Whether the piece stays over a triangle's plane. What moves along a flat surface, even nearer than `gap`, must
    /// not catch on the next triangle's edge.
    fn passes_over(&self, corners: &[Vec3A; 3], normal: Vec3A, gap: f32, limit: f32) -> bool {
        let normal = normal * normal.dot(self.start.to_outer(self.piece.centre()) - corners[0]).signum();
        let reach = self.piece.reach(self.start.inverse_rotation * -normal);
        let (height, closing) =
            (normal.dot(self.start.translation) - normal.dot(corners[0]) - reach, -normal.dot(self.travel));
        let least = height.fmin(height - closing * limit);
        least > gap + ACCURACY || (closing <= GRAZING * self.travel.length() && least > -0.1 * SLOP)
    }
}

/// A touch of a part that has this `rounding`, as a hit.
#[inline]
pub(in crate::geometry) fn hit_on(rounding: f32, part: u32, (fraction, closest): (f32, Closest)) -> CastHit {
    CastHit { fraction, point: (closest.on_a + closest.normal * rounding).into(), normal: closest.normal.into(), part }
}
