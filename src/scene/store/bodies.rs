//! Making, reading and removing bodies, and what decides whether they move: their drive, settings and activity.

use super::Store;
use super::change::Change;
use super::patch::StatePatch;
use super::records::{Balance, Body, Drive, MassSource, Node, Party};
use crate::api::{BodyDef, BodyKind};
use crate::base::{BodyIndex, ColliderIndex, Error, Id, Result, TypedIndex};
use crate::exchange::{Activity, BodySettings, BodyState, Build, Write};
use crate::math::{NONE, Pose};
use glam::BVec3;
use std::fmt::Display;

impl Store {
    /// Checks an id; `name` is the argument's.
    #[inline]
    pub fn body_index(&self, id: Id, name: impl Display) -> Result<BodyIndex> {
        self.bodies.check(id, name)
    }

    pub fn find_body(&self, id: Id) -> Option<BodyIndex> {
        self.bodies.find(id)
    }

    /// Checks that `id` is of a body of this solver, which may have been destroyed since.
    pub fn check_body_issued(&self, id: Id, name: &str) -> Result<()> {
        if self.bodies.issued(id) { Ok(()) } else { Err(self.bodies.refusal(id, &name)) }
    }

    pub fn is_body_alive(&self, body: BodyIndex) -> bool {
        self.bodies.is_alive(body)
    }

    pub fn body_id(&self, body: BodyIndex) -> Id {
        self.bodies.id(body)
    }

    /// The living bodies, in order of slot.
    pub fn bodies(&self) -> impl Iterator<Item = BodyIndex> + Clone {
        self.bodies.indices()
    }

    pub fn body_party(&self, body: BodyIndex) -> Party {
        Party { body: self.bodies.id(body), user_data: self.bodies[body].user_data, ..Party::default() }
    }

    pub fn create_body(&mut self, new: &BodyDef) -> Result<BodyIndex> {
        new.check_velocity("def")?;
        let drive = match new.kind {
            BodyKind::Static => Drive::Static,
            BodyKind::Kinematic if new.is_moving() => Drive::Velocity,
            BodyKind::Kinematic => Drive::Host,
            BodyKind::Dynamic => Drive::Dynamic,
        };
        self.add_body(new, drive)
    }

    pub(super) fn add_body(&mut self, new: &BodyDef, drive: Drive) -> Result<BodyIndex> {
        let (pose, settings) = (new.transform, self.body_settings.share(new.settings));
        let activity = if drive == Drive::Static || !settings.is_enabled { Activity::Inert } else { Activity::Awake };
        let body = self.bodies.insert_among(
            settings.outside_rollback,
            Body {
                drive,
                settings: settings.clone(),
                is_character: false,
                is_seated: false,
                user_data: new.user_data,
                activity,
                written_activity: activity,
                activity_written_in: 0,
                displaced_in: 0,
                balance: Balance::UNIT,
                is_weighed: true,
                mass_source: new.mass.map_or(MassSource::Densities, MassSource::Total),
                first_collider: ColliderIndex::NONE,
                edit: NONE,
                node: drive.is_posed().then(|| Node::at(pose)),
            },
        )?;
        self.census.add();
        let (position, rotation) = (pose.position, pose.rotation);
        let BodyDef { linear_velocity, angular_velocity, .. } = *new;
        self.history.spawn(body, BodyState { rotation, position, linear_velocity, angular_velocity });
        self.send(Write::CreateBody { body, motion: drive.motion(), pose, settings });
        if new.is_moving() {
            self.send(Write::SetLinearVelocity { body, velocity: linear_velocity, axes: BVec3::TRUE });
            self.send(Write::SetAngularVelocity { body, velocity: angular_velocity, axes: BVec3::TRUE });
        }
        if new.mass.is_some() {
            self.outdate_mass(body);
        }
        self.record(Change::BodyAdded { body, smoothing: new.smoothing });
        Ok(body)
    }

