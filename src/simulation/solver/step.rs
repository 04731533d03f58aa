//! The numbers that the kernels read, for one group in one step.

use super::effort;
use super::input::SolverInput;
use super::softness::{Softness, contact_springs, joint_spring};
use crate::exchange::Settings;
use crate::jobs::{AtomicRecords, Reader};
use crate::math::SimdLevel;
use crate::simulation::collision::contact::Surface;
use crate::simulation::world::State;

/// The share of the creep that friction takes back in a sub-step. With less, cargo that floats for half of each step
/// on a falling lift drifts by over a millimetre.
const CREEP_SHARE: f32 = 0.07;

#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub level: SimdLevel,
    pub settings: &'a Settings,
    pub seconds: f32,
    pub sub_steps: u32,
    pub sub_step_seconds: f32,
    /// Between two dynamic bodies, and against one that does not yield.
    pub contact_softness: [Softness; 2],
    /// 1/s: how fast friction takes creep back.
    pub creep_rate: f32,
    pub joint_softness: Softness,
    /// How much more than its due a joint inside a chain is given.
    pub over_relaxation: f32,
    pub has_locks: bool,
    pub surfaces: Option<AtomicRecords<'a, Surface>>,
    /// As the step began: those of the group's bodies, and of all that no group moves.
    pub states: Reader<'a, State>,
}

impl<'a> Step<'a> {
    pub fn new(input: &SolverInput<'a>, effort: u8, states: Reader<'a, State>) -> Self {
        let sub_steps = effort::sub_steps(input.settings.sub_steps, effort);
        Self {
            has_locks: input.has_locks,
            surfaces: input.surfaces,
            ..Self::cut(input.level, input.settings, input.seconds, sub_steps, states)
        }
    }

    /// A step of `seconds` in so many `sub_steps`, for bodies with no locked axes.
    pub fn cut(
        level: SimdLevel,
        settings: &'a Settings,
        seconds: f32,
        sub_steps: u32,
        states: Reader<'a, State>,
    ) -> Self {
        let h = seconds / sub_steps as f32;
        let (joint_softness, over_relaxation) = joint_spring(settings.joint_iterations, h);
        Self {
            level,
            settings,
            seconds,
            sub_steps,
            sub_step_seconds: h,
            contact_softness: contact_springs(sub_steps, settings.sub_steps, h),
            creep_rate: CREEP_SHARE / h,
            joint_softness,
            over_relaxation,
            has_locks: false,
            surfaces: None,
            states,
        }
    }
}
