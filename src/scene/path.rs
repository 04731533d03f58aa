//! The stamped poses from which each step takes a kinematic body's target.

use super::{Interval, Ticks, to_seconds};
use crate::exchange::Jump;
use crate::math::{Pose, rotation_vector};
use glam::{DVec3, Quat};
use std::collections::VecDeque;

#[derive(Clone, Copy)]
struct Key {
    time: Ticks,
    pose: Pose,
    /// Along the piece that ends here.
    acceleration: DVec3,
}

/// How the last few pieces followed on from each other.
#[derive(Clone, Copy, Default)]
struct Trend {
    /// The last piece, and its mean velocity.
    end: Ticks,
    seconds: f64,
    velocity: DVec3,
    /// At the two keys before its end.
    accelerations: [DVec3; 2],
}

impl Trend {
    /// Takes in the next piece, and gives the acceleration to curve it by.
    ///
    /// Straight pieces that are longer than a step would jerk a smoothly moving lift from under its cargo. A sudden
    /// start, stop or turn shows at two keys at most, so what three agree on is smooth, and corners stay sharp.
    fn extend(&mut self, interval: Interval, shift: DVec3) -> DVec3 {
        let seconds = to_seconds(interval.length());
        let (velocity, was) = (shift / seconds, if self.end == interval.start { *self } else { Self::default() });
        let (latest, [a, b]) = ((velocity - was.velocity) * (2.0 / (seconds + was.seconds)), was.accelerations);
        *self = Self { end: interval.end, seconds, velocity, accelerations: [latest, a] };
        latest.min(a).min(b).max(DVec3::ZERO) + latest.max(a).max(b).min(DVec3::ZERO)
    }
}

/// Pieces through poses in fed time, level before the first and after the last. It has no gaps: a teleport
/// moves the whole path, and the next step jumps onto it.
#[derive(Clone)]
pub(super) struct Path {
    /// In order of time. Empty while the body stands still.
    keys: VecDeque<Key>,
    trend: Trend,
    /// The pose after the last key.
    last: Pose,
    /// Where the steps handed over so far leave the body; none if the next must jump, wherever that is.
    reached: Option<Pose>,
    /// The next jump is a teleport, which leaves riders behind.
    leaves_riders: bool,
}

impl Path {
    pub fn at(pose: Pose) -> Self {
        Self { keys: VecDeque::new(), trend: Trend::default(), last: pose, reached: Some(pose), leaves_riders: false }
    }

    /// Whether the steps have nothing left to follow.
    pub fn is_at_rest(&self) -> bool {
        self.keys.is_empty() && self.reached == Some(self.last)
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
        let mut from = Key { time: interval.start, pose: self.sample(interval.start), acceleration: DVec3::ZERO };
        while let Some(&replaced) = self.keys.back().filter(|key| key.time >= interval.start) {
            from.acceleration = replaced.acceleration;
            self.keys.pop_back();
        }
        let acceleration = self.trend.extend(interval, pose.position - from.pose.position);
        self.keys.extend([from, Key { time: interval.end, pose, acceleration }]);
        self.last = pose;
    }

    /// Moves the whole path as `from` moves to `to`.
    pub fn teleport(&mut self, from: Pose, to: Pose) {
        self.carry(from, to);
        self.leaves_riders = true;
    }

    fn carry(&mut self, from: Pose, to: Pose) {
        if from.rotation != to.rotation {
            self.keys.iter_mut().for_each(|key| key.acceleration = DVec3::ZERO);
            self.trend = Trend::default();
        }
        for pose in self.keys.iter_mut().map(|key| &mut key.pose).chain([&mut self.last]) {
            *pose = if *pose == from { to } else { normalised(to * from.offset_to(pose)) };
        }
    }

    /// The jump before `step`, if the path is not where the last step left it, and the pose at its end.
    pub fn follow(&mut self, step: Interval) -> (Option<Jump>, Pose) {
        let (start, end) = (self.sample(step.start), self.sample(step.end));
        let carries_riders = !std::mem::take(&mut self.leaves_riders);
        let jump = (self.reached.replace(end) != Some(start)).then_some(Jump { to: start, carries_riders });
        while self.keys.get(1).is_some_and(|key| key.time <= step.end) {
            self.keys.pop_front();
        }
        if self.keys.len() == 1 {
            self.keys.clear();
        }
        (jump, end)
    }

    fn sample(&self, time: Ticks) -> Pose {
        let next = self.keys.partition_point(|key| key.time <= time);
        let Some(&Key { time: end, pose: to, acceleration }) = self.keys.get(next) else { return self.last };
        let Key { time: start, pose: from, .. } = self.keys[next.saturating_sub(1)];
        if time <= start || from == to {
            return from;
        }
        let fraction = (time - start) as f64 / (end - start) as f64;
        let position = from.position + (to.position - from.position) * fraction;
        let position = position - acceleration * (0.5 * to_seconds(time - start) * to_seconds(end - time));
        Pose { position, rotation: turn_toward(from.rotation, to.rotation, fraction as f32) }
    }
}

/// Turns at a steady rate, the short way round.
pub(super) fn turn_toward(from: Quat, to: Quat, fraction: f32) -> Quat {
    /// Under 4° apart, a normalised straight blend is off by about a microradian.
    const NEARLY_PARALLEL: f32 = 0.9995;
    if from == to {
        from
    } else if from.dot(to).abs() > NEARLY_PARALLEL {
        from.lerp(to, fraction)
    } else {
        (Quat::from_scaled_axis(rotation_vector(to * from.conjugate()) * fraction) * from).normalize()
    }
}

pub(super) fn normalised(pose: Pose) -> Pose {
    Pose { rotation: pose.rotation.normalize(), ..pose }
}
