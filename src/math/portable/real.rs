//! What `f32` and `f64` offer only with bits that vary.

use glam::Vec2;

/// Radians from the x axis, from -π to π.
#[inline]
pub(crate) fn angle_of(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

pub(crate) trait Real: Copy + PartialOrd + std::ops::Mul<Output = Self> {
    fn is_number(self) -> bool;

    /// The lesser, or the one that is not NaN. Of 0 and -0 it is `other`.
    #[inline(always)]
    fn fmin(self, other: Self) -> Self {
        let lesser = if self < other { self } else { other };
        if other.is_number() { lesser } else { self }
    }

    /// The greater, or the one that is not NaN. Of 0 and -0 it is `other`.
    #[inline(always)]
    fn fmax(self, other: Self) -> Self {
        let greater = if self > other { self } else { other };
        if other.is_number() { greater } else { self }
    }

    #[inline(always)]
    fn squared(self) -> Self {
        self * self
    }
}

impl Real for f32 {
    #[inline(always)]
    fn is_number(self) -> bool {
        !self.is_nan()
    }
}

impl Real for f64 {
    #[inline(always)]
    fn is_number(self) -> bool {
        !self.is_nan()
    }
}
