//! A restore with bodies outside rollback, which must come through it as they were.

use super::model::Body;
use super::*;

/// What the host can read of such a body, but for its motion.
#[derive(Debug, PartialEq)]
struct Description {
    def: TactusBodyDef,
    colliders: Vec<(TactusColliderId, TactusColliderDef)>,
    /// With the world or other such bodies, and without the frames that are in the world.
    joints: Vec<(TactusJointId, TactusJointDef)>,
}

impl Model {
    pub fn note_outside(&mut self, id: TactusBodyId, is_outside: bool) {
        assert!(!self.outside.contains(&id), "an id from outside rollback came back");
        self.outside.extend(is_outside.then_some(id));
    }

    fn are_outside(&self, ends: &[TactusBodyId]) -> bool {
        ends.iter().all(|end| *end == 0 || self.outside.contains(end))
    }

    /// Of a snapshot: takes all that is outside rollback from the `present`.
    fn resume_outside(&mut self, present: &Self) {
        self.outside = present.outside.clone();
        let is_gone = |id: &&TactusBodyId| present.find(**id).is_none() && !self.destroyed.contains(id);
        Vec::from_iter(present.outside.iter().filter(is_gone)).into_iter().for_each(|&id| self.remove_body(id));
        self.colliders.retain(|collider| !present.are_outside(&[collider.body]));
        self.colliders.extend(present.colliders.iter().filter(|each| present.are_outside(&[each.body])).cloned());
        self.joints.retain(|joint| !present.are_outside(&joint.1));
        self.joints.extend(present.joints.iter().filter(|joint| present.are_outside(&joint.1)));
        self.ignored.retain(|pair| !present.are_outside(pair));
        self.ignored.extend(present.ignored.iter().filter(|pair| present.are_outside(*pair)));
        self.bodies.retain(|body| !present.are_outside(&[body.id]));
        self.bodies.extend(present.bodies.iter().filter(|body| present.are_outside(&[body.id])).cloned());
        self.has_locked_axes |= present.has_locked_axes;
    }
}

impl Run {
    pub fn restore_around_outside(&mut self, snapshot: *mut TactusSnapshot, saved: &Model) {
        ok(call!(self, tactus_complete_simulation()));
        self.take_events();
        let outside =
            Vec::from_iter(self.model.bodies.iter().filter(|body| self.model.are_outside(&[body.id])).cloned());
        let read =
            |run: &Self, body: &Body| (run.describe(body.id), run.body_def(body.id), run.world.activity(body.id));
        let before = Vec::from_iter(outside.iter().map(|body| read(self, body)));
        ok(call!(self, tactus_restore_snapshot(snapshot)));
        let present = std::mem::replace(&mut self.model, saved.clone());
        self.model.resume_outside(&present);

        for (body, (description, was, activity)) in outside.iter().zip(before) {
            let (id, now) = (body.id, self.body_def(body.id));
            assert_eq!(self.describe(id), description, "a restore has changed {id:x}");
            if body.parent.is_none() {
                let place = position_of(was.transform) + (saved.origin - present.origin);
                let rounding = if self.options.is_extreme { 1e-3 } else { 1e-11 };
                near(position_of(now.transform).distance(place), 0.0, rounding);
                assert_eq!(now.transform.rotation, was.transform.rotation, "a restore has turned {id:x}");
            }
            if body.kind == TACTUS_BODY_DYNAMIC {
                assert_eq!((now.linear_velocity, now.angular_velocity), (was.linear_velocity, was.angular_velocity));
                let may_sleep = activity == TACTUS_ACTIVITY_ASLEEP && self.solver_def().enable_sleep == 1;
                assert!(!may_sleep || self.world.activity(id) != TACTUS_ACTIVITY_AWAKE, "a restore has woken {id:x}");
            }
            self.model.body(id).place = body.place.map(|_| now.transform);
        }
        self.follow_detachments(&outside);
    }

    /// A parent that is rolled back may be gone, or may now hang from its child.
    fn follow_detachments(&mut self, outside: &[Body]) {
        let parent_of = |id| output(|parent| unsafe { tactus_get_attachment(self.world.raw, id, parent, null_mut()) });
        let detached = Vec::from_iter(outside.iter().filter(|body| parent_of(body.id) == 0));
        detached.iter().for_each(|body| self.model.body(body.id).parent = None);
        for (id, (parent, _)) in detached.iter().filter_map(|body| Some((body.id, body.parent?))) {
            assert!(self.model.find(parent).is_none() || self.model.hangs_from(parent, id), "{id:x} was detached");
        }
    }

    fn body_def(&self, id: TactusBodyId) -> TactusBodyDef {
        sized(|def, size| unsafe { tactus_get_body_def(self.world.raw, id, def, size) })
    }

    fn describe(&self, id: TactusBodyId) -> Description {
        let (raw, transform, rest) = (self.world.raw, at(0.0, 0.0, 0.0), v(0.0, 0.0, 0.0));
        let def = TactusBodyDef { transform, linear_velocity: rest, angular_velocity: rest, ..self.body_def(id) };
        let colliders = list(|items, room, count| unsafe { tactus_get_body_colliders(raw, id, items, room, count) });
        let collider = |id| (id, sized(|def, size| unsafe { tactus_get_collider_def(raw, id, def, size) }));
        let mut joints = list(|items, room, count| unsafe { tactus_get_body_joints(raw, id, items, room, count) });
        joints.sort_unstable();
        let joint = |id| {
            let def: TactusJointDef = sized(|def, size| unsafe { tactus_get_joint_def(raw, id, def, size) });
            let frame_a = if def.body_a == 0 { transform } else { def.frame_a };
            self.model.are_outside(&[def.body_a, def.body_b]).then_some((id, TactusJointDef { frame_a, ..def }))
        };
        let joints = joints.into_iter().filter_map(joint).collect();
        Description { def, colliders: colliders.into_iter().map(collider).collect(), joints }
    }
}
