//! A convex piece as the half-spaces that bound it.

use super::facets::{HALF_SIDE, SIDES, axes_about, bearings};
use super::polytope::HalfSpace;
use crate::geometry::convex::Convex;
use glam::{DAffine3, DVec2, DVec3};

/// A round piece is bounded by planes that touch it, of which one faces `point`. So it is exact for what is small and
/// near there, however large it is itself. No piece stands for a plane shape.
pub(super) fn for_each_bound(piece: Option<&Convex>, place: &DAffine3, point: DVec3, mut visit: impl FnMut(HalfSpace)) {
    let mut bound = |normal: DVec3, offset: f64| {
        let normal = place.matrix3 * normal;
        visit(HalfSpace { normal, offset: offset + normal.dot(place.translation) });
    };
    let Some(piece) = piece else { return bound(DVec3::Y, 0.0) };
    let point = place.matrix3.transpose() * (point - place.translation);
    let mut bound_round = |half_height: f64, radius: f64| {
        let facing = point.with_y(point.y - point.y.clamp(-half_height, half_height)).normalize_or(DVec3::X);
        for_each_direction(facing, |normal| bound(normal, normal.y.abs() * half_height + radius));
    };
    match *piece {
        Convex::Sphere { radius } => bound_round(0.0, radius.into()),
        Convex::Capsule { half_height, radius } => bound_round(half_height.into(), radius.into()),
        Convex::Cylinder { half_height, radius } => {
            [DVec3::Y, DVec3::NEG_Y].into_iter().for_each(|normal| bound(normal, half_height.into()));
            let facing = DVec2::new(point.x, point.z).normalize_or(DVec2::X);
            bearings(facing, HALF_SIDE).take(SIDES).for_each(|way| bound(DVec3::new(way.x, 0.0, way.y), radius.into()));
        }
        Convex::Cuboid { half } => {
            for (axis, half) in DVec3::AXES.into_iter().zip(half.to_array()) {
                bound(axis, half.into());
                bound(-axis, half.into());
            }
        }
        Convex::Hull(ref hull) => hull.planes().for_each(|(normal, offset)| bound(normal.as_dvec3(), offset.into())),
        Convex::Triangle(_) => {}
    }
}

/// `pole`, its opposite, and rings of directions between them.
fn for_each_direction(pole: DVec3, mut visit: impl FnMut(DVec3)) {
    let axes = axes_about(pole, DVec3::Y);
    visit(pole);
    for ring in bearings(DVec2::X, HALF_SIDE).skip(1).take(SIDES / 2 - 1) {
        for way in bearings(DVec2::X, HALF_SIDE).take(SIDES).step_by(2) {
            visit(axes * DVec3::new(ring.y * way.x, ring.x, ring.y * way.y));
        }
    }
    visit(-pole);
}
