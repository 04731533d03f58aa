//! The pairs of colliders that have begun and not ended, and their contact points.

use super::event::{Event, EventKind};
use super::queue::EventQueue;
use crate::base::{
    BodyIndex, CloneInPlace, ColliderIndex, Flaw, Image, TrackedBTreeSet, TrackedHashMap, TypedIndex, ensure,
};
use crate::exchange::{ContactPoint, Entry};
use crate::scene::store::{Change, Store};
use glam::DVec3;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Image)]
pub(crate) enum PairKind {
    Contact,
    Sensor,
}

/// A sensor, and then a solid collider.
pub(crate) type SensorPair = (ColliderIndex, ColliderIndex);

/// Two colliders and how they meet.
type Key = (ColliderIndex, ColliderIndex, PairKind);

#[derive(Clone, Image)]
pub(super) struct Pair {
    /// In the order of the begin.
    pub(super) colliders: [ColliderIndex; 2],
    /// From the last step in which the pair was awake.
    pub(super) points: Vec<ContactPoint>,
}

#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(crate) struct Pairs {
    /// With the lower collider first. Nothing may depend on its order.
    pub(super) open: TrackedHashMap<Key, Pair>,
    /// Each open pair, both ways round.
    pub(super) neighbours: TrackedBTreeSet<Key>,
    /// The open sensor pairs that the kinematic phase has seen, and so must end.
    held: BTreeSet<SensorPair>,
    /// Destroyed colliders whose pairs are still open.
    lost: Vec<ColliderIndex>,
}

impl Pairs {
    /// An estimate, at four points a pair.
    pub fn heap_bytes(&self) -> usize {
        let each = 4 * size_of::<ContactPoint>() + 2 * size_of::<Key>();
        self.open.capacity() * size_of::<(Key, Pair)>() + self.open.len() * each
    }

    /// A bound on what it allocates to end all the pairs of some colliders.
    pub fn bytes_to_end(&self, events: &EventQueue, colliders: impl Iterator<Item = ColliderIndex>) -> usize {
        events.bytes_to_push(colliders.map(|collider| self.of(collider).count()).sum())
    }

    pub fn trim(&mut self) {
        self.open.shrink_to_fit();
        self.lost.shrink_to_fit();
    }

    #[inline]
    pub fn follow(&mut self, change: Change) {
        if let Change::ColliderRemoved { collider, .. } = change {
            self.lost.push(collider);
        }
    }

    /// Replaces the points of each pair that has some in `contacts`.
    pub fn set_points(&mut self, contacts: &[ContactPoint]) {
        for points in contacts.chunk_by(|first, second| (first.a, first.b) == (second.a, second.b)) {
            if let Some(pair) = self.open.get_mut(&key(points[0].a, points[0].b, PairKind::Contact)) {
                pair.points.clear();
                pair.points.extend_from_slice(points);
            }
        }
    }

    pub fn shift_origin(&mut self, translation: DVec3) {
        self.open.values_mut().flat_map(|pair| &mut pair.points).for_each(|contact| contact.point += translation);
    }

    pub fn is_open(&self, a: ColliderIndex, b: ColliderIndex, kind: PairKind) -> bool {
        self.open.contains_key(&key(a, b, kind))
    }

    /// The collider's open sensor pairs, each with the sensor first.
    pub fn sensor_pairs(&self, collider: ColliderIndex) -> impl Iterator<Item = SensorPair> {
        let pairs = self.of(collider).filter(|pair| pair.2 == PairKind::Sensor);
        pairs.map(|(a, b, kind)| self.open[&key(a, b, kind)].colliders.into())
    }

    fn of(&self, collider: ColliderIndex) -> impl Iterator<Item = Key> + Clone {
        let (first, last) = (ColliderIndex::from_raw(0), ColliderIndex::NONE);
        self.neighbours.range((collider, first, PairKind::Contact)..(collider, last, PairKind::Contact)).copied()
    }

    pub fn held(&self) -> &BTreeSet<SensorPair> {
        &self.held
    }

    /// Marks a pair as seen by the kinematic phase, until it ends or is released.
    pub fn hold(&mut self, pair: SensorPair) {
        self.held.insert(pair);
    }

    pub fn release(&mut self, pair: SensorPair) {
        self.held.remove(&pair);
    }

