//! Reading and writing poses and velocities.

use super::TactusSolver;
use super::handle::{read_body, read_scene, write_body, write_scene};
use super::memory::{Out, OutArray, slice};
use crate::api::*;
use crate::base::limits::{MAX_SPEED, MAX_SPIN};
use crate::base::{BodyIndex, Result};
use crate::scene::{StatePatch, Store, Velocity};

/// Writes one value for each body, or nothing if an id is bad.
///
/// # Safety
/// Each pointer is null or valid for `count` items.
pub(super) unsafe fn read_each<T: Copy>(
    store: &Store,
    bodies: *const TactusBodyId,
    count: usize,
    out: *mut T,
    name: &str,
    get: impl Fn(BodyIndex) -> T,
) -> Result<()> {
    // SAFETY: as the caller promises.
    let (bodies, mut out) = unsafe { (slice(bodies, count, "bodies")?, OutArray::new(out, count, name)?) };
    let indices = bodies.iter().enumerate().map(|(at, &id)| store.body_index(id, format_args!("bodies[{at}]")));
    indices.clone().try_for_each(|index| index.map(drop))?;
    out.fill(indices.flatten().map(get));
    Ok(())
}

/// Gives the body's last completed or written pose. To draw it, use `tactus_get_interpolated_transform`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_transform(
    solver: *const TactusSolver,
    body: TactusBodyId,
    transform: *mut TactusTransform,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_body(solver, body, unsafe { Out::new(transform, "transform") }, |scene, body| scene.store.pose(body).into())
}

/// `tactus_get_transform` for `count` bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_transforms(
    solver: *const TactusSolver,
    bodies: *const TactusBodyId,
    count: usize,
    transforms: *mut TactusTransform,
) -> TactusStatus {
    read_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        unsafe {
            read_each(&scene.store, bodies, count, transforms, "transforms", |body| scene.store.pose(body).into())
        }
    })
}

/// Puts the body and its attachments at a pose, where they are drawn at once, with no streak. Its velocity is kept,
/// and the move gives none to anything.
///
/// If a teleport of any sort tears a dynamic body from those that are jointed to it, the ones that the host has not
/// placed by the next step then follow it, unless they are anchored. `tactus_teleport_assembly` moves them at once.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_teleport_body(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    transform: TactusTransform,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.assemblies.teleport_body(
            &mut scene.store,
            &mut scene.kinematics,
            body,
            &StatePatch::pose(transform.pose("transform")?),
        )
    })
}

/// Puts the body at a pose, and takes along rigidly its attachments, each dynamic body that enabled joints connect to
/// those, and so on. All are drawn there at once, and their velocities are turned with them.
///
/// The world, and static and kinematic bodies that are jointed to the assembly, are anchors and stay where they are. A
/// move that would leave a joint to one more than 0.25 m or 1 rad past its limits, and worse than it is, is refused
/// with `TACTUS_ERROR_INVALID_STATE`. `body` itself may be of any kind, so name the anchor to move it too.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_teleport_assembly(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    transform: TactusTransform,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.assemblies.teleport_assembly(&mut scene.store, &mut scene.kinematics, body, transform.pose("transform")?)
    })
}

/// Teleports the body and its attachments by `translation` and keeps their drawn motion, as a portal or a wrapping
/// world needs. The move is from wherever the running steps leave the body. Characters on it, or in a jump from it, come
/// along. To move everything, use `tactus_shift_origin`.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_shift_body(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    translation: TactusPosition,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.assemblies.teleport_body(
            &mut scene.store,
            &mut scene.kinematics,
            body,
            &StatePatch { shift: translation.checked("translation")?, ..StatePatch::default() },
        )
    })
}

/// Adds `translation` to the position of everything in the world, as a large world does to keep its player near the
/// origin. Nothing wakes, gains velocity or sends an event, drawn motion goes on, and it does not wait for running
/// steps. From then on, give and expect positions in the new coordinates. Its time is in proportion to the size of
/// the world. It is refused if it would take anything beyond the limit on coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_shift_origin(solver: *mut TactusSolver, translation: TactusPosition) -> TactusStatus {
    write_scene(solver, |scene| scene.shift_origin(translation.checked("translation")?))
}

