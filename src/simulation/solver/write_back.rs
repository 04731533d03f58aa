//! Writes the bodies back after the sub-steps, and notes which are still and which must be swept.

use super::bodies::Moving;
use super::dwell::Dwell;
use super::effort::Effort;
use super::group::Group;
use super::input::SolverInput;
use super::lean;
use super::limits::{are_within_limits, bears, is_within_world};
use super::rotation::{Principal, finish_turns};
use super::slots::{AHEAD, BODY_BLOCK, Slots};
use crate::base::{BodyIndex, TypedIndex};
use crate::jobs::{AtomicRecords, Share, Team, divisible};
use crate::math::gather::prefetch;
use crate::math::lanes::{BATCH, with_lanes};
use crate::math::{NONE, Quat, Real, Vec3A, Vec4, split};
use crate::simulation::outputs::Outputs;
use crate::simulation::world::{Body, Collider, Move, State};
use glam::Vec3;

/// A body whose speed grows by this factor in a step, and is over this share of its sleep speed, is speeding up.
const GAINING: f32 = 1.005;
const NOTICEABLE: f32 = 0.1;

pub(super) enum Outcome {
    Fast(BodyIndex),
    Failed(BodyIndex),
    /// A body asks for another effort.
    Strained,
}

/// What the sub-steps did with a body.
struct Moved {
    displacement: Vec3,
    distance: f32,
    /// The integral of the angular velocity.
    angle: Vec3,
    /// The velocities that it began with.
    first: [Vec3; 2],
    /// The one that it ends with.
    speed: f32,
    has_joint: bool,
}

divisible! {
    /// The world's records of the bodies of some groups.
    pub(super) struct BodyRecords<'a> {
        pub states: Share<'a, State>,
        pub leans: Share<'a, Vec3>,
        pub dwells: Share<'a, Dwell>,
        pub efforts: Share<'a, Effort>,
    }
}

/// What all groups of a step report to.
pub(super) struct WriteBack<'a> {
    pub input: &'a SolverInput<'a>,
    /// By index among the awake.
    pub moves: AtomicRecords<'a, Move>,
    pub outcomes: &'a Outputs<Outcome>,
}

