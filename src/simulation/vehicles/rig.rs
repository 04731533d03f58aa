//! Takes one vehicle through the sub-steps, on a copy of its wheels that stays in the thread's cache.

use super::Vehicles;
use super::aids::Aid;
use super::coupling::{Coupling, Part};
use super::leverage::{Bodies, Inertia, Leverage, Twist};
use super::suspension::Suspension;
use super::tyre::{Rules, Traction};
use super::wheel::{Ground, Wheel};
use crate::base::{BodyIndex, VehicleIndex, bytes_of};
use glam::{Mat3A, Vec2, Vec3A, Vec3Swizzles};
use std::f32::consts::TAU;

/// Passes in a sub-step in which a wheel is on its stop or is stuck. Any other needs one, since all its rows are soft.
const STIFF_PASSES: u32 = 3;

/// A wheel's three rows: ahead, sideways, and out of the ground.
#[derive(Clone, Copy, Default)]
struct Rows {
    chassis: Leverage,
    /// The diagonal of the response, and its last column.
    response: [Vec3A; 2],
    pace: Vec3A,
    /// What it is to be stretched by, if it has an anchor; and the speed that takes that back in this sub-step.
    stretch: Option<Vec2>,
    bias: Vec2,
    /// The ground's level as the step began and as the sub-step did, and its rise for each metre along the normal.
    levels: [f32; 2],
    steepness: f32,
    /// Its place in `Rig::grounds`, if the ground is dynamic.
    ground: Option<u8>,
}

#[derive(Clone, Copy, Default)]
struct Corner {
    rows: Option<Rows>,
    suspension: Suspension,
    tyre: Traction,
    partner: usize,
    /// The sub-step's.
    impulse: Vec3A,
    coupled: f32,
    /// The speed that the wheel is expected to end the sub-step with.
    foreseen: f32,
    /// Over the step.
    load: f32,
    rolled: f32,
}

