//! Breaking a body into pieces.

use super::TactusSolver;
use super::afford::{afford, bytes_to_edit};
use super::handle::write_body;
use super::memory::{Out, slice};
use crate::api::*;
use crate::base::{BodyIndex, ColliderIndex, Error, IndexSet, Result};
use crate::scene::Store;

/// Moves `count` of a body's colliders to a new dynamic body, the `piece`. It has the body's pose and settings, and no
/// user data. The colliders keep their ids and offsets, and every point keeps its velocity and is drawn where it was.
///
/// The body may be of any kind. It keeps its joints and attachments, and lives on even with no collider. A mass that
/// it was given is shared out. The colliders' contacts and overlaps end, and begin again as those of the piece.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_split_body(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    colliders: *const TactusColliderId,
    count: usize,
    piece: *mut TactusBodyId,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        // SAFETY: the pointer contract.
        let (ids, out) = unsafe { (slice(colliders, count, "colliders")?, Out::new(piece, "piece")) };
        out.check()?;
        let colliders = look_up(&scene.store, body, ids)?;
        let for_ends = scene.pairs.bytes_to_end(&scene.events, colliders.members().iter().copied());
        afford(bytes_to_edit(&scene.store, count).saturating_add(for_ends))?;
        let piece = scene.split_body(body, colliders.members())?;
        out.write(scene.store.body_id(piece))
    })
}

fn look_up(store: &Store, body: BodyIndex, ids: &[TactusColliderId]) -> Result<IndexSet<ColliderIndex>> {
    if ids.is_empty() {
        return Err(Error::argument("`count` is 0, and a piece needs a collider"));
    }
    let mut colliders = IndexSet::default();
    for (at, &id) in ids.iter().enumerate() {
        let collider = store.collider_index(id, format_args!("colliders[{at}]"))?;
        let fault = if store.collider_body(collider) != body {
            "is not on `body`"
        } else if store.is_character_capsule(collider) {
            "is a character's capsule"
        } else if !colliders.insert(collider) {
            "is in the list twice"
        } else {
            store.copy_collider_def(collider).check_fits(BodyKind::Dynamic, format_args!("colliders[{at}]"))?;
            continue;
        };
        return Err(Error::argument(format!("`colliders[{at}]` {fault}")));
    }
    Ok(colliders)
}
