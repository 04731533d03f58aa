//! Vectors, rotations and symmetric matrices, with one register for each component.

use super::wide::{Mask, Wide};
use crate::math::portable::TINY;
use fearless_simd::Simd;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A vector in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Wide3<S: Simd> {
    pub x: Wide<S>,
    pub y: Wide<S>,
    pub z: Wide<S>,
}

impl<S: Simd> Wide3<S> {
    #[inline(always)]
    pub fn new(x: Wide<S>, y: Wide<S>, z: Wide<S>) -> Self {
        Self { x, y, z }
    }

    /// The first three of four gathered numbers.
    #[inline(always)]
    pub fn of([x, y, z, _]: [Wide<S>; 4]) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn extend(self, w: Wide<S>) -> [Wide<S>; 4] {
        [self.x, self.y, self.z, w]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Wide<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn length(self) -> Wide<S> {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    /// With 0 for each component that is under [`TINY`].
    #[inline(always)]
    pub fn flushed(self) -> Self {
        let (size, tiny, zero) = (self.abs(), self.x.like(TINY), self.x.like(0.0));
        Self::new(
            size.x.lt(tiny).pick(zero, self.x),
            size.y.lt(tiny).pick(zero, self.y),
            size.z.lt(tiny).pick(zero, self.z),
        )
    }

    #[inline(always)]
    pub fn max_element(self) -> Wide<S> {
        self.x.max(self.y).max(self.z)
    }

    /// The components, each one place earlier.
    #[inline(always)]
    pub fn yzx(self) -> Self {
        Self::new(self.y, self.z, self.x)
    }

    #[inline(always)]
    pub fn zxy(self) -> Self {
        Self::new(self.z, self.x, self.y)
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn pick3(self, yes: Wide3<S>, no: Wide3<S>) -> Wide3<S> {
        Wide3::new(self.pick(yes.x, no.x), self.pick(yes.y, no.y), self.pick(yes.z, no.z))
    }

    #[inline(always)]
    pub fn keep3(self, value: Wide3<S>) -> Wide3<S> {
        Wide3::new(self.keep(value.x), self.keep(value.y), self.keep(value.z))
    }
}

macro_rules! by_component {
    ($($name:ident $method:ident $op:tt),*) => {$(
        impl<S: Simd> $name for Wide3<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x $op other.x, self.y $op other.y, self.z $op other.z)
            }
        }
    )*};
}
by_component!(Add add +, Sub sub -, Mul mul *);

impl<S: Simd> Mul<Wide<S>> for Wide3<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: Wide<S>) -> Self {
        Self::new(self.x * scale, self.y * scale, self.z * scale)
    }
}

impl<S: Simd> Mul<f32> for Wide3<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: f32) -> Self {
        self * self.x.like(scale)
    }
}

impl<S: Simd> Neg for Wide3<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

macro_rules! in_place {
    ($($kind:ident),*) => {$(
        impl<S: Simd> AddAssign for $kind<S> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
        impl<S: Simd> SubAssign for $kind<S> {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    )*};
}
in_place!(Wide, Wide3);

/// A rotation in each lane.
#[derive(Clone, Copy)]
pub(crate) struct WideQuat<S: Simd> {
    pub v: Wide3<S>,
    pub w: Wide<S>,
}

impl<S: Simd> WideQuat<S> {
    #[inline(always)]
    pub fn of(xyzw: [Wide<S>; 4]) -> Self {
        Self { v: Wide3::of(xyzw), w: xyzw[3] }
    }

    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self { v: -self.v, w: self.w }
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        let scale = (self.v.dot(self.v) + self.w * self.w).sqrt().recip_or_zero();
        Self { v: self.v * scale, w: self.w * scale }
    }

    #[inline(always)]
    pub fn rotate(self, vector: Wide3<S>) -> Wide3<S> {
        let turn = self.v.cross(vector);
        let turn = turn + turn;
        vector + turn * self.w + self.v.cross(turn)
    }

    /// Where the rotation takes the x, y and z axes.
    #[inline(always)]
    pub fn axes(self) -> [Wide3<S>; 3] {
        let (v, twice, one) = (self.v, self.v + self.v, self.w.like(1.0));
        let (square, turn) = (v * twice, twice * self.w);
        let (xy, xz, yz) = (v.x * twice.y, v.x * twice.z, v.y * twice.z);
        [
            Wide3::new(one - (square.y + square.z), xy + turn.z, xz - turn.y),
            Wide3::new(xy - turn.z, one - (square.x + square.z), yz + turn.x),
            Wide3::new(xz + turn.y, yz - turn.x, one - (square.x + square.y)),
        ]
    }
}

impl<S: Simd> Mul for WideQuat<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self {
            v: other.v * self.w + self.v * other.w + self.v.cross(other.v),
            w: self.w * other.w - self.v.dot(other.v),
        }
    }
}

/// A symmetric 3 x 3 matrix in each lane.
#[derive(Clone, Copy)]
pub(crate) struct WideSymmetric<S: Simd> {
    pub diagonal: Wide3<S>,
    /// The entries yz, xz and xy.
    pub off: Wide3<S>,
}

impl<S: Simd> Mul<Wide3<S>> for WideSymmetric<S> {
    type Output = Wide3<S>;
    #[inline(always)]
    fn mul(self, v: Wide3<S>) -> Wide3<S> {
        let (d, o) = (self.diagonal, self.off);
        Wide3::new(
            d.x * v.x + o.z * v.y + o.y * v.z,
            o.z * v.x + d.y * v.y + o.x * v.z,
            o.y * v.x + o.x * v.y + d.z * v.z,
        )
    }
}
