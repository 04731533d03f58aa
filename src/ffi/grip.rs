//! Carrying a prop in a hand.

use super::TactusSolver;
use super::handle::{read_scene, write_body};
use super::memory::{read_def, write_def};
use super::status::guard;
use crate::api::record::Plain;
use crate::api::*;
use crate::base::limits::{MAX_SPEED, MAX_SPIN};
use glam::Vec3;

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_grip_def_init(def: *mut TactusGripDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Has a hand fetch a dynamic body and carry it. The body stays dynamic, stops at what is in its way, and is otherwise
/// drawn exactly in the hand. It does not meet its holder, or push or pull it. Calling again changes the grip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_grip_body(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    def: *const TactusGripDef,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        // SAFETY: the pointer contract.
        let def = unsafe { read_def(def, "def", Plain::DEFAULT) }?.checked("def")?;
        let holder = scene.store.body_index(def.holder, "def.holder")?;
        let drawn = scene.drawn().pose(holder).offset_to(&scene.drawn().pose(body));
        scene.grips.take(&mut scene.store, [body, holder], def.settings, drawn)
    })
}

/// Gives the grip that the body is in or, if it is in none, the defaults, whose `holder` is 0. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_grip_def(
    solver: *const TactusSolver,
    body: TactusBodyId,
    def: *mut TactusGripDef,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let current = scene.grips.def(&scene.store, scene.store.body_index(body, "body")?);
        // SAFETY: the pointer contract.
        unsafe { write_def(def, size, "def", current.as_ref().map_or(Plain::DEFAULT, Into::into)) }
    })
}

/// Lets go of a gripped body, which leaves with the velocity and the spin that the hand had in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_drop_body(solver: *mut TactusSolver, body: TactusBodyId) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.grips.throw(&mut scene.store, &mut scene.drawing, body, [Vec3::ZERO; 2])
    })
}

/// `tactus_drop_body`, with `velocity` and `spin`, in the world's axes, added to the hand's.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_throw_body(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    velocity: TactusVec3,
    spin: TactusVec3,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let velocities = [velocity.checked(MAX_SPEED, "velocity")?, spin.checked(MAX_SPIN, "spin")?];
        scene.grips.throw(&mut scene.store, &mut scene.drawing, body, velocities)
    })
}
