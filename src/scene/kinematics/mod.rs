//! Bodies that the scene poses: those that the host moves, and chains of attachments.
//!
//! The host moves such a body in frames, and expects to find it there at once. The simulation moves it in steps, which
//! lag behind. So each has a *present pose* in the store, and here a `Path` of its recent poses, from which every step
//! takes a target. A change of drive or a teleport must keep the two in agreement, so those writes come through here.
//!
//! This part writes to the store, by its methods, and reads nothing else.

mod attaching;
mod drives;
mod path;
mod stalls;
mod swing;
mod targets;
mod teleports;

pub(super) use swing::Swing;

use super::index_set::IndexSet;
use super::side_table::SideTable;
use super::store::{Change, Drive, Store};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex};
use crate::math::{Bounds, Pose};
use glam::DVec3;
use path::Path;
use stalls::Stalls;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How a body is posed. Any body that has been posed has one.
#[derive(Clone)]
struct Posing {
    path: Path,
    /// The chain is rooted on a step-moved body or holds a riding character, so the path is in the parent's frame.
    has_local_path: bool,
    /// The last move came from a hook, so it belongs to a step and is drawn interpolated.
    is_hook_moved: bool,
    /// The running steps still move the body, and it is to stop where they leave it.
    awaits_pose: bool,
    /// The pose from which the body has moved, and `Kinematics::serial` when it left that.
    swept_from: Option<(Pose, u64)>,
}

impl Posing {
    fn at(pose: Pose) -> Self {
        Self { path: Path::at(pose), has_local_path: false, is_hook_moved: false, awaits_pose: false, swept_from: None }
    }

    /// The present pose of `body`, which this belongs to, in the frame of its path.
    fn path_pose(&self, store: &Store, body: BodyIndex) -> Pose {
        let local = store.attachment(body).filter(|_| self.has_local_path);
        local.map_or_else(|| store.pose(body), |(_, offset)| Pose::IDENTITY * offset)
    }
}

#[derive(CloneInPlace, Default)]
pub(crate) struct Kinematics {
    posings: SideTable<Posing>,
    /// Attachments whose parent has moved, by depth.
    unplaced: BinaryHeap<Reverse<(u32, BodyIndex)>>,
    /// Bodies whose present pose is not on their path yet.
    unstamped: IndexSet<BodyIndex>,
    /// Bodies whose path the steps have yet to finish.
    travelling: IndexSet<BodyIndex>,
    /// The bodies that the steps in flight move along a path.
    targeted: Vec<BodyIndex>,
    /// Step-moved bodies that have children and may be awake.
    awake_parents: IndexSet<BodyIndex>,
    stalls: Stalls,
    /// Orders moves. It rises with each kinematic phase, and when a character is placed.
    serial: u64,
    /// `serial` after the last phase.
    phase: u64,
}

impl Kinematics {
    #[inline]
    pub(super) fn follow(&mut self, change: Change, store: &Store) {
        match change {
            Change::BodyAdded { body, .. } if store.drive(body).is_posed() => {
                self.posings.insert(body, Posing::at(store.pose(body)));
            }
            Change::BodyRemoved(body) => _ = self.posings.remove(body),
            Change::ActivityChanged(body) => self.watch_if_parent(store, body),
            _ => {}
        }
    }

    /// Places everything whose parent has moved, parents first, whatever the order of the host's calls.
    pub fn place_chains(&mut self, store: &mut Store) {
        let mut placed = None;
        while let Some(Reverse((_, body))) = self.unplaced.pop() {
            if placed.replace(body) != Some(body) && store.drive(body) == Drive::Attached {
                self.move_to(store, body, store.attached_pose(body));
                if store.is_character(body) {
                    store.record(Change::CharacterCarried { body, has_jumped: false });
                }
            }
        }
    }

    fn unplace_children(&mut self, store: &Store, body: BodyIndex) {
        let depth = store.depth(body) + 1;
        self.unplaced.extend(store.children(body).iter().map(|&child| Reverse((depth, child))));
    }

