//! The motion that a shove leaves a character with, until its feet have stopped it.

use crate::base::{BodyIndex, ColliderIndex, Image, TypedIndex};
use crate::math::{Real, SLOP};
use glam::Vec3;

/// m/s². What feet can brake or hold against: a friction of 0.7 on Earth.
pub(super) const GRIP: f32 = 7.0;
/// m/s. What outweighs a character and drives it faster sweeps it off its feet, which then do not brake.
const STAGGERING: f32 = 0.5;
/// Seconds for which a character that has stopped waits for its path. With less, the path of a late frame would take it
/// back into what pushed it; with more, it would be slow to walk on.
const WAIT: f32 = 0.1;

#[derive(Clone, Copy, Image)]
pub(super) struct Slide {
    /// Level, and of length 1 once it has been struck.
    pub way: Vec3,
    /// Relative to its ground.
    pub speed: f32,
    /// How far it is ahead of its path, which the scene gives late.
    pub lead: Vec3,
    pub pusher: BodyIndex,
    /// The pusher's, unless that is a character.
    pub collider: ColliderIndex,
    /// The impulse that its contacts were expected to bear in the last step, over its mass.
    pub foreseen: f32,
    /// The same for this step.
    pub gained: f32,
    /// m/s that its feet could still take off it in this step.
    pub spare_grip: f32,
    /// What struck it outweighs it; and still drives it, off its feet.
    pub is_heavy: bool,
    pub is_swept: bool,
    pub still_seconds: f32,
}

impl Slide {
    pub const NONE: Self = Self {
        way: Vec3::ZERO,
        speed: 0.0,
        lead: Vec3::ZERO,
        pusher: BodyIndex::NONE,
        collider: ColliderIndex::NONE,
        foreseen: 0.0,
        gained: 0.0,
        spare_grip: 0.0,
        is_heavy: false,
        is_swept: false,
        still_seconds: 0.0,
    };

    pub fn velocity(&self) -> Vec3 {
        self.way * self.speed
    }

    /// Begins a step of `seconds`.
    pub fn brake(&mut self, seconds: f32, pusher_speed: f32) {
        if self.speed > 0.0 {
            self.still_seconds = 0.0;
        }
        self.still_seconds += seconds * f32::from(self.speed == 0.0);
        self.foreseen = std::mem::take(&mut self.gained);
        let braked = (self.speed - GRIP * seconds).fmax(0.0);
        self.spare_grip = (GRIP * seconds - self.speed).fmax(0.0);
        self.is_swept &= self.speed > STAGGERING && pusher_speed > braked;
        self.speed = if self.is_swept { self.speed.fmin(pusher_speed) } else { braked };
    }

    /// Makes its speed along `way` at least `speed`, of which `gain` is new.
    pub fn strike(&mut self, pusher: BodyIndex, way: Vec3, speed: f32, gain: f32) {
        self.deflect(way * (speed - self.velocity().dot(way)).fmax(0.0));
        (self.pusher, self.gained) = (pusher, self.gained + gain);
    }

    pub fn deflect(&mut self, gain: Vec3) {
        let velocity = self.velocity() + gain;
        let is_stopped = velocity.dot(self.way) <= 0.0 && gain.length() <= self.speed;
        self.speed = if is_stopped { 0.0 } else { velocity.length() };
        self.way = velocity.try_normalize().filter(|_| !is_stopped).unwrap_or(self.way);
    }

    pub fn is_over(&self) -> bool {
        self.speed == 0.0 && (self.lead.dot(self.way) < SLOP || self.still_seconds > WAIT)
    }
}
