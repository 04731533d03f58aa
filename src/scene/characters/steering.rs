//! A character that the host gives a wanted velocity, and whose falls and jumps are worked out here.

use super::Characters;
use super::character::Character;
use crate::base::BodyIndex;
use crate::base::limits::MAX_CHARACTER_MOVE;
use crate::scene::store::Store;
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
}

impl Character {
    /// The displacement that its steering asks for in `seconds`, as the host would give it. It is exact for a parabola.
    pub(super) fn take_steered_move(&mut self, store: &Store, is_standing: bool, seconds: f32) -> Vec3 {
        let Some(steering) = self.steering.as_mut().filter(|_| seconds > 0.0) else { return Vec3::ZERO };
        let (up, jump) = (self.settings.up, std::mem::take(&mut steering.jump));
        let gravity = store.settings().gravity.length() * store.body_settings(self.body).gravity_scale;
        if is_standing || gravity == 0.0 {
            steering.climb = if gravity == 0.0 { 0.0 } else { jump };
        }
        let wanted = if gravity == 0.0 { steering.velocity } else { steering.velocity.reject_from_normalized(up) };
        let momentum = if is_standing { Vec3::ZERO } else { self.last_ground_velocity };
        let velocity = wanted + momentum + up * (steering.climb - 0.5 * gravity * seconds);
        steering.climb -= gravity * seconds;
        self.hits.clear();
        (velocity * seconds).clamp_length_max(MAX_CHARACTER_MOVE as f32)
    }
}

impl Characters {
    /// `velocity` holds until the next request of either kind.
    pub fn request_steering(&mut self, store: &Store, body: BodyIndex, velocity: Vec3, jump: f32) {
        let character = &mut self.records[body];
        character.note_request(store);
        let steering = character.steering.get_or_insert_default();
        (steering.velocity, steering.jump) = (velocity, steering.jump.max(jump));
        self.under_way.insert(body);
    }
}
