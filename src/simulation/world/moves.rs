//! The solver's record of each body's move, from which the continuous stage rebuilds its path.

use crate::math::Quat;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// What the sub-steps did with an awake dynamic body. Its state holds where that left it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Move {
    pub start: Quat,
    /// Of the centre of mass.
    pub displacement: Vec3,
    pub mean_spin: Vec3,
    is_fast: u32,
    pub sub_steps: u32,
}

impl Move {
    #[inline]
    pub fn new(start: Quat, displacement: Vec3, mean_spin: Vec3, is_fast: bool, sub_steps: u32) -> Self {
        Self { start, displacement, mean_spin, is_fast: is_fast.into(), sub_steps }
    }

    /// It went far enough to pass through something.
    pub fn is_fast(&self) -> bool {
        self.is_fast != 0
    }
}
