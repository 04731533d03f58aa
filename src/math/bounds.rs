//! Axis-aligned boxes.

use crate::base::Image;
use glam::{DVec3, Vec3};

/// An axis-aligned box. World bounds are `f32`, rounded outward, so that far from the origin they are loose but
/// never wrong.
#[derive(Clone, Copy, Debug, PartialEq, Image)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Overlaps nothing, and is the identity of `union`.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// Holds everything within `half_extents` of `centre`.
    #[inline]
    pub fn around(centre: DVec3, half_extents: Vec3) -> Self {
        let centre = centre.as_vec3();
        let reach = half_extents + (centre.abs() + half_extents) * (2.0 * f32::EPSILON);
        Self { min: centre - reach, max: centre + reach }
    }

    #[inline]
    pub fn of_points(points: impl Iterator<Item = Vec3>) -> Self {
        points.fold(Self::EMPTY, |bounds, point| bounds.union(&Self { min: point, max: point }))
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that is inside `other`.
    #[inline]
    pub fn within(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Grown by `margin` on every side.
    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Rounding keeps the order of faces, so boxes that are shifted alike overlap as they did.
    #[inline]
    pub fn shifted(&self, shift: Vec3) -> Self {
        Self { min: self.min + shift, max: self.max + shift }
    }

    /// Holds this box after a move by `translation`.
    pub fn shifted_outward(&self, translation: DVec3) -> Self {
        Self { min: round_down(self.min.as_dvec3() + translation), max: round_up(self.max.as_dvec3() + translation) }
    }

    /// Is held by this box after a move by `translation`.
    pub fn shifted_inward(&self, translation: DVec3) -> Self {
        Self { min: round_up(self.min.as_dvec3() + translation), max: round_down(self.max.as_dvec3() + translation) }
    }

    /// Holds this box all along a move by `travel`.
    #[inline]
    pub fn swept(&self, travel: Vec3) -> Self {
        Self { min: self.min + travel.min(Vec3::ZERO), max: self.max + travel.max(Vec3::ZERO) }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }
}

fn round_down(exact: DVec3) -> Vec3 {
    let near = exact.as_vec3();
    Vec3::select(near.as_dvec3().cmpgt(exact), near.map(f32::next_down), near)
}

fn round_up(exact: DVec3) -> Vec3 {
    -round_down(-exact)
}
