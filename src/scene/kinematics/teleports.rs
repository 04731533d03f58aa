//! Teleports: moves that give no velocity. A body's attachments go with it, and so do their paths.

use super::Kinematics;
use crate::base::limits::MAX_COORDINATE;
use crate::base::{BodyIndex, Error, Result};
use crate::exchange::BodyState;
use crate::math::{Offset, Pose};
use crate::scene::store::{Change, Drive, StatePatch, Store, pose_of};
use glam::DVec3;

impl Kinematics {
    pub(in crate::scene) fn check_teleportable(&self, store: &Store, body: BodyIndex) -> Result<()> {
        store.refuse_seated(body, "body")?;
        if store.drive(body) == Drive::Attached && !store.is_on_foot(body) {
            return Err(Error::state("`body` is attached, so it follows its parent"));
        }
        Ok(())
    }

    /// Teleports a body of any kind, whatever joints it has.
    pub(in crate::scene) fn teleport(&mut self, store: &mut Store, body: BodyIndex, patch: &StatePatch) -> Result<()> {
        self.check_teleportable(store, body)?;
        if self.has_had_shift(body, patch) {
            return Ok(());
        }
        let drive = if store.is_on_foot(body) { Drive::Host } else { store.drive(body) };
        let Pose { position, rotation } = store.pose(body);
        let mut state = BodyState { position, rotation, ..BodyState::default() };
        patch.apply_to_pose(&mut state);
        if patch.shift != DVec3::ZERO && state.position.abs().max_element() > MAX_COORDINATE {
            return Err(Error::argument(format!("`translation` takes the body beyond {MAX_COORDINATE:e} m")));
        }
        if !drive.is_step_moved() && pose_of(&state) == store.pose(body) {
            return Ok(());
        }
        self.place_chains(store);
        if patch.rotation.is_some() {
            // The velocity that is kept is that of the new centre of mass, before the body is turned.
            store.send_mass_if_stale(body);
        }
        if patch.places() {
            self.leave_flyers(store, body);
        }
        if drive == Drive::Host {
            if patch.places() {
                self.lift_character(store, body)
            } else {
                self.unperch(store, body)
            }
            store.edit(body, patch);
            self.jump_to(store, body, pose_of(&state));
        } else {
            store.teleport(body, patch);
        }
        let (distance, is_placed) = (state.position.distance(position) as f32, patch.position.1.all());
        store.record(Change::Teleported { body, distance, is_placed });
        self.jump_descendants(store, body, patch.shift);
        Ok(())
    }

    /// Corrects the pose that was written to a step-moved body. To the other parts it is no new teleport.
    pub(in crate::scene) fn correct_pose(&mut self, store: &mut Store, body: BodyIndex, pose: Pose) {
        store.teleport(body, &StatePatch::pose(pose));
        self.jump_descendants(store, body, DVec3::ZERO);
    }

    /// A host that moves the world gives every body the same shift, and a rider must not get it twice.
    fn has_had_shift(&mut self, body: BodyIndex, patch: &StatePatch) -> bool {
        let Some(posing) = self.posings.get_mut(body) else { return false };
        let (shift, serial) = std::mem::take(&mut posing.shared_shift);
        serial >= self.phase && shift == patch.shift && shift != DVec3::ZERO
    }

    /// Frees a character that is shifted, and remembers its place in case what it was on gets the same shift.
    fn unperch(&mut self, store: &mut Store, body: BodyIndex) {
        if store.is_on_foot(body) {
            if let Some(perch) = store.attachment(body) {
                self.set_drive(store, body, Drive::Host);
                self.posings[body].perch = Some(perch);
            }
            self.serial += 1;
            store.record(Change::CharacterShifted(body));
        }
    }

    /// What a character was on before it was shifted, and where on that.
    pub(in crate::scene) fn take_perch(&mut self, body: BodyIndex) -> Option<(BodyIndex, Offset)> {
        self.posings[body].perch.take()
    }

    /// A character in the air does not go where its carrier is put.
    fn leave_flyers(&mut self, store: &mut Store, carrier: BodyIndex) {
        for place in (0..store.children(carrier).len()).rev() {
            let child = store.children(carrier)[place];
            if self.posings[child].is_flying {
                self.set_drive(store, child, Drive::Host);
            }
        }
    }

    /// Takes the body's descendants along on its teleport, of which `shift` was a shift.
    pub(super) fn jump_descendants(&mut self, store: &mut Store, root: BodyIndex, shift: DVec3) {
        store.for_each_descendant(root, |store, body| {
            let pose = store.attached_pose(body);
            let patch =
                if shift == DVec3::ZERO { StatePatch::pose(pose) } else { StatePatch { shift, ..Default::default() } };
            store.edit(body, &patch);
            self.jump_to(store, body, pose);
            if store.is_on_foot(body) {
                self.posings[body].shared_shift = (shift, self.serial);
                store.record(Change::CharacterCarried(body));
            }
        });
    }

    /// Gives a posed body a present pose that it reaches at once. Its descendants are the caller's to move.
    fn jump_to(&mut self, store: &mut Store, body: BodyIndex, pose: Pose) {
        let posing = &mut self.posings[body];
        posing.swept_from = None;
        posing.frame_start =
            posing.frame_start.map(|(start, serial)| (start.carried(&store.pose(body), &pose), serial));
        if !posing.has_local_path {
            posing.path.teleport(store.pose(body), pose);
            if std::mem::take(&mut posing.awaits_pose) {
                posing.path.force_jump();
            }
            self.travelling.insert(body);
        }
        store.set_present_pose(body, pose);
    }
}
