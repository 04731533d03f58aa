//! The contacts of a shape at a pose.

use super::TactusSolver;
use super::filter::{Search, query};
use super::memory::{Out, OutArray};
use super::probe::Probe;
use super::scratch::{Scratch, attempt_with_scratch};
use crate::api::check::within;
use crate::api::*;
use crate::base::Result;
use crate::base::limits::MAX_MARGIN;
use crate::scene::{Contact, Store};

impl TactusShapeContact {
    fn of(store: &Store, &Contact { collider, point, normal, depth, part }: &Contact) -> Self {
        let party = store.collider_party(collider);
        Self {
            body: party.body,
            collider: party.collider,
            point: point.into(),
            normal: normal.into(),
            depth,
            user_data: party.user_data,
            collider_user_data: party.collider_user_data,
            part,
            material_index: material_index(store.shape(collider).material_index(part)),
        }
    }
}

/// # Safety
/// `contacts` is null or has room for `capacity` items of `size` bytes, and `count` is null or writable.
unsafe fn collide(
    search: Search,
    probe: Probe,
    margin: f32,
    contacts: *mut TactusShapeContact,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    let Search { store, queries, filter } = search;
    let margin = within(margin, 0.0, MAX_MARGIN, "margin")?;
    // SAFETY: as the caller promises.
    let (out, count) = unsafe { (OutArray::sized(contacts, size, capacity, "contacts")?, Out::new(count, "count")) };
    attempt_with_scratch(|Scratch { finder, contacts, .. }| {
        queries.collide_shape(probe.shape(), &probe.pose, margin, filter, finder, contacts);
        out.give_list(contacts.iter().map(|contact| TactusShapeContact::of(store, contact)), count).map(drop)
    })
}

/// Lists the points at which `shape`, at `transform`, overlaps colliders or is within `margin` of them, deepest first.
/// Up to four share a normal, and the inner edges of a mesh give none. `margin` is from 0 to 10 m. `contact_size` is
/// `sizeof *contacts`. With NULL `contacts` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_collide_shape(
    solver: *const TactusSolver,
    shape: TactusShapeId,
    transform: TactusTransform,
    margin: f32,
    filter: *const TactusQueryFilter,
    contacts: *mut TactusShapeContact,
    contact_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| {
            collide(search, Probe::listed(shape, transform)?, margin, contacts, contact_size, capacity, count)
        })
    }
}

/// `tactus_collide_shape` for a sphere. It needs no shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_collide_sphere(
    solver: *const TactusSolver,
    radius: f32,
    centre: TactusPosition,
    margin: f32,
    filter: *const TactusQueryFilter,
    contacts: *mut TactusShapeContact,
    contact_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| {
            collide(search, Probe::sphere(radius, centre)?, margin, contacts, contact_size, capacity, count)
        })
    }
}

/// `tactus_collide_shape` for a capsule along y, whose `half_height` leaves out the caps. It needs no shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_collide_capsule(
    solver: *const TactusSolver,
    half_height: f32,
    radius: f32,
    transform: TactusTransform,
    margin: f32,
    filter: *const TactusQueryFilter,
    contacts: *mut TactusShapeContact,
    contact_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| {
            collide(
                search,
                Probe::capsule(half_height, radius, transform)?,
                margin,
                contacts,
                contact_size,
                capacity,
                count,
            )
        })
    }
}

/// `tactus_collide_shape` for a box. It needs no shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_collide_box(
    solver: *const TactusSolver,
    half_extents: TactusVec3,
    transform: TactusTransform,
    margin: f32,
    filter: *const TactusQueryFilter,
    contacts: *mut TactusShapeContact,
    contact_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |search| {
            collide(search, Probe::cuboid(half_extents, transform)?, margin, contacts, contact_size, capacity, count)
        })
    }
}
