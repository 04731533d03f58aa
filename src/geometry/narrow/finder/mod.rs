//! The contacts that queries give: exact at any depth, and with no normal from an inner edge.
//!
//! The steps' manifolds are made for shallow overlaps, and merge normals for speed. Here the shape of more parts is the
//! *ground*, and the other the *solid*. Each part of the ground has its closest points with the solid, or its shallowest
//! way out, but alone it cannot tell whether the ground goes on beyond it. So a normal counts only if the ground is
//! *exposed* there: no part that holds the point rises above the plane through it.
//!
//! | file | job |
//! |---|---|
//! | `planes` | takes the exposed normals, deepest first. Each one's plane hides the parts beneath it |
//! | `sunk` | finds a way out for parts that are so deep in the solid that none of them is exposed |
//! | `points` | gives each plane up to four points |
//! | `cast` | casts a shape that starts in contact |
//! | `on_plane` | stands in for all of those on a plane shape, which has no edges |

mod cast;
mod contact;
mod near;
mod on_plane;
mod placed;
mod planes;
mod points;
mod sunk;

use super::solids::Solids;
use crate::geometry::convex::Convex;
use crate::geometry::queries::Nearest;
use crate::geometry::shape::Shape;
use crate::math::{Offset, SLOP};
use contact::ShapeContact;
use glam::Vec3;
use on_plane::find_on_plane;
use placed::{FLUSH, Placed};
use planes::Planes;

/// The most overlaps of parts that `main_contact` weighs. A trigger that appears across a landscape would take long,
/// and has no one contact anyway. With fewer, a blade in a fine mesh would lose its own.
const MAX_WEIGHED: usize = 256;

/// It holds nothing between calls, but keeps its memory.
#[derive(Default)]
pub(crate) struct ContactFinder {
    planes: Planes,
    solids: Solids,
    /// Those of a surface that has the role of the solid.
    triangles: Vec<(u32, Convex)>,
    contacts: Vec<ShapeContact>,
}

impl ContactFinder {
    /// The points at which `a` and `b`, which is at `b_in_a`, are at most `margin` apart.
    pub fn find(&mut self, a: &Shape, b: &Shape, b_in_a: &Offset, margin: f32) -> &[ShapeContact] {
        self.contacts.clear();
        if a.is_plane() || b.is_plane() {
            find_on_plane([a, b], b_in_a, margin, &mut self.solids, &mut self.contacts);
            return &self.contacts;
        }
        let placed = Placed::new([a, b], b_in_a, &mut self.triangles);
        self.planes.find(&placed, margin);
        for plane in self.planes.all() {
            plane.add_contacts(&placed, margin, &mut self.solids, &mut self.contacts);
        }
        &self.contacts
    }

    /// One contact to stand for two shapes that touch or overlap: the middle of the deepest points. It is on the
    /// smaller shape, since the larger one's surface may be far from what lies inside it.
    pub fn main_contact(&mut self, a: &Shape, b: &Shape, b_in_a: &Offset) -> ShapeContact {
        let placed = Placed::new([a, b], b_in_a, &mut self.triangles);
        if placed.has_more_overlaps_than(MAX_WEIGHED)
            && let Some(Nearest { point, normal, part, .. }) = placed.ground.nearest(placed.centre().into(), f32::MAX)
        {
            return placed
                .in_frame_of_a(&placed.frame, ShapeContact { point, normal, separation: 0.0, parts: [part, 0] });
        }
        let rounding = 16.0 * f32::EPSILON * b_in_a.translation.abs().max_element();
        let contacts = self.find(a, b, b_in_a, SLOP + rounding);
        let Some(&deepest) = contacts.iter().min_by(|a, b| a.separation.total_cmp(&b.separation)) else {
            let (point, normal) = (b_in_a.translation, b_in_a.translation.normalize_or(Vec3::Y));
            return ShapeContact { point, normal, separation: 0.0, parts: [0; 2] };
        };
        let is_alike =
            |each: &&ShapeContact| each.normal == deepest.normal && each.separation <= deepest.separation + FLUSH;
        let points = contacts.iter().filter(is_alike).map(|contact| contact.point);
        let middle = points.clone().sum::<Vec3>() / points.count().max(1) as f32;
        let to_smaller = if b.outer_radius() < a.outer_radius() { deepest.separation } else { 0.0 };
        ShapeContact { point: middle + deepest.normal * to_smaller, ..deepest }
    }
}
