//! The pose at which to draw a body. Nothing here feeds back into the simulation.

use super::Scene;
use super::bodies::{Drive, pose_of};
use super::history::Instant;
use super::path::{normalised, turn_toward};
use crate::exchange::{Activity, BodyState};
use crate::math::{Offset, Pose};
use glam::{Quat, Vec3};

/// Radians in a step, a little under half a turn. Past it, two rotations do not tell which way a body went.
pub(super) const AMBIGUOUS_TURN: f32 = 2.5;
/// Carriers that are themselves carried are followed this far; two bodies can rest on each other's attachments.
const MAX_CARRIERS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Smoothing {
    Interpolate,
    Extrapolate,
    None,
}

impl Scene {
    /// Sets the simulation time that interpolation shows, and how far extrapolation goes past the last step.
    pub fn show(&mut self, seconds: f64, ahead_seconds: f64) {
        let before = (self.history.shown, self.history.ahead);
        self.history.show(seconds);
        self.expire_cloth_frames();
        self.history.ahead = ahead_seconds as f32;
        if before != (self.history.shown, self.history.ahead) {
            self.moved.touch_all();
        }
    }

    pub fn smoothing(&self) -> Smoothing {
        self.smoothing
    }

    pub fn set_smoothing(&mut self, smoothing: Smoothing) {
        self.smoothing = smoothing;
        self.moved.touch_all();
    }

    pub fn body_smoothing(&self, body: u32) -> Option<Smoothing> {
        self.bodies[body].smoothing
    }

    /// None takes the solver's.
    pub fn set_body_smoothing(&mut self, body: u32, smoothing: Option<Smoothing>) {
        self.bodies[body].smoothing = smoothing;
        self.moved.touch(body);
    }

    pub fn drawn_pose(&self, body: u32) -> Pose {
        self.draw(body, MAX_CARRIERS)
    }

    pub(super) fn draw(&self, body: u32, carriers_left: u32) -> Pose {
        match self.bodies[body].drive {
            Drive::Static => self.pose(body),
            Drive::Host | Drive::Attached if self.is_character(body) => self.draw_character(body, carriers_left),
            Drive::Host if !self.rig(body).is_hook_moved => self.pose(body),
            Drive::Host | Drive::Velocity => self.smoothed_pose(body),
            Drive::Attached => self.draw_attachment(body, carriers_left),
            Drive::Dynamic if carriers_left == 0 => self.smoothed_pose(body),
            Drive::Dynamic => self.draw_cargo(body, carriers_left - 1),
        }
    }

    pub(super) fn draw_attachment(&self, body: u32, carriers_left: u32) -> Pose {
        let (mut root, mut offset) = (body, Offset::IDENTITY);
        while let Some((parent, link)) = self.attachment(root) {
            (root, offset) = (parent, link * offset);
            if self.is_character(root) {
                break;
            }
        }
        let drawn_root = self.draw(root, carriers_left);
        if drawn_root == self.pose(root) { self.pose(body) } else { normalised(drawn_root * offset) }
    }

    pub(super) fn smoothing_of(&self, body: u32) -> Smoothing {
        self.bodies[body].smoothing.unwrap_or(self.smoothing)
    }

    /// The body's own motion in the world, smoothed.
    pub(super) fn smoothed_pose(&self, body: u32) -> Pose {
        let record = &self.bodies[body];
        match self.smoothing_of(body) {
            Smoothing::Interpolate if !self.is_sleeping(body) => {
                let (from, to) = self.history.span(body, self.history.shown.step);
                interpolate(from, to, self.centre(body), &self.history.shown)
            }
            Smoothing::Extrapolate if record.activity == Activity::Awake => self.extrapolated_pose(body),
            _ => self.pose(body),
        }
    }

    /// A kinematic body is asleep as soon as it stops, at any speed, so only a dynamic one can skip to its last pose.
    pub(super) fn is_sleeping(&self, body: u32) -> bool {
        self.bodies[body].drive == Drive::Dynamic && self.bodies[body].activity == Activity::Asleep
    }

    pub(super) fn extrapolated_pose(&self, body: u32) -> Pose {
        self.pose_after(body, self.history.ahead)
    }

    /// Where its velocity takes the body in `ahead` seconds, which may be negative. One just placed holds its pose.
    pub(super) fn pose_after(&self, body: u32, ahead: f32) -> Pose {
        let state = self.history.state(body);
        if self.history.is_placed(body) {
            return pose_of(state);
        }
        let rotation = Quat::from_scaled_axis(state.angular_velocity * ahead) * state.rotation;
        let centre = self.centre(body);
        let travel = state.linear_velocity * ahead + (state.rotation * centre - rotation * centre);
        Pose { position: state.position + travel.as_dvec3(), rotation }
    }
}

/// The pose at `instant` within a step, for a body whose point `centre` goes straight.
pub(super) fn interpolate(from: &BodyState, to: &BodyState, centre: Vec3, instant: &Instant) -> Pose {
    if instant.fraction == 1.0 {
        return pose_of(to);
    }
    let mut position = from.position + (to.position - from.position) * instant.fraction;
    if from.rotation == to.rotation {
        return Pose { position, rotation: to.rotation };
    }
    let (fraction, turn) = (instant.fraction as f32, to.angular_velocity * instant.step_seconds as f32);
    let rotation = if turn.length_squared() < AMBIGUOUS_TURN * AMBIGUOUS_TURN {
        turn_toward(from.rotation, to.rotation, fraction)
    } else {
        // Spin from each end to the instant, then blend away what the spin does not explain.
        let forward = Quat::from_scaled_axis(turn * fraction) * from.rotation;
        turn_toward(forward, Quat::from_scaled_axis(turn * (fraction - 1.0)) * to.rotation, fraction)
    };
    if centre != Vec3::ZERO {
        position += ((from.rotation * centre).lerp(to.rotation * centre, fraction) - rotation * centre).as_dvec3();
    }
    Pose { position, rotation }
}
