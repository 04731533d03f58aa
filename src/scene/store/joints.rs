//! Making and changing joints, and measuring them from the poses of their bodies.

use super::Store;
use super::joint_records::{Joint, StoredJoint, twist_and_swing};
use crate::api::{JointDef, TactusTransform};
use crate::base::limits::MAX_OFFSET;
use crate::base::{BodyIndex, Error, Id, JointIndex, Result, TypedIndex};
use crate::exchange::{JOINT_AXES, JointAxis, JointSettings, JointWrite, Reaction, TWIST, Write};
use crate::math::{Pose, Quat};
use glam::Vec3;

impl Store {
    /// Checks an id; `name` is the argument's.
    pub fn joint_index(&self, id: Id, name: &str) -> Result<JointIndex> {
        self.joints.slots.check(id, name)
    }

    pub fn find_joint(&self, id: Id) -> Option<JointIndex> {
        self.joints.slots.find(id)
    }

    pub fn joint_id(&self, joint: JointIndex) -> Id {
        self.joints.slots.id(joint)
    }

    pub fn joints(&self) -> impl Iterator<Item = JointIndex> + Clone {
        self.joints.slots.indices()
    }

    pub fn joints_of(&self, body: BodyIndex) -> &[JointIndex] {
        self.joints.by_body.get(&body).map_or(&[], Vec::as_slice)
    }

    /// Each enabled joint of a body, with its other end.
    pub fn partners(&self, body: BodyIndex) -> impl Iterator<Item = (JointIndex, BodyIndex)> {
        self.joints_of(body).iter().filter_map(move |&joint| {
            let def = self.joint(joint);
            def.is_enabled.then_some((joint, def.bodies[usize::from(def.bodies[0] == body)]))
        })
    }

    pub fn joint(&self, joint: JointIndex) -> &StoredJoint {
        &self.joints.slots[joint].def
    }

    pub fn joint_def(&self, joint: JointIndex) -> JointDef {
        let StoredJoint { bodies, frames: [frame_a, frame_b], settings, is_enabled, user_data } = *self.joint(joint);
        let [body_a, body_b] = bodies.map(|body| body.some().map_or(0, |body| self.body_id(body)));
        JointDef { body_a, body_b, frame_a, frame_b, is_enabled, user_data, settings }
    }

    /// Looks up the bodies of the argument called `def`, and checks what depends on them and on its kind.
    pub fn resolve_joint(&self, def: &JointDef) -> Result<StoredJoint> {
        let JointDef { body_a, body_b, frame_a, frame_b, is_enabled, user_data, settings } = *def;
        let end = |body: Id, frame: Pose, side: char| {
            if body == 0 {
                return Ok(BodyIndex::NONE);
            }
            TactusTransform::from(frame).offset(format_args!("def.frame_{side}"))?;
            self.body_index(body, format_args!("def.body_{side}"))
        };
        let bodies = [end(body_a, frame_a, 'a')?, end(body_b, frame_b, 'b')?];
        settings.check_cone("def")?;
        Ok(StoredJoint { bodies, frames: [frame_a, frame_b], settings, is_enabled, user_data })
    }

    pub fn joint_axis(&self, joint: JointIndex, axis: usize) -> JointAxis {
        self.joints.slots[joint].axes[axis]
    }

    pub fn create_joint(&mut self, def: &StoredJoint) -> Result<JointIndex> {
        if def.bodies[0] == def.bodies[1] {
            return Err(Error::argument("`def.body_a` and `def.body_b` must differ"));
        }
        let [a, b] = self.world_frames(def, |body| self.pose(body));
        let length = a.position.distance(b.position) as f32;
        let axes = std::array::from_fn(|axis| def.settings.kind.first_rule(axis, length));
        let places = def.bodies.map(|body| self.joints_of(body).len() as u32);
        let is_outside = def.bodies.iter().all(|&body| body == BodyIndex::NONE || self.is_outside(body));
        let joint = self.joints.slots.insert_among(is_outside, Joint { def: *def, axes, places })?;
        self.joints.reactions.set(joint, Reaction::default());
        self.census.add();
        for body in def.bodies.into_iter().filter(|&body| body != BodyIndex::NONE) {
            self.joints.by_body.get_or_default(body).push(joint);
        }

        self.send_joint(joint, JointWrite::Create { bodies: def.bodies });
        (0..2).for_each(|side| self.send_joint(joint, JointWrite::SetFrame { side, frame: def.frames[side] }));
        for axis in (0..JOINT_AXES).filter(|&axis| axes[axis] != JointAxis::BALL[axis]) {
            self.send_joint(joint, JointWrite::SetAxis { axis, rule: axes[axis] });
        }
        if def.settings != JointSettings::default() {
            self.send_joint(joint, JointWrite::SetSettings(def.settings));
        }
        if def.is_enabled {
            self.send_joint(joint, JointWrite::Enable(true));
        }
        Ok(joint)
    }

