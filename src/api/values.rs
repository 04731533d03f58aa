//! The frozen value types, and their checked conversions.

use super::check::{Checked, Range, bits, out_of_range};
use super::record::Record;
use crate::base::limits::{MAX_COORDINATE, MAX_OFFSET, ROTATION_TOLERANCE};
use crate::base::{Error, Result};
use crate::math::{Offset, Pose, Quat};
use glam::{BVec3, DVec3, Vec3};
use std::fmt::Display;

/// A direction, a velocity, a force or a place near something.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
pub struct TactusVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A place in the world.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
pub struct TactusPosition {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rotation; `{0, 0, 0, 1}` is none. An input whose length is within 10% of 1 is normalised.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
pub struct TactusQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    #[field(default = 1.0)]
    pub w: f32,
}

/// A place and a rotation.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
pub struct TactusTransform {
    pub position: TactusPosition,
    pub rotation: TactusQuat,
}

/// Ids are checked on every use, and 0 is "none".
pub type TactusBodyId = u64;
pub type TactusShapeId = u64;
pub type TactusColliderId = u64;
pub type TactusJointId = u64;
pub type TactusRagdollId = u64;
pub type TactusClothId = u64;
pub type TactusVehicleId = u64;
pub type TactusHookId = u64;

/// 0 for no, and 1 for yes.
pub type TactusFlag = u32;

/// A set of the world's axes.
/// cbindgen:prefix=TACTUS_AXIS_
/// cbindgen:bits
pub type TactusAxes = u32;
pub const TACTUS_AXIS_X: TactusAxes = 1;
pub const TACTUS_AXIS_Y: TactusAxes = 2;
pub const TACTUS_AXIS_Z: TactusAxes = 4;
pub const TACTUS_AXIS_ALL: TactusAxes = 7;

pub(crate) fn checked_axes(value: TactusAxes, name: impl Display) -> Result<BVec3> {
    bits(value, TACTUS_AXIS_ALL, name).map(|bits| BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0))
}

impl TactusVec3 {
    pub(crate) fn unchecked(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    /// No component may be farther than `most` from 0.
    #[inline]
    pub(crate) fn checked(self, most: f64, name: impl Display) -> Result<Vec3> {
        Vec3::check(self, Range::Between(-most, most), name)
    }
}

impl TactusPosition {
    pub(crate) fn unchecked(self) -> DVec3 {
        DVec3::new(self.x, self.y, self.z)
    }

    #[inline]
    pub(crate) fn checked(self, name: impl Display) -> Result<DVec3> {
        self.within(MAX_COORDINATE, name)
    }

    #[inline]
    fn within(self, most: f64, name: impl Display) -> Result<DVec3> {
        let position = self.unchecked();
        let fits = position.abs().cmple(DVec3::splat(most)).all();
        if fits { Ok(position) } else { Err(out_of_range(&position.to_array(), -most, most, &name)) }
    }
}

impl TactusQuat {
    #[inline]
    pub(crate) fn checked(self, name: impl Display) -> Result<Quat> {
        /// A rotation this near to unit length keeps its bits, so that one that was read can be written back.
        const ROUNDING: f32 = 8.0 * f32::EPSILON;
        let rotation = Quat::from_xyzw(self.x, self.y, self.z, self.w);
        let length = rotation.length();
        match (length - 1.0).abs() {
            ..=ROUNDING => Ok(rotation),
            ..=ROTATION_TOLERANCE => Ok(rotation.normalize()),
            _ => Err(Error::argument(format!("`{name}` is {:?}, which is not a unit quaternion", rotation.to_array()))),
        }
    }
}

impl TactusTransform {
    #[inline]
    pub(crate) fn pose(self, name: impl Display) -> Result<Pose> {
        self.within(MAX_COORDINATE, name)
    }

    pub(crate) fn offset(self, name: impl Display) -> Result<Offset> {
        let pose = self.within(MAX_OFFSET, name)?;
        Ok(Offset { translation: pose.position.as_vec3(), rotation: pose.rotation })
    }

    #[inline]
    fn within(self, most: f64, name: impl Display) -> Result<Pose> {
        let position = self.position.within(most, format_args!("{name}.position"))?;
        Ok(Pose { position, rotation: self.rotation.checked(format_args!("{name}.rotation"))? })
    }
}

impl From<Vec3> for TactusVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<DVec3> for TactusPosition {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Quat> for TactusQuat {
    fn from(rotation: Quat) -> Self {
        let [x, y, z, w] = rotation.to_array();
        Self { x, y, z, w }
    }
}

impl From<Pose> for TactusTransform {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position.into(), rotation: pose.rotation.into() }
    }
}

impl From<Offset> for TactusTransform {
    fn from(offset: Offset) -> Self {
        Self { position: offset.translation.as_dvec3().into(), rotation: offset.rotation.into() }
    }
}

impl Checked<TactusVec3> for Vec3 {
    #[inline]
    fn check(raw: TactusVec3, range: Range, name: impl Display) -> Result<Self> {
        let (vector, (least, most)) = (raw.unchecked(), range.ends(f32::MAX.into()));
        let fits = (vector.cmpge(Vec3::splat(least as f32)) & vector.cmple(Vec3::splat(most as f32))).all();
        if fits { Ok(vector) } else { Err(out_of_range(&vector.to_array(), least, most, &name)) }
    }

    fn to_raw(&self) -> TactusVec3 {
        (*self).into()
    }
}

/// Implements `Checked` by a check that has a range of its own.
macro_rules! checked_by {
    ($($raw:ty => $checked:ty, $check:path, $back:expr;)*) => {$(
        impl Checked<$raw> for $checked {
            #[inline]
            fn check(raw: $raw, _: Range, name: impl Display) -> Result<Self> {
                $check(raw, name)
            }

            fn to_raw(&self) -> $raw {
                $back(*self)
            }
        }
    )*};
}

checked_by! {
    TactusPosition => DVec3, TactusPosition::checked, Into::into;
    TactusQuat => Quat, TactusQuat::checked, Into::into;
    TactusTransform => Pose, TactusTransform::pose, Into::into;
    TactusTransform => Offset, TactusTransform::offset, Into::into;
    TactusAxes => BVec3, checked_axes, BVec3::bitmask;
}
