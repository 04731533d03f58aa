//! Range: islands far from every observer wait, velocity and all, until one comes near.

use crate::base::limits::MAX_OBSERVERS;
use crate::base::{BodyIndex, CloneInPlace, Image, IndexVec, TypedIndex, bytes_of};
use crate::exchange::Activity;
use crate::geometry::Tree;
use crate::math::{Bounds, Real};
use crate::simulation::world::{State, World};
use glam::{DVec3, Vec3};

const _: () = assert!(MAX_OBSERVERS <= 1 << u16::BITS, "a witness must fit");

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Range {
    observers: Vec<DVec3>,
    /// Each observer's item and handle are its index.
    observer_tree: Tree,
    distance: f64,
    /// The observer that last had each body in range. It most likely still has, which saves a search.
    #[scratch]
    witnesses: IndexVec<BodyIndex, u16>,
    /// The bodies that are out of range.
    waiting: Tree,
    has_changed: bool,
}

impl Range {
    pub(super) fn set_observers(&mut self, observers: &[DVec3], distance: f64) {
        self.has_changed |= self.distance != distance;
        self.distance = distance;
        if self.observers != observers {
            observers.clone_into(&mut self.observers);
            self.has_changed = true;
            self.file_observers();
        }
    }

    /// With the distance that they see.
    pub fn observers(&self) -> (&[DVec3], f64) {
        (&self.observers, self.distance)
    }

    /// Has the next step look for the waiting bodies that are in range.
    pub(super) fn look_again(&mut self) {
        self.has_changed = true;
    }

    fn file_observers(&mut self) {
        let points = (0..).zip(self.observers.iter().map(|&observer| Bounds::around(observer, Vec3::ZERO)));
        if self.observer_tree.len() == self.observers.len() {
            points.for_each(|(handle, point)| self.observer_tree.update_deferred(handle, point));
            self.observer_tree.maintain();
        } else {
            self.observer_tree.fill(points);
        }
    }

    pub(super) fn remember(&mut self, body: BodyIndex, state: &State) -> u32 {
        self.waiting.insert(body.raw(), bounds_of(state))
    }

    /// After the world.
    pub(super) fn shift_origin(&mut self, world: &World, translation: DVec3) {
        self.observers.iter_mut().for_each(|observer| *observer += translation);
        self.file_observers();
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
        self.observers.is_empty() || self.find_witness(centre, radius).is_some()
    }

    fn find_witness(&self, centre: DVec3, radius: f32) -> Option<u16> {
        let (mut found, reach) = (None, ((self.distance + f64::from(radius)) as f32).next_up());
        self.observer_tree.nearest(centre, reach, |observer| {
            found = self.sees(self.observers[observer as usize], centre, radius).then_some(observer as u16);
            if found.is_some() { -1.0 } else { reach }
        });
        found
    }

    pub fn has_observers(&self) -> bool {
        !self.observers.is_empty()
    }

    /// Whether a body keeps its island in the step, given that there are observers.
    pub(super) fn keeps(&mut self, world: &World, body: BodyIndex) -> bool {
        let (centre, radius) = (world.states[body].centre(), world.states[body].radius);
        let last = self.observers.get(self.witnesses.get(body).map_or(0, |&witness| witness.into()));
        if last.is_some_and(|&last| self.sees(last, centre, radius)) || world.bodies[body].settings.always_simulate {
            return true;
        }
        let witness = self.find_witness(centre, radius);
        witness.map(|witness| *self.witnesses.grow_to(body, || 0) = witness).is_some() || world.gripped.contains(&body)
    }

    /// How many searches `find_bodies_to_resume` must make: none unless the observers have changed since the last call.
    pub(super) fn take_due_searches(&mut self) -> usize {
        if !std::mem::take(&mut self.has_changed) || self.waiting.len() == 0 {
            return 0;
        }
        self.waiting.maintain();
        self.observers.len().max(1)
    }

    /// Adds the waiting bodies that one observer has in range, or all if there is none.
    pub(super) fn find_bodies_to_resume(&self, observer: usize, world: &World, found: &mut Vec<BodyIndex>) {
        let Some(&observer) = self.observers.get(observer) else {
            let everywhere = Bounds { min: Vec3::MIN, max: Vec3::MAX };
            return self.waiting.query(&everywhere, |body| found.push(BodyIndex::from_raw(body)));
        };
        let radius = (self.distance as f32).next_up();
        self.waiting.nearest(observer, radius, |body| {
            let body = BodyIndex::from_raw(body);
            found.extend(self.sees(observer, world.states[body].centre(), world.states[body].radius).then_some(body));
            radius
        });
    }

    pub(super) fn maintain(&mut self) {
        self.waiting.maintain();
    }

    fn sees(&self, observer: DVec3, centre: DVec3, radius: f32) -> bool {
        observer.distance_squared(centre) <= (self.distance + f64::from(radius)).squared()
    }

    pub(super) fn trim(&mut self, world: &mut World) {
        self.waiting.trim(|body, handle| world.bodies[BodyIndex::from_raw(body)].place = handle);
        self.witnesses = IndexVec::new();
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let observers = bytes_of(&self.observers) + self.observer_tree.heap_bytes() + self.witnesses.heap_bytes();
        observers + self.waiting.heap_bytes()
    }
}

fn bounds_of(state: &State) -> Bounds {
    Bounds::around(state.centre(), Vec3::splat(state.radius))
}
