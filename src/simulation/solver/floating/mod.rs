//! What volumes do to a group's bodies in the sub-steps. `docs/solver.md`, "Fluids", derives it.
//!
//! A zone only changes what a body gains and keeps in a sub-step. A fluid is a soft constraint between the body and
//! itself, which is solved before each push. So it knows what contacts and joints are doing to the body, and a light
//! raft lies at the true depth under a heavy load.

mod buoyancy;
mod drag;
mod floater;
mod setting;

use super::group::Group;
use super::input::SolverInput;
use super::slots::Slots;
use super::step::Step;
use crate::base::BodyIndex;
use crate::exchange::Climate;
use crate::geometry::Gauge;
use crate::jobs::{PerThread, Team};
use crate::math::{Screw, WithW};
use crate::simulation::world::Body;
use buoyancy::Buoyancy;
use floater::Floater;
use setting::Setting;

/// Bodies in a block of work.
const BLOCK: usize = 16;

/// A body, the fluids' last force on it, and whether it is in balance.
pub(crate) type Afloat = (BodyIndex, (Screw, bool));

#[derive(Default)]
pub(super) struct Floating {
    /// The first `count` are in use, in order of slot.
    floaters: Vec<Floater>,
    count: usize,
    /// With room for the buoyancy at a trial pose.
    gauges: PerThread<(Gauge, Buoyancy)>,
    /// Of all the groups that this thread has solved in the step.
    pub outcomes: Vec<Afloat>,
}

impl Floating {
    /// After the bodies are loaded.
    pub fn load(&mut self, team: &Team, group: &Group, input: &SolverInput, step: &Step, slots: &mut Slots) {
        self.count = 0;
        if input.volumes.ambiences.is_empty() {
            return;
        }
        self.gauges.resize(team.size().max(self.gauges.len()), Default::default);
        for (slot, &body) in group.bodies.iter().enumerate() {
            let Some(ambience) = input.volumes.ambiences.get(&body) else { continue };
            apply_climate(&ambience.climate, &input.bodies[body], step, slots, slot);
            if !ambience.dips.is_empty() {
                self.floaters.resize_with(self.floaters.len().max(self.count + 1), Floater::default);
                self.floaters[self.count].begin(body, slot, ambience.force);
                self.count += 1;
            }
        }
    }

    pub fn has(&self, slot: u32) -> bool {
        self.floaters[..self.count].binary_search_by_key(&(slot as usize), |floater| floater.slot).is_ok()
    }

    /// Applies the last step's forces again, as a first guess. Later sub-steps repeat each one's impulses by themselves.
    pub fn warm_start(&mut self, step: &Step, slots: &mut Slots) {
        self.floaters[..self.count].iter_mut().for_each(|floater| floater.warm_start(step, slots));
    }

    /// Comes after the warm starts of the sub-step that has `done` others before it.
    pub fn push(&mut self, team: &Team, input: &SolverInput, step: &Step, done: u32, slots: &mut Slots) {
        if self.count == 0 {
            return;
        }
        let (floaters, time) = (&mut self.floaters[..self.count], f64::from(step.sub_step_seconds) * f64::from(done));
        team.for_chunks(floaters, BLOCK, |thread, _, floaters| {
            let (gauge, trial) = &mut *self.gauges.get(thread);
            for floater in floaters {
                floater.push(&Setting::of(input, step, floater.body), time, slots, gauge, trial);
            }
        });
        floaters.iter().for_each(|floater| floater.write(slots));
    }

    /// After the last sub-step.
    pub fn finish(&mut self, input: &SolverInput, step: &Step, slots: &Slots) {
        self.outcomes.extend(self.floaters[..self.count].iter().map(|floater| {
            let is_balanced = floater.is_balanced(&Setting::of(input, step, floater.body), slots);
            (floater.body, (floater.force, is_balanced))
        }));
    }

    pub fn heap_bytes(&self) -> usize {
        crate::base::bytes_of(&self.floaters)
    }
}

fn apply_climate(climate: &Climate, body: &Body, step: &Step, slots: &mut Slots, slot: usize) {
    let (gain, h, (moves, turns)) = (&mut slots.drives[slot].gain, step.sub_step_seconds, body.freedom());
    if let Some(gravity) = climate.gravity {
        // The solver's goes exactly as it came, so that none leaves no drift.
        let [old, new] = [step.settings.gravity, gravity].map(|fall| fall * (body.settings.gravity_scale * h) * moves);
        gain[0] = gain[0] - old.with_w(0.0) + new.with_w(0.0);
    }
    for (part, freedom) in [moves, turns].into_iter().enumerate() {
        if climate.damping[part] > 0.0 {
            let kept = libm::expf(-climate.damping[part] * h);
            gain[part] =
                (gain[part].truncate() + climate.flow[part] * freedom * (1.0 - kept)).with_w(gain[part].w * kept);
        }
    }
}
