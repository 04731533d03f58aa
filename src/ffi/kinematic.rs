//! Moving kinematic bodies, and attaching them.

use super::TactusSolver;
use super::handle::{read_scene, write_body, write_scene};
use super::memory::{Out, slice};
use crate::api::*;
use crate::math::Offset;

/// Gives a kinematic body its pose for this frame. It is drawn there and queries see it there at once. The steps follow
/// its poses through time, so they see its true velocity at any frame rate.
///
/// From a before-step hook, the pose is for the end of that step, and the body is drawn interpolated.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_move_kinematic(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    transform: TactusTransform,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.kinematics.check_movable(&scene.store, body, "body")?;
        scene.kinematics.move_body(&mut scene.store, body, transform.pose("transform")?);
        Ok(())
    })
}

/// `tactus_move_kinematic` for `count` bodies, such as a skeleton's bones. If one is refused, none moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_move_kinematics(
    solver: *mut TactusSolver,
    bodies: *const TactusBodyId,
    transforms: *const TactusTransform,
    count: usize,
) -> TactusStatus {
    write_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (bodies, transforms) =
            unsafe { (slice(bodies, count, "bodies")?, slice(transforms, count, "transforms")?) };
        for is_checked in [false, true] {
            for (at, (&id, transform)) in bodies.iter().zip(transforms).enumerate() {
                let body = scene.store.body_index(id, format_args!("bodies[{at}]"))?;
                scene.kinematics.check_movable(&scene.store, body, format_args!("bodies[{at}]"))?;
                let pose = transform.pose(format_args!("transforms[{at}]"))?;
                if is_checked {
                    scene.kinematics.move_body(&mut scene.store, body, pose);
                }
            }
        }
        Ok(())
    })
}

/// Makes `child`, which is kinematic, follow `parent` at `offset` in the parent's frame. It is teleported there, is
/// drawn on its parent, and never collides with its ancestors. Calling again moves it to a new offset. A cycle is
/// refused.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_attach_body(
    solver: *mut TactusSolver,
    child: TactusBodyId,
    parent: TactusBodyId,
    offset: TactusTransform,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let (child, parent) = (scene.store.body_index(child, "child")?, scene.store.body_index(parent, "parent")?);
        scene.kinematics.attach(&mut scene.store, child, parent, offset.offset("offset")?)
    })
}

/// Frees `child` from its parent. It stays kinematic and goes on at the velocity that it had, which it keeps if it is
/// then made dynamic. A seated character is let out where it sits, whether or not there is room.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_detach_body(solver: *mut TactusSolver, child: TactusBodyId) -> TactusStatus {
    write_scene(solver, |scene| {
        let child = scene.store.body_index(child, "child")?;
        scene.kinematics.detach(&mut scene.store, child)
    })
}

/// Gives the body's parent, or 0 if it is not attached, and its offset. `offset` may be NULL. A character has
/// a parent only while it is seated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_attachment(
    solver: *const TactusSolver,
    child: TactusBodyId,
    parent: *mut TactusBodyId,
    offset: *mut TactusTransform,
) -> TactusStatus {
    read_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (parent, offset) = unsafe { (Out::new(parent, "parent"), Out::new(offset, "offset")) };
        let child = scene.store.body_index(child, "child")?;
        let attachment = scene.store.attachment(child).filter(|_| !scene.store.is_on_foot(child));
        parent.write(attachment.map_or(0, |(parent, _)| scene.store.body_id(parent)))?;
        offset.write_if_wanted(attachment.map_or(Offset::IDENTITY, |(_, offset)| offset).into());
        Ok(())
    })
}
