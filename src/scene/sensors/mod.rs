//! The sensor pairs that belong to the kinematic phase, which reports them in the frame in which they change.
//!
//! It owns a pair whose sensor is on a posed body, a static sensor with a posed body, and any sensor with a character.
//! The steps own the rest. They also report owned pairs that have a step-moved body, later and at other poses; such
//! reports serve only to catch a body that crossed a sensor between two phases.
//!
//! This part writes the open pairs and the events. It reads the store, the kinematics, the cargo and the query trees.

mod probe;

pub(super) use probe::Probe;

use super::events::{EventQueue, PairKind, Pairs, SensorPair};
use super::queries::QueryTrees;
use super::review::Review;
use super::store::{Change, Drive, Store};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexSet, Step, Ticks};
use crate::exchange::Entry;
use crate::exchange::filter::{Meeting, meeting};
use crate::geometry::ContactFinder;
use crate::math::SLOP;
use glam::DVec3;
use std::collections::BTreeMap;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Sensors {
    /// Sensor colliders in the scene.
    count: usize,
    /// Sensor colliders that may be on posed bodies.
    posed: IndexSet<ColliderIndex>,
    /// Since the last phase.
    changed: Review,
    /// Owned pairs that a step has entered and the phase has not, and where.
    crossing: BTreeMap<SensorPair, Entry>,
    /// Pairs with a step-moved body that the phase has ended, and the fed time up to which steps may still report the
    /// same visit; none until the frame is stamped.
    reported: BTreeMap<SensorPair, Option<Ticks>>,
    #[scratch]
    candidates: Vec<SensorPair>,
    #[scratch]
    found: Vec<ColliderIndex>,
    #[scratch]
    finder: ContactFinder,
}

impl Sensors {
    #[inline]
    pub fn follow(&mut self, change: Change, store: &Store, pairs: &Pairs) {
        match change {
            Change::ColliderAdded { is_sensor, .. } => self.count += usize::from(is_sensor),
            Change::ColliderChanged { was_sensor, is_sensor, .. } => {
                self.count = self.count + usize::from(is_sensor) - usize::from(was_sensor);
            }
            Change::ColliderRemoved { collider, was_sensor } => {
                self.count -= usize::from(was_sensor);
                self.crossing.retain(|pair, _| pair.0 != collider && pair.1 != collider);
            }
            _ => {}
        }
        if self.count > 0 || !pairs.held().is_empty() {
            self.changed.follow(change, store);
        }
    }

    /// Takes over those of a loaded world's open `overlaps` that the steps would not end.
    pub fn rebuild(&mut self, store: &Store, pairs: &mut Pairs, overlaps: &[[ColliderIndex; 2]]) {
        for pair in overlaps.iter().map(|&pair| SensorPair::from(pair)) {
            if is_owned(store, pair) || !is_stepped(store, pair) {
                pairs.hold(pair);
                self.changed.follow(Change::Stepped(pair.0), store);
            }
        }
    }

    pub fn shift_origin(&mut self, translation: DVec3) {
        self.crossing.values_mut().for_each(|entry| entry.point += translation);
    }

    pub fn stamp(&mut self, frame_end: Ticks) {
        self.reported.values_mut().for_each(|until| _ = until.get_or_insert(frame_end));
    }

    /// After a step's events. The first step to start after a reported visit still holds its exit.
    pub fn pass(&mut self, step: &Step) {
        self.reported.retain(|_, until| until.is_none_or(|until| until >= step.fed.start));
    }

    /// Reports what the bodies that changed have entered or left.
    pub fn update(&mut self, probe: &Probe, trees: &QueryTrees, pairs: &mut Pairs, events: &mut EventQueue) {
        self.list_candidates(probe, trees, pairs);
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.drain(..).for_each(|pair| self.review(probe, pairs, events, pair));
        self.candidates = candidates;
    }

    /// The changed bodies' open pairs, and the owned ones that may have begun, in order.
    fn list_candidates(&mut self, probe: &Probe, trees: &QueryTrees, pairs: &Pairs) {
        let store = probe.store;
        for collider in self.changed.colliders(store) {
            if is_posed_sensor(store, collider) {
                self.posed.insert(collider);
            }
            self.candidates.extend(pairs.sensor_pairs(collider));
            let is_sensor = store.is_sensor(collider);
            let mut consider = |other| {
                let pair = if is_sensor { (collider, other) } else { (other, collider) };
                if is_owned(store, pair) && can_sense(store, pair) {
                    self.candidates.push(pair);
                }
            };
            probe.for_each_region(collider, |region| trees.for_each_near(region, &mut consider));
        }
        self.changed.clear();
        self.candidates.sort_unstable();
        self.candidates.dedup();
    }

