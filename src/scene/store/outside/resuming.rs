//! The writes that make the objects outside rollback, after a restore, what they were before it. Each does nothing to
//! what is already so.

use super::{KeptBody, KeptCollider, Outside};
use crate::api::{BodyDef, BodyKind};
use crate::base::{BodyIndex, Id, Kept, Slots, TypedIndex};
use crate::exchange::{Activity, Rest, Write};
use crate::math::{Pose, Real};
use crate::scene::store::{Drive, Store, Velocity, pose_of};
use glam::BVec3;

const WAS_VALID: &str = "it was so before the restore";

impl Store {
    /// Where a kept pose now is. It keeps its place in the world if the origin was shifted since the snapshot, and is
    /// `restored` if only the rounding of that sets the two apart.
    pub(in crate::scene) fn resumed_pose(&self, outside: &Outside, kept: Pose, restored: Option<Pose>) -> Pose {
        if outside.shifts == self.shifts {
            return kept;
        }
        let position = kept.position + (self.shifts.sum - outside.shifts.sum);
        let rounding = 64.0 * f64::EPSILON * (position.length() + self.shifts.length.fmax(outside.shifts.length));
        let same = restored.map(|pose| pose.position).filter(|restored| restored.distance(position) <= rounding);
        Pose { position: same.unwrap_or(position), ..kept }
    }

    /// Destroys the joints and colliders that have gone since the snapshot, and gives the bodies that have.
    pub(in crate::scene) fn destroy_bygones(&mut self, outside: &Outside) -> Vec<BodyIndex> {
        for kept in &outside.joints {
            self.joints.slots.usurper(kept).into_iter().for_each(|joint| self.destroy_joint(joint));
        }
        for kept in &outside.colliders {
            // One that was split off is made anew, with its piece.
            let body = kept.object.as_ref().map(|collider| collider.body);
            let moved = self.colliders.find(kept.id).filter(|&id| body != Some(self.body_id(self.collider_body(id))));
            if let Some(collider) = self.colliders.usurper(kept).or(moved) {
                self.destroy_collider(collider).expect("no character is outside rollback");
            }
        }
        outside.bodies.iter().filter_map(|kept| self.bodies.usurper(kept)).collect()
    }