#[derive(Default)]
pub(crate) struct Rig {
    vehicle: VehicleIndex,
    slot: u32,
    /// Of a sub-step.
    seconds: f32,
    rules: Rules,
    corners: Vec<Corner>,
    grounds: Vec<(u32, Leverage)>,
    couplings: Vec<Coupling>,
    /// Each with the spin that a unit of impulse gives, and its impulse.
    aids: [Option<(Aid, Vec3A, f32)>; 2],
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
        (self.vehicle, self.slot, self.seconds, self.work) =
            (vehicles.of_bodies[chassis], slot_of(chassis), seconds, 0.0);
        let (vehicle, inertia) = (vehicles.get(self.vehicle).lock(), bodies.inverse_inertia(self.slot));
        let (def, most_pull) = (&vehicle.setup.def, vehicle.tuning.most_pull);
        self.rules = Rules { has_abs: def.has_abs, has_traction_control: def.has_traction_control, most_pull };
        self.couplings.clone_from(&vehicle.couplings);
        self.aids = vehicle.aids.map(|aid| aid.map(|aid| (aid, inertia.angular * aid.axis, 0.0)));
        self.corners.clear();
        self.grounds.clear();
        for (at, wheel) in vehicle.wheels.iter().enumerate() {
            let mut corner = Corner { partner: wheel.build.partner.map_or(at, usize::from), ..Corner::default() };
            let (mut velocity, mut response) = (wheel.velocity, Vec3A::ZERO);
            if let Some(ground) = &wheel.ground {
                let (axes, slot) =
                    (axes_of(wheel, ground, &vehicle.going.axes), ground.is_dynamic.then(|| slot_of(ground.body)));
                let rows = self.rows(
                    wheel,
                    ground,
                    (&axes, vehicle.going.axes[2]),
                    &inertia,
                    slot.map(|slot| (slot, bodies.inverse_inertia(slot))),
                );
                velocity = axes.mul_transpose_vec3a(ground.velocity).xy();
                response = rows.response[0] * Vec3A::new(1.0, 1.0, (seconds * rows.steepness).powi(2));
                (corner.rows, corner.impulse) = (Some(rows), wheel.force * seconds);
            }
            corner.suspension = Suspension::new(wheel.build.spring, wheel.compression, seconds, response.z);
            corner.tyre = Traction::new(wheel, velocity, response.xy(), seconds);
            self.corners.push(corner);
        }
    }

    #[inline]
    fn rows(
        &mut self,
        wheel: &Wheel,
        ground: &Ground,
        (axes, up): (&Mat3A, Vec3A),
        inertia: &Inertia,
        other: Option<(u32, Inertia)>,
    ) -> Rows {
        let chassis = Leverage::new(axes, ground.arms[0], inertia);
        let mut response = chassis.own_response();
        let place = other.map(|(slot, inertia)| {
            let leverage = Leverage::new(axes, ground.arms[1], &inertia);
            response += leverage.own_response();
            self.grounds.push((slot, leverage));
            self.grounds.len() as u8 - 1
        });
        // Locked axes can leave a row with nothing to move.
        let least = Vec3A::splat(1e-4 / wheel.build.spring.mass);
        Rows {
            chassis,
            response: [Vec3A::new(response.x_axis.x, response.y_axis.y, response.z_axis.z).max(least), response.z_axis],
            pace: axes.mul_transpose_vec3a(ground.pace),
            stretch: wheel.stretch.map(|stretch| axes.mul_transpose_vec3a(stretch).xy()),
            bias: Vec2::ZERO,
            levels: [ground.level; 2],
            steepness: ground.normal.dot(up).recip(),
            ground: place,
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
        let mut is_stiff = false;
        for at in 0..self.corners.len() {
            let partner = self.corners[self.corners[at].partner].suspension.compression;
            let Corner { rows, suspension, tyre, impulse, coupled, .. } = &mut self.corners[at];
            let stretch = rows.as_mut().and_then(|rows| Some((rows.stretch?, rows)));
            let is_anchored = stretch.map(|(stretch, rows)| rows.bias += stretch * tyre.return_rate).is_some();
            suspension.begin_sub_step(partner);
            tyre.begin_sub_step(&self.rules, impulse.x, impulse.z, *coupled, is_anchored);
            is_stiff |= is_anchored;
        }
        let mut velocity = bodies.velocity(self.slot);
        for pass in 0..STIFF_PASSES {
            // There and back, so that neither side is favoured.
            for turn in 0..self.corners.len() {
                let at = if (done + pass) % 2 == 0 { turn } else { self.corners.len() - 1 - turn };
                is_stiff |= self.corners[at].solve(&self.grounds, &mut velocity, bodies, self.seconds);
            }
            self.aids.iter_mut().flatten().for_each(|aid| solve_aid(aid, &mut velocity, self.seconds));
            if !is_stiff {
                break;
            }
        }
        bodies.set_velocity(self.slot, velocity);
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
        let mut work = 0.0;
        for Corner { rows, suspension, tyre, impulse, coupled, load, rolled, .. } in &mut self.corners {
            let level = rows.as_mut().map_or(f32::MIN, |rows| {
                let moved = rows.over_ground(&self.grounds, movement, |slot| bodies.movement(slot)) - rows.pace * time;
                rows.levels[1] = rows.levels[0] - moved.z * rows.steepness;
                rows.bias =
                    if rows.stretch.is_some() && tyre.is_stuck { moved.xy() * tyre.return_rate } else { Vec2::ZERO };
                rows.stretch.take_if(|_| !tyre.is_stuck);
                rows.levels[1]
            });
            suspension.end_sub_step(level);
            (*load, *rolled) = (*load + impulse.z, *rolled + tyre.speed * self.seconds);
            work += ((tyre.drive - *coupled) * tyre.speed).max(0.0);
        }
        for coupling in self.couplings.iter().filter(|coupling| coupling.part == Part::Sides) {
            let lead: f32 = coupling.ends().map(|(at, share)| share * self.corners[at].tyre.speed).sum();
            work += (coupling.force * self.seconds * lead).max(0.0);
        }
        let spin = bodies.velocity(self.slot).angular;
        let balance = self.aids.iter().flatten().filter(|(aid, ..)| aid.rates[0] == aid.rates[1]);
        self.work += work + balance.map(|(aid, _, impulse)| (impulse * aid.axis.dot(spin)).max(0.0)).sum::<f32>();
    }

    /// After the last of so many `sub_steps`.
    pub fn store(&mut self, vehicles: &Vehicles, sub_steps: u32, bodies: &impl Bodies) {
        self.end_sub_step(sub_steps, bodies);
        let (vehicle, per_second) = (&mut *vehicles.get(self.vehicle).lock(), self.seconds.recip());
        vehicle.couplings.clone_from(&self.couplings);
        vehicle.engine_work += f64::from(self.work);
        let (mut share, mut speed) = (0.0, 0.0);
        for (wheel, corner @ Corner { tyre, .. }) in vehicle.wheels.iter_mut().zip(&self.corners) {
            if let (Some(ground), Some(rows)) = (&mut wheel.ground, &corner.rows) {
                ground.level = rows.levels[1];
                share += wheel.build.share;
                speed += wheel.build.share * (tyre.velocity.x * wheel.steer.x - tyre.velocity.y * wheel.steer.y);
            }
            (wheel.compression, wheel.speed, wheel.velocity) =
                (corner.suspension.compression, tyre.speed, tyre.velocity);
            (wheel.force, wheel.load) = (corner.impulse * per_second, corner.load * per_second / sub_steps as f32);
            (wheel.skid, wheel.is_stuck, wheel.turned) =
                (tyre.skid, tyre.is_stuck, corner.rolled / wheel.build.tyre.radius);
            let angle = wheel.angle + wheel.turned;
            wheel.angle = angle - TAU * (angle / TAU + 0.5_f32.copysign(angle)) as i64 as f32;
        }
        vehicle.going.speed = if share > 0.0 { speed / share } else { vehicle.going.speed };
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.corners) + bytes_of(&self.grounds) + bytes_of(&self.couplings)
    }
}

