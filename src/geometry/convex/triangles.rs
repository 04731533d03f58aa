//! The surface of a convex piece as triangles, anticlockwise from outside, for a host that reads it back.

use super::piece::Convex;
use crate::math::Vec3A;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// Round a sphere, a capsule or a cylinder. The triangles are then within 1% of the radius from the true surface.
const SIDES: u16 = 32;

impl Convex {
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        match *self {
            Self::Sphere { radius } => lathe(&rounded_outline(0.0, radius)),
            Self::Capsule { half_height, radius } => lathe(&rounded_outline(half_height, radius)),
            Self::Cylinder { half_height: h, radius: r } => {
                lathe(&[(0.0, -h), (r, -h), (r, h), (0.0, h)].map(Vec2::from))
            }
            Self::Cuboid { half } => {
                (0..3).flat_map(|axis| [1.0, -1.0].map(|sign| side(half, axis, sign))).flatten().collect()
            }
            Self::Hull(ref hull) => hull.triangles().map(|corners| corners.map(Vec3::from)).collect(),
            Self::Triangle(corners) => vec![corners.map(Vec3::from)],
        }
    }
}

fn side(half: Vec3A, axis: usize, sign: f32) -> [[Vec3; 3]; 2] {
    let [normal, u, v] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * Vec3::from(half));
    let [a, b, c, d] = [u + v * sign, v * sign - u, -u - v * sign, u - v * sign].map(|corner| normal * sign + corner);
    [[a, b, c], [a, c, d]]
}

/// The point at so many `SIDES` round the unit circle. Each quarter is the first one turned, so the four ends are exact.
fn on_circle(step: u16) -> Vec2 {
    let (sine, cosine) = libm::sincosf(TAU * f32::from(step % (SIDES / 4)) / f32::from(SIDES));
    let first = Vec2::new(cosine, sine);
    (0..step / (SIDES / 4)).fold(first, |point, _| point.perp())
}

/// The distances from the axis and the heights of a capsule, from the bottom up.
fn rounded_outline(half_height: f32, radius: f32) -> Vec<Vec2> {
    let cap = |first: u16, height: f32| {
        (first..=first + SIDES / 4).map(move |step| on_circle(step) * radius + Vec2::Y * height)
    };
    let mut outline: Vec<Vec2> = cap(3 * SIDES / 4, -half_height).chain(cap(0, half_height)).collect();
    outline.dedup();
    outline
}

/// Turns an outline, which runs from the bottom up, about y.
fn lathe(outline: &[Vec2]) -> Vec<[Vec3; 3]> {
    let place = |point: Vec2, step: u16| {
        let out = on_circle(step) * point.x;
        // Adding zero turns -0 into 0, so that a shared corner has the same bits in each triangle.
        Vec3::new(out.x, point.y, out.y) + 0.0
    };
    let mut triangles = Vec::new();
    for (&[low, high], step) in outline.array_windows().flat_map(|band| (0..SIDES).map(move |step| (band, step))) {
        let [a, b, c, d] = [place(low, step), place(high, step), place(high, step + 1), place(low, step + 1)];
        triangles.extend((high.x != 0.0).then_some([a, b, c]));
        triangles.extend((low.x != 0.0).then_some([a, c, d]));
    }
    triangles
}
