//! Changes to joints and to their bodies, and all that is derived from those in the joints' records.

use super::records::{Anchor, AxisRecord, Needs};
use super::store::{JointSlot, JointWalk, Joints};
use crate::base::{BodyIndex, IndexVec};
use crate::exchange::{JointAxis, JointSettings};
use crate::math::{Pose, split};
use crate::simulation::world::{Body, State};
use glam::{DVec3, Vec3};

type Bodies = IndexVec<BodyIndex, Body>;

fn is_dynamic(bodies: &Bodies, body: BodyIndex) -> bool {
    bodies.get(body).is_some_and(Body::is_dynamic)
}

impl Joints {
    /// It starts as a disabled ball joint.
    pub fn create(&mut self, id: JointSlot, ends: [BodyIndex; 2], bodies: &Bodies) {
        self.insert(id, ends);
        self.links.insert(id, ends, ends.map(|end| is_dynamic(bodies, end)));
        self.review_depths_around(ends, bodies);
    }

    /// The joint must be disabled.
    pub fn destroy(&mut self, id: JointSlot, bodies: &Bodies) {
        let ends = self.list[id].bodies;
        self.links.remove(id);
        self.remove(id);
        self.review_depths_around(ends, bodies);
    }

    pub fn set_frame(&mut self, id: JointSlot, side: usize, frame: Pose, states: &IndexVec<BodyIndex, State>) {
        let (joint, pivot) = (&mut self.list[id], &mut self.pivots[id]);
        let at = frame.position.as_vec3();
        joint.origins[side] = at;
        joint.rotations[side] = frame.rotation;
        if let Some(state) = states.get(joint.bodies[side]) {
            pivot.anchors[side] = Anchor { at: at - state.local_centre, is_world: 0.0 };
        } else {
            pivot.anchors[side] = Anchor { at, is_world: 1.0 };
            pivot.world_low = (frame.position - at.as_dvec3()).as_vec3();
        }
        self.review_rules(id);
    }

    pub fn shift_origin(&mut self, translation: DVec3) {
        for (joint, pivot) in self.list.iter_mut().zip(self.pivots.iter_mut()) {
            if let Some(side) = pivot.anchors.iter().position(|anchor| anchor.is_world > 0.0) {
                let [at, low] = split(pivot.anchors[side].at.as_dvec3() + pivot.world_low.as_dvec3() + translation);
                (joint.origins[side], pivot.anchors[side].at, pivot.world_low) = (at, at, low);
            }
        }
    }

    pub fn set_axis(&mut self, id: JointSlot, axis: usize, rule: JointAxis) {
        let record = &mut self.rules_mut(id).axes[axis];
        let [hold, motor, spring, _] = record.forces;
        let holds_alike = (record.rule.is_locked(), record.rule.is_limited()) == (rule.is_locked(), rule.is_limited());
        let kept = |force: f32, is_kept: bool| if is_kept { force } else { 0.0 };
        let forces = [kept(hold, holds_alike), kept(motor, rule.has_motor()), kept(spring, rule.has_spring()), 0.0];
        *record = AxisRecord { forces, ..AxisRecord::new(rule) };
        self.review_rules(id);
    }

    /// Returns whether that may change if the joint's two bodies collide.
    #[must_use]
    pub fn set_settings(&mut self, id: JointSlot, settings: JointSettings) -> bool {
        let joint = &mut self.list[id];
        let was = std::mem::replace(&mut joint.settings, settings);
        let changes_filter = joint.is_enabled
            && was.collide_connected != settings.collide_connected
            && self.count_exemption(id, was.collide_connected);
        if settings.cone().is_some() != was.cone().is_some() || settings.is_radial() || settings.is_breakable() {
            self.rules_mut(id).cone_force = [0.0; 4];
        }
        self.review_rules(id);
        changes_filter
    }

    /// Enables a disabled joint, or disables an enabled one. Returns the same as `set_settings`.
    #[must_use]
    pub fn toggle(&mut self, id: JointSlot) -> bool {
        self.forget_forces(id);
        let joint = &mut self.list[id];
        joint.is_enabled = !joint.is_enabled;
        let is_enabled = joint.is_enabled;
        !joint.settings.collide_connected && self.count_exemption(id, is_enabled)
    }

