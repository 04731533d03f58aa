//! Ragdolls: a body for each bone of a skeleton, joined to its parent's, and what moves them.
//!
//! The simulation knows nothing of them. A ragdoll is only a list of bodies and joints, written as a host could.

mod saving;

use super::assemblies::Assemblies;
use super::kinematics::Kinematics;
use super::store::{Drive, StatePatch, Store, StoredJoint};
use crate::api::{BodyDef, BodyKind, BoneDef, RagdollDef, RagdollDrive, RagdollMode};
use crate::base::limits::MAX_LOAD;
use crate::base::{CloneInPlace, Error, Id, IdKind, Image, Result, Slots, typed_index};
use crate::exchange::{JOINT_AXES, JointAxis, TWIST};
use crate::math::{NONE, Offset, Pose, Quat, Real};
use std::f32::consts::TAU;

typed_index! {
    pub(crate) struct RagdollIndex;
}

impl RagdollMode {
    fn kind_of(self, is_root: bool) -> BodyKind {
        match self {
            Self::Kinematic => BodyKind::Kinematic,
            Self::Pinned if is_root => BodyKind::Kinematic,
            _ => BodyKind::Dynamic,
        }
    }

    fn is_driven(self) -> bool {
        matches!(self, Self::Driven | Self::Pinned)
    }
}

/// The host may destroy a bone's body or joint, so they are held by id.
#[derive(Clone, Copy, Image)]
struct Bone {
    parent: u32,
    body: Id,
    joint: Id,
    /// Of this bone and all beyond it, about the joint.
    inertia: f32,
    /// Where its joint is to be aimed once that can move a body. Hit boxes are posed in every frame.
    pending_aim: Option<Quat>,
}

#[derive(Clone, Image)]
struct Ragdoll {
    bones: Vec<Bone>,
    mode: RagdollMode,
    drive: RagdollDrive,
}

#[derive(CloneInPlace, Image)]
pub(crate) struct Ragdolls {
    slots: Slots<RagdollIndex, Ragdoll>,
}

impl Ragdolls {
    pub(super) fn new(owner: u16) -> Self {
        Self { slots: Slots::new(IdKind::Ragdoll, owner) }
    }

    /// At each hand-over, when the store frees its slots too.
    pub(super) fn recycle(&mut self) {
        self.slots.recycle();
    }

    pub(super) fn trim(&mut self) {
        self.slots.trim();
    }

    /// Checks the id of the argument called `ragdoll`.
    pub fn index(&self, id: Id) -> Result<RagdollIndex> {
        self.slots.check(id, "ragdoll")
    }

    pub fn mode(&self, ragdoll: RagdollIndex) -> RagdollMode {
        self.slots[ragdoll].mode
    }

    pub fn drive(&self, ragdoll: RagdollIndex) -> RagdollDrive {
        self.slots[ragdoll].drive
    }

    pub fn bone_count(&self, ragdoll: RagdollIndex) -> usize {
        self.slots[ragdoll].bones.len()
    }

    /// Each bone's body and joint, or 0 for one that is not there.
    pub fn parts(&self, store: &Store, ragdoll: RagdollIndex) -> impl ExactSizeIterator<Item = (Id, Id)> + Clone {
        self.slots[ragdoll].bones.iter().map(|bone| {
            (
                store.find_body(bone.body).map_or(0, |_| bone.body),
                store.find_joint(bone.joint).map_or(0, |_| bone.joint),
            )
        })
    }

    pub fn create(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        def: &RagdollDef,
        bones: &[BoneDef],
    ) -> Result<Id> {
        let ragdoll = self.slots.insert(Ragdoll { bones: Vec::new(), mode: def.mode, drive: def.drive })?;
        if let Err(error) = bones.iter().try_for_each(|bone| self.add_bone(store, ragdoll, def, bone)) {
            self.destroy(store, kinematics, ragdoll);
            return Err(error);
        }
        self.weigh_limbs(store, ragdoll, |bone| def.transform * bones[bone].transform);
        self.set_springs(store, ragdoll);
        Ok(self.slots.id(ragdoll))
    }

    fn add_bone(&mut self, store: &mut Store, ragdoll: RagdollIndex, def: &RagdollDef, new: &BoneDef) -> Result<()> {
        let kind = self.mode(ragdoll).kind_of(new.parent == NONE);
        let (transform, mass, user_data) = (def.transform * new.transform, new.mass, new.user_data);
        let body = store.create_body(&BodyDef { kind, transform, mass, user_data, ..BodyDef::default() })?;
        self.slots[ragdoll].bones.push(Bone {
            parent: new.parent,
            body: store.body_id(body),
            joint: 0,
            inertia: 0.0,
            pending_aim: None,
        });
        store.create_collider(body, def.collider(new))?;
        let Some(parent) = self.slots[ragdoll].bones.get(new.parent as usize) else { return Ok(()) };
        let parent = store.body_index(parent.body, "parent")?;

        let frame = Offset { rotation: new.joint_rotation, ..Offset::IDENTITY };
        let joint = store.create_joint(&StoredJoint {
            bodies: [parent, body],
            frames: [store.pose(parent).offset_to(&transform) * frame, frame].map(|frame| Pose::IDENTITY * frame),
            settings: new.joint_settings(),
            is_enabled: true,
            user_data,
        })?;
        for axis in (TWIST..JOINT_AXES).filter(|&axis| new.joint_kind.offers(axis)) {
            let (lower, upper) =
                if axis == TWIST { (new.twist_lower, new.twist_upper) } else { (f32::NEG_INFINITY, f32::INFINITY) };
            let rule = JointAxis { lower, upper, max_motor_force: new.friction_torque, ..JointAxis::FREE };
            store.set_joint_axis(joint, axis, rule);
        }
        self.slots[ragdoll].bones.last_mut().expect("just pushed").joint = store.joint_id(joint);
        Ok(())
    }

