//! The closest points of a round piece and a primitive, where they need no search.

use super::tolerances::ACCURACY;
use crate::geometry::convex::{Closest, Convex, Pair};
use crate::geometry::wide::{Vec3x4, least_in_all};
use crate::math::{Vec3A, Vec4};

/// For a sphere and a primitive, or a capsule and a box, that have not sunk into each other.
#[inline]
pub(super) fn closest_to_round(&Pair { a, b, frame }: &Pair) -> Option<Closest> {
    let closest = if let Some(on_b) = nearest_centre(a, b, frame.translation, frame.rotation.y_axis) {
        let (normal, distance) = a.distance_to(on_b);
        Closest { normal, separation: distance - b.rounding(), on_a: on_b - normal * (distance + a.rounding()), on_b }
    } else {
        let centre = nearest_centre(b, a, frame.to_inner(Vec3A::ZERO), frame.inverse_rotation.y_axis)?;
        let (normal, distance) = b.distance_to(centre);
        let (normal, on_a) = (frame.rotation * -normal, frame.to_outer(centre));
        Closest { normal, separation: distance - a.rounding(), on_a, on_b: on_a + normal * (distance + b.rounding()) }
    };
    (closest.separation > -ACCURACY).then_some(closest)
}

/// The point of the core of `round` that is nearest to `other`, in whose frame it has `centre` and `axis`.
#[inline(always)]
fn nearest_centre(other: &Convex, round: &Convex, centre: Vec3A, axis: Vec3A) -> Option<Vec3A> {
    match (other, round) {
        (Convex::Hull(_) | Convex::Triangle(_), _) => None,
        (_, Convex::Sphere { .. }) => Some(centre),
        (&Convex::Cuboid { half }, &Convex::Capsule { half_height, .. }) => {
            Some(centre + axis * nearest_to_box(half, centre, axis, half_height))
        }
        _ => None,
    }
}

/// The `t` within `reach` of 0 at which `p = centre + t * axis` is nearest to a box.
///
/// Half the slope of the squared distance is `axis · (p - clamp(p))`. That never falls, and is straight between the
/// places where `p` crosses the planes of the faces. So its zero is between two of those six, or at an end.
#[inline]
fn nearest_to_box(half: Vec3A, centre: Vec3A, axis: Vec3A, reach: f32) -> f32 {
    let pace = Vec3A::ONE / axis.abs().max(Vec3A::splat(1e-20)).copysign(axis);
    let (ends, corner, way) = (Vec4::splat(reach), Vec3x4::splat(half), Vec3x4::splat(axis));
    let sample = |side: f32| {
        let places = ((half * side - centre) * pace).extend(reach * side).clamp(-ends, ends);
        let points = Vec3x4::splat(centre) + way * places;
        (places, (points - points.min(&corner).max(&Vec3x4::splat(-half))).dot(&way))
    };
    let samples = [sample(-1.0), sample(1.0)];
    // The first place at which the slope is not negative, and that slope. With a `sign` of -1, the reverse.
    let bracket = |sign: f32| {
        let (mut place, mut slope) = (ends, Vec4::MAX);
        for (places, slopes) in samples {
            let is_past = (slopes * sign).cmpge(Vec4::ZERO);
            place = place.min(Vec4::select(is_past, places * sign, ends));
            slope = slope.min(Vec4::select(is_past, slopes * sign, Vec4::MAX));
        }
        (least_in_all(place).x * sign, least_in_all(slope).x)
    };
    let ((low, fall), (high, rise)) = (bracket(-1.0), bracket(1.0));
    low + (high - low) * if fall + rise > 0.0 { fall / (fall + rise) } else { 0.5 }
}
