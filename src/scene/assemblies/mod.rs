//! Teleports of bodies that joints hold together.
//!
//! An *assembly* is a body, its attachments, the dynamic bodies that enabled joints hold to those, and so on. Whatever
//! else one of its joints ends on is an *anchor*.

mod saving;
mod tears;

use super::kinematics::Kinematics;
use super::store::{Change, StatePatch, Store, pose_of};
use crate::base::{BodyIndex, CloneInPlace, Image, IndexSet, Result};
use crate::math::{Pose, Quat};
use foldhash::fast::FixedState;
use glam::{BVec3, DVec3};
use std::collections::HashMap;
use tears::{check_carry, gather, is_dynamic, outer_joints, stays_in_world, tear, tear_after};

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Assemblies {
    /// The jointed dynamic bodies that were teleported since steps last started.
    moves: HashMap<BodyIndex, Move, FixedState>,
    #[scratch]
    leaders: Vec<BodyIndex>,
    #[scratch]
    members: IndexSet<BodyIndex>,
    /// The members of the assemblies that were already dealt with.
    #[scratch]
    seen: IndexSet<BodyIndex>,
}

#[derive(Clone, Copy, Image)]
struct Move {
    /// Where the body would be if it had stayed with the parts that the host has not placed.
    from: Pose,
    /// False if it only went with its whole assembly.
    is_alone: bool,
    /// Its assembly was placed, so the running steps do not change `from`.
    is_settled: bool,
    /// It was only shifted, which keeps the drawn motion.
    is_shift: bool,
}

impl Move {
    fn start(from: Pose) -> Self {
        Self { from, is_alone: false, is_settled: false, is_shift: true }
    }
}

impl Assemblies {
    #[inline]
    pub(super) fn follow(&mut self, change: Change) {
        if let Change::BodyRemoved(body) = change {
            self.moves.remove(&body);
        }
    }

    /// The host's teleport of one body. If that tears it from its joints, `bring_stragglers` sends the rest after it.
    pub fn teleport_body(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        body: BodyIndex,
        patch: &StatePatch,
    ) -> Result<()> {
        let from = store.pose(body);
        kinematics.teleport(store, body, patch)?;
        if is_dynamic(store, body) && !store.joints_of(body).is_empty() {
            let moved = self.moves.entry(body).or_insert(Move::start(from));
            (moved.is_alone, moved.is_shift) = (true, moved.is_shift && !patch.places());
        }
        Ok(())
    }

    /// Puts `root` at `to`, and the rest of its assembly where that carries it.
    pub fn teleport_assembly(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        root: BodyIndex,
        to: Pose,
    ) -> Result<()> {
        kinematics.check_teleportable(store, root)?;
        kinematics.place_chains(store);
        let mut members = std::mem::take(&mut self.members);
        gather(store, root, &mut members, |_| true);
        let outcome = check_carry(store, &members, [store.pose(root), to])
            .and_then(|()| self.carry(store, kinematics, &members, to));
        members.clear();
        self.members = members;
        outcome
    }

    /// Moves the first member to `to`, and the others with it.
    fn carry(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        members: &IndexSet<BodyIndex>,
        mut to: Pose,
    ) -> Result<()> {
        let root = members.members()[0];
        let from = store.pose(root);
        for &body in members.members() {
            if body != root && !is_dynamic(store, body) {
                continue;
            }
            let was = store.pose(body);
            kinematics.teleport(
                store,
                body,
                &StatePatch::pose(if body == root { to } else { was.carried(&from, &to) }),
            )?;
            if body == root {
                // A character does not take every rotation.
                to = store.pose(root);
            }
            if from.rotation != to.rotation && store.drive(body).is_step_moved() {
                turn_velocity(store, kinematics, body, (to.rotation * from.rotation.conjugate()).normalize())?;
            }
            if is_dynamic(store, body) && !store.joints_of(body).is_empty() {
                let pose = store.pose(body);
                let moved = self.moves.entry(body).or_insert(Move::start(was));
                moved.from = if moved.is_alone { moved.from.carried(&from, &to) } else { pose };
                moved.is_settled = true;
            }
        }
        Ok(())
    }

    pub(super) fn shift_origin(&mut self, translation: DVec3) {
        self.moves.values_mut().for_each(|moved| moved.from.position += translation);
    }

    /// Between taking in results and laying the edits over them: the parts that were left behind have moved on.
    pub(super) fn update_lone_moves(&mut self, store: &Store) {
        for (&body, moved) in self.moves.iter_mut().filter(|(_, moved)| !moved.is_settled) {
            moved.from = pose_of(store.history().state(body));
        }
    }

    /// Just before steps start: the parts that a teleport of one body has torn from it go after it.
    ///
    /// It waits until now because the host may place each part in turn, by shifts or from poses that it reads.
    pub(super) fn bring_stragglers(&mut self, store: &mut Store, kinematics: &mut Kinematics) {
        if self.moves.is_empty() {
            return;
        }
        let mut leaders = std::mem::take(&mut self.leaders);
        leaders.extend(self.moves.keys().filter(|&&body| self.is_placed(body) && is_dynamic(store, body)));
        leaders.sort_unstable();
        leaders.drain(..).for_each(|leader| self.bring_parts_of(store, kinematics, leader));
        self.leaders = leaders;
        self.moves.clear();
        self.seen.clear();
    }

    fn is_placed(&self, body: BodyIndex) -> bool {
        self.moves.get(&body).is_some_and(|moved| moved.is_alone)
    }

    /// The parts go together or not at all, and only if that leaves none of their joints torn.
    fn bring_parts_of(&mut self, store: &mut Store, kinematics: &mut Kinematics, leader: BodyIndex) {
        let Move { from, is_shift, .. } = self.moves[&leader];
        let mut members = std::mem::take(&mut self.members);
        kinematics.place_chains(store);
        gather(store, leader, &mut members, |body| !self.is_placed(body) && !self.seen.contains(body));
        members.members().iter().for_each(|&body| _ = self.seen.insert(body));
        // The leader and its attachments are there already.
        members.remove_all(std::iter::once(leader).chain(store.descendants(leader)));

        let way @ [_, to] = [from, store.pose(leader)];
        let holds_back = |(joint, other)| !is_dynamic(store, other) && tear(store, joint) > 1.0;
        let follows = !store.partners(leader).any(holds_back)
            && outer_joints(store, &members).any(|joint| tear(store, joint) > 1.0)
            && outer_joints(store, &members).all(|joint| tear_after(store, joint, &members, way) <= 1.0)
            && stays_in_world(store, &members, way);
        for &body in members.members().iter().filter(|_| follows) {
            if is_dynamic(store, body) {
                let shift = StatePatch { shift: to.position - from.position, ..StatePatch::default() };
                let patch = if is_shift { shift } else { StatePatch::pose(store.pose(body).carried(&from, &to)) };
                // Only rounding at the world's edge could have this refused.
                _ = kinematics.teleport(store, body, &patch);
            }
        }
        members.clear();
        self.members = members;
    }
}

fn turn_velocity(store: &mut Store, kinematics: &mut Kinematics, body: BodyIndex, turn: Quat) -> Result<()> {
    let state = store.state(body);
    let [linear_velocity, angular_velocity] =
        [state.linear_velocity, state.angular_velocity].map(|velocity| (turn * velocity, BVec3::TRUE));
    kinematics.set_velocity(store, body, &StatePatch { linear_velocity, angular_velocity, ..StatePatch::default() })
}
