//! A numbered box.

use crate::math::{NONE, Vec3A};

/// Something to sort into the hierarchy.
#[derive(Clone, Copy)]
pub(in crate::geometry::surface) struct Item {
    pub min: Vec3A,
    pub max: Vec3A,
    pub id: u32,
}

impl Item {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY, id: NONE };

    pub fn around(id: u32, points: impl IntoIterator<Item = Vec3A>) -> Self {
        points.into_iter().fold(Self { id, ..Self::EMPTY }, |all, point| all.with(&Self { min: point, max: point, id }))
    }

    pub fn with(self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max), id: self.id }
    }

    pub fn named(self, id: u32) -> Self {
        Self { id, ..self }
    }

    pub fn middle(&self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    pub fn area(&self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}
