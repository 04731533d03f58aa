//! Keeps `Body::carrier`, the list of each carrier's cargo, and what the scene has yet to be told of them.

use crate::base::{BodyIndex, CloneInPlace, Flaw, Image, TrackedBTreeSet, TypedIndex, ensure};
use crate::exchange::Boarding;
use crate::simulation::world::World;

/// Carriers and parents are followed this far. Two bodies can rest on each other's attachments.
const MAX_NESTING: usize = 16;

#[derive(Clone, Copy, Image)]
struct Change {
    body: BodyIndex,
    /// The carrier that the scene knows of, if that is sure.
    was: Option<BodyIndex>,
    seconds: f32,
}

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Manifest {
    /// Carrier and body.
    cargo: TrackedBTreeSet<(BodyIndex, BodyIndex)>,
    unreported: Vec<Change>,
    has_changed: bool,
}

impl Manifest {
    pub fn is_empty(&self) -> bool {
        self.cargo.is_empty()
    }

    pub fn cargo_of(&self, carrier: BodyIndex) -> impl Iterator<Item = BodyIndex> {
        self.cargo.range((carrier, BodyIndex::from_raw(0))..=(carrier, BodyIndex::NONE)).map(|entry| entry.1)
    }

    /// `seconds` is as in `Boarding`.
    #[inline]
    pub fn set(&mut self, world: &mut World, body: BodyIndex, carrier: BodyIndex, seconds: f32) {
        if world.bodies[body].carrier != carrier {
            let was = self.exchange(world, body, carrier);
            self.unreported.push(Change { body, was: Some(was), seconds });
        }
    }

    /// `set` after a write, for which the scene may have chosen a carrier by itself. So it is told of any.
    pub fn insist(&mut self, world: &mut World, body: BodyIndex, carrier: BodyIndex) {
        if [self.exchange(world, body, carrier), carrier] != [BodyIndex::NONE; 2] {
            self.unreported.push(Change { body, was: None, seconds: f32::INFINITY });
        }
    }

    /// The same, and the scene is told even if the body has had no carrier here.
    pub fn announce(&mut self, world: &mut World, body: BodyIndex, carrier: BodyIndex) {
        self.exchange(world, body, carrier);
        self.unreported.push(Change { body, was: None, seconds: f32::INFINITY });
    }

    /// Takes off a body its cargo and, if it is not dynamic, its carrier.
    pub fn unload(&mut self, world: &mut World, body: BodyIndex) {
        if !world.is_dynamic(body) {
            self.exchange(world, body, BodyIndex::NONE);
        }
        while let Some(cargo) = { self.cargo_of(body).next() } {
            self.insist(world, cargo, BodyIndex::NONE);
        }
    }

    /// The scene is not told.
    pub fn exchange(&mut self, world: &mut World, body: BodyIndex, carrier: BodyIndex) -> BodyIndex {
        let was = std::mem::replace(&mut world.bodies[body].carrier, carrier);
        if was != carrier {
            self.cargo.remove(&(was, body));
            carrier.some().inspect(|&carrier| _ = self.cargo.insert((carrier, body)));
            self.has_changed = true;
        }
        was
    }

    pub fn audit(&self, world: &World) -> Result<(), Flaw> {
        let is_true = |&(carrier, body): &(_, _)| world.bodies.get(body).is_some_and(|body| body.carrier == carrier);
        ensure(self.cargo.iter().all(|entry| entry.0 != BodyIndex::NONE && is_true(entry)), "the cargo is broken")
    }

    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Gives each body once, unless it is back with the carrier that it had.
    pub fn report(&mut self, world: &World, boardings: &mut Vec<Boarding>) {
        self.unreported.sort_by_key(|change| change.body);
        for changes in self.unreported.chunk_by(|a, b| a.body == b.body) {
            let Change { body, seconds, .. } = changes[changes.len() - 1];
            let carrier = world.bodies[body].carrier;
            if world.is_dynamic(body) && changes[0].was != Some(carrier) {
                boardings.push(Boarding { body, carrier, seconds });
            }
        }
        self.unreported.clear();
    }
}

/// The outermost of the body's carriers and parents, or the body itself.
#[inline]
pub(super) fn leader_of(world: &World, body: BodyIndex) -> BodyIndex {
    let above = |&body: &BodyIndex| world.bodies[body].carrier.some().or(world.bodies[body].parent());
    std::iter::successors(Some(body), above).take(MAX_NESTING).last().unwrap_or(body)
}
