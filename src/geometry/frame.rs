//! An [`Offset`] in the form that is quickest to apply to many points.

use crate::math::{Mat3A, Offset, Vec3A};

/// Places an inner frame in an outer one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub rotation: Mat3A,
    pub inverse_rotation: Mat3A,
    pub translation: Vec3A,
}

impl Frame {
    pub const IDENTITY: Self =
        Self { rotation: Mat3A::IDENTITY, inverse_rotation: Mat3A::IDENTITY, translation: Vec3A::ZERO };

    #[inline]
    pub fn new(offset: &Offset) -> Self {
        let rotation = Mat3A::from_quat(offset.rotation);
        Self { rotation, inverse_rotation: rotation.transpose(), translation: offset.translation.into() }
    }

    #[inline]
    pub fn inverse(&self) -> Self {
        let translation = -(self.inverse_rotation * self.translation);
        Self { rotation: self.inverse_rotation, inverse_rotation: self.rotation, translation }
    }

    #[inline]
    pub fn to_outer(self, point: Vec3A) -> Vec3A {
        self.rotation * point + self.translation
    }

    #[inline]
    pub fn to_inner(self, point: Vec3A) -> Vec3A {
        self.inverse_rotation * (point - self.translation)
    }

    /// The box in the outer frame that holds a box of the inner one.
    #[inline]
    pub fn enclose(&self, inner: &Extent) -> Extent {
        Extent { centre: self.to_outer(inner.centre), half: self.rotation.abs() * inner.half }
    }
}

/// An axis-aligned box in a shape's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub centre: Vec3A,
    pub half: Vec3A,
}

impl Extent {
    #[inline]
    pub fn between(min: Vec3A, max: Vec3A) -> Self {
        Self { centre: (min + max) * 0.5, half: (max - min) * 0.5 }
    }

    pub fn of(points: impl IntoIterator<Item = Vec3A>) -> Self {
        let empty = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
        let (min, max) = points.into_iter().fold(empty, |(min, max), point| (min.min(point), max.max(point)));
        Self::between(min, max)
    }

    #[inline]
    pub fn min(&self) -> Vec3A {
        self.centre - self.half
    }

    #[inline]
    pub fn max(&self) -> Vec3A {
        self.centre + self.half
    }

    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        Self { centre: self.centre, half: self.half + margin }
    }

    #[inline]
    pub fn scaled(&self, scale: Vec3A) -> Self {
        Self { centre: self.centre * scale, half: self.half * scale.abs() }
    }

    /// A lower bound on the distance between the boxes; negative when they overlap.
    #[inline]
    pub fn gap(&self, other: &Self) -> f32 {
        ((self.centre - other.centre).abs() - self.half - other.half).max_element()
    }
}
