//! Takes one vehicle through the sub-steps, on a copy of its wheels that stays in the thread's cache.

use super::Vehicles;
use super::aids::Aid;
use super::corner::{Corner, Edge};
use super::coupling::{Coupling, Part};
use super::leverage::{Bodies, Twist};
use super::rows::{Grounds, Maker};
use super::tyre::Rules;
use crate::base::{BodyIndex, VehicleIndex, bytes_of};
use glam::Vec3A;

/// Passes in a sub-step that has a stiff row; any other needs one. They go there and back, and their number must be even:
/// a lopsided sweep can overshoot, which the warm start doubles.
const STIFF_PASSES: u32 = 4;

#[derive(Default)]
pub(crate) struct Rig {
    vehicle: VehicleIndex,
    slot: u32,
    /// Of a sub-step.
    seconds: f32,
    rules: Rules,
    corners: Vec<Corner>,
    edges: Vec<Edge>,
    grounds: Grounds,
    couplings: Vec<Coupling>,
    /// Each with the spin that a unit of impulse gives, and its impulse.
    aids: Vec<(Aid, Vec3A, f32)>,
    work: f32,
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
        let (vehicle, inertia) = (vehicles.get(self.vehicle).lock(), bodies.inverse_inertia(self.slot));
        let (def, most_pull) = (&vehicle.setup.def, vehicle.tuning.most_pull);
        self.rules = Rules { has_abs: def.has_abs, has_traction_control: def.has_traction_control, most_pull };
        (self.seconds, self.work) = (seconds, 0.0);
        self.couplings.clone_from(&vehicle.couplings);
        self.aids.clear();
        self.aids.extend(vehicle.aids.iter().flatten().map(|&aid| (aid, inertia.angular * aid.axis, 0.0)));
        self.corners.clear();
        self.edges.clear();
        self.grounds.clear();
        let mut maker = Maker { axes: vehicle.going.axes, inertia, bodies, slot_of, grounds: &mut self.grounds };
        for (at, wheel) in vehicle.wheels.iter().enumerate() {
            self.corners.push(Corner::new(
                wheel,
                at,
                wheel.ground.as_ref().map(|ground| maker.rows(wheel, ground)),
                seconds,
            ));
        }
        for (at, edge) in &vehicle.edges {
            self.edges.push(Edge { corner: *at, rows: maker.rows(&vehicle.wheels[*at], edge) });
        }
    }

    pub fn warm_start(&self, bodies: &mut impl Bodies) {
        let mut velocity = bodies.velocity(self.slot);
        for corner in &self.corners {
            if let Some(rows) = &corner.rows {
                rows.apply(&self.grounds, &mut velocity, bodies, corner.impulse);
            }
        }
        bodies.set_velocity(self.slot, velocity);
    }

    /// Solves the sub-step that has `done` others before it.
    pub fn push(&mut self, done: u32, bodies: &mut impl Bodies) {
        if done > 0 {
            self.end_sub_step(done, bodies);
        }
        self.couple();
        let Self { slot, seconds, ref rules, ref mut corners, ref edges, ref grounds, ref mut aids, .. } = *self;
        let (count, mut is_stiff) = (corners.len(), !edges.is_empty());
        for at in 0..count {
            let partner = corners[corners[at].partner].suspension.compression;
            corners[at].begin_sub_step(rules, partner);
            is_stiff |= corners[at].tyre.is_stiff(count);
        }
        let mut velocity = bodies.velocity(slot);
        for pass in 0..STIFF_PASSES {
            for turn in 0..count {
                let at = if (done + pass).is_multiple_of(2) { turn } else { count - 1 - turn };
                is_stiff |= corners[at].solve(grounds, &mut velocity, bodies, seconds);
            }
            for edge in edges {
                corners[edge.corner].solve_edge(&edge.rows, grounds, &mut velocity, bodies, seconds);
            }
            aids.iter_mut().for_each(|aid| solve_aid(aid, &mut velocity, seconds));
            if !is_stiff {
                break;
            }
        }
        bodies.set_velocity(slot, velocity);
    }

    /// Works out what the couplings give each wheel, if all else is as in the last sub-step.
    #[inline]
    fn couple(&mut self) {
        for corner in &mut self.corners {
            (corner.foreseen, corner.coupled) = (2.0 * corner.tyre.speed - corner.tyre.start, 0.0);
        }
        for coupling in self.couplings.iter_mut().filter(|coupling| coupling.most > 0.0 || coupling.force != 0.0) {
            let lead = coupling.ends().map(|(at, share)| share * self.corners[at].foreseen).sum();
            let change = coupling.solve(lead, self.seconds);
            for (at, share) in coupling.ends() {
                let corner = &mut self.corners[at];
                corner.foreseen += share * change * corner.tyre.inverse_rim_mass;
                corner.coupled += share * coupling.force * self.seconds;
            }
        }
    }

    /// Follows the bodies to where `done` sub-steps have moved them.
    #[inline]
    fn end_sub_step(&mut self, done: u32, bodies: &impl Bodies) {
        let (movement, time) = (bodies.movement(self.slot), self.seconds * done as f32);
        let ends = self
            .corners
            .iter_mut()
            .map(|corner| corner.end_sub_step(&self.grounds, movement, bodies, [time, self.seconds]));
        let mut work: f32 = ends.sum();
        for Edge { corner, rows } in &mut self.edges {
            rows.follow(&self.grounds, movement, bodies, time);
            let compression = &mut self.corners[*corner].suspension.compression;
            *compression = compression.max(rows.level);
        }
        for coupling in self.couplings.iter().filter(|coupling| coupling.part == Part::Sides) {
            let lead: f32 = coupling.ends().map(|(at, share)| share * self.corners[at].tyre.speed).sum();
            work += (coupling.force * self.seconds * lead).max(0.0);
        }
        let spin = bodies.velocity(self.slot).angular;
        let balance = self.aids.iter().filter(|(aid, ..)| aid.is_rider);
        self.work += work + balance.map(|(aid, _, impulse)| (impulse * aid.axis.dot(spin)).max(0.0)).sum::<f32>();
    }

    /// After the last of so many `sub_steps`.
    pub fn store(&mut self, vehicles: &Vehicles, sub_steps: u32, bodies: &impl Bodies) {
        self.end_sub_step(sub_steps, bodies);
        let vehicle = &mut *vehicles.get(self.vehicle).lock();
        vehicle.couplings.clone_from(&self.couplings);
        vehicle.engine_work += f64::from(self.work);
        let (mut share, mut speed) = (0.0, 0.0);
        for (wheel, corner) in vehicle.wheels.iter_mut().zip(&self.corners) {
            corner.store(wheel, self.seconds, sub_steps);
            if corner.rows.is_some() {
                share += wheel.build.share;
                speed += wheel.build.share * (wheel.velocity.x * wheel.steer.x - wheel.velocity.y * wheel.steer.y);
            }
        }
        vehicle.going.speed = if share > 0.0 { speed / share } else { vehicle.going.speed };
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.corners) + bytes_of(&self.edges) + bytes_of(&self.grounds) + bytes_of(&self.couplings)
    }
}

#[inline]
fn solve_aid((aid, turn, impulse): &mut (Aid, Vec3A, f32), velocity: &mut Twist, seconds: f32) {
    let (response, most) = (aid.axis.dot(*turn).max(f32::MIN_POSITIVE), aid.most_torque * seconds);
    let free = aid.axis.dot(velocity.angular) - response * *impulse;
    let new = ((free.max(aid.rates[0]).min(aid.rates[1]) - free) / response).max(-most).min(most);
    velocity.angular += *turn * (new - std::mem::replace(impulse, new));
}
