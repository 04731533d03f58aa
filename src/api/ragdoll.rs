//! A ragdoll's settings and skeleton.

use super::check::Choice;
use super::collider::{ColliderDef, ColliderSettings, TactusColliderDef};
use super::joint::{JointKind, JointSettings, TACTUS_JOINT_BALL, TACTUS_JOINT_HINGE, TactusJointKind};
use super::joint_axis::{TWIST, limits};
use super::record::Record;
use super::shapes::SharedShape;
use super::values::{TactusFlag, TactusQuat, TactusShapeId, TactusTransform};
use crate::base::limits::{MAX_COEFFICIENT, MAX_MASS, MIN_MASS, MIN_SWING};
use crate::base::{Error, Image, Result};
use crate::math::Offset;
use std::f32::consts::PI;

/// How a ragdoll follows its pose.
/// cbindgen:prefix=TACTUS_RAGDOLL_
pub type TactusRagdollMode = u32;
/// Every bone is dynamic, and only its joint's limits and friction hold it.
pub const TACTUS_RAGDOLL_LIMP: TactusRagdollMode = 0;
/// Every bone is kinematic, and goes exactly where the pose puts it.
pub const TACTUS_RAGDOLL_KINEMATIC: TactusRagdollMode = 1;
/// Every bone is dynamic, and the joints pull toward the pose's angles. Nothing holds the root up.
pub const TACTUS_RAGDOLL_DRIVEN: TactusRagdollMode = 2;
/// As driven, but the root is kinematic: the ragdoll follows its animation, and gives when it is hit.
pub const TACTUS_RAGDOLL_PINNED: TactusRagdollMode = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) enum RagdollMode {
    Limp,
    Kinematic,
    Driven,
    Pinned,
}

impl Choice for RagdollMode {
    const OPTIONS: &[Self] = &[Self::Limp, Self::Kinematic, Self::Driven, Self::Pinned];
}

/// The parent of a root bone.
pub const TACTUS_NO_BONE: u32 = 0xFFFF_FFFF;

/// One bone of a skeleton. Its body has the bone's frame, and is joined to its parent at that frame's origin.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(checked = BoneDef)]
pub struct TactusBoneDef {
    #[field(size)]
    pub size: u32,
    /// The index of an earlier bone, or `TACTUS_NO_BONE`.
    #[field(default = TACTUS_NO_BONE)]
    pub parent: u32,
    /// The bone at rest, in the ragdoll's frame and not its parent's. The joint's angles are 0 there.
    #[field(as = Offset)]
    pub transform: TactusTransform,
    /// Any shape but a mesh or a height field.
    #[field(required, as = SharedShape)]
    pub shape: TactusShapeId,
    /// In the bone's frame.
    #[field(as = Offset)]
    pub shape_offset: TactusTransform,
    /// Or 0, which gives the shape the density of water.
    #[field(unit = "kg", range = MIN_MASS..=MAX_MASS, as = Option<f32>)]
    pub mass: f32,
    /// A ball, a fixed joint or a hinge.
    #[field(range = TACTUS_JOINT_BALL..=TACTUS_JOINT_HINGE, as = JointKind)]
    pub joint_kind: TactusJointKind,
    /// Turns the x axis onto the joint's, in the bone's frame: along the limb for a ball, across it for a hinge.
    pub joint_rotation: TactusQuat,
    /// With `twist_upper`, the limits of a hinge's angle or a ball's twist.
    #[field(unit = "rad", default = f32::NEG_INFINITY, range = f32::NEG_INFINITY..=f32::INFINITY)]
    pub twist_lower: f32,
    #[field(unit = "rad", default = f32::INFINITY, range = f32::NEG_INFINITY..=f32::INFINITY)]
    pub twist_upper: f32,
    /// As in `TactusJointDef`.
    #[field(unit = "rad", default = PI, range = MIN_SWING..=PI)]
    pub swing_limit_y: f32,
    #[field(unit = "rad", default = PI, range = MIN_SWING..=PI)]
    pub swing_limit_z: f32,
    /// Resists each of the joint's axes, so that a limp ragdoll comes to rest.
    #[field(unit = "N m", range = 0.0..=f32::INFINITY)]
    pub friction_torque: f32,
    #[field(padding)]
    pub padding: u32,
    /// Given to the bone's body and joint.
    pub user_data: u64,
}

impl TactusBoneDef {
    /// Checks the bone at `index` of the argument called `def.bones`.
    pub(crate) fn checked_at(&self, index: usize) -> Result<BoneDef> {
        let name = format!("def.bones[{index}]");
        let bone = self.checked(&name)?;
        if bone.parent != TACTUS_NO_BONE && bone.parent as usize >= index {
            return Err(Error::argument(format!("`{name}.parent` is {}, which is not an earlier bone", bone.parent)));
        }
        if !bone.shape.has_mass() {
            return Err(Error::argument(format!(
                "`{name}.shape` is a mesh, a height field or a plane, which cannot be dynamic"
            )));
        }
        let names = [format!("{name}.twist_lower"), format!("{name}.twist_upper")];
        limits(TWIST, bone.twist_lower, bone.twist_upper, [&names[0], &names[1]])?;
        bone.joint_settings().check_cone(&name).map(|()| bone)
    }
}

impl BoneDef {
    pub fn joint_settings(&self) -> JointSettings {
        let Self { joint_kind: kind, swing_limit_y, swing_limit_z, .. } = *self;
        JointSettings { kind, swing_limit_y, swing_limit_z, ..JointSettings::default() }
    }
}

/// A ragdoll's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = RagdollDef, drive = RagdollDrive)]
pub struct TactusRagdollDef {
    #[field(size)]
    pub size: u32,
    #[field(as = RagdollMode)]
    pub mode: TactusRagdollMode,
    /// Places the skeleton in the world.
    pub transform: TactusTransform,
    /// Parents come before their children. Each is filled by `tactus_bone_def_init`, whose size spaces the array.
    #[field(borrowed)]
    pub bones: *const TactusBoneDef,
    #[field(borrowed)]
    pub bone_count: usize,
    /// For every bone's collider, as are the next four; see `TactusColliderDef`.
    #[field(default = TactusColliderDef::DEFAULT.friction, range = 0.0..=MAX_COEFFICIENT)]
    pub friction: f32,
    #[field(default = TactusColliderDef::DEFAULT.layers)]
    pub layers: u32,
    #[field(default = TactusColliderDef::DEFAULT.mask)]
    pub mask: u32,
    /// A bone never collides with its parent. With a group other than 0, no bone collides with another.
    pub group: u32,
    pub report_contacts: TactusFlag,
    /// As for `tactus_set_ragdoll_drive`, as are the next two.
    #[field(unit = "Hz", default = 10.0, range = 0.0..=MAX_COEFFICIENT, in = drive)]
    pub drive_hertz: f32,
    #[field(default = 1.0, range = 0.0..=MAX_COEFFICIENT, in = drive)]
    pub drive_damping_ratio: f32,
    #[field(unit = "N m", default = f32::INFINITY, range = 0.0..=f32::INFINITY, in = drive)]
    pub max_drive_torque: f32,
}

impl Copy for RagdollDrive {}

impl RagdollDef {
    pub fn collider(&self, bone: &BoneDef) -> ColliderDef {
        let Self { friction, layers, mask, group, report_contacts, .. } = *self;
        let (usual, offset) = (ColliderDef::new(bone.shape.clone()), bone.shape_offset);
        let settings = ColliderSettings { offset, friction, layers, mask, group, report_contacts, ..usual.settings };
        ColliderDef { settings, ..usual }
    }
}