    /// Once those are all destroyed, and every part has heard of it. Gives the living bodies that were kept.
    pub(in crate::scene) fn remake_bodies<'a>(&mut self, outside: &'a Outside) -> Vec<(BodyIndex, &'a KeptBody)> {
        self.bodies.resume(&outside.bodies);
        self.colliders.resume(&outside.colliders);
        self.joints.slots.resume(&outside.joints);
        if !(outside.bodies.is_empty() && outside.colliders.is_empty()) {
            self.send(Write::ForgetDestroyed);
        }
        let living = outside.bodies.iter().filter_map(|kept| Some((kept.id, kept.object.as_ref()?)));
        living.map(|(id, kept)| (self.find_or_remake(outside, id, kept), kept)).collect()
    }

    /// A new one is bare and at rest.
    fn find_or_remake(&mut self, outside: &Outside, id: Id, kept: &KeptBody) -> BodyIndex {
        self.find_body(id).unwrap_or_else(|| {
            let kind = match kept.drive {
                Drive::Static => BodyKind::Static,
                Drive::Dynamic => BodyKind::Dynamic,
                Drive::Velocity | Drive::Host | Drive::Attached => BodyKind::Kinematic,
            };
            let transform = self.resumed_pose(outside, pose_of(&kept.state), None);
            self.bodies.claim(id).expect(WAS_VALID);
            self.create_body(&BodyDef { kind, transform, settings: kept.settings, ..BodyDef::default() })
                .expect(WAS_VALID)
        })
    }

    /// Every body is there, and none is dynamic that is not to be.
    pub(in crate::scene) fn resume_colliders(&mut self, outside: &Outside) {
        let find = |id| {
            let slot = |id| Slots::<BodyIndex, ()>::slot_of(id);
            let place = outside.colliders.binary_search_by_key(&slot(id), |kept| slot(kept.id)).ok()?;
            outside.colliders.get(place).filter(|kept| kept.id == id)
        };
        let (mut missing, mut enlarged) = (Vec::new(), Vec::new());
        for kept in &outside.colliders {
            // A body's colliders are made in the order that they had.
            let mut next = Some(kept);
            while let Some(&Kept { id, object: Some(ref collider) }) =
                next.filter(|kept| self.colliders.find(kept.id).is_none())
            {
                missing.push((id, collider));
                next = find(collider.previous);
            }
            for (id, collider) in missing.drain(..).rev() {
                let body = self.find_body(collider.body).expect(WAS_VALID);
                self.colliders
                    .claim(id)
                    .and_then(|()| self.create_collider(body, collider.def.clone()))
                    .expect(WAS_VALID);
                enlarged.push(body);
            }
            kept.object.iter().for_each(|collider| self.resume_collider(kept.id, collider));
        }
        // A level that comes back wakes nothing that sleeps on it.
        enlarged.dedup();
        enlarged.retain(|&body| self.drive(body) != Drive::Dynamic);
        enlarged.into_iter().for_each(|body| self.sleep_with_level(body));
    }

    fn resume_collider(&mut self, id: Id, kept: &KeptCollider) {
        let collider = self.colliders.find(id).expect(WAS_VALID);
        self.set_collider_def(collider, kept.def.clone()).expect(WAS_VALID);
        match kept.volume {
            None => self.clear_volume(collider),
            Some(volume)
                if self
                    .volume(collider)
                    .is_some_and(|old| (old.made, old.edited, old.def) == (volume.made, volume.edited, volume.def)) => {
            }
            Some(volume) => self.put_volume(collider, volume),
        }
    }

    /// Once it has its colliders and its drive.
    pub(in crate::scene) fn resume_mass(&mut self, body: BodyIndex, kept: &KeptBody) {
        self.set_user_data(body, kept.user_data);
        if self.bodies[body].mass_source != kept.mass_source {
            self.bodies[body].mass_source = kept.mass_source.clone();
            self.outdate_mass(body);
        }
        self.send_mass_if_stale(body);
    }

    pub(in crate::scene) fn resume_velocity(&mut self, body: BodyIndex, kept: &KeptBody) {
        for which in [Velocity::Linear, Velocity::Angular] {
            if kept.drive.is_step_moved() && which.of(&self.state(body)) != which.of(&kept.state) {
                self.set_velocity(body, &which.patch(which.of(&kept.state), BVec3::TRUE));
            }
        }
    }

    /// Joints and ignored pairs, once every body is in its place.
    pub(in crate::scene) fn resume_links(&mut self, outside: &Outside) {
        for (id, kept) in outside.joints.iter().filter_map(|kept| Some((kept.id, kept.object.as_ref()?))) {
            let (mut def, found) = (self.resolve_joint(&kept.def).expect(WAS_VALID), self.find_joint(id));
            for side in (0..2).filter(|&side| def.bodies[side] == BodyIndex::NONE) {
                let restored = found.map(|joint| self.joint(joint).frames[side]);
                def.frames[side] = self.resumed_pose(outside, def.frames[side], restored);
            }
            let joint = match found {
                Some(joint) => self.redefine_joint(joint, &def).map(|()| joint),
                None => self.joints.slots.claim(id).and_then(|()| self.create_joint(&def)),
            };
            let joint = joint.expect(WAS_VALID);
            kept.axes.iter().enumerate().for_each(|(axis, &rule)| self.set_joint_axis(joint, axis, rule));
        }
        for (&pair, &is_ignored) in &outside.pairs {
            if pair.iter().all(|&body| self.is_body_alive(body)) {
                self.ignore(pair, is_ignored);
            }
        }
    }

    /// After the other writes, which wake what they touch.
    pub(in crate::scene) fn resume_activities(&mut self, bodies: &[(BodyIndex, &KeptBody)]) {
        let rests: Vec<_> = bodies.iter().filter_map(|&(body, kept)| self.resume_activity(body, kept)).collect();
        if !rests.is_empty() {
            self.send(Write::SetRests(rests));
        }
    }

    /// The bodies have had the impulses that were waiting at the snapshot, and not those that were waiting just now.
    pub(in crate::scene) fn resume_kicks(&mut self, outside: Outside) {
        self.commands.writes.retain(|write| match *write {
            Write::Impulse { body, .. } | Write::Blast { body, .. } => !self.bodies.is_outside(body),
            _ => true,
        });
        self.commands.writes.extend(outside.kicks);
    }

    fn resume_activity(&mut self, body: BodyIndex, kept: &KeptBody) -> Option<Rest> {
        if kept.drive != Drive::Dynamic || !matches!(kept.activity, Activity::Awake | Activity::Asleep) {
            return None;
        }
        let is_asleep = kept.activity == Activity::Asleep && self.settings.enable_sleep;
        let [wanted, other] =
            if is_asleep { [Activity::Asleep, Activity::Awake] } else { [Activity::Awake, Activity::Asleep] };
        if self.reported_activity(body) == other {
            // The host has had that event.
            self.report_activity(body, wanted);
            self.displace(body);
        }
        self.expect_activity(body, wanted);
        Some(Rest { body, is_asleep, still_seconds: kept.still_seconds })
    }
}
