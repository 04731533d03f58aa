//! What a hand of limited strength does in one step to a prop that is not in it.
//!
//! With `e` the way to the hand, `u` the hand's velocity and `a` the braking that the hand can spare, it wants
//!
//! ```text
//! v = u + ê min(|e| / T, √(a |e|))
//! ```
//!
//! which needs half of `a` to stop, and arrives in the last step. The same holds for the turn.

use crate::api::GripSettings;
use crate::base::limits::MAX_LOAD;
use crate::math::Real;
use crate::simulation::world::{Body, State};
use glam::{Mat3, Vec3};

/// m/s². The most with which a prop is fetched, and pressed on what it touches. With more, a light prop snaps to the
/// hand, sinks into a wall, and reaches the speed that bounces within a step. With less it pushes nothing aside.
const FIRMNESS: f32 = 50.0;
/// A prop that can barely be lifted, or not at all, is still braked by this share of the hand's force.
const LEAST_SPARE: f32 = 0.1;

/// The strength of a hand on one prop, as accelerations.
pub(super) struct Pull {
    seconds: f32,
    mass: f32,
    /// In the world's axes.
    inertia: Mat3,
    radius: f32,
    most: f32,
    max_torque: f32,
    /// What the prop would gain by itself, from gravity, forces and damping.
    fall: Vec3,
}

impl Pull {
    pub fn new(settings: &GripSettings, body: &Body, state: &State, fall: Vec3, seconds: f32) -> Self {
        let axes = (state.rotation * body.rotor.axes).to_mat3();
        Self {
            seconds,
            mass: body.inverse_mass.recip(),
            inertia: axes.mul_diagonal_scale(body.rotor.inverse.recip()) * axes.transpose(),
            radius: state.radius.fmax(1e-3),
            most: (settings.max_force * body.inverse_mass).fmin(MAX_LOAD as f32),
            max_torque: settings.max_torque,
            fall,
        }
    }

    pub fn can_lift(&self) -> bool {
        self.fall.length() < self.most
    }

    /// Whether the hand can take a change of velocity within a step.
    pub fn can_absorb(&self, change: Vec3) -> bool {
        change.length() <= self.most * self.seconds
    }

    /// The force that cancels the fall.
    pub fn support(&self) -> Vec3 {
        self.fall * -self.mass
    }

    fn spare(&self) -> f32 {
        (self.most - self.fall.length()).fmax(LEAST_SPARE * self.most)
    }

    /// The velocity, relative to the hand, at which to close `way`.
    pub fn approach(&self, way: Vec3) -> Vec3 {
        (way / self.seconds).clamp_length_max((self.spare().fmin(FIRMNESS) * way.length()).sqrt())
    }

    /// The velocity that the prop starts the step with, and the force on it, to get from `velocity` to `wanted`.
    /// `denied` is what it would also do, but for an obstacle.
    pub fn force(&self, velocity: Vec3, wanted: Vec3, denied: Vec3) -> [Vec3; 2] {
        let press = (denied / self.seconds).clamp_length_max(FIRMNESS.fmin(0.5 * self.spare()));
        let effort = (wanted - velocity) / self.seconds + press;
        if (effort - self.fall).length() <= self.most && self.can_lift() {
            return [wanted, (press - self.fall) * self.mass];
        }
        if !self.can_lift() {
            return [velocity, (effort - self.fall).clamp_length_max(self.most) * self.mass];
        }
        // The weight comes first. The effort is cut to the length `s` for which |s ê - fall| is all that the hand has.
        let (way, room) = (effort.normalize_or_zero(), self.most * self.most - self.fall.length_squared());
        let along = way.dot(self.fall);
        [velocity, (way * (along + (along * along + room).sqrt()) - self.fall) * self.mass]
    }

    /// The torque that closes `turn`, for a prop whose spin is `lag` short of the hand's. Beside an obstacle it is no
    /// more than holds the prop against the press.
    pub fn torque(&self, turn: Vec3, lag: Vec3, is_near_obstacle: bool) -> Vec3 {
        let moment = (self.inertia * turn.normalize_or(Vec3::X)).length();
        let braking = (self.max_torque / moment).fmin(2.0 * FIRMNESS / self.radius);
        // A torque takes the whole step to act, so it can close only half the turn without ringing.
        let wanted = (turn * (0.5 / self.seconds)).clamp_length_max((braking * turn.length()).sqrt());
        let most = if is_near_obstacle { self.mass * FIRMNESS * self.radius } else { f32::INFINITY };
        (self.inertia * ((wanted + lag) / self.seconds)).clamp_length_max(most.fmin(self.max_torque))
    }
}
