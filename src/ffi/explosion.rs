//! Explosions.

use super::TactusSolver;
use super::afford::{afford, bytes_to_edit};
use super::allocator::attempt;
use super::filter::{Search, query};
use super::handle::write_scene;
use super::memory::{Out, OutArray, read_def, write_def};
use super::status::guard;
use crate::api::record::Plain;
use crate::api::*;
use crate::base::{Id, Result};
use crate::scene::{Blow, Explosion, Store};

impl TactusExplosionHit {
    fn of(store: &Store, &(body, Blow { linear, angular, area, distance }): &(Id, Blow)) -> Self {
        let user_data = store.find_body(body).map_or(0, |body| store.user_data(body));
        Self { body, user_data, impulse: linear.into(), angular_impulse: angular.into(), area, distance }
    }
}

/// # Safety
/// As for `read_def`.
unsafe fn read_explosion(def: *const TactusExplosionDef) -> Result<ExplosionDef> {
    // SAFETY: as the caller promises.
    unsafe { read_def(def, "def", Plain::DEFAULT) }?.checked("def")?.consistent()
}

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_explosion_def_init(def: *mut TactusExplosionDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Strikes and wakes the dynamic bodies, characters and cloths that `filter` takes, as they now lie. Like any impulse,
/// it acts in the next step. The filter's ignored bodies are no cover either, and it never sees sensors or drawn poses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_explode(
    solver: *mut TactusSolver,
    def: *const TactusExplosionDef,
    filter: *const TactusQueryFilter,
) -> TactusStatus {
    let mut surveyed = None;
    // SAFETY: the pointer contract.
    let status = unsafe {
        query(solver, filter, |Search { store, queries, filter }| {
            let yields = |body| store.kind(body) == BodyKind::Dynamic || store.is_character(body);
            surveyed = Some(attempt(|| Ok(Explosion::survey(read_explosion(def)?, (store, queries), filter, yields)))?);
            Ok(())
        })
    };
    let Some(explosion) = surveyed else { return status };
    write_scene(solver, |scene| {
        let gusts = attempt(|| Ok(explosion.gusts((&scene.store, scene.queries()), &scene.cloths)))?;
        afford(bytes_to_edit(&scene.store, explosion.blows.len()))?;
        for (cloth, gusts) in gusts {
            scene.cloths.blow(&scene.store, cloth, gusts);
        }
        explosion.strike(&mut scene.store, &mut scene.characters);
        Ok(())
    })
}

/// Lists what `tactus_explode` would give each body that `filter` takes, of any kind, and changes nothing. It is for
/// damage. `hit_size` is `sizeof *hits`. With NULL `hits` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_explosion_hits(
    solver: *const TactusSolver,
    def: *const TactusExplosionDef,
    filter: *const TactusQueryFilter,
    hits: *mut TactusExplosionHit,
    hit_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    unsafe {
        query(solver, filter, |Search { store, queries, filter }| {
            let (out, count) = (OutArray::sized(hits, hit_size, capacity, "hits")?, Out::new(count, "count"));
            let explosion =
                attempt(|| Ok(Explosion::survey(read_explosion(def)?, (store, queries), filter, |_| true)))?;
            out.give_list(explosion.blows.iter().map(|blow| TactusExplosionHit::of(store, blow)), count).map(drop)
        })
    }
}