    pub fn redefine_joint(&mut self, joint: JointIndex, def: &StoredJoint) -> Result<()> {
        let was = *self.joint(joint);
        if (was.settings.kind, was.bodies) != (def.settings.kind, def.bodies) {
            return Err(Error::argument("`def` changes the joint's kind or bodies, which takes a new joint"));
        }
        self.joints.slots[joint].def = *def;
        for side in (0..2).filter(|&side| was.frames[side] != def.frames[side]) {
            self.send_joint(joint, JointWrite::SetFrame { side, frame: def.frames[side] });
        }
        if was.settings != def.settings {
            self.send_joint(joint, JointWrite::SetSettings(def.settings));
        }
        if was.is_enabled != def.is_enabled {
            self.joints.reactions[joint] = Reaction::default();
            self.send_joint(joint, JointWrite::Enable(def.is_enabled));
        }
        Ok(())
    }

    pub fn set_joint_axis(&mut self, joint: JointIndex, axis: usize, rule: JointAxis) {
        if std::mem::replace(&mut self.joints.slots[joint].axes[axis], rule) != rule {
            self.send_joint(joint, JointWrite::SetAxis { axis, rule });
        }
    }

    /// Aims the angular springs at an orientation of frame B in frame A.
    pub fn aim_joint(&mut self, joint: JointIndex, rotation: Quat) {
        let (kind, targets) =
            (self.joint(joint).settings.kind, twist_and_swing(rotation, self.joint_axis(joint, TWIST).middle()));
        for axis in (TWIST..JOINT_AXES).filter(|&axis| kind.offers(axis)) {
            let rule = JointAxis { spring_target: targets[axis - TWIST], ..self.joint_axis(joint, axis) };
            self.set_joint_axis(joint, axis, rule);
        }
    }

    pub fn destroy_joint(&mut self, joint: JointIndex) {
        for (body, place) in self.joint(joint).bodies.into_iter().zip(self.joints.slots[joint].places) {
            let Some(list) = self.joints.by_body.get_mut(&body) else { continue };
            list.swap_remove(place as usize);
            if let Some(&moved) = list.get(place as usize) {
                let moved = &mut self.joints.slots[moved];
                moved.places[usize::from(moved.def.bodies[1] == body)] = place;
            } else if list.is_empty() {
                self.joints.by_body.remove(&body);
            }
        }
        self.joints.slots.remove(joint);
        self.census.remove();
        self.send_joint(joint, JointWrite::Destroy);
    }

    fn send_joint(&mut self, joint: JointIndex, write: JointWrite) {
        self.send(Write::Joint { joint, write });
    }

    /// A frame in the world as a joint keeps it for `body`. `name` is that of the argument that gave its position.
    pub fn frame_in(&self, body: BodyIndex, frame: Pose, name: &str) -> Result<Pose> {
        let pose = self.pose_or_world(body);
        let position = pose.far_local_point(frame.position);
        if body != BodyIndex::NONE && position.abs().max_element() > MAX_OFFSET {
            return Err(Error::argument(format!("`{name}` is more than {MAX_OFFSET:e} m from its body")));
        }
        Ok(Pose { position, rotation: (pose.rotation.conjugate() * frame.rotation).normalize() })
    }

    /// Both frames in the world, with the bodies where `pose` has them.
    pub fn world_frames(&self, def: &StoredJoint, pose: impl Fn(BodyIndex) -> Pose) -> [Pose; 2] {
        [0, 1].map(|side| {
            let (body, frame) = (def.bodies[side], def.frames[side]);
            if body == BodyIndex::NONE { frame } else { pose(body) * Pose::IDENTITY.offset_to(&frame) }
        })
    }

    /// The linear and the angular coordinates, at the last completed or written poses.
    pub fn joint_position(&self, joint: JointIndex) -> [Vec3; 2] {
        self.joint_position_at(joint, |body| self.pose(body))
    }

    /// The same with the bodies where `pose` has them.
    pub fn joint_position_at(&self, joint: JointIndex, pose: impl Fn(BodyIndex) -> Pose) -> [Vec3; 2] {
        let def = self.joint(joint);
        let [a, b] = self.world_frames(def, pose);
        let offset = a.offset_to(&b);
        let linear = if def.settings.is_radial() { Vec3::X * offset.translation.length() } else { offset.translation };
        [linear, twist_and_swing(offset.rotation, self.joint_axis(joint, TWIST).middle())]
    }

    /// The linear and the angular velocity of frame B as frame A sees them.
    pub fn joint_velocity(&self, joint: JointIndex) -> [Vec3; 2] {
        let def = self.joint(joint);
        let [a, b] = self.world_frames(def, |body| self.pose(body));
        let [from, to] = def.bodies.map(|body| match body {
            BodyIndex::NONE => [Vec3::ZERO; 2],
            _ => [self.point_velocity(body, b.position), self.state(body).angular_velocity],
        });
        let [linear, angular] = [0, 1].map(|part| a.rotation.conjugate() * (to[part] - from[part]));
        let along = a.local_point(b.position).normalize_or(Vec3::X);
        [if def.settings.is_radial() { Vec3::X * linear.dot(along) } else { linear }, angular]
    }

    pub fn joint_reaction(&self, joint: JointIndex) -> Reaction {
        if self.joint(joint).is_enabled { self.joints.reactions[joint] } else { Reaction::default() }
    }

    /// Takes in that a step has broken the joint.
    pub(in crate::scene) fn break_joint(&mut self, joint: JointIndex) {
        self.joints.slots[joint].def.is_enabled = false;
        if self.joints.slots.is_alive(joint) {
            // A write made while the step ran might enable the joint again.
            self.send_joint(joint, JointWrite::Enable(false));
        }
    }
}
