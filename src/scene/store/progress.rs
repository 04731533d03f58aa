//! How far the steps have got. A write is dated by the step that will take it, which tells whether results are older.

use crate::base::{CloneInPlace, Image, Step};
use glam::DVec3;

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Progress {
    pub(super) completed: u64,
    pub(super) running: Vec<Step>,
    pub(super) origin_shifts: Vec<DVec3>,
    /// The frames closed since the last hand-over.
    pub(super) idle_frames: u32,
}

/// All shifts of the origin so far.
#[derive(Clone, Copy, Default, PartialEq, Image)]
pub(super) struct Shifts {
    pub sum: DVec3,
    /// The sum of their lengths.
    pub length: f64,
}

impl Progress {
    /// The number of the last published step.
    pub fn completed(&self) -> u64 {
        self.completed
    }

    /// The steps in flight.
    pub fn running(&self) -> &[Step] {
        &self.running
    }

    pub fn running_seconds(&self) -> f32 {
        self.running.iter().map(Step::seconds).sum::<f64>() as f32
    }

    /// The shifts of the origin that the steps in flight know nothing of, in order.
    pub fn origin_shifts(&self) -> &[DVec3] {
        &self.origin_shifts
    }

    pub fn is_running(&self) -> bool {
        !self.running.is_empty()
    }

    /// The step that takes the writes made now.
    pub fn next_step(&self) -> u64 {
        self.completed + self.running.len() as u64 + 1
    }
}
