//! After a restore: gives a body outside rollback the drive, the state and the parent that it had before it. Each of these
//! is done for all such bodies before the next.

use super::Kinematics;
use crate::base::BodyIndex;
use crate::scene::store::{Drive, KeptBody, Outside, StatePatch, Store, pose_of};

impl Kinematics {
    /// Frees it of a parent that it no longer had, and of being dynamic, which limits its shapes.
    pub(in crate::scene) fn free_kept(&mut self, store: &mut Store, body: BodyIndex, kept: &KeptBody) {
        let parent = store.attachment(body).map(|(parent, _)| store.body_id(parent));
        let was_detached = parent.is_some() && parent != kept.parent.map(|(parent, _)| parent);
        if was_detached || store.drive(body) == Drive::Dynamic && kept.drive != Drive::Dynamic {
            self.set_drive(store, body, if kept.drive == Drive::Static { Drive::Static } else { Drive::Host });
        }
    }

    /// Once it has its colliders. The host poses one that is yet to be attached.
    pub(in crate::scene) fn resume_drive(&mut self, store: &mut Store, body: BodyIndex, kept: &KeptBody) {
        let drive = if kept.drive == Drive::Attached { Drive::Host } else { kept.drive };
        if store.drive(body) != drive && store.drive(body) != Drive::Attached {
            self.set_drive(store, body, drive);
        }
    }

    pub(in crate::scene) fn resume_state(
        &mut self,
        store: &mut Store,
        outside: &Outside,
        body: BodyIndex,
        kept: &KeptBody,
    ) {
        store.resume_mass(body, kept);
        let pose = store.resumed_pose(outside, pose_of(&kept.state), Some(store.pose(body)));
        match store.drive(body) {
            Drive::Static | Drive::Host => {
                self.teleport(store, body, &StatePatch::pose(pose)).expect("it is not attached")
            }
            Drive::Dynamic | Drive::Velocity if pose != store.pose(body) => self.correct_pose(store, body, pose),
            _ => {}
        }
        store.resume_velocity(body, kept);
    }

    /// A parent that is rolled back may be gone, or may now hang from the body. That is then left where it is.
    pub(in crate::scene) fn resume_attachment(&mut self, store: &mut Store, body: BodyIndex, kept: &KeptBody) {
        let Some((parent, offset)) = kept.parent.and_then(|(id, offset)| Some((store.find_body(id)?, offset))) else {
            return;
        };
        match store.attachment(body) {
            None => _ = self.attach(store, body, parent, offset),
            Some((_, restored)) if restored != offset => self.hang(store, body, parent, offset),
            Some(_) => {}
        }
    }
}
