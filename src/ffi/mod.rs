//! The C functions. Each checks its arguments, converts them and calls; its comment is its entry in the header.
//!
//! # Safety
//! One contract covers every export: each pointer is null, or valid for as many items as the call says. The `SAFETY`
//! comments call this the pointer contract. Solver pointers are checked handles and need no such promise, but a solver
//! must not be destroyed while another thread is calling it.

#![allow(clippy::missing_safety_doc)]

mod allocator;
mod body;
mod body_def;
mod character;
mod check;
mod cloth;
mod cloth_def;
mod collider;
mod contact;
mod debug_draw;
mod drawing;
mod event;
mod force;
mod frame;
mod handle;
mod hook;
mod joint;
mod joint_axis;
mod kinematic;
mod log;
mod mass;
mod memory;
mod motion;
mod profile;
mod query;
mod ragdoll;
mod ragdoll_def;
mod shape;
mod shape_def;
mod snapshot;
mod solver;
mod solver_def;
mod status;
#[cfg(test)]
mod tests;
mod values;

pub use allocator::*;
pub use body::*;
pub use body_def::*;
pub use character::*;
pub use cloth::*;
pub use cloth_def::*;
pub use collider::*;
pub use contact::*;
pub use debug_draw::*;
pub use drawing::*;
pub use event::*;
pub use force::*;
pub use frame::*;
pub use handle::TactusSolver;
pub use hook::*;
pub use joint::*;
pub use joint_axis::*;
pub use kinematic::*;
pub use log::*;
pub use mass::*;
pub use motion::*;
pub use profile::*;
pub use query::*;
pub use ragdoll::*;
pub use ragdoll_def::*;
pub use shape::*;
pub use shape_def::*;
pub use snapshot::*;
pub use solver::*;
pub use solver_def::*;
pub use status::*;
pub use values::*;
