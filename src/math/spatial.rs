//! Vectors and symmetric matrices over a rigid body's six ways of moving, in `f64`.

use crate::base::Image;
use glam::{DMat3, DVec3, Vec3};
use std::ops::{Add, AddAssign, Mul, Sub};

/// A velocity with its spin, a move with its turn, or a force with its torque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Image)]
pub(crate) struct Screw {
    pub linear: DVec3,
    pub angular: DVec3,
}

/// The matrix `[linear, cross; crossᵀ, angular]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spatial {
    pub linear: DMat3,
    pub cross: DMat3,
    pub angular: DMat3,
}

/// `a bᵀ`.
#[inline]
pub(crate) fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// The matrix that takes `b` to `a × b`.
#[inline]
pub(crate) fn crossing(a: DVec3) -> DMat3 {
    DMat3::from_cols(DVec3::new(0.0, a.z, -a.y), DVec3::new(-a.z, 0.0, a.x), DVec3::new(a.y, -a.x, 0.0))
}

impl Screw {
    pub const ZERO: Self = Self { linear: DVec3::ZERO, angular: DVec3::ZERO };

    pub fn new(linear: Vec3, angular: Vec3) -> Self {
        Self { linear: linear.as_dvec3(), angular: angular.as_dvec3() }
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }
}

impl Spatial {
    pub const ZERO: Self = Self { linear: DMat3::ZERO, cross: DMat3::ZERO, angular: DMat3::ZERO };

    /// `a aᵀ`.
    pub fn square(Screw { linear, angular }: Screw) -> Self {
        Self { linear: outer(linear, linear), cross: outer(linear, angular), angular: outer(angular, angular) }
    }

    /// The `x` with `x + W A x = right`. `A` is this matrix, and `W` has the two `weights` on its diagonal. Neither need
    /// have an inverse, so this is Gaussian elimination with row pivoting.
    pub fn solve_weighted(&self, [linear, angular]: &[DMat3; 2], right: Screw) -> Screw {
        let blocks = [
            (DMat3::IDENTITY + *linear * self.linear, *linear * self.cross, right.linear),
            (*angular * self.cross.transpose(), DMat3::IDENTITY + *angular * self.angular, right.angular),
        ];
        let mut rows: [[f64; 7]; 6] = std::array::from_fn(|row| {
            let (left, middle, right) = &blocks[row / 3];
            let (a, b) = (left.row(row % 3), middle.row(row % 3));
            [a.x, a.y, a.z, b.x, b.y, b.z, right[row % 3]]
        });
        for at in 0..6 {
            let best =
                (at..6).fold(at, |best, row| if rows[row][at].abs() > rows[best][at].abs() { row } else { best });
            rows.swap(at, best);
            let scale = rows[at][at].recip();
            let pivot = rows[at].map(|entry| entry * scale);
            for row in &mut rows {
                let times = row[at];
                row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry -= times * pivot);
            }
            rows[at] = pivot;
        }
        let x = rows.map(|row| row[6]);
        Screw { linear: DVec3::from_slice(&x), angular: DVec3::from_slice(&x[3..]) }
    }
}

impl Add for Screw {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl AddAssign for Screw {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Screw {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl Mul<f64> for Screw {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

impl AddAssign for Spatial {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.linear += other.linear;
        self.cross += other.cross;
        self.angular += other.angular;
    }
}

impl Mul<f64> for Spatial {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, cross: self.cross * factor, angular: self.angular * factor }
    }
}

impl Mul<Screw> for Spatial {
    type Output = Screw;

    #[inline]
    fn mul(self, Screw { linear, angular }: Screw) -> Screw {
        Screw {
            linear: self.linear * linear + self.cross * angular,
            angular: self.cross.transpose() * linear + self.angular * angular,
        }
    }
}
