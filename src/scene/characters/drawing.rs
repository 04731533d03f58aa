//! Drawing a character as it changes from one support to another.
//!
//! On a step-moved support it is drawn in the past, with that support, and in the air in the present. The difference
//! is kept through a jump, so that it cancels on landing back, and what is left then fades.

use crate::math::Pose;
use crate::scene::bodies::Drive;
use crate::scene::{Scene, Smoothing};
use glam::{DVec3, Vec3};

/// How long a difference is kept in the air: longer than a jump takes.
const HOLD_SECONDS: f64 = 1.5;
const FADE_SECONDS: f64 = 0.3;
/// On the ground, a gap under the feet shows more than a slide does.
const SETTLE_SECONDS: f64 = 0.08;
/// Metres. A smaller difference is dropped.
const UNNOTICED: f32 = 2e-4;

#[derive(Clone, Copy, Default)]
pub(super) struct Blend {
    across: Vec3,
    upward: Vec3,
    /// The shown time at which the fade begins.
    start: f64,
    upward_seconds: f64,
}

impl Blend {
    fn at(&self, shown_seconds: f64) -> Vec3 {
        let left = |seconds: f64| {
            let progress = ((shown_seconds - self.start) / seconds.max(SETTLE_SECONDS)).clamp(0.0, 1.0) as f32;
            1.0 - progress * progress * (3.0 - 2.0 * progress)
        };
        self.across * left(FADE_SECONDS) + self.upward * left(self.upward_seconds)
    }
}

impl Scene {
    pub(in crate::scene) fn draw_character(&self, body: u32, carriers_left: u32) -> Pose {
        let is_hook_moved = self.rig(body).is_hook_moved;
        let mut pose = match self.attachment(body) {
            None if is_hook_moved => self.smoothed_pose(body),
            None => self.pose(body),
            Some(_) if carriers_left == 0 => self.pose(body),
            Some((support, _)) if is_hook_moved && self.smoothing_of(body) != Smoothing::None => {
                self.carried_pose(body, support, carriers_left - 1).unwrap_or_else(|| self.smoothed_pose(body))
            }
            Some(_) => self.draw_attachment(body, carriers_left - 1),
        };
        let difference = self.character(body).blend.at(self.history.shown.seconds);
        if difference != Vec3::ZERO {
            pose.position += difference.as_dvec3();
        }
        pose
    }

    /// Where the character will be drawn once this frame's steps are complete, if it makes no move.
    pub(super) fn drawn_soon(&self, body: u32) -> DVec3 {
        let (root, drawn) = (self.root_of(body), self.drawn_pose(body).position);
        let record = &self.bodies[root];
        let is_stepped = match record.drive {
            Drive::Host => root != body && self.rig(root).is_hook_moved,
            _ => record.carrier().is_none(),
        };
        if !is_stepped || self.smoothing_of(root) != Smoothing::Interpolate || self.character(body).is_hook_driven {
            return drawn;
        }
        drawn + (self.velocity_at(root, self.pose(body).position) * self.characters.owed).as_dvec3()
    }

    /// Has the character drawn on from `drawn`, which `drawn_soon` gave before a change.
    pub(super) fn blend_from(&mut self, body: u32, drawn: DVec3, is_grounded: bool) {
        let (now, is_new) = (self.history.shown.seconds, self.character(body).left_at.is_none());
        self.character_mut(body).blend = Blend::default();
        self.moved.touch(body);
        let difference = (drawn - self.drawn_soon(body)).as_vec3();
        if is_new || difference.length() < UNNOTICED {
            return;
        }
        let character = self.character_mut(body);
        let upward = difference.project_onto_normalized(character.def.up);
        let (start, upward_seconds) =
            if is_grounded { (now, SETTLE_SECONDS) } else { (now + HOLD_SECONDS, FADE_SECONDS) };
        character.blend = Blend { across: difference - upward, upward, start, upward_seconds };
        self.characters.blending.insert(body);
    }

    pub(super) fn end_blends(&mut self) {
        self.sift(
            |scene| &mut scene.characters.blending,
            |scene, body| {
                scene.moved.touch(body);
                scene.is_character(body) && scene.character(body).blend.at(scene.history.shown.seconds) != Vec3::ZERO
            },
        );
    }
}
