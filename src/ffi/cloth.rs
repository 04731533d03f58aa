//! Cloth.

use super::TactusSolver;
use super::afford::afford;
use super::allocator::attempt;
use super::handle::{read_scene, with_solver, write_scene};
use super::memory::{Out, OutArray, read_def, slice, vectors_out, write_def};
use super::status::guard;
use crate::api::check::{Choice, at_most};
use crate::api::record::Plain;
use crate::api::*;
use crate::base::limits::{MAX_ARRAY_LENGTH, MAX_OFFSET, MAX_SPEED};
use crate::base::{BodyIndex, Error, ErrorKind, Result};
use crate::exchange::SkinLimit;
use crate::geometry::ClothMesh;
use crate::scene::{Cloth, Store};
use glam::Vec3;
use std::sync::Arc;

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cloth_def_init(def: *mut TactusClothDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Makes a cloth from any triangle mesh, at rest and with no pins. Triangles that repeat another or have no area are
/// ignored. Every other call numbers the vertices as `def` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_cloth(
    solver: *mut TactusSolver,
    def: *const TactusClothDef,
    cloth: *mut TactusClothId,
) -> TactusStatus {
    with_solver(solver, |solver| {
        // SAFETY: the pointer contract.
        let (def, out) = unsafe { (read_def(def, "def", Plain::DEFAULT)?, Out::new(cloth, "cloth")) };
        let checked = def.checked("def")?;
        checked.settings.check_tethers()?;
        out.check()?;
        let index_count = 3 * at_most(def.triangle_count, MAX_ARRAY_LENGTH, "def.triangle_count")?;
        // SAFETY: the pointer contract; a `TactusVec3` is laid out as a `Vec3`.
        let (vertices, indices) = unsafe {
            let vertices = slice(def.vertices.cast::<Vec3>(), def.vertex_count, "def.vertices")?;
            (vertices, slice(def.indices, index_count, "def.indices")?)
        };
        // Cooking comes before the lock, so that readers do not wait for it.
        let cooked = attempt(|| {
            let mesh = ClothMesh::new(vertices, indices.as_chunks().0, checked.weld_distance)?;
            Ok(Box::new(Cloth::new(Arc::new(mesh), checked)))
        })?;
        out.write(solver.write(|state| state.scene.cloths.create(&state.scene.store, cooked))?)
    })
}

/// Destroys the cloth and its pins.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_destroy_cloth(solver: *mut TactusSolver, cloth: TactusClothId) -> TactusStatus {
    write_scene(solver, |scene| {
        scene.cloths.index(cloth).map(|cloth| scene.cloths.destroy(scene.store.cloth_commands(), cloth))
    })
}

/// Lists every cloth. With NULL `cloths` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_cloths(
    solver: *const TactusSolver,
    cloths: *mut TactusClothId,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::new(cloths, capacity, "cloths")?, Out::new(count, "count")) };
        out.give_list(scene.cloths.indices().map(|cloth| scene.cloths.id(cloth)), count).map(drop)
    })
}

/// Gives the cloth's settings, and its `vertex_count`. The mesh's other fields are NULL and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_cloth_def(
    solver: *const TactusSolver,
    cloth: TactusClothId,
    def: *mut TactusClothDef,
    size: usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let cloth = scene.cloths.index(cloth)?;
        let vertex_count = scene.cloths.get(cloth).mesh().vertex_of.len();
        let current = TactusClothDef { vertex_count, ..scene.cloths.get(cloth).def().into() };
        // SAFETY: the pointer contract.
        unsafe { write_def(def, size, "def", current) }
    })
}

/// Changes all of the cloth's settings. Start from `tactus_get_cloth_def`. The mesh, the transform and the weld
/// distance are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_cloth_def(
    solver: *mut TactusSolver,
    cloth: TactusClothId,
    def: *const TactusClothDef,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let cloth = scene.cloths.index(cloth)?;
        let current = scene.cloths.get(cloth).def();
        // SAFETY: the pointer contract.
        let def = unsafe { read_def(def, "def", current.into()) }?.edited(current, "def")?;
        def.settings.check_tethers()?;
        scene.cloths.set_settings(&scene.store, cloth, def.settings);
        scene.cloths.set_user_data(cloth, def.user_data);
        Ok(())
    })
}

/// Sets the velocity of the air around the cloth. A change wakes it.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_cloth_wind(
    solver: *mut TactusSolver,
    cloth: TactusClothId,
    wind: TactusVec3,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let (cloth, wind) = (scene.cloths.index(cloth)?, wind.checked(MAX_SPEED, "wind")?);
        scene.cloths.set_settings(
            &scene.store,
            cloth,
            ClothSettings { wind, ..scene.cloths.get(cloth).def().settings },
        );
        Ok(())
    })
}

