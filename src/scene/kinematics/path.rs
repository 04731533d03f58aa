//! The host gives a kinematic body one pose a frame, and each step needs one at its own end. A path holds the given
//! poses with their times, and is sampled for each step.

use crate::base::{Image, Interval, Ticks, to_seconds};
use crate::exchange::Jump;
use crate::math::{Pose, Quat, rotation_vector};
use crate::scene::smoothing::{AMBIGUOUS_TURN, normalised, turn_toward};
use glam::{DVec3, Vec3};
use std::collections::VecDeque;

#[derive(Clone, Copy, Image)]
pub(super) struct Key {
    pub(super) time: Ticks,
    pub(super) pose: Pose,
    /// Of the piece that ends here.
    pub(super) curve: Curve,
}

/// How a piece differs from the shortest way at a steady pace.
#[derive(Clone, Copy, Default, Image)]
pub(super) struct Curve {
    pub(super) acceleration: DVec3,
    pub(super) angular_acceleration: DVec3,
    /// rad/s, if the piece may turn too far for its ends to tell which way; otherwise zero.
    pub(super) spin: Vec3,
}

impl Key {
    /// The pose at `time` on the piece from this key to `end`, or on its continuation.
    fn toward(&self, end: &Key, time: Ticks) -> Pose {
        let (from, to, Curve { acceleration, angular_acceleration, spin }) = (self.pose, end.pose, end.curve);
        let (gone, left) = (to_seconds(time - self.time), to_seconds(end.time - time));
        let fraction = (time - self.time) as f64 / (end.time - self.time) as f64;
        let position = from.position + (to.position - from.position) * fraction - acceleration * (0.5 * gone * left);
        let (early, late) = (turned(from.rotation, spin * gone as f32), turned(to.rotation, spin * -left as f32));
        let lag = (angular_acceleration * (0.5 * gone * left)).as_vec3();
        Pose { position, rotation: turned(turn_toward(early, late, fraction as f32), -lag) }
    }
}

/// How the last few pieces followed on from each other.
#[derive(Clone, Copy, Default, Image)]
pub(super) struct Trend {
    /// The last piece, and its mean velocity.
    pub(super) end: Ticks,
    pub(super) seconds: f64,
    pub(super) velocity: DVec3,
    /// At the two keys before its end.
    pub(super) accelerations: [DVec3; 2],
    pub(super) angular_accelerations: [DVec3; 2],
    /// Of the last two pieces.
    pub(super) spins: [Vec3; 2],
}

impl Trend {
    /// Takes in the next piece, and gives its curve.
    ///
    /// Straight pieces that are longer than a step would jerk a smoothly moving lift from under its cargo.
    fn extend(&mut self, interval: Interval, from: Pose, to: Pose) -> Curve {
        let (seconds, shift) = (to_seconds(interval.length()), to.position - from.position);
        let (velocity, was) = (shift / seconds, if self.end == interval.start { *self } else { Self::default() });
        let turn = if from.rotation == to.rotation { Quat::IDENTITY } else { to.rotation * from.rotation.conjugate() };
        let long_spin = was.continued_spin(turn, seconds as f32);
        let spins = [long_spin.unwrap_or_else(|| rotation_vector(turn) / seconds as f32), was.spins[0]];
        let rate = 2.0 / (seconds + was.seconds);
        let (linear, angular) = ((velocity - was.velocity) * rate, (spins[0] - spins[1]).as_dvec3() * rate);
        let (accelerations, angular_accelerations) =
            ([linear, was.accelerations[0]], [angular, was.angular_accelerations[0]]);
        *self = Self { end: interval.end, seconds, velocity, accelerations, angular_accelerations, spins };
        Curve {
            acceleration: smooth_part(linear, was.accelerations),
            angular_acceleration: smooth_part(angular, was.angular_accelerations),
            spin: long_spin.unwrap_or_default(),
        }
    }

    /// The spin that makes `turn` in `seconds`, if a steady one goes on through a frame so long that the short way
    /// round could be backwards.
    fn continued_spin(&self, turn: Quat, seconds: f32) -> Option<Vec3> {
        /// The share by which a steady spin may vary.
        const STEADY: f32 = 0.05;
        let (spin, expected) = (self.spins[0], self.spins[0] * seconds);
        if expected.length() < AMBIGUOUS_TURN || spin.distance(self.spins[1]) > STEADY * spin.length() {
            return None;
        }
        let error = rotation_vector(turn * Quat::from_scaled_axis(-expected));
        (error.length() < STEADY * expected.length()).then(|| spin + error / seconds)
    }
}

/// The acceleration at the latest key, as far as those at the two before bear it out. A sudden start, stop or turn
/// shows at two keys at most, so what three agree on is smooth, and corners stay sharp.
fn smooth_part(latest: DVec3, [a, b]: [DVec3; 2]) -> DVec3 {
    /// The factor by which a smooth acceleration may outgrow the earlier ones.
    const GROWTH: f64 = 2.0;
    latest.min(a.min(b).max(DVec3::ZERO) * GROWTH).max(a.max(b).min(DVec3::ZERO) * GROWTH)
}

fn turned(rotation: Quat, turn: Vec3) -> Quat {
    if turn == Vec3::ZERO { rotation } else { Quat::from_scaled_axis(turn) * rotation }
}

