//! The lasting description of a solver's world: definitions and physical state. `docs/format.md` lists every key.
//!
//! Each part of the scene describes and rebuilds its own share, in a file called `saving`. What is read has the right
//! types and finite numbers, and nothing more can be assumed of it.

mod bodies;
mod characters;
mod clock;
mod cloths;
mod fields;
mod value;
mod vehicles;
mod whole;

pub(crate) use bodies::*;
pub(crate) use characters::*;
pub(crate) use clock::*;
pub(crate) use cloths::*;
pub(crate) use fields::Fields;
pub(crate) use value::{Bytes, FARTHEST};
pub(crate) use vehicles::*;
pub(crate) use whole::*;

use crate::api::TactusTransform;
use crate::base::{Error, Id, Result};
use crate::math::Pose;
use glam::Vec3;

/// Takes a pose out of a definition, which it could be too far off for, and leaves one that passes.
pub(crate) fn take_pose(transform: &mut TactusTransform) -> Result<Pose> {
    value::pose(std::mem::replace(transform, Pose::IDENTITY.into())).map_err(Error::argument)
}

/// For state that has no stated limit, and that would do harm past `most`.
pub(crate) fn capped(vector: Vec3, most: f64) -> Vec3 {
    vector.clamp(Vec3::splat(-most as f32), Vec3::splat(most as f32))
}

pub(crate) fn require(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::argument(fault)) }
}

/// Says in an error which item it is about.
pub(crate) fn about<T>(noun: &str, id: Id, rebuild: impl FnOnce() -> Result<T>) -> Result<T> {
    rebuild().map_err(|error| Error { message: format!("{noun} {id:#x}: {}", error.message), ..error })
}
