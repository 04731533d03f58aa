//! The exchange with the simulation: the parts' commands go out with some steps, and those steps' results come in.
//!
//! Both cost time for what has changed or is awake, and not for the size of the world.

use super::Scene;
use super::events::{Event, EventKind, PairKind};
use super::moment::Span;
use super::sensors::Probe;
use super::store::{Change, Drive};
use crate::base::{BodyIndex, Step, TypedIndex};
use crate::exchange::{Activity, Blow, Boarding, Commands, Exemption, Results, StepEvent, StepResults, Summary};
use std::ops::Range;

/// Buffers kept for the results of this many steps.
const SPARE_STEPS: usize = 64;
/// The results in flight hold about this many states, of 68 bytes each.
const STATES_IN_FLIGHT: usize = 1 << 20;
/// The room that the results of an empty step take.
const STATES_PER_STEP: usize = 8;
/// Seconds. A longer wait for steps is a stall, which no handover can hide.
const MAX_OWED: f64 = 0.25;

impl Scene {
    /// Just before steps are handed over, from `first` on: the parts that the teleport of one body has torn from it go
    /// after it, and what was placed aboard a carrier takes its berth.
    pub fn finish_writes(&mut self, first: Step) {
        self.assemblies.bring_stragglers(&mut self.store, &mut self.kinematics);
        self.find_berths();
        self.kinematics.stamp_hook_moves(&self.store, first.fed);
        self.arrivals.take_berths(&mut self.store, &mut self.kinematics, &self.cargo, first);
        self.broadcast_changes();
    }

    /// Swaps the commands for `steps` into `commands`, which is empty. Nothing may be in flight.
    pub fn hand_over(&mut self, steps: impl Iterator<Item = Step>, commands: &mut Commands) {
        let store = &mut self.store;
        store.send_stale_masses();
        for step in steps {
            self.kinematics.send_targets(store, step.fed);
            self.forces.send(store, step.fed);
            self.characters.send_loads(store, step.fed);
            store.add_step(step);
        }
        if let Some(&first) = store.progress().running().first() {
            self.cloths.send(store.cloth_commands(), first.fed.start);
        }
        store.hand_over(commands);
        self.ragdolls.recycle();
        self.vehicles.recycle();
    }

    /// Follows `hand_over`: readies `results` for the steps, and gives back memory if most of the world has gone.
    pub fn prepare_for_steps(&mut self, results: &mut Results) {
        if self.store.is_trim_due() {
            self.trim();
            *results = Results::default();
        }
        self.store.lend_buffers(results);
    }

    /// `hand_over` of the writes alone, ahead of the step `next`.
    pub fn hand_over_writes(&mut self, next: Step, commands: &mut Commands) {
        self.cloths.send(self.store.cloth_commands(), next.fed.start);
        self.hand_over(std::iter::empty(), commands);
    }

    /// How many steps can be handed over at once. Each keeps the state of all that moves until it is published, and
    /// with a summary a query tree too.
    pub fn max_steps_in_flight(&self, summarises_each_step: bool) -> u32 {
        let states = self.store.body_slots() + self.cloths.vertex_count() + STATES_PER_STEP;
        if summarises_each_step { SPARE_STEPS as u32 } else { (STATES_IN_FLIGHT / states).max(SPARE_STEPS) as u32 }
    }

    /// Takes in the results of the next steps in flight, which are `range` of their run, leaving old buffers in
    /// `results`. The last of them must have a summary.
    pub fn publish(&mut self, results: &mut Results, range: Range<usize>) {
        self.find_ground_of_placed();
        self.store.begin_results();
        let steps = &mut results.steps[range.clone()];
        for index in 0..steps.len() {
            // Only the last points are read, and those of pairs that stop.
            let keeps_points = steps.get(index + 1).is_none_or(|next| !next.activity.is_empty());
            self.publish_step(self.store.progress().running()[index], &mut steps[index], keeps_points);
        }
        self.store.end_results(range.len());
        self.assemblies.update_lone_moves(&self.store);
        if self.store.progress().is_running() {
            self.publish_summary(&mut results.earlier_summaries[range.end - 1]);
            self.pause_run();
        } else {
            self.publish_summary(&mut results.summary);
            self.end_run(results);
        }
    }

    fn publish_summary(&mut self, summary: &mut Summary) {
        if summary.tree_changed {
            for &shift in self.store.progress().origin_shifts() {
                summary.active_tree.shift_origin(shift);
            }
            self.trees.swap_active(&mut summary.active_tree);
        }
        self.counts = summary.counts;
    }

    /// Readies reads and queries between two steps of a run. Whatever a later step or phase could depend on is left to
    /// `end_run`, so that looking changes no result.
    fn pause_run(&mut self) {
        self.store.lay_and_keep_edits();
        self.kinematics.follow_parents(&mut self.store);
        self.broadcast_changes();
        self.trees.refile_unsettled(&self.store);
        self.drawing.follow_results();
    }

    fn end_run(&mut self, results: &mut Results) {
        results.steps.truncate(SPARE_STEPS);
        self.store.lay_edits(|store, body| self.kinematics.resume_edited(store, body));
        self.broadcast_changes();
        self.kinematics.follow_results(&mut self.store);
        self.broadcast_changes();
        self.trees.refile_unsettled(&self.store);
        self.log_stepped_colliders();
        self.drawing.follow_results();
    }

