//! All that stays the same for a body in fluids through a step.

use crate::base::BodyIndex;
use crate::simulation::solver::input::SolverInput;
use crate::simulation::solver::step::Step;
use crate::simulation::world::{Body, Colliders, Dip, State, Volumes};
use glam::DVec3;

pub(super) struct Setting<'a> {
    pub colliders: &'a Colliders,
    pub volumes: &'a Volumes,
    pub body: &'a Body,
    pub state: &'a State,
    pub dips: &'a [Dip],
    pub up: DVec3,
    /// m/s², with the body's scale.
    pub gravity: f64,
    pub seconds: f64,
    pub sub_step_seconds: f64,
}

impl<'a> Setting<'a> {
    pub fn of(input: &'a SolverInput<'a>, step: &'a Step, index: BodyIndex) -> Self {
        let (body, ambience) = (&input.bodies[index], &input.volumes.ambiences[&index]);
        let fall = (ambience.climate.gravity.unwrap_or(step.settings.gravity) * body.settings.gravity_scale).as_dvec3();
        Self {
            colliders: input.colliders,
            volumes: input.volumes,
            body,
            state: &step.states[index],
            dips: &input.volumes.dips[ambience.dips.clone()],
            up: (-fall).normalize_or(DVec3::Y),
            gravity: fall.length(),
            seconds: step.seconds.into(),
            sub_step_seconds: step.sub_step_seconds.into(),
        }
    }
}