/// Gives whether the cloth is being simulated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_cloth_activity(
    solver: *const TactusSolver,
    cloth: TactusClothId,
    activity: *mut TactusActivity,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let found = scene.cloths.get(scene.cloths.index(cloth)?).activity(&scene.store);
        // SAFETY: the pointer contract.
        unsafe { Out::new(activity, "activity") }.write(found.number())
    })
}

/// Wakes the cloth. It wakes by itself when anything that holds it, is near it or acts on it changes.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_wake_cloth(solver: *mut TactusSolver, cloth: TactusClothId) -> TactusStatus {
    write_scene(solver, |scene| scene.cloths.index(cloth).map(|cloth| scene.cloths.wake(&scene.store, cloth)))
}

/// Pins a vertex, where it now is, to a body, or to the world if `body` is 0. It replaces any earlier pin of that
/// vertex. A pin follows its body and never pulls on it, and ends when the body is destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_pin_cloth(
    solver: *mut TactusSolver,
    cloth: TactusClothId,
    vertex: u32,
    body: TactusBodyId,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let cloth = scene.cloths.index(cloth)?;
        let (vertex, body) = (scene.cloths.get(cloth).vertex(vertex, "vertex")?, optional_body(&scene.store, body)?);
        scene.place_chains();
        scene.cloths.pin(&scene.store, cloth, vertex, body, None);
        Ok(())
    })
}

/// `tactus_pin_cloth` at `point`, in the body's frame or the world's. The next step pulls the vertex there.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_pin_cloth_at(
    solver: *mut TactusSolver,
    cloth: TactusClothId,
    vertex: u32,
    body: TactusBodyId,
    point: TactusPosition,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let cloth = scene.cloths.index(cloth)?;
        let (vertex, body) = (scene.cloths.get(cloth).vertex(vertex, "vertex")?, optional_body(&scene.store, body)?);
        let point = point.checked("point")?;
        scene.place_chains();
        scene.cloths.pin(&scene.store, cloth, vertex, body, Some(point));
        Ok(())
    })
}

/// Frees a vertex, which keeps its velocity. It does nothing to one that is not pinned.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_unpin_cloth(solver: *mut TactusSolver, cloth: TactusClothId, vertex: u32) -> TactusStatus {
    write_scene(solver, |scene| {
        let cloth = scene.cloths.index(cloth)?;
        let vertex = scene.cloths.get(cloth).vertex(vertex, "vertex")?;
        if scene.cloths.get(cloth).is_pinned(vertex) {
            scene.place_chains();
            scene.cloths.unpin(&scene.store, cloth, vertex);
        }
        Ok(())
    })
}

/// Chooses the carrier: the body in whose frame the cloth is drawn, and whose teleports take it along. A `body` of 0
/// goes back to the default, which is whatever has the most pins, and ends skinning.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_cloth_carrier(
    solver: *mut TactusSolver,
    cloth: TactusClothId,
    body: TactusBodyId,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let (cloth, body) = (scene.cloths.index(cloth)?, optional_body(&scene.store, body)?);
        scene.place_chains();
        scene.cloths.set_carrier(&scene.store, cloth, body);
        Ok(())
    })
}

/// Gives the cloth's carrier, or 0 for the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_cloth_carrier(
    solver: *const TactusSolver,
    cloth: TactusClothId,
    body: *mut TactusBodyId,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let carrier = scene.cloths.get(scene.cloths.index(cloth)?).carrier();
        // SAFETY: the pointer contract.
        unsafe { Out::new(body, "body") }.write(carrier.map_or(0, |body| scene.store.body_id(body)))
    })
}

/// Makes `body` the carrier, and ties each vertex to the target that `tactus_set_cloth_targets` will give it. A vertex
/// stays within its `max_distances` entry of its target, and no more than its `backstops` entry behind it, where the
/// front is the side from which triangles wind anticlockwise. Entries are metres, from 0 to infinity; `backstops` may
/// be NULL. `count` is the number of vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_skin_cloth(
    solver: *mut TactusSolver,
    cloth: TactusClothId,
    body: TactusBodyId,
    max_distances: *const f32,
    backstops: *const f32,
    count: usize,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let (cloth, body) = (scene.cloths.index(cloth)?, scene.store.body_index(body, "body")?);
        check_vertex_count(scene.cloths.get(cloth), count)?;
        let backstop_count = if backstops.is_null() { 0 } else { count };
        // SAFETY: the pointer contract.
        let (max_distances, backstops) =
            unsafe { (slice(max_distances, count, "max_distances")?, slice(backstops, backstop_count, "backstops")?) };
        check_distances(max_distances, "max_distances")?;
        check_distances(backstops, "backstops")?;
        afford(count * size_of::<SkinLimit>())?;
        scene.place_chains();
        scene.cloths.skin(&scene.store, cloth, body, |host| SkinLimit {
            max_distance: max_distances[host],
            backstop: backstops.get(host).copied().unwrap_or(f32::INFINITY),
        });
        Ok(())
    })
}

