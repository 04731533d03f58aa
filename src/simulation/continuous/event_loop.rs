//! Takes the step's events in order of time. It only reads the world, and keeps the bodies' new paths in the timeline.

use super::impact::Impact;
use super::members::Member;
use super::outcome::Outcome;
use super::path::Flight;
use super::queue::Queue;
use super::search::{Event, Lists, Scope, Search};
use super::timeline::{Redirect, Timeline};
use crate::base::BodyIndex;
use crate::jobs::{PerThread, Team};
use crate::math::{Real, SLOP};
use crate::simulation::collision::Collision;
use crate::simulation::mechanisms::Mechanisms;
use crate::simulation::outputs::Outputs;
use crate::simulation::world::World;
use glam::Vec3;

/// Searches in a block of work.
const BLOCK: usize = 8;
/// A body whose new velocity takes it less far from its path than this keeps the path: in metres, and as a share of its
/// thickness. It is under what a sweep allows.
const ASTRAY: [f32; 2] = [0.04 * SLOP, 0.04];
/// So many rounds of bouncing in an impact cost another update. Else jammed bouncy bodies would stall the step.
const ROUNDS_IN_AN_UPDATE: u32 = 4;

#[derive(Default)]
pub(super) struct EventLoop {
    pub timeline: Timeline,
    pub outcome: Outcome,
    queue: Queue,
    impact: Option<Box<Impact>>,
    rerouted: Vec<(BodyIndex, Scope)>,
    pub lists: PerThread<Lists>,
    found: Outputs<Event>,
}

impl EventLoop {
    /// Sweeps the `fast` bodies and the pairs that `collision` asks for, and takes the events until none is left.
    pub fn run(
        &mut self,
        team: &Team,
        world: &World,
        collision: &Collision,
        mechanisms: &Mechanisms,
        fast: &[BodyIndex],
    ) {
        self.find_first_events(team, world, collision, fast);
        while let Some(event) = self.queue.pop() {
            self.take_event(world, collision, mechanisms, &event);
        }
        if let Some(impact) = &mut self.impact {
            impact.breakage.end_step();
            impact.giving_way.end_step();
        }
    }

    /// Searches, in parallel, the paths that the sub-steps left.
    fn find_first_events(&mut self, team: &Team, world: &World, collision: &Collision, fast: &[BodyIndex]) {
        let pairs = collision.pairs_to_sweep();
        for &body in fast {
            let path = self.timeline.enter(world, collision, body).flight.path;
            self.timeline.note_strays(world, body, &path);
        }
        let (search, count) = (Search { world, collision, timeline: &self.timeline }, fast.len() + pairs.len());
        self.lists.resize(team.size(), Lists::default);
        self.found.reset(count.div_ceil(BLOCK));
        team.run(count.div_ceil(BLOCK), &|thread, block| {
            let (mut found, mut lists) = (self.found.block(block), self.lists.get(thread));
            found.extend((block * BLOCK..count.min((block + 1) * BLOCK)).filter_map(|job| match fast.get(job) {
                Some(&body) if world.is_dynamic(body) => search.along_path(body, 0.0, Scope::OwnPairs, &mut lists),
                Some(_) => None,
                None => search.along_pair(pairs[job - fast.len()], &mut lists),
            }));
        });
        self.found.drain(|event| self.queue.push(event));
    }

    fn take_event(&mut self, world: &World, collision: &Collision, mechanisms: &Mechanisms, event: &Event) {
        let Event { time, bodies: [body, other], .. } = *event;
        let [is_current, is_other_current] =
            [0, 1].map(|at| self.timeline.version(event.bodies[at]) == event.versions[at]);
        if !is_current {
            return;
        }
        // Each event spends an update of a body that has one left, so the stage ends.
        if self.timeline.is_spent(body) && !self.spend_update(world, collision, other, time) {
            return self.search_on(world, collision, body, time, Scope::All);
        }
        let timeline = &mut self.timeline;
        if let Some(hit) = event.hit.filter(|_| is_other_current) {
            let mut impact = self.impact.take().unwrap_or_default();
            impact.solve(Search { world, collision, timeline }, mechanisms, &hit, time);
            for &((collider, _), blow) in impact.giving_way.broken() {
                let breach = (collider, world.colliders[blow.colliders[1]].body);
                timeline.breaches.open(breach, &world.bodies, &world.joints);
                self.outcome.breaks.push(blow);
            }
            self.apply_impact(world, collision, &impact, body);
            self.impact = Some(impact);
            self.outcome.struck.push(hit.colliders);
            return;
        }
        if is_other_current && other != body && timeline.flight(world, collision, other).path.is_vague {
            timeline.reroute(world, collision, other, time, Redirect::default());
            self.search_on(world, collision, other, time, Scope::All);
        }
        let entry = self.timeline.enter(world, collision, body);
        let (path, was_spent) = (entry.flight.path, entry.is_spent());
        entry.updates += 1;
        if !was_spent && (entry.is_spent() || path.is_vague || path.end <= time) {
            let redirect = Redirect { may_be_vague: other == body, ..Redirect::default() };
            self.timeline.reroute(world, collision, body, time, redirect);
        }
        self.search_on(world, collision, body, time, Scope::All);
    }

