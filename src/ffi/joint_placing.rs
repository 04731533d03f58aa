//! Joints that are made from points and directions in the world.

use super::TactusSolver;
use super::handle::write;
use super::memory::{Out, read_def};
use crate::api::record::Plain;
use crate::api::*;
use crate::base::limits::MAX_COORDINATE;
use crate::base::{Error, Result};
use crate::frame::State;
use crate::math::{Pose, Quat};
use crate::scene::{Store, StoredJoint};
use glam::{DMat3, DVec3};

/// The sine of the least angle between two directions that span a plane. Below it, rounding chooses the plane.
const LEAST_SINE: f64 = 1e-3;

fn direction(axis: TactusVec3, name: &str) -> Result<DVec3> {
    let unit = axis.checked(MAX_COORDINATE, name)?.as_dvec3().try_normalize();
    unit.ok_or_else(|| Error::argument(format!("`{name}` is zero, but must give a direction")))
}

/// The rotation whose x axis is `x`, and whose y axis is as near to `y` as can be. Both are unit vectors.
fn rotation_along(x: DVec3, y: DVec3) -> Option<Quat> {
    let z = Some(x.cross(y)).filter(|z| z.length() >= LEAST_SINE)?.normalize();
    Some(Quat::from_dquat(glam::DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z))).normalize())
}

/// `rotation_along`, with body a's up for y, or the next of its axes if `x` lies along that.
fn upright_rotation(store: &Store, def: &StoredJoint, x: DVec3) -> Quat {
    let gravity = store.settings().gravity.as_dvec3();
    let up = if gravity == DVec3::ZERO { DVec3::Y } else { -gravity };
    let index = up.abs().max_position();
    let axes = [DVec3::AXES[index] * up[index].signum(), DVec3::AXES[(index + 1) % 3]];
    let turn = store.pose_or_world(def.bodies[0]).rotation.as_dquat().normalize();
    axes.into_iter().find_map(|y| rotation_along(x, turn * y)).expect("no direction lies along two axes")
}

/// Creates a joint with the frames in the world that `frames` gives.
///
/// # Safety
/// `def` and `joint` keep the pointer contract.
unsafe fn create(
    State { scene, .. }: &mut State,
    def: *const TactusJointDef,
    joint: *mut TactusJointId,
    frames: impl FnOnce(&Store, &StoredJoint) -> Result<[(Pose, &'static str); 2]>,
) -> Result<()> {
    // SAFETY: as the caller promises.
    let (def, out) = unsafe { (read_def(def, "def", Plain::DEFAULT)?, Out::new(joint, "joint")) };
    let identity = Pose::IDENTITY.into();
    let def = TactusJointDef { frame_a: identity, frame_b: identity, ..def }.checked("def")?;
    let mut def = scene.store.resolve_joint(&def)?;
    // A body may be attached to one that was moved in this frame.
    scene.place_chains();
    for (side, (frame, name)) in frames(&scene.store, &def)?.into_iter().enumerate() {
        def.frames[side] = scene.store.frame_in(def.bodies[side], frame, name)?;
    }
    let joint = scene.store.create_joint(&def)?;
    out.write_if_wanted(scene.store.joint_id(joint));
    Ok(())
}

/// `tactus_create_joint` at a point and an axis in the world, with the bodies where they now are, so that each of the
/// joint's axes starts at 0. The frames in `def` are ignored.
///
/// `axis`, of any length but 0, becomes the frames' x axis: what a hinge or a wheel turns about, a slider slides along,
/// or a ball twists about. Their y axis, which is a wheel's suspension, is as near as can be to body a's up: its own y
/// axis or, in a world whose gravity is along z or x, that one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_joint_at(
    solver: *mut TactusSolver,
    def: *const TactusJointDef,
    point: TactusPosition,
    axis: TactusVec3,
    joint: *mut TactusJointId,
) -> TactusStatus {
    let frames = |store: &Store, def: &StoredJoint| {
        let (position, x) = (point.checked("point")?, direction(axis, "axis")?);
        Ok([(Pose { position, rotation: upright_rotation(store, def, x) }, "point"); 2])
    };
    // SAFETY: the pointer contract.
    write(solver, |state| unsafe { create(state, def, joint, frames) })
}

/// `tactus_create_joint_at` with the frames' y axis given too, as for a raked suspension, an elliptical cone or a
/// six-axis joint. Only the part of `y_axis` that is square to `x_axis` counts, so they must not be parallel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_joint_with_axes(
    solver: *mut TactusSolver,
    def: *const TactusJointDef,
    point: TactusPosition,
    x_axis: TactusVec3,
    y_axis: TactusVec3,
    joint: *mut TactusJointId,
) -> TactusStatus {
    let frames = |_: &Store, _: &StoredJoint| {
        let position = point.checked("point")?;
        let rotation = rotation_along(direction(x_axis, "x_axis")?, direction(y_axis, "y_axis")?);
        let rotation = rotation.ok_or_else(|| Error::argument("`y_axis` is parallel to `x_axis`"))?;
        Ok([(Pose { position, rotation }, "point"); 2])
    };
    // SAFETY: the pointer contract.
    write(solver, |state| unsafe { create(state, def, joint, frames) })
}

/// `tactus_create_joint` for a `TACTUS_JOINT_DISTANCE` from `point_a` on body a to `point_b` on body b. Both are in the
/// world, with the bodies where they now are. The frames in `def` are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_joint_between(
    solver: *mut TactusSolver,
    def: *const TactusJointDef,
    point_a: TactusPosition,
    point_b: TactusPosition,
    joint: *mut TactusJointId,
) -> TactusStatus {
    let frames = |store: &Store, def: &StoredJoint| {
        if def.settings.kind != JointKind::Distance {
            return Err(Error::argument("`def.kind` must be TACTUS_JOINT_DISTANCE: the other kinds have one point"));
        }
        let (a, b) = (point_a.checked("point_a")?, point_b.checked("point_b")?);
        let rotation = upright_rotation(store, def, (b - a).normalize_or(DVec3::X));
        Ok([(Pose { position: a, rotation }, "point_a"), (Pose { position: b, rotation }, "point_b")])
    };
    // SAFETY: the pointer contract.
    write(solver, |state| unsafe { create(state, def, joint, frames) })
}