    /// Puts a joint into the step if it has an awake body to move, and takes it out otherwise.
    pub fn review_activity(&mut self, id: JointSlot, bodies: &Bodies) {
        let mut ends = self.list[id].bodies.iter().filter_map(|&end| bodies.get(end));
        let is_awake = ends.any(|body| body.is_dynamic() && body.is_awake());
        self.links.set_active(id, is_awake && self.holds(id, bodies));
    }

    /// After a body has woken or left the step.
    pub fn follow_activity_of(&mut self, body: BodyIndex, bodies: &Bodies) {
        if is_dynamic(bodies, body) && self.first_of(body).is_some() {
            self.links.mark_changed();
        }
        let mut joints = JointWalk::of(body, self);
        while let Some(id) = joints.next(self) {
            self.review_activity(id, bodies);
        }
    }

    /// After a body was enabled, disabled, turned or given another motion. Its joints start from no force.
    pub fn restart_around(&mut self, body: BodyIndex, bodies: &Bodies) {
        let mut joints = JointWalk::of(body, self);
        while let Some(id) = joints.next(self) {
            let is_dynamic = self.list[id].bodies.map(|end| is_dynamic(bodies, end));
            if self.links.get(id).holds != is_dynamic {
                self.links.recolour(id, is_dynamic);
            }
            self.forget_forces(id);
            self.review_depth(id, bodies);
            self.review_activity(id, bodies);
        }
    }

    /// After a body's centre of mass has moved to `local_centre`.
    pub fn move_anchors(&mut self, body: BodyIndex, local_centre: Vec3) {
        let mut joints = JointWalk::of(body, self);
        while let Some(id) = joints.next(self) {
            let side = self.list[id].side_of(body);
            self.pivots[id].anchors[side].at = self.list[id].origins[side] - local_centre;
        }
    }

    pub fn forget_reactions_of(&mut self, body: BodyIndex) {
        let mut joints = JointWalk::of(body, self);
        while let Some(id) = joints.next(self) {
            self.reactions[id] = Default::default();
        }
    }

    /// Only a body's two newest joints can be affected when one comes or goes.
    fn review_depths_around(&mut self, ends: [BodyIndex; 2], bodies: &Bodies) {
        for body in ends {
            let mut joints = JointWalk::of(body, self);
            let newest = [joints.next(self), joints.next(self)];
            newest.into_iter().flatten().for_each(|id| self.review_depth(id, bodies));
        }
    }

    /// Notes whether a joint is inside a chain.
    fn review_depth(&mut self, id: JointSlot, bodies: &Bodies) {
        let goes_on = |body: BodyIndex| is_dynamic(bodies, body) && self.of(body).nth(1).is_some();
        self.pivots[id].is_inner = f32::from(self.list[id].bodies.into_iter().all(goes_on));
    }

    /// Works out again what follows from a joint's rules.
    fn review_rules(&mut self, id: JointSlot) {
        let joint = &mut self.list[id];
        if let Some(rules) = self.rules.get_mut(id) {
            let was = (joint.is_plain, rules.is_pinned);
            rules.rotations = joint.rotations;
            joint.needs = rules.review(&joint.settings);
            joint.is_plain = joint.needs == Needs::BALL && rules.is_pinned > 0.0;
            joint.has_running_motor =
                rules.axes.iter().any(|axis| axis.rule.has_motor() && axis.rule.motor_speed != 0.0);
            // The forces were kept in other terms.
            if was != (joint.is_plain, rules.is_pinned) {
                self.links.set_class(id, u8::from(!joint.is_plain));
                self.forget_forces(id);
            }
        }
        let joint = &self.list[id];
        self.set_watched(id, joint.has_running_motor || joint.settings.is_breakable());
    }

    fn forget_forces(&mut self, id: JointSlot) {
        self.pivots[id].force = Vec3::ZERO;
        if let Some(rules) = self.rules.get_mut(id) {
            rules.forget_forces();
        }
    }
}
