//! Vectors of three and four numbers in one SIMD register: what the two have in common.

use crate::base::{Flaw, Image, ImageReader, ImageWriter};
use bytemuck::{Pod, Zeroable};
use glam::{BVec3A, BVec4A};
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

// After the macros, which they use.
mod four;
mod three;

pub(crate) use four::WithW;
