//! Finds the velocities that keep contacts and joints satisfied, and moves the awake bodies through a step.
//! `docs/solver.md` derives the methods, and `sub_steps` is the place to begin reading.
//!
//! Islands are solved in *groups*. A small group is one block of work: a single thread takes it from set-up to
//! write-back while it sits in that core's cache, with no barrier. A group too large for that is shared by the whole
//! team, one colour at a time. Either way each body meets its constraints in the order of their colours, so the
//! choice does not change a bit.

mod bodies;
mod constraint;
mod contact;
mod direct;
mod dwell;
mod effort;
mod floating;
mod group;
mod group_link;
mod hubs;
mod input;
mod integration;
mod joint;
mod kinds;
mod lean;
mod limits;
mod passes;
mod rotation;
mod schedule;
mod slots;
mod softness;
mod step;
mod sub_steps;
#[cfg(test)]
mod tests;
mod wheels;
mod write_back;

pub(super) use dwell::{DWELLS_PER_SLEEP, Dwell};
pub(super) use effort::{Effort, MAX_EFFORT, grant};
pub(super) use group::Group;
pub(super) use group_link::{GroupLink, Role};
pub(super) use input::{SolverInput, SolverOutput};
pub(super) use limits::{is_within_limits, is_within_world};

use super::outputs::Outputs;
use super::world::State;
use crate::base::{CloneInPlace, Image};
use crate::jobs::{AtomicRecords, Owners, PerThread, Team};
use crate::math::Real;
use crate::math::lanes::BATCH;
use kinds::ConstraintOwners;
use std::time::Duration;
use sub_steps::Workspace;
use write_back::{BodyRecords, Outcome, WriteBack};

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Solver {
    #[scratch]
    workspaces: PerThread<Workspace>,
    /// Which batch of which group may write each record.
    body_owners: Owners,
    constraint_owners: ConstraintOwners,
    #[scratch]
    outcomes: Outputs<Outcome>,
    #[scratch]
    scratch_bytes: usize,
}

impl Solver {
    /// Solves and moves the bodies of `groups`. Returns the share of the time that went into moving them.
    pub fn solve(&mut self, team: &Team, groups: &mut [Group], input: SolverInput, output: SolverOutput) -> f64 {
        self.workspaces.resize(team.size(), Workspace::default);
        self.arrange(team, groups, &input, output.states);
        let mut joints = output.joints.for_solver();
        let write_back = WriteBack { input: &input, moves: AtomicRecords::new(output.moves), outcomes: &self.outcomes };

        // The `outer` team takes the wanted groups side by side, or else the `inner` one shares each of them.
        let mut solve = |outer: &Team, inner: Option<&Team>, range, is_wanted: &(dyn Fn(&Group) -> bool + Sync)| {
            let bodies = BodyRecords {
                states: self.body_owners.share(output.states),
                leans: self.body_owners.share(output.leans),
                dwells: self.body_owners.share(output.dwells),
                efforts: self.body_owners.share(output.efforts),
            };
            let constraints = self.constraint_owners.share(output.contacts, &mut joints);
            outer.divide(range, 1, (bodies, constraints), |thread, range, (bodies, constraints)| {
                let (group, solo) = (&groups[range.start], Team::solo());
                let is_due = || !input.is_rehearsal || group.bodies.iter().any(|&body| input.bodies[body].is_cold);
                if is_wanted(group) && is_due() {
                    self.workspaces.get(thread).solve(inner.unwrap_or(&solo), group, &write_back, bodies, constraints);
                }
            });
        };
        let weight: usize = groups.iter().map(|group| group.weight as usize).sum();
        let is_shared = |group: &Group| group.is_large && 2 * team.size() * group.weight as usize > weight;
        for index in (0..groups.len()).filter(|&index| is_shared(&groups[index])) {
            solve(&Team::solo(), Some(team), index..index + 1, &is_shared);
        }
        solve(team, None, 0..groups.len(), &|group| !is_shared(group));

        self.outcomes.drain(|outcome| match outcome {
            Outcome::Fast(body) => output.fast.push(body),
            Outcome::Failed(body) => output.failed.push(body),
            Outcome::Strained => *output.must_regroup = true,
        });
        self.take_integration_share()
    }

    /// Sorts the groups into batches and notes which batch owns what, unless they are as in the last step.
    fn arrange(&mut self, team: &Team, groups: &mut [Group], input: &SolverInput, states: &[State]) {
        let mut blocks = 0;
        for group in groups.iter_mut() {
            group.first_block = blocks;
            blocks += group.bodies.len().div_ceil(slots::BODY_BLOCK);
        }
        self.outcomes.reset(blocks);
        if !groups.iter().all(Group::is_arranged) {
            team.for_chunks(groups, 1, |thread, _, group| {
                group[0].arrange(states, input, &mut self.workspaces.get(thread).sorter);
            });
        } else if self.body_owners.group_count() == groups.len() {
            return;
        }
        self.body_owners.clear();
        for group in &*groups {
            self.body_owners.add_group(group.bodies.chunks(BATCH).map(|bodies| bodies.iter().copied()));
        }
        self.constraint_owners.assign(groups, input.mechanisms);
    }

    /// After `solve`: visits the bodies that were near fluids, in no set order.
    pub fn drain_afloat(&mut self, visit: impl FnMut(floating::Afloat)) {
        self.workspaces.iter_mut().flat_map(|workspace| workspace.floating.outcomes.drain(..)).for_each(visit);
    }

    fn take_integration_share(&mut self) -> f64 {
        let (mut integration, mut whole) = (Duration::ZERO, Duration::from_nanos(1));
        self.scratch_bytes = self.body_owners.heap_bytes() + self.constraint_owners.heap_bytes();
        for workspace in self.workspaces.iter_mut() {
            integration += std::mem::take(&mut workspace.integration_time);
            whole += std::mem::take(&mut workspace.whole_time);
            self.scratch_bytes += workspace.heap_bytes();
        }
        integration.div_duration_f64(whole).fmin(1.0)
    }

    pub fn heap_bytes(&self) -> usize {
        self.scratch_bytes
    }
}
