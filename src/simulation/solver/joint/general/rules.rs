//! The springs, motors and limits of a batch of joints. Each acts on one coordinate, with the locks held.
//!
//! With `u` that coordinate's speed, `K` its response, `x` its value and `λ` the impulse so far, a pass sets `λ` to:
//!
//! | rule | `λ` | clamped to |
//! |---|---|---|
//! | spring | `λ + (pull - drag u - λ) / (1 + drag K)`, which solves `λ = pull - drag u` | `± h max_force` |
//! | motor | `λ + (speed - u) / K` | `± h max_force` |
//! | limit, short of it by `s` | `λ - (u + s / h) / K` | `≥ 0` |
//! | limit, past it | `(λ - (u + β s) / K) mass_scale`, as in `softness` | `≥ 0` |
//!
//! A spring of stiffness `k` and damping `c` has `pull = -h k (x - target)`, and a `drag` of up to `h (c + h k)`.

use super::coordinates::wrap;
use crate::math::gather::{Selection, SelectionMut};
use crate::math::lanes::{BATCH, Part, Row, Simd, Wide};
use crate::simulation::solver::joint::pass::JointPass;
use crate::simulation::solver::step::Step;
use crate::simulation::world::joints::{AxisRecord, MAX_CLOSING_SPEED, Rules};
use bytemuck::Zeroable;
use std::f32::consts::TAU;

/// Stands in for an infinite limit or force, so that products stay finite.
const ENDLESS: f32 = 1e18;

/// One coordinate. Forces are kept as impulses in a sub-step.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct AxisRows {
    pub value: Row,
    pub lower: Row,
    pub upper: Row,
    pub middle: Row,
    /// Of the lock or the limits.
    pub hold_impulse: Row,
    /// With the locks held; zero where this coordinate is one of them.
    pub mass: Row,
    motor_speed: Row,
    max_motor: Row,
    motor_impulse: Row,
    /// Stiffness, damping, hertz and damping ratio.
    spring: [Row; 4],
    target: Row,
    max_spring: Row,
    spring_impulse: Row,
    /// The spring's impulse at rest, and what a unit of speed takes off it.
    pull: Row,
    drag: Row,
}

#[inline(always)]
pub(super) fn clamp<S: Simd>(value: Wide<S>, most: Wide<S>) -> Wide<S> {
    value.min(most).max(-most)
}

/// The whole impulse, not yet kept from pulling, of a stop that is `room` away and receding at `speed`.
#[inline(always)]
fn stop<S: Simd>(room: Wide<S>, speed: Wide<S>, mass: Wide<S>, was: Wide<S>, pass: &JointPass) -> Wide<S> {
    // Short of the stop it is speculative: rigid, and lets the coordinate come just up to it.
    let short = was - (speed + room * pass.seconds.recip()) * mass;
    let bias = (room * pass.softness.bias_rate).max(room.like(-MAX_CLOSING_SPEED));
    room.is_positive().pick(short, (was - (speed + bias) * mass) * pass.softness.mass_scale)
}

/// Replaces an accumulated impulse, and gives what that adds.
#[inline(always)]
fn replace<S: Simd>(part: Part<S>, row: &mut Row, impulse: Wide<S>) -> Wide<S> {
    let was = part.load(row);
    part.store(row, impulse);
    impulse - was
}

