//! Takes bodies into the solver's slots, moves them through the sub-steps, and writes them back.

use super::Step;
use super::bodies::{Bodies, Massive, Moving};
use super::group::{FIRST_SLOT, Group};
use super::{gyroscope, lean};
use crate::jobs::Team;
use crate::math::Pose;
use crate::math::lanes::{BATCH, Part, Simd, Wide3, WideQuat, with_lanes};
use crate::simulation::body::{Body, State};
use crate::simulation::sweep::Fast;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Quat, Vec3, Vec4, Vec4Swizzles};

/// Bodies in a block of work.
pub(super) const BODY_BLOCK: usize = 128;
/// m/s and rad/s. Well past what a host may set, and well short of where squares overflow.
const SPEED_LIMIT: f32 = 1e8;
/// Metres.
const WORLD_LIMIT: f64 = 1e10;

pub(in crate::simulation) fn is_within_limits(linear: Vec3, angular: Vec3) -> bool {
    linear.length_squared() + angular.length_squared() < SPEED_LIMIT * SPEED_LIMIT
}

pub(in crate::simulation) fn is_within_world(position: DVec3) -> bool {
    position.length_squared() < WORLD_LIMIT * WORLD_LIMIT
}

/// What acts on a body apart from constraints. Each pair is linear, then angular.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Drive {
    /// The velocity gained in a sub-step, and in `w` the share that damping leaves.
    gain: [Vec4; 2],
    /// The velocity before the constraints of the last sub-step.
    free: [Vec4; 2],
}

pub(super) enum Outcome {
    Fast(Fast),
    Failed(u32),
}

fn at_start(linear: Vec3, angular: Vec3) -> Moving {
    Moving {
        linear_velocity: linear.extend(0.0).into(),
        angular_velocity: angular.extend(0.0).into(),
        displacement: [0.0; 4],
        turn: Quat::IDENTITY.into(),
    }
}

