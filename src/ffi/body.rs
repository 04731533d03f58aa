//! Making bodies, and reading and changing their settings.

use super::TactusSolver;
use super::handle::{read_body, read_scene, write_body, write_scene};
use super::memory::{Out, OutArray, read_def, write_def};
use super::status::guard;
use crate::api::check::{Choice, flag, within};
use crate::api::record::Plain;
use crate::api::*;
use crate::base::limits::MAX_COEFFICIENT;
use crate::scene::Velocity;

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_body_def_init(def: *mut TactusBodyDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Makes a body with no colliders. Like every write, this is allowed while steps run, and shows at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_body(
    solver: *mut TactusSolver,
    def: *const TactusBodyDef,
    body: *mut TactusBodyId,
) -> TactusStatus {
    write_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (def, out) = unsafe { (read_def(def, "def", Plain::DEFAULT)?, Out::new(body, "body")) };
        out.check()?;
        let body = scene.store.create_body(&def.checked("def")?)?;
        out.write(scene.store.body_id(body))
    })
}

/// Destroys the body and its colliders. Its contacts and overlaps end, and its children are detached in place.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_destroy_body(solver: *mut TactusSolver, body: TactusBodyId) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.kinematics.destroy_body(&mut scene.store, body);
        Ok(())
    })
}

/// Gives 1 if `body` names a body that exists in this solver, and 0 for any other value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_is_body_valid(
    solver: *const TactusSolver,
    body: TactusBodyId,
    valid: *mut TactusFlag,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_scene(solver, |scene| unsafe { Out::new(valid, "valid") }.write(scene.store.find_body(body).is_some().into()))
}

/// Lists every body. With NULL `bodies` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_bodies(
    solver: *const TactusSolver,
    bodies: *mut TactusBodyId,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::new(bodies, capacity, "bodies")?, Out::new(count, "count")) };
        let store = &scene.store;
        out.give_list(store.bodies().map(|body| store.body_id(body)), count).map(drop)
    })
}

/// Gives the body's present settings, pose and velocity. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_body_def(
    solver: *const TactusSolver,
    body: TactusBodyId,
    def: *mut TactusBodyDef,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let body = scene.store.body_index(body, "body")?;
        let [linear_velocity, angular_velocity] =
            [Velocity::Linear, Velocity::Angular].map(|which| scene.store.read_velocity(body, which));
        let present = BodyDef { linear_velocity, angular_velocity, ..scene.body_def(body) };
        // SAFETY: the pointer contract.
        unsafe { write_def(def, size, "def", (&present).into()) }
    })
}

/// Changes all of the body's settings. Start from `tactus_get_body_def`. The transform and the velocities are ignored:
/// they have their own setters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_body_def(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    def: *const TactusBodyDef,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let current = scene.body_def(body);
        // SAFETY: the pointer contract.
        let def = unsafe { read_def(def, "def", (&current).into()) }?;
        scene.redefine_body(body, &def.edited(&current, "def")?)
    })
}

/// Gives the body's kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_body_kind(
    solver: *const TactusSolver,
    body: TactusBodyId,
    kind: *mut TactusBodyKind,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_body(solver, body, unsafe { Out::new(kind, "kind") }, |scene, body| scene.store.kind(body).number())
}

/// Changes the body's kind. A body that becomes dynamic keeps the velocity that it had in the last step, and
/// any other stops. An attachment is detached.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_body_kind(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    kind: TactusBodyKind,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.kinematics.set_kind(&mut scene.store, body, Choice::from_number(kind, "kind")?)
    })
}

/// Gives the host's own value for the body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_body_user_data(
    solver: *const TactusSolver,
    body: TactusBodyId,
    user_data: *mut u64,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_body(solver, body, unsafe { Out::new(user_data, "user_data") }, |scene, body| scene.store.user_data(body))
}

/// Sets the host's own value for the body, which events carry.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_body_user_data(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    user_data: u64,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.store.set_user_data(body, user_data);
        Ok(())
    })
}

/// A disabled body neither moves nor collides, and queries miss it.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_body_enabled(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    enabled: TactusFlag,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let is_enabled = flag(enabled, "enabled")?;
        let settings = BodySettings { is_enabled, ..scene.store.body_settings(body) };
        scene.kinematics.set_body_settings(&mut scene.store, body, settings);
        Ok(())
    })
}

/// Multiplies gravity for this body.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_gravity_scale(solver: *mut TactusSolver, body: TactusBodyId, scale: f32) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let gravity_scale = within(scale, -MAX_COEFFICIENT, MAX_COEFFICIENT, "scale")?;
        let settings = BodySettings { gravity_scale, ..scene.store.body_settings(body) };
        scene.kinematics.set_body_settings(&mut scene.store, body, settings);
        Ok(())
    })
}

/// Sets the rates, per second, at which the body loses velocity and spin.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_damping(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    linear: f32,
    angular: f32,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let linear_damping = within(linear, 0.0, MAX_COEFFICIENT, "linear")?;
        let angular_damping = within(angular, 0.0, MAX_COEFFICIENT, "angular")?;
        let settings = BodySettings { linear_damping, angular_damping, ..scene.store.body_settings(body) };
        scene.kinematics.set_body_settings(&mut scene.store, body, settings);
        Ok(())
    })
}

/// Gives whether the body is being simulated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_body_activity(
    solver: *const TactusSolver,
    body: TactusBodyId,
    activity: *mut TactusActivity,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_body(solver, body, unsafe { Out::new(activity, "activity") }, |scene, body| {
        scene.store.activity(body).number()
    })
}

/// Wakes a dynamic body and all that it touches. It does nothing to a body of another kind.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_wake_body(solver: *mut TactusSolver, body: TactusBodyId) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.store.wake(body);
        Ok(())
    })
}

/// Stops a dynamic body and all that it touches, and puts them to sleep. A new body can start asleep in this way, once
/// it has its colliders and joints.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_sleep_body(solver: *mut TactusSolver, body: TactusBodyId) -> TactusStatus {
    write_body(solver, body, |scene, body| scene.store.sleep(body))
}
