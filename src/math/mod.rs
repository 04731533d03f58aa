//! Poses, rotation, bounds and SIMD lanes.

mod bounds;
pub(crate) mod gather;
pub(crate) mod lanes;
mod level;
mod portable;
mod pose;
mod rotor;
mod spatial;
#[cfg(test)]
pub(crate) mod testing;
mod turning;

pub(crate) use bounds::Bounds;
pub(crate) use level::SimdLevel;
pub(crate) use portable::{Mat3A, Quat, Real, Vec3A, Vec4, WithW, angle_of};
pub(crate) use pose::{FAR, Offset, Pose, rotation_vector, split, turn_by};
pub(crate) use rotor::{Rotor, principal_axes};
pub(crate) use spatial::{Screw, Spatial, crossing, outer};
pub(crate) use turning::Turning;

/// Marks an index that refers to nothing.
pub(crate) const NONE: u32 = u32::MAX;

/// Metres. A length too small to matter in a game; geometric tolerances derive from it.
pub(crate) const SLOP: f32 = 0.005;
