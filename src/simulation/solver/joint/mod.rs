//! Joints in the solver.
//!
//! A plain ball joint has a lean kernel of its own; every other joint takes the general one. Either solves all of a
//! joint's locks as one block, so a lone joint is exact after one pass. Three things keep long, loaded chains firm:
//!
//! - Joints inside a chain are over-relaxed (Young's method), which carries a load along it several times as fast.
//! - A joint under tension pulls its bodies into line like a spring, which the sub-steps treat explicitly. Where that
//!   would be unstable the body is given just enough more inertia for the step, after Andrews, Teichmann and Kry.
//! - A sub-step is warm-started with what the last one did to each body. The anchors have turned since, so each joint
//!   notes the difference that makes, its *lag*, and adds it in its first pass.

mod anchors;
mod ball;
mod block;
mod general;
mod pass;
mod records;
#[cfg(test)]
mod tests;

pub(super) use records::JointRecords;

use super::bodies::Bodies;
use super::constraint::{Constraint, Kind, Pass};
use super::schedule::Lanes;
use super::step::Step;
use crate::math::lanes::Simd;
use ball::BallBatch;
use bytemuck::Zeroable;
use general::GeneralBatch;

/// Pushing passes to each relaxing one.
const PUSHES_PER_RELAX: u32 = 3;

/// A batch of either kind of joint. Both are in one list, because they share their colours.
#[repr(C)]
pub(super) struct JointBatch {
    is_plain: bool,
    /// Several times the size of the rest, so it is made only when first needed.
    general: Option<Box<GeneralBatch>>,
    ball: BallBatch,
}

/// Calls a method of the kernel that the batch has in this step.
macro_rules! by_kernel {
    ($batch:expr, $($call:tt)*) => {
        match $batch {
            JointBatch { is_plain: false, general: Some(general), .. } => general.$($call)*,
            JointBatch { ball, .. } => ball.$($call)*,
        }
    };
}

impl JointBatch {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.general.as_ref().map_or(0, |_| size_of::<GeneralBatch>())
    }

    /// The joints of a batch are of one class, so the first tells.
    fn choose_kernel(&mut self, lanes: &Lanes, joints: &JointRecords) {
        self.is_plain = joints.of_lane(lanes.ids[0]).is_plain;
        if !self.is_plain {
            self.general.get_or_insert_with(|| Box::new(Zeroable::zeroed()));
        }
    }
}

impl Kind for JointBatch {
    const BLOCK: usize = 8;
    const STIFFENS: bool = true;

    fn new() -> Self {
        Self { is_plain: true, general: None, ball: Zeroable::zeroed() }
    }

    #[inline]
    fn lend<'a>(joints: &'a mut JointRecords) -> JointRecords<'a> {
        joints.reborrow()
    }

    #[inline(always)]
    fn prefetch(lanes: &Lanes, joints: &JointRecords) {
        if !joints.of_lane(lanes.ids[0]).is_plain {
            lanes.ids.into_iter().for_each(|id| joints.rules.reader().prefetch(id));
        }
    }

    fn passes(step: &Step) -> [u32; 2] {
        [step.settings.joint_iterations, step.settings.joint_iterations.div_ceil(PUSHES_PER_RELAX)]
    }
}

impl Constraint for JointBatch {
    type Records<'a> = JointRecords<'a>;

    #[inline(always)]
    fn stiffen<S: Simd>(&mut self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step, joints: &JointRecords) {
        self.choose_kernel(lanes, joints);
        by_kernel!(self, stiffen(simd, lanes, bodies, step, joints));
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step, joints: &JointRecords) {
        by_kernel!(self, prepare(simd, lanes, bodies, step, joints));
    }

    #[inline(always)]
    fn warm_start<S: Simd>(&mut self, simd: S, bodies: Bodies) {
        by_kernel!(self, warm_start(simd, bodies));
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, bodies: Bodies, step: &Step, pass: Pass) {
        by_kernel!(self, push(simd, bodies, step, pass));
    }

    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, bodies: Bodies, step: &Step, pass: Pass) {
        by_kernel!(self, relax(simd, bodies, step, pass));
    }

    #[inline(always)]
    fn store<S: Simd>(&self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step, joints: &mut JointRecords) {
        by_kernel!(self, store(simd, lanes, bodies, step, joints));
    }
}
