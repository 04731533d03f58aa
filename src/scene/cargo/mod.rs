//! What each dynamic body travels with, as the last completed step found it.
//!
//! A body that no step has seen since it was placed, or let go, has a *berth* instead: a place in the frame of what it was
//! put aboard. Nothing here depends on what is drawn.

mod saving;

use super::side_table::SideTable;
use super::store::{Change, Drive, Store};
use crate::base::{
    BodyIndex, CloneInPlace, Flaw, Image, IndexSet, TrackedBTreeSet, TypedIndex, ensure, shed_spare_memory,
};
use crate::math::Offset;

/// Carriers that are themselves carried are followed this far.
pub(super) const MAX_NESTING: u32 = 4;

#[derive(Clone, Copy, Image)]
pub(super) struct Ride {
    pub carrier: BodyIndex,
    /// The first step that has the body where it was last put. Its history before that says nothing.
    pub since: u64,
    pub berth: Option<Berth>,
}

#[derive(Clone, Copy, Image)]
pub(super) struct Berth {
    pub offset: Offset,
    /// The body's pose was written, so it stands still in its history until `since`.
    pub is_placed: bool,
    /// It was attached to the carrier until now.
    pub is_released: bool,
}

#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(crate) struct Cargo {
    rides: SideTable<Ride>,
    /// Carrier and body, for every ride.
    by_carrier: TrackedBTreeSet<(BodyIndex, BodyIndex)>,
    /// Those that may have a berth.
    berthed: IndexSet<BodyIndex>,
}

impl Cargo {
    #[inline]
    pub(super) fn follow(&mut self, change: Change, store: &Store) {
        match change {
            Change::Unposed { body, parent, is_placed, .. } => {
                self.unload(body);
                if parent != BodyIndex::NONE && store.drive(body).is_step_moved() {
                    let offset = store.pose(parent).offset_to(&store.last_posed_at(body));
                    self.berth(store, body, parent, Berth { offset, is_placed, is_released: true });
                }
            }
            Change::BodyRemoved(body) => {
                self.unload(body);
                self.set(body, None);
            }
            Change::Split { body, source, is_placed } if store.drive(source).is_posed() => {
                // As an attachment that is let go. The source itself is often destroyed next.
                let link = store.attachment(source).filter(|_| !store.is_on_foot(source));
                let (carrier, offset) = link.unwrap_or((source, Offset::IDENTITY));
                self.berth(store, body, carrier, Berth { offset, is_placed, is_released: true });
            }
            Change::Split { body, source, .. } => {
                self.set(body, self.ride(source));
                _ = self.berthed.contains(source) && self.berthed.insert(body);
            }
            Change::Attached(body) => self.set(body, None),
            Change::DriveChanged(body) => {
                let has_berth = self.ride(body).is_some_and(|ride| ride.berth.is_some());
                if store.drive(body) != Drive::Dynamic && !(has_berth && store.drive(body) == Drive::Velocity) {
                    self.set(body, None);
                }
            }
            Change::Teleported { body, distance, is_placed } => self.follow_teleport(store, body, distance, is_placed),
            _ => {}
        }
    }

    /// A pose that was read and slightly changed is still of the instant at which it was read, so the ride goes on.
    fn follow_teleport(&mut self, store: &Store, body: BodyIndex, distance: f32, is_placed: bool) {
        if is_placed {
            std::iter::once(body).chain(store.descendants(body)).for_each(|carrier| self.unload(carrier));
        }
        let Some(ride) = self.ride(body) else { return };
        let lead = store.pose(ride.carrier).position.distance(store.completed_pose(ride.carrier).position);
        if ride.berth.is_some() || is_placed && f64::from(distance) >= 0.5 * lead {
            self.set(body, None);
        } else if is_placed {
            self.set(body, Some(Ride { since: store.progress().next_step(), ..ride }));
        }
    }

    #[inline]
    pub(super) fn ride(&self, body: BodyIndex) -> Option<Ride> {
        self.rides.get(body).copied()
    }

    pub(super) fn of(&self, carrier: BodyIndex) -> impl Iterator<Item = BodyIndex> {
        self.by_carrier.range((carrier, BodyIndex::from_raw(0))..=(carrier, BodyIndex::NONE)).map(|ride| ride.1)
    }

    /// The outermost of the body's parents and carriers, or the body itself.
    pub(super) fn leader_of(&self, store: &Store, body: BodyIndex) -> BodyIndex {
        let outer = |root: &BodyIndex| self.ride(*root).map(|ride| store.root_of(ride.carrier));
        std::iter::successors(Some(store.root_of(body)), outer).take(MAX_NESTING as usize + 1).last().unwrap_or(body)
    }

    pub(super) fn berth(&mut self, store: &Store, body: BodyIndex, carrier: BodyIndex, berth: Berth) {
        self.set(body, Some(Ride { carrier, since: store.progress().next_step(), berth: Some(berth) }));
        self.berthed.insert(body);
    }

    /// Includes each body that has a berth.
    pub(super) fn berthed(&self) -> &[BodyIndex] {
        self.berthed.members()
    }

    pub(super) fn tidy(&mut self) {
        self.berthed.retain(|body| self.rides.get(body).is_some_and(|ride| ride.berth.is_some()));
    }

    pub(super) fn set(&mut self, body: BodyIndex, ride: Option<Ride>) {
        if let Some(old) = self.rides.remove(body) {
            self.by_carrier.remove(&(old.carrier, body));
        }
        if let Some(ride) = ride {
            self.rides.insert(body, ride);
            self.by_carrier.insert((ride.carrier, body));
        }
    }

    fn unload(&mut self, carrier: BodyIndex) {
        while let Some(body) = { self.of(carrier).next() } {
            self.set(body, None);
        }
    }

    /// The ride that a body has once `step` has put it on `carrier`. The outer `None` is for news that a write has
    /// outdated.
    pub(super) fn ride_after(
        &self,
        store: &Store,
        step: u64,
        body: BodyIndex,
        carrier: BodyIndex,
    ) -> Option<Option<Ride>> {
        let old = self.ride(body);
        if !store.drive(body).is_step_moved() || old.is_some_and(|old| old.since > step) {
            return None;
        }
        let placed_in = store.is_displaced_after(body, step - 1).then_some(step);
        let is_carried = carrier != BodyIndex::NONE && store.drive(carrier) != Drive::Static;
        let is_whole = old.and_then(|old| old.berth).is_some_and(|berth| !berth.is_placed);
        let since = old.map(|old| old.since).or(placed_in).filter(|_| !is_whole).unwrap_or(0);
        Some((is_carried && store.drive(body) == Drive::Dynamic).then_some(Ride { carrier, since, berth: None }))
    }

    pub(super) fn trim(&mut self) {
        self.rides.trim();
        shed_spare_memory(self);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.rides.heap_bytes()
    }
}

impl Cargo {
    fn audit(&self) -> Result<(), Flaw> {
        let is_true =
            |&(carrier, body): &(BodyIndex, BodyIndex)| self.ride(body).is_some_and(|ride| ride.carrier == carrier);
        ensure(self.by_carrier.iter().all(is_true), "the cargo is broken")
    }
}
