//! A character that the host gives a wanted velocity, and whose falls and jumps are worked out here.

use crate::base::limits::MAX_CHARACTER_MOVE;
use glam::Vec3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Steering {
    /// Relative to the ground, or to the ground that it left.
    velocity: Vec3,
    /// m/s. For the next move.
    jump: f32,
    /// m/s upward, from jumps and gravity.
    pub climb: f32,
}

impl Steering {
    pub(super) fn is_idle(&self) -> bool {
        self.velocity == Vec3::ZERO && self.jump == 0.0
    }

    /// At a ceiling.
    pub(super) fn stop_rising(&mut self) {
        self.climb = self.climb.min(0.0);
    }

    pub(super) fn want(&mut self, velocity: Vec3, jump: f32) {
        (self.velocity, self.jump) = (velocity, self.jump.max(jump));
    }

    /// The displacement for `seconds`, as the host would give it. It is exact for a parabola. `momentum` is the velocity
    /// of the ground that it has left, and none while it stands.
    pub(super) fn take_move(&mut self, up: Vec3, gravity: f32, momentum: Option<Vec3>, seconds: f32) -> Vec3 {
        let jump = std::mem::take(&mut self.jump);
        if momentum.is_none() || gravity == 0.0 {
            self.climb = if gravity == 0.0 { 0.0 } else { jump };
        }
        let wanted = if gravity == 0.0 { self.velocity } else { self.velocity.reject_from_normalized(up) };
        let velocity = wanted + momentum.unwrap_or_default() + up * (self.climb - 0.5 * gravity * seconds);
        self.climb -= gravity * seconds;
        (velocity * seconds).clamp_length_max(MAX_CHARACTER_MOVE as f32)
    }
}
