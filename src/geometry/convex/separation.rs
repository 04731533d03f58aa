//! The signed distance between two convex pieces.
//!
//! The separation along an axis is the least `axis.dot(b - a)` over the points of the two, and the signed distance
//! is its maximum over all axes. GJK finds that maximum for pieces that are apart. For pieces that overlap, the
//! same loop measures from a target that is pushed out along the best axis so far, which climbs to the nearest local
//! maximum. Started from the last step's simplex it usually ends after one support point. Only a new or deep overlap
//! needs the global search in `penetration`.

use super::piece::Convex;
use super::simplex::{Simplex, Vertex};
use crate::base::Image;
use crate::geometry::frame::Frame;
use crate::math::{Real, SLOP, Vec3A};
use glam::{DVec3, Vec3};
use std::num::NonZeroU8;

const MAX_ITERATIONS: usize = 48;
/// The accuracy of a distance, as a share of the smaller piece's size.
const TOLERANCE: f32 = 2e-6;
/// The same on a curved side, where each further digit takes several iterations.
const CURVED_TOLERANCE: f32 = 2e-5;
/// How far the target is kept outside, in tolerances.
const CLEARANCE: f64 = 100.0;
/// As a share of the inner radius: down to this depth, the local maximum that a pair arrived at is the one to keep.
const TRUSTED_DEPTH: f32 = 0.15;

/// What `collide` remembers of a pair. Any value is valid for any pair; a stale one only costs time.
#[derive(Clone, Copy, Debug, Default, Image)]
pub(crate) struct PairCache(Memory);

#[derive(Clone, Copy, Debug, Image)]
enum Memory {
    /// The axis that last kept the pair apart, or zero.
    Axis(Vec3),
    /// The corners that spanned the closest points, and roughly their axis.
    Corners { ids: [[u16; 2]; 3], count: NonZeroU8, axis: [i8; 3] },
}

const _: () = assert!(size_of::<PairCache>() == 16);

impl Default for Memory {
    fn default() -> Self {
        Self::Axis(Vec3::ZERO)
    }
}

/// Where two pieces are closest, or overlap most, in A's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Closest {
    /// From A to B.
    pub normal: Vec3A,
    /// Between the surfaces; negative when they overlap.
    pub separation: f32,
    /// On the cores.
    pub on_a: Vec3A,
    pub on_b: Vec3A,
}

/// Two pieces, with `frame` placing B in A's frame.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub a: &'a Convex,
    pub b: &'a Convex,
    pub frame: &'a Frame,
}

/// An axis, and the separation of the cores along it.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub direction: DVec3,
    pub separation: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Search {
    /// Gives up when the cores overlap.
    Distance,
    /// Follows an overlap to the nearest local maximum.
    Local,
}