/// The columns are ahead, sideways, and out of the ground. Steering turns about the last, so a lean does not change it.
#[inline]
fn axes_of(wheel: &Wheel, ground: &Ground, [forward, side, _]: &[Vec3A; 3]) -> Mat3A {
    let normal = ground.normal;
    let straight = side.cross(normal).normalize_or(*forward);
    let ahead = straight * wheel.steer.x + normal.cross(straight) * wheel.steer.y;
    Mat3A::from_cols(ahead, normal.cross(ahead), normal)
}

impl Rows {
    /// A velocity or a move of the chassis, less that of a dynamic ground.
    #[inline]
    fn over_ground(&self, grounds: &[(u32, Leverage)], own: Twist, of_slot: impl Fn(u32) -> Twist) -> Vec3A {
        let ground = self.ground.map(|place| &grounds[usize::from(place)]);
        self.chassis.at_point(own) - ground.map_or(Vec3A::ZERO, |(slot, leverage)| leverage.at_point(of_slot(*slot)))
    }

    #[inline]
    fn apply(&self, grounds: &[(u32, Leverage)], velocity: &mut Twist, bodies: &mut impl Bodies, impulse: Vec3A) {
        self.chassis.apply(velocity, impulse);
        if let Some((slot, leverage)) = self.ground.map(|place| &grounds[usize::from(place)]) {
            let mut velocity = bodies.velocity(*slot);
            leverage.apply(&mut velocity, -impulse);
            bodies.set_velocity(*slot, velocity);
        }
    }
}

impl Corner {
    /// Returns whether it is on its stop.
    #[inline]
    fn solve(
        &mut self,
        grounds: &[(u32, Leverage)],
        velocity: &mut Twist,
        bodies: &mut impl Bodies,
        seconds: f32,
    ) -> bool {
        let Some(rows @ &Rows { response: [diagonal, of_load], steepness, .. }) = self.rows.as_ref() else {
            self.tyre.spin_freely();
            return false;
        };
        let speeds = rows.over_ground(grounds, *velocity, |slot| bodies.velocity(slot)) - rows.pace;
        let free = speeds - diagonal * self.impulse;
        let (force, is_stiff) = self.suspension.solve(rows.levels[1] - free.z * (seconds * steepness));
        let load = force * (seconds * steepness);
        let along = self.tyre.solve((free + of_load * (load - self.impulse.z)).xy(), rows.bias, load);
        let impulse = Vec3A::new(along.x, along.y, load);
        rows.apply(grounds, velocity, bodies, impulse - std::mem::replace(&mut self.impulse, impulse));
        is_stiff
    }
}

#[inline]
fn solve_aid((aid, turn, impulse): &mut (Aid, Vec3A, f32), velocity: &mut Twist, seconds: f32) {
    let (response, most) = (aid.axis.dot(*turn).max(f32::MIN_POSITIVE), aid.most_torque * seconds);
    let free = aid.axis.dot(velocity.angular) - response * *impulse;
    let new = ((free.max(aid.rates[0]).min(aid.rates[1]) - free) / response).max(-most).min(most);
    velocity.angular += *turn * (new - std::mem::replace(impulse, new));
}
