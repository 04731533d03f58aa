//! A vehicle's settings and state.

use super::record::Record;
use super::values::{TactusBodyId, TactusFlag, TactusVec3};
use super::wheel::TactusWheelDef;
use crate::base::limits::{MAX_COEFFICIENT, MAX_LOAD, MAX_MASS, MAX_SPEED};
use crate::base::{Error, Result};

/// A vehicle's settings. Only `body`, `wheels` and `wheel_count` are needed: what is left at 0 is worked out from the
/// body, and again when its mass changes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = VehicleDef)]
pub struct TactusVehicleDef {
    #[field(size)]
    pub size: u32,
    /// Its wheels stand on what one of the body's colliders meets, if that has one of these layers.
    #[field(default = u32::MAX)]
    pub mask: u32,
    /// The chassis, which is dynamic.
    #[field(fixed)]
    pub body: TactusBodyId,
    /// Each is filled by `tactus_wheel_def_init`, whose size spaces the array.
    #[field(borrowed)]
    pub wheels: *const TactusWheelDef,
    #[field(borrowed)]
    pub wheel_count: usize,
    /// Shares of `max_torque`, from 0 to 1, at even steps from rest to `max_rpm`. Or none, for a petrol engine's.
    #[field(borrowed)]
    pub torque_curve: *const f32,
    #[field(borrowed)]
    pub torque_curve_count: usize,
    /// Of the forward gears, falling from the first. Or none, for six from 3.6 to 0.82.
    #[field(borrowed)]
    pub gear_ratios: *const f32,
    #[field(borrowed)]
    pub gear_count: usize,
    /// In the body's frame, of any length.
    #[field(default = TactusVec3 { x: 0.0, y: 0.0, z: 1.0 }, range = -MAX_COEFFICIENT..=MAX_COEFFICIENT)]
    pub forward: TactusVec3,
    /// In the body's frame, of any length. The wheels rise along it.
    #[field(default = TactusVec3 { x: 0.0, y: 1.0, z: 0.0 }, range = -MAX_COEFFICIENT..=MAX_COEFFICIENT)]
    pub up: TactusVec3,
    /// The engine's. Or 0, for what gives 9.81 m/s^2 in first gear.
    #[field(unit = "N m", range = 0.0..=MAX_LOAD, as = Option<f32>)]
    pub max_torque: f32,
    #[field(unit = "1/min", default = 900.0, range = 0.0..=MAX_COEFFICIENT)]
    pub idle_rpm: f32,
    #[field(unit = "1/min", default = 6500.0, range = 1.0..=MAX_COEFFICIENT)]
    pub max_rpm: f32,
    /// The share of `max_torque` with which the engine holds back at `max_rpm`, with no throttle.
    #[field(default = 0.1, range = 0.0..=100.0)]
    pub engine_braking: f32,
    /// Or 0, for that of first gear.
    #[field(range = 1e-3..=1e3, as = Option<f32>)]
    pub reverse_ratio: f32,
    /// Multiplies each gear's ratio. Or 0, for what gives `top_speed`.
    #[field(range = 1e-3..=1e4, as = Option<f32>)]
    pub final_drive: f32,
    /// At `max_rpm` in the last gear, unless `final_drive` is given.
    #[field(unit = "m/s", default = 90.0, range = 0.01..=MAX_SPEED)]
    pub top_speed: f32,
    /// For which a change to a higher gear cuts the drive.
    #[field(unit = "s", default = 0.15, range = 0.0..=100.0)]
    pub shift_seconds: f32,
    /// Only `tactus_set_vehicle_gear` changes gear.
    pub is_manual: TactusFlag,
    /// The share of an axle's torque that its differential can move to the slower wheel: 0 is open, and 1 is locked.
    #[field(default = 0.25, range = 0.0..=1.0)]
    pub axle_lock: f32,
    /// The same between the driven wheels at the front and those at the rear.
    #[field(default = 0.25, range = 0.0..=1.0)]
    pub center_lock: f32,
    /// Of each wheel's brake. Or 0, for brakes that follow each wheel's load, and give 2 g where there is the grip.
    #[field(unit = "N m", range = 0.0..=MAX_LOAD, as = Option<f32>)]
    pub brake_torque: f32,
    /// On each wheel that has it. Or 0, for one that locks them, and holds all the wheels once the vehicle has stopped.
    #[field(unit = "N m", range = 0.0..=MAX_LOAD, as = Option<f32>)]
    pub handbrake_torque: f32,
    /// That the steering takes from straight to full.
    #[field(unit = "s", default = 0.15, range = 0.0..=100.0)]
    pub steer_seconds: f32,
    /// Eases each brake before its wheel locks, or the vehicle tips onto its nose.
    #[field(default = 1)]
    pub has_abs: TactusFlag,
    /// Eases each wheel's drive before it spins, or the vehicle rears.
    #[field(default = 1)]
    pub has_traction_control: TactusFlag,
    /// Steers no further than the tyres can use, or than would tip the vehicle over.
    #[field(default = 1)]
    pub has_steering_assist: TactusFlag,
    /// Brakes a spin or a roll that the steering did not ask for. It allows a handbrake turn.
    #[field(default = 1)]
    pub has_stability_control: TactusFlag,
    /// If its wheels are in one line, it keeps upright and leans into turns.
    #[field(default = 1)]
    pub has_balance: TactusFlag,
    /// Its drag coefficient times its frontal area, in air of 1.225 kg/m^3.
    #[field(unit = "m^2", range = 0.0..=MAX_MASS)]
    pub drag_area: f32,
    /// The same for the force that presses it down.
    #[field(unit = "m^2", range = 0.0..=MAX_MASS)]
    pub downforce_area: f32,
    #[field(padding)]
    pub padding: u32,
    /// The host's own value.
    pub user_data: u64,
}

impl VehicleDef {
    /// Checks the fields that concern each other.
    pub fn check(self) -> Result<Self> {
        /// The sine of the least angle between the two.
        const APART: f32 = 0.1;
        if self.up.normalize_or_zero().cross(self.forward.normalize_or_zero()).length() < APART {
            return Err(Error::argument("`def.forward` and `def.up` must not be zero, or along one line"));
        }
        if self.idle_rpm > 0.5 * self.max_rpm {
            return Err(Error::argument(format!("`def.idle_rpm` is {}, over half of `def.max_rpm`", self.idle_rpm)));
        }
        Ok(self)
    }
}

/// A vehicle after the last completed step, and the input that it was last given.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusVehicleState {
    /// All that the engine has put in, with the work of steering tracks and of keeping balance. It can stand for fuel.
    #[field(unit = "J")]
    pub engine_work: f64,
    /// Forward, over its ground.
    #[field(unit = "m/s")]
    pub speed: f32,
    #[field(unit = "1/min")]
    pub engine_rpm: f32,
    /// From 1 for the first; 0 is neutral, and -1 is reverse.
    pub gear: i32,
    pub grounded_wheel_count: u32,
    pub throttle: f32,
    pub brake: f32,
    pub steering: f32,
    pub handbrake: f32,
}