/// Teleports the body along `axes` only, leaving the rest of its pose to the steps.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_position_axes(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    position: TactusPosition,
    axes: TactusAxes,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let position = (position.checked("position")?, checked_axes(axes, "axes")?);
        scene.assemblies.teleport_body(
            &mut scene.store,
            &mut scene.kinematics,
            body,
            &StatePatch { position, ..StatePatch::default() },
        )
    })
}

/// Teleports the body to a rotation about its origin, leaving its position to the steps.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_rotation(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    rotation: TactusQuat,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.assemblies.teleport_body(
            &mut scene.store,
            &mut scene.kinematics,
            body,
            &StatePatch { rotation: Some(rotation.checked("rotation")?), ..StatePatch::default() },
        )
    })
}

/// Gives the velocity of the body's centre of mass, as last completed or written. For a body that is moved by poses or
/// attached, it is the velocity that the last step saw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_linear_velocity(
    solver: *const TactusSolver,
    body: TactusBodyId,
    velocity: *mut TactusVec3,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_body(solver, body, unsafe { Out::new(velocity, "velocity") }, |scene, body| {
        scene.store.read_velocity(body, Velocity::Linear).into()
    })
}

/// Sets the velocity of the body's centre of mass. A kinematic body keeps it until it is next given a pose.
///
/// You can read the velocity, change some of it and write it all back, also while steps run: a component that this
/// thread has read since they started, and writes back unchanged, is left to them. Any other replaces what they do.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_linear_velocity(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    velocity: TactusVec3,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let velocity = velocity.checked(MAX_SPEED, "velocity")?;
        scene.kinematics.set_whole_velocity(&mut scene.store, body, Velocity::Linear, velocity)
    })
}

/// Sets only the components of the velocity along `axes`, whatever was read.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_linear_velocity_axes(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    velocity: TactusVec3,
    axes: TactusAxes,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let linear_velocity = (velocity.checked(MAX_SPEED, "velocity")?, checked_axes(axes, "axes")?);
        scene.kinematics.set_velocity(&mut scene.store, body, &StatePatch { linear_velocity, ..StatePatch::default() })
    })
}

/// Gives the body's spin, in rad/s about the world's axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_angular_velocity(
    solver: *const TactusSolver,
    body: TactusBodyId,
    velocity: *mut TactusVec3,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_body(solver, body, unsafe { Out::new(velocity, "velocity") }, |scene, body| {
        scene.store.read_velocity(body, Velocity::Angular).into()
    })
}

/// Sets the body's spin, in rad/s about the world's axes. A kinematic body keeps it until it is next given a pose.
/// As in `tactus_set_linear_velocity`, a component that is written back unchanged is left to the running steps.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_angular_velocity(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    velocity: TactusVec3,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let velocity = velocity.checked(MAX_SPIN, "velocity")?;
        scene.kinematics.set_whole_velocity(&mut scene.store, body, Velocity::Angular, velocity)
    })
}

/// Sets only the components of the spin about `axes`, whatever was read.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_angular_velocity_axes(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    velocity: TactusVec3,
    axes: TactusAxes,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        let angular_velocity = (velocity.checked(MAX_SPIN, "velocity")?, checked_axes(axes, "axes")?);
        scene.kinematics.set_velocity(&mut scene.store, body, &StatePatch { angular_velocity, ..StatePatch::default() })
    })
}

/// Gives the velocity of the point of the body that is at `point` in the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_point_velocity(
    solver: *const TactusSolver,
    body: TactusBodyId,
    point: TactusPosition,
    velocity: *mut TactusVec3,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let (body, point) = (scene.store.body_index(body, "body")?, point.checked("point")?);
        // SAFETY: the pointer contract.
        unsafe { Out::new(velocity, "velocity") }.write(scene.store.read_point_velocity(body, point).into())
    })
}
