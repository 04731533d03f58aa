//! Vehicles.

use super::TactusSolver;
use super::afford::afford_objects;
use super::allocator::attempt;
use super::handle::{read_scene, write_scene};
use super::memory::{Out, read_def, read_defs, slice, write_def, write_sized};
use super::status::guard;
use crate::api::check::{at_most, within};
use crate::api::record::Plain;
use crate::api::*;
use crate::base::limits::{MAX_CURVE_SAMPLES, MAX_GEARS, MAX_WHEELS};
use crate::base::{Error, Result};
use crate::exchange::{Controls, Gauges, VehicleSetup};

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_vehicle_def_init(def: *mut TactusVehicleDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Puts the arrays of `raw` that are not empty in place of those of `setup`.
///
/// # Safety
/// The pointer contract, for those arrays.
unsafe fn read_arrays(raw: &TactusVehicleDef, mut setup: VehicleSetup) -> Result<VehicleSetup> {
    let wheel_count = at_most(raw.wheel_count, MAX_WHEELS, "def.wheel_count")?;
    let sample_count = at_most(raw.torque_curve_count, MAX_CURVE_SAMPLES, "def.torque_curve_count")?;
    let gear_count = at_most(raw.gear_count, MAX_GEARS, "def.gear_count")?;
    if wheel_count > 0 {
        // SAFETY: as the caller promises.
        let wheels = unsafe { read_defs(raw.wheels, wheel_count, "def.wheels") }?;
        let checked = wheels.iter().enumerate().map(|(at, wheel)| wheel.checked(format_args!("def.wheels[{at}]")));
        setup.wheels = checked.collect::<Result<_>>()?;
    }
    for (list, pointer, count, name) in [
        (&mut setup.torque_curve, raw.torque_curve, sample_count, "def.torque_curve"),
        (&mut setup.gear_ratios, raw.gear_ratios, gear_count, "def.gear_ratios"),
    ] {
        if count > 0 {
            // SAFETY: as the caller promises.
            *list = unsafe { slice(pointer, count, name) }?.to_vec();
        }
    }
    setup.check_arrays()
}

/// Puts wheels, an engine and brakes on a dynamic body. The body stays an ordinary one, and its vehicle is destroyed
/// with it. The wheels begin at the speed of the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_vehicle(
    solver: *mut TactusSolver,
    def: *const TactusVehicleDef,
    vehicle: *mut TactusVehicleId,
) -> TactusStatus {
    write_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (raw, out) = unsafe { (read_def(def, "def", Plain::DEFAULT)?, Out::new(vehicle, "vehicle")) };
        out.check()?;
        let (def, body) = (raw.checked("def")?.check()?, scene.store.body_index(raw.body, "def.body")?);
        if raw.wheel_count == 0 {
            return Err(Error::argument("`def.wheel_count` is 0"));
        }
        let setup = attempt(|| {
            let (torque_curve, gear_ratios) =
                (VehicleSetup::USUAL_TORQUE_CURVE.into(), VehicleSetup::USUAL_GEAR_RATIOS.into());
            // SAFETY: the pointer contract.
            unsafe { read_arrays(&raw, VehicleSetup { body, def, wheels: vec![], torque_curve, gear_ratios }) }
        })?;
        afford_objects(&scene.store, 1 + setup.wheels.len())?;
        out.write(scene.vehicles.create(&mut scene.store, setup)?)
    })
}

/// Takes the wheels off. The body stays.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_destroy_vehicle(solver: *mut TactusSolver, vehicle: TactusVehicleId) -> TactusStatus {
    write_scene(solver, |scene| {
        scene.vehicles.destroy(&mut scene.store, scene.vehicles.index(vehicle)?);
        Ok(())
    })
}

/// Gives the vehicle's settings, with its three arrays empty. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_vehicle_def(
    solver: *const TactusSolver,
    vehicle: TactusVehicleId,
    def: *mut TactusVehicleDef,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let current = &scene.vehicles.find(vehicle)?.setup().def;
        // SAFETY: the pointer contract.
        unsafe { write_def(def, size, "def", current.into()) }
    })
}

/// Changes any of the vehicle's settings but its body and the number of its wheels. An empty array keeps the present one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_vehicle_def(
    solver: *mut TactusSolver,
    vehicle: TactusVehicleId,
    def: *const TactusVehicleDef,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let current = scene.vehicles.find(vehicle)?.setup();
        // SAFETY: the pointer contract.
        let raw: TactusVehicleDef = unsafe { read_def(def, "def", (&current.def).into()) }?;
        let def = raw.edited(&current.def, "def")?.check()?;
        // SAFETY: the pointer contract.
        let setup = unsafe { read_arrays(&raw, VehicleSetup { def, ..current.clone() }) }?;
        let [count, present] = [&setup, current].map(|each| each.wheels.len());
        if count != present {
            return Err(Error::argument(format!("`def.wheel_count` is {count}, but the vehicle has {present} wheels")));
        }
        scene.vehicles.redefine(&mut scene.store, scene.vehicles.index(vehicle)?, setup);
        Ok(())
    })
}

/// Sets what the driver does, until the next call. `brake` and `handbrake` are from 0 to 1, and the others from -1 to 1.
///
/// With an automatic gearbox, a negative `throttle` brakes and then reverses. Positive `steering` is a positive turn about
/// the up axis: from +z toward +x. A change wakes the vehicle.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_vehicle_input(
    solver: *mut TactusSolver,
    vehicle: TactusVehicleId,
    throttle: f32,
    brake: f32,
    steering: f32,
    handbrake: f32,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let vehicle = scene.vehicles.index(vehicle)?;
        let controls = Controls::checked(throttle, brake, steering, handbrake)?;
        scene.vehicles.control(&mut scene.store, vehicle, controls);
        Ok(())
    })
}

/// Changes the gear of a vehicle that `is_manual`: from 1 for the first, 0 for neutral, and -1 for reverse.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_vehicle_gear(
    solver: *mut TactusSolver,
    vehicle: TactusVehicleId,
    gear: i32,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let setup = scene.vehicles.find(vehicle)?.setup();
        let gear = within(gear, -1.0, setup.gear_ratios.len() as f64, "gear")?;
        if !setup.def.is_manual {
            return Err(Error::state("`vehicle` has an automatic gearbox: set its `is_manual`"));
        }
        scene.vehicles.shift(&mut scene.store, scene.vehicles.index(vehicle)?, gear);
        Ok(())
    })
}

/// Gives the vehicle's speed, engine, gear and input. `size` is `sizeof *state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_vehicle_state(
    solver: *const TactusSolver,
    vehicle: TactusVehicleId,
    state: *mut TactusVehicleState,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let vehicle = scene.vehicles.find(vehicle)?;
        let Gauges { engine_work, speed, engine_rpm, gear } = vehicle.gauges();
        let Controls { throttle, brake, steering, handbrake } = vehicle.controls();
        let grounded_wheel_count = vehicle.grounded_wheel_count();
        let value = TactusVehicleState {
            engine_work,
            speed,
            engine_rpm,
            gear,
            grounded_wheel_count,
            throttle,
            brake,
            steering,
            handbrake,
        };
        // SAFETY: the pointer contract.
        unsafe { write_sized(state, size, "state", value) }
    })
}

/// Gives the vehicle whose chassis the body is, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_body_vehicle(
    solver: *const TactusSolver,
    body: TactusBodyId,
    vehicle: *mut TactusVehicleId,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let id = scene.vehicles.id_of_body(scene.store.body_index(body, "body")?);
        // SAFETY: the pointer contract.
        unsafe { Out::new(vehicle, "vehicle") }.write(id)
    })
}