/// Pieces through poses in fed time, level before the first and after the last. It has no gaps: a teleport
/// moves the whole path, and the next step jumps onto it.
#[derive(Clone, Image)]
pub(super) struct Path {
    /// In order of time. Empty while the body stands still.
    pub(super) keys: VecDeque<Key>,
    pub(super) trend: Trend,
    /// The pose after the last key.
    pub(super) last: Pose,
    /// Where the steps handed over so far leave the body; none if the next must jump, wherever that is.
    pub(super) reached: Option<Pose>,
    /// The end of the last of those steps.
    pub(super) reached_at: Ticks,
    /// The next jump is a teleport, which leaves riders behind.
    pub(super) leaves_riders: bool,
    pub(super) is_moved: bool,
}

impl Path {
    pub fn at(pose: Pose) -> Self {
        Self {
            keys: VecDeque::new(),
            trend: Trend::default(),
            last: pose,
            reached: Some(pose),
            reached_at: 0,
            leaves_riders: false,
            is_moved: false,
        }
    }

    /// Whether the steps have nothing left to follow.
    pub fn is_at_rest(&self) -> bool {
        self.keys.is_empty() && self.reached == Some(self.last)
    }

    /// The mean velocity and spin over the last piece, if that ends at `time`.
    pub fn velocities_until(&self, time: Ticks) -> Option<[Vec3; 2]> {
        (self.trend.end == time).then(|| [self.trend.velocity.as_vec3(), self.trend.spins[0]])
    }

    /// The same over the piece that would take the body to `pose` in `interval`.
    pub fn velocities_toward(&self, interval: Interval, pose: Pose) -> [Vec3; 2] {
        let mut trend = self.trend;
        trend.extend(interval, self.last, pose);
        [trend.velocity.as_vec3(), trend.spins[0]]
    }

    /// Whether it was moved as a whole since the last step.
    pub fn must_jump(&self) -> bool {
        self.is_moved || self.reached.is_none()
    }

    /// Makes the next step put the body on the path.
    pub fn force_jump(&mut self) {
        (self.reached, self.leaves_riders) = (None, true);
    }

    /// Has the body move to `pose` over `interval`, in place of anything stamped after its start.
    pub fn stamp(&mut self, interval: Interval, pose: Pose) {
        if interval.length() <= 0 {
            return self.carry(self.last, pose);
        }
        let mut from = Key { time: interval.start, pose: self.sample(interval.start), curve: Curve::default() };
        while let Some(&replaced) = self.keys.back().filter(|key| key.time >= interval.start) {
            from.curve = replaced.curve;
            self.keys.pop_back();
        }
        let to = Key { time: interval.end, pose, curve: self.trend.extend(interval, from.pose, pose) };
        self.keys.extend([from, to]);
        self.last = pose;
    }

    /// Moves the whole path as `from` moves to `to`.
    pub fn teleport(&mut self, from: Pose, to: Pose) {
        self.carry(from, to);
        self.leaves_riders = true;
    }

    pub fn shift_origin(&mut self, translation: DVec3) {
        let is_on_path = self.reached == Some(self.sample(self.reached_at));
        let poses = self.keys.iter_mut().map(|key| &mut key.pose).chain([&mut self.last]).chain(&mut self.reached);
        poses.for_each(|pose| pose.position += translation);
        if is_on_path {
            // Between keys it now rounds differently, which must not pass for a jump.
            self.reached = Some(self.sample(self.reached_at));
        }
    }

    fn carry(&mut self, from: Pose, to: Pose) {
        self.is_moved = true;
        if from.rotation != to.rotation {
            self.keys.iter_mut().for_each(|key| key.curve = Curve::default());
            self.trend = Trend::default();
        }
        for pose in self.keys.iter_mut().map(|key| &mut key.pose).chain([&mut self.last]) {
            *pose = if *pose == from { to } else { normalised(to * from.offset_to(pose)) };
        }
    }

    /// The jump before `step`, if the path is not where the last step left it, and the pose at its end.
    /// A corner at `discontinuity`, a time in the step, is taken by a jump onto the piece after it.
    pub fn follow(&mut self, step: Interval, discontinuity: Option<Ticks>) -> (Option<Jump>, Pose) {
        let joined = discontinuity.and_then(|time| self.continue_back(time, step.start));
        if joined.is_some() {
            self.reached = None;
        }
        let (start, end) = (joined.unwrap_or_else(|| self.sample(step.start)), self.sample(step.end));
        self.is_moved = false;
        let carries_riders = !std::mem::take(&mut self.leaves_riders);
        let jump = (self.reached.replace(end) != Some(start)).then_some(Jump { to: start, carries_riders });
        self.reached_at = step.end;
        while self.keys.get(1).is_some_and(|key| key.time <= step.end) {
            self.keys.pop_front();
        }
        if self.keys.len() == 1 {
            self.keys.clear();
        }
        (jump, end)
    }

    /// The pose at `time` on the continuation of what follows `start`: a piece that begins there, or rest.
    fn continue_back(&self, start: Ticks, time: Ticks) -> Option<Pose> {
        /// A piece is continued by at most this many times its length.
        const REACH: Ticks = 32;
        let next = self.keys.partition_point(|key| key.time <= start);
        let Some(to) = self.keys.get(next) else { return Some(self.last) };
        let from = &self.keys[next.checked_sub(1)?];
        (from.time == start && start - time <= REACH * (to.time - start)).then(|| from.toward(to, time))
    }

    pub fn sample(&self, time: Ticks) -> Pose {
        let next = self.keys.partition_point(|key| key.time <= time);
        let Some(to) = self.keys.get(next) else { return self.last };
        let from = &self.keys[next.saturating_sub(1)];
        if time <= from.time || from.pose == to.pose { from.pose } else { from.toward(to, time) }
    }
}