impl AxisRows {
    /// Unless the batch `has_springs` on this axis, their settings are not read.
    #[inline(always)]
    pub fn load<S: Simd>(
        &mut self,
        part: Part<S>,
        rules: &Selection<Rules>,
        axis: usize,
        has_springs: bool,
        step: &Step,
    ) {
        let (first, endless, h) = (axis * AxisRecord::QUADS, part.splat(ENDLESS), step.sub_step_seconds);
        let [lower, upper, speed, max_motor] = rules.gather(part, first + AxisRecord::LIMITS_AND_MOTOR);
        let [[target, max_spring, middle, _], [hold, motor, spring, _]] =
            rules.gather_two(part, first + AxisRecord::TARGET);
        part.store(&mut self.lower, lower.max(-endless));
        part.store(&mut self.upper, upper.min(endless));
        part.store(&mut self.middle, middle);
        part.store(&mut self.motor_speed, speed);
        part.store(&mut self.max_motor, max_motor.min(endless) * h);
        part.store(&mut self.hold_impulse, hold * step.sub_step_seconds);
        part.store(&mut self.motor_impulse, motor * step.sub_step_seconds);
        part.store(&mut self.spring_impulse, spring * step.sub_step_seconds);
        if has_springs {
            part.store(&mut self.target, target);
            part.store(&mut self.max_spring, lower.lt(upper).keep(max_spring.min(endless) * h));
            part.store4(&mut self.spring, rules.gather(part, first + AxisRecord::SPRING));
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(
        &self,
        part: Part<S>,
        rules: &SelectionMut<Rules, [*mut Rules; BATCH]>,
        axis: usize,
        per_second: f32,
    ) {
        let (hold, motor, spring) =
            (part.load(&self.hold_impulse), part.load(&self.motor_impulse), part.load(&self.spring_impulse));
        let forces = [hold * per_second, motor * per_second, spring * per_second, part.splat(0.0)];
        rules.scatter(part, axis * AxisRecord::QUADS + AxisRecord::FORCES, forces);
    }

    #[inline(always)]
    pub fn impulse<S: Simd>(&self, part: Part<S>) -> Wide<S> {
        part.load(&self.hold_impulse) + (part.load(&self.motor_impulse) + part.load(&self.spring_impulse))
    }

    #[inline(always)]
    pub fn scale_impulses<S: Simd>(&mut self, part: Part<S>, share: Wide<S>) {
        for row in [&mut self.hold_impulse, &mut self.motor_impulse, &mut self.spring_impulse] {
            part.store(row, part.load(row) * share);
        }
    }

    /// Sets the spring for a sub-step. One that `wraps` takes the short way round, unless limits may bar it.
    #[inline(always)]
    pub fn aim_spring<S: Simd>(&mut self, part: Part<S>, response: Wide<S>, wraps: bool, seconds: f32) {
        let (mass, omega) = (part.load(&self.mass), part.load(&self.spring[2]) * TAU);
        let stiffness = (part.load(&self.spring[0]) + mass * omega * omega) * seconds;
        let damping = part.load(&self.spring[1]) + mass * omega * part.load(&self.spring[3]) * 2.0;
        let mut stretch = part.load(&self.value) - part.load(&self.target);
        if wraps {
            stretch = part.load(&self.upper).lt(part.splat(ENDLESS)).pick(stretch, wrap(stretch));
        }
        // An implicit spring is stable but loses energy, so it is only as implicit as its frequency calls for.
        let implicit = (stiffness * response * (4.0 * seconds)).min(part.splat(1.0));
        part.store(&mut self.pull, -stiffness * stretch);
        part.store(&mut self.drag, (damping + stiffness * implicit) * seconds);
    }

    /// Like the two below, this gives the impulse that it adds.
    #[inline(always)]
    pub fn solve_spring<S: Simd>(&mut self, part: Part<S>, speed: Wide<S>, response: Wide<S>) -> Wide<S> {
        let (was, drag) = (part.load(&self.spring_impulse), part.load(&self.drag));
        let wanted = was + (part.load(&self.pull) - drag * speed - was) / (drag * response + 1.0);
        replace(part, &mut self.spring_impulse, clamp(wanted, part.load(&self.max_spring)))
    }

    #[inline(always)]
    pub fn solve_motor<S: Simd>(&mut self, part: Part<S>, speed: Wide<S>, seconds: f32) -> Wide<S> {
        // It asks for no more than takes it to a limit, so it cannot fight one.
        let (value, zero, rate) = (part.load(&self.value), part.splat(0.0), seconds.recip());
        let [down, up] = [(part.load(&self.lower) - value).min(zero), (part.load(&self.upper) - value).max(zero)];
        let aim = part.load(&self.motor_speed).min(up * rate).max(down * rate);
        let wanted = part.load(&self.motor_impulse) + (aim - speed) * part.load(&self.mass);
        replace(part, &mut self.motor_impulse, clamp(wanted, part.load(&self.max_motor)))
    }

    #[inline(always)]
    pub fn solve_limits<S: Simd>(&mut self, part: Part<S>, speed: Wide<S>, pass: &JointPass) -> Wide<S> {
        let (value, lower, upper) = (part.load(&self.value), part.load(&self.lower), part.load(&self.upper));
        let (was, mass, zero) = (part.load(&self.hold_impulse), part.load(&self.mass), part.splat(0.0));
        let up = stop(value - lower, speed, mass, was, pass).max(zero);
        let down = stop(upper - value, -speed, mass, -was, pass).max(zero);
        replace(part, &mut self.hold_impulse, lower.lt(upper).pick(up - down, was))
    }
}

/// The elliptical limit on the two swing coordinates.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct ConeRows {
    /// One over each half angle; zero for no cone.
    pub narrowness: [Row; 2],
    pub impulse: Row,
    /// The unit direction away from the cone's wall.
    inward: [Row; 2],
    room: Row,
}

impl ConeRows {
    #[inline(always)]
    pub fn place<S: Simd>(&mut self, part: Part<S>, y: Wide<S>, z: Wide<S>) {
        let narrowness = [part.load(&self.narrowness[0]), part.load(&self.narrowness[1])];
        let (y, z) = (y * narrowness[0], z * narrowness[1]);
        let reach = (y * y + z * z).sqrt();
        let (y, z) = (y * narrowness[0], z * narrowness[1]);
        let scale = (y * y + z * z).sqrt().recip_or_zero();
        part.store(&mut self.inward[0], -y * scale);
        part.store(&mut self.inward[1], -z * scale);
        part.store(&mut self.room, (reach - reach * reach) * scale);
    }

    #[inline(always)]
    pub fn inward<S: Simd>(&self, part: Part<S>) -> [Wide<S>; 2] {
        [part.load(&self.inward[0]), part.load(&self.inward[1])]
    }

    /// Gives the impulse that it adds. The speed and the response are along `inward`.
    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, part: Part<S>, speed: Wide<S>, response: Wide<S>, pass: &JointPass) -> Wide<S> {
        let (mass, zero) = (response.recip_or_zero(), part.splat(0.0));
        let impulse = stop(part.load(&self.room), speed, mass, part.load(&self.impulse), pass).max(zero);
        replace(part, &mut self.impulse, mass.is_positive().pick(impulse, zero))
    }
}
