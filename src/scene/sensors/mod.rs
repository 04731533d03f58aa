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
use super::store::{Change, Drive, Store};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, IndexSet, Step, Ticks};
use crate::exchange::filter::{Meeting, meeting};
use crate::math::SLOP;
use std::collections::{BTreeMap, BTreeSet};

#[derive(CloneInPlace, Default)]
pub(super) struct Sensors {
    /// Sensor colliders in the scene.
    count: usize,
    /// Sensor colliders that may be on posed bodies.
    posed: IndexSet<ColliderIndex>,
    /// Bodies that have changed since the last phase.
    changed: IndexSet<BodyIndex>,
    /// Owned pairs that a step has entered and the phase has not.
    crossing: BTreeSet<SensorPair>,
    /// Pairs with a step-moved body that the phase has ended, and the fed time up to which steps may still report the
    /// same visit; none until the frame is stamped.
    reported: BTreeMap<SensorPair, Option<Ticks>>,
    #[scratch]
    candidates: Vec<SensorPair>,
    #[scratch]
    found: Vec<BodyIndex>,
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
                self.crossing.retain(|pair| pair.0 != collider && pair.1 != collider);
            }
            _ => {}
        }
        if (self.count > 0 || !pairs.held().is_empty())
            && let Some(body) = store.body_to_review(change)
        {
            self.changed.insert(body);
        }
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
        for collider in self.changed.members().iter().flat_map(|&body| store.colliders_of(body)) {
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
            self.crossing.remove(&pair);
            pairs.hold(pair);
            pairs.begin(store, events, pair, PairKind::Sensor);
        } else if is_open || can_sense(store, pair) && probe.has_crossed(sensor, other) {
            report_crossing(store, pairs, events, pair);
            self.crossing.remove(&pair);
            if is_stepped(store, pair) {
                self.reported.insert(pair, None);
            }
        }
    }

    /// Takes a step's report of an enter or an exit.
    pub fn publish(
        &mut self,
        store: &Store,
        pairs: &mut Pairs,
        events: &mut EventQueue,
        pair: SensorPair,
        is_enter: bool,
    ) {
        let is_news = !pairs.is_open(pair.0, pair.1, PairKind::Sensor) && !self.reported.contains_key(&pair);
        match (is_owned(store, pair), is_enter) {
            (false, true) => {
                pairs.release(pair);
                pairs.begin(store, events, pair, PairKind::Sensor);
            }
            (false, false) => pairs.end(store, events, pair, PairKind::Sensor),
            (true, true) if is_news && can_sense(store, pair) => _ = self.crossing.insert(pair),
            (true, false) if self.crossing.remove(&pair) && is_news => report_crossing(store, pairs, events, pair),
            (true, _) => {}
        }
    }

    /// After publishing: bodies that include all those which the steps have moved near `characters` and posed sensors.
    /// The search starts from whichever side has fewer.
    pub fn watched_bodies(
        &mut self,
        probe: &Probe,
        trees: &QueryTrees,
        pairs: &Pairs,
        characters: &[BodyIndex],
        awake_bodies: usize,
    ) -> &[BodyIndex] {
        let store = probe.store;
        self.found.clear();
        let watchers = self.posed.members().len() + characters.len() + pairs.held().len();
        if watchers == 0 {
            return &[];
        }
        if awake_bodies <= watchers {
            self.found.extend(store.history().recently_awake());
            return &self.found;
        }
        self.posed.retain(|collider| store.is_collider_alive(collider) && is_posed_sensor(store, collider));
        let capsules = characters.iter().map(|&body| store.capsule_of(body));
        for watcher in capsules.chain(self.posed.members().iter().copied()) {
            probe.for_each_region(watcher, |region| {
                trees.for_each_active_near(&region.grown(SLOP), |near| self.found.push(store.collider_body(near)));
            });
        }
        self.found.extend(pairs.held().iter().flat_map(|pair| [pair.0, pair.1]).map(|side| store.collider_body(side)));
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

/// An enter, unless the pair is open, and an exit.
fn report_crossing(store: &Store, pairs: &mut Pairs, events: &mut EventQueue, pair: SensorPair) {
    pairs.begin(store, events, pair, PairKind::Sensor);
    pairs.end(store, events, pair, PairKind::Sensor);
}