impl Pair<'_> {
    /// The closest points if they are at most `limit` apart, and otherwise a lower bound on the distance.
    #[inline]
    pub fn closest(&self, limit: f32, cache: &mut PairCache) -> Result<Closest, f32> {
        self.search(limit, cache, || TRUSTED_DEPTH * self.a.inner_radius().fmin(self.b.inner_radius()))
    }

    /// As `closest`, for a pair with no history but a likely normal.
    pub fn closest_from(&self, limit: f32, guess: Vec3A) -> Result<Closest, f32> {
        self.search(limit, &mut PairCache(Memory::Axis(guess.into())), || 0.2 * SLOP)
    }

    /// As `closest`, for a pair whose best separating axis, of those that faces and edges give, is known.
    pub fn closest_near(&self, limit: f32, axis: Vec3A, cache: &mut PairCache) -> Result<Closest, f32> {
        let is_fresh = |rough: [i8; 3]| Vec3A::from(rough.map(f32::from)).dot(axis) > 0.98 * 127.0;
        if !matches!(cache.0, Memory::Corners { axis, .. } if is_fresh(axis)) {
            cache.0 = Memory::Axis(axis.into());
        }
        self.search(limit, cache, || f32::INFINITY)
    }

    /// The closest points at any distance, starting from `guess` if the cache is new. An overlap is followed to the
    /// nearest way out, and only at a separation under `exact_below` is the shallowest one sought.
    pub fn closest_again(&self, guess: Vec3A, exact_below: f32, cache: &mut PairCache) -> Closest {
        if matches!(cache.0, Memory::Axis(_)) {
            cache.0 = Memory::Axis(guess.into());
        }
        let trusted_depth = || (-exact_below - self.a.rounding() - self.b.rounding()).fmax(0.0);
        self.search(f32::INFINITY, cache, trusted_depth).unwrap_or_else(|separation| {
            let on_a = self.a.support(guess).0;
            Closest { normal: guess, separation, on_a, on_b: on_a }
        })
    }

    /// Whether the pieces share a point.
    pub fn overlaps(&self) -> bool {
        let rounding = self.a.rounding() + self.b.rounding();
        if let Convex::Sphere { radius } = *self.b {
            return self.a.distance_to(self.frame.translation).1 <= radius;
        }
        let found = self.climb(&mut Simplex::default(), self.between_centres(), rounding.into(), Search::Distance);
        found.is_none_or(|axis| axis.separation <= rounding.into())
    }

    fn between_centres(&self) -> DVec3 {
        (self.frame.to_outer(self.b.centre()) - self.a.centre()).as_dvec3().normalize_or(DVec3::Y)
    }

    #[inline(always)]
    fn search(&self, limit: f32, cache: &mut PairCache, trusted_depth: impl Fn() -> f32) -> Result<Closest, f32> {
        let rounding = self.a.rounding() + self.b.rounding();
        let limit = f64::from(limit + rounding).fmax(0.0);
        let mut simplex = Simplex::default();
        let warm =
            self.recall(cache, &mut simplex).and_then(|axis| self.climb(&mut simplex, axis, limit, Search::Local));
        let axis = match warm {
            Some(axis) if axis.separation >= -f64::from(trusted_depth()) => axis,
            _ => self.search_afresh(&mut simplex, limit),
        };
        let separation = axis.separation as f32 - rounding;
        let normal = Vec3A::from_dvec3(axis.direction);
        let count = NonZeroU8::new(simplex.count.min(3) as u8).filter(|_| axis.separation <= limit);
        let Some(count) = count else {
            cache.0 = Memory::Axis(normal.into());
            return Err(separation);
        };
        let ids = [0, 1, 2].map(|index| simplex.vertices[index].ids);
        cache.0 = Memory::Corners { ids, count, axis: (normal * 127.0).to_array().map(|part| part as i8) };
        let (mut on_a, mut across) = (DVec3::ZERO, DVec3::ZERO);
        for (vertex, weight) in simplex.used().iter().zip(simplex.weights) {
            on_a += vertex.on_a.as_dvec3() * weight;
            across += vertex.point * weight;
        }
        Ok(Closest { normal, separation, on_a: Vec3A::from_dvec3(on_a), on_b: Vec3A::from_dvec3(on_a + across) })
    }

    fn search_afresh(&self, simplex: &mut Simplex, limit: f64) -> Axis {
        simplex.count = 0;
        if let Some(axis) = self.climb(simplex, self.between_centres(), limit, Search::Distance) {
            return axis;
        }
        let shallowest = self.shallowest_axis(simplex);
        simplex.count = 0;
        self.climb(simplex, shallowest.direction, limit, Search::Local).unwrap_or_else(|| {
            simplex.count = 0;
            simplex.push(self.support(shallowest.direction));
            simplex.weights[0] = 1.0;
            shallowest
        })
    }

    /// Rebuilds the remembered simplex at the present pose, and gives the axis to try first.
    #[inline(always)]
    fn recall(&self, cache: &PairCache, simplex: &mut Simplex) -> Option<DVec3> {
        let (ids, count, rough) = match cache.0 {
            Memory::Axis(axis) => return (axis != Vec3::ZERO).then(|| axis.as_dvec3()),
            Memory::Corners { ids, count, axis } => (ids, count.get(), DVec3::from(axis.map(f64::from))),
        };
        for [a, b] in ids.into_iter().take(count.into()) {
            simplex.push(self.vertex((self.a.corner(a), a), (self.b.corner(b), b)));
        }
        let [a, b, c, _] = &simplex.vertices;
        let axis =
            if count == 3 { (b.point - a.point).cross(c.point - a.point) } else { simplex.reduce(DVec3::ZERO)? };
        let (agreement, length) = (axis.dot(rough), axis.length());
        let is_near = agreement.abs() > 0.8 * 127.0 * length;
        Some(if is_near { axis * (1.0 / length).copysign(agreement) } else { rough.normalize_or(DVec3::Y) })
    }

    /// Improves on `direction` until it is best, or separates the cores by over `limit`. Gives nothing if the
    /// simplex comes to hold the target.
    fn climb(&self, simplex: &mut Simplex, mut direction: DVec3, limit: f64, search: Search) -> Option<Axis> {
        let tolerance = self.tolerance();
        let (mut best, mut target) = (Axis { direction, separation: f64::NEG_INFINITY }, DVec3::ZERO);
        for _ in 0..MAX_ITERATIONS {
            let vertex = self.support(direction);
            let separation = direction.dot(vertex.point);
            if separation > limit {
                return Some(Axis { direction, separation });
            }
            if separation > best.separation - tolerance {
                best = Axis { direction, separation };
                if search == Search::Local {
                    target = direction * (separation - CLEARANCE * tolerance).fmin(0.0);
                }
            }
            if simplex.used().iter().all(|old| direction.dot(old.point) > separation + tolerance) {
                simplex.push(vertex);
            }
            let way = simplex.reduce(target)?;
            let distance = way.length();
            if distance <= tolerance {
                return None;
            }
            let is_tight = direction.dot(way + target) <= separation + tolerance;
            if is_tight && direction.dot(way) >= distance * (1.0 - 1e-7) {
                return Some(Axis { direction, separation });
            }
            direction = way * distance.recip();
        }
        (search == Search::Local || best.separation > 0.0).then_some(best)
    }

    #[inline]
    pub(super) fn tolerance(&self) -> f64 {
        let (a, b) = (self.a.extent().half.max_element(), self.b.extent().half.max_element());
        let is_curved = matches!(self.a, Convex::Cylinder { .. }) || matches!(self.b, Convex::Cylinder { .. });
        f64::from(if is_curved { CURVED_TOLERANCE } else { TOLERANCE } * a.fmin(b).fmax(1e-3 * a.fmax(b)))
    }

    /// The vertex with the least `direction.dot(point)`.
    #[inline(always)]
    pub(super) fn support(&self, direction: DVec3) -> Vertex {
        let direction = Vec3A::from_dvec3(direction);
        self.vertex(self.a.support(direction), self.b.support(self.frame.inverse_rotation * -direction))
    }

    #[inline(always)]
    fn vertex(&self, (on_a, a): (Vec3A, u16), (on_b, b): (Vec3A, u16)) -> Vertex {
        let point = (self.frame.translation.as_dvec3() - on_a.as_dvec3()) + (self.frame.rotation * on_b).as_dvec3();
        Vertex { point, on_a: on_a.into(), ids: [a, b] }
    }
}
