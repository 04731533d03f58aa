//! The cast that queries make, which may start in contact at any depth.

use super::ContactFinder;
use super::contact::ShapeContact;
use super::near::{Plane, is_hidden};
use super::placed::{Level, Placed};
use crate::geometry::cast::{ACCURACY, GRAZING, Mover};
use crate::geometry::convex::{Closest, Convex};
use crate::geometry::queries::CastHit;
use crate::geometry::shape::Shape;
use crate::math::{Offset, Vec3A};
use glam::Vec3;

impl ContactFinder {
    /// `Shape::cast_shape` with no gap. If the two start in contact, it hits at once where the move goes into a plane of
    /// that contact. If it goes into none, it passes over all that those planes hide.
    pub fn cast(
        &mut self,
        obstacle: &Shape,
        moving: &Shape,
        start: &Offset,
        translation: Vec3,
        limit: f32,
    ) -> Option<CastHit> {
        let has_plane = obstacle.is_plane() || moving.is_plane();
        let are_convex = has_plane || obstacle.pieces().len() == 1 && moving.pieces().len() == 1;
        if are_convex || !obstacle.overlaps(moving, start) {
            let hit = obstacle.cast_shape(moving, start, translation, 0.0, limit);
            if are_convex || hit.is_none_or(|hit| hit.fraction > 0.0) {
                return hit;
            }
        }
        let placed = Placed::new([obstacle, moving], start, &mut self.triangles);
        let travel =
            if placed.is_swapped { placed.frame.rotation * -Vec3A::from(translation) } else { translation.into() };
        self.planes.find(&placed, 2.0 * ACCURACY);
        let planes = self.planes.all();
        let blocking = planes.iter().map(|plane| &plane.near).filter(|near| goes_into(near.closest.normal, travel));
        let (fraction, contact) = match blocking.min_by(|a, b| a.closest.separation.total_cmp(&b.closest.separation)) {
            Some(near) => (0.0, contact_at(near.level(), near.closest.separation, near.parts)),
            None => first_beyond(&placed, planes, travel, limit)?,
        };
        let ShapeContact { point, normal, parts, .. } = placed.in_frame_of_a(&placed.moved(travel * fraction), contact);
        Some(CastHit { fraction, point, normal, part: parts[0] })
    }
}

fn goes_into(normal: Vec3A, travel: Vec3A) -> bool {
    -normal.dot(travel) > GRAZING * travel.length()
}

fn contact_at(Level { normal, anchor }: Level, separation: f32, parts: [u32; 2]) -> ShapeContact {
    ShapeContact { point: anchor.into(), normal: normal.into(), separation, parts }
}

/// The first part that `planes` do not hide. A solid that is sunk meets a slope at its foot, which is an inner edge, and
/// so takes the normal of its face.
fn first_beyond(placed: &Placed, planes: &[Plane], travel: Vec3A, mut limit: f32) -> Option<(f32, ShapeContact)> {
    let mut first = None;
    for (number, piece) in placed.pieces() {
        let (mover, extent) = (Mover { piece, start: placed.frame, travel }, piece.extent_in(&placed.frame));
        placed.ground.for_each_part_along(&extent.grown(ACCURACY), travel, limit, |index, part| {
            if !is_hidden(placed, planes, part, number)
                && let Some((fraction, Closest { normal, separation, on_a, .. })) = mover.cast(part, 0.0, limit)
            {
                let mut level = Level { normal, anchor: on_a };
                if let Convex::Triangle(corners) = part
                    && !placed.is_exposed(piece, level)
                {
                    let height = |face: Level| placed.height(face) + fraction * face.normal.dot(travel);
                    level.normal = Placed::nearer_side(corners, height).0.normal;
                }
                if goes_into(level.normal, travel) {
                    (limit, first) = (fraction, Some((fraction, contact_at(level, separation, [index, number]))));
                }
            }
            limit
        });
    }
    first
}