    fn watch_if_parent(&mut self, store: &Store, body: BodyIndex) {
        if store.drive(body).is_step_moved() && !store.children(body).is_empty() {
            self.awake_parents.insert(body);
        }
    }

    /// Gives a posed body a present pose that it reaches by moving. `place_chains` brings its descendants along.
    pub(super) fn move_to(&mut self, store: &mut Store, body: BodyIndex, pose: Pose) {
        let from = store.pose(body);
        if from == pose {
            // Equal poses can still differ in the sign of a zero.
            return store.hold_pose(body, pose);
        }
        let posing = &mut self.posings[body];
        posing.swept_from = posing.swept_from.filter(|swept| swept.1 >= self.phase).or(Some((from, self.serial)));
        if !posing.has_local_path {
            posing.is_hook_moved = store.is_in_hook();
            self.unstamped.insert(body);
        }
        self.unplace_children(store, body);
        store.set_present_pose(body, pose);
    }

    /// Has the next step put a posed body on its path, wherever the simulation has it.
    fn resend_pose(&mut self, body: BodyIndex) {
        self.posings[body].path.force_jump();
        self.travelling.insert(body);
    }

    /// Ends a kinematic phase: the moves made so far have been seen.
    pub(super) fn end_phase(&mut self) {
        self.serial += 1;
        self.phase = self.serial;
    }

    /// A number that dates the present among the moves, for `swept_since`.
    pub(super) fn serial(&self) -> u64 {
        self.serial
    }

    /// The pose that a posed body had in the last phase, if it has moved since, other than by a teleport.
    pub(super) fn swept_from(&self, store: &Store, body: BodyIndex) -> Option<Pose> {
        self.swept_since(store, body, self.phase)
    }

    /// The same, if its first move since was no earlier than `serial`.
    pub(super) fn swept_since(&self, store: &Store, body: BodyIndex, serial: u64) -> Option<Pose> {
        let (pose, left_at) = self.posings.get(body)?.swept_from?;
        (left_at >= self.phase.max(serial) && store.drive(body).is_posed()).then_some(pose)
    }

    /// Holds the collider all along its way since the last phase.
    pub(super) fn swept_bounds(&self, store: &Store, collider: ColliderIndex) -> Bounds {
        let (body, settings) = (store.collider_body(collider), &store.collider_def(collider).settings);
        let bounds_at = |pose: Pose| settings.shape.bounds(&(pose * settings.offset));
        let present = bounds_at(store.pose(body));
        let Some(from) = self.swept_from(store, body) else { return present };
        let swing = Swing::new(from, store.pose(body));
        let samples = (0..swing.pieces()).map(|piece| bounds_at(swing.at(piece as f32 / swing.pieces() as f32)));
        samples.fold(present, |all, bounds| all.union(&bounds))
    }

    /// Whether a posed body's last move came from a hook, so that it moves in steps and not in frames.
    #[inline]
    pub(super) fn is_hook_moved(&self, body: BodyIndex) -> bool {
        self.posings[body].is_hook_moved
    }

    pub(super) fn set_hook_moved(&mut self, body: BodyIndex, is_hook_moved: bool) {
        self.posings[body].is_hook_moved = is_hook_moved;
    }

    /// Whether the body moves in steps, or not at all.
    pub(super) fn keeps_step_time(&self, store: &Store, body: BodyIndex) -> bool {
        !store.drive(body).is_posed() || self.is_hook_moved(body)
    }

    /// The bodies whose present pose may be ahead of the completed steps. Some are listed twice.
    pub(super) fn ahead_of_steps(&self) -> impl Iterator<Item = BodyIndex> {
        self.unstamped.members().iter().chain(self.travelling.members()).chain(&self.targeted).copied()
    }

    pub(super) fn shift_origin(&mut self, translation: DVec3) {
        for posing in self.posings.values_mut() {
            posing.swept_from.iter_mut().for_each(|(pose, _)| pose.position += translation);
            if !posing.has_local_path {
                posing.path.shift_origin(translation);
            }
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.posings.heap_bytes()
    }
}
