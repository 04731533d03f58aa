//! What a sensor does to the things in it.

use super::record::Record;
use super::values::{TactusColliderId, TactusFlag, TactusPosition, TactusVec3};
use crate::base::limits::{MAX_COEFFICIENT, MAX_DENSITY, MAX_GRAVITY, MAX_SPEED};

/// What a sensor does to the things in it. It can be a fluid, have its own gravity, and damp; by default it does none of
/// these. Vectors are in the sensor's frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = VolumeDef)]
pub struct TactusVolumeDef {
    #[field(size)]
    pub size: u32,
    /// Where volumes overlap, the fluid, the gravity and the damping each come from the one of highest priority that
    /// has it. Of equals, the newest wins.
    pub priority: u32,
    /// 1000 for water, 1.2 for air, or 0 for no fluid.
    #[field(unit = "kg/m^3", range = 0.0..=MAX_DENSITY)]
    pub fluid_density: f32,
    /// The coefficient of the fluid's drag that grows with the square of speed, for a cube that goes face first.
    #[field(default = 1.0, range = 0.0..=MAX_COEFFICIENT)]
    pub drag: f32,
    /// The fluid's drag that grows with speed: the rate at which a floating body takes the fluid's motion.
    #[field(unit = "1/s", default = 1.0, range = 0.0..=MAX_COEFFICIENT)]
    pub linear_drag: f32,
    /// Of bobbing and rocking at the fluid's surface. With 1, a body comes up with no overshoot.
    #[field(default = 0.4, range = 0.0..=MAX_COEFFICIENT)]
    pub bobbing_damping_ratio: f32,
    /// What drag and damping draw towards, on top of the sensor's own motion.
    #[field(unit = "m/s", range = -MAX_SPEED..=MAX_SPEED)]
    pub current: TactusVec3,
    /// `gravity` and `attraction` together take the place of the solver's gravity.
    pub has_gravity: TactusFlag,
    #[field(unit = "m/s^2", range = -MAX_GRAVITY..=MAX_GRAVITY)]
    pub gravity: TactusVec3,
    /// Gravity towards the sensor's origin, as on a small planet. It is the same at any distance.
    #[field(unit = "m/s^2", range = -MAX_GRAVITY..=MAX_GRAVITY)]
    pub attraction: f32,
    /// Added to a body's own, as is `angular_damping`.
    #[field(unit = "1/s", range = 0.0..=MAX_COEFFICIENT)]
    pub linear_damping: f32,
    #[field(unit = "1/s", range = 0.0..=MAX_COEFFICIENT)]
    pub angular_damping: f32,
}

impl Copy for VolumeDef {}

/// How a body lies in the volumes around it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusImmersion {
    /// The sensor whose fluid it displaces the greatest mass of; 0 if it is dry.
    pub fluid: TactusColliderId,
    /// The centroid of the part that is in fluids; if it is dry, its centre of mass.
    #[field(unit = "m")]
    pub center: TactusPosition,
    /// Of that part.
    #[field(unit = "m^3")]
    pub submerged_volume: f32,
    /// That as a share of its solid colliders' volume, from 0 to 1.
    pub submerged_fraction: f32,
    /// The mean velocity of the fluid that it displaces.
    #[field(unit = "m/s")]
    pub flow: TactusVec3,
    /// At its centre of mass, before its `gravity_scale`.
    #[field(unit = "m/s^2")]
    pub gravity: TactusVec3,
}