    fn publish_step(&mut self, step: Step, results: &mut StepResults, keeps_points: bool) {
        self.store.progress().origin_shifts().iter().for_each(|&shift| results.shift_origin(shift));
        for &(body, displacement) in &results.jumped {
            // A ride is drawn relative to its carrier, which needs both pasts left as they were.
            if self.store.drive(body) == Drive::Dynamic && self.cargo.ride(body).is_none() {
                self.store.shift_history(body, displacement);
            }
        }
        self.store.complete_step(step, results);
        self.events.count_round();
        self.publish_boardings(step.number, &results.boardings);
        self.characters.take_shoves(&self.store, step.number, &results.shoves);
        self.grips.take_slips(step.number, &results.slips);
        self.vehicles.publish(&self.store, step.number, results);
        self.cloths.publish(&self.store, step.number, &results.cloth);
        results.events.iter().for_each(|event| self.publish_event(step.number, event));
        self.broadcast_changes();
        self.sensors.pass(&step);
        results.activity.iter().for_each(|&(body, activity)| self.publish_activity(step.number, body, activity));
        for &(body, _) in &results.activity {
            self.store.settle(body);
            // One at a time, so that the log need not grow when a whole world falls asleep.
            self.broadcast_changes();
        }
        if keeps_points || !results.activity.is_empty() {
            self.pairs.set_points(&results.contacts);
        }
    }

    /// A berth lasts until its step, which says nothing of a body that it finds no carrier for.
    fn publish_boardings(&mut self, step: u64, boardings: &[Boarding]) {
        boardings.iter().for_each(|&boarding| self.board(step, boarding));
        for place in 0..self.cargo.berthed().len() {
            let body = self.cargo.berthed()[place];
            if self.cargo.ride(body).is_some_and(|ride| ride.berth.is_some()) {
                self.board(step, Boarding { body, carrier: BodyIndex::NONE, seconds: f32::INFINITY });
            }
        }
        self.cargo.tidy();
    }

    fn board(&mut self, step: u64, Boarding { body, carrier, seconds }: Boarding) {
        if let Some(ride) = self.cargo.ride_after(&self.store, step, body, carrier) {
            self.drawing.change_ride((&self.store, &self.kinematics, &self.cargo), body, ride, seconds);
            self.cargo.set(body, ride);
        }
    }

    fn publish_activity(&mut self, step: u64, body: BodyIndex, activity: Activity) {
        let kind = match (self.store.report_activity(body, activity), activity) {
            (Activity::Awake, Activity::Asleep) => EventKind::Sleep,
            (Activity::Asleep, Activity::Awake) => EventKind::Wake,
            _ => return,
        };
        if self.store.body_settings(body).report_sleep {
            self.events.push(Event::of_body(&self.store, kind, step, body));
        }
    }

    fn publish_event(&mut self, step: u64, event: &StepEvent) {
        let Self { store, sensors, pairs, events, grips, drawing, .. } = self;
        match *event {
            StepEvent::ContactBegin { a, b } => pairs.begin_contact(store, events, a, b),
            StepEvent::ContactEnd { a, b } => pairs.end(store, events, (a, b), PairKind::Contact),
            StepEvent::SensorEnter { sensor, other, entry } => {
                sensors.publish(store, pairs, events, (sensor, other), Some(entry))
            }
            StepEvent::SensorExit { sensor, other } => sensors.publish(store, pairs, events, (sensor, other), None),
            StepEvent::Impact { a, b, point, normal, speed, impulse, parts, materials } => {
                let event = Event::of_pair(store, EventKind::Impact, step, [a, b]);
                events.push(Event { point, normal, speed, impulse, parts, materials, ..event });
            }
            StepEvent::ContactBroken { blow: Blow { colliders, point, normal, speed, impulse, parts }, materials } => {
                let event = Event::of_pair(store, EventKind::ContactBroken, step, colliders);
                events.push(Event { point, normal, speed, impulse, parts, materials, ..event });
            }
            StepEvent::BodyFailed { body } => {
                store.fail_body(body);
                events.push(Event::of_body(store, EventKind::BodyFailed, step, body));
            }
            StepEvent::JointBroken { joint, reaction } => {
                store.break_joint(joint);
                events.push(Event::of_broken_joint(store, step, joint, reaction));
            }
            StepEvent::GripLost { body } if grips.is_of_step(body, step) => grips.lose(store, drawing, events, body),
            StepEvent::GripLost { .. } => {}
            StepEvent::Parted { bodies } => store.set_exemption(bodies, Exemption::Parting, false),
            StepEvent::Crowded => events.push(Event::new(EventKind::Crowded, step, Default::default())),
        }
    }

    /// Has the next kinematic phase look at the awake colliders near characters and posed sensors.
    fn log_stepped_colliders(&mut self) {
        let Self { store, kinematics, cargo, trees, pairs, sensors, characters, counts, .. } = self;
        let (probe, awake_bodies) =
            (Probe::new(store, kinematics, cargo, Span::default()), counts.awake_bodies as usize);
        for &collider in sensors.watched_colliders(&probe, trees, pairs, characters.all(), awake_bodies) {
            if store.is_collider_alive(collider) && store.is_stepping(store.collider_body(collider)) {
                store.record(Change::Stepped(collider));
            }
        }
        self.broadcast_changes();
    }

    /// Sets the simulated time that interpolation shows. Extrapolation goes `ahead` of the last step, and the shown time
    /// will advance by `owed` once the steps due are complete.
    pub fn show(&mut self, seconds: f64, ahead: f64, owed: f64) {
        let before = *self.store.history().shown();
        self.store.show(seconds);
        let shown = *self.store.history().shown();
        self.cloths.expire_frames(shown.step);
        self.drawing.show(&self.store, shown != before, ahead as f32, owed.clamp(0.0, MAX_OWED) as f32);
        self.draw_props(false);
    }
}