impl Step<'_> {
    pub(super) fn load_bodies(&self, team: &Team, group: &Group, bodies: Bodies, drives: &mut [Drive]) {
        team.for_chunks(drives, BODY_BLOCK, |_, first, drives| {
            for (slot, drive) in (first..).zip(drives) {
                let place = slot.wrapping_sub(FIRST_SLOT);
                let (moving, massive);
                if let Some(&index) = group.bodies.get(place) {
                    (moving, massive, *drive) = self.load_dynamic(index);
                } else {
                    let driven = group.driven.get(place.wrapping_sub(group.bodies.len()));
                    let state = driven.map_or_else(State::default, |&index| self.states.get(index));
                    moving = at_start(state.linear_velocity, state.angular_velocity);
                    massive = Massive::default();
                    *drive = Drive {
                        gain: [Vec4::W; 2],
                        free: [moving.linear_velocity.into(), moving.angular_velocity.into()],
                    };
                }
                bodies.moving.set(slot as u32, moving);
                bodies.massive.set(slot as u32, massive);
            }
        });
    }

    #[inline]
    fn load_dynamic(&self, index: u32) -> (Moving, Massive, Drive) {
        let (body, h) = (&self.bodies[index as usize], self.sub_step_seconds);
        let (rotation, mut linear, mut angular) =
            self.states.read(index, |s| (s.rotation, s.linear_velocity, s.angular_velocity));
        let (inverse_mass, inverse_inertia) = body.world_inverse_mass(rotation);
        let mut linear_gain = self.settings.gravity * (body.settings.gravity_scale * h);
        let mut angular_gain = Vec3::ZERO;
        if body.settings.locked_axes != 0 {
            let (moves, turns) = body.freedom();
            (linear, angular, linear_gain) = (linear * moves, angular * turns, linear_gain * moves);
        }
        if let Some(load) = self.loads.get(body.load as usize).filter(|load| self.bears(body, rotation, load)) {
            linear_gain += load.force * inverse_mass * h;
            angular_gain = inverse_inertia.matrix() * load.torque * h;
        }
        let kept = |damping: f32| if damping == 0.0 { 1.0 } else { (-damping * h).exp() };
        let moving = at_start(linear, angular);
        let massive = Massive {
            inverse_mass: inverse_mass.extend(body.settings.gravity_scale).into(),
            inverse_inertia: [inverse_inertia.diagonal.extend(0.0).into(), inverse_inertia.off.extend(0.0).into()],
            // On a point or a line, a round body's slow turn is a roll. Only on a face is it a lean.
            lean: self.leans.get(index).extend(if body.is_round { 2.0 } else { 0.0 }).into(),
        };
        let gain = [
            linear_gain.extend(kept(body.settings.linear_damping)),
            angular_gain.extend(kept(body.settings.angular_damping)),
        ];
        (moving, massive, Drive { gain, free: [moving.linear_velocity.into(), moving.angular_velocity.into()] })
    }

    /// Whether a body stays within the limits under a load. One that would not is kept from wrecking its island.
    fn bears(&self, body: &Body, rotation: Quat, load: &crate::exchange::Force) -> bool {
        let (inverse_mass, inverse_inertia) = body.world_inverse_mass(rotation);
        is_within_limits(
            load.force * inverse_mass * self.seconds,
            inverse_inertia.matrix() * load.torque * self.seconds,
        )
    }

    /// Applies gravity, forces and damping for a sub-step.
    ///
    /// It also warm-starts every sub-step but the first. The impulses to apply again are the last sub-step's, and
    /// what they did to each body is already known, so no constraint needs a visit.
    pub(super) fn accelerate(&self, team: &Team, bodies: Bodies, drives: &mut [Drive]) {
        team.for_chunks(&mut drives[FIRST_SLOT..], 2 * BODY_BLOCK, |_, first, drives| {
            for (slot, drive) in (FIRST_SLOT + first..).zip(drives) {
                bodies.moving.update(slot as u32, |moving| {
                    for (part, velocity) in
                        [&mut moving.linear_velocity, &mut moving.angular_velocity].into_iter().enumerate()
                    {
                        let now = Vec4::from(*velocity);
                        let free = now * drive.gain[part].wwww() + drive.gain[part];
                        *velocity = (free + (now - drive.free[part])).with_w(0.0).into();
                        drive.free[part] = free;
                    }
                });
            }
        });
    }

    /// Moves the bodies through one sub-step.
    pub(super) fn advance(&self, team: &Team, bodies: Bodies, slots: usize) {
        const BLOCK: usize = 2 * BODY_BLOCK;
        team.run((slots - FIRST_SLOT).div_ceil(BLOCK), &|_, block| {
            let first = FIRST_SLOT + block * BLOCK;
            with_lanes!(self.level, simd => for first in (first..slots.min(first + BLOCK)).step_by(BATCH) {
                advance_batch(simd, bodies, first as u32, self.sub_step_seconds);
            })
        });
    }

    pub(super) fn store_bodies(&self, team: &Team, group: &Group, bodies: Bodies) {
        team.run(group.bodies.len().div_ceil(BODY_BLOCK), &|_, block| {
            let mut outcomes = self.outcomes.block(group.first_block + block);
            for (place, &index) in group.bodies.iter().enumerate().skip(block * BODY_BLOCK).take(BODY_BLOCK) {
                let moving = bodies.moving.get((FIRST_SLOT + place) as u32);
                if let Some(outcome) = self.states.update(index, |state| self.store_body(index, state, &moving)) {
                    outcomes.push(outcome);
                }
            }
        });
    }

    #[inline]
    fn store_body(&self, index: u32, state: &mut State, moving: &Moving) -> Option<Outcome> {
        let (body, start) = (&self.bodies[index as usize], state.pose());
        let (linear, mut angular) =
            (Vec4::from(moving.linear_velocity).xyz(), Vec4::from(moving.angular_velocity).xyz());
        let (displacement, turn) = (Vec4::from(moving.displacement).xyz(), Quat::from_array(moving.turn));
        let mut rotation = turn * start.rotation;
        if !body.is_isotropic && body.settings.locked_axes >> 3 == 0 {
            gyroscope::precess(body, start.rotation, &mut rotation, &mut angular, self.seconds);
        }
        let rotation = rotation.normalize();
        let mut shift = displacement;
        if state.local_centre != Vec3::ZERO {
            shift += start.rotation * state.local_centre - rotation * state.local_centre;
        }
        let position = start.position + shift.as_dvec3();
        let is_overloaded =
            self.loads.get(body.load as usize).is_some_and(|load| !self.bears(body, start.rotation, load));
        if is_overloaded || !(is_within_limits(linear, angular) && is_within_world(position) && rotation.is_finite()) {
            (state.linear_velocity, state.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
            return Some(Outcome::Failed(index));
        }
        state.place(Pose { position, rotation });
        self.leans.set(index, lean::after(self.leans.get(index), turn, self.seconds));
        (state.linear_velocity, state.angular_velocity) = (linear, angular);

        let (distance, chord) = (displacement.length(), 2.0 * (rotation * start.rotation.conjugate()).xyz().length());
        let (moved, speed) = (distance + chord * state.radius, state.top_speed());
        state.travel += f64::from(moved);
        state.reach = speed * self.seconds;
        let sleep_speed =
            if body.settings.sleep_speed < 0.0 { self.settings.sleep_speed } else { body.settings.sleep_speed };
        let is_still = speed.max(moved / self.seconds) < sleep_speed;
        state.still_seconds = if is_still { state.still_seconds + self.seconds } else { 0.0 };
        (distance + chord * body.lever > 0.5 * body.thickness).then_some(Outcome::Fast(Fast::new(index, start)))
    }
}

#[inline(always)]
fn advance_batch<S: Simd>(simd: S, bodies: Bodies, first: u32, seconds: f32) {
    let mut slots = [first; BATCH];
    for (lane, slot) in slots.iter_mut().enumerate() {
        *slot += lane as u32;
    }
    let moving = bodies.moving.select(&slots);
    for part in Part::all(simd) {
        let displacement = Wide3::of(moving.gather(part, 2)) + Wide3::of(moving.gather(part, 0)) * seconds;
        moving.scatter(part, 2, displacement.extend(displacement.z));
        // Half the turn, with a series for tan(x) / x, applied twice: exact up to about half a turn a sub-step.
        let quarter = Wide3::of(moving.gather(part, 1)) * (0.25 * seconds);
        let square = quarter.dot(quarter).min(part.splat(1.0));
        let series = ((square * (62.0 / 2835.0) + 17.0 / 315.0) * square + 2.0 / 15.0) * square + 1.0 / 3.0;
        let half = quarter * (series * square + 1.0);
        let step = WideQuat { v: half + half, w: part.splat(1.0) - half.dot(half) };
        let turn = (step * WideQuat::of(moving.gather(part, 3))).normalize();
        moving.scatter(part, 3, turn.v.extend(turn.w));
    }
}
