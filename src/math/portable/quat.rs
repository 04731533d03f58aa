//! Rotations, as unit quaternions in one SIMD register.

use super::vectors::{Vec3A, Vec4, WithW};
use crate::base::Image;
use bytemuck::{Pod, Zeroable};
use glam::{DQuat, Mat3, Vec3};
use std::ops::{Deref, Mul, MulAssign, Neg};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Image)]
#[repr(transparent)]
pub(crate) struct Quat(Vec4);

impl Quat {
    pub const IDENTITY: Self = Self(Vec4::W);

    #[inline(always)]
    pub const fn from_xyzw(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self(Vec4::new(x, y, z, w))
    }

    #[inline(always)]
    pub const fn from_array(parts: [f32; 4]) -> Self {
        Self(Vec4::from_array(parts))
    }

    #[inline(always)]
    pub const fn from_vec4(parts: Vec4) -> Self {
        Self(parts)
    }

    #[inline]
    pub fn from_dquat(exact: DQuat) -> Self {
        Self::from_array(exact.to_array().map(|part| part as f32))
    }

    /// `axis` has length 1.
    #[inline]
    pub fn from_axis_angle(axis: Vec3, angle: f32) -> Self {
        let (sine, cosine) = libm::sincosf(0.5 * angle);
        Self((axis * sine).with_w(cosine))
    }

    /// A turn about `turn`, by its length.
    #[inline]
    pub fn from_scaled_axis(turn: Vec3) -> Self {
        let angle = turn.length();
        if angle == 0.0 { Self::IDENTITY } else { Self::from_axis_angle(turn / angle, angle) }
    }

    /// The shortest turn from one unit vector to another.
    pub fn from_rotation_arc(from: Vec3, to: Vec3) -> Self {
        let (axis, cosine) = (from.cross(to), from.dot(to));
        if cosine >= 0.0 {
            Self(axis.with_w(1.0 + cosine)).normalize()
        } else if axis.length_squared() > f32::EPSILON {
            // This is 1 + cosine, without the cancellation.
            Self(axis.with_w(axis.length_squared() / (1.0 - cosine))).normalize()
        } else {
            Self(from.any_orthonormal_vector().with_w(0.0))
        }
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 4] {
        self.0.to_array()
    }

    #[inline(always)]
    pub fn as_dquat(self) -> DQuat {
        DQuat::from_xyzw(self.x.into(), self.y.into(), self.z.into(), self.w.into())
    }

    #[inline(always)]
    pub fn to_mat3(self) -> Mat3 {
        Mat3::from_quat(self.into())
    }

    #[inline(always)]
    pub fn xyz(self) -> Vec3 {
        self.0.truncate()
    }

    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self(bytemuck::cast(glam::Quat::from(self).conjugate()))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        self.0.dot(other.0)
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> f32 {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn is_finite(self) -> bool {
        self.0.is_finite()
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        Self(self.0 / self.length())
    }

    /// Along the chord, the shorter way round.
    #[inline(always)]
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Self(self.0 * (1.0 - fraction) + other.0 * (1f32.copysign(self.dot(other)) * fraction)).normalize()
    }
}

impl Default for Quat {
    #[inline(always)]
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// To the fields, `x` and so on.
impl Deref for Quat {
    type Target = <Vec4 as Deref>::Target;
    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Neg for Quat {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// Hamilton's product, as a sum over the parts of `self`.
impl Mul for Quat {
    type Output = Self;
    #[inline(always)]
    fn mul(self, Self(other): Self) -> Self {
        let x = self.0.xxxx() * other.wzyx() * Vec4::new(1.0, -1.0, 1.0, -1.0);
        let y = self.0.yyyy() * other.zwxy() * Vec4::new(1.0, 1.0, -1.0, -1.0);
        let z = self.0.zzzz() * other.yxwz() * Vec4::new(-1.0, 1.0, 1.0, -1.0);
        Self((x + self.0.wwww() * other) + (z + y))
    }
}

impl MulAssign for Quat {
    #[inline(always)]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

/// For the quaternion (u, w), v becomes (w² - u·u) v + 2 (u·v) u + 2 w u × v.
impl Mul<Vec3A> for Quat {
    type Output = Vec3A;
    #[inline(always)]
    fn mul(self, v: Vec3A) -> Vec3A {
        let (u, w) = (Vec3A::from_vec4(self.0), Vec3A::from_vec4(self.0.wwww()));
        v * (w * w - u.dot(u)) + u * (v.dot(u) * 2.0) + u.cross(v) * (w * 2.0)
    }
}

impl Mul<Vec3> for Quat {
    type Output = Vec3;
    #[inline(always)]
    fn mul(self, vector: Vec3) -> Vec3 {
        (self * Vec3A::from(vector).with_clean_spare()).into()
    }
}

impl From<Quat> for Vec4 {
    #[inline(always)]
    fn from(rotation: Quat) -> Self {
        rotation.0
    }
}

impl From<Quat> for [f32; 4] {
    #[inline(always)]
    fn from(rotation: Quat) -> Self {
        rotation.to_array()
    }
}

/// For making glam's matrices, which it does part by part.
impl From<Quat> for glam::Quat {
    #[inline(always)]
    fn from(rotation: Quat) -> Self {
        bytemuck::cast(rotation)
    }
}
