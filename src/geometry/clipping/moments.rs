//! The integrals of 1, `p` and `p pᵀ` over a surface or a solid.

use crate::math::{Spatial, crossing, outer};
use glam::{DMat3, DVec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Moments {
    /// The area or the volume.
    pub size: f64,
    pub first: DVec3,
    pub second: DMat3,
}

impl Moments {
    pub const ZERO: Self = Self { size: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    pub(super) fn of_polygon(corners: &[DVec3], normal: DVec3) -> Self {
        let (mut moments, a) = (Self::ZERO, corners[0]);
        for (&b, &c) in corners[1..].iter().zip(&corners[2..]) {
            let (area, sum) = (0.5 * (b - a).cross(c - a).dot(normal), a + b + c);
            moments.size += area;
            moments.first += sum * (area / 3.0);
            moments.second += (outer(a, a) + outer(b, b) + outer(c, c) + outer(sum, sum)) * (area / 12.0);
        }
        moments
    }

    /// Of the cone from the origin to a polygon whose plane is at `height`. A solid is the sum of its faces' cones.
    pub(super) fn cone(&self, height: f64) -> Self {
        Self {
            size: self.size * (height / 3.0),
            first: self.first * (height / 4.0),
            second: self.second * (height / 5.0),
        }
    }

    pub fn shifted(&self, shift: DVec3) -> Self {
        let first = self.first + shift * self.size;
        Self { size: self.size, first, second: self.second + outer(self.first, shift) + outer(shift, first) }
    }

    pub fn add(&mut self, other: &Self, times: f64) {
        self.size += other.size * times;
        self.first += other.first * times;
        self.second += other.second * times;
    }

    /// The matrix `A` for which `vᵀ A v` is the integral of the squared speed, under the rigid motion `v`.
    pub fn inertia(&self) -> Spatial {
        let angular = DMat3::IDENTITY * self.second.diagonal().element_sum() - self.second;
        Spatial { linear: DMat3::IDENTITY * self.size, cross: crossing(-self.first), angular }
    }

    /// The same for the speed along `normal` alone.
    pub fn inertia_along(&self, normal: DVec3) -> Spatial {
        let lever = crossing(normal);
        Spatial {
            linear: outer(normal, normal * self.size),
            cross: outer(normal, self.first.cross(normal)),
            angular: lever * self.second * lever.transpose(),
        }
    }
}
