//! Events, and the bounded queue in which they wait for the host.

use crate::base::{BodyIndex, ColliderIndex, Id, JointIndex, TypedIndex};
use crate::exchange::Reaction;
use crate::scene::store::{Party, Store};
use glam::{DVec3, Vec3};
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EventKind {
    ContactBegin,
    ContactEnd,
    SensorEnter,
    SensorExit,
    Impact,
    Sleep,
    Wake,
    BodyFailed,
    Crowded,
    JointBroken,
}

#[derive(Clone, Copy)]
pub(crate) struct Event {
    pub kind: EventKind,
    pub step: u64,
    pub parties: [Party; 2],
    /// These three are of a broken joint.
    pub joint: Id,
    pub force: f32,
    pub torque: f32,
    /// The rest is of impacts only.
    pub point: DVec3,
    pub normal: Vec3,
    pub speed: f32,
    pub impulse: f32,
    pub parts: [u32; 2],
}

impl Event {
    pub(in crate::scene) fn new(kind: EventKind, step: u64, parties: [Party; 2]) -> Self {
        Self {
            kind,
            step,
            parties,
            joint: 0,
            force: 0.0,
            torque: 0.0,
            point: DVec3::ZERO,
            normal: Vec3::ZERO,
            speed: 0.0,
            impulse: 0.0,
            parts: [0; 2],
        }
    }

    pub(in crate::scene) fn of_body(store: &Store, kind: EventKind, step: u64, body: BodyIndex) -> Self {
        Self::new(kind, step, [store.body_party(body), Party::default()])
    }

    pub(in crate::scene) fn of_pair(store: &Store, kind: EventKind, step: u64, colliders: [ColliderIndex; 2]) -> Self {
        Self::new(kind, step, colliders.map(|collider| store.collider_party(collider)))
    }

    pub(in crate::scene) fn of_broken_joint(store: &Store, step: u64, joint: JointIndex, reaction: Reaction) -> Self {
        let party = |body: BodyIndex| body.some().map_or_else(Party::default, |body| store.body_party(body));
        let event = Self::new(EventKind::JointBroken, step, store.joint(joint).bodies.map(party));
        Self { joint: store.joint_id(joint), force: reaction.force.length(), torque: reaction.torque.length(), ..event }
    }
}

pub(crate) struct EventQueue {
    events: VecDeque<Event>,
    /// Room kept for the end of each begin that was queued.
    reserved: usize,
    capacity: usize,
    dropped: u64,
}

/// A copy has no events, since a restore clears them, but still has room for the ends of the pairs that are open.
impl Clone for EventQueue {
    fn clone(&self) -> Self {
        Self { events: VecDeque::new(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.events.clear();
        *self = Self { events: std::mem::take(&mut self.events), ..*source };
    }
}

impl EventQueue {
    pub(in crate::scene) fn new(capacity: usize) -> Self {
        Self { events: VecDeque::new(), reserved: 0, capacity, dropped: 0 }
    }

    pub(in crate::scene) fn heap_bytes(&self) -> usize {
        self.events.capacity() * size_of::<Event>()
    }

    pub(in crate::scene) fn push(&mut self, event: Event) {
        self.push_reserving(event, 0);
    }

    /// Returns whether there was room for the event and its end.
    pub(super) fn push_begin(&mut self, event: Event) -> bool {
        self.push_reserving(event, 1)
    }

    /// The end of a begin that was dropped is dropped too.
    pub(super) fn push_end(&mut self, event: Event, was_begin_queued: bool) {
        if was_begin_queued {
            self.reserved -= 1;
            self.events.push_back(event);
        } else {
            self.dropped += 1;
        }
    }

    fn push_reserving(&mut self, event: Event, room: usize) -> bool {
        let fits = self.events.len() + self.reserved + room < self.capacity;
        if fits {
            self.events.push_back(event);
            self.reserved += room;
        } else {
            self.dropped += 1;
        }
        fits
    }

    pub(in crate::scene) fn shift_origin(&mut self, translation: DVec3) {
        let impacts = self.events.iter_mut().filter(|event| event.kind == EventKind::Impact);
        impacts.for_each(|event| event.point += translation);
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity;
    }

    /// How many events have found no room, in total.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// Takes up to `most` of the oldest.
    pub fn take(&mut self, most: usize) -> impl Iterator<Item = Event> {
        self.events.drain(..most.min(self.events.len()))
    }
}