impl WriteBack<'_> {
    pub fn run(&self, team: &Team, group: &Group, sub_steps: u32, slots: &mut Slots, records: BodyRecords) {
        let Slots { moving, turns, principals, strains, .. } = slots;
        let lists = (moving.as_chunks_mut().0, turns.as_chunks_mut().0, principals.as_chunks_mut().0, records);
        team.divide(0..group.bodies.len().div_ceil(BATCH), BODY_BLOCK / BATCH, lists, |_, batches, lists| {
            let (moving, turns, principals, mut records) = lists;
            with_lanes!(self.input.level, simd => for at in 0..batches.len() {
                finish_turns(simd, &mut moving[at], &mut turns[at], &mut principals[at], self.input.seconds);
            });
            let (moving, turns, principals) = (moving.as_flattened(), turns.as_flattened(), principals.as_flattened());
            let first = batches.start * BATCH;
            let mut outcomes = self.outcomes.block(group.first_block + first / BODY_BLOCK);
            for (at, &index) in group.bodies[first..].iter().take(BODY_BLOCK).enumerate() {
                if let Some(&later) = group.bodies.get(first + at + AHEAD) {
                    prefetch(&self.input.bodies[later]);
                    records.states.reader().prefetch(later.raw());
                }
                let slot = (&moving[at], &principals[at], Quat::from_array(turns[at]));
                outcomes.extend(self.store_body(index, slot, sub_steps, &mut records));
                let effort = &mut records.efforts[index];
                let was = std::mem::replace(effort, effort.after(strains[first + at]));
                outcomes.extend((!was.asks_as(effort)).then_some(Outcome::Strained));
            }
        });
    }

    #[inline]
    fn store_body(
        &self,
        index: BodyIndex,
        (moving, principal, turn): (&Moving, &Principal, Quat),
        sub_steps: u32,
        records: &mut BodyRecords,
    ) -> Option<Outcome> {
        let (body, state) = (&self.input.bodies[index], &mut records.states[index]);
        let (start, seconds) = (state.rotation, self.input.seconds);
        let [linear, mut angular, displacement, angle] =
            [moving.linear_velocity, moving.angular_velocity, moving.displacement, moving.angle]
                .map(|quad| Vec3A::from_vec4(quad.into()).flushed());
        let mean_spin = Vec3::from(angle * seconds.recip());
        let (mut rotation, mut turn) = (Quat::from_vec4(Vec4::from(turn * start).flushed()).normalize(), turn);
        if principal.is_left() {
            let carried = body.free_rotor().carry(start, mean_spin, angular.into(), seconds);
            (rotation, angular, turn) = (carried.0, carried.1.into(), carried.0 * start.conjugate());
        }
        let (mut shift, mut arm) = (displacement, Vec3A::ZERO);
        if state.local_centre != Vec3::ZERO {
            arm = rotation * Vec3A::from(state.local_centre);
            shift += start * Vec3A::from(state.local_centre) - arm;
        }
        let position = state.position + shift.as_dvec3();
        let [x, y, z, _] =
            Vec4::transpose([linear.extend(0.0), angular.extend(0.0), displacement.extend(0.0), turn.into()]);
        let squares = x * x + y * y + z * z;
        let [speed, spin, distance, half_chord] = squares.sqrt().to_array();
        let is_overloaded =
            self.input.loads.get(body.load as usize).is_some_and(|load| !bears(body, start, load, seconds));
        if is_overloaded
            || !(are_within_limits(squares.x + squares.y) && is_within_world(position) && rotation.is_finite())
        {
            state.stop();
            self.moves.set(body.place, Move::new(start, Vec3::ZERO, Vec3::ZERO, false, sub_steps));
            return Some(Outcome::Failed(index));
        }
        let (displacement, angle, first) =
            (displacement.into(), angle.into(), [state.linear_velocity, state.angular_velocity]);
        let moved = Moved { displacement, distance, angle, first, speed, has_joint: principal.has_joint() };
        (state.position, state.rotation) = (position, rotation);
        [state.centre_high, state.centre_low] = split(position + arm.as_dvec3());
        (state.linear_velocity, state.angular_velocity) = (linear.into(), angular.into());
        let lean = &mut records.leans[index];
        *lean = lean::after(*lean, angle, seconds, body.thickness / state.radius);

        state.travel += f64::from(distance + 2.0 * half_chord * state.radius.fmax(f32::EPSILON));
        state.reach = (speed + spin * state.radius) * seconds;
        if body.drift != Vec3::ZERO {
            // Its bounds drift too, so only its move within them uses them up.
            state.bounds_due += f64::from(distance - displacement.distance(body.drift * seconds));
        }
        if self.input.settings.enable_sleep {
            self.note_stillness(body, state, &mut records.dwells[index], &moved);
        } else {
            state.still_seconds = 0.0;
        }
        let is_fast = self.is_fast(index, state, &moved);
        self.moves.set(body.place, Move::new(start, displacement, mean_spin, is_fast, sub_steps));
        is_fast.then_some(Outcome::Fast(index))
    }

    #[inline]
    fn note_stillness(&self, body: &Body, state: &mut State, dwell: &mut Dwell, moved: &Moved) {
        let (limit, speed) = (body.sleep_speed(self.input.settings), moved.speed);
        let is_still = body.moves_less(state, speed, state.angular_velocity, limit)
            && body.moves_less(state, moved.distance, moved.angle, limit * self.input.seconds);
        state.still_seconds = if is_still { state.still_seconds + self.input.seconds } else { 0.0 };
        // However slowly it begins to topple, it must not fall asleep on the way.
        if speed > (GAINING * moved.first[0].length()).fmax(NOTICEABLE * limit) {
            state.still_seconds = state.still_seconds.fmin(self.input.settings.sleep_seconds);
        }
        // A small swing on a joint, or under the host's forces, is what the host wants to see.
        let may_dwell = !moved.has_joint && body.load == NONE;
        match may_dwell {
            true if is_still => dwell.seconds += self.input.seconds,
            true => dwell.follow(body, state, self.input.seconds, limit * self.input.settings.sleep_seconds),
            false => dwell.seconds = 0.0,
        }
    }

    /// Whether a body has gone far enough to have passed through something. Its pairs cover its convoy's drift.
    #[inline]
    fn is_fast(&self, index: BodyIndex, state: &State, moved: &Moved) -> bool {
        let body = &self.input.bodies[index];
        let distance = moved.displacement.distance(body.drift * self.input.seconds);
        let (safe, turned) = (0.5 * body.thickness, moved.angle.length());
        let reach = distance + turned * body.lever;
        if reach < safe || body.moves_less(state, distance, moved.angle, safe) {
            return false;
        }
        // In a heap, contacts have looked a long way ahead, so only what they did not foresee counts. A vehicle's pairs ask
        // for their own sweeps, and it is too long to skip over a sensor.
        let surprise = moved.displacement.distance(moved.first[0] * self.input.seconds)
            + (moved.angle.distance(moved.first[1] * self.input.seconds) + 0.5 * turned * turned) * body.lever;
        let goes_lengthwise = || {
            let way = || {
                (state.rotation * body.rotor.axes).conjugate() * (moved.displacement - body.drift * self.input.seconds)
            };
            self.input.vehicles.has(index) && way().abs().cmplt(0.5 * body.half_extents).all()
        };
        let is_foreseen = |own: &Collider| reach <= own.stride(state.radius) && (own.is_in_heap() || goes_lengthwise());
        surprise > safe || !self.input.colliders.of(body).all(|(_, own)| is_foreseen(own))
    }
}
