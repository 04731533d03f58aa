//! Bodies that the scene poses: those that the host moves, and chains of attachments.
//!
//! The host moves such a body in frames, and expects to find it there at once. The simulation moves it in steps, which
//! lag behind. So each has a *present pose* in the store, and here a `Path` of its recent poses, from which every step
//! takes a target. A change of drive or a teleport must keep the two in agreement, so those writes come through here.
//!
//! This part writes to the store, by its methods, and reads nothing else.

mod attaching;
mod drives;
mod history;
mod outside;
mod path;
mod saving;
mod seats;
mod stalls;
mod swing;
mod targets;
mod teleports;

pub(super) use swing::Swing;

use super::side_table::SideTable;
use super::store::{Change, Drive, Store};
use crate::base::{BodyIndex, CloneInPlace, Image, IndexSet, Ticks, shed_spare_memory};
use crate::math::{Offset, Pose};
use glam::DVec3;
use path::Path;
use stalls::Stalls;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How a body is posed. Any body that has been posed has one.
#[derive(Clone, Image)]
struct Posing {
    path: Path,
    /// The chain is rooted on a step-moved body or holds a riding or seated character, so the path is in the parent's frame.
    has_local_path: bool,
    /// The last move came from a hook, so it belongs to a step and is drawn interpolated.
    is_hook_moved: bool,
    /// The running steps still move the body, and it is to stop where they leave it.
    awaits_pose: bool,
    /// The pose from which the body has moved, and `Kinematics::serial` when it left that.
    swept_from: Option<(Pose, u64)>,
    /// The same of its first move in a frame, and of an attachment's offset.
    frame_start: Option<(Pose, u64)>,
    slid_from: Option<(Offset, u64)>,
    /// Of a character: it is attached to a carrier that it does not stand on.
    is_flying: bool,
    /// Of a character: what it was on when it was shifted, and the shift that it has had from that since a `serial`.
    perch: Option<(BodyIndex, Offset)>,
    shared_shift: (DVec3, u64),
    /// Of a character that was let out of a seat in its parent: where, and the first step that has it there.
    exit: Option<(Offset, u64)>,
}

impl Posing {
    fn at(pose: Pose) -> Self {
        let (has_local_path, is_hook_moved, awaits_pose, is_flying) = Default::default();
        let (swept_from, frame_start, slid_from, perch, shared_shift, exit) = Default::default();
        let path = Path::at(pose);
        Self {
            path,
            has_local_path,
            is_hook_moved,
            awaits_pose,
            swept_from,
            frame_start,
            slid_from,
            is_flying,
            perch,
            shared_shift,
            exit,
        }
    }

    /// The present pose of `body`, which this belongs to, in the frame of its path.
    fn path_pose(&self, store: &Store, body: BodyIndex) -> Pose {
        let local = store.attachment(body).filter(|_| self.has_local_path);
        local.map_or_else(|| store.pose(body), |(_, offset)| Pose::IDENTITY * offset)
    }
}

#[derive(CloneInPlace, Default, Image)]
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
    /// The fed time of the present poses.
    now: Ticks,
    /// Orders moves. It rises with each kinematic phase, and when a body is placed.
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
            Change::BodyAdded { .. } | Change::Teleported { .. } => self.serial += 1,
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
                if store.is_on_foot(body) {
                    store.record(Change::CharacterCarried(body));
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
            if self.unstamped.insert(body) {
                posing.frame_start = Some((from, self.serial));
            }
        }
        self.unplace_children(store, body);
        store.set_present_pose(body, pose);
    }

    /// Has the next step put a posed body on its path, wherever the simulation has it.
    fn resend_pose(&mut self, body: BodyIndex) {
        self.posings[body].path.force_jump();
        self.travelling.insert(body);
    }

    /// Whether a posed body's last move came from a hook, so that it moves in steps and not in frames.
    #[inline]
    pub(super) fn is_hook_moved(&self, body: BodyIndex) -> bool {
        self.posings[body].is_hook_moved
    }

    pub(super) fn set_hook_moved(&mut self, body: BodyIndex, is_hook_moved: bool) {
        self.posings[body].is_hook_moved = is_hook_moved;
    }

    /// Whether the host poses the body's chain in frames, so that it is ahead of the steps.
    pub(super) fn is_ahead(&self, store: &Store, body: BodyIndex) -> bool {
        !self.keeps_step_time(store, store.root_of(body))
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
            posing
                .swept_from
                .iter_mut()
                .chain(&mut posing.frame_start)
                .for_each(|(pose, _)| pose.position += translation);
            if !posing.has_local_path {
                posing.path.shift_origin(translation);
            }
        }
    }

    pub(super) fn trim(&mut self) {
        self.posings.trim();
        shed_spare_memory(self);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.posings.heap_bytes()
    }
}
