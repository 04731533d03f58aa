//! Ragdolls.

use super::TactusSolver;
use super::afford::afford_objects;
use super::allocator::attempt;
use super::handle::{read_scene, write_scene};
use super::memory::{Out, OutArray, read_def, read_defs, slice, write_def};
use super::status::guard;
use crate::api::check::{Choice, at_most, strength, within};
use crate::api::record::Plain;
use crate::api::*;
use crate::base::limits::{MAX_BONES, MAX_COEFFICIENT};
use crate::base::{Error, Result, memory};
use crate::math::Pose;

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_bone_def_init(def: *mut TactusBoneDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Fills `def` with the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_ragdoll_def_init(def: *mut TactusRagdollDef, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(def, size, "def", Plain::DEFAULT) })
}

/// Makes a body with one collider for each bone, and a joint to its parent. They are ordinary bodies and joints, which
/// the host may change, push or destroy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_create_ragdoll(
    solver: *mut TactusSolver,
    def: *const TactusRagdollDef,
    ragdoll: *mut TactusRagdollId,
) -> TactusStatus {
    write_scene(solver, |scene| {
        // SAFETY: the pointer contract.
        let (raw, out) = unsafe { (read_def(def, "def", Plain::DEFAULT)?, Out::new(ragdoll, "ragdoll")) };
        out.check()?;
        let def = raw.checked("def")?;
        if raw.bone_count == 0 {
            return Err(Error::argument("`def.bone_count` is 0"));
        }
        // SAFETY: the pointer contract.
        let bones = attempt(|| unsafe {
            let bones = read_defs(raw.bones, at_most(raw.bone_count, MAX_BONES, "def.bone_count")?, "def.bones")?;
            memory::try_collect(bones.iter().enumerate().map(|(index, bone)| bone.checked_at(index)))
        })?;
        // A bone has a body, a collider, a joint and a record of its own.
        afford_objects(&scene.store, 4 * bones.len())?;
        out.write(scene.ragdolls.create(&mut scene.store, &mut scene.kinematics, &def, &bones)?)
    })
}

/// Destroys the ragdoll with its bodies and joints.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_destroy_ragdoll(solver: *mut TactusSolver, ragdoll: TactusRagdollId) -> TactusStatus {
    write_scene(solver, |scene| {
        scene.ragdolls.destroy(&mut scene.store, &mut scene.kinematics, scene.ragdolls.index(ragdoll)?);
        Ok(())
    })
}

/// Changes how the ragdoll follows its pose. A bone that becomes dynamic keeps the velocity that its animation gave it.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_ragdoll_mode(
    solver: *mut TactusSolver,
    ragdoll: TactusRagdollId,
    mode: TactusRagdollMode,
) -> TactusStatus {
    write_scene(solver, |scene| {
        scene.ragdolls.set_mode(
            &mut scene.store,
            &mut scene.kinematics,
            scene.ragdolls.index(ragdoll)?,
            Choice::from_number(mode, "mode")?,
        )
    })
}

/// Gives how the ragdoll follows its pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_ragdoll_mode(
    solver: *const TactusSolver,
    ragdoll: TactusRagdollId,
    mode: *mut TactusRagdollMode,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let current = scene.ragdolls.mode(scene.ragdolls.index(ragdoll)?);
        // SAFETY: the pointer contract.
        unsafe { Out::new(mode, "mode") }.write(current.number())
    })
}

/// Sets how a driven or pinned ragdoll pulls toward its pose. Each joint is a spring of that frequency and damping
/// ratio for the whole limb beyond it, with up to `max_torque`, which may be infinite, on each axis.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_set_ragdoll_drive(
    solver: *mut TactusSolver,
    ragdoll: TactusRagdollId,
    hertz: f32,
    damping_ratio: f32,
    max_torque: f32,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let drive = RagdollDrive {
            drive_hertz: within(hertz, 0.0, MAX_COEFFICIENT, "hertz")?,
            drive_damping_ratio: within(damping_ratio, 0.0, MAX_COEFFICIENT, "damping_ratio")?,
            max_drive_torque: strength(max_torque, "max_torque")?,
        };
        scene.ragdolls.set_drive(&mut scene.store, scene.ragdolls.index(ragdoll)?, drive);
        Ok(())
    })
}

