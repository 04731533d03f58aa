//! Vehicles.

use super::fields::Fields;
use super::value::maps;
use crate::api::{TactusVehicleDef, TactusWheelDef};
use crate::base::Id;
use glam::Vec3;

maps! {
    struct SavedVehicle {
        id: Id, wheels: Vec<SavedWheel>, torque_curve: Vec<f32>, gear_ratios: Vec<f32>;
        def: Fields<TactusVehicleDef>,
        /// As in `TactusVehicleState`.
        engine_work: f64,
        speed: f32,
        engine_rpm: f32,
        gear: i32,
        throttle: f32,
        brake: f32,
        steering: f32,
        handbrake: f32,
        /// How far the steering has got.
        steering_position: f32,
        /// Until a change of gear gives the drive back.
        shift_seconds: f32,
        /// What an automatic gearbox remembers.
        recent_throttle: f32,
        /// Its wheels are yet to take the speed of the ground.
        is_placed: bool,
    }

    struct SavedWheel {
        /// The cosine and the sine of its steering angle.
        steer: [f32; 2];
        def: Fields<TactusWheelDef>,
        compression: f32,
        /// About its axle.
        angle: f32,
        spin: f32,
        ground: Option<Box<SavedTread>>,
        /// Of its tread, in the world's axes, if that is stuck to the ground.
        stretch: Option<Vec3>,
    }

    /// As in `TactusWheelState`. What it names may have been destroyed since.
    struct SavedTread {
        normal: Vec3;
        body: Id,
        collider: Id,
        material_index: Option<u16>,
        friction: f32,
        load: f32,
        skid: f32,
        /// Ahead and sideways: of its hub over the ground, and of the ground on its tyre.
        velocity: [f32; 2],
        force: [f32; 2],
    }
}
