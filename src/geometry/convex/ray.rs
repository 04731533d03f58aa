//! Rays against convex pieces.

use super::hull::Hull;
use super::piece::{Convex, radial};
use crate::geometry::wide::{Vec3x4, greatest_axis, position_of_max};
use crate::math::{Real, Vec3A, Vec4};
use glam::DVec3;

/// The fractions between which a line is inside something.
type Span = (f32, f32);

impl Convex {
    /// The first fraction in `0..=limit` at which `origin + fraction * travel` is inside, and the outward normal
    /// there. A ray that starts inside hits at 0, with a normal against its direction.
    #[inline]
    pub fn cast_ray(&self, origin: Vec3A, travel: Vec3A, limit: f32) -> Option<(f32, Vec3A)> {
        let at = |fraction: f32| origin + travel * fraction;
        let ((enter, leave), normal) = match *self {
            Self::Sphere { radius } => {
                let span = through_ball(origin.as_dvec3(), travel.as_dvec3(), radius)?;
                (span, at(span.0).normalize_or(Vec3A::Y))
            }
            Self::Capsule { half_height, radius } => {
                let span = through_capsule(origin, travel, half_height, radius)?;
                (span, self.distance_to(at(span.0)).0)
            }
            Self::Cylinder { half_height, radius } => {
                let tube = through_tube(origin, travel, radius)?;
                let (enter, leave) = through_slabs(origin, travel, Vec3A::splat(half_height));
                let normal = if tube.0 > enter.y { radial(at(tube.0)) } else { Vec3A::Y * -travel.y.signum() };
                ((tube.0.fmax(enter.y), tube.1.fmin(leave.y)), normal)
            }
            Self::Cuboid { half } => {
                let (enter, leave) = through_slabs(origin, travel, half);
                ((enter.max_element(), leave.min_element()), Vec3A::AXES[greatest_axis(enter)] * -travel.signum())
            }
            Self::Hull(ref hull) => through_hull(hull, origin, travel),
            // Surfaces test their triangles four at a time.
            Self::Triangle(_) => return None,
        };
        let fraction = enter.fmax(0.0);
        (fraction <= leave.fmin(limit))
            .then(|| (fraction, if enter < 0.0 { (-travel).normalize_or(Vec3A::Y) } else { normal }))
    }
}

/// Measures from the line's closest approach, which stays exact for a ray from far away.
fn through_ball(origin: DVec3, travel: DVec3, radius: f32) -> Option<Span> {
    let (speed_squared, radius) = (travel.length_squared(), f64::from(radius));
    if speed_squared == 0.0 {
        return (origin.length_squared() <= radius * radius).then_some((f32::NEG_INFINITY, f32::INFINITY));
    }
    let middle = -origin.dot(travel) / speed_squared;
    let room = radius * radius - (origin + travel * middle).length_squared();
    (room >= 0.0).then(|| (room / speed_squared).sqrt()).map(|half| ((middle - half) as f32, (middle + half) as f32))
}

fn through_tube(origin: Vec3A, travel: Vec3A, radius: f32) -> Option<Span> {
    through_ball(origin.with_y(0.0).as_dvec3(), travel.with_y(0.0).as_dvec3(), radius)
}

fn through_capsule(origin: Vec3A, travel: Vec3A, half_height: f32, radius: f32) -> Option<Span> {
    let tube = through_tube(origin, travel, radius)?;
    let (enter, leave) = through_slabs(origin, travel, Vec3A::splat(half_height));
    let middle = Some((tube.0.fmax(enter.y), tube.1.fmin(leave.y))).filter(|span| span.0 <= span.1);
    let cap = |y: f32| through_ball(origin.as_dvec3() - DVec3::Y * f64::from(y), travel.as_dvec3(), radius);
    [middle, cap(half_height), cap(-half_height)].into_iter().flatten().reduce(|a, b| (a.0.fmin(b.0), a.1.fmax(b.1)))
}

/// For each axis, the fractions at which the line enters and leaves `-half..=half`.
#[inline]
fn through_slabs(origin: Vec3A, travel: Vec3A, half: Vec3A) -> (Vec3A, Vec3A) {
    let (toward, is_level) = (half.copysign(travel), travel.cmpeq(Vec3A::ZERO));
    let level = Vec3A::select(origin.abs().cmple(half), Vec3A::INFINITY, Vec3A::NEG_INFINITY);
    let (enter, leave) = ((-toward - origin) / travel, (toward - origin) / travel);
    (Vec3A::select(is_level, -level, enter), Vec3A::select(is_level, level, leave))
}

fn through_hull(hull: &Hull, origin: Vec3A, travel: Vec3A) -> (Span, Vec3A) {
    let [origin, travel] = [origin, travel].map(|vector| Vec3x4::splat(vector / hull.scale));
    let (mut enter, mut leave) = (Vec4::NEG_INFINITY, Vec4::INFINITY);
    let face = position_of_max(hull.cooked.planes.iter().map(|four| {
        let (depth, rate) = (four.offsets - four.normals.dot(&origin), four.normals.dot(&travel));
        let crossing = depth / rate;
        let never = Vec4::select(rate.cmpeq(Vec4::ZERO) & depth.cmplt(Vec4::ZERO), Vec4::NEG_INFINITY, Vec4::INFINITY);
        leave = leave.min(Vec4::select(rate.cmpgt(Vec4::ZERO), crossing, never));
        let entry = Vec4::select(rate.cmplt(Vec4::ZERO), crossing, Vec4::NEG_INFINITY);
        enter = enter.max(entry);
        entry
    }));
    ((enter.max_element(), leave.min_element()), hull.plane(face).0)
}
