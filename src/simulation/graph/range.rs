//! Range: islands far from every observer wait, velocity and all, until one comes near.

use crate::base::{BodyIndex, CloneInPlace, IndexVec, TypedIndex};
use crate::exchange::Activity;
use crate::geometry::Tree;
use crate::math::Bounds;
use crate::simulation::world::{State, World};
use glam::{DVec3, Vec3};

#[derive(CloneInPlace, Default)]
pub(crate) struct Range {
    observers: Vec<DVec3>,
    distance: f64,
    /// The bodies that are out of range.
    waiting: Tree,
    has_changed: bool,
}

impl Range {
    pub(super) fn set_observers(&mut self, observers: &[DVec3], distance: f64) {
        self.has_changed |= self.observers != observers || self.distance != distance;
        observers.clone_into(&mut self.observers);
        self.distance = distance;
    }

    pub(super) fn remember(&mut self, body: BodyIndex, state: &State) -> u32 {
        self.waiting.insert(body.raw(), bounds_of(state))
    }

    /// After the world.
    pub(super) fn shift_origin(&mut self, world: &World, translation: DVec3) {
        self.observers.iter_mut().for_each(|observer| *observer += translation);
        for (body, state) in world.bodies.iter().zip(world.states.iter()) {
            if body.activity == Activity::OutOfRange {
                self.waiting.update_deferred(body.place, bounds_of(state));
            }
        }
        self.waiting.maintain();
    }

    pub(super) fn forget(&mut self, handle: u32) {
        self.waiting.remove(handle);
    }

    /// Follows a waiting body that has been moved.
    pub(super) fn follow(&mut self, handle: u32, state: &State) {
        self.waiting.update(handle, Bounds::around(state.centre(), Vec3::splat(state.radius)));
    }

    /// Whether any part of a ball is in range.
    pub fn includes(&self, centre: DVec3, radius: f32) -> bool {
        let reach = self.distance + f64::from(radius);
        self.observers.is_empty() || self.observers.iter().any(|observer| observer.distance(centre) <= reach)
    }

    pub fn has_observers(&self) -> bool {
        !self.observers.is_empty()
    }

    /// Whether a body keeps its island in the step, given that there are observers.
    pub fn keeps(&self, world: &World, body: BodyIndex) -> bool {
        let state = &world.states[body];
        self.observers.iter().any(|&observer| self.sees(observer, state)) || world.bodies[body].settings.always_simulate
    }

    /// The waiting bodies that are in range, if the observers have changed since the last call.
    pub(super) fn find_bodies_to_resume(&mut self, states: &IndexVec<BodyIndex, State>) -> Vec<BodyIndex> {
        let mut found = Vec::new();
        if !std::mem::take(&mut self.has_changed) || self.waiting.len() == 0 {
            return found;
        }
        self.waiting.maintain();
        if self.observers.is_empty() {
            self.waiting
                .query(&Bounds { min: Vec3::MIN, max: Vec3::MAX }, |body| found.push(BodyIndex::from_raw(body)));
        }
        for &observer in &self.observers {
            let radius = (self.distance as f32).next_up();
            self.waiting.nearest(observer, radius, |body| {
                let body = BodyIndex::from_raw(body);
                found.extend(self.sees(observer, &states[body]).then_some(body));
                radius
            });
        }
        found
    }

    pub(super) fn maintain(&mut self) {
        self.waiting.maintain();
    }

    fn sees(&self, observer: DVec3, state: &State) -> bool {
        observer.distance_squared(state.centre()) <= (self.distance + f64::from(state.radius)).powi(2)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.waiting.heap_bytes()
    }
}

fn bounds_of(state: &State) -> Bounds {
    Bounds::around(state.centre(), Vec3::splat(state.radius))
}
