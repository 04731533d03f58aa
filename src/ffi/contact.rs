//! Contact points.

use super::TactusSolver;
use super::handle::read_scene;
use super::memory::{Out, OutArray};
use crate::api::*;
use crate::exchange::ContactPoint;
use crate::scene::Store;

impl TactusContact {
    fn of(store: &Store, point: ContactPoint) -> Self {
        let (a, b) = (store.collider_party(point.a), store.collider_party(point.b));
        Self {
            body_a: a.body,
            body_b: b.body,
            collider_a: a.collider,
            collider_b: b.collider,
            user_data_a: a.user_data,
            user_data_b: b.user_data,
            point: point.point.into(),
            normal: point.normal.into(),
            depth: point.depth,
            relative_velocity: point.relative_velocity.into(),
            impulse: point.impulse,
            friction: point.friction,
            restitution: point.restitution,
            part_a: point.parts[0],
            part_b: point.parts[1],
            material_index_a: material_index(store.shape(point.a).material_index(point.parts[0])),
            material_index_b: material_index(store.shape(point.b).material_index(point.parts[1])),
        }
    }
}

/// Lists the points of every touching pair that reports contacts; a pair's points are adjacent. `contact_size` is
/// `sizeof *contacts`. With NULL `contacts` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_contacts(
    solver: *const TactusSolver,
    contacts: *mut TactusContact,
    contact_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (out, count) =
            unsafe { (OutArray::sized(contacts, contact_size, capacity, "contacts")?, Out::new(count, "count")) };
        out.give_list(scene.pairs.all_contacts(&scene.store).map(|point| TactusContact::of(&scene.store, point)), count)
            .map(drop)
    })
}

/// `tactus_get_contacts` for the pairs of one body, which is always body a.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_body_contacts(
    solver: *const TactusSolver,
    body: TactusBodyId,
    contacts: *mut TactusContact,
    contact_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (out, count) =
            unsafe { (OutArray::sized(contacts, contact_size, capacity, "contacts")?, Out::new(count, "count")) };
        let points = scene.pairs.contacts(&scene.store, scene.store.body_index(body, "body")?);
        out.give_list(points.map(|point| TactusContact::of(&scene.store, point)), count).map(drop)
    })
}
