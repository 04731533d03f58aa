//! A wheel's shape, and its cast down onto the ground.
//!
//! A wheel nearly always lands inside a face, which takes no search. That face's plane then hides the triangles around
//! it, so only a true edge, such as a kerb's, goes to the general cast.

use super::cast::{ACCURACY, Mover, hit_on};
use super::convex::Convex;
use super::frame::{Extent, Frame};
use super::queries::CastHit;
use super::shape::{Form, Shape};
use super::surface::{FourTriangles, Surface};
use super::wide::{Vec3x4, greatest_axis, set_bits};
use crate::base::Image;
use crate::math::{Mat3A, Real, Vec3A, Vec4};
use arrayvec::ArrayVec;

/// The least cosine, with the way up, of a normal that a wheel stands on. With less, it would catch on walls.
const STANDING: f32 = 0.1;
/// The same for an edge that it is already sunk in, which may be that of a wall beside it.
const STANDING_SUNK: f32 = 0.5;
/// Triangles that wait for a face to hide them. Any more are searched at once.
const MOST_WAITING: usize = 48;

/// A disc with a rounded rim. Unlike a cylinder, it has one lowest point at any lean.
#[derive(Clone, Copy, Debug, Default, Image)]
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
        across * ((self.radius - self.rounding) / across.length().fmax(1e-6)) + direction * self.rounding
    }
}

/// `Tyre::support` for four.
#[inline(always)]
pub(crate) fn tyre_supports(radius: Vec4, rounding: Vec4, axle: &Vec3x4, direction: Vec3x4) -> Vec3x4 {
    let across = direction - *axle * direction.dot(axle);
    across * ((radius - rounding) / across.dot(&across).sqrt().max(Vec4::splat(1e-6))) + direction * rounding
}

/// A tyre that is lowered by `depth`, in a shape's frame. `axle` and `up` are of length 1, and at right angles.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lowering {
    pub tyre: Tyre,
    pub centre: Vec3A,
    pub axle: Vec3A,
    pub up: Vec3A,
    pub depth: f32,
    /// The fraction of that past which nothing counts.
    pub limit: f32,
}

impl Shape {
    /// For each of up to four tyres, the first touch that could hold it up. They share one walk of a surface's tree.
    pub fn lower_tyres(&self, lowerings: &[Lowering], hits: &mut [Option<CastHit>; 4]) {
        if let Form::Surface(surface) = &self.form {
            return lower_on_surface(surface, lowerings, hits);
        }
        for (lowering, hit) in lowerings.iter().zip(hits) {
            let mut search = Search::new(lowering);
            match &self.form {
                Form::Plane => _ = search.land(Vec3A::Y, Vec3A::ZERO, 0, |_| true),
                Form::Convex(Convex::Cuboid { half }) if search.settle_box(*half) => {}
                _ => self.for_each_part_in(&lowering.way(), &mut |part, piece| search.cast(piece, part)),
            }
            *hit = search.first;
        }
    }
}

fn lower_on_surface(surface: &Surface, lowerings: &[Lowering], hits: &mut [Option<CastHit>; 4]) {
    let mut searches: ArrayVec<_, 4> =
        lowerings.iter().map(|lowering| (Search::new(lowering), lowering.way())).collect();
    let whole = Extent::of(searches.iter().flat_map(|(_, way)| [way.min(), way.max()]));
    let mut waiting = ArrayVec::<_, MOST_WAITING>::new();
    surface.for_each_four_in(&whole, |four| {
        let [a, b, c] = &four.corners;
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        for (at, (search, way)) in searches.iter_mut().enumerate() {
            let near = least.at_most(&Vec3x4::splat(way.max())) & Vec3x4::splat(way.min()).at_most(&most) & four.lanes;
            let unsettled = if near == 0 { 0 } else { search.settle_triangles(&four, near) };
            for triangle in set_bits(unsettled).map(|lane| four.triangle(lane)) {
                if waiting.try_push((at, triangle)).is_err() {
                    search.cast_at_triangle(&triangle.corners, triangle.part);
                }
            }
        }
    });
    waiting.iter().for_each(|(at, triangle)| searches[*at].0.cast_at_triangle(&triangle.corners, triangle.part));
    hits.iter_mut().zip(searches).for_each(|(hit, (search, _))| *hit = search.first);
}

impl Lowering {
    /// Holds the tyre all the way.
    #[inline]
    fn way(&self) -> Extent {
        let Tyre { radius, rounding } = self.tyre;
        let disc = (Vec3A::ONE - self.axle * self.axle).max(Vec3A::ZERO).sqrt() * (radius - rounding);
        let halfway = self.up * (0.5 * self.depth * self.limit);
        Extent { centre: self.centre - halfway, half: disc + halfway.abs() + (rounding + ACCURACY) }
    }
}

struct Search<'a> {
    lowering: &'a Lowering,
    limit: f32,
    first: Option<CastHit>,
}

impl<'a> Search<'a> {
    #[inline]
    fn new(lowering: &'a Lowering) -> Self {
        Self { lowering, limit: lowering.limit, first: None }
    }

    /// Lands on the plane through `point`, if the touch `is_inside` the face. Returns whether nothing that is beneath the
    /// plane needs a search.
    #[inline]
    fn land(&mut self, normal: Vec3A, point: Vec3A, part: u32, is_inside: impl FnOnce(Vec3A) -> bool) -> bool {
        let Lowering { tyre, centre, axle, up, depth, .. } = *self.lowering;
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
            self.limit = (drop / depth).fmax(0.0);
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

    /// `land` for the triangles in some `lanes`. Returns those that are left to search.
    #[inline]
    fn settle_triangles(&mut self, four: &FourTriangles, lanes: u32) -> u32 {
        let Lowering { tyre: Tyre { radius, rounding }, centre, axle, up, depth, .. } = *self.lowering;
        let ([a, b, c], [axle, up]) =
            (four.corners.map(|corner| corner - Vec3x4::splat(centre)), [axle, up].map(Vec3x4::splat));
        let front = (b - a).cross(&(c - a));
        let normal = front * front.dot(&front).max(Vec4::splat(1e-36)).sqrt().recip().copysign(front.dot(&up));
        let reach = tyre_supports(Vec4::splat(radius), Vec4::splat(rounding), &axle, normal);
        let (rise, height) = (normal.dot(&up), -normal.dot(&a));
        let drop = (height - normal.dot(&reach)) / rise.max(Vec4::splat(STANDING));
        let touch = Vec3x4::default() - reach - up * drop;
        let side = |from: Vec3x4, to: Vec3x4| (to - from).cross(&(touch - from)).dot(&front);
        let is_inside = side(a, b).min(side(b, c)).min(side(c, a)).cmpge(Vec4::ZERO) & height.cmpgt(Vec4::ZERO);
        let stands = rise.cmpge(Vec4::splat(STANDING)).bitmask() & lanes;
        for lane in set_bits(is_inside.bitmask() & stands) {
            if drop[lane] <= self.limit * depth {
                let (point, normal) = ((centre + touch.lane(lane)).into(), normal.lane(lane).into());
                self.limit = (drop[lane] / depth).fmax(0.0);
                self.first = Some(CastHit { fraction: self.limit, point, normal, part: four.triangle(lane).part });
            }
        }
        lanes & !(stands & (is_inside | drop.cmpge(Vec4::splat(self.limit * depth))).bitmask())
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
        let Lowering { tyre: Tyre { radius, rounding }, centre, axle, up, depth, .. } = *self.lowering;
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
