//! The C functions. Each checks its arguments, converts them and calls; its comment is its entry in the header.
//!
//! # Safety
//! One contract covers every export: each pointer is null, or valid for as many items as the call says. The `SAFETY`
//! comments call this the pointer contract. Solver pointers are checked handles and need no such promise, but a solver
//! must not be destroyed while another thread is calling it.

#![allow(clippy::missing_safety_doc)]

// The header lists its entries in this order, a topic at a time.
mod afford;
mod handle;
mod memory;
mod pages;
mod predicate;
mod probe;
mod process;
mod reserve;
mod scratch;
mod statics;
mod status;
#[cfg(test)]
mod tests;

mod solver;

mod frame;
mod hook;

mod seat;
mod shape;
mod shape_def;
mod shape_info;

mod saved_shape;
mod saving;

mod body;
mod collider;

mod batch;
mod ignoring;
mod mass;
mod split;

mod drawing;
mod force;
mod motion;

mod character;
mod kinematic;

mod grip;

mod joint;
mod joint_axis;
mod joint_placing;
mod ragdoll;

mod vehicle;
mod wheel;

mod cloth;

mod contact;
mod event;

mod volume;

mod filter;
mod query;

mod shape_cast;
mod shape_overlap;

mod shape_contact;

mod explosion;

mod snapshot;

mod allocator;
mod debug_draw;
mod log;
mod profile;

pub use crate::api::*;
pub use allocator::*;
pub use batch::*;
pub use body::*;
pub use character::*;
pub use cloth::*;
pub use collider::*;
pub use contact::*;
pub use debug_draw::*;
pub use drawing::*;
pub use event::*;
pub use explosion::*;
pub use filter::*;
pub use force::*;
pub use frame::*;
pub use grip::*;
pub use handle::TactusSolver;
pub use hook::*;
pub use ignoring::*;
pub use joint::*;
pub use joint_axis::*;
pub use joint_placing::*;
pub use kinematic::*;
pub use log::*;
pub use mass::*;
pub use motion::*;
pub use profile::*;
pub use query::*;
pub use ragdoll::*;
pub use saved_shape::*;
pub use saving::*;
pub use seat::*;
pub use shape::*;
pub use shape_cast::*;
pub use shape_contact::*;
pub use shape_def::*;
pub use shape_info::*;
pub use shape_overlap::*;
pub use snapshot::*;
pub use solver::*;
pub use split::*;
pub use status::*;
pub use vehicle::*;
pub use volume::*;
pub use wheel::*;
