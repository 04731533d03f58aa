//! Rays and closest points.

use super::TactusSolver;
use super::filter::{Search, query};
use super::memory::{Out, OutArray, slice, write_sized};
use super::scratch::attempt_with_scratch;
use crate::api::check::within;
use crate::api::*;
use crate::base::limits::MAX_COORDINATE;
use crate::math::Real;
use crate::scene::{ClosestPoint, Hit, Store};

impl TactusHit {
    pub(super) fn of(store: &Store, hit: Option<Hit>) -> Self {
        let Some(hit) = hit else { return Self { fraction: 1.0, ..Self::default() } };
        let party = store.collider_party(hit.collider);
        Self {
            body: party.body,
            collider: party.collider,
            point: hit.point.into(),
            normal: hit.normal.into(),
            fraction: hit.fraction,
            user_data: party.user_data,
            part: hit.part,
            material_index: material_index(store.shape(hit.collider).material_index(hit.part)),
        }
    }
}

impl TactusClosestPoint {
    fn of(store: &Store, ClosestPoint { collider, point, normal, distance, part }: ClosestPoint) -> Self {
        let party = store.collider_party(collider);
        let material_index = material_index(store.shape(collider).material_index(part));
        let (body, collider, user_data) = (party.body, party.collider, party.user_data);
        Self { body, collider, point: point.into(), normal: normal.into(), distance, user_data, part, material_index }
    }
}

/// Finds the nearest hit from `origin` to `origin + translation`. A NULL `filter` sees everything but sensors. `size`
/// is `sizeof *hit`. Any number of threads can cast at once, also while steps run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cast_ray(
    solver: *const TactusSolver,
    origin: TactusPosition,
    translation: TactusVec3,
    filter: *const TactusQueryFilter,
    hit: *mut TactusHit,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |Search { store, queries, filter }| {
            let (origin, translation) =
                (origin.checked("origin")?, translation.checked(MAX_COORDINATE, "translation")?);
            write_sized(hit, size, "hit", TactusHit::of(store, queries.cast_ray(origin, translation, filter)))
        })
    }
}

/// `tactus_cast_ray`, stopping at the first hit that it finds, which need not be the nearest. For lines of sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cast_ray_any(
    solver: *const TactusSolver,
    origin: TactusPosition,
    translation: TactusVec3,
    filter: *const TactusQueryFilter,
    hit: *mut TactusHit,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |Search { store, queries, filter }| {
            let (origin, translation) =
                (origin.checked("origin")?, translation.checked(MAX_COORDINATE, "translation")?);
            write_sized(hit, size, "hit", TactusHit::of(store, queries.cast_ray_any(origin, translation, filter)))
        })
    }
}

/// Lists the ray's first hit on each collider, nearest first. `hit_size` is `sizeof *hits`. With NULL `hits` and a
/// `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cast_ray_all(
    solver: *const TactusSolver,
    origin: TactusPosition,
    translation: TactusVec3,
    filter: *const TactusQueryFilter,
    hits: *mut TactusHit,
    hit_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |Search { store, queries, filter }| {
            let (origin, translation) =
                (origin.checked("origin")?, translation.checked(MAX_COORDINATE, "translation")?);
            let (out, count) = (OutArray::sized(hits, hit_size, capacity, "hits")?, Out::new(count, "count"));
            attempt_with_scratch(|scratch| {
                queries.cast_ray_all(origin, translation, filter, &mut scratch.hits);
                out.give_list(scratch.hits.iter().map(|&hit| TactusHit::of(store, Some(hit))), count).map(drop)
            })
        })
    }
}

/// `tactus_cast_ray` for `count` rays, which all see the same state. `hit_size` is `sizeof *hits`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_cast_rays(
    solver: *const TactusSolver,
    origins: *const TactusPosition,
    translations: *const TactusVec3,
    count: usize,
    filter: *const TactusQueryFilter,
    hits: *mut TactusHit,
    hit_size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |Search { store, queries, filter }| {
            let rays = slice(origins, count, "origins")?.iter().zip(slice(translations, count, "translations")?);
            let mut out = OutArray::sized(hits, hit_size, count, "hits")?;
            for (at, (origin, translation)) in rays.clone().enumerate() {
                origin.checked(format_args!("origins[{at}]"))?;
                translation.checked(MAX_COORDINATE, format_args!("translations[{at}]"))?;
            }
            let nearest = rays.map(|(origin, travel)| queries.cast_ray(origin.unchecked(), travel.unchecked(), filter));
            out.fill(nearest.map(|hit| TactusHit::of(store, hit)));
            Ok(())
        })
    }
}

/// Finds the place on any collider that is nearest to `point`, within `max_distance`. A solid that holds the point is
/// always within reach. `size` is `sizeof *closest`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_find_closest_point(
    solver: *const TactusSolver,
    point: TactusPosition,
    max_distance: f32,
    filter: *const TactusQueryFilter,
    closest: *mut TactusClosestPoint,
    size: usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |Search { store, queries, filter }| {
            let point = point.checked("point")?;
            let max_distance = within(max_distance, 0.0, f32::MAX.into(), "max_distance")?;
            let found = queries.closest_point(point, max_distance.fmin(4.0 * MAX_COORDINATE as f32), filter);
            let found = found.map_or(TactusClosestPoint::default(), |found| TactusClosestPoint::of(store, found));
            write_sized(closest, size, "closest", found)
        })
    }
}
