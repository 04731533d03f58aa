//! Whether two pieces touch where an axis stops keeping them apart. These are the cases that need no search.

use super::tolerances::ACCURACY;
use crate::geometry::convex::{Convex, Pair};
use crate::geometry::wide::greatest_axis;
use crate::math::{Real, Vec3A};

/// Whether `point`, which is as far along `normal` as the piece reaches, is inside a face of a box or a triangle.
#[inline]
pub(super) fn is_on_face(piece: &Convex, point: Vec3A, normal: Vec3A) -> bool {
    const DEPTH: f32 = 0.25 * ACCURACY;
    match *piece {
        Convex::Cuboid { half } => (point - normal * DEPTH).abs().cmplt(half).all(),
        Convex::Triangle([a, b, c]) => {
            let side = |from: Vec3A, to: Vec3A| (to - from).cross(point - from).dot(normal);
            let sides = Vec3A::new(side(a, b), side(b, c), side(c, a));
            // Rounding can tilt the normal of a huge triangle by more than a cast may be out.
            let rise = |to: Vec3A| (to.as_dvec3() - a.as_dvec3()).dot(normal.as_dvec3()).abs() as f32;
            (sides.cmpgt(Vec3A::ZERO).all() || sides.cmplt(Vec3A::ZERO).all()) && rise(b).fmax(rise(c)) <= DEPTH
        }
        _ => false,
    }
}

/// For two boxes that are `apart` along `axis`: the point of the first at which their nearest edges cross, if they do.
#[inline]
pub(super) fn crossing_of_edges(&Pair { a, b, frame }: &Pair, axis: Vec3A, apart: f32) -> Option<Vec3A> {
    let (&Convex::Cuboid { half: half_a }, &Convex::Cuboid { half: half_b }) = (a, b) else { return None };
    // The middle, direction and half length of the edge that is foremost along `way`, and most nearly across it.
    let edge = |half: Vec3A, way: Vec3A| {
        let along = Vec3A::AXES[greatest_axis(-way.abs())];
        (half.copysign(way) * (1.0 - along), along, half.dot(along))
    };
    let (middle_a, along_a, reach_a) = edge(half_a, axis);
    let (middle_b, along_b, reach_b) = edge(half_b, frame.inverse_rotation * -axis);
    let (between, along_b) = (frame.to_outer(middle_b) - axis * apart - middle_a, frame.rotation * along_b);
    let across = along_a.cross(along_b);
    let place = |other: Vec3A| between.cross(other).dot(across) / across.length_squared();
    let (on_a, on_b) = (place(along_b), place(along_a));
    let miss = (between + along_b * on_b - along_a * on_a).abs().max_element();
    (on_a.abs() < reach_a && on_b.abs() < reach_b && miss <= 0.5 * ACCURACY).then_some(middle_a + along_a * on_a)
}
