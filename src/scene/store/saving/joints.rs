//! One joint, with its axes.

use crate::api::check::within;
use crate::api::{JointAxisDef, JointKind, TactusJointAxisDef, reach};
use crate::base::limits::MAX_OFFSET;
use crate::base::{BodyIndex, JointIndex, Result, TypedIndex};
use crate::exchange::{JOINT_AXES, JointAxis, Reaction, TWIST};
use crate::math::Pose;
use crate::saved::world::{FARTHEST, Fields, SavedAxis, SavedBody, SavedJoint, about, require, take_pose};
use crate::scene::store::Store;
use crate::scene::store::joint_records::StoredJoint;

/// Metres along each axis. A ragdoll's bones can be at opposite corners of what an offset may be.
const FARTHEST_FRAME: f64 = 4.0 * MAX_OFFSET;

impl Store {
    pub fn describe_joint(&self, joint: JointIndex) -> SavedJoint {
        let (def, Reaction { force, torque }) = (self.joint_def(joint), self.joint_reaction(joint));
        let describe = |axis: usize| SavedAxis {
            axis: axis as u32,
            def: Fields::of((&JointAxisDef::from(self.joint_axis(joint, axis))).into()),
        };
        let axes = (0..JOINT_AXES).filter(|&axis| def.settings.kind.offers(axis)).map(describe).collect();
        SavedJoint { id: self.joint_id(joint), def: Fields::of((&def).into()), axes, force, torque }
    }

    /// Makes the joint again under its id. Its bodies must be there.
    pub fn rebuild_joint(&mut self, saved: &SavedJoint) -> Result<JointIndex> {
        about("joint", saved.id, || {
            let mut raw = saved.def.raw;
            let frames = [take_pose(&mut raw.frame_a)?, take_pose(&mut raw.frame_b)?];
            let def = StoredJoint { frames, ..self.resolve_joint(&raw.checked("def")?)? };
            let is_near = |(body, frame): (BodyIndex, Pose)| {
                body == BodyIndex::NONE || frame.position.abs().max_element() <= FARTHEST_FRAME
            };
            require(def.bodies.into_iter().zip(frames).all(is_near), "a frame is too far from its body")?;
            require(def.bodies[0] != def.bodies[1], "it has one body twice")?;
            self.joints.slots.claim(saved.id)?;
            let joint = self.create_joint(&def)?;
            for SavedAxis { axis, def: rule } in &saved.axes {
                let (axis, kind) = (*axis as usize, def.settings.kind);
                require(axis < JOINT_AXES && kind.offers(axis), "it has an axis that its kind lacks")?;
                self.set_joint_axis(joint, axis, checked_axis(rule.raw, kind, axis)?);
            }
            self.joints.reactions[joint] = Reaction { force: saved.force, torque: saved.torque };
            Ok(joint)
        })
    }

    /// Once all of a body's joints are there.
    pub(super) fn order_joints(&mut self, saved: &SavedBody) -> Result<()> {
        if saved.joints.is_empty() {
            return Ok(());
        }
        let body = self.body_index(saved.id, "id")?;
        let order: Vec<_> = saved.joints.iter().map(|&id| self.joint_index(id, "joints")).collect::<Result<_>>()?;
        let [mut wanted, mut present] = [order.clone(), self.joints_of(body).to_vec()];
        wanted.sort_unstable();
        present.sort_unstable();
        about("body", saved.id, || require(wanted == present, "`joints` are not those that it has"))?;
        for (place, &joint) in (0..).zip(&order) {
            let joint = &mut self.joints.slots[joint];
            joint.places[usize::from(joint.def.bodies[1] == body)] = place;
        }
        self.joints.by_body.insert(body, order);
        Ok(())
    }
}

/// A rod starts as long as its bodies are apart, and a rotation that is aimed at can give a target a half turn further
/// than a host may.
fn checked_axis(raw: TactusJointAxisDef, kind: JointKind, axis: usize) -> Result<JointAxis> {
    let farthest = match axis {
        _ if kind == JointKind::Distance => 4.0 * FARTHEST,
        ..TWIST => reach(axis),
        _ => 2.0 * reach(axis),
    };
    let within_reach =
        |value: f32| if value.is_finite() { value.clamp(-reach(axis) as f32, reach(axis) as f32) } else { value };
    let TactusJointAxisDef { lower, upper, spring_target, .. } = raw;
    let mut probe = TactusJointAxisDef { spring_target: within_reach(spring_target), ..raw };
    if kind == JointKind::Distance {
        (probe.lower, probe.upper) = (within_reach(lower), within_reach(upper));
    }
    let def = probe.checked("axes.def")?;
    def.check_for(axis)?;
    require(lower <= upper, "an axis has its limits the wrong way round")?;
    for value in [lower, upper, spring_target].into_iter().filter(|value| value.is_finite()) {
        within(value, -farthest, farthest, "axes.def")?;
    }
    Ok(JointAxisDef { lower, upper, spring_target, ..def }.into())
}
