//! A character that the host gives a wanted velocity, and whose falls and jumps are worked out here.

use crate::base::Image;
use crate::base::limits::MAX_CHARACTER_MOVE;
use crate::math::Real;
use crate::scene::state_hash::StateHash;
use glam::Vec3;

/// The share of its weight that buoyancy must bear for a character to jump out of water.
const AFLOAT: f32 = 0.8;

/// The volumes where a character was last looked at.
#[derive(Clone, Copy, Default, Image)]
pub(crate) struct Medium {
    /// None for the solver's.
    pub gravity: Option<Vec3>,
    /// Buoyancy, as a share of its weight.
    pub lift: f32,
    /// Part of it is in a fluid, and part not.
    pub is_at_surface: bool,
    /// The rate at which it takes the `flow`, in 1/s; what each m/s through that adds to the rate; and what is added
    /// along its up direction.
    pub flow: Vec3,
    pub rate: f32,
    pub drag: f32,
    pub bobbing: f32,
}

/// What acts on a character besides its ground.
#[derive(Clone, Copy)]
pub(super) struct Fall {
    pub up: Vec3,
    /// m/s² against `up`. None for one that goes up and down as it is steered, as on a ladder.
    pub gravity: Option<f32>,
    pub medium: Medium,
}

#[derive(Clone, Copy, Default, Image)]
pub(crate) struct Steering {
    /// Relative to the ground, or to the ground that it left.
    pub(super) velocity: Vec3,
    /// m/s. For the next move.
    pub(super) jump: f32,
    /// m/s upward, from jumps and gravity.
    pub climb: f32,
    /// What currents have given it since it left the ground.
    pub(super) drift: Vec3,
}

impl Steering {
    pub(super) fn is_idle(&self) -> bool {
        self.velocity == Vec3::ZERO && self.jump == 0.0
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add_vectors([self.velocity, self.drift]);
        hash.add_floats(&[self.jump, self.climb]);
    }

    pub(super) fn land(&mut self) {
        (self.climb, self.drift) = (0.0, Vec3::ZERO);
    }

    /// Adds to its speed upward.
    pub(super) fn throw(&mut self, speed: f32, is_grounded: bool) {
        if is_grounded {
            self.jump += speed.fmax(0.0);
        } else {
            self.climb += speed;
        }
    }

    /// At a ceiling.
    pub(super) fn stop_rising(&mut self) {
        self.climb = self.climb.fmin(0.0);
    }

    pub(super) fn want(&mut self, velocity: Vec3, jump: f32) {
        (self.velocity, self.jump) = (velocity, self.jump.fmax(jump));
    }

    /// The displacement for `seconds`, as the host would give it. It is exact for a parabola. `momentum` is the velocity
    /// of the ground that it has left, and none while it stands.
    pub(super) fn take_move(&mut self, fall: &Fall, momentum: Option<Vec3>, seconds: f32) -> Vec3 {
        let (jump, Fall { up, medium, .. }) = (std::mem::take(&mut self.jump), *fall);
        let gravity = fall.gravity.unwrap_or(0.0) * (1.0 - medium.lift);
        let mut wanted = self.velocity;
        if fall.gravity.is_none() {
            self.climb = 0.0;
        } else {
            let is_afloat = medium.is_at_surface && medium.lift > AFLOAT;
            if momentum.is_none() || is_afloat && jump > 0.0 {
                self.climb = jump;
            }
            wanted = wanted.reject_from_normalized(up) + up * (wanted.dot(up) * medium.lift.fmin(1.0));
        }
        let mut velocity = wanted + momentum.unwrap_or_default() + up * (self.climb - 0.5 * gravity * seconds);
        self.climb -= gravity * seconds;
        if let Some(momentum) = momentum.filter(|_| medium.rate + medium.drag + medium.bobbing > 0.0) {
            self.drift_with(fall, momentum, seconds);
            velocity = wanted + momentum + up * self.climb;
        }
        ((velocity + self.drift) * seconds).clamp_length_max(MAX_CHARACTER_MOVE as f32)
    }

    /// Drag, which is implicit, takes all but its own strokes towards the flow.
    fn drift_with(&mut self, &Fall { up, medium, gravity }: &Fall, momentum: Vec3, seconds: f32) {
        let relative = momentum + self.drift + up * self.climb - medium.flow;
        let rate = medium.rate + medium.drag * relative.length();
        let lost = |rate: f32| 1.0 - (1.0 + rate * seconds).recip();
        if gravity.is_none() {
            return self.drift -= relative * lost(rate);
        }
        self.drift -= relative.reject_from_normalized(up) * lost(rate);
        self.climb -= relative.dot(up) * lost(rate + medium.bobbing);
    }
}
