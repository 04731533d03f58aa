//! Poses to draw.

use super::TactusSolver;
use super::handle::{read_body, read_scene, with_solver, write_body};
use super::memory::{Out, OutArray};
use super::motion::read_each;
use crate::api::check::Choice;
use crate::api::*;
use crate::math::{Mat3A, Vec3A};

/// Gives the pose at which to draw the body in this frame. Never waits for a running step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_interpolated_transform(
    solver: *const TactusSolver,
    body: TactusBodyId,
    transform: *mut TactusTransform,
) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_body(solver, body, unsafe { Out::new(transform, "transform") }, |scene, body| scene.drawn().pose(body).into())
}

/// `tactus_get_interpolated_transform` for `count` bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_interpolated_transforms(
    solver: *const TactusSolver,
    bodies: *const TactusBodyId,
    count: usize,
    transforms: *mut TactusTransform,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let drawn = |body| scene.drawn().pose(body).into();
        // SAFETY: the pointer contract.
        unsafe { read_each(&scene.store, bodies, count, transforms, "transforms", drawn) }
    })
}

/// Gives the drawn poses of `count` bodies as matrices relative to `origin`. With the camera's position as `origin`,
/// they are precise at any distance from the world's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_interpolated_matrices(
    solver: *const TactusSolver,
    bodies: *const TactusBodyId,
    count: usize,
    origin: TactusPosition,
    matrices: *mut TactusMatrix,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let origin = origin.checked("origin")?;
        let matrix = |body| {
            let pose = scene.drawn().pose(body);
            let (axes, place) = (Mat3A::from_quat(pose.rotation), Vec3A::from_dvec3(pose.position - origin));
            let columns =
                [axes.x_axis.extend(0.0), axes.y_axis.extend(0.0), axes.z_axis.extend(0.0), place.extend(1.0)];
            TactusMatrix { m: bytemuck::cast(columns) }
        };
        // SAFETY: the pointer contract.
        unsafe { read_each(&scene.store, bodies, count, matrices, "matrices", matrix) }
    })
}

/// Takes the list of bodies whose drawn pose may have changed since it was last taken; new bodies are on it. A body
/// that comes to rest is listed once more, at its exact pose. With NULL `bodies` and a `capacity` of 0 it gives only
/// the count, and takes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_poll_moved_bodies(
    solver: *mut TactusSolver,
    bodies: *mut TactusBodyId,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    with_solver(solver, |solver| {
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::new(bodies, capacity, "bodies")?, Out::new(count, "count")) };
        let scene = &mut solver.drain().scene;
        if out.give_list(scene.drawing.moved_bodies(&scene.store, &scene.kinematics, &scene.cargo), count)? {
            scene.drawing.forget_moved(&scene.store, &scene.kinematics, &scene.cargo);
        }
        Ok(())
    })
}

/// Sets the body's own smoothing. An attachment is always drawn on its parent, and a body that the host
/// moves once a frame where the host put it.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_body_smoothing(
    solver: *mut TactusSolver,
    body: TactusBodyId,
    smoothing: TactusSmoothing,
) -> TactusStatus {
    write_body(solver, body, |scene, body| {
        scene.drawing.set_body_smoothing(body, Choice::from_number(smoothing, "smoothing")?);
        Ok(())
    })
}
