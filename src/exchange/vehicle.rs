//! What the two halves tell each other of a vehicle.

use crate::api::check::within;
use crate::api::{VehicleDef, WheelDef};
use crate::base::{BodyIndex, ColliderIndex, Error, Image, Result, VehicleIndex};
use crate::geometry::Tyre;
use crate::math::Real;
use glam::Vec3;
use std::sync::Arc;

/// All that the host has defined.
#[derive(Clone, Debug, PartialEq, Image)]
pub(crate) struct VehicleSetup {
    pub body: BodyIndex,
    pub def: VehicleDef,
    pub wheels: Vec<WheelDef>,
    /// Neither is empty.
    pub torque_curve: Vec<f32>,
    pub gear_ratios: Vec<f32>,
}

impl VehicleSetup {
    pub const USUAL_TORQUE_CURVE: [f32; 9] = [0.6, 0.7, 0.85, 0.95, 1.0, 1.0, 0.97, 0.92, 0.82];
    pub const USUAL_GEAR_RATIOS: [f32; 6] = [3.6, 2.3, 1.65, 1.27, 1.0, 0.82];

    /// Checks the torque curve and the gears of the argument called `def`.
    pub fn check_arrays(self) -> Result<Self> {
        for (list, name, [least, most]) in
            [(&self.torque_curve, "def.torque_curve", [0.0, 1.0]), (&self.gear_ratios, "def.gear_ratios", [1e-3, 1e3])]
        {
            for (at, &value) in list.iter().enumerate() {
                within(value, least, most, format_args!("{name}[{at}]"))?;
            }
        }
        if !self.gear_ratios.is_sorted_by(|lower, higher| lower > higher) {
            return Err(Error::argument("`def.gear_ratios` must fall from each gear to the next"));
        }
        Ok(self)
    }

    /// Forward, sideways and up, in the body's frame. A positive turn about the last takes the first to the second.
    pub fn axes(&self) -> [Vec3; 3] {
        let up = self.def.up.normalize();
        let side = up.cross(self.def.forward.normalize()).normalize();
        [side.cross(up), side, up]
    }
}

/// What the driver does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Image)]
pub(crate) struct Controls {
    pub throttle: f32,
    pub brake: f32,
    pub steering: f32,
    pub handbrake: f32,
}

impl Controls {
    pub fn checked(throttle: f32, brake: f32, steering: f32, handbrake: f32) -> Result<Self> {
        Ok(Self {
            throttle: within(throttle, -1.0, 1.0, "throttle")?,
            brake: within(brake, 0.0, 1.0, "brake")?,
            steering: within(steering, -1.0, 1.0, "steering")?,
            handbrake: within(handbrake, 0.0, 1.0, "handbrake")?,
        })
    }
}

/// A vehicle goes with its body, and needs no `Destroy` then.
#[derive(Clone, Debug, Image)]
pub(crate) enum VehicleWrite {
    /// Makes it, or changes all but its body and the number of its wheels.
    Define(Arc<VehicleSetup>),
    Control(Controls),
    Shift(i32),
    Destroy,
}

/// A vehicle that was in a step, at that step's end. Its wheels are the next in their list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VehicleReport {
    pub vehicle: VehicleIndex,
    pub gauges: Gauges,
}

/// As in `TactusVehicleState`.
#[derive(Clone, Copy, Debug, Default, Image)]
pub(crate) struct Gauges {
    pub engine_work: f64,
    pub speed: f32,
    pub engine_rpm: f32,
    pub gear: i32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WheelReport {
    pub stance: Stance,
    pub touch: Option<WheelTouch>,
}

/// How a wheel sits on its vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Image)]
pub(crate) struct Stance {
    pub compression: f32,
    /// The cosine and the sine of its steering angle.
    pub steer: [f32; 2],
    /// About its axle, within half a turn of 0; and how much of that came in this step.
    pub angle: f32,
    pub turned: f32,
    /// rad/s.
    pub spin: f32,
}

/// As in `TactusWheelState`.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct WheelTouch {
    pub collider: ColliderIndex,
    pub material_index: Option<u16>,
    /// In the world's axes.
    pub normal: Vec3,
    pub friction: f32,
    pub load: f32,
    /// Of the wheel over the ground, ahead and sideways.
    pub velocity: [f32; 2],
    pub skid: f32,
}

impl WheelDef {
    pub fn tyre(&self) -> Tyre {
        Tyre { radius: self.radius, rounding: (0.5 * self.width.unwrap_or(0.6 * self.radius)).fmin(self.radius) }
    }
}