/// Gives what `tactus_set_ragdoll_drive` sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_ragdoll_drive(
    solver: *const TactusSolver,
    ragdoll: TactusRagdollId,
    hertz: *mut f32,
    damping_ratio: *mut f32,
    max_torque: *mut f32,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let drive = scene.ragdolls.drive(scene.ragdolls.index(ragdoll)?);
        // SAFETY: the pointer contract.
        let outs = unsafe {
            [Out::new(hertz, "hertz"), Out::new(damping_ratio, "damping_ratio"), Out::new(max_torque, "max_torque")]
        };
        outs.iter().try_for_each(Out::check)?;
        let values = [drive.drive_hertz, drive.drive_damping_ratio, drive.max_drive_torque];
        outs.into_iter().zip(values).try_for_each(|(out, value)| out.write(value))
    })
}

/// Checks one transform for each bone, and gives a way to read them.
fn checked_pose(bones: usize, transforms: &[TactusTransform]) -> Result<impl Fn(usize) -> Pose> {
    let count = transforms.len();
    if count != bones {
        return Err(Error::argument(format!("`count` is {count}, but the ragdoll has {bones} bones")));
    }
    let pose = |index: usize| transforms[index].pose(format_args!("transforms[{index}]"));
    (0..count).try_for_each(|index| pose(index).map(drop))?;
    Ok(move |index| pose(index).expect("checked above"))
}

/// Gives the animation's pose for this frame: each bone's transform in the world. Kinematic bones move there, as by
/// `tactus_move_kinematic`, and driven joints pull toward its angles. A limp ragdoll ignores it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_ragdoll_pose(
    solver: *mut TactusSolver,
    ragdoll: TactusRagdollId,
    transforms: *const TactusTransform,
    count: usize,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let ragdoll = scene.ragdolls.index(ragdoll)?;
        // SAFETY: the pointer contract.
        let pose =
            checked_pose(scene.ragdolls.bone_count(ragdoll), unsafe { slice(transforms, count, "transforms") }?)?;
        scene.ragdolls.set_pose(&mut scene.store, &mut scene.kinematics, ragdoll, pose);
        Ok(())
    })
}

/// Puts every bone at its transform in the world, at rest, in any mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_teleport_ragdoll(
    solver: *mut TactusSolver,
    ragdoll: TactusRagdollId,
    transforms: *const TactusTransform,
    count: usize,
) -> TactusStatus {
    write_scene(solver, |scene| {
        let ragdoll = scene.ragdolls.index(ragdoll)?;
        // SAFETY: the pointer contract.
        let pose =
            checked_pose(scene.ragdolls.bone_count(ragdoll), unsafe { slice(transforms, count, "transforms") }?)?;
        scene.ragdolls.teleport(&mut scene.store, &mut scene.kinematics, &mut scene.assemblies, ragdoll, pose)
    })
}

/// Lists each bone's body, or 0 for one that was destroyed. `tactus_get_interpolated_transforms` then gives the pose to
/// draw. With NULL `bodies` and a `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_ragdoll_bodies(
    solver: *const TactusSolver,
    ragdoll: TactusRagdollId,
    bodies: *mut TactusBodyId,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let parts = scene.ragdolls.parts(&scene.store, scene.ragdolls.index(ragdoll)?);
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::new(bodies, capacity, "bodies")?, Out::new(count, "count")) };
        out.give_list(parts.map(|(body, _)| body), count).map(drop)
    })
}

/// Lists each bone's joint to its parent, or 0 for a root or one that was destroyed. With NULL `joints` and a
/// `capacity` of 0 it gives only the count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_ragdoll_joints(
    solver: *const TactusSolver,
    ragdoll: TactusRagdollId,
    joints: *mut TactusJointId,
    capacity: usize,
    count: *mut usize,
) -> TactusStatus {
    read_scene(solver, |scene| {
        let parts = scene.ragdolls.parts(&scene.store, scene.ragdolls.index(ragdoll)?);
        // SAFETY: the pointer contract.
        let (out, count) = unsafe { (OutArray::new(joints, capacity, "joints")?, Out::new(count, "count")) };
        out.give_list(parts.map(|(_, joint)| joint), count).map(drop)
    })
}
