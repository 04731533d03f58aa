//! The planes along which the ground holds the solid.

use super::near::{Near, Plane, is_hidden};
use super::placed::Placed;
use super::sunk::Sunk;
use crate::base::memory;
use crate::geometry::convex::Convex;
use crate::math::Real;

#[derive(Default)]
pub(super) struct Planes {
    found: Vec<Plane>,
    near: Vec<Near>,
    /// What the solid reaches only through the ground, such as a crate's side from within. Any other plane may hide it.
    behind: Vec<Near>,
    sunk: Sunk,
}

impl Planes {
    pub fn all(&self) -> &[Plane] {
        &self.found
    }

    /// A surface may cut through a solid of many pieces, which would then leave it on both sides, each by itself.
    pub fn find(&mut self, placed: &Placed, margin: f32) {
        self.gather(placed, margin, placed.solid.is_surface() && placed.has_more_overlaps_than(0));
        if placed.ground.is_surface() && placed.solid.pieces().len() > 1 && !self.sunk.is_freed(placed, &self.found) {
            self.gather(placed, margin, true);
        }
    }

    /// A solid that `is_cut` gets only planes that hold the whole of it.
    fn gather(&mut self, placed: &Placed, margin: f32, is_cut: bool) {
        self.found.clear();
        for (number, piece) in placed.pieces() {
            self.list_near(placed, number, piece, margin);
            self.settle_near(placed, is_cut || has_gone_through(placed, piece));
        }
        self.sunk.settle(placed, &mut self.found);
        for near in self.behind.drain(..) {
            if !is_hidden(placed, &self.found, &near.part, near.parts[1]) {
                memory::push(&mut self.found, Plane::through(near));
            }
        }
    }

    fn list_near(&mut self, placed: &Placed, number: u32, piece: &Convex, margin: f32) {
        let tolerance = placed.tolerance(piece);
        placed.ground.for_each_part_in(
            &piece.extent_in(&placed.frame).grown(margin + tolerance),
            &mut |index, part| {
                let Some(mut closest) = Placed::closest(part, piece, &placed.frame, margin) else { return };
                let mut is_face_on = false;
                if let Convex::Triangle(corners) = part {
                    let (face, height) = Placed::nearer_side(corners, |level| placed.height_of(piece, level));
                    is_face_on = height >= closest.separation - tolerance;
                    if is_face_on {
                        (closest.normal, closest.separation) = (face.normal, height.fmin(margin));
                    }
                }
                memory::push(
                    &mut self.near,
                    Near { part: part.clone(), piece: piece.clone(), parts: [index, number], closest, is_face_on },
                );
            },
        );
        self.near.sort_unstable_by(|a, b| a.rank().total_cmp(&b.rank()).then(a.parts.cmp(&b.parts)));
    }

    /// While the cores are apart, the nearest part is exposed, and one that is not has a nearer neighbour to stand for
    /// it. Once they overlap, each part has a way out of its own, and it may be that none leads out of the ground.
    fn settle_near(&mut self, placed: &Placed, has_gone_through: bool) {
        let (first, is_convex) = (self.found.len(), placed.ground.pieces().len() == 1);
        for (rank, near) in self.near.drain(..).enumerate() {
            let (level, separation) = (near.level(), near.closest.separation);
            let tolerance = placed.tolerance(&near.piece);
            let are_cores_apart = separation + near.piece.rounding() > tolerance;
            let is_clear = || are_cores_apart || !Placed::is_almost_face_on(&near.part, &near.piece, level.normal);
            let is_sure = is_convex || near.is_face_on || rank == 0 && are_cores_apart;
            let is_exposed = || is_sure || is_clear() && placed.is_exposed(&near.piece, level);
            if self.found[first..].iter().any(|plane| placed.is_beneath(&near.part, plane.level)) {
                continue;
            } else if !has_gone_through && is_exposed() {
                match !are_cores_apart && placed.is_out_of_sight(level.anchor) {
                    true => memory::push(&mut self.behind, near),
                    false => memory::push(&mut self.found, Plane::through(near)),
                }
            } else if !are_cores_apart {
                self.sunk.add(near);
            }
        }
    }
}

/// Whether a surface passes through the solid, between its centre and this piece. Left to itself, the piece would leave
/// on the far side.
fn has_gone_through(placed: &Placed, piece: &Convex) -> bool {
    if !placed.ground.is_surface() || placed.solid.pieces().len() < 2 {
        return false;
    }
    let (centre, gap) = (placed.centre(), placed.joint_gap());
    let way = placed.frame.to_outer(piece.extent().centre) - centre;
    let hit = placed.ground.cast_ray(centre.into(), way.into(), 1.0);
    hit.is_some_and(|hit| placed.solid.nearest(placed.frame.to_inner(hit.point.into()).into(), gap).is_some())
}
