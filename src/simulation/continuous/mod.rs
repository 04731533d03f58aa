//! Continuous collision: the impacts that the sub-steps could not be trusted with, each solved at its instant.
//!
//! The sub-steps leave every body a path. Those of fast bodies, and of pairs whose contacts do not cover their motion,
//! are swept. What they run into becomes an event, and events are taken in order of time: the impact is solved, the
//! bodies that it moved go on from there for the rest of the step, and their new paths are swept in turn. No body is
//! put where it has not been swept to. `docs/solver.md`, "The continuous stage", has the whole method.

mod breakage;
mod closers;
mod closing;
mod crossings;
mod event_loop;
mod giving_way;
mod impact;
mod impulses;
mod joint_rows;
mod manifolds;
mod members;
mod outcome;
mod path;
mod queue;
mod rows;
mod rules;
mod search;
mod timeline;

pub(super) use closers::Closing;
pub(super) use outcome::ImpactPoint;

use super::collision::{Collision, Crossing};
use super::graph::Activities;
use super::mechanisms::Mechanisms;
use super::world::{Move, World};
use crate::base::{BodyIndex, CloneInPlace, Image, bytes_of};
use crate::exchange::Blow;
use crate::jobs::Team;
use closers::Closers;
use crossings::Crossings;
use event_loop::EventLoop;
use search::Search;
use std::vec::Drain;

/// It holds nothing between steps.
#[derive(CloneInPlace, Default, Image)]
pub(super) struct Continuous {
    /// The bodies that moved far enough to pass through something.
    #[scratch]
    fast: Vec<BodyIndex>,
    #[scratch]
    events: EventLoop,
    #[scratch]
    crossings: Crossings,
    #[scratch]
    closers: Closers,
}

impl Continuous {
    /// For the solver to fill: a record for each of `count` awake dynamic bodies, and the list of fast ones.
    pub fn solver_records(&mut self, count: usize) -> (&mut [Move], &mut Vec<BodyIndex>) {
        self.events.timeline.moves.resize(count, bytemuck::Zeroable::zeroed());
        (&mut self.events.timeline.moves, &mut self.fast)
    }

    pub fn fast_bodies(&mut self) -> &mut Vec<BodyIndex> {
        &mut self.fast
    }

    /// Whether this step needs the stage. If so, `solve_impacts`, `apply` and `finish` must follow.
    pub fn has_work(&mut self, world: &World, collision: &Collision, mechanisms: &Mechanisms) -> bool {
        if !world.settings.enable_continuous {
            self.fast.clear();
        }
        let has_sweeps = !self.fast.is_empty() || !collision.pairs_to_sweep().is_empty();
        has_sweeps || !collision.convoys().passing().is_empty() || mechanisms.is_crowded
    }

    /// Works out every body's real way through the step, and the sensors that it crossed.
    pub fn solve_impacts(&mut self, team: &Team, world: &World, collision: &Collision, mechanisms: &Mechanisms) {
        self.events.run(team, world, collision, mechanisms, &self.fast);
        self.fast.clear();
        if world.colliders.has_sensors() && world.settings.enable_continuous {
            collision
                .convoys()
                .passing()
                .iter()
                .for_each(|&body| _ = self.events.timeline.enter(world, collision, body));
            self.crossings.find(team, Search { world, collision, timeline: &self.events.timeline }, &self.events.lists);
        }
    }

    /// The bodies that an impact has moved.
    pub fn struck(&self) -> impl Iterator<Item = BodyIndex> {
        self.events.timeline.entries.iter().filter(|entry| entry.is_changed).map(|entry| entry.body)
    }

    /// Puts the bodies where their ways end, and wakes the sleepers among them. Those that left the limits have
    /// `failed`.
    pub fn apply(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        failed: &mut Vec<BodyIndex>,
    ) {
        for entry in self.events.timeline.entries.iter().filter(|entry| entry.is_changed) {
            if !outcome::land(world, collision, activities, entry) {
                failed.push(entry.body);
            }
        }
        self.events.outcome.apply(world, collision);
    }

    /// Closes the joints that have come open, and forgets the step's paths.
    pub fn finish(&mut self, closing: Closing) {
        self.closers.close(closing, &self.events.timeline);
        self.events.timeline.clear();
    }

    /// Closes the joints of those `bodies`, which are about to sleep, whose mechanisms are in a crowd.
    pub fn close_joints_for_sleep(&mut self, closing: Closing, bodies: &[BodyIndex]) {
        if closing.mechanisms.is_crowded {
            self.closers.close_for_sleep(closing, &self.events.timeline, bodies);
        }
    }

    pub fn take_impact_points(&mut self) -> impl Iterator<Item = ImpactPoint> {
        self.events.outcome.points.drain(..)
    }

    /// The blows that broke a collider, in order.
    pub fn take_breaks(&mut self) -> impl Iterator<Item = Blow> {
        self.events.outcome.breaks.drain(..)
    }

    /// The first of each sensor and solid in the step, in order.
    pub fn take_crossings(&mut self) -> Drain<'_, Crossing> {
        self.crossings.take()
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.events.timeline.moves)
    }
}
