//! Mutes contacts with the hidden edges and sides of flush colliders.
//!
//! A contact keeps a collider above a plane for the step. Whatever lies wholly beneath that plane is out of reach, so
//! a contact with it that points another way can only trip the collider up.

use super::Simulation;
use super::contact::list;
use crate::math::{Pose, SLOP};
use glam::{DVec3, Vec3, Vec4};

/// How far a collider may stand proud of its neighbour and still be flush.
const FLUSH: f32 = 0.2 * SLOP;
/// With more contacts than this, a collider is wedged among things and not gliding over them.
const MAX_GROUNDS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Seams {
    /// Whose contacts with the ground have changed.
    colliders: Vec<u32>,
    grounds: Vec<Ground>,
}

impl Seams {
    pub fn note(&mut self, collider: u32) {
        self.colliders.push(collider);
    }
}

/// A contact with a piece of the ground.
#[derive(Clone)]
struct Ground {
    contact: u32,
    piece: u32,
    part: u32,
    pose: Pose,
    /// Out of the piece.
    normal: Vec3,
    points: u32,
    is_muted: bool,
}

impl Simulation {
    pub(super) fn mute_seams(&mut self) {
        let mut seams = std::mem::take(&mut self.seams);
        seams.colliders.sort_unstable();
        seams.colliders.dedup();
        for collider in seams.colliders.drain(..) {
            self.list_grounds(collider, &mut seams.grounds);
            for index in 0..seams.grounds.len() {
                let ground = &seams.grounds[index];
                let is_muted = seams.grounds.iter().any(|cover| !cover.is_muted && self.hides(cover, ground));
                let contact = &mut self.contacts.records[ground.contact as usize];
                contact.count = if is_muted { 0.0 } else { ground.points as f32 };
                if is_muted {
                    (contact.forces, contact.friction_force, contact.twist_torque) = (Vec4::ZERO, Vec3::ZERO, 0.0);
                }
                seams.grounds[index].is_muted = is_muted;
            }
        }
        self.seams = seams;
    }

    fn list_grounds(&self, collider: u32, grounds: &mut Vec<Ground>) {
        grounds.clear();
        for edge in self.pairs.edges(collider) {
            let (pair, other) = (&self.pairs[edge.pair()], 1 - edge.side());
            if !pair.is_ground[edge.side()] {
                continue;
            }
            let piece = pair.colliders[other];
            let pose = self.colliders[piece].pose(&self.states[pair.bodies[other] as usize].pose());
            for contact in list(&self.contacts.tags, pair.contact).take(MAX_GROUNDS - grounds.len()) {
                let tag = &self.contacts.tags[contact as usize];
                let normal =
                    self.states[pair.bodies[0] as usize].rotation * self.contacts.records[contact as usize].normal;
                let normal = if other == 0 { normal } else { -normal };
                grounds.push(Ground {
                    contact,
                    piece,
                    part: tag.parts[other],
                    pose,
                    normal,
                    points: tag.count,
                    is_muted: false,
                });
            }
        }
    }

    /// Whether `ground` points another way than `cover`, and is beneath it.
    fn hides(&self, cover: &Ground, ground: &Ground) -> bool {
        // A face that lies on the piece is a true support, even if the two are slightly askew.
        let alike = if ground.points > 2 { 0.05 } else { 3e-4 };
        if cover.piece == ground.piece || cover.normal.distance(ground.normal) < alike {
            return false;
        }
        let height = |of: &Ground, origin: DVec3| {
            let extent = self.colliders[of.piece]
                .settings
                .shape
                .extent_along(of.part, of.pose.rotation.conjugate() * cover.normal);
            (of.pose.position - origin).as_vec3().dot(cover.normal) + extent
        };
        height(ground, cover.pose.position) < height(cover, cover.pose.position) + FLUSH
    }
}
