//! A wheel's settings and state.

use super::record::Record;
use super::values::{TactusBodyId, TactusColliderId, TactusFlag, TactusPosition, TactusVec3};
use crate::base::limits::{MAX_INERTIA, MAX_WHEEL_SIZE, MIN_INERTIA, MIN_WHEEL_SIZE};

/// One wheel of a vehicle, with its suspension, tyre and brake. What is left at 0 is worked out from the body.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = WheelDef)]
pub struct TactusWheelDef {
    #[field(size)]
    pub size: u32,
    /// Its centre when the vehicle rests on level ground, in the body's frame.
    #[field(unit = "m", range = -MAX_WHEEL_SIZE..=MAX_WHEEL_SIZE)]
    pub position: TactusVec3,
    #[field(unit = "m", default = 0.35, range = MIN_WHEEL_SIZE..=MAX_WHEEL_SIZE)]
    pub radius: f32,
    /// Or 0, for 0.6 of the radius. The tread is rounded across it.
    #[field(unit = "m", range = MIN_WHEEL_SIZE..=MAX_WHEEL_SIZE, as = Option<f32>)]
    pub width: f32,
    /// Of its axle at full steering; the inner wheel turns a little more, and the outer less. Negative for a rear wheel.
    #[field(unit = "rad", range = -1.5..=1.5)]
    pub max_steer_angle: f32,
    /// How far it can rise from rest to the bump stop. Or 0, to suit its radius and the room beneath the body.
    #[field(unit = "m", range = MIN_WHEEL_SIZE..=MAX_WHEEL_SIZE, as = Option<f32>)]
    pub travel: f32,
    /// How far it can drop from rest. Or 0, for as far as its spring reaches.
    #[field(unit = "m", range = MIN_WHEEL_SIZE..=MAX_WHEEL_SIZE, as = Option<f32>)]
    pub droop: f32,
    /// At which its share of the body bounces on its spring. Or 0, to suit the travel and the body's height.
    #[field(unit = "Hz", range = 0.1..=100.0, as = Option<f32>)]
    pub spring_hertz: f32,
    /// Of that bounce: 1 just stops it.
    #[field(default = 0.5, range = 0.0..=100.0)]
    pub damping_ratio: f32,
    /// What a bar to the wheel across from it adds to their stiffness in roll: 1 doubles it.
    #[field(default = 1.0, range = 0.0..=100.0)]
    pub anti_roll: f32,
    /// Multiplies the friction of the ground.
    #[field(default = 1.0, range = 0.0..=100.0)]
    pub grip: f32,
    /// The share of its grip that it keeps in a skid.
    #[field(default = 0.85, range = 0.0..=1.0)]
    pub sliding_grip: f32,
    /// The slip ratio, or the slip angle, at which it grips most, at its resting load and a friction of 1. Or 0, for
    /// 0.1 ahead of the centre of mass and 0.065 behind, which is stable at any speed.
    #[field(range = 1e-3..=1.0, as = Option<f32>)]
    pub peak_slip: f32,
    /// The force against rolling, over the load. The ground's `rolling_resistance` holds where that is greater.
    #[field(default = 0.012, range = 0.0..=100.0)]
    pub rolling_resistance: f32,
    /// About its axle. Or 0, which makes the vehicle 2% harder to speed up.
    #[field(unit = "kg m^2", range = MIN_INERTIA..=MAX_INERTIA, as = Option<f32>)]
    pub inertia: f32,
    /// Its part of the engine's torque, against the other wheels'. With 0 it rolls freely.
    #[field(default = 1.0, range = 0.0..=100.0)]
    pub drive_share: f32,
    /// Multiplies the torque of its brake.
    #[field(default = 1.0, range = 0.0..=100.0)]
    pub brake_share: f32,
    /// If no wheel has it, those that do not steer have.
    pub has_handbrake: TactusFlag,
}

/// A wheel after the last completed step. What concerns the ground is 0 while it is in the air.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusWheelState {
    pub ground_body: TactusBodyId,
    pub ground_collider: TactusColliderId,
    /// Where it touches.
    pub point: TactusPosition,
    /// Out of the ground.
    pub normal: TactusVec3,
    pub is_grounded: TactusFlag,
    /// Of the triangle that it is on, or `TACTUS_NO_MATERIAL`.
    pub material_index: u32,
    /// The ground's, times its `grip`.
    pub friction: f32,
    /// With which it presses on the ground.
    #[field(unit = "N")]
    pub load: f32,
    /// The tread's speed over the ground's, less 1: it is -1 when locked, and positive in wheelspin.
    pub slip_ratio: f32,
    /// From where it points to where it goes, about the up axis.
    #[field(unit = "rad")]
    pub slip_angle: f32,
    /// Of the tread over the ground.
    #[field(unit = "m/s")]
    pub slip_speed: f32,
    /// From 0 while it grips to 1 in a full skid, for squeal, smoke and marks.
    pub skid: f32,
    /// Positive as it rolls forward.
    #[field(unit = "rad/s")]
    pub spin: f32,
    #[field(unit = "rad")]
    pub steer_angle: f32,
    /// How far it is above its place at rest.
    #[field(unit = "m")]
    pub compression: f32,
}
