//! Casts of shapes.

use super::TactusSolver;
use super::filter::{Search, query};
use super::memory::write_sized;
use super::probe::Probe;
use super::scratch::attempt_with_scratch;
use crate::api::*;
use crate::base::Result;
use crate::base::limits::MAX_COORDINATE;

/// # Safety
/// `hit` is null or has room for `size` bytes.
unsafe fn cast(search: Search, probe: Probe, translation: TactusVec3, hit: *mut TactusHit, size: usize) -> Result<()> {
    let Search { store, queries, filter } = search;
    let translation = translation.checked(MAX_COORDINATE, "translation")?;
    let first = attempt_with_scratch(|scratch| {
        Ok(queries.cast_shape(probe.shape(), &probe.pose, translation, filter, &mut scratch.finder))
    })?;
    // SAFETY: as the caller promises.
    unsafe { write_sized(hit, size, "hit", TactusHit::of(store, first)) }
}

/// Moves `shape` from `transform` by `translation`, without turning it, and finds what it first touches. A collider
/// that it touches or overlaps at the start counts, at a fraction of 0, only if the move goes further in. The normal is
/// then the way out, as `tactus_collide_shape` gives it. `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cast_shape(
    solver: *const TactusSolver,
    shape: TactusShapeId,
    transform: TactusTransform,
    translation: TactusVec3,
    filter: *const TactusQueryFilter,
    hit: *mut TactusHit,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe { query(solver, filter, |search| cast(search, Probe::listed(shape, transform)?, translation, hit, size)) }
}

/// `tactus_cast_shape` for a sphere. It needs no shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cast_sphere(
    solver: *const TactusSolver,
    radius: f32,
    centre: TactusPosition,
    translation: TactusVec3,
    filter: *const TactusQueryFilter,
    hit: *mut TactusHit,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe { query(solver, filter, |search| cast(search, Probe::sphere(radius, centre)?, translation, hit, size)) }
}

/// `tactus_cast_shape` for a capsule along y, whose `half_height` leaves out the caps. It needs no shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cast_capsule(
    solver: *const TactusSolver,
    half_height: f32,
    radius: f32,
    transform: TactusTransform,
    translation: TactusVec3,
    filter: *const TactusQueryFilter,
    hit: *mut TactusHit,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| {
            cast(search, Probe::capsule(half_height, radius, transform)?, translation, hit, size)
        })
    }
}

/// `tactus_cast_shape` for a box. It needs no shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cast_box(
    solver: *const TactusSolver,
    half_extents: TactusVec3,
    transform: TactusTransform,
    translation: TactusVec3,
    filter: *const TactusQueryFilter,
    hit: *mut TactusHit,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| cast(search, Probe::cuboid(half_extents, transform)?, translation, hit, size))
    }
}
