//! The queue in which events wait for the host.
//!
//! It takes any number while the host keeps emptying it. Once it has been left too long it is *overdue*: it keeps the
//! oldest up to its capacity, and drops the rest until it is emptied again. An end goes the way of its begin, whatever
//! the room, so an overdue queue is bounded by its capacity and the number of open pairs.

use super::event::{Event, EventKind};
use crate::base::{Id, Image};
use glam::DVec3;
use std::collections::{BTreeSet, VecDeque};

/// How many frames events may wait. With fewer, a host that feeds the clock several times between polls would lose
/// some. With more, one that never polls would hold that many frames' events for a while.
const PATIENCE_IN_FRAMES: u32 = 8;
/// The same in steps and kinematic phases together, for a host that runs them without the clock, or in one long call.
const PATIENCE_IN_ROUNDS: u32 = 2048;

/// The ids of two colliders, and whether the first is a sensor.
type PairKey = (Id, Id, bool);

/// How long the queue has held events since the host last emptied it.
#[derive(Clone, Copy, Default)]
struct Wait {
    frames: u32,
    rounds: u32,
}

impl Wait {
    fn is_overdue(self) -> bool {
        self.frames > PATIENCE_IN_FRAMES || self.rounds > PATIENCE_IN_ROUNDS
    }
}

#[derive(Default, Image)]
pub(crate) struct EventQueue {
    #[scratch]
    events: VecDeque<Event>,
    capacity: usize,
    #[scratch]
    wait: Wait,
    /// The most events that it has held in this frame.
    #[scratch]
    peak: usize,
    /// The open pairs whose begin was dropped.
    pub(super) untold: BTreeSet<PairKey>,
    pub(super) dropped: u64,
}

/// A copy has no events, since a restore clears them.
impl Clone for EventQueue {
    fn clone(&self) -> Self {
        Self { untold: self.untold.clone(), dropped: self.dropped, ..Self::new(self.capacity) }
    }

    fn clone_from(&mut self, source: &Self) {
        self.events.clear();
        *self = Self { events: std::mem::take(&mut self.events), ..source.clone() };
    }
}

impl EventQueue {
    pub(in crate::scene) fn new(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub(in crate::scene) fn heap_bytes(&self) -> usize {
        self.events.capacity() * size_of::<Event>() + self.untold.len() * size_of::<PairKey>()
    }

    /// A bound on what it allocates for so many more events.
    pub(super) fn bytes_to_push(&self, count: usize) -> usize {
        let length = self.events.len() + count;
        if length <= self.events.capacity() { 0 } else { length.saturating_mul(3 * size_of::<Event>()) }
    }

    pub(in crate::scene) fn push(&mut self, event: Event) {
        let is_sensor = matches!(event.kind, EventKind::SensorEnter | EventKind::SensorExit);
        let pair = (event.parties[0].collider, event.parties[1].collider, is_sensor);
        let is_full = self.wait.is_overdue() && self.events.len() >= self.capacity;
        let is_dropped = match event.kind {
            EventKind::ContactBegin | EventKind::SensorEnter if is_full => {
                self.untold.insert(pair);
                true
            }
            EventKind::ContactEnd | EventKind::SensorExit => self.untold.remove(&pair),
            _ => is_full,
        };
        if is_dropped {
            self.dropped += 1;
        } else {
            self.events.push_back(event);
            self.peak = self.peak.max(self.events.len());
        }
    }

    /// At the start of a frame. It also gives back the memory of a burst that has passed.
    pub fn count_frame(&mut self) {
        self.wait_until(Wait { frames: self.wait.frames + 1, ..self.wait });
        let needed = self.capacity.max(std::mem::replace(&mut self.peak, self.events.len()));
        if self.events.capacity() / 4 > needed {
            self.events.shrink_to(needed);
        }
    }

    /// Before a step's events, or a kinematic phase's.
    pub(in crate::scene) fn count_round(&mut self) {
        self.wait_until(Wait { rounds: self.wait.rounds + 1, ..self.wait });
    }

    fn wait_until(&mut self, wait: Wait) {
        if self.events.is_empty() || self.wait.is_overdue() {
            return;
        }
        self.wait = wait;
        if wait.is_overdue() && self.events.len() > self.capacity {
            self.events.split_off(self.capacity).into_iter().for_each(|event| self.push(event));
            self.events.shrink_to_fit();
        }
    }

    pub(in crate::scene) fn shift_origin(&mut self, translation: DVec3) {
        let has_point = |event: &&mut Event| matches!(event.kind, EventKind::Impact | EventKind::SensorEnter);
        self.events.iter_mut().filter(has_point).for_each(|event| event.point += translation);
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
        if most >= self.events.len() {
            self.wait = Wait::default();
        }
        self.events.drain(..most.min(self.events.len()))
    }
}
