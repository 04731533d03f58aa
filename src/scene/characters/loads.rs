//! The limited force with which characters push the dynamic bodies in their way.

use super::character::Character;
use super::mover::{CONTACT_GAP, Touch};
use super::view::View;
use crate::base::{BodyIndex, Id, Image, Interval, to_seconds};
use crate::exchange::Force;
use crate::math::Real;
use crate::scene::store::Store;
use glam::Vec3;
use std::collections::VecDeque;

/// Metres. The farthest that a body can be ahead of a character and still be pushed.
pub(super) const MAX_REACH: f32 = 0.25;

#[derive(Clone, Copy, Image)]
pub(super) struct Push {
    pub character: BodyIndex,
    pub body: Id,
    pub force: Vec3,
    pub torque: Vec3,
    /// How far the character wanted to go along the force.
    pub distance: f32,
    /// That of the character's ground, along the force.
    pub ground_speed: f32,
    pub is_from_hook: bool,
}

#[derive(Clone, Default, Image)]
pub(super) struct Loads {
    /// Of the frame that is still open, or of the next step.
    pub unstamped: Vec<Push>,
    /// In order of time, each with its frame.
    pub stamped: VecDeque<(Interval, Push)>,
}

impl Loads {
    pub fn stamp(&mut self, frame: Interval) {
        let pushes = self.unstamped.drain(..).filter(|_| frame.length() > 0);
        self.stamped.extend(pushes.map(|push| (frame, Push { is_from_hook: false, ..push })));
    }

    /// Pushes the dynamic body of `touch`, which is in the way of `displacement`. Both are in the view's frame.
    pub fn push(&mut self, character: &Character, view: &View, displacement: Vec3, touch: &Touch) {
        let store = view.sight.store;
        let (body, def) = (store.collider_body(touch.collider), character.settings);
        let way = -touch.normal.with_y(0.0).normalize_or_zero();
        let (direction, pose) = (view.frame.rotation * way, view.locate(body).0);
        // A pushed body gets ahead at each step. The push must last while the character catches up, or it would be
        // weaker at frame rates above the steps'.
        let ground_speed = view.velocity.dot(direction);
        let speed = store.history().state(body).linear_velocity.dot(direction) - ground_speed;
        if touch.gap > CONTACT_GAP + 2.0 * speed.fmax(0.0) * store.history().step_seconds() {
            return;
        }
        // Level with the centre of mass if that is in reach, so that crates slide rather than topple.
        let centre = view.frame.local_point(pose.transform_point(store.balance(body).centre));
        let arm = touch.point.with_y(centre.y.fmin(def.height)) - centre;
        let force = direction * def.push_force;
        let (body, torque) = (store.body_id(body), (view.frame.rotation * arm).cross(force));
        let (distance, is_from_hook) = (displacement.dot(way), store.is_in_hook());
        let push = Push { character: character.body, body, force, torque, distance, ground_speed, is_from_hook };
        match self.unstamped.iter_mut().find(|old| (old.character, old.body) == (character.body, body)) {
            Some(old) => old.distance += push.distance,
            None => self.unstamped.push(push),
        }
    }

    pub fn forget(&mut self, character: BodyIndex) {
        self.unstamped.retain(|push| push.character != character);
        self.stamped.retain(|(_, push)| push.character != character);
    }

    pub fn send_pushes(&mut self, store: &mut Store, step: Interval) {
        let from_frames = self.stamped.iter().copied().take_while(|(frame, _)| frame.start < step.end);
        let from_hooks = self.unstamped.extract_if(.., |push| push.is_from_hook).map(|push| (step, push));
        for (frame, push) in from_frames.chain(from_hooks) {
            let part = (frame.overlap(&step) as f64 / step.length() as f64) as f32;
            if let Some(body) = store.find_body(push.body).filter(|_| part > 0.0) {
                let top_speed = push.ground_speed + push.distance / to_seconds(frame.length()) as f32;
                let (force, torque) = (push.force * part, push.torque * part);
                store.send_force(Force { body, force, torque, wakes: true, top_speed: Some(top_speed) });
            }
        }
        while self.stamped.front().is_some_and(|(frame, _)| frame.end <= step.end) {
            self.stamped.pop_front();
        }
    }
}
