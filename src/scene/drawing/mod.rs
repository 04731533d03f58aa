//! Where to draw each body, so that motion looks smooth although steps and frames fall at different times.
//!
//! What the host moves is drawn in the present, and what the steps move is drawn a little in the past, between two
//! completed steps. Where the two meet, a body is drawn in the frame of its carrier: its motion relative to that is of
//! its own instant, and is shown from where the carrier is drawn.
//!
//! It reads the store, the kinematics and the cargo, and writes none of them. Only queries on drawn poses read it.

mod catching_up;
mod handovers;
mod holds;
mod moved;
mod poses;
mod slack;
mod tracking;
mod transitions;

pub(super) use holds::Hold;
pub(crate) use poses::DrawnPoses;
pub(super) use poses::Shown;
pub(super) use slack::Slack;

use super::cargo::Cargo;
use super::kinematics::Kinematics;
use super::side_table::SideTable;
use super::store::{Change, Store};
use crate::api::Smoothing;
use crate::base::{BodyIndex, CloneInPlace, Image, Paged, TypedIndex, shed_spare_memory};
use crate::math::Offset;
use handovers::{Handovers, Leap};
use moved::{Moved, Unlisted};

/// Where a gripped prop is drawn, in its holder's frame.
#[derive(Clone, Copy, Image)]
struct Held {
    holder: BodyIndex,
    offset: Offset,
    /// What letting go would have to hide. It is measured in a kinematic phase, since the host may move the holder for
    /// the next frame before it lets go.
    leap: Leap,
}

#[derive(CloneInPlace, Image)]
pub(crate) struct Drawing {
    /// For bodies that have none of their own.
    smoothing: Smoothing,
    body_smoothings: Paged<BodyIndex, Option<Smoothing>>,
    /// Seconds from the latest step to what extrapolation shows.
    ahead: f32,
    /// Seconds by which the shown instant will advance once the steps due are complete.
    owed: f32,
    handovers: Handovers,
    /// Of the bodies that are gripped.
    holds: SideTable<Held>,
    moved: Moved,
}

impl Drawing {
    pub(super) fn new(smoothing: Smoothing) -> Self {
        let (body_smoothings, handovers, holds, moved) = Default::default();
        Self { smoothing, body_smoothings, ahead: 0.0, owed: 0.0, handovers, holds, moved }
    }

    /// Before `cargo` follows the change.
    #[inline]
    pub(super) fn follow(&mut self, change: Change, store: &Store, kinematics: &Kinematics, cargo: &Cargo) {
        match change {
            Change::BodyAdded { body, smoothing } => self.set_body_smoothing(body, smoothing),
            Change::StateEdited(body) | Change::Displaced(body) => self.moved.insert(body),
            Change::ColliderAdded { collider, .. } | Change::ColliderReshaped(collider) => {
                self.moved.insert(store.collider_body(collider));
            }
            Change::ColliderRemoved { collider, .. } => self.moved.remove_collider(collider),
            Change::Unposed { body, parent, was_ahead, is_placed } => {
                cargo.of(body).for_each(|rider| self.moved.insert(rider));
                if was_ahead {
                    self.fall_back((store, kinematics, cargo), body, parent == BodyIndex::NONE, is_placed);
                }
            }
            Change::BodyRemoved(body) | Change::Teleported { body, is_placed: true, .. } => {
                let carriers = std::iter::once(body).chain(store.descendants(body));
                carriers.flat_map(|carrier| cargo.of(carrier)).for_each(|rider| self.moved.insert(rider));
                self.handovers.end(body);
                self.holds.remove(body);
            }
            Change::DriveChanged(body) if !store.drive(body).is_step_moved() && !store.is_on_foot(body) => {
                self.handovers.end(body);
            }
            Change::CharacterLifted(body) => self.handovers.end(body),
            Change::ActivityChanged(body) if kinematics.keeps_step_time(store, body) => self.moved.insert(body),
            _ => {}
        }
    }

    /// `has_moved_on` if the store's history shows a new instant. The other two are as the fields of the same name.
    pub(super) fn show(&mut self, store: &Store, has_moved_on: bool, ahead: f32, owed: f32) {
        if has_moved_on || ahead != self.ahead {
            self.moved.note_time_passed();
        }
        self.handovers.expire(store.history().shown().seconds, &mut self.moved);
        (self.ahead, self.owed) = (ahead, owed);
    }

    /// After results, any body that is smoothed may have moved.
    pub(super) fn follow_results(&mut self) {
        self.moved.note_time_passed();
    }

    pub fn smoothing(&self) -> Smoothing {
        self.smoothing
    }

    pub fn set_smoothing(&mut self, smoothing: Smoothing) {
        self.smoothing = smoothing;
        self.moved.note_time_passed();
    }

    pub fn body_smoothing(&self, body: BodyIndex) -> Option<Smoothing> {
        *self.body_smoothings.get(body)?
    }

    /// Includes the bodies that were given another since the snapshot at `place`.
    pub(super) fn resmoothed_since(&self, place: usize) -> impl Iterator<Item = BodyIndex> {
        self.body_smoothings.written_since(place)
    }

    /// None takes the solver's.
    pub fn set_body_smoothing(&mut self, body: BodyIndex, smoothing: Option<Smoothing>) {
        if self.body_smoothing(body) != smoothing {
            self.body_smoothings.set(body, smoothing);
        }
        self.moved.insert(body);
    }

    /// After a shift of the origin, any body may be elsewhere than where the host last drew it.
    pub fn mark_all_moved(&mut self) {
        self.mark_restored();
        self.moved.unlisted = Unlisted::All;
    }

    /// After a restore, so may any that is rolled back.
    pub fn mark_restored(&mut self) {
        self.moved.forget_slack();
        self.moved.unlisted = self.moved.unlisted.max(Unlisted::RolledBack);
        self.moved.note_time_passed();
    }

    pub(super) fn trim(&mut self, store: &Store) {
        self.body_smoothings.trim(|body, smoothing| smoothing.is_some() && store.is_body_alive(body));
        self.handovers.trim();
        self.holds.trim();
        let mut moved = std::mem::take(&mut self.moved);
        moved.listed.retain(|body| store.is_body_alive(body));
        moved.forget_slack();
        shed_spare_memory(&mut moved.listed);
        shed_spare_memory(self);
        self.moved = moved;
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.body_smoothings.heap_bytes()
            + self.handovers.heap_bytes()
            + self.holds.heap_bytes()
            + self.moved.listed.heap_bytes()
    }
}
