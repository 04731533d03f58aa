//! Finds the feature with which each kind of convex piece faces a contact.

use super::feature::Feature;
use super::piece::{Convex, radial, triangle_normal};
use crate::geometry::wide::greatest_axis;
use crate::math::Vec3A;
use std::f32::consts::FRAC_1_SQRT_2;

/// Below this sine of its tilt a cylinder's cap counts as flat, and its corners stay put from step to step.
const FLAT_CAP: f32 = 0.01;

impl Feature {
    fn add_cap(&mut self, half_height: f32, radius: f32, direction: Vec3A) {
        const QUARTER: [(f32, f32); 4] =
            [(1.0, 0.0), (0.923_879_5, 0.382_683_43), (FRAC_1_SQRT_2, FRAC_1_SQRT_2), (0.382_683_43, 0.923_879_5)];
        self.normal = Vec3A::new(0.0, 1f32.copysign(direction.y), 0.0);
        let is_flat = direction.with_y(0.0).length_squared() < FLAT_CAP * FLAT_CAP;
        let mut first = if is_flat { Vec3A::X } else { radial(direction) } * radius;
        for _ in 0..4 {
            let second = first.cross(Vec3A::Y);
            for (cosine, sine) in QUARTER {
                self.corners.push(self.normal * half_height + first * cosine + second * sine);
            }
            first = second;
        }
    }

    #[inline]
    fn add_side(&mut self, half: Vec3A, direction: Vec3A) {
        let axis = greatest_axis(direction.abs());
        let [u, v] = [1, 2].map(|next| Vec3A::AXES[(axis + next) % 3] * half);
        self.normal = Vec3A::AXES[axis] * direction.signum();
        let centre = self.normal * half;
        self.corners.extend([centre + u + v, centre - u + v, centre - u - v, centre + u - v]);
    }
}

impl Convex {
    /// Writes the feature that faces along the unit `direction` and holds `at`, a point of the core's boundary.
    #[inline]
    pub fn feature(&self, direction: Vec3A, at: Vec3A, feature: &mut Feature) {
        feature.corners.clear();
        feature.normal = Vec3A::ZERO;
        feature.rounding = self.rounding();
        match *self {
            Self::Sphere { .. } => feature.corners.push(Vec3A::ZERO),
            Self::Capsule { half_height, .. } => {
                feature.corners.push(Vec3A::Y * -half_height);
                feature.corners.push(Vec3A::Y * half_height);
            }
            Self::Cylinder { half_height, radius } if direction.y.abs() < FRAC_1_SQRT_2 => {
                let side = radial(direction) * radius;
                feature.corners.push(side.with_y(-half_height));
                feature.corners.push(side.with_y(half_height));
            }
            Self::Cylinder { half_height, radius } => feature.add_cap(half_height, radius, direction),
            Self::Cuboid { half } => feature.add_side(half, direction),
            Self::Hull(ref hull) => hull.face_at(direction, at, feature),
            Self::Triangle(ref corners) => {
                let normal = triangle_normal(corners);
                feature.normal = normal * normal.dot(direction).signum();
                feature.corners.extend(*corners);
            }
        }
    }
}
