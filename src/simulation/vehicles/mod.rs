//! Vehicles: wheels that are cast onto the ground, and solved with the contacts. See docs/solver.md, "Vehicles".
//!
//! Before the solve, each vehicle finds its `ground`, and then its `steering`, `drivetrain` and `aids` decide what is
//! asked of the wheels in this step. A `rig` takes that through the sub-steps, in which the `suspension` and the `tyre`
//! of each wheel are constraints.

mod aids;
mod anchor;
mod bodies;
mod chord;
mod coupling;
mod drivetrain;
mod four;
mod ground;
mod quad;
mod resuming;
mod rig;
mod rows;
mod steering;
mod suspension;
mod tuning;
mod tyre;
mod vehicle;
mod wheel;

pub(super) use bodies::{Bodies, Inertia, Twist};
pub(super) use rig::Rig;

use super::collision::BroadPhase;
use super::world::{Link, World};
use crate::base::{
    BodyIndex, CloneInPlace, ColliderIndex, Flaw, Image, IndexVec, TypedIndex, VehicleIndex, ensure, shed_spare_memory,
};
use crate::exchange::{Blow, StepResults, VehicleReport, VehicleWrite};
use crate::jobs::{Locked, PerThread, Team};
use glam::Vec3;
use std::vec::Drain;
use vehicle::Vehicle;

/// Vehicles in a block of work.
const BLOCK: usize = 16;
/// m/s. The wheels follow a greater change that the host makes to the body's velocity, in place of skidding.
const SUDDEN: f32 = 1.0;

#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(crate) struct Vehicles {
    /// The solver writes them through their locks, which no journal would see.
    #[copied]
    list: IndexVec<VehicleIndex, Option<Locked<Vehicle>>>,
    /// It ends at the last chassis.
    of_bodies: IndexVec<BodyIndex, VehicleIndex>,
    wheel_count: usize,
    /// Those that were made or placed since the last step. They find their ground even if they have been put to sleep.
    placed: Vec<BodyIndex>,
    /// Those whose wheels have been lowered in this step.
    #[scratch]
    lowered: Vec<VehicleIndex>,
    #[scratch]
    restless: Vec<BodyIndex>,
    #[scratch]
    links: Vec<Link>,
    #[scratch]
    candidates: PerThread<Vec<ColliderIndex>>,
}

impl Vehicles {
    fn index_of(&self, body: BodyIndex) -> Option<VehicleIndex> {
        self.of_bodies.get(body)?.some()
    }

    /// Whether the body is a chassis.
    pub fn has(&self, body: BodyIndex) -> bool {
        self.index_of(body).is_some()
    }

    fn get(&self, index: VehicleIndex) -> &Locked<Vehicle> {
        self.list[index].as_ref().expect("only living vehicles are named")
    }

    fn get_mut(&mut self, index: VehicleIndex) -> &mut Vehicle {
        self.list[index].as_mut().expect("only living vehicles are named").get_mut()
    }

    /// Returns the chassis.
    pub fn apply(&mut self, world: &mut World, index: VehicleIndex, write: VehicleWrite) -> BodyIndex {
        if let (VehicleWrite::Define(setup), slot @ None) = (&write, self.list.grow_to(index, || None)) {
            *slot = Some(Locked::new(Vehicle::new(setup.clone())));
            *self.of_bodies.grow_to(setup.body, VehicleIndex::default) = index;
            self.wheel_count += setup.wheels.len();
            self.placed.push(setup.body);
        }
        let vehicle = self.get_mut(index);
        let chassis = vehicle.setup.body;
        match write {
            VehicleWrite::Define(setup) => vehicle.redefine(setup),
            VehicleWrite::Control(controls) => vehicle.controls = controls,
            VehicleWrite::Shift(gear) => vehicle.drivetrain.shift(gear, &vehicle.setup),
            VehicleWrite::Destroy => self.remove_body(world, chassis),
        }
        chassis
    }

    /// Like the next four, it does nothing for a body that is no chassis.
    pub fn remove_body(&mut self, world: &mut World, body: BodyIndex) {
        let Some(index) = self.index_of(body) else { return };
        self.wheel_count -= self.get_mut(index).wheels.len();
        (self.list[index], self.of_bodies[body]) = (None, VehicleIndex::NONE);
        world.treads.remove(body);
    }

    /// The body is disabled, or has another motion.
    pub fn lift(&mut self, world: &mut World, body: BodyIndex) {
        if let Some(index) = self.index_of(body) {
            self.get_mut(index).treads.clear();
            world.treads.remove(body);
            self.follow_placing(body);
        }
    }

    /// The host puts the body somewhere.
    pub fn follow_placing(&mut self, body: BodyIndex) {
        if let Some(index) = self.index_of(body)
            && !std::mem::replace(&mut self.get_mut(index).is_placed, true)
        {
            self.placed.push(body);
        }
    }

    /// One of the body's colliders has come, gone or changed its shape.
    pub fn follow_colliders(&mut self, body: BodyIndex) {
        if let Some(index) = self.index_of(body) {
            self.get_mut(index).tuning.outdate();
        }
    }

