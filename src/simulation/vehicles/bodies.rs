//! What wheels need of the solver's bodies.

use crate::math::{Mat3A, Vec3A};

/// A velocity, or a small move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Twist {
    pub linear: Vec3A,
    pub angular: Vec3A,
}

/// Inverse, and in the world's axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inertia {
    pub linear: Vec3A,
    pub angular: Mat3A,
}

impl Twist {
    /// Takes an impulse, and its moment about the centre of mass.
    #[inline(always)]
    pub(super) fn take(&mut self, inertia: &Inertia, impulse: Vec3A, moment: Vec3A) {
        self.linear += inertia.linear * impulse;
        self.angular += inertia.angular * moment;
    }
}

/// By slot.
pub(crate) trait Bodies {
    fn velocity(&self, slot: u32) -> Twist;
    fn set_velocity(&mut self, slot: u32, velocity: Twist);
    /// Since the step began.
    fn movement(&self, slot: u32) -> Twist;
    fn inverse_inertia(&self, slot: u32) -> Inertia;
}
