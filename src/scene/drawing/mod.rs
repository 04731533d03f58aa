//! Where to draw each body, so that motion looks smooth although steps and frames fall at different times.
//!
//! What the host moves is drawn in the present, and what the steps move is drawn a little in the past, between two
//! completed steps. Most of this part deals with where the two meet: cargo on a lift, and a character on a raft.
//!
//! It reads the store and the kinematics, and writes neither.

mod blends;
mod moved;
mod poses;
mod rides;
mod tracking;
mod transitions;

pub(super) use moved::Slack;
pub(crate) use poses::DrawnPoses;
pub(super) use rides::Rides;
pub(super) use transitions::BlendStart;

use super::kinematics::Kinematics;
use super::store::{Change, Store};
use crate::api::Smoothing;
use crate::base::{BodyIndex, CloneInPlace, IndexVec};
use blends::Blends;
use moved::Moved;

#[derive(CloneInPlace)]
pub(crate) struct Drawing {
    /// For bodies that have none of their own.
    smoothing: Smoothing,
    body_smoothings: IndexVec<BodyIndex, Option<Smoothing>>,
    /// Seconds from the latest step to what extrapolation shows.
    ahead: f32,
    /// Seconds by which the shown instant will advance once the steps due are complete.
    owed: f32,
    rides: rides::Rides,
    blends: Blends,
    moved: Moved,
}

impl Drawing {
    pub(super) fn new(smoothing: Smoothing) -> Self {
        let (body_smoothings, rides, blends, moved) = Default::default();
        Self { smoothing, body_smoothings, ahead: 0.0, owed: 0.0, rides, blends, moved }
    }

    #[inline]
    pub(super) fn follow(&mut self, change: Change, store: &Store, kinematics: &Kinematics) {
        match change {
            Change::BodyAdded { body, smoothing } => self.set_body_smoothing(body, smoothing),
            Change::BodyRemoved(body) => {
                self.rides.end(body, &mut self.moved);
                self.blends.remove(body);
            }
            Change::StateEdited(body) | Change::Displaced(body) => self.moved.insert(body),
            Change::ColliderAdded { collider, .. } | Change::ColliderReshaped(collider) => {
                self.moved.insert(store.collider_body(collider));
            }
            Change::DriveChanged(body) | Change::Teleported(body) => self.rides.end(body, &mut self.moved),
            Change::ActivityChanged(body) => {
                self.rides.watch_if_awake(store, body);
                if kinematics.keeps_step_time(store, body) {
                    self.moved.insert(body);
                }
            }
            Change::CharacterLifted(body) => self.blends.reset(body),
            _ => {}
        }
    }

    /// `has_moved_on` if the store's history shows a new instant. The other two are as the fields of the same name.
    pub(super) fn show(&mut self, has_moved_on: bool, ahead: f32, owed: f32) {
        if has_moved_on || ahead != self.ahead {
            self.moved.note_time_passed();
        }
        (self.ahead, self.owed) = (ahead, owed);
    }

    /// A step was published, and more of its run are to come.
    pub(super) fn note_step(&mut self) {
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
        self.body_smoothings[body]
    }

    /// None takes the solver's.
    pub fn set_body_smoothing(&mut self, body: BodyIndex, smoothing: Option<Smoothing>) {
        *self.body_smoothings.grow_to(body, || None) = smoothing;
        self.moved.insert(body);
    }

    pub(super) fn rides(&self) -> &rides::Rides {
        &self.rides
    }

    /// After a restore or a shift of the origin, any body may be elsewhere than where the host last drew it.
    pub fn mark_all_moved(&mut self, store: &Store) {
        store.bodies().for_each(|body| self.moved.insert(body));
        self.moved.note_time_passed();
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.body_smoothings.heap_bytes() + self.rides.heap_bytes() + self.blends.heap_bytes()
    }
}
