//! Seating a character, and letting it out.

use super::TactusSolver;
use super::handle::write_scene;
use super::memory::Out;
use crate::api::*;
use crate::base::Error;

/// Teleports the character into a seat: its feet are fixed at `offset` in the frame of `body`, which may be of any kind.
/// It is then an attachment, which tilts with the body and is drawn on it. Calling again moves it to a new offset, or
/// another body. A cycle is refused.
///
/// While seated, it and its attachments touch no body, and add no mass. Queries, sensors and cloth still meet them. It
/// cannot be steered, moved, turned or teleported. `tactus_get_attachment` reads the seat back.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_seat_character(
    solver: *mut TactusSolver,
    character: TactusBodyId,
    body: TactusBodyId,
    offset: TactusTransform,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let (character, body) =
            (scene.characters.index(&scene.store, character)?, scene.store.body_index(body, "body")?);
        scene.characters.seat(&mut scene.store, &mut scene.kinematics, character, body, offset.offset("offset")?)
    })
}

/// Lets a seated character out, with its feet at `offset` in the frame of the body that it sits in, and its rotation
/// that of `offset` less any tilt. It is in the air there, with the velocity that the body has there, and is steered to
/// stand still until it is next steered or moved. A place up to `step_height` in the ground is raised out of it.
///
/// `has_room`, which may be NULL, tells whether there was room. There is none, and nothing changes, if the capsule would
/// overlap something, that body included, or if a wall or the ground lies between the seat and the place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_unseat_character(
    solver: *mut TactusSolver,
    character: TactusBodyId,
    offset: TactusTransform,
    has_room: *mut TactusFlag,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let (body, offset) = (scene.characters.index(&scene.store, character)?, offset.offset("offset")?);
        if !scene.store.is_seated(body) {
            return Err(Error::state("`character` is not seated"));
        }
        let fits = scene.unseat_character(body, offset);
        // SAFETY: the pointer contract.
        unsafe { Out::new(has_room, "has_room") }.write_if_wanted(fits.into());
        Ok(())
    })
}
