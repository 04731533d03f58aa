//! Writes that hand a body from one drive to another: from the steps to the host, say, or to nothing at all.
//!
//! The body must stay where the host sees it, although the simulation may have it a step or two behind or ahead.

use super::path::Path;
use super::{Kinematics, Posing};
use crate::api::BodyKind;
use crate::base::{BodyIndex, Error, Result, TypedIndex};
use crate::exchange::BodySettings;
use crate::math::Pose;
use crate::scene::store::{Change, Drive, StatePatch, Store, Velocity};
use glam::{BVec3, Vec3};
use std::fmt::Display;

impl Kinematics {
    /// Whether `move_body` can take the body; `name` is the argument's.
    pub fn check_movable(&self, store: &Store, body: BodyIndex, name: impl Display) -> Result<()> {
        store.refuse_character(body, &name)?;
        match store.drive(body) {
            Drive::Host | Drive::Velocity => Ok(()),
            Drive::Attached => Err(Error::state(format!("`{name}` is attached, so it follows its parent"))),
            Drive::Static | Drive::Dynamic => Err(Error::state(format!("`{name}` is not kinematic"))),
        }
    }

    /// The host's move of a kinematic body, which must have passed `check_movable`.
    pub fn move_body(&mut self, store: &mut Store, body: BodyIndex, pose: Pose) {
        if store.drive(body) == Drive::Velocity {
            self.set_drive(store, body, Drive::Host);
        }
        if std::mem::take(&mut self.posings[body].awaits_pose) {
            self.resend_pose(body);
        }
        self.move_to(store, body, pose);
    }

    /// A kinematic body that is given a velocity is moved by the steps from then on.
    pub fn set_velocity(&mut self, store: &mut Store, body: BodyIndex, patch: &StatePatch) -> Result<()> {
        store.refuse_character(body, "body")?;
        match store.drive(body) {
            Drive::Static | Drive::Host if !patch.sets_moving() => return Ok(()),
            Drive::Static => return Err(Error::state("`body` is static")),
            Drive::Attached => return Err(Error::state("`body` is attached, so it follows its parent")),
            Drive::Host => self.set_drive(store, body, Drive::Velocity),
            Drive::Dynamic | Drive::Velocity => {}
        }
        store.set_velocity(body, patch);
        Ok(())
    }

    /// The host's write of all of a velocity, some of which it may only have read.
    pub fn set_whole_velocity(
        &mut self,
        store: &mut Store,
        body: BodyIndex,
        which: Velocity,
        velocity: Vec3,
    ) -> Result<()> {
        if !store.was_read(body, which) {
            return self.set_velocity(store, body, &which.patch(velocity, BVec3::TRUE));
        }
        store.write_back(body, which, velocity);
        Ok(())
    }

    /// A body that becomes dynamic keeps its velocity, and any other stops. An attachment is detached.
    pub fn set_kind(&mut self, store: &mut Store, body: BodyIndex, kind: BodyKind) -> Result<()> {
        if kind == store.kind(body) {
            return Ok(());
        }
        store.refuse_character(body, "body")?;
        let drive = match kind {
            BodyKind::Static => Drive::Static,
            BodyKind::Kinematic => Drive::Host,
            BodyKind::Dynamic if store.has_massless_shape(body) => {
                return Err(Error::state("`body` has a mesh, a height field or a plane, so it cannot be dynamic"));
            }
            BodyKind::Dynamic => Drive::Dynamic,
        };
        self.set_drive(store, body, drive);
        Ok(())
    }

    /// The path of a disabled body is not followed, so enabling one puts it back on its path.
    pub fn set_body_settings(&mut self, store: &mut Store, body: BodyIndex, settings: BodySettings) {
        let was_enabled = store.is_enabled(body);
        store.write_body_settings(body, settings);
        if was_enabled != settings.is_enabled {
            self.lift_character(store, body);
            store.restart(body);
            if store.drive(body).is_posed() {
                self.resend_pose(body);
            }
        }
    }

