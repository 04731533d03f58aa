//! Attaching a kinematic body to a parent, and telling the simulation how to follow it.

use super::path::Path;
use super::{Kinematics, Posing};
use crate::api::BodyKind;
use crate::base::limits::MAX_CHAIN_DEPTH;
use crate::base::{BodyIndex, Error, Result};
use crate::exchange::{Motion, Write};
use crate::math::Offset;
use crate::scene::store::{Drive, StatePatch, Store};
use glam::{DVec3, Vec3};

impl Kinematics {
    /// The first call puts the child in place without velocity. Later ones with the same parent move it there.
    pub fn attach(&mut self, store: &mut Store, child: BodyIndex, parent: BodyIndex, offset: Offset) -> Result<()> {
        store.refuse_character(child, "child")?;
        if store.attachment(child).is_some_and(|(current, _)| current == parent) {
            self.move_offset(store, child, offset);
            return Ok(());
        }
        // A character can pick up what it stands on.
        if store.kind(child) == BodyKind::Kinematic
            && store.hangs_from(parent, child)
            && let Some(rider) = { store.chain_above(parent).find(|&above| above == child || store.is_on_foot(above)) }
            && rider != child
        {
            self.lift_character(store, rider);
        }
        check_attachable(store, child, parent)?;
        self.hang(store, child, parent, offset);
        Ok(())
    }

    /// Teleports the child and its descendants to `offset` on the parent.
    pub(super) fn hang(&mut self, store: &mut Store, child: BodyIndex, parent: BodyIndex, offset: Offset) {
        self.place_chains(store);
        self.link(store, child, parent, offset);
        self.posings[child].swept_from = None;
        store.set_present_pose(child, store.attached_pose(child));
        self.reroot(store, child, true);
        store.edit(child, &StatePatch::pose(store.pose(child)));
        self.jump_descendants(store, child, DVec3::ZERO);
        self.reroot_descendants(store, child);
        self.watch_if_parent(store, parent);
    }

    /// Attaches a character to what it stands on. Unlike `attach`, this is a move and not a teleport.
    pub(in crate::scene) fn mount(&mut self, store: &mut Store, body: BodyIndex, support: BodyIndex, offset: Offset) {
        self.link(store, body, support, offset);
        self.reroot(store, body, true);
        self.move_to(store, body, store.attached_pose(body));
        self.reroot_descendants(store, body);
        self.watch_if_parent(store, support);
    }

    /// Whether a character is in the air over what it is attached to.
    pub(in crate::scene) fn set_flying(&mut self, body: BodyIndex, is_flying: bool) {
        self.posings[body].is_flying = is_flying;
    }

    /// The caller places the child and calls `reroot`.
    fn link(&mut self, store: &mut Store, child: BodyIndex, parent: BodyIndex, offset: Offset) {
        let posing = self.posings.get_or_insert_with(child, || Posing::at(store.pose(child)));
        (posing.has_local_path, posing.awaits_pose, posing.slid_from, posing.exit) = (false, false, None, None);
        store.link(child, parent, offset);
    }

    /// Moves a child in its parent's frame.
    pub(in crate::scene) fn move_offset(&mut self, store: &mut Store, child: BodyIndex, offset: Offset) {
        let from = self.slid_from(child).or(store.attachment(child).map(|(_, offset)| offset));
        if store.set_offset(child, offset) {
            self.posings[child].slid_from = from.map(|from| (from, self.serial));
            self.posings[child].is_hook_moved = store.is_in_hook();
            self.unstamped.insert(child);
            self.move_to(store, child, store.attached_pose(child));
        }
    }

    /// The child goes on at the velocity that it had in the last step.
    pub fn detach(&mut self, store: &mut Store, child: BodyIndex) -> Result<()> {
        if store.is_seated(child) {
            self.free_from_seat(store, child);
            return Ok(());
        }
        store.refuse_character(child, "child")?;
        if store.drive(child) != Drive::Attached {
            return Err(Error::state("`child` is not attached"));
        }
        let state = store.history().state(child);
        let is_still = state.linear_velocity == Vec3::ZERO && state.angular_velocity == Vec3::ZERO;
        self.set_drive(store, child, if is_still { Drive::Host } else { Drive::Velocity });
        Ok(())
    }

    /// Brings the body's descendants up to date with a change in what the chain hangs from.
    pub(super) fn reroot_descendants(&mut self, store: &mut Store, body: BodyIndex) {
        store.for_each_descendant(body, |store, descendant| self.reroot(store, descendant, false));
        self.watch_if_parent(store, body);
    }

    /// Chooses the frame of an attachment's path. On a step-moved root it is the parent's, and the simulation composes
    /// the chain itself: poses in the world would trail the root by a step or two.
    pub(super) fn reroot(&mut self, store: &mut Store, body: BodyIndex, has_new_parent: bool) {
        let parent = store.update_depth(body);
        let has_local_path = store.drive(parent).is_step_moved()
            || self.posings.get(parent).is_some_and(|parent| parent.has_local_path)
            || store.is_character(body);
        let posing = &mut self.posings[body];
        if std::mem::replace(&mut posing.has_local_path, has_local_path) != has_local_path || has_new_parent {
            posing.path = Path::at(posing.path_pose(store, body));
            let motion = if has_local_path { Motion::Child { parent } } else { Motion::Path };
            store.send(Write::SetMotion { body, motion });
            self.resend_pose(body);
        }
    }
}

fn check_attachable(store: &Store, child: BodyIndex, parent: BodyIndex) -> Result<()> {
    if store.kind(child) != BodyKind::Kinematic {
        return Err(Error::state("`child` is not kinematic"));
    }
    if store.hangs_from(parent, child) {
        return Err(Error::argument("`parent` is `child` or is attached to it, which would make a cycle"));
    }
    if !store.has_room_below(parent, child) {
        return Err(Error::limit(format!("attaching `child` makes a chain deeper than {MAX_CHAIN_DEPTH}")));
    }
    Ok(())
}
