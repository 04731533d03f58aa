//! Which bodies are drawn somewhere new, and which are drawn away from where the query trees have them.

use super::Drawing;
use super::moved::Slack;
use super::poses::DrawnPoses;
use crate::base::{BodyIndex, Id, IndexSet};
use crate::exchange::Activity;
use crate::scene::cargo::Cargo;
use crate::scene::kinematics::Kinematics;
use crate::scene::store::{Drive, Store};

/// Metres. Colliders drawn farther than this from their pose are listed, rather than widening every query.
const MAX_MARGIN: f32 = 0.5;

impl Drawing {
    /// The bodies whose drawn pose may have changed since `forget_moved`.
    pub fn moved_bodies(
        &mut self,
        store: &Store,
        kinematics: &Kinematics,
        cargo: &Cargo,
    ) -> impl Iterator<Item = Id> + Clone {
        let mut listed = std::mem::take(&mut self.moved.listed);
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
        self.drawing.handovers.bodies().iter().chain(self.cargo.seated()).copied()
    }

    fn add_smoothed(&self, bodies: &mut IndexSet<BodyIndex>) {
        self.in_transit().for_each(|body| _ = bodies.insert(body));
        for body in self.store.history().recently_awake() {
            let is_smoothed = match self.store.drive(body) {
                Drive::Dynamic | Drive::Velocity => !self.is_sleeping(body),
                Drive::Host => self.kinematics.is_hook_moved(body),
                Drive::Attached => self.store.is_character(body) && self.kinematics.is_hook_moved(body),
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
        self.drawing.moved.slack(|Slack { mut strays, mut bodies, .. }| {
            strays.clear();
            bodies.clear();
            let posed = self.kinematics.ahead_of_steps().chain(self.in_transit());
            for body in posed.chain(self.store.history().recently_awake()) {
                bodies.insert(body);
            }
            self.add_carried(&mut bodies);
            let mut slack = Slack { strays, ..Slack::default() };
            bodies.members().iter().for_each(|&body| self.widen(&mut slack, body));
            slack.strays.sort_unstable_by_key(|stray| stray.0);
            Slack { bodies, ..slack }
        })
    }

    fn widen(&self, slack: &mut Slack, body: BodyIndex) {
        let (drawn, pose) = (self.pose(body), self.store.pose(body));
        let difference = pose.offset_to(&drawn);
        let chord = 2.0 * difference.rotation.xyz().length();
        for collider in self.store.colliders_of(body) {
            let settings = &self.store.collider_def(collider).settings;
            let reach = settings.offset.translation.length() + settings.shape.outer_radius();
            let distance = difference.translation.length() + chord * reach;
            if distance <= MAX_MARGIN {
                slack.margin = slack.margin.max(distance);
            } else {
                slack.strays.push((collider, settings.shape.bounds(&(drawn * settings.offset))));
            }
        }
    }
}
