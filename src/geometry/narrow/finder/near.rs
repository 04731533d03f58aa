//! A part of the ground beside a piece of the solid, and the plane that they may give.

use super::placed::{FLUSH, Level, Placed};
use crate::geometry::convex::{Closest, Convex};

/// A part of the ground, and a piece of the solid that is within the margin of it.
#[derive(Clone)]
pub(super) struct Near {
    pub part: Convex,
    pub piece: Convex,
    /// The numbers of the two.
    pub parts: [u32; 2],
    pub closest: Closest,
    /// The normal is a triangle's own.
    pub is_face_on: bool,
}

impl Near {
    /// Through the ground's closest point.
    pub fn level(&self) -> Level {
        let Closest { normal, on_a, .. } = self.closest;
        Level { normal, anchor: on_a + normal * self.part.rounding() }
    }

    /// The lowest is settled first. A face goes before the edges that tie with it.
    pub fn rank(&self) -> f32 {
        self.closest.separation - if self.is_face_on { FLUSH } else { 0.0 }
    }
}

pub(super) struct Plane {
    /// Has the deepest point.
    pub near: Near,
    /// What it hides is beneath this.
    pub level: Level,
    /// It holds the whole solid, and not one piece.
    pub is_for_all: bool,
}

impl Plane {
    pub fn through(near: Near) -> Self {
        Self { level: near.level(), near, is_for_all: false }
    }
}

/// Whether one of `planes` hides a part of the ground from the piece with that number.
pub(super) fn is_hidden(placed: &Placed, planes: &[Plane], part: &Convex, piece: u32) -> bool {
    planes
        .iter()
        .any(|plane| (plane.is_for_all || plane.near.parts[1] == piece) && placed.is_beneath(part, plane.level))
}
