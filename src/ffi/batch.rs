//! Making, removing and putting to sleep many bodies at once, as a level that streams does.

use super::TactusSolver;
use super::afford::{afford, afford_objects, bytes_to_edit};
use super::allocator::attempt;
use super::handle::write_scene;
use super::memory::{OutArray, read_defs, slice};
use crate::api::check::at_most;
use crate::api::record::Def;
use crate::api::*;
use crate::base::limits::MAX_OBJECTS;
use crate::base::{BodyIndex, Error, IndexSet, Result, memory};
use crate::scene::Store;

/// Makes `body_count` bodies with their colliders, and gives their ids in `bodies`. If anything is refused, the message
/// names that element and nothing is made.
///
/// Each body takes as many of the next `collider_defs` as its entry in `collider_counts` says, or one if that is NULL.
/// They must come to `collider_count`. `colliders`, which may be NULL, gets their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_bodies(
    solver: *mut TactusSolver,
    body_defs: *const TactusBodyDef,
    body_count: usize,
    collider_defs: *const TactusColliderDef,
    collider_count: usize,
    collider_counts: *const u32,
    bodies: *mut TactusBodyId,
    colliders: *mut TactusColliderId,
) -> TactusStatus {
    write_scene(solver, |scene| {
        at_most(body_count, MAX_OBJECTS, "body_count")?;
        at_most(collider_count, MAX_OBJECTS, "collider_count")?;
        // SAFETY: the pointer contract.
        let batch = attempt(|| unsafe {
            let counts = (!collider_counts.is_null()).then(|| slice(collider_counts, body_count, "collider_counts"));
            let body_defs = read_all(body_defs, body_count, "body_defs")?;
            let collider_defs = read_all(collider_defs, collider_count, "collider_defs")?;
            Batch::checked(body_defs, collider_defs, counts.transpose()?)
        })?;
        // SAFETY: the pointer contract.
        let (mut bodies, mut colliders) = unsafe {
            (
                OutArray::new(bodies, body_count, "bodies")?,
                OutArray::new(colliders, if colliders.is_null() { 0 } else { collider_count }, "colliders")?,
            )
        };
        scene.store.check_room(batch.count(|_| 1), batch.count(|colliders| colliders))?;
        afford_objects(&scene.store, body_count + collider_count)?;
        let (mut defs, mut body_ids, mut collider_ids) = (batch.colliders.into_iter(), Vec::new(), Vec::new());
        for (def, count) in batch.bodies {
            let body = scene.store.create_body(&def)?;
            body_ids.push(scene.store.body_id(body));
            for def in defs.by_ref().take(count) {
                collider_ids.push(scene.store.create_collider(body, def)?);
            }
            scene.broadcast_changes();
        }
        bodies.fill(body_ids.into_iter());
        colliders.fill(collider_ids.into_iter());
        Ok(())
    })
}

/// `tactus_destroy_body` for `count` different bodies. If one is refused, none is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_destroy_bodies(
    solver: *mut TactusSolver,
    bodies: *const TactusBodyId,
    count: usize,
) -> TactusStatus {
    write_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (bodies, mut seen) =
            (look_up(&scene.store, unsafe { slice(bodies, count, "bodies") }?)?, IndexSet::default());
        if let Some(at) = bodies.iter().position(|&body| !seen.insert(body)) {
            return Err(Error::argument(format!("`bodies[{at}]` is in the list twice")));
        }
        let colliders = || bodies.iter().flat_map(|&body| scene.store.colliders_of(body));
        let for_ends = scene.pairs.bytes_to_end(&scene.events, colliders());
        afford(bytes_to_edit(&scene.store, bodies.len() + colliders().count()).saturating_add(for_ends))?;
        for body in bodies {
            scene.kinematics.destroy_body(&mut scene.store, body);
            scene.broadcast_changes();
        }
        Ok(())
    })
}

/// `tactus_sleep_body` for `count` bodies of any kind, such as a part of a level that has just got its colliders and
/// joints. Those that are static, or kinematic and still, then wake nothing that they are found to touch. If one is
/// refused, none is put to sleep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_sleep_bodies(
    solver: *mut TactusSolver,
    bodies: *const TactusBodyId,
    count: usize,
) -> TactusStatus {
    write_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let bodies = look_up(&scene.store, unsafe { slice(bodies, count, "bodies") }?)?;
        afford(bytes_to_edit(&scene.store, bodies.len()))?;
        for body in bodies {
            scene.store.sleep_with_level(body);
            scene.broadcast_changes();
        }
        Ok(())
    })
}

fn look_up(store: &Store, ids: &[TactusBodyId]) -> Result<Vec<BodyIndex>> {
    let find = |(at, &id)| store.body_index(id, format_args!("bodies[{at}]"));
    attempt(|| memory::try_collect(ids.iter().enumerate().map(find)))
}

/// `read_defs` of an array that may be null if it is empty, and with the same contract.
unsafe fn read_all<T: Def>(defs: *const T, count: usize, name: &str) -> Result<Vec<T>> {
    // SAFETY: as the caller promises.
    if count == 0 { Ok(Vec::new()) } else { unsafe { read_defs(defs, count, name) } }
}

/// Definitions of which the store will refuse none.
struct Batch {
    /// Each with the number of its colliders.
    bodies: Vec<(BodyDef, usize)>,
    colliders: Vec<ColliderDef>,
}

impl Batch {
    /// Sums `of` each body's number of colliders: for those that are rolled back, and for the others.
    fn count(&self, of: impl Fn(usize) -> usize) -> [usize; 2] {
        [false, true].map(|is_outside| {
            self.bodies
                .iter()
                .filter(|body| body.0.settings.outside_rollback == is_outside)
                .map(|body| of(body.1))
                .sum()
        })
    }

    fn checked(bodies: Vec<TactusBodyDef>, colliders: Vec<TactusColliderDef>, counts: Option<&[u32]>) -> Result<Self> {
        let total = counts.map_or(bodies.len() as u64, |counts| counts.iter().copied().map(u64::from).sum());
        if total != colliders.len() as u64 {
            let source = if counts.is_some() { "`collider_counts` come to" } else { "one for each body makes" };
            return Err(Error::argument(format!("`collider_count` is {}, but {source} {total}", colliders.len())));
        }
        let mut batch = Self { bodies: memory::list(bodies.len()), colliders: memory::list(colliders.len()) };
        for (at, def) in bodies.iter().enumerate() {
            let (def, count) =
                (def.checked(format_args!("body_defs[{at}]"))?, counts.map_or(1, |all| all[at] as usize));
            def.check_velocity(format_args!("body_defs[{at}]"))?;
            let first = batch.colliders.len();
            for (at, collider) in (first..).zip(&colliders[first..first + count]) {
                let collider = collider.checked(format_args!("collider_defs[{at}]"))?;
                collider.check_fits(def.kind, format_args!("collider_defs[{at}]"))?;
                batch.colliders.push(collider);
            }
            batch.bodies.push((def, count));
        }
        Ok(batch)
    }
}