    /// A shoulder must lift the whole arm, so its spring is scaled to that, and not to the upper arm alone.
    fn weigh_limbs(&mut self, store: &Store, ragdoll: RagdollIndex, rest_pose: impl Fn(usize) -> Pose) {
        for index in 0..self.bone_count(ragdoll) {
            let Some(body) = store.find_body(self.slots[ragdoll].bones[index].body) else { continue };
            let mass = store.mass(body);
            let centre = rest_pose(index).transform_point(mass.centre);
            let own = mass.inertia.diagonal().max_element();
            let mut next = index as u32;
            while let Some(bone) = self.slots[ragdoll].bones.get_mut(next as usize) {
                bone.inertia += own + mass.mass * centre.distance_squared(rest_pose(next as usize).position) as f32;
                next = bone.parent;
            }
        }
    }

    /// Sets the joints' springs as the mode and the drive call for.
    fn set_springs(&self, store: &mut Store, ragdoll: RagdollIndex) {
        let Ragdoll { mode, drive, .. } = self.slots[ragdoll];
        let omega = if mode.is_driven() { TAU * drive.drive_hertz } else { 0.0 };
        for &Bone { joint, inertia, .. } in &self.slots[ragdoll].bones {
            let Some(joint) = store.find_joint(joint) else { continue };
            let kind = store.joint(joint).settings.kind;
            let [spring_stiffness, spring_damping] =
                [omega, 2.0 * drive.drive_damping_ratio].map(|factor| (inertia * omega * factor).fmin(MAX_LOAD as f32));
            for axis in (TWIST..JOINT_AXES).filter(|&axis| kind.offers(axis)) {
                let was = store.joint_axis(joint, axis);
                let rule =
                    JointAxis { spring_stiffness, spring_damping, max_spring_force: drive.max_drive_torque, ..was };
                store.set_joint_axis(joint, axis, rule);
            }
        }
    }

    pub fn destroy(&mut self, store: &mut Store, kinematics: &mut Kinematics, ragdoll: RagdollIndex) {
        for bone in std::mem::take(&mut self.slots[ragdoll].bones) {
            if let Some(body) = store.find_body(bone.body) {
                kinematics.destroy_body(store, body);
            }
        }
        self.slots.remove(ragdoll);
    }

    pub fn set_mode(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        ragdoll: RagdollIndex,
        mode: RagdollMode,
    ) -> Result<()> {
        let mut bodies = self.slots[ragdoll].bones.iter().filter_map(|bone| store.find_body(bone.body));
        if mode != RagdollMode::Kinematic && bodies.any(|body| store.has_massless_shape(body)) {
            return Err(Error::state(
                "a bone of `ragdoll` was given a mesh, a height field or a plane, so it cannot be dynamic",
            ));
        }
        self.slots[ragdoll].mode = mode;
        for bone in &mut self.slots[ragdoll].bones {
            if let Some((joint, aim)) = store.find_joint(bone.joint).zip(bone.pending_aim.take()) {
                store.aim_joint(joint, aim);
            }
            if let Some(body) = store.find_body(bone.body) {
                kinematics.set_kind(store, body, mode.kind_of(bone.parent == NONE))?;
            }
        }
        self.set_springs(store, ragdoll);
        Ok(())
    }

    pub fn set_drive(&mut self, store: &mut Store, ragdoll: RagdollIndex, drive: RagdollDrive) {
        self.slots[ragdoll].drive = drive;
        self.set_springs(store, ragdoll);
    }

    /// Moves the kinematic bones to `pose`, and aims the joints of a driven ragdoll at it.
    pub fn set_pose(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        ragdoll: RagdollIndex,
        pose: impl Fn(usize) -> Pose,
    ) {
        let Ragdoll { bones, mode, .. } = &mut self.slots[ragdoll];
        for (index, bone) in bones.iter_mut().enumerate() {
            if let Some(body) =
                store.find_body(bone.body).filter(|&body| kinematics.check_movable(store, body, "bone").is_ok())
            {
                kinematics.move_body(store, body, pose(index));
            }
            // A limp ragdoll is left to sleep, whatever its animation does.
            if let Some(joint) = store.find_joint(bone.joint).filter(|_| *mode != RagdollMode::Limp) {
                let [a, b] = store.joint(joint).frames.map(|frame| frame.rotation);
                bone.pending_aim =
                    Some((pose(bone.parent as usize).rotation * a).conjugate() * pose(index).rotation * b);
                let can_move = store.joint(joint).bodies.iter().any(|&body| store.drive(body) == Drive::Dynamic);
                bone.pending_aim.take_if(|_| can_move).into_iter().for_each(|aim| store.aim_joint(joint, aim));
            }
        }
    }

    /// Puts every bone at `pose`, at rest. A bone that the host attached to something stays with that.
    pub fn teleport(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        assemblies: &mut Assemblies,
        ragdoll: RagdollIndex,
        pose: impl Fn(usize) -> Pose,
    ) -> Result<()> {
        for (index, bone) in self.slots[ragdoll].bones.iter().enumerate() {
            let Some(body) = store.find_body(bone.body) else { continue };
            if store.drive(body) != Drive::Attached {
                assemblies.teleport_body(store, kinematics, body, &StatePatch::pose(pose(index)))?;
            }
            if store.kind(body) == BodyKind::Dynamic {
                kinematics.set_velocity(store, body, &StatePatch::stop())?;
            }
        }
        self.set_pose(store, kinematics, ragdoll, pose);
        Ok(())
    }
}
