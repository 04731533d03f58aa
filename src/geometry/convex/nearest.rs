//! The point of a convex piece that is nearest to a given point.

use super::piece::{Convex, radial, triangle_normal};
use super::separation::Pair;
use crate::geometry::frame::Frame;
use crate::math::{Real, Vec3A};

impl Convex {
    /// The outward normal at the surface point nearest to `point`, and the distance, which is negative inside.
    #[inline]
    pub fn distance_to(&self, point: Vec3A) -> (Vec3A, f32) {
        match *self {
            Self::Sphere { radius } => from_core(point, Vec3A::Y, radius),
            Self::Capsule { half_height, radius } => {
                from_core(point.with_y(point.y - point.y.clamp(-half_height, half_height)), Vec3A::X, radius)
            }
            Self::Cylinder { half_height, radius } => {
                let (out, up) = (radial(point), Vec3A::Y * point.y.signum());
                match (out.dot(point) - radius, point.y.abs() - half_height) {
                    (side, cap) if side > 0.0 && cap > 0.0 => from_core(out * side + up * cap, up, 0.0),
                    (side, cap) if side > cap => (out, side),
                    (_, cap) => (up, cap),
                }
            }
            Self::Cuboid { half } => {
                let beyond = point.abs() - half;
                if beyond.max_element() > 1e-12 {
                    return from_core(beyond.max(Vec3A::ZERO).copysign(point), Vec3A::Y, 0.0);
                }
                (Vec3A::AXES[beyond.max_position()] * point.signum(), beyond.max_element())
            }
            Self::Hull(ref hull) => {
                let heights = hull.planes().map(|(normal, offset)| (normal, normal.dot(point) - offset));
                let face = heights.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
                if face.1 <= 0.0 {
                    return face;
                }
                let frame = Frame { translation: point, ..Frame::IDENTITY };
                let pair = Pair { a: self, b: &Self::Sphere { radius: 0.0 }, frame: &frame };
                pair.closest_from(f32::INFINITY, face.0).map_or(face, |closest| (closest.normal, closest.separation))
            }
            Self::Triangle(corners) => {
                let corners = corners.map(|corner| corner - point);
                let normal = triangle_normal(&corners);
                let height = -normal.dot(corners[0]);
                match nearest_on_triangle(&corners, normal) {
                    Some(on_edge) => from_core(-on_edge, normal, 0.0),
                    None => (normal * height.signum(), height.abs()),
                }
            }
        }
    }
}

#[inline]
fn from_core(way: Vec3A, fallback: Vec3A, rounding: f32) -> (Vec3A, f32) {
    let length = way.length();
    (if length > 1e-15 { way / length } else { fallback }, length - rounding)
}

/// The point of a triangle's edges that is nearest to the origin, or nothing if the origin is over its face.
/// `normal` is the triangle's own.
#[inline]
fn nearest_on_triangle(&[a, b, c]: &[Vec3A; 3], normal: Vec3A) -> Option<Vec3A> {
    let edges = [(a, b - a), (b, c - b), (c, a - c)];
    if edges.iter().fold(true, |inside, (from, along)| inside & (from.cross(*along).dot(normal) >= 0.0)) {
        return None;
    }
    let on_edge = |(from, along): (Vec3A, Vec3A)| {
        from + along * (-from.dot(along) / along.length_squared().fmax(1e-30)).clamp(0.0, 1.0)
    };
    edges.map(on_edge).into_iter().reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a })
}
