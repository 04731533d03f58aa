//! The graph whose nodes are bodies and whose edges are contacts and joints: which part of it is in the step, and how
//! that part falls into *islands*, which do not affect each other.
//!
//! Islands exist only among awake bodies. One that sleeps is not stored, but found again by following contacts and
//! joints from the body that was woken.

mod activities;
mod islands;
mod partition;
mod range;
mod resuming;
mod roles;
mod sleep;
pub(super) mod waking;

pub(super) use activities::Activities;
pub(super) use islands::Islands;
pub(super) use range::Range;
pub(super) use sleep::Sleep;
