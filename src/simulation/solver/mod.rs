//! The soft-step solver.

pub(crate) mod bodies;
pub(crate) mod softness;