    fn review(&mut self, probe: &Probe, pairs: &mut Pairs, events: &mut EventQueue, pair: SensorPair) {
        let (store, (sensor, other)) = (probe.store, pair);
        if !store.is_collider_alive(sensor) || !store.is_collider_alive(other) {
            return;
        }
        let is_open = pairs.is_open(sensor, other, PairKind::Sensor);
        let is_inside = || can_sense(store, pair) && probe.overlap(sensor, other);
        if !is_owned(store, pair) {
            // A body has changed its kind. The steps end only what they began, so the phase keeps the pair until a
            // step has seen it overlap.
            if pairs.held().contains(&pair) && !(is_inside() && is_stepped(store, pair)) {
                pairs.end(store, events, pair, PairKind::Sensor);
            }
        } else if is_inside() || is_open && can_sense(store, pair) && probe.may_only_lag(sensor, other) {
            pairs.hold(pair);
            self.enter(probe, pairs, events, pair);
        } else if is_open || can_sense(store, pair) && probe.has_crossed(sensor, other) {
            self.enter(probe, pairs, events, pair);
            pairs.end(store, events, pair, PairKind::Sensor);
            if is_stepped(store, pair) {
                self.reported.insert(pair, None);
            }
        }
    }

    /// Unless the pair is open. A step knows the path of a body that it moved, and the phase that of one that was posed.
    fn enter(&mut self, probe: &Probe, pairs: &mut Pairs, events: &mut EventQueue, pair: SensorPair) {
        let in_step = self.crossing.remove(&pair).filter(|_| !probe.is_swept(pair.0, pair.1));
        let entry = || in_step.unwrap_or_else(|| probe.entry(&mut self.finder, pair.0, pair.1));
        pairs.enter(probe.store, events, pair, entry);
    }

    /// Takes a step's report of an enter or, with no `entry`, of an exit.
    pub fn publish(
        &mut self,
        store: &Store,
        pairs: &mut Pairs,
        events: &mut EventQueue,
        pair: SensorPair,
        entry: Option<Entry>,
    ) {
        let is_news = !pairs.is_open(pair.0, pair.1, PairKind::Sensor) && !self.reported.contains_key(&pair);
        match (is_owned(store, pair), entry) {
            (false, Some(entry)) => {
                pairs.release(pair);
                pairs.enter(store, events, pair, || entry);
            }
            (false, None) => pairs.end(store, events, pair, PairKind::Sensor),
            (true, Some(entry)) if is_news && can_sense(store, pair) => _ = self.crossing.insert(pair, entry),
            (true, Some(_)) => {}
            (true, None) => {
                if let Some(entry) = self.crossing.remove(&pair).filter(|_| is_news) {
                    pairs.enter(store, events, pair, || entry);
                    pairs.end(store, events, pair, PairKind::Sensor);
                }
            }
        }
    }

    /// After publishing: colliders that include all those which the steps have moved near `characters` and posed sensors.
    /// The search starts from whichever side has fewer.
    pub fn watched_colliders(
        &mut self,
        probe: &Probe,
        trees: &QueryTrees,
        pairs: &Pairs,
        characters: &[BodyIndex],
        awake_bodies: usize,
    ) -> &[ColliderIndex] {
        let store = probe.store;
        self.found.clear();
        let watchers = self.posed.members().len() + characters.len() + pairs.held().len();
        if watchers == 0 {
            return &[];
        }
        if awake_bodies <= watchers {
            let stepping = store.history().recently_awake().filter(|&body| store.is_stepping(body));
            self.found.extend(stepping.flat_map(|body| store.colliders_of(body)).take(watchers + 1));
            if self.found.len() <= watchers {
                return &self.found;
            }
            self.found.clear();
        }
        self.posed.retain(|collider| store.is_collider_alive(collider) && is_posed_sensor(store, collider));
        let capsules = characters.iter().map(|&body| store.capsule_of(body));
        for watcher in capsules.chain(self.posed.members().iter().copied()) {
            probe.for_each_region(watcher, |region| {
                trees.for_each_active_near(&region.grown(SLOP), |near| self.found.push(near));
            });
        }
        self.found.extend(pairs.held().iter().flat_map(|pair| [pair.0, pair.1]));
        &self.found
    }
}

fn is_posed_sensor(store: &Store, collider: ColliderIndex) -> bool {
    store.is_sensor(collider) && store.drive(store.collider_body(collider)).is_posed()
}

/// Whether the pair belongs to the kinematic phase.
fn is_owned(store: &Store, (sensor, other): SensorPair) -> bool {
    let (drive, other) = (store.drive(store.collider_body(sensor)), store.collider_body(other));
    drive.is_posed() || drive == Drive::Static && store.drive(other).is_posed() || store.is_character(other)
}

fn is_stepped(store: &Store, (sensor, other): SensorPair) -> bool {
    [sensor, other].iter().any(|&side| store.drive(store.collider_body(side)).is_step_moved())
}

fn can_sense(store: &Store, (sensor, other): SensorPair) -> bool {
    let (sensor, other) = (store.candidate(sensor), store.candidate(other));
    sensor.is_sensor
        && store.is_enabled(sensor.body)
        && store.is_enabled(other.body)
        && meeting(sensor, other, store) == Some(Meeting::Overlap)
}
