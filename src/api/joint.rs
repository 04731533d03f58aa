//! A joint's settings, and what it reports.

use super::check::Choice;
use super::record::{Plain, Record};
use super::values::{TactusBodyId, TactusFlag, TactusTransform, TactusVec3};
use crate::base::limits::MIN_SWING;
use crate::base::{Error, Image, Result};
use glam::Vec2;
use std::f32::consts::PI;
use std::fmt::Display;

/// Which axes a joint has.
/// cbindgen:prefix=TACTUS_JOINT_
pub type TactusJointKind = u32;
/// Holds the frames' origins together. Its axes are the three angular ones.
pub const TACTUS_JOINT_BALL: TactusJointKind = 0;
/// Holds the frames together. It has no axes.
pub const TACTUS_JOINT_FIXED: TactusJointKind = 1;
/// Turns about the frames' x axis: `TACTUS_JOINT_AXIS_ANGULAR_X`.
pub const TACTUS_JOINT_HINGE: TactusJointKind = 2;
/// Slides along frame a's x axis: `TACTUS_JOINT_AXIS_LINEAR_X`.
pub const TACTUS_JOINT_PRISMATIC: TactusJointKind = 3;
/// Slides along, and turns about, the frames' x axis.
pub const TACTUS_JOINT_CYLINDRICAL: TactusJointKind = 4;
/// Its `TACTUS_JOINT_AXIS_LINEAR_X` is the distance between the frames' origins. It starts as a rod of the present
/// length; other limits make it a rope, or leave room for a spring.
pub const TACTUS_JOINT_DISTANCE: TactusJointKind = 5;
/// Body a is the chassis and b the wheel. `TACTUS_JOINT_AXIS_LINEAR_Y` is the suspension, which starts with 0.25 m of
/// travel each way; `TACTUS_JOINT_AXIS_ANGULAR_Y` is the steering, which starts locked; `TACTUS_JOINT_AXIS_ANGULAR_X`
/// is the axle.
pub const TACTUS_JOINT_WHEEL: TactusJointKind = 6;
/// Has all six axes, which start locked.
pub const TACTUS_JOINT_SIX_AXIS: TactusJointKind = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) enum JointKind {
    Ball,
    Fixed,
    Hinge,
    Prismatic,
    Cylindrical,
    Distance,
    Wheel,
    SixAxis,
}

impl Choice for JointKind {
    const OPTIONS: &[Self] = &[
        Self::Ball,
        Self::Fixed,
        Self::Hinge,
        Self::Prismatic,
        Self::Cylindrical,
        Self::Distance,
        Self::Wheel,
        Self::SixAxis,
    ];
}

/// A joint's settings, apart from those of its axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = JointDef, settings = JointSettings)]
pub struct TactusJointDef {
    #[field(size)]
    pub size: u32,
    #[field(as = JointKind, in = settings)]
    pub kind: TactusJointKind,
    /// One of the two bodies may be 0, which is the world.
    pub body_a: TactusBodyId,
    pub body_b: TactusBodyId,
    /// In body a's own frame, or in the world if there is no body.
    pub frame_a: TactusTransform,
    /// In body b's own frame, or in the world if there is no body.
    pub frame_b: TactusTransform,
    /// For a ball or a six-axis joint: how far frame b's x axis may swing about frame a's y axis. With `swing_limit_z`
    /// it makes an elliptical cone. Pi for both is no limit.
    #[field(unit = "rad", default = PI, range = MIN_SWING..=PI, in = settings)]
    pub swing_limit_y: f32,
    /// The same about frame a's z axis.
    #[field(unit = "rad", default = PI, range = MIN_SWING..=PI, in = settings)]
    pub swing_limit_z: f32,
    /// The joint breaks in a step that asks it for more, as a mean over the step, and gives no more than this.
    #[field(unit = "N", default = f32::INFINITY, range = 0.0..=f32::INFINITY, in = settings)]
    pub break_force: f32,
    /// The same for torque.
    #[field(unit = "N m", default = f32::INFINITY, range = 0.0..=f32::INFINITY, in = settings)]
    pub break_torque: f32,
    /// Lets the two bodies collide with each other.
    #[field(in = settings)]
    pub collide_connected: TactusFlag,
    /// A disabled joint does nothing, and breaking disables it.
    #[field(default = 1)]
    pub is_enabled: TactusFlag,
    /// The host's own value.
    pub user_data: u64,
}

impl Copy for JointSettings {}

impl Default for JointSettings {
    fn default() -> Self {
        TactusJointDef::DEFAULT.checked("def").expect("the defaults are valid").settings
    }
}

impl JointSettings {
    /// The half angles, about y and about z, of the elliptical cone that holds the swing.
    #[inline]
    pub fn cone(&self) -> Option<Vec2> {
        Some(Vec2::new(self.swing_limit_y, self.swing_limit_z)).filter(|&cone| cone != Vec2::splat(PI))
    }

    /// Whether the first coordinate is the distance between the frames' origins, and not a translation along x.
    #[inline]
    pub fn is_radial(&self) -> bool {
        self.kind == JointKind::Distance
    }

    /// `name` is that of the struct with the swing limits.
    pub fn check_cone(&self, name: impl Display) -> Result<()> {
        if self.cone().is_some() && !matches!(self.kind, JointKind::Ball | JointKind::SixAxis) {
            return Err(Error::argument(format!("`{name}` has a swing limit, but its kind of joint does not swing")));
        }
        Ok(())
    }
}

/// What a joint is doing, as of the last completed step and any writes since.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusJointState {
    /// Where each linear axis stands: frame b's origin in frame a, or a distance joint's length in x.
    #[field(unit = "m")]
    pub translation: TactusVec3,
    /// Where each angular axis stands. A hinge's angle is x, within half a turn of the middle of its limits.
    #[field(unit = "rad")]
    pub angles: TactusVec3,
    /// Of frame b relative to frame a, along frame a's axes; a distance joint's length grows at `linear_velocity.x`.
    #[field(unit = "m/s")]
    pub linear_velocity: TactusVec3,
    #[field(unit = "rad/s")]
    pub angular_velocity: TactusVec3,
    /// What the joint, with its motors and springs, did to body b on average over the last step that moved it. They
    /// are in world axes, and the torque is about frame b's origin.
    #[field(unit = "N")]
    pub force: TactusVec3,
    #[field(unit = "N m")]
    pub torque: TactusVec3,
}