    /// Its children stay where they are, and the host poses them from now on.
    pub fn destroy_body(&mut self, store: &mut Store, body: BodyIndex) {
        self.place_chains(store);
        while let Some(&child) = store.children(body).last() {
            if store.is_seated(child) {
                self.free_from_seat(store, child);
            }
            self.set_drive(store, child, Drive::Host);
        }
        if store.drive(body).is_posed() {
            self.record_unposing(store, body, false);
        }
        store.remove_body(body);
    }

    /// If the body is a character on foot, it leaves its ground.
    pub(in crate::scene) fn lift_character(&mut self, store: &mut Store, body: BodyIndex) {
        if store.is_on_foot(body) {
            if store.drive(body) == Drive::Attached {
                self.set_drive(store, body, Drive::Host);
            }
            self.serial += 1;
            self.posings.get_mut(body).into_iter().for_each(|posing| posing.perch = None);
            store.record(Change::CharacterLifted(body));
        }
    }

    /// Hands the body over to any drive but `Attached`, where it now is.
    pub(in crate::scene) fn set_drive(&mut self, store: &mut Store, body: BodyIndex, drive: Drive) {
        self.place_chains(store);
        let was_posed = store.drive(body).is_posed();
        let flies_on = drive.is_step_moved() && self.is_on_course(store, body);
        let steps_lag = self.must_be_placed(store, body, flies_on);
        if was_posed {
            self.posings[body].has_local_path = false;
        }
        if was_posed && drive != Drive::Host {
            self.record_unposing(store, body, steps_lag);
        }
        store.set_drive(body, drive, steps_lag);
        if drive == Drive::Host {
            self.begin_path(store, body, was_posed);
        }
        self.reroot_descendants(store, body);
        // It is now read where the steps have it, even if none follows.
        if flies_on {
            self.unplace_children(store, body);
        }
    }

    /// Whether a piece that is split off the body needs its present pose written over what the steps have.
    pub(in crate::scene) fn must_place_piece(&self, store: &Store, body: BodyIndex) -> bool {
        self.must_be_placed(store, body, self.is_on_course(store, body))
    }

    fn must_be_placed(&self, store: &Store, body: BodyIndex, flies_on: bool) -> bool {
        store.drive(body).is_posed()
            && (self.steps_lag_behind(store, body) && !flies_on || store.hides_pose_in_flight(body))
    }

    fn record_unposing(&self, store: &mut Store, body: BodyIndex, is_placed: bool) {
        let parent = store.attachment(body).map_or(BodyIndex::NONE, |(parent, _)| parent);
        store.record(Change::Unposed { body, parent, was_ahead: self.is_ahead(store, body), is_placed });
    }

    /// Starts the path of a body that the host poses from now on.
    pub(super) fn begin_path(&mut self, store: &Store, body: BodyIndex, was_posed: bool) {
        let (pose, awaits_pose) = (store.pose(body), !was_posed && store.progress().is_running());
        let posing = self.posings.get_or_insert_with(body, || Posing::at(pose));
        (posing.path, posing.is_hook_moved, posing.awaits_pose) = (Path::at(pose), false, awaits_pose);
        if was_posed {
            self.resend_pose(body);
        }
    }

    /// Whether the host poses the body, and the steps are behind only by what its velocity will make up. They can then
    /// take it over where they have it, with its cargo.
    fn is_on_course(&self, store: &Store, body: BodyIndex) -> bool {
        store.drive(body) == Drive::Host
            && store.is_enabled(body)
            && !self.posings[body].path.must_jump()
            && store.is_within_lag(body, store.completed_pose(body))
    }

    /// Whether the simulation may have a posed body elsewhere than at its present pose.
    fn steps_lag_behind(&self, store: &Store, body: BodyIndex) -> bool {
        let is_ahead = |body| self.unstamped.contains(body) || !self.posings[body].path.is_at_rest();
        // Running steps carry a chain on, and their results will say how far.
        let links = if store.progress().is_running() { 1 } else { usize::MAX };
        let mut chain = store.chain_above(body).take(links).take_while(|&link| store.drive(link).is_posed());
        // The path of a disabled body is not followed.
        !store.is_enabled(body) || chain.any(is_ahead)
    }
}
