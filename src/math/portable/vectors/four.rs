//! What only a vector of four has.

use super::Vec4;
use glam::{BVec4A, Vec3, Vec4Swizzles};
use std::ops::Add;

impl Vec4 {
    passed_on! {
        xxxx() yyyy() zzzz() wwww() xxyy() zzww() wzyx() yxwz() yzwx() zwxy();
        cmpge(other) -> BVec4A, truncate() -> Vec3, xyz() -> Vec3,
    }

    #[inline(always)]
    pub fn from_slice(parts: &[f32]) -> Self {
        Self(glam::Vec4::from_slice(parts))
    }

    #[inline(always)]
    pub fn with_w(self, w: f32) -> Self {
        Self(self.0.with_w(w))
    }

    /// x with z and y with w, and then those two.
    #[inline(always)]
    pub(super) fn fold(self, join: impl Fn(Self, Self) -> Self) -> f32 {
        let pairs = join(self, self.zwxy());
        join(pairs, pairs.yxwz()).x
    }

    #[inline(always)]
    pub fn element_sum(self) -> f32 {
        self.fold(Self::add)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        (self * other).element_sum()
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    #[inline(always)]
    pub fn clamp(self, least: Self, most: Self) -> Self {
        self.max(least).min(most)
    }

    /// The rows of the matrix that has these columns.
    #[inline(always)]
    pub fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        bytemuck::cast(glam::Mat4::from_cols(a.0, b.0, c.0, d.0).transpose())
    }
}

/// In place of `extend`, which gives glam's vector.
pub(crate) trait WithW {
    fn with_w(self, w: f32) -> Vec4;
}

impl WithW for Vec3 {
    #[inline(always)]
    fn with_w(self, w: f32) -> Vec4 {
        Vec4::new(self.x, self.y, self.z, w)
    }
}

impl AsRef<[f32; 4]> for Vec4 {
    #[inline(always)]
    fn as_ref(&self) -> &[f32; 4] {
        self.0.as_ref()
    }
}

impl AsMut<[f32; 4]> for Vec4 {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [f32; 4] {
        self.0.as_mut()
    }
}
