//! What a part of the kinematic phase has yet to look at, because it may have come into touch with something or out of it.

use super::store::{Change, Store};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexSet};

/// A change to one collider lists it alone, since its body may be a whole level.
#[derive(CloneInPlace, Default, Image)]
pub(super) struct Review {
    bodies: IndexSet<BodyIndex>,
    colliders: IndexSet<ColliderIndex>,
}

impl Review {
    #[inline]
    pub fn follow(&mut self, change: Change, store: &Store) {
        match change {
            Change::Displaced(body) | Change::Refiltered(body) => _ = self.bodies.insert(body),
            Change::ActivityChanged(body) if !store.drive(body).is_posed() => _ = self.bodies.insert(body),
            Change::ColliderAdded { collider, .. }
            | Change::Stepped(collider)
            | Change::ColliderReshaped(collider)
            | Change::ColliderChanged { collider, .. } => _ = self.colliders.insert(collider),
            _ => {}
        }
    }

    /// Each living one once.
    pub fn colliders(&self, store: &Store) -> impl Iterator<Item = ColliderIndex> {
        let is_lone =
            |&id: &ColliderIndex| store.is_collider_alive(id) && !self.bodies.contains(store.collider_body(id));
        let of_bodies = self.bodies.members().iter().flat_map(|&body| store.colliders_of(body));
        of_bodies.chain(self.colliders.members().iter().copied().filter(is_lone))
    }

    pub fn clear(&mut self) {
        self.bodies.clear();
        self.colliders.clear();
    }
}
