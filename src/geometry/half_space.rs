//! The solid beneath `y = 0`, which is what a plane shape is.

use super::frame::Extent;
use crate::math::{Bounds, Pose, Quat, Vec3A};
use glam::{DVec3, Vec3};

/// Metres. A plane has no end, and takes this for its size. With less, it would not reach from one corner of the world
/// to the other; with infinity, its speed at no spin would be NaN.
pub(crate) const PLANE_REACH: f32 = 4_294_967_296.0;
/// A direction that is this near to the normal differs from it by rounding.
const SAME_NORMAL: f32 = 1e-5;

pub(super) const EXTENT: Extent = Extent {
    centre: Vec3A::new(0.0, -0.5 * PLANE_REACH, 0.0),
    half: Vec3A::new(PLANE_REACH, 0.5 * PLANE_REACH, PLANE_REACH),
};

/// The y axis of `rotation`. Dividing by the quaternion's squared length, in place of taking it for 1, makes this good
/// for 100 km, and leaves a wall exactly upright.
pub(super) fn normal(rotation: Quat) -> DVec3 {
    let [x, y, z, w] = rotation.to_array().map(f64::from);
    let along = DVec3::new(2.0 * (x * y - w * z), (w * w - x * x) + (y * y - z * z), 2.0 * (y * z + w * x));
    along / ((w * w + x * x) + (y * y + z * z))
}

/// The same plane, with its origin beneath `point`.
pub(super) fn slide(pose: Pose, point: DVec3) -> Pose {
    let normal = normal(pose.rotation);
    Pose { position: point - normal * normal.dot(point - pose.position), ..pose }
}

/// Of the part that is within `PLANE_REACH` of the origin along each axis.
pub(super) fn bounds(pose: &Pose) -> Bounds {
    let (normal, reach) = (normal(pose.rotation), f64::from(PLANE_REACH));
    let mut bounds = Bounds { min: Vec3::splat(-PLANE_REACH), max: Vec3::splat(PLANE_REACH) };
    for axis in (0..3).filter(|&axis| normal[axis] != 0.0) {
        let tilt = normal[(axis + 1) % 3].abs() + normal[(axis + 2) % 3].abs();
        let end = ((normal.dot(pose.position) + tilt * reach) / normal[axis]).clamp(-reach, reach) as f32;
        if normal[axis] > 0.0 {
            bounds.max[axis] = end.next_up();
        } else {
            bounds.min[axis] = end.next_down();
        }
    }
    bounds
}

/// The greatest `direction.dot(point)`, for a unit `direction`.
pub(super) fn reach(direction: Vec3) -> f32 {
    if direction.abs_diff_eq(Vec3::Y, SAME_NORMAL) { 0.0 } else { PLANE_REACH }
}

/// As `Convex::cast_ray`.
pub(super) fn cast_ray(origin: Vec3A, travel: Vec3A, limit: f32) -> Option<(f32, Vec3A)> {
    if origin.y <= 0.0 && (origin.y < 0.0 || travel.y >= 0.0) {
        return Some((0.0, (-travel).normalize_or(Vec3A::Y)));
    }
    let fraction = origin.y / -travel.y;
    (travel.y < 0.0 && fraction <= limit).then_some((fraction, Vec3A::Y))
}
