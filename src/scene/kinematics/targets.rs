//! The way of a pose to the simulation and back. When its frame closes, it is stamped onto the body's path with that
//! frame's time. Each step takes a target from the path. When results arrive, chains follow the roots that moved.

use super::Kinematics;
use crate::base::{BodyIndex, Interval};
use crate::exchange::Target;
use crate::scene::store::{Drive, Store, pose_of};

impl Kinematics {
    /// The poses given in a frame are reached at its end.
    pub(in crate::scene) fn stamp_frame(&mut self, store: &Store, frame: Interval) {
        self.stalls.note_frame(frame);
        self.stamp_paths(store, frame, false);
    }

    /// Those given by before-step hooks, or to what they move, are reached at the end of the next step.
    pub(in crate::scene) fn stamp_hook_moves(&mut self, store: &Store, step: Interval) {
        self.stamp_paths(store, step, true);
    }

    fn stamp_paths(&mut self, store: &Store, interval: Interval, of_hooks: bool) {
        self.unstamped.retain(|body| {
            if !store.drive(body).is_posed() {
                return false;
            }
            let posing = &mut self.posings[body];
            if posing.is_hook_moved != of_hooks {
                return true;
            }
            posing.path.stamp(interval, posing.path_pose(store, body));
            self.travelling.insert(body);
            false
        });
    }

    /// Sends where each travelling body is at the end of `step`.
    pub(in crate::scene) fn send_targets(&mut self, store: &mut Store, step: Interval) {
        let discontinuity = self.stalls.discontinuity_in(step);
        self.travelling.retain(|body| {
            if !store.drive(body).is_posed() {
                return false;
            }
            let posing = &mut self.posings[body];
            // A hook gives a pose for every step, however long the frame.
            let (jump, pose) = posing.path.follow(step, discontinuity.filter(|_| !posing.is_hook_moved));
            store.send_target(Target { body, jump, pose });
            self.targeted.push(body);
            // Stopping at a discontinuity takes a jump in the next step.
            !posing.path.is_at_rest() || !posing.is_hook_moved && self.stalls.is_discontinuity(step.end)
        });
    }

    /// For a body that was written to while steps ran, once its edits are laid over their results.
    pub(in crate::scene) fn resume_edited(&mut self, store: &mut Store, body: BodyIndex) {
        let drive = store.drive(body);
        if drive == Drive::Host && std::mem::take(&mut self.posings[body].awaits_pose) {
            store.hold_pose(body, pose_of(store.history().state(body)));
            self.begin_path(store, body, false);
            self.unplace_children(store, body);
        } else if drive == Drive::Static {
            // The results may have moved a body that has since become static.
            self.unplace_children(store, body);
        }
    }

    /// Between two steps of a run: attachments follow the parents that the steps are moving.
    pub(in crate::scene) fn follow_parents(&mut self, store: &mut Store) {
        let parents = std::mem::take(&mut self.awake_parents);
        parents.members().iter().for_each(|&body| self.unplace_children(store, body));
        self.awake_parents = parents;
        self.place_chains(store);
    }

    /// Once results are in: attachments follow the parents that the steps have moved.
    pub(in crate::scene) fn follow_results(&mut self, store: &mut Store) {
        self.targeted.clear();
        let mut parents = std::mem::take(&mut self.awake_parents);
        parents.retain(|body| {
            self.unplace_children(store, body);
            store.is_stepping(body) && !store.children(body).is_empty()
        });
        self.awake_parents = parents;
        self.place_chains(store);
    }
}
