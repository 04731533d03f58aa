//! The changes to a chain by which a character becomes a plain attachment, and a character on foot again.

use super::Kinematics;
use crate::base::limits::MAX_CHAIN_DEPTH;
use crate::base::{BodyIndex, Error, Result};
use crate::exchange::filter::Relations;
use crate::math::Offset;
use crate::scene::store::{Change, Drive, Store};
use glam::Vec3;

impl Kinematics {
    /// As `attach`. What stands on the character is left behind, so it can be seated on that.
    pub(in crate::scene) fn seat(
        &mut self,
        store: &mut Store,
        body: BodyIndex,
        carrier: BodyIndex,
        offset: Offset,
    ) -> Result<()> {
        if store.holder(body) == Some(carrier) {
            self.move_offset(store, body, offset);
            return Ok(());
        }
        if std::iter::successors(Some(carrier), |&link| store.holder(link)).any(|link| link == body) {
            return Err(Error::argument("`body` is `character` or is attached to it, which would make a cycle"));
        }
        if !store.has_room_below(carrier, body) {
            return Err(Error::limit(format!("seating `character` makes a chain deeper than {MAX_CHAIN_DEPTH}")));
        }
        let walkers: Vec<_> = store.descendants(body).filter(|&other| store.is_on_foot(other)).chain([body]).collect();
        walkers.into_iter().for_each(|walker| self.lift_character(store, walker));
        store.set_seated(body, true);
        self.set_flying(body, false);
        self.put(store, body, carrier, offset);
        Ok(())
    }

    /// Teleports a seated character to `offset` on its carrier, and frees it there.
    pub(in crate::scene) fn unseat(&mut self, store: &mut Store, body: BodyIndex, offset: Offset) {
        self.put(store, body, carrier_of(store, body), offset);
        self.free_from_seat(store, body);
    }

    /// The character stays in its carrier's frame, as if it had jumped from it.
    pub(super) fn free_from_seat(&mut self, store: &mut Store, body: BodyIndex) {
        self.place_chains(store);
        let (carrier, velocity) = (carrier_of(store, body), self.velocity_of_seat(store, body));
        store.set_seated(body, false);
        self.set_flying(body, true);
        self.posings[body].exit = store.attachment(body).map(|(_, offset)| (offset, store.progress().next_step()));
        if store.drive(carrier) == Drive::Static || is_halted(store, body) {
            self.set_drive(store, body, Drive::Host);
        }
        store.record(Change::CharacterUnseated { body, velocity });
        store.record(Change::Refiltered(body));
    }

    /// The velocity of its carrier at a seated character's feet.
    pub(in crate::scene) fn velocity_of_seat(&self, store: &Store, body: BodyIndex) -> Vec3 {
        let velocity = self.velocity_at(store, carrier_of(store, body), store.pose(body).position);
        if is_halted(store, body) { Vec3::ZERO } else { velocity }
    }

    /// Where a character was let out on its parent, if its history does not yet have it there all through `step`.
    pub(in crate::scene) fn exit_in(&self, body: BodyIndex, step: u64) -> Option<Offset> {
        self.posings[body].exit.filter(|exit| step <= exit.1).map(|exit| exit.0)
    }

    fn put(&mut self, store: &mut Store, body: BodyIndex, carrier: BodyIndex, offset: Offset) {
        let from = store.pose(body).position;
        self.hang(store, body, carrier, offset);
        let distance = store.pose(body).position.distance(from) as f32;
        store.record(Change::Teleported { body, distance, is_placed: true });
    }
}

fn carrier_of(store: &Store, body: BodyIndex) -> BodyIndex {
    store.holder(body).expect("a seated character has a parent")
}

/// A disabled body keeps its velocity, but takes its chain nowhere.
fn is_halted(store: &Store, body: BodyIndex) -> bool {
    !store.is_enabled(store.root_of(body))
}
