//! What crosses between the scene and the simulation: plain data, in reused buffers.
//!
//! The scene allocates every index, and may reuse one at once: commands arrive in order.

pub(crate) mod aboard;
mod cloth;
mod collider;
mod commands;
mod exemptions;
pub(crate) mod filter;
mod grip;
mod joint;
mod results;
mod resumption;
mod vehicle;
mod volume;

pub(crate) use cloth::*;
pub(crate) use collider::*;
pub(crate) use commands::*;
pub(crate) use exemptions::*;
pub(crate) use grip::*;
pub(crate) use joint::*;
pub(crate) use results::*;
pub(crate) use resumption::*;
pub(crate) use vehicle::*;
pub(crate) use volume::*;

// Settings cross in the checked form that their declarations give them.
pub(crate) use crate::api::{
    Activity, BodySettings, ClothSettings, ColliderSettings, JOINT_AXES, JointSettings, Mass, Settings, TWIST,
};
