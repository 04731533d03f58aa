//! A write to a body's state, as a value. It must be kept, since the state under it is replaced when results arrive.

use crate::base::{BodyIndex, Image};
use crate::exchange::BodyState;
use crate::math::{Pose, Quat};
use glam::{BVec3, DVec3, Vec3};

/// New values for some components of a state. The default changes nothing.
#[derive(Clone, Copy, Default, Image)]
pub(crate) struct StatePatch {
    pub position: (DVec3, BVec3),
    pub rotation: Option<Quat>,
    /// Added after `position` is set.
    pub shift: DVec3,
    pub linear_velocity: (Vec3, BVec3),
    pub angular_velocity: (Vec3, BVec3),
}

impl StatePatch {
    pub fn pose(pose: Pose) -> Self {
        Self { position: (pose.position, BVec3::TRUE), rotation: Some(pose.rotation), ..Self::default() }
    }

    pub fn stop() -> Self {
        let zero = (Vec3::ZERO, BVec3::TRUE);
        Self { linear_velocity: zero, angular_velocity: zero, ..Self::default() }
    }

    /// Whether it sets any part of the pose, as opposed to shifting it.
    pub fn places(&self) -> bool {
        self.position.1.any() || self.rotation.is_some()
    }

    /// Whether it sets any component of a velocity to other than zero.
    pub fn sets_moving(&self) -> bool {
        let moves = |(velocity, axes): (Vec3, BVec3)| (velocity.cmpne(Vec3::ZERO) & axes).any();
        moves(self.linear_velocity) || moves(self.angular_velocity)
    }

    pub fn apply_to_pose(&self, state: &mut BodyState) {
        state.position = DVec3::select(self.position.1, self.position.0, state.position);
        if self.shift != DVec3::ZERO {
            state.position += self.shift;
        }
        state.rotation = self.rotation.unwrap_or(state.rotation);
    }

    pub(super) fn apply(&self, state: &mut BodyState) {
        self.apply_to_pose(state);
        state.linear_velocity = Vec3::select(self.linear_velocity.1, self.linear_velocity.0, state.linear_velocity);
        state.angular_velocity = Vec3::select(self.angular_velocity.1, self.angular_velocity.0, state.angular_velocity);
    }

    /// This patch followed by `later`.
    pub(super) fn then(&self, later: &Self) -> Self {
        let overlay = |old: (Vec3, BVec3), new: (Vec3, BVec3)| (Vec3::select(new.1, new.0, old.0), old.1 | new.1);
        let (position, axes) = later.position;
        Self {
            position: (DVec3::select(axes, position, self.position.0), self.position.1 | axes),
            rotation: later.rotation.or(self.rotation),
            shift: DVec3::select(axes, DVec3::ZERO, self.shift) + later.shift,
            linear_velocity: overlay(self.linear_velocity, later.linear_velocity),
            angular_velocity: overlay(self.angular_velocity, later.angular_velocity),
        }
    }
}

/// One of a body's two velocities.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Image)]
pub(crate) enum Velocity {
    Linear,
    Angular,
}

impl Velocity {
    pub(super) fn of(self, state: &BodyState) -> Vec3 {
        match self {
            Self::Linear => state.linear_velocity,
            Self::Angular => state.angular_velocity,
        }
    }

    pub(in crate::scene) fn patch(self, velocity: Vec3, axes: BVec3) -> StatePatch {
        match self {
            Self::Linear => StatePatch { linear_velocity: (velocity, axes), ..StatePatch::default() },
            Self::Angular => StatePatch { angular_velocity: (velocity, axes), ..StatePatch::default() },
        }
    }
}

/// What was written to one body since the running steps started. Patches merge, but a move of the centre of mass
/// begins a new edit, since its effect depends on the spin and the rotation that those before it leave.
#[derive(Clone, Image)]
pub(super) struct Edit {
    pub body: BodyIndex,
    pub before: BodyState,
    /// The body first takes the state and the past of this one, unless it is `NONE`.
    pub source: BodyIndex,
    /// In the body's frame. It comes before `patch`.
    pub centre_shift: Vec3,
    pub patch: StatePatch,
    /// An earlier edit of the body sets its pose.
    pub follows_placing: bool,
}
