//! All that a fluid needs to know of the part of a solid that is in it.

use super::moments::Moments;
use super::polytope::{Polytope, area_vector};
use crate::math::Spatial;
use glam::DVec3;

#[derive(Clone, Copy)]
pub(crate) struct Wetted {
    pub solid: Moments,
    /// The faces of the cut, as seen from above. One that faces down counts against the rest, so the two sides of a
    /// seam cancel.
    pub waterplane: Moments,
    /// `Moments::inertia_along` the normal, over the solid's own surface.
    pub skin: Spatial,
}

impl Wetted {
    pub(super) fn of(polytope: &Polytope, up: DVec3) -> Self {
        let mut wetted = Self { solid: Moments::ZERO, waterplane: Moments::ZERO, skin: Spatial::ZERO };
        for (corners, is_skin) in polytope.faces() {
            let Some(normal) = area_vector(corners).try_normalize() else { continue };
            let face = Moments::of_polygon(corners, normal);
            wetted.solid.add(&face.cone(normal.dot(corners[0])), 1.0);
            match is_skin {
                true => wetted.skin += face.inertia_along(normal),
                false => wetted.waterplane.add(&face, normal.dot(up)),
            }
        }
        wetted
    }
}
