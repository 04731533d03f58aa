//! The body that takes a cloth along, and the host's animation in that body's frame.

use crate::base::Image;
use crate::math::{Pose, Real};
use glam::Vec3;

#[derive(Clone, Default, Image)]
pub(super) struct Carrier {
    /// The pose that the vertices belong to. If the body begins a step anywhere else, it was teleported.
    pub pose: Pose,
    /// Where the body begins the present step.
    pub start: Pose,
    /// Of the body's point amid the cloth's roots, in the last step.
    pub velocity: Vec3,
    /// There was such a step. A cloth starts at rest on its carrier, however fast that goes.
    pub has_velocity: bool,
    /// rad/s that the cloth felt in the last step.
    pub turn_speed: f32,
    /// If the body turns too fast in this step: its spin, and its pose after the part of the turn that is not felt.
    pub unfelt_turn: Option<(Vec3, Pose)>,
}

impl Carrier {
    pub fn at(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    /// The pose from which a body begins the step as the cloth sees it, if it shares a turn that the cloth skips.
    pub fn turn_along(&self, start: &Pose, spin: Vec3) -> Option<Pose> {
        let (own_spin, turned) = self.unfelt_turn?;
        (spin.distance(own_spin) < 0.5 * own_spin.length()).then(|| start.carried(&self.start, &turned))
    }
}

/// The host's animation, in the carrier's frame.
#[derive(Clone, Default, Image)]
pub(super) struct Targets {
    /// As of the last step.
    pub reached: Vec<Vec3>,
    pub goal: Vec<Vec3>,
    /// Until the goal is reached.
    pub seconds_left: f64,
}

impl Targets {
    pub fn aim(&mut self, goal: &[Vec3], seconds: f64) {
        goal.clone_into(&mut self.goal);
        self.seconds_left = seconds.fmax(0.0);
        if self.reached.is_empty() {
            self.reached.clone_from(&self.goal);
        }
    }
}