/// Gives a skinned cloth this frame's animated position of each vertex, in the carrier's frame. Like a kinematic
/// body's pose, they are reached at the end of the frame. Unchanged targets let the cloth sleep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_cloth_targets(
    solver: *mut TactusSolver,
    cloth: TactusClothId,
    targets: *const TactusVec3,
    count: usize,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let cloth = scene.cloths.index(cloth)?;
        check_vertex_count(scene.cloths.get(cloth), count)?;
        // SAFETY: the pointer contract.
        let targets = unsafe { slice(targets, count, "targets") }?;
        for (index, target) in targets.iter().enumerate() {
            target.checked(MAX_OFFSET, format_args!("targets[{index}]"))?;
        }
        afford(scene.cloths.get(cloth).bytes_for_targets())?;
        scene.cloths.set_targets(&scene.store, cloth, |host| targets[host].unchecked())
    })
}

/// Gives the vertices as the last completed step left them, relative to `origin`, moved along with the carrier to its
/// present pose. With NULL `vertices` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_cloth_vertices(
    solver: *const TactusSolver,
    cloth: TactusClothId,
    origin: TactusPosition,
    vertices: *mut TactusVec3,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let (cloth, origin) = (scene.cloths.get(scene.cloths.index(cloth)?), origin.checked("origin")?);
        // SAFETY: the pointer contract.
        unsafe {
            give_vectors(cloth, [(vertices, "vertices")], capacity, count, |[vertices]| {
                cloth.positions(&scene.store, origin, vertices);
            })
        }
    })
}

/// Gives the vertices to draw in this frame, relative to `origin`. Pins are exactly on their drawn bodies. Never waits
/// for a running step. With NULL `vertices` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_interpolated_cloth(
    solver: *const TactusSolver,
    cloth: TactusClothId,
    origin: TactusPosition,
    vertices: *mut TactusVec3,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let (cloth, origin) = (scene.cloths.get(scene.cloths.index(cloth)?), origin.checked("origin")?);
        // SAFETY: the pointer contract.
        unsafe {
            give_vectors(cloth, [(vertices, "vertices")], capacity, count, |[vertices]| {
                cloth.draw(scene.drawn(), origin, vertices);
            })
        }
    })
}

/// `tactus_get_interpolated_cloth`, with a unit normal for each vertex, on the side from which triangles wind
/// anticlockwise. Each array has room for `capacity` vectors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_interpolated_cloth_with_normals(
    solver: *const TactusSolver,
    cloth: TactusClothId,
    origin: TactusPosition,
    vertices: *mut TactusVec3,
    normals: *mut TactusVec3,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let (cloth, origin) = (scene.cloths.get(scene.cloths.index(cloth)?), origin.checked("origin")?);
        let buffers = [(vertices, "vertices"), (normals, "normals")];
        // SAFETY: the pointer contract.
        unsafe {
            give_vectors(cloth, buffers, capacity, count, |[vertices, normals]| {
                cloth.draw(scene.drawn(), origin, vertices);
                cloth.normals(vertices, normals);
            })
        }
    })
}

/// Has `fill` write a vector for each vertex in each buffer, or gives only the count if there are no buffers.
///
/// # Safety
/// The pointer contract.
unsafe fn give_vectors<const N: usize>(
    cloth: &Cloth,
    buffers: [(*mut TactusVec3, &str); N],
    capacity: usize,
    count: *mut usize,
    fill: impl FnOnce([&mut [Vec3]; N]),
) -> Result<()> {
    // SAFETY: as the caller promises.
    let (count, length) = (unsafe { Out::new(count, "count") }, cloth.mesh().vertex_of.len());
    count.check()?;
    if capacity > 0 || buffers.iter().any(|(pointer, _)| !pointer.is_null()) {
        if capacity < length {
            let message = format!("`capacity` is {capacity}, and there are {length} vertices");
            return Err(Error::new(ErrorKind::BufferTooSmall, message));
        }
        // SAFETY: as the caller promises, and `length` is within the capacity.
        fill(unsafe { vectors_out(buffers.map(|(pointer, name)| (pointer.cast(), name)), length) }?);
    }
    count.write(length)
}

fn optional_body(store: &Store, body: TactusBodyId) -> Result<Option<BodyIndex>> {
    (body != 0).then(|| store.body_index(body, "body")).transpose()
}

fn check_vertex_count(cloth: &Cloth, count: usize) -> Result<()> {
    let vertices = cloth.mesh().vertex_of.len();
    let mismatch = || Error::argument(format!("`count` is {count}, but the cloth has {vertices} vertices"));
    (count == vertices).then_some(()).ok_or_else(mismatch)
}

fn check_distances(distances: &[f32], name: &str) -> Result<()> {
    match distances.iter().position(|distance| !(0.0..=f32::INFINITY).contains(distance)) {
        Some(at) => Err(Error::argument(format!("`{name}[{at}]` is {}, but must be 0 or more", distances[at]))),
        None => Ok(()),
    }
}
