//! Takes one vehicle through the sub-steps, on a copy of its wheels that stays in the thread's cache.
//!
//! At speed all its rows are soft, and four wheels are solved at once, in one pass. A vehicle that is slow, on a stop or
//! on something light has its wheels solved one by one, in several passes.

use super::Vehicles;
use super::aids::Aid;
use super::bodies::{Bodies, Inertia, Twist};
use super::coupling::{Coupling, Part};
use super::four::{Four, lanes_of};
use super::quad::Quad;
use super::rows::{Maker, Rows};
use super::tyre::Rules;
use super::vehicle::Vehicle;
use super::wheel::Ground;
use crate::base::{BodyIndex, VehicleIndex, bytes_of};
use crate::geometry::set_bits;
use crate::math::{Real, Vec3A, Vec4};
use glam::BVec4A;

/// Passes over wheels that are not soft, and over those that are on a stop or on what is dynamic. They go there and back,
/// and their number must be even: a lopsided sweep can overshoot, which the warm start doubles.
const STIFF_PASSES: [u32; 2] = [2, 4];

#[derive(Default)]
pub(crate) struct Rig {
    vehicle: VehicleIndex,
    slot: u32,
    inertia: Inertia,
    /// Of a sub-step.
    seconds: f32,
    rules: Rules,
    wheel_count: usize,
    quads: Vec<Quad>,
    /// The second touches of a quad's wheels, with its place.
    edges: Vec<(usize, Rows)>,
    couplings: Vec<Coupling>,
    /// For each of those and each quad: the wheels' parts of its force.
    weights: Vec<Vec4>,
    /// Each with the spin that a unit of impulse gives, and its impulse.
    aids: Vec<(Aid, Vec3A, f32)>,
    work: Vec4,
}

impl Rig {
    pub fn load(
        &mut self,
        vehicles: &Vehicles,
        chassis: BodyIndex,
        seconds: f32,
        bodies: &impl Bodies,
        mut slot_of: impl FnMut(BodyIndex) -> u32,
    ) {
        (self.vehicle, self.slot) = (vehicles.of_bodies[chassis], slot_of(chassis));
        let (vehicle, inertia) = (&*vehicles.get(self.vehicle).lock(), bodies.inverse_inertia(self.slot));
        let (def, most_pull) = (&vehicle.setup.def, vehicle.tuning.most_pull);
        self.rules = Rules { has_abs: def.has_abs, has_traction_control: def.has_traction_control, most_pull };
        (self.inertia, self.seconds, self.wheel_count, self.work) =
            (inertia, seconds, vehicle.wheels.len(), Vec4::ZERO);
        self.aids.clear();
        self.aids.extend(vehicle.aids.iter().flatten().map(|&aid| (aid, inertia.angular * aid.axis, 0.0)));
        self.load_wheels(vehicle, &mut Maker { axes: vehicle.going.axes, inertia: &inertia, bodies, slot_of });
        self.couplings.clone_from(&vehicle.couplings);
        self.weights.clear();
        for coupling in &self.couplings {
            self.weights.extend((0..self.quads.len()).map(|quad| coupling.weights(quad)));
        }
    }

    #[inline(always)]
    fn load_wheels(&mut self, vehicle: &Vehicle, maker: &mut Maker<impl Bodies, impl FnMut(BodyIndex) -> u32>) {
        self.quads.clear();
        self.edges.clear();
        for (place, own) in vehicle.wheels.chunks(4).enumerate() {
            let wheels = Four::of(own);
            let grounds = Four(
                [0, 1, 2, 3].map(|lane| own.get(lane).and_then(|wheel| wheel.ground.as_ref()).unwrap_or(&Ground::NONE)),
            );
            self.quads.push(Quad::new(
                &wheels,
                &grounds,
                maker.rows(&wheels, &grounds),
                [4 * place, own.len()],
                self.seconds,
            ));
            if vehicle.edges.iter().any(|edge| edge.0 / 4 == place) {
                let edge = |lane: usize| {
                    vehicle.edges.iter().find(|edge| edge.0 == 4 * place + lane).map_or(&Ground::NONE, |edge| &edge.1)
                };
                self.edges.push((place, maker.rows(&wheels, &Four([0, 1, 2, 3].map(edge)))));
            }
        }
    }

    pub fn warm_start(&self, bodies: &mut impl Bodies) {
        let mut velocity = bodies.velocity(self.slot);
        for quad in &self.quads {
            quad.rows.apply(BVec4A::TRUE, quad.impulse, (&mut velocity, &self.inertia), bodies);
        }
        bodies.set_velocity(self.slot, velocity);
    }

    /// Solves the sub-step that has `done` others before it.
    pub fn push(&mut self, done: u32, bodies: &mut impl Bodies) {
        if done > 0 {
            self.end_sub_step(done, bodies);
        }
        self.couple();
        let mut is_soft = self.edges.is_empty();
        for place in 0..self.quads.len() {
            let compression =
                |wheel: u8| self.quads[usize::from(wheel) / 4].suspension.compression.as_ref()[usize::from(wheel) % 4];
            let partners = Vec4::from_array(self.quads[place].partners.map(compression));
            is_soft &= self.quads[place].begin_sub_step(&self.rules, partners, self.wheel_count as f32, self.seconds);
        }
        let mut velocity = bodies.velocity(self.slot);
        for quad in self.quads.iter_mut() {
            let trial = is_soft.then(|| quad.try_out(velocity, bodies, self.seconds)).filter(|trial| !trial.is_stopped);
            is_soft =
                trial.map(|trial| quad.take_up(&trial, BVec4A::TRUE, (&mut velocity, &self.inertia), bodies)).is_some();
        }
        if is_soft {
            self.aids.iter_mut().for_each(|aid| solve_aid(aid, &mut velocity, self.seconds));
        } else {
            let mut is_hard = !self.edges.is_empty() || self.quads.iter().any(|quad| quad.rows.dynamic != 0);
            let mut pass = 0;
            while pass < STIFF_PASSES[usize::from(is_hard)] {
                is_hard |= self.sweep((done + pass).is_multiple_of(2), &mut velocity, bodies);
                pass += 1;
            }
        }
        bodies.set_velocity(self.slot, velocity);
    }

