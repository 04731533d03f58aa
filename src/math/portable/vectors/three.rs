//! What only a vector of three has.

use super::{Vec3A, Vec4};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

impl Vec3A {
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    passed_on! {
        signum() xxx() yyy() zzz() yzx() zxy();
        max_position() -> usize, as_dvec3() -> DVec3, xz() -> Vec2,
    }

    #[inline(always)]
    pub fn from_vec4(vector: Vec4) -> Self {
        Self(glam::Vec3A::from_vec4(vector.0))
    }

    #[inline(always)]
    pub fn from_dvec3(exact: DVec3) -> Self {
        exact.as_vec3().into()
    }

    #[inline(always)]
    pub fn extend(self, w: f32) -> Vec4 {
        Vec4(self.0.extend(w))
    }

    /// The same, with a number in the unused lane. Left to itself, the compiler loads whatever follows a `Vec3` in memory
    /// there. An index or padding is a subnormal float, which takes Intel's processors some 150 cycles to multiply.
    #[inline(always)]
    pub fn with_clean_spare(self) -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            let mut register: std::arch::x86_64::__m128 = self.0.into();
            // SAFETY: it does nothing, but the compiler must take every lane to be read.
            unsafe {
                std::arch::asm!("/* {} */", inout(xmm_reg) register, options(pure, nomem, nostack, preserves_flags))
            };
            Self(register.into())
        }
        #[cfg(not(target_arch = "x86_64"))]
        self
    }

    /// x with z, and that with y.
    #[inline(always)]
    pub(super) fn fold(self, join: impl Fn(Self, Self) -> Self) -> f32 {
        let pairs = join(self, self.zzz());
        join(pairs, pairs.yyy()).x
    }

    #[inline(always)]
    pub fn element_sum(self) -> f32 {
        (self + self.yyy() + self.zzz()).x
    }

    #[inline(always)]
    pub fn element_product(self) -> f32 {
        self.x * self.y * self.z
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        (self * other).element_sum()
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        (self.zxy() * other - self * other.zxy()).zxy()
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
    pub fn distance_squared(self, other: Self) -> f32 {
        (self - other).length_squared()
    }

    #[inline(always)]
    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        self / self.length()
    }

    /// None if it is too short or too long to have a direction.
    #[inline(always)]
    pub fn try_normalize(self) -> Option<Self> {
        let scale = self.length().recip();
        (scale.is_finite() && scale > 0.0).then(|| self * scale)
    }

    #[inline(always)]
    pub fn normalize_or(self, fallback: Self) -> Self {
        self.try_normalize().unwrap_or(fallback)
    }

    #[inline(always)]
    pub fn normalize_or_zero(self) -> Self {
        self.normalize_or(Self::ZERO)
    }

    #[inline(always)]
    pub fn clamp_length_max(self, most: f32) -> Self {
        if self.length_squared() > most * most { most * self.normalize() } else { self }
    }

    /// The part at right angles to a unit vector.
    #[inline(always)]
    pub fn reject_from_normalized(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }

    #[inline(always)]
    pub fn any_orthonormal_pair(self) -> (Self, Self) {
        let (first, second) = Vec3::from(self).any_orthonormal_pair();
        (first.into(), second.into())
    }

    #[inline(always)]
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        self * (1.0 - fraction) + other * fraction
    }
}

impl From<Vec3> for Vec3A {
    #[inline(always)]
    fn from(vector: Vec3) -> Self {
        Self(vector.into())
    }
}

impl From<Vec3A> for Vec3 {
    #[inline(always)]
    fn from(vector: Vec3A) -> Self {
        vector.0.into()
    }
}
