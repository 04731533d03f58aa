//! The colliders that a shape overlaps.

use super::TactusSolver;
use super::filter::{Search, query};
use super::memory::{Out, OutArray};
use super::probe::Probe;
use super::scratch::attempt_with_scratch;
use crate::api::*;
use crate::base::{ColliderIndex, Result};
use crate::scene::Store;

impl TactusOverlap {
    fn of(store: &Store, collider: ColliderIndex) -> Self {
        let party = store.collider_party(collider);
        Self { body: party.body, collider: party.collider, user_data: party.user_data }
    }
}

/// # Safety
/// `overlaps` is null or has room for `capacity` items of `size` bytes, and `count` is null or writable.
unsafe fn overlap(
    search: Search,
    probe: Probe,
    overlaps: *mut TactusOverlap,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    let Search { store, queries, filter } = search;
    // SAFETY: as the caller promises.
    let (out, count) = unsafe { (OutArray::sized(overlaps, size, capacity, "overlaps")?, Out::new(count, "count")) };
    attempt_with_scratch(|scratch| {
        queries.overlap_shape(probe.shape(), &probe.pose, filter, &mut scratch.overlaps);
        out.give_list(scratch.overlaps.iter().map(|&collider| TactusOverlap::of(store, collider)), count).map(drop)
    })
}

/// Lists the colliders that `shape` overlaps at `transform`. `overlap_size` is `sizeof *overlaps`. With NULL `overlaps`
/// and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_overlap_shape(
    solver: *const TactusSolver,
    shape: TactusShapeId,
    transform: TactusTransform,
    filter: *const TactusQueryFilter,
    overlaps: *mut TactusOverlap,
    overlap_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| {
            overlap(search, Probe::listed(shape, transform)?, overlaps, overlap_size, capacity, count)
        })
    }
}

/// `tactus_overlap_shape` for a sphere. It needs no shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_overlap_sphere(
    solver: *const TactusSolver,
    radius: f32,
    centre: TactusPosition,
    filter: *const TactusQueryFilter,
    overlaps: *mut TactusOverlap,
    overlap_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| {
            overlap(search, Probe::sphere(radius, centre)?, overlaps, overlap_size, capacity, count)
        })
    }
}

/// `tactus_overlap_shape` for a capsule along y, whose `half_height` leaves out the caps. It needs no shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_overlap_capsule(
    solver: *const TactusSolver,
    half_height: f32,
    radius: f32,
    transform: TactusTransform,
    filter: *const TactusQueryFilter,
    overlaps: *mut TactusOverlap,
    overlap_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| {
            overlap(search, Probe::capsule(half_height, radius, transform)?, overlaps, overlap_size, capacity, count)
        })
    }
}

/// `tactus_overlap_shape` for a box. It needs no shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_overlap_box(
    solver: *const TactusSolver,
    half_extents: TactusVec3,
    transform: TactusTransform,
    filter: *const TactusQueryFilter,
    overlaps: *mut TactusOverlap,
    overlap_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| {
            overlap(search, Probe::cuboid(half_extents, transform)?, overlaps, overlap_size, capacity, count)
        })
    }
}
