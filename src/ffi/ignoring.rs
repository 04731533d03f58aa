//! Pairs of bodies that pass through each other.

use super::TactusSolver;
use super::handle::{read_scene, write_scene};
use super::memory::Out;
use crate::api::check::flag;
use crate::api::*;
use crate::base::{BodyIndex, Error, Result};
use crate::scene::Store;

/// Has two bodies, either of which may be a character, pass through each other, or meet again. Nor do the sensors of
/// one see the other, or the cloth that one carries meet it. Their contacts and overlaps end, and what that lets fall
/// wakes. It lasts until either is destroyed, whatever joints come and go. Queries still find both.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_ignore_collisions(
    solver: *mut TactusSolver,
    body_a: TactusBodyId,
    body_b: TactusBodyId,
    ignore: TactusFlag,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let bodies = look_up(&scene.store, body_a, body_b)?;
        scene.store.ignore(bodies, flag(ignore, "ignore")?);
        Ok(())
    })
}

/// Gives what `tactus_ignore_collisions` last set for two bodies, in either order, and 0 if it never has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_are_collisions_ignored(
    solver: *const TactusSolver,
    body_a: TactusBodyId,
    body_b: TactusBodyId,
    ignored: *mut TactusFlag,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let is_ignored = scene.store.is_ignored(look_up(&scene.store, body_a, body_b)?);
        // SAFETY: the pointer contract.
        unsafe { Out::new(ignored, "ignored") }.write(is_ignored.into())
    })
}

fn look_up(store: &Store, a: TactusBodyId, b: TactusBodyId) -> Result<[BodyIndex; 2]> {
    let bodies = [store.body_index(a, "body_a")?, store.body_index(b, "body_b")?];
    if a == b { Err(Error::argument("`body_a` and `body_b` must differ")) } else { Ok(bodies) }
}
