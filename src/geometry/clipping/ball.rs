//! The part of a ball that is beneath one plane, in closed form.

use super::moments::Moments;
use super::polytope::HalfSpace;
use super::wetted::Wetted;
use crate::math::{Spatial, crossing, outer};
use glam::{DMat3, DVec3};
use std::f64::consts::PI;

/// The ball is summed in discs across the normal. That at the height `z` has the area `π (r² - z²)`, and a skin of
/// `2 π r dz`. With no `half`, all of it counts.
pub(super) fn wetted(centre: DVec3, r: f64, half: Option<&HalfSpace>, up: DVec3) -> Wetted {
    let (normal, top) = half.map_or((up, r), |half| (half.normal, (-half.height_of(centre)).clamp(-r, r)));
    // The integrals of 1, z, z², z³ and z⁴.
    let (mut high, mut low) = (1.0, 1.0);
    let [z0, z1, z2, z3, z4] = [1.0, 2.0, 3.0, 4.0, 5.0].map(|power| {
        (high, low) = (high * top, low * -r);
        (high - low) / power
    });
    let (along, rr) = (outer(normal, normal), r * r);
    let across = DMat3::IDENTITY - along;
    let solid = Moments {
        size: PI * (rr * z0 - z2),
        first: normal * (PI * (rr * z1 - z3)),
        second: along * (PI * (rr * z2 - z4)) + across * (0.25 * PI * (rr * rr * z0 - 2.0 * rr * z2 + z4)),
    };
    let area = PI * (rr - top * top) * normal.dot(up);
    let disc = Moments { size: area, first: DVec3::ZERO, second: across * (0.25 * area * (rr - top * top)) };
    // Every normal of the skin passes through the centre.
    let (facing, lever) = ((along * (2.0 * z2) + across * (rr * z0 - z2)) * (PI / r), crossing(centre));
    let cross = facing * lever.transpose();
    Wetted {
        solid: solid.shifted(centre),
        waterplane: disc.shifted(centre + normal * top),
        skin: Spatial { linear: facing, cross, angular: lever * cross },
    }
}
