//! The world as a character meets it.
//!
//! The host moves characters and platforms in the present, while step-moved bodies are where the last step left them.
//! A character therefore sees what carries it, and what travels along with that, brought forward to the present.
//! Other dynamic bodies stay as completed: following one that is only expected to move on would bulldoze it.

use crate::exchange::Activity;
use crate::math::{Bounds, NONE, Pose};
use crate::scene::Scene;
use crate::scene::bodies::{Drive, pose_of};
use crate::scene::mover::{Build, Obstacle, Surroundings};
use crate::scene::path::normalised;
use glam::{DVec3, Quat, Vec3};

/// Metres around a character's path within which it looks for obstacles.
pub(super) const SURVEY_MARGIN: f32 = 0.5;
/// Metres. A support that takes a character farther at once has teleported it.
const MAX_CARRY: f32 = 20.0;
/// m/s. A slower dynamic body stops a character that is carried into it.
const STILL_SPEED: f32 = 0.5;
/// A dynamic body with less than this share of a character's mass is kicked rather than stepped on.
const LIGHT: f32 = 0.1;

pub(super) struct View {
    body: u32,
    /// The mover's frame: at the feet, where their support has carried them, with y up.
    pub frame: Pose,
    /// In that frame, how far they were carried.
    pub carry: Vec3,
    carrier: u32,
    ground_velocity: Vec3,
    lead: f32,
    /// Whether obstacles' travel is still to be dodged.
    sees_travel: bool,
}

impl Scene {
    pub(super) fn view_of(&self, body: u32, sees_travel: bool) -> View {
        let character = self.character(body);
        let support = self.attachment(body);
        let carrier = support.map(|_| self.root_of(body)).or(self.bodies.find(character.carrier));
        let mut view = View {
            body,
            frame: Pose { rotation: Quat::from_rotation_arc(Vec3::Y, character.def.up), ..self.pose(body) },
            carry: Vec3::ZERO,
            carrier: carrier.unwrap_or(NONE),
            ground_velocity: self.ground_velocity(body),
            lead: if character.is_hook_driven { 0.0 } else { self.characters.lead },
            sees_travel,
        };
        if let Some((support, offset)) = support {
            view.frame.position = self.seen_pose(&view, support).transform_point(offset.translation);
            let carry = character.left_at.map_or(Vec3::ZERO, |left_at| -view.frame.local_point(left_at));
            view.carry = if carry.length() < MAX_CARRY { carry } else { Vec3::ZERO };
        }
        view
    }

    pub(super) fn root_of(&self, body: u32) -> u32 {
        self.chain_above(body).last().unwrap_or(body)
    }

    pub(super) fn seen_pose(&self, view: &View, body: u32) -> Pose {
        let (root, pose) = (self.root_of(body), self.pose(body));
        match self.brought_forward(view, root) {
            Some(forward) if root == body => forward,
            Some(forward) => forward * self.pose(root).offset_to(&pose),
            None => pose,
        }
    }

    fn brought_forward(&self, view: &View, body: u32) -> Option<Pose> {
        let (record, state) = (&self.bodies[body], self.history.state(body));
        if !record.drive.is_step_moved() {
            return None;
        }
        if let Some(lift) = record.carrier().filter(|&lift| self.bodies[self.root_of(lift)].drive == Drive::Host) {
            let (then, now) = (pose_of(self.history.state(lift)), self.pose(lift));
            // What lies on a character does not follow its every move.
            return (then != now && !self.is_character(lift)).then(|| now * then.offset_to(&pose_of(state)));
        }
        if record.activity != Activity::Awake {
            None
        } else if body == view.carrier || record.drive == Drive::Velocity {
            Some(normalised(self.pose_after(body, view.lead)))
        } else {
            let is_aboard = (state.linear_velocity - view.ground_velocity).length() < state.linear_velocity.length();
            let position = state.position + (view.ground_velocity * view.lead).as_dvec3();
            is_aboard.then_some(Pose { position, rotation: state.rotation })
        }
    }

    /// Of the body's point that is at `point`, in the last step.
    pub(in crate::scene) fn velocity_at(&self, body: u32, point: DVec3) -> Vec3 {
        let state = self.history.state(body);
        let arm = (point - self.pose(body).transform_point(self.centre(body))).as_vec3();
        state.linear_velocity + state.angular_velocity.cross(arm)
    }

    /// Collects what a character of `build` can meet on a move of length `distance`.
    pub(super) fn survey(&self, view: &View, build: &Build, distance: f32, surroundings: &mut Surroundings) {
        let own = &self.collider_def(self.character(view.body).collider).settings;
        let lag = view.ground_velocity.length() * view.lead;
        let reach = build.radius + distance + view.carry.length() + lag + SURVEY_MARGIN;
        let climb = distance * build.max_slope.tan().min(10.0) + build.step_height.max(build.snap_distance);
        let half_extents = (view.frame.rotation * Vec3::Y).abs() * (0.5 * build.height + climb) + reach;
        let bounds = Bounds::around(view.frame.transform_point(Vec3::Y * (0.5 * build.height)), half_extents);
        self.for_each_near(&bounds, false, |collider| {
            let settings = &self.collider_def(collider).settings;
            let is_own = || self.chain_above(self.collider_body(collider)).any(|above| above == view.body);
            if !settings.is_sensor && settings.meets(own) && !is_own() {
                surroundings.add(self.obstacle(view, collider));
            }
        });
        surroundings.sort();
    }

    fn obstacle(&self, view: &View, collider: u32) -> Obstacle {
        let (body, settings) = (self.collider_body(collider), &self.collider_def(collider).settings);
        let (root, pose) = (self.root_of(body), self.seen_pose(view, body));
        let is_dynamic = self.bodies[body].drive == Drive::Dynamic;
        let is_carrier = root == view.carrier && self.attachment(view.body).is_some();
        let swept_from = self.swept_from(body);
        let is_still = if is_dynamic {
            pose == self.pose(body) && self.history.state(body).linear_velocity.length() < STILL_SPEED
        } else {
            swept_from.is_none() && self.bodies[body].activity != Activity::Awake
        };
        let is_dodged = view.sees_travel && self.bodies[root].drive == Drive::Host && !self.is_character(body);
        let travel = swept_from.filter(|_| is_dodged).map_or(Vec3::ZERO, |from| {
            let left_at = view.frame.transform_point(-view.carry);
            view.frame.local_point(pose.transform_point(from.local_point(left_at)))
        });
        Obstacle {
            collider,
            shape: settings.shape.clone(),
            offset: view.frame.offset_to(&(pose * settings.offset)),
            travel,
            is_still: is_still && !is_carrier,
            yields: is_dynamic && root != view.carrier,
            is_light: is_dynamic && self.balance(body).mass < LIGHT * self.character(view.body).def.mass,
        }
    }
}
