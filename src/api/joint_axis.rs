//! The limits, the motor and the spring of one axis of a joint.

use super::check::within;
use super::record::Record;
use crate::base::limits::{MAX_COEFFICIENT, MAX_LOAD, MAX_OFFSET, MAX_SPEED};
use crate::base::{Error, Result};
use std::f32::consts::{PI, TAU};

/// One of a joint's degrees of freedom.
/// cbindgen:prefix=TACTUS_JOINT_AXIS_
pub type TactusJointAxis = u32;
/// Frame b's origin along each axis of frame a, in metres; forces are in newtons.
pub const TACTUS_JOINT_AXIS_LINEAR_X: TactusJointAxis = 0;
pub const TACTUS_JOINT_AXIS_LINEAR_Y: TactusJointAxis = 1;
pub const TACTUS_JOINT_AXIS_LINEAR_Z: TactusJointAxis = 2;
/// The twist of frame b about its x axis, in radians; forces are torques, in newton metres.
pub const TACTUS_JOINT_AXIS_ANGULAR_X: TactusJointAxis = 3;
/// The swing of frame b's x axis about frame a's y and z axes.
pub const TACTUS_JOINT_AXIS_ANGULAR_Y: TactusJointAxis = 4;
pub const TACTUS_JOINT_AXIS_ANGULAR_Z: TactusJointAxis = 5;

pub(crate) const JOINT_AXES: usize = 6;
/// The first angular axis.
pub(crate) const TWIST: usize = TACTUS_JOINT_AXIS_ANGULAR_X as usize;

/// The limits, the motor and the spring of one axis of a joint. The defaults leave the axis free. The units are those of
/// a linear axis; an angular one has radians for metres, and newton metres for newtons.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = JointAxisDef)]
pub struct TactusJointAxisDef {
    #[field(size)]
    pub size: u32,
    /// Infinite for no limit. Equal limits lock the axis there. A twist has both limits or neither: within a turn of 0,
    /// and at most a turn apart. A swing's are within half a turn of 0.
    #[field(unit = "m", default = f32::NEG_INFINITY, range = f32::NEG_INFINITY..=f32::INFINITY)]
    pub lower: f32,
    #[field(unit = "m", default = f32::INFINITY, range = f32::NEG_INFINITY..=f32::INFINITY)]
    pub upper: f32,
    /// The motor drives toward this speed. At a speed of 0 it is friction. At any other it keeps the bodies awake.
    #[field(unit = "m/s", range = -MAX_SPEED..=MAX_SPEED)]
    pub motor_speed: f32,
    #[field(unit = "N", range = 0.0..=f32::INFINITY)]
    pub max_motor_force: f32,
    /// Where the spring pulls the axis to. A twist's is within a turn of 0, and a swing's within half a turn.
    #[field(unit = "m", range = -MAX_OFFSET..=MAX_OFFSET)]
    pub spring_target: f32,
    /// A spring that suits itself to the two bodies' masses.
    #[field(unit = "Hz", range = 0.0..=MAX_COEFFICIENT)]
    pub spring_hertz: f32,
    /// That spring's damper. A ratio of 1 just avoids overshoot.
    #[field(range = 0.0..=MAX_COEFFICIENT)]
    pub spring_damping_ratio: f32,
    /// A plain spring, which adds to the one above.
    #[field(unit = "N/m", range = 0.0..=MAX_LOAD)]
    pub spring_stiffness: f32,
    /// A plain damper, which adds to the one above.
    #[field(unit = "N s/m", range = 0.0..=MAX_LOAD)]
    pub spring_damping: f32,
    /// A stiff spring with a limited force is a servo.
    #[field(unit = "N", default = f32::INFINITY, range = 0.0..=f32::INFINITY)]
    pub max_spring_force: f32,
}

impl JointAxisDef {
    /// Checks what depends on which axis it is for.
    pub fn check_for(&self, axis: usize) -> Result<()> {
        limits(axis, self.lower, self.upper, ["def.lower", "def.upper"])?;
        within(self.spring_target, -reach(axis), reach(axis), "def.spring_target").map(drop)
    }
}

/// `names` are those of the two limits.
pub(crate) fn limits(axis: usize, lower: f32, upper: f32, names: [&str; 2]) -> Result<(f32, f32)> {
    let is_free = [lower == f32::NEG_INFINITY, upper == f32::INFINITY];
    for (side, value) in [lower, upper].into_iter().enumerate() {
        if !is_free[side] {
            within(value, -reach(axis), reach(axis), names[side])?;
        }
    }
    let [first, second] = names;
    if axis == TWIST && is_free[0] != is_free[1] {
        return Err(Error::argument(format!("of a twist's `{first}` and `{second}`, both or neither must be finite")));
    }
    if lower > upper {
        return Err(Error::argument(format!("`{first}` is {lower}, which is above `{second}`, {upper}")));
    }
    if axis == TWIST && !is_free[0] && upper - lower > TAU {
        return Err(Error::argument(format!("`{first}` and `{second}` are more than a turn apart")));
    }
    Ok((lower, upper))
}

/// How far from 0 a limit or a target may be.
pub(crate) fn reach(axis: usize) -> f64 {
    match axis {
        ..TWIST => MAX_OFFSET,
        TWIST => TAU.into(),
        _ => PI.into(),
    }
}
