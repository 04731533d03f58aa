//! A 3 x 3 matrix with a SIMD register for each column.

use super::quat::Quat;
use super::vectors::Vec3A;
use bytemuck::{Pod, Zeroable, cast};
use glam::{Mat3, Vec3};
use std::ops::Mul;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Mat3A {
    pub x_axis: Vec3A,
    pub y_axis: Vec3A,
    pub z_axis: Vec3A,
}

impl Mat3A {
    pub const IDENTITY: Self = Self::from_cols(Vec3A::X, Vec3A::Y, Vec3A::Z);

    #[inline(always)]
    pub const fn from_cols(x_axis: Vec3A, y_axis: Vec3A, z_axis: Vec3A) -> Self {
        Self { x_axis, y_axis, z_axis }
    }

    #[inline(always)]
    pub fn from_quat(rotation: Quat) -> Self {
        cast(glam::Mat3A::from_quat(rotation.into()))
    }

    #[inline(always)]
    pub fn transpose(self) -> Self {
        cast(cast::<_, glam::Mat3A>(self).transpose())
    }

    /// Each column times its part of `scales`.
    #[inline(always)]
    pub fn mul_diagonal_scale(self, scales: Vec3) -> Self {
        Self::from_cols(self.x_axis * scales.x, self.y_axis * scales.y, self.z_axis * scales.z)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::from_cols(self.x_axis.abs(), self.y_axis.abs(), self.z_axis.abs())
    }
}

impl Default for Mat3A {
    #[inline(always)]
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Mat3> for Mat3A {
    #[inline(always)]
    fn from(matrix: Mat3) -> Self {
        Self::from_cols(matrix.x_axis.into(), matrix.y_axis.into(), matrix.z_axis.into())
    }
}

impl From<Mat3A> for Mat3 {
    #[inline(always)]
    fn from(matrix: Mat3A) -> Self {
        Self::from_cols(matrix.x_axis.into(), matrix.y_axis.into(), matrix.z_axis.into())
    }
}

impl Mul<Vec3A> for Mat3A {
    type Output = Vec3A;
    #[inline(always)]
    fn mul(self, vector: Vec3A) -> Vec3A {
        self.x_axis * vector.xxx() + self.y_axis * vector.yyy() + self.z_axis * vector.zzz()
    }
}

impl Mul<Vec3> for Mat3A {
    type Output = Vec3;
    #[inline(always)]
    fn mul(self, vector: Vec3) -> Vec3 {
        (self * Vec3A::from(vector)).into()
    }
}

impl Mul for Mat3A {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::from_cols(self * other.x_axis, self * other.y_axis, self * other.z_axis)
    }
}