    /// Removes a body that has no children, with its joints and colliders.
    pub(in crate::scene) fn remove_body(&mut self, body: BodyIndex) {
        self.unlink(body);
        while let Some(&joint) = self.joints_of(body).last() {
            self.destroy_joint(joint);
        }
        while let Some(collider) = self.bodies[body].first_collider.some() {
            self.remove_collider(collider);
        }
        let record = &mut self.bodies[body];
        // A posed body keeps its node, for `last_pose`.
        record.node.take_if(|_| !record.drive.is_posed());
        // Lists that still name the slot find nothing to do for a static body.
        (record.drive, record.is_character, record.is_seated) = (Drive::Static, false, false);
        self.bodies.remove(body);
        self.census.remove();
        self.echoes.remove(body);
        self.exemptions.remove_body(body);
        self.send(Write::DestroyBody { body });
        self.record(Change::BodyRemoved(body));
    }

    /// `pose`, also of a body that was removed in this call.
    pub(in crate::scene) fn last_pose(&self, body: BodyIndex) -> Pose {
        match &self.bodies[body].node {
            Some(node) if !self.bodies.is_alive(body) => node.present,
            _ => self.pose(body),
        }
    }

    pub fn kind(&self, body: BodyIndex) -> BodyKind {
        match self.bodies[body].drive {
            Drive::Static => BodyKind::Static,
            Drive::Dynamic => BodyKind::Dynamic,
            Drive::Velocity | Drive::Host | Drive::Attached => BodyKind::Kinematic,
        }
    }

    #[inline]
    pub(in crate::scene) fn drive(&self, body: BodyIndex) -> Drive {
        self.bodies[body].drive
    }

    /// Hands the body over to any drive but `Attached`, where it now is. `steps_lag` says that the simulation may have
    /// it elsewhere.
    pub(in crate::scene) fn set_drive(&mut self, body: BodyIndex, drive: Drive, steps_lag: bool) {
        let (pose, old_centre) = (self.pose(body), self.centre(body));
        self.unlink(body);
        self.bodies[body].drive = drive;
        self.send(Write::SetMotion { body, motion: drive.motion() });
        self.record(Change::DriveChanged(body));
        self.shift_centre(body, self.centre(body) - old_centre);
        if drive == Drive::Host {
            self.hold_pose(body, pose);
        } else if steps_lag {
            self.write_pose(body, &StatePatch::pose(pose));
        }
        if !drive.is_step_moved() {
            self.write_velocity(body, &StatePatch::stop());
        }
        self.outdate_mass(body);
        self.restart(body);
    }

    pub fn body_settings(&self, body: BodyIndex) -> BodySettings {
        *self.bodies[body].settings
    }

    pub fn is_enabled(&self, body: BodyIndex) -> bool {
        self.bodies[body].settings.is_enabled
    }

    /// If this enables or disables the body, `restart` must follow.
    pub(in crate::scene) fn write_body_settings(&mut self, body: BodyIndex, settings: BodySettings) {
        if self.body_settings(body) != settings {
            let settings = self.body_settings.share(settings);
            self.bodies[body].settings = settings.clone();
            self.send(Write::SetBodySettings { body, settings });
        }
    }

    /// Follows a write after which the simulation takes the body up afresh, and awake.
    pub(in crate::scene) fn restart(&mut self, body: BodyIndex) {
        self.expect_activity(body, Activity::Awake);
        self.displace(body);
    }

    pub fn user_data(&self, body: BodyIndex) -> u64 {
        self.bodies[body].user_data
    }

    pub fn set_user_data(&mut self, body: BodyIndex, user_data: u64) {
        self.bodies[body].user_data = user_data;
    }

    /// As of the last completed step, whatever was written since.
    #[inline]
    pub(in crate::scene) fn reported_activity(&self, body: BodyIndex) -> Activity {
        self.bodies[body].activity
    }

    /// Whether the last completed step moved the body, and the next is expected to.
    pub(in crate::scene) fn is_stepping(&self, body: BodyIndex) -> bool {
        self.bodies[body].drive.is_step_moved() && self.bodies[body].activity == Activity::Awake
    }

