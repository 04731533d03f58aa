//! How two colliders' frictions, or their restitutions, become the pair's.

use super::check::Choice;
use crate::base::Image;
use crate::base::limits::MAX_COEFFICIENT;
use crate::math::Real;

/// How a pair's two values become one. Where its colliders differ, the rule with the higher number holds.
/// cbindgen:prefix=TACTUS_COMBINE_
pub type TactusCombine = u32;
/// The other collider's rule or, if it has none, the geometric mean for friction and the greater for restitution.
pub const TACTUS_COMBINE_DEFAULT: TactusCombine = 0;
/// The square root of the product.
pub const TACTUS_COMBINE_GEOMETRIC_MEAN: TactusCombine = 1;
/// Half the sum.
pub const TACTUS_COMBINE_AVERAGE: TactusCombine = 2;
/// The lesser.
pub const TACTUS_COMBINE_MINIMUM: TactusCombine = 3;
/// The product.
pub const TACTUS_COMBINE_MULTIPLY: TactusCombine = 4;
/// The greater.
pub const TACTUS_COMBINE_MAXIMUM: TactusCombine = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Image)]
pub(crate) enum Combine {
    Default,
    GeometricMean,
    Average,
    Minimum,
    Multiply,
    Maximum,
}

impl Choice for Combine {
    const OPTIONS: &[Self] =
        &[Self::Default, Self::GeometricMean, Self::Average, Self::Minimum, Self::Multiply, Self::Maximum];
}

impl Combine {
    #[inline]
    pub fn frictions(self, a: f32, b: f32) -> f32 {
        if self == Self::Default { (a * b).sqrt() } else { self.apply(a, b) }
    }

    #[inline]
    pub fn restitutions(self, a: f32, b: f32) -> f32 {
        if self == Self::Default { a.fmax(b) } else { self.apply(a, b) }
    }

    #[inline(never)]
    fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Default | Self::GeometricMean => (a * b).sqrt(),
            Self::Average => 0.5 * (a + b),
            Self::Minimum => a.fmin(b),
            Self::Multiply => (a * b).fmin(MAX_COEFFICIENT as f32),
            Self::Maximum => a.fmax(b),
        }
    }
}
