//! Which bodies are drawn somewhere new, and which are drawn away from where the query trees have them.

use super::Drawing;
use super::moved::Unlisted;
use super::poses::DrawnPoses;
use super::slack::Slack;
use crate::base::{BodyIndex, Id, IndexSet};
use crate::exchange::Activity;
use crate::scene::cargo::Cargo;
use crate::scene::kinematics::Kinematics;
use crate::scene::store::{Drive, Store};

impl Drawing {
    /// The bodies whose drawn pose may have changed since `forget_moved`.
    pub fn moved_bodies(
        &mut self,
        store: &Store,
        kinematics: &Kinematics,
        cargo: &Cargo,
    ) -> impl Iterator<Item = Id> + Clone {
        let mut listed = std::mem::take(&mut self.moved.listed);
        match std::mem::replace(&mut self.moved.unlisted, Unlisted::None) {
            Unlisted::None => {}
            Unlisted::RolledBack => {
                listed.retain(|body| store.is_outside(body) && store.is_body_alive(body));
                store.rolled_back_bodies().for_each(|body| _ = listed.insert(body));
            }
            Unlisted::All => {
                listed.clear();
                store.bodies().for_each(|body| _ = listed.insert(body));
            }
        }
        let drawn = self.poses(store, kinematics, cargo);
        if self.moved.has_time_passed {
            drawn.add_smoothed(&mut listed);
        }
        drawn.add_carried(&mut listed);
        self.moved.listed = listed;
        let living = self.moved.listed.members().iter().filter(|&&body| store.is_body_alive(body));
        living.map(|&body| store.body_id(body))
    }

    /// A body that has stopped stays listed until it has been drawn at its last pose.
    pub fn forget_moved(&mut self, store: &Store, kinematics: &Kinematics, cargo: &Cargo) {
        let mut listed = std::mem::take(&mut self.moved.listed);
        let drawn = self.poses(store, kinematics, cargo);
        listed.retain(|body| {
            let has_stopped = store.is_body_alive(body) && store.reported_activity(body) != Activity::Awake;
            has_stopped && drawn.pose(body) != store.pose(body)
        });
        (self.moved.listed, self.moved.has_time_passed) = (listed, false);
    }
}

impl<'a> DrawnPoses<'a> {
    fn in_transit(&self) -> impl Iterator<Item = BodyIndex> {
        self.drawing.handovers.bodies().iter().chain(self.cargo.berthed()).copied()
    }

    fn add_smoothed(&self, bodies: &mut IndexSet<BodyIndex>) {
        self.in_transit().for_each(|body| _ = bodies.insert(body));
        for body in self.store.history().recently_awake() {
            let is_smoothed = match self.store.drive(body) {
                Drive::Dynamic | Drive::Velocity => !self.is_sleeping(body),
                Drive::Host => self.kinematics.is_hook_moved(body),
                Drive::Attached => self.store.is_on_foot(body) && self.kinematics.is_hook_moved(body),
                Drive::Static => false,
            };
            if is_smoothed {
                bodies.insert(body);
            }
        }
    }

    /// Adds whatever is drawn in the frame of a member.
    fn add_carried(&self, bodies: &mut IndexSet<BodyIndex>) {
        let mut next = 0;
        while let Some(&body) = bodies.members().get(next) {
            next += 1;
            if self.store.may_carry(body) {
                for carried in self.store.children(body).iter().copied().chain(self.cargo.of(body)) {
                    bodies.insert(carried);
                }
            }
        }
    }

    pub(in crate::scene) fn slack(&self) -> &'a Slack {
        self.drawing.moved.slack(|slack| {
            if slack.is_mostly_known {
                // A dynamic carrier is awake whenever its cargo is, but a write can move it alone.
                for place in 0..slack.due.members().len() {
                    self.cargo.of(slack.due.members()[place]).for_each(|rider| _ = slack.due.insert(rider));
                }
            } else {
                slack.restart();
                let posed = self.kinematics.ahead_of_steps().chain(self.in_transit());
                posed.chain(self.store.history().recently_awake()).for_each(|body| _ = slack.due.insert(body));
            }
            self.add_carried(&mut slack.due);
            slack.measure_due(self.store, |body| self.pose(body));
        })
    }
}