    /// The host changes the body's velocity.
    pub fn follow_velocity(&mut self, body: BodyIndex, change: Vec3) {
        if let Some(index) = self.index_of(body).filter(|_| change.length() > SUDDEN) {
            self.get_mut(index).takes_up_pace = true;
        }
    }

    /// Readies the awake vehicles that are not ready for this step yet. Returns whether there were any, and then
    /// `drain_restless` follows.
    pub fn lower_wheels(&mut self, team: &Team, world: &mut World, broad_phase: &BroadPhase) -> bool {
        let (first, mut placed) = (self.lowered.len(), std::mem::take(&mut self.placed));
        // Writes may have been taken early, which sorts the list.
        placed.sort_unstable();
        placed.retain(|&body| world.is_dynamic(body) && world.bodies[body].settings.is_enabled);
        let awake = if self.wheel_count > 0 { world.awake.dynamic() } else { &[] };
        for &body in awake.iter().chain(&placed) {
            if let Some(index) = self.index_of(body)
                && !std::mem::replace(&mut self.get_mut(index).is_lowered, true)
            {
                self.lowered.push(index);
            }
        }
        placed.clear();
        self.placed = placed;
        if self.lowered.len() == first {
            return false;
        }
        self.candidates.resize(team.size(), Vec::new);
        team.divide(first..self.lowered.len(), BLOCK, &*self, |thread, range, own| {
            let candidates = &mut own.candidates.get(thread);
            own.lowered[range].iter().for_each(|&index| own.get(index).lock().prepare(world, broad_phase, candidates));
        });
        let mut restless = std::mem::take(&mut self.restless);
        for place in (first..self.lowered.len()).rev() {
            let vehicle = self.get_mut(self.lowered[place]);
            vehicle.enter(world, &mut restless);
            // One that sleeps must be readied again if it wakes, so that its ground does too.
            if !world.bodies[vehicle.setup.body].is_awake() {
                vehicle.is_lowered = false;
                self.lowered.swap_remove(place);
            }
        }
        self.restless = restless;
        true
    }

    /// The bodies that must wake, or stay awake.
    pub fn drain_restless(&mut self) -> Drain<'_, BodyIndex> {
        self.restless.drain(..)
    }

    /// Lists the links that wheels make. Returns whether they are others than before.
    pub fn link(&mut self, world: &mut World) -> bool {
        let mut links = std::mem::take(&mut self.links);
        links.clear();
        for place in 0..self.lowered.len() {
            let vehicle = self.get_mut(self.lowered[place]);
            let chassis = vehicle.setup.body;
            if world.bodies[chassis].is_awake() {
                let grounds =
                    vehicle.treads.iter().filter(|tread| tread.bears && world.bodies[tread.ground].can_move());
                links.extend(grounds.map(|tread| tread.ground).chain([BodyIndex::NONE]).map(|ground| Link {
                    bodies: [chassis, ground],
                    id: 0,
                    colour: 0,
                    class: 0,
                    holds: [true, world.is_dynamic(ground)],
                }));
            }
        }
        self.links = std::mem::replace(&mut world.treads.links, links);
        self.links != world.treads.links
    }

    /// After the sub-steps: the blows by which wheels have broken what they are on.
    pub fn find_breaks(&mut self, world: &World, blows: &mut Vec<Blow>) {
        for place in 0..self.lowered.len() {
            blows.extend(self.get_mut(self.lowered[place]).breaks(world));
        }
    }

    /// Ends the step, once it is known who has fallen asleep.
    pub fn report(&mut self, world: &World, output: &mut StepResults) {
        for place in 0..self.lowered.len() {
            let index = self.lowered[place];
            let vehicle = self.get_mut(index);
            vehicle.is_lowered = false;
            output.vehicles.push(VehicleReport { vehicle: index, gauges: vehicle.report(world, &mut output.wheels) });
        }
        self.lowered.clear();
    }

    /// Only a step empties the list of those that were placed, and a slot is listed each time that it is used.
    pub fn drop_repeated_placings(&mut self) {
        self.placed.sort_unstable();
        self.placed.dedup();
    }

    fn audit(&self) -> Result<(), Flaw> {
        let chassis = |index| Some(self.list.get(index)?.as_ref()?.lock().setup.body);
        let is_own = |body| self.index_of(body).is_none_or(|index| chassis(index) == Some(body));
        ensure(self.of_bodies.indices().all(is_own), "a vehicle is on another body")
    }

    pub fn trim(&mut self) {
        let (vehicles, bodies) =
            (self.list.iter().rposition(Option::is_some), self.of_bodies.iter().rposition(|own| own.some().is_some()));
        self.list.truncate(vehicles.map_or(0, |last| last + 1));
        self.of_bodies.truncate(bodies.map_or(0, |last| last + 1));
        shed_spare_memory(self);
    }

    pub fn heap_bytes(&self) -> usize {
        self.list.heap_bytes() + self.of_bodies.heap_bytes() + self.wheel_count * size_of::<wheel::Wheel>()
    }
}