    /// Does nothing for a pair that is open.
    pub fn begin_contact(&mut self, store: &Store, events: &mut EventQueue, a: ColliderIndex, b: ColliderIndex) {
        if self.try_open(a, b, PairKind::Contact) {
            events.push(Event::of_pair(store, EventKind::ContactBegin, store.progress().completed(), [a, b]));
        }
    }

    /// Does nothing for a pair that is open, and then does not ask for the `entry`.
    pub fn enter(&mut self, store: &Store, events: &mut EventQueue, pair: SensorPair, entry: impl FnOnce() -> Entry) {
        if self.try_open(pair.0, pair.1, PairKind::Sensor) {
            let Entry { point, normal, parts, materials } = entry();
            let event = Event::of_pair(store, EventKind::SensorEnter, store.progress().completed(), pair.into());
            events.push(Event { point, normal, parts, materials, ..event });
        }
    }

    /// Gives false if it is open already.
    pub(super) fn try_open(&mut self, a: ColliderIndex, b: ColliderIndex, kind: PairKind) -> bool {
        let is_new = self.neighbours.insert((a, b, kind));
        if is_new {
            self.neighbours.insert((b, a, kind));
            self.open.insert(key(a, b, kind), Pair { colliders: [a, b], points: Vec::new() });
        }
        is_new
    }

    /// Does nothing for a pair that is not open.
    pub fn end(
        &mut self,
        store: &Store,
        events: &mut EventQueue,
        (a, b): (ColliderIndex, ColliderIndex),
        kind: PairKind,
    ) {
        if let Some(pair) = self.open.remove(&key(a, b, kind)) {
            self.release(pair.colliders.into());
            self.neighbours.remove(&(a, b, kind));
            self.neighbours.remove(&(b, a, kind));
            let end = if kind == PairKind::Sensor { EventKind::SensorExit } else { EventKind::ContactEnd };
            events.push(Event::of_pair(store, end, store.progress().completed(), pair.colliders));
        }
    }

    /// Ends the pairs of destroyed colliders. While steps run this waits for their events, which come first.
    #[inline]
    pub fn end_lost(&mut self, store: &Store, events: &mut EventQueue) {
        if self.lost.is_empty() || store.progress().is_running() {
            return;
        }
        let mut lost = std::mem::take(&mut self.lost);
        lost.drain(..).for_each(|collider| self.end_all(store, events, collider));
        self.lost = lost;
    }

    pub fn end_all(&mut self, store: &Store, events: &mut EventQueue, collider: ColliderIndex) {
        loop {
            let Some((a, b, kind)) = self.of(collider).next() else { break };
            self.end(store, events, (a, b), kind);
        }
    }

    /// The points of the body's reporting pairs, with the body as `a`.
    pub fn contacts<'a>(&'a self, store: &'a Store, body: BodyIndex) -> impl Iterator<Item = ContactPoint> + Clone {
        let pairs = store.colliders_of(body).flat_map(|collider| self.of(collider));
        pairs.filter(|pair| store.is_collider_alive(pair.1)).flat_map(|(own, other, kind)| {
            let points = self.open[&key(own, other, kind)].points.iter();
            points.map(move |point| if point.a == own { *point } else { flipped(point) })
        })
    }

    /// The points of every reporting pair, once each.
    pub fn all_contacts<'a>(&'a self, store: &'a Store) -> impl Iterator<Item = ContactPoint> + Clone {
        let is_alive = |collider| store.is_collider_alive(collider);
        let pairs = self.neighbours.iter().filter(move |pair| is_alive(pair.0) && is_alive(pair.1));
        pairs.filter_map(|pair| self.open.get(pair)).flat_map(|pair| pair.points.iter().copied())
    }
}

pub(super) fn key(a: ColliderIndex, b: ColliderIndex, kind: PairKind) -> Key {
    (a.min(b), a.max(b), kind)
}

fn flipped(point: &ContactPoint) -> ContactPoint {
    ContactPoint {
        a: point.b,
        b: point.a,
        normal: -point.normal,
        relative_velocity: -point.relative_velocity,
        parts: [point.parts[1], point.parts[0]],
        ..*point
    }
}

impl Pairs {
    fn audit(&self) -> Result<(), Flaw> {
        let is_open = |&(a, b, kind): &Key| self.is_open(a, b, kind) && self.neighbours.contains(&(b, a, kind));
        ensure(self.neighbours.iter().all(is_open), "the open pairs are broken")
    }
}
