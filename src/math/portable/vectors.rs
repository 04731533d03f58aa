//! Vectors of three and four numbers in one SIMD register.

use crate::base::{Flaw, Image, ImageReader, ImageWriter};
use bytemuck::{Pod, Zeroable};
use glam::{BVec3A, BVec4A, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};
use std::fmt;
use std::iter::Sum;
use std::ops::*;

/// Under this, a body's velocities, its move in a step and the parts of its rotation become 0. Damping and rounding leave
/// ever smaller numbers, whose products are subnormal and many times slower. At 1e-15, products of three already are.
pub(crate) const TINY: f32 = 1e-12;

/// Methods of glam's that have the same bits everywhere. Those before the `;` give a vector.
macro_rules! passed_on {
    ($($vector:ident($($operand:ident)?))*; $($other:ident($($argument:ident)?) -> $result:ty,)*) => {
        $(
            #[inline(always)]
            pub fn $vector(self $(, $operand: Self)?) -> Self {
                Self(self.0.$vector($($operand.0)?))
            }
        )*
        $(
            #[inline(always)]
            pub fn $other(self $(, $argument: Self)?) -> $result {
                self.0.$other($($argument.0)?)
            }
        )*
    };
}

macro_rules! operators {
    ($vector:ident: $($name:ident $method:ident $assign:ident $assign_method:ident),*) => {$(
        impl $name for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
        impl $name<f32> for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                Self(self.0.$method(other))
            }
        }
        impl $name<$vector> for f32 {
            type Output = $vector;
            #[inline(always)]
            fn $method(self, other: $vector) -> $vector {
                $vector(self.$method(other.0))
            }
        }
        impl<T> $assign<T> for $vector where Self: $name<T, Output = Self> {
            #[inline(always)]
            fn $assign_method(&mut self, other: T) {
                *self = (*self).$method(other);
            }
        }
    )*};
}

macro_rules! vector {
    ($vector:ident, $mask:ident, $count:literal, $($part:ident)*; $($constant:ident)*) => {
        #[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
        #[repr(transparent)]
        pub(crate) struct $vector(glam::$vector);

        impl $vector {
            $(pub const $constant: Self = Self(glam::$vector::$constant);)*

            #[inline(always)]
            pub const fn new($($part: f32),*) -> Self {
                Self(glam::$vector::new($($part),*))
            }

            #[inline(always)]
            pub const fn splat(value: f32) -> Self {
                Self(glam::$vector::splat(value))
            }

            #[inline(always)]
            pub const fn from_array(parts: [f32; $count]) -> Self {
                Self(glam::$vector::from_array(parts))
            }

            #[inline(always)]
            pub fn select(mask: $mask, yes: Self, no: Self) -> Self {
                Self(glam::$vector::select(mask, yes.0, no.0))
            }

            passed_on! {
                abs() recip() sqrt() copysign(sign);
                cmplt(other) -> $mask, cmple(other) -> $mask, cmpgt(other) -> $mask,
                cmpeq(other) -> $mask, to_array() -> [f32; $count], is_finite() -> bool, is_negative_bitmask() -> u32,
            }

            /// In each lane, `self` if it is less and otherwise `other`, also if either is NaN. That is x86's instruction.
            #[inline(always)]
            pub fn min(self, other: Self) -> Self {
                if cfg!(target_arch = "x86_64") {
                    return Self(self.0.min(other.0));
                }
                Self::select(self.cmplt(other), self, other)
            }

            /// The like of `min`.
            #[inline(always)]
            pub fn max(self, other: Self) -> Self {
                if cfg!(target_arch = "x86_64") {
                    return Self(self.0.max(other.0));
                }
                Self::select(self.cmpgt(other), self, other)
            }

            #[inline(always)]
            pub fn with_y(self, y: f32) -> Self {
                Self(self.0.with_y(y))
            }

            /// With 0 for each part that is under [`TINY`].
            #[inline(always)]
            pub fn flushed(self) -> Self {
                Self::select(self.abs().cmplt(Self::splat(TINY)), Self::ZERO, self)
            }

            #[inline(always)]
            pub fn min_element(self) -> f32 {
                self.fold(Self::min)
            }

            #[inline(always)]
            pub fn max_element(self) -> f32 {
                self.fold(Self::max)
            }
        }

        operators!($vector: Add add AddAssign add_assign, Sub sub SubAssign sub_assign);
        operators!($vector: Mul mul MulAssign mul_assign, Div div DivAssign div_assign);

        impl Neg for $vector {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl Sum for $vector {
            #[inline]
            fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
                vectors.fold(Self::ZERO, Self::add)
            }
        }

        /// To the fields, `x` and so on.
        impl Deref for $vector {
            type Target = <glam::$vector as Deref>::Target;
            #[inline(always)]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl DerefMut for $vector {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        impl Index<usize> for $vector {
            type Output = f32;
            #[inline(always)]
            fn index(&self, lane: usize) -> &f32 {
                &self.0[lane]
            }
        }

        impl IndexMut<usize> for $vector {
            #[inline(always)]
            fn index_mut(&mut self, lane: usize) -> &mut f32 {
                &mut self.0[lane]
            }
        }

        impl From<[f32; $count]> for $vector {
            #[inline(always)]
            fn from(parts: [f32; $count]) -> Self {
                Self::from_array(parts)
            }
        }

        impl From<$vector> for [f32; $count] {
            #[inline(always)]
            fn from(vector: $vector) -> Self {
                vector.to_array()
            }
        }

        impl fmt::Debug for $vector {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl Image for $vector {
            fn put(&self, writer: &mut ImageWriter) {
                writer.bytes(self.to_array().map(f32::to_le_bytes).as_flattened());
            }

            fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
                let parts: [_; $count] = bytemuck::cast(reader.bytes::<{ $count * 4 }>()?);
Ok(Self::from_array(parts.map(f32::from_le_bytes)))
            }
        }
    };
}

vector!(Vec3A, BVec3A, 3, x y z; ZERO ONE X Y Z NEG_X NEG_Y NEG_Z MIN MAX INFINITY NEG_INFINITY);
vector!(Vec4, BVec4A, 4, x y z w; ZERO ONE X Y Z W MIN MAX INFINITY NEG_INFINITY);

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
    fn fold(self, join: impl Fn(Self, Self) -> Self) -> f32 {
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
    fn fold(self, join: impl Fn(Self, Self) -> Self) -> f32 {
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
