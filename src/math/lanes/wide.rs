//! A number, or a condition, in each lane of a register.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A number in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd>(pub S::f32s);

/// A condition in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Mask<S: Simd>(pub S::mask32s);

/// In each lane, `a` if it is less and otherwise `b`, also if either is NaN. That is x86's instruction. Those of NEON and
/// WebAssembly put -0 before 0, and pass NaN on.
#[inline(always)]
pub(crate) fn lesser<S: Simd, V: SimdFloat<S>>(a: V, b: V) -> V {
    if cfg!(target_arch = "x86_64") { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

/// The like of `lesser`.
#[inline(always)]
pub(crate) fn greater<S: Simd, V: SimdFloat<S>>(a: V, b: V) -> V {
    if cfg!(target_arch = "x86_64") { a.max(b) } else { a.simd_gt(b).select(a, b) }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $op:tt),*) => {$(
        impl<S: Simd> $name for Wide<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0 $op other.0)
            }
        }
        impl<S: Simd> $name<f32> for Wide<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                Self(self.0 $op other)
            }
        }
    )*};
}
arithmetic!(Add add +, Sub sub -, Mul mul *, Div div /);

impl<S: Simd> Neg for Wide<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self(S::f32s::splat(simd, 0.0))
    }

    /// `value` in every lane.
    #[inline(always)]
    pub fn like(self, value: f32) -> Self {
        Self(S::f32s::splat(self.0.token(), value))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(lesser(self.0, other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(greater(self.0, other.0))
    }

    /// The greatest lane, of which none may be NaN. Which zero the processor finds is its own affair, so that is made 0.
    #[inline(always)]
    pub fn greatest(self) -> f32 {
        self.0.reduce_max() + 0.0
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// This with the sign of `other`.
    #[inline(always)]
    pub fn copysign(self, other: Self) -> Self {
        Self(self.0.copysign(other.0))
    }

    #[inline(always)]
    pub fn clamp(self, least: Self, most: Self) -> Self {
        self.max(least).min(most)
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    pub fn lt(self, other: Self) -> Mask<S> {
        Mask(self.0.simd_lt(other.0))
    }

    #[inline(always)]
    pub fn le(self, other: Self) -> Mask<S> {
        Mask(self.0.simd_le(other.0))
    }

    #[inline(always)]
    pub fn gt(self, other: Self) -> Mask<S> {
        Mask(self.0.simd_gt(other.0))
    }

    #[inline(always)]
    pub fn is_positive(self) -> Mask<S> {
        self.gt(self.like(0.0))
    }

    /// One over each positive lane, and zero in the others.
    #[inline(always)]
    pub fn recip_or_zero(self) -> Self {
        self.gt(self.like(1e-30)).pick(self.like(1.0) / self, self.like(0.0))
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn pick(self, yes: Wide<S>, no: Wide<S>) -> Wide<S> {
        Wide(self.0.select(yes.0, no.0))
    }

    /// `value` where the condition holds, and zero elsewhere.
    #[inline(always)]
    pub fn keep(self, value: Wide<S>) -> Wide<S> {
        self.pick(value, value.like(0.0))
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn and_not(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Bit `i` is lane `i`. Branching on it makes results depend on the width, unless both ways give the same bits.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.to_bitmask() as u32
    }
}
