//! Chooses the mechanisms to close, and closes them side by side. Each sees the others where the step left them.

use super::closing::{Closer, Correction, Setting, is_open};
use super::search::Search;
use super::timeline::Timeline;
use crate::base::BodyIndex;
use crate::jobs::{PerThread, Team};
use crate::math::{SimdLevel, WithW};
use crate::simulation::collision::Collision;
use crate::simulation::mechanisms::{Mechanism, Mechanisms};
use crate::simulation::outputs::Outputs;
use crate::simulation::world::World;

/// Metres. One of a crowd is closed if a joint is open by more: in any step, and as it falls asleep.
const WIDEST_IN_CROWD: [f32; 2] = [0.008, 0.0009];
/// Mechanisms in a block of work. Most are only looked at.
const BLOCK: usize = 4;

/// The parts of the simulation that closing uses.
pub(crate) struct Closing<'a> {
    pub team: &'a Team,
    pub level: SimdLevel,
    pub world: &'a mut World,
    pub collision: &'a Collision,
    pub mechanisms: &'a Mechanisms,
}

#[derive(Default)]
pub(super) struct Closers {
    /// The first body of each mechanism that is to be looked at, and whether it was struck.
    listed: Vec<(BodyIndex, bool)>,
    closers: PerThread<Box<Closer>>,
    corrections: Outputs<Correction>,
}

impl Closers {
    /// Closes the mechanisms that impacts have moved, and those of a crowd that are wide open.
    pub fn close(&mut self, closing: Closing, timeline: &Timeline) {
        let changed = timeline.entries.iter().filter(|entry| entry.is_changed);
        let struck = changed.filter_map(|entry| closing.mechanisms.of(entry.body)).filter(|one| !one.is_lattice);
        self.listed.extend(struck.map(|one| (one.bodies[0], true)));
        if closing.mechanisms.is_crowded {
            self.listed.extend(closing.mechanisms.all().iter().map(|one| (one.bodies[0], false)));
        }
        self.close_listed(closing, timeline, WIDEST_IN_CROWD[0]);
    }

    /// The `bodies` are about to sleep, and would show what their springs have given for good.
    pub fn close_for_sleep(&mut self, closing: Closing, timeline: &Timeline, bodies: &[BodyIndex]) {
        let is_first = |&body: &BodyIndex| closing.mechanisms.of(body).is_some_and(|one| one.bodies[0] == body);
        self.listed.extend(bodies.iter().copied().filter(is_first).map(|body| (body, false)));
        self.close_listed(closing, timeline, WIDEST_IN_CROWD[1]);
    }

    fn close_listed(&mut self, closing: Closing, timeline: &Timeline, widest_in_crowd: f32) {
        let Closing { team, level, world, collision, mechanisms } = closing;
        if self.listed.is_empty() {
            return;
        }
        self.listed.sort_unstable_by_key(|&(body, is_struck)| (body, !is_struck));
        self.listed.dedup_by_key(|entry| entry.0);
        self.closers.resize(team.size(), Box::default);
        self.corrections.reset(self.listed.len().div_ceil(BLOCK));
        let setting = Setting { level, search: Search { world, collision, timeline }, mechanisms, widest_in_crowd };
        team.for_chunks(&mut self.listed, BLOCK, |thread, first, listed| {
            for &(body, is_struck) in &*listed {
                let mechanism: &Mechanism = mechanisms.of(body).expect("a body of a mechanism");
                if is_struck || is_open(world, mechanism, widest_in_crowd) {
                    self.closers.get(thread).close(setting, mechanism, &mut self.corrections.block(first / BLOCK));
                }
            }
        });
        self.listed.clear();
        self.corrections.drain(|correction| match correction {
            Correction::State(body, centre, velocities) => world.correct_state(body, Some(centre), velocities),
            Correction::Reaction(joint, parts) => world.joints.reactions[joint] = parts.map(|part| part.with_w(0.0)),
        });
    }
}
