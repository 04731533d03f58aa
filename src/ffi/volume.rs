//! Volumes: water, and zones of their own gravity or damping.

use super::TactusSolver;
use super::handle::{read_scene, write_scene};
use super::memory::{Out, read_def, write_def, write_sized};
use super::scratch::with_scratch;
use super::status::guard;
use crate::api::record::Plain;
use crate::api::*;
use crate::base::ColliderIndex;
use crate::math::Real;
use crate::scene::Store;

fn def_of(store: &Store, collider: ColliderIndex) -> TactusVolumeDef {
    store.volume(collider).map_or(Plain::DEFAULT, |volume| (&volume.def).into())
}

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_volume_def_init(def: *mut TactusVolumeDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Makes a sensor with a solid shape or a plane a volume, or changes its volume. That acts on what the sensor's layers and mask let
/// it meet, for as long as it is a sensor. A change wakes what is in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_volume_def(
    solver: *mut TactusSolver,
    collider: TactusColliderId,
    def: *const TactusVolumeDef,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let collider = scene.store.collider_index(collider, "collider")?;
        // SAFETY: the pointer contract.
        let def = unsafe { read_def(def, "def", def_of(&scene.store, collider)) }?;
        scene.store.set_volume(collider, def.checked("def")?)
    })
}

/// Gives the collider's volume or, if it has none, the defaults, which do nothing. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_volume_def(
    solver: *const TactusSolver,
    collider: TactusColliderId,
    def: *mut TactusVolumeDef,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let current = def_of(&scene.store, scene.store.collider_index(collider, "collider")?);
        // SAFETY: the pointer contract.
        unsafe { write_def(def, size, "def", current) }
    })
}

/// Gives whether the collider has a volume.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_has_volume(
    solver: *const TactusSolver,
    collider: TactusColliderId,
    has_volume: *mut TactusFlag,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let has = scene.store.volume(scene.store.collider_index(collider, "collider")?).is_some();
        // SAFETY: the pointer contract.
        unsafe { Out::new(has_volume, "has_volume") }.write(has.into())
    })
}

/// Takes away the collider's volume, if it has one, and wakes what was in it.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_clear_volume(solver: *mut TactusSolver, collider: TactusColliderId) -> TactusStatus {
    write_scene(solver, |scene| {
        scene.store.clear_volume(scene.store.collider_index(collider, "collider")?);
        Ok(())
    })
}

/// Gives how much of a body of any kind is in fluids, their flow, and the gravity where it is. `size` is
/// `sizeof *immersion`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_immersion(
    solver: *const TactusSolver,
    body: TactusBodyId,
    immersion: *mut TactusImmersion,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let (store, body) = (&scene.store, scene.store.body_index(body, "body")?);
        let found = with_scratch(|scratch| scene.waters().immersion(body, &mut scratch.sounder));
        let volume = found.submerged.size.fmax(0.0);
        let value = TactusImmersion {
            fluid: found.fluid.map_or(0, |sensor| store.collider_id(sensor)),
            center: (found.origin + found.submerged.first * if volume > 0.0 { volume.recip() } else { 0.0 }).into(),
            submerged_volume: volume as f32,
            submerged_fraction: found.fraction(),
            flow: found.flow().into(),
            gravity: found.climate.gravity.unwrap_or(store.settings().gravity).into(),
        };
        // SAFETY: the pointer contract.
        unsafe { write_sized(immersion, size, "immersion", value) }
    })
}
