//! The wheels of a vehicle, which are numbered as in its definition.

use super::TactusSolver;
use super::handle::{read_scene, write_scene};
use super::memory::{Out, OutArray, read_def, write_def, write_sized};
use super::status::guard;
use crate::api::record::Plain;
use crate::api::*;

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_wheel_def_init(def: *mut TactusWheelDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Gives a wheel's settings. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_wheel_def(
    solver: *const TactusSolver,
    vehicle: TactusVehicleId,
    wheel: u32,
    def: *mut TactusWheelDef,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let vehicle = scene.vehicles.find(vehicle)?;
        let current = &vehicle.setup().wheels[vehicle.check_wheel(wheel)?];
        // SAFETY: the pointer contract.
        unsafe { write_def(def, size, "def", current.into()) }
    })
}

/// Changes any of a wheel's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_wheel_def(
    solver: *mut TactusSolver,
    vehicle: TactusVehicleId,
    wheel: u32,
    def: *const TactusWheelDef,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let found = scene.vehicles.find(vehicle)?;
        let (wheel, mut setup) = (found.check_wheel(wheel)?, found.setup().clone());
        let current = &setup.wheels[wheel];
        // SAFETY: the pointer contract.
        setup.wheels[wheel] = unsafe { read_def(def, "def", current.into()) }?.edited(current, "def")?;
        scene.vehicles.redefine(&mut scene.store, scene.vehicles.index(vehicle)?, setup);
        Ok(())
    })
}

/// Gives a wheel's contact, load, slip and spin, for sound and effects. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_wheel_state(
    solver: *const TactusSolver,
    vehicle: TactusVehicleId,
    wheel: u32,
    state: *mut TactusWheelState,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let vehicle = scene.vehicles.find(vehicle)?;
        let value = vehicle.wheel_state(&scene.store, vehicle.check_wheel(wheel)?);
        // SAFETY: the pointer contract.
        unsafe { write_sized(state, size, "state", value) }
    })
}

/// Lists where to draw each wheel's centre, on the drawn body. A wheel that is straight and has not yet rolled has the
/// body's rotation. With NULL `transforms` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_wheel_transforms(
    solver: *const TactusSolver,
    vehicle: TactusVehicleId,
    transforms: *mut TactusTransform,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let poses = scene.vehicles.find(vehicle)?.drawn_wheels(scene.drawn());
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::new(transforms, capacity, "transforms")?, Out::new(count, "count")) };
        out.give_list(poses.map(Into::into), count).map(drop)
    })
}