    /// Returns whether the body goes on. If that was its last update, it stops.
    fn spend_update(&mut self, world: &World, collision: &Collision, body: BodyIndex, time: f32) -> bool {
        if !world.is_dynamic(body) || self.timeline.is_spent(body) {
            return false;
        }
        self.timeline.enter(world, collision, body).updates += 1;
        if self.timeline.is_spent(body) {
            self.timeline.reroute(world, collision, body, time, Redirect::default());
            self.search_on(world, collision, body, time, Scope::All);
        }
        !self.timeline.is_spent(body)
    }

    fn search_on(&mut self, world: &World, collision: &Collision, body: BodyIndex, time: f32, scope: Scope) {
        let search = Search { world, collision, timeline: &self.timeline };
        if let Some(event) = search.along_path(body, time, scope, self.lists.get_mut(0)) {
            self.queue.push(event);
        }
    }

    /// `finder` is the body whose search found the hit.
    fn apply_impact(&mut self, world: &World, collision: &Collision, impact: &Impact, finder: BodyIndex) {
        let (time, mut rerouted) = (impact.time, std::mem::take(&mut self.rerouted));
        self.timeline.enter(world, collision, finder).updates += impact.system.rounds / ROUNDS_IN_AN_UPDATE;
        for (place, (member, node)) in impact.members.iter().zip(&impact.system.nodes).enumerate() {
            let Member { body: index, pose, yields, .. } = *member;
            let search = Search { world, collision, timeline: &self.timeline };
            let (gained, keeps_path) = (impact.speed_gained(search, place), impact.keeps_path(search, place));
            let (velocity, spin, shift) =
                (node.velocity.linear.as_vec3(), node.velocity.angular.as_vec3(), node.shift.as_vec3());
            if index != finder && !(yields && (gained > 0.0 || shift != Vec3::ZERO)) {
                continue;
            }
            let (body, entry) = (&world.bodies[index], self.timeline.enter(world, collision, index));
            let (path, left) = (entry.flight.path, world.seconds - time);
            (entry.flight, entry.is_changed) = (Flight { path, time, velocity, spin, rotation: pose.rotation }, true);
            let change = velocity - path.velocity_at(time);
            let astray = gained.fmax(change.length()) * left + shift.length();
            let is_on_path = keeps_path || astray <= ASTRAY[0].fmin(ASTRAY[1] * body.thickness);
            if is_on_path && index != finder && !path.is_vague {
                continue;
            }
            // What was held up until now falls freely if it is thrown up. Otherwise it would rise for nothing.
            let fall = world.free_fall_of(index);
            let acceleration = (-change.dot(fall) > 0.5 * left * fall.length_squared()).then_some(fall);
            let redirect = Redirect { shift, acceleration, may_be_vague: false };
            self.timeline.reroute(world, collision, index, time, redirect);
            // As in a whole step, a short move is left to the next step's contacts. But a bounce is never put off.
            let way = (velocity.length() + spin.length() * body.lever) * left;
            let is_short = index != finder && !impact.bounces() && way < 0.5 * body.thickness;
            rerouted.push((index, if is_short { Scope::Ground } else { Scope::All }));
        }
        self.outcome.note_impulses(world, impact);
        rerouted.drain(..).for_each(|(body, scope)| self.search_on(world, collision, body, time, scope));
        self.rerouted = rerouted;
    }
}