    /// As the host sees it, with the writes that no step has taken yet.
    pub fn activity(&self, body: BodyIndex) -> Activity {
        let record = &self.bodies[body];
        if record.drive == Drive::Static || !record.settings.is_enabled {
            Activity::Inert
        } else if record.activity_written_in > self.progress.completed {
            record.written_activity
        } else {
            record.activity
        }
    }

    pub fn wake(&mut self, body: BodyIndex) {
        if self.bodies[body].drive == Drive::Dynamic {
            self.send(Write::Wake { body });
            self.expect_activity(body, Activity::Awake);
        }
    }

    pub fn sleep(&mut self, body: BodyIndex) -> Result<()> {
        self.require_dynamic(body).map(|()| self.sleep_with_level(body))
    }

    /// `sleep` for a part of a level, which may be of any kind.
    pub fn sleep_with_level(&mut self, body: BodyIndex) {
        if self.bodies[body].drive != Drive::Dynamic {
            return self.send(Write::Sleep { body });
        }
        self.send_mass_if_stale(body);
        self.send(Write::Sleep { body });
        self.edit(body, &StatePatch::stop());
        self.expect_activity(body, Activity::Asleep);
    }

    /// Refuses a batch of so many new bodies and colliders, if the ids would run out. Those outside rollback count second.
    pub fn check_room(&self, bodies: [usize; 2], colliders: [usize; 2]) -> Result<()> {
        self.bodies.check_room(bodies).and_then(|()| self.colliders.check_room(colliders))
    }

    /// Shows at once the activity that a write will cause. Only a step can bring a body into range.
    pub(super) fn expect_activity(&mut self, body: BodyIndex, activity: Activity) {
        if self.bodies[body].activity != Activity::OutOfRange {
            let record = &mut self.bodies[body];
            (record.written_activity, record.activity_written_in) = (activity, self.progress.next_step());
        }
    }

    pub(super) fn require_dynamic(&self, body: BodyIndex) -> Result<()> {
        if self.bodies[body].drive == Drive::Dynamic { Ok(()) } else { Err(Error::state("`body` is not dynamic")) }
    }

    pub fn is_character(&self, body: BodyIndex) -> bool {
        self.bodies[body].is_character
    }

    pub fn is_seated(&self, body: BodyIndex) -> bool {
        self.bodies[body].is_seated
    }

    /// Whether it is a character that is not seated. If it has a parent, it only stands on that or flies over it.
    pub fn is_on_foot(&self, body: BodyIndex) -> bool {
        self.is_character(body) && !self.is_seated(body)
    }

    /// A character must have a parent for as long as it is seated.
    pub(in crate::scene) fn set_seated(&mut self, body: BodyIndex, is_seated: bool) {
        self.bodies[body].is_seated = is_seated;
        self.send(Write::SetSeated { body, is_seated });
    }

    /// Refuses what a seated character cannot do; `name` is the argument's.
    pub fn refuse_seated(&self, body: BodyIndex, name: impl Display) -> Result<()> {
        let refusal = || Error::state(format!("`{name}` is seated; `tactus_unseat_character` lets it out"));
        if self.is_seated(body) { Err(refusal()) } else { Ok(()) }
    }

    /// Makes a character of a kinematic body, whose first collider is its capsule, or changes its build.
    pub(in crate::scene) fn make_character(&mut self, body: BodyIndex, build: Build) {
        self.bodies[body].is_character = true;
        self.send(Write::SetCharacter { body, build });
    }

    /// Refuses what only other kinematic bodies can do; `name` is the argument's.
    pub(in crate::scene) fn refuse_character(&self, body: BodyIndex, name: impl Display) -> Result<()> {
        self.refuse_seated(body, &name)?;
        let refusal = || Error::state(format!("`{name}` is a character, which `tactus_move_character` moves"));
        if self.is_character(body) { Err(refusal()) } else { Ok(()) }
    }
}
