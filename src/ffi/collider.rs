//! Colliders: the shapes on a body.

use super::TactusSolver;
use super::handle::{read_scene, write_body, write_scene};
use super::memory::{Out, OutArray, read_def, write_def};
use super::status::guard;
use crate::api::record::Plain;
use crate::api::*;

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_collider_def_init(def: *mut TactusColliderDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Adds a shape to a body, which may have many. `collider` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_collider(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    def: *const TactusColliderDef,
    collider: *mut TactusColliderId,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        // SAFETY: the pointer contract.
        let (def, out) = unsafe { (read_def(def, "def", Plain::DEFAULT)?, Out::new(collider, "collider")) };
        out.write_if_wanted(scene.store.create_collider(body, def.checked("def")?)?);
        Ok(())
    })
}

/// Takes the collider off its body. Its contacts and overlaps end.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_destroy_collider(solver: *mut TactusSolver, collider: TactusColliderId) -> TactusStatus {
    write_scene(solver, |scene| scene.store.destroy_collider(scene.store.collider_index(collider, "collider")?))
}

/// Gives the collider's present settings. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_collider_def(
    solver: *const TactusSolver,
    collider: TactusColliderId,
    def: *mut TactusColliderDef,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let current = &scene.store.copy_collider_def(scene.store.collider_index(collider, "collider")?);
        // SAFETY: the pointer contract.
        unsafe { write_def(def, size, "def", current.into()) }
    })
}

/// Changes all of the collider's settings, its shape included. Start from `tactus_get_collider_def`; the shape id that
/// it gives is good here even after being released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_collider_def(
    solver: *mut TactusSolver,
    collider: TactusColliderId,
    def: *const TactusColliderDef,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let collider = scene.store.collider_index(collider, "collider")?;
        let current = &scene.store.copy_collider_def(collider);
        // SAFETY: the pointer contract.
        let def = unsafe { read_def(def, "def", current.into()) }?.edited(current, "def")?;
        scene.store.set_collider_def(collider, def)
    })
}

/// Gives the body that the collider is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_collider_body(
    solver: *const TactusSolver,
    collider: TactusColliderId,
    body: *mut TactusBodyId,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let party = scene.store.collider_party(scene.store.collider_index(collider, "collider")?);
        // SAFETY: the pointer contract.
        unsafe { Out::new(body, "body") }.write(party.body)
    })
}

/// Lists the body's colliders in order of creation. With NULL `colliders` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_body_colliders(
    solver: *const TactusSolver,
    body: TactusBodyId,
    colliders: *mut TactusColliderId,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::new(colliders, capacity, "colliders")?, Out::new(count, "count")) };
        let colliders = scene.store.colliders_of(scene.store.body_index(body, "body")?);
        out.give_list(colliders.map(|collider| scene.store.collider_id(collider)), count).map(drop)
    })
}
