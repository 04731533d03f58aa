//! A wheel's shape, and its cast down onto the ground.
//!
//! A wheel nearly always lands inside a face, which takes no search. That face's plane then hides the triangles around
//! it, so only a true edge, such as a kerb's, goes to the general cast.

use super::cast::{ACCURACY, Mover, hit_on};
use super::convex::{Convex, triangle_normal};
use super::frame::{Extent, Frame};
use super::queries::CastHit;
use super::shape::{Form, Shape};
use super::wide::greatest_axis;
use arrayvec::ArrayVec;
use glam::{Mat3A, Vec3A};

/// The least cosine, with the way up, of a normal that a wheel stands on. With less, it would catch on walls.
const STANDING: f32 = 0.1;
/// The same for an edge that it is already sunk in, which may be that of a wall beside it.
const STANDING_SUNK: f32 = 0.5;
/// Triangles that wait for a face to hide them. Any more are searched at once.
const MOST_WAITING: usize = 16;

/// A disc with a rounded rim. Unlike a cylinder, it has one lowest point at any lean.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tyre {
    pub radius: f32,
    /// Half its width.
    pub rounding: f32,
}

impl Tyre {
    /// From its centre to its farthest point along a unit `direction`.
    #[inline]
    pub fn support(&self, axle: Vec3A, direction: Vec3A) -> Vec3A {
        let across = direction - axle * axle.dot(direction);
        across * ((self.radius - self.rounding) / across.length().max(1e-6)) + direction * self.rounding
    }
}

/// A tyre that is lowered by `depth`, in a shape's frame. `axle` and `up` are of length 1, and at right angles.
pub(crate) struct Lowering {
    pub tyre: Tyre,
    pub centre: Vec3A,
    pub axle: Vec3A,
    pub up: Vec3A,
    pub depth: f32,
}

impl Shape {
    /// The first touch that could hold the tyre up, of those before the fraction `limit`.
    pub fn lower_tyre(&self, lowering: &Lowering, limit: f32) -> Option<CastHit> {
        let mut search = Search { lowering, limit, first: None };
        match &self.form {
            Form::Plane => _ = search.land(Vec3A::Y, Vec3A::ZERO, 0, |_| true),
            Form::Surface(surface) => {
                let mut waiting = ArrayVec::<_, MOST_WAITING>::new();
                surface.for_each_in(&lowering.way(limit), |triangle| {
                    if !search.settle_triangle(&triangle.corners, triangle.part) && waiting.try_push(triangle).is_err()
                    {
                        search.cast_at_triangle(&triangle.corners, triangle.part);
                    }
                });
                waiting.iter().for_each(|triangle| search.cast_at_triangle(&triangle.corners, triangle.part));
            }
            Form::Convex(Convex::Cuboid { half }) if search.settle_box(*half) => {}
            _ => self.for_each_part_in(&lowering.way(limit), &mut |part, piece| search.cast(piece, part)),
        }
        search.first
    }
}

impl Lowering {
    /// Holds the tyre up to the fraction `limit`.
    #[inline]
    fn way(&self, limit: f32) -> Extent {
        let Tyre { radius, rounding } = self.tyre;
        let disc = (Vec3A::ONE - self.axle * self.axle).max(Vec3A::ZERO).sqrt() * (radius - rounding);
        let halfway = self.up * (0.5 * self.depth * limit);
        Extent { centre: self.centre - halfway, half: disc + halfway.abs() + (rounding + ACCURACY) }
    }
}

struct Search<'a> {
    lowering: &'a Lowering,
    limit: f32,
    first: Option<CastHit>,
}

impl Search<'_> {
    /// Lands on the plane through `point`, if the touch `is_inside` the face. Returns whether nothing that is beneath the
    /// plane needs a search.
    #[inline]
    fn land(&mut self, normal: Vec3A, point: Vec3A, part: u32, is_inside: impl FnOnce(Vec3A) -> bool) -> bool {
        let Lowering { tyre, centre, axle, up, depth } = *self.lowering;
        let (rise, lowest) = (normal.dot(up), centre + tyre.support(axle, -normal));
        if rise < STANDING {
            return false;
        }
        let drop = normal.dot(lowest - point) / rise;
        if drop > self.limit * depth {
            return true;
        }
        let touch = lowest - up * drop;
        let lands = is_inside(touch);
        if lands {
            self.limit = (drop / depth).max(0.0);
            self.first = Some(CastHit { fraction: self.limit, point: touch.into(), normal: normal.into(), part });
        }
        lands
    }

    /// As `land`, on the face that is most nearly on top.
    #[inline]
    fn settle_box(&mut self, half: Vec3A) -> bool {
        let Lowering { centre, up, .. } = *self.lowering;
        let axis = Vec3A::AXES[greatest_axis(up.abs())];
        let normal = axis * 1.0_f32.copysign(axis.dot(up));
        let is_over = normal.dot(centre) > axis.dot(half);
        self.land(normal, normal * half, 0, |touch| is_over && (touch * (1.0 - axis)).abs().cmple(half).all())
    }

    /// As `land`.
    #[inline]
    fn settle_triangle(&mut self, corners @ &[a, b, c]: &[Vec3A; 3], part: u32) -> bool {
        let (front, centre) = (triangle_normal(corners), self.lowering.centre);
        let normal = front * 1.0_f32.copysign(front.dot(self.lowering.up));
        self.land(normal, a, part, |touch| {
            let side = |from: Vec3A, to: Vec3A| (to - from).cross(touch - from).dot(front) >= 0.0;
            normal.dot(centre - a) > 0.0 && side(a, b) && side(b, c) && side(c, a)
        })
    }

    fn cast_at_triangle(&mut self, corners: &[Vec3A; 3], part: u32) {
        let is_hidden = self.first.is_some_and(|CastHit { point, normal, .. }| {
            let (point, normal) = (Vec3A::from(point), Vec3A::from(normal));
            let noise = ACCURACY + 4.0 * f32::EPSILON * point.abs().dot(normal.abs());
            corners.iter().all(|&corner| (corner - point).dot(normal) <= noise)
        });
        if !is_hidden {
            self.cast(&Convex::Triangle(*corners), part);
        }
    }

    #[inline(never)]
    fn cast(&mut self, obstacle: &Convex, part: u32) {
        let Lowering { tyre: Tyre { radius, rounding }, centre, axle, up, depth } = *self.lowering;
        let rotation = Mat3A::from_cols(up, axle, up.cross(axle));
        let start = Frame { rotation, inverse_rotation: rotation.transpose(), translation: centre };
        let disc = Convex::Cylinder { half_height: 0.0, radius: radius - rounding };
        if let Some(touch) = (Mover { piece: &disc, start, travel: up * -depth }).cast(obstacle, rounding, self.limit)
            && touch.1.normal.dot(up) >= if touch.0 > 0.0 { STANDING } else { STANDING_SUNK }
        {
            (self.limit, self.first) = (touch.0, Some(hit_on(obstacle.rounding(), part, touch)));
        }
    }
}