    /// One pass over the wheels, one by one. Returns whether any is on its stop.
    #[inline(never)]
    fn sweep(&mut self, is_forward: bool, velocity: &mut Twist, bodies: &mut impl Bodies) -> bool {
        let mut is_stopped = false;
        for turn in 0..self.wheel_count {
            let wheel = if is_forward { turn } else { self.wheel_count - 1 - turn };
            let quad = &mut self.quads[wheel / 4];
            let trial = quad.try_out(*velocity, bodies, self.seconds);
            is_stopped |= trial.is_stopped;
            quad.take_up(&trial, lanes_of(1 << (wheel % 4)), (velocity, &self.inertia), bodies);
        }
        for (place, rows) in &self.edges {
            for lane in set_bits(rows.has_ground.bitmask()) {
                self.quads[*place].solve_edge(rows, lane, (velocity, &self.inertia), bodies, self.seconds);
            }
        }
        self.aids.iter_mut().for_each(|aid| solve_aid(aid, velocity, self.seconds));
        is_stopped
    }

    /// Works out what the couplings give each wheel, if all else is as in the last sub-step.
    #[inline(always)]
    fn couple(&mut self) {
        for quad in &mut self.quads {
            (quad.foreseen, quad.coupled) = (2.0 * quad.tyre.rolling.speed - quad.tyre.start, Vec4::ZERO);
        }
        for (coupling, weights) in self.couplings.iter_mut().zip(self.weights.chunks_exact(self.quads.len())) {
            let lead =
                self.quads.iter().zip(weights).fold(Vec4::ZERO, |sum, (quad, &weights)| sum + quad.foreseen * weights);
            let change = coupling.solve((lead.x + lead.y) + (lead.z + lead.w), self.seconds);
            for (quad, weights) in self.quads.iter_mut().zip(weights) {
                quad.foreseen += *weights * change * quad.tyre.inverse_rim_mass;
                quad.coupled += *weights * (coupling.force * self.seconds);
            }
        }
    }

    /// Follows the bodies to where `done` sub-steps have moved them.
    #[inline(always)]
    fn end_sub_step(&mut self, done: u32, bodies: &impl Bodies) {
        let (movement, time) = (bodies.movement(self.slot), self.seconds * done as f32);
        for quad in &mut self.quads {
            self.work += quad.end_sub_step(movement, bodies, time, self.seconds);
        }
        for (place, rows) in &mut self.edges {
            rows.follow(movement, bodies, time);
            let compression = &mut self.quads[*place].suspension.compression;
            *compression = compression.max(rows.level);
        }
        if let Some(coupling) = self.couplings.last().filter(|coupling| coupling.part == Part::Sides) {
            let lead: f32 =
                coupling.ends().map(|(at, share)| share * self.quads[at / 4].tyre.rolling.speed[at % 4]).sum();
            self.work.x += (coupling.force * self.seconds * lead).fmax(0.0);
        }
        if let Some((aid, _, impulse)) = self.aids.last().filter(|(aid, ..)| aid.is_rider) {
            self.work.x += (impulse * aid.axis.dot(bodies.velocity(self.slot).angular)).fmax(0.0);
        }
    }

    /// After the last of so many `sub_steps`.
    pub fn store(&mut self, vehicles: &Vehicles, sub_steps: u32, bodies: &impl Bodies) {
        self.end_sub_step(sub_steps, bodies);
        let vehicle = &mut *vehicles.get(self.vehicle).lock();
        vehicle.couplings.iter_mut().zip(&self.couplings).for_each(|(kept, coupling)| kept.force = coupling.force);
        vehicle.engine_work += f64::from((self.work.x + self.work.y) + (self.work.z + self.work.w));
        for (wheels, quad) in vehicle.wheels.chunks_mut(4).zip(&self.quads) {
            quad.store(wheels, self.seconds, sub_steps);
        }
        let (mut share, mut speed) = (0.0, 0.0);
        for wheel in vehicle.wheels.iter().filter(|wheel| wheel.ground.is_some()) {
            share += wheel.build.share;
            speed += wheel.build.share * (wheel.velocity.x * wheel.steer.x - wheel.velocity.y * wheel.steer.y);
        }
        vehicle.going.speed = if share > 0.0 { speed / share } else { vehicle.going.speed };
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.quads) + bytes_of(&self.edges) + bytes_of(&self.couplings) + bytes_of(&self.weights)
    }
}

#[inline]
fn solve_aid((aid, turn, impulse): &mut (Aid, Vec3A, f32), velocity: &mut Twist, seconds: f32) {
    let (response, most) = (aid.axis.dot(*turn).fmax(f32::MIN_POSITIVE), aid.most_torque * seconds);
    let free = aid.axis.dot(velocity.angular) - response * *impulse;
    let new = ((free.fmax(aid.rates[0]).fmin(aid.rates[1]) - free) / response).fmax(-most).fmin(most);
    velocity.angular += *turn * (new - std::mem::replace(impulse, new));
}
