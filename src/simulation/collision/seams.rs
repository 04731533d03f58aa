//! Mutes contacts with the hidden edges and sides of flush colliders.
//!
//! A contact keeps a collider above a plane for the step. Whatever lies wholly beneath that plane is out of reach, so
//! a contact with it that points another way can only trip the collider up.

use super::contacts::{ContactIndex, Contacts};
use super::pairs::Pairs;
use crate::base::{CloneInPlace, ColliderIndex, Image};
use crate::math::{Pose, SLOP, Vec4};
use crate::simulation::world::{Collider, Colliders, World};
use glam::{DVec3, Vec3};

/// How far a collider may stand proud of its neighbour and still be flush.
const FLUSH: f32 = 0.2 * SLOP;
/// Metres. Depths that differ by less differ by rounding.
const TIE: f32 = 0.002 * SLOP;
/// Two contacts with a lower cosine hold a collider between them, as a foot and the floor do a coin. Both are real.
const OPPOSED: f32 = -0.3;
/// With more contacts than this, a collider is wedged among things and not gliding over them.
const MAX_GROUNDS: usize = 32;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Seams {
    /// Whose contacts with the ground have changed.
    colliders: Vec<ColliderIndex>,
    #[scratch]
    grounds: Vec<Ground<ContactIndex>>,
}

/// A contact with a piece of the ground. `C` is how the caller knows that contact.
pub(crate) struct Ground<C> {
    pub contact: C,
    pub piece: ColliderIndex,
    pub part: u32,
    pub pose: Pose,
    /// Out of the piece.
    pub normal: Vec3,
    pub points: u32,
    pub is_muted: bool,
}

impl Seams {
    /// Notes that a collider's contacts with the ground have changed.
    pub fn note(&mut self, id: ColliderIndex, collider: &Collider) {
        if collider.grounds > 1 {
            self.colliders.push(id);
        }
    }

    /// Decides again which contacts of the noted colliders are muted.
    pub fn mute(&mut self, world: &World, pairs: &Pairs, contacts: &mut Contacts) {
        self.colliders.sort_unstable();
        self.colliders.dedup();
        for collider in self.colliders.drain(..) {
            list_grounds(world, pairs, contacts, collider, &mut self.grounds);
            for index in 0..self.grounds.len() {
                let ground = &self.grounds[index];
                let cover = self.grounds.iter().find(|cover| !cover.is_muted && hides(&world.colliders, cover, ground));
                let contact = &mut contacts.records[ground.contact];
                contact.count = if cover.is_some() { 0.0 } else { ground.points as f32 };
                if let Some(cover) = cover {
                    // The load passes to the cover, so that the body does not dip as it leaves a piece.
                    let load = std::mem::take(&mut contact.forces).element_sum();
                    contact.friction_force = Vec3::ZERO;
                    let is_used = Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(Vec4::splat(cover.points as f32));
                    let share = Vec4::select(is_used, Vec4::splat(load / cover.points as f32), Vec4::ZERO);
                    contacts.records[cover.contact].forces += share;
                }
                self.grounds[index].is_muted = cover.is_some();
            }
        }
    }
}

fn list_grounds(
    world: &World,
    pairs: &Pairs,
    contacts: &Contacts,
    collider: ColliderIndex,
    grounds: &mut Vec<Ground<ContactIndex>>,
) {
    grounds.clear();
    for edge in pairs.edges(collider) {
        let (pair, other) = (&pairs[edge.pair()], 1 - edge.side());
        if !pair.is_ground[edge.side()] {
            continue;
        }
        let piece = pair.colliders[other];
        let pose = world.pose_near(&world.colliders[piece], world.states[pair.bodies[edge.side()]].position);
        for contact in contacts.list(pair.contact).take(MAX_GROUNDS - grounds.len()) {
            let (part, points) = (contacts.tags[contact].parts[other], contacts.tags[contact].count);
            let normal = world.states[pair.bodies[0]].rotation * contacts[contact].normal;
            let normal = if other == 0 { normal } else { -normal };
            grounds.push(Ground { contact, piece, part, pose, normal, points, is_muted: false });
        }
    }
}

/// Whether `ground` points another way than `cover`, and is beneath it.
pub(crate) fn hides<C>(colliders: &Colliders, cover: &Ground<C>, ground: &Ground<C>) -> bool {
    // Near a seam, a contact with an edge is all but level, and each of the two may be beneath the other. The true
    // one is that along which the pieces are more nearly flush.
    depth_beneath(colliders, cover, ground).is_some_and(|depth| {
        depth_beneath(colliders, ground, cover).is_none_or(|other| depth.abs() <= other.abs() + TIE)
    })
}

/// How far `ground`'s piece is beneath the plane of `cover`, if it is, and if the two point different ways.
fn depth_beneath<C>(colliders: &Colliders, cover: &Ground<C>, ground: &Ground<C>) -> Option<f32> {
    // A face that lies on the piece is a true support, even if the two are slightly askew.
    let alike = if ground.points > 2 { 0.05 } else { 3e-4 };
    let is_squeezing = cover.normal.dot(ground.normal) < OPPOSED;
    if cover.piece == ground.piece || cover.normal.distance(ground.normal) < alike || is_squeezing {
        return None;
    }
    let height = |of: &Ground<C>, origin: DVec3| {
        let extent =
            colliders[of.piece].settings.shape.extent_along(of.part, of.pose.rotation.conjugate() * cover.normal);
        (of.pose.position - origin).as_vec3().dot(cover.normal) + extent
    };
    Some(height(cover, cover.pose.position) - height(ground, cover.pose.position)).filter(|&depth| depth > -FLUSH)
}
