//! The store's part in a shift of the origin.
//!
//! The shift is a command like any other, so the writes before it reach the simulation in the old coordinates and need
//! no change. Both halves add the same translation to the same numbers, so what was equal stays equal.

use super::Store;
use super::progress::Shifts;
use crate::base::{BodyIndex, TypedIndex};
use crate::exchange::Write;
use glam::DVec3;

impl Store {
    /// The places that must stay within the limit on coordinates.
    pub(in crate::scene) fn places(&self) -> impl Iterator<Item = DVec3> {
        let frames = self.joints().flat_map(|joint| self.joint(joint).bodies.into_iter().zip(self.joint(joint).frames));
        let on_world = frames.filter(|(body, _)| *body == BodyIndex::NONE).map(|(_, frame)| frame.position);
        self.bodies()
            .map(|body| self.pose(body).position)
            .chain(on_world)
            .chain(self.observer_corners.into_iter().flatten())
    }

    /// Chains must be placed.
    pub(in crate::scene) fn shift_origin(&mut self, translation: DVec3) {
        self.send(Write::ShiftOrigin { translation });
        if self.progress.is_running() {
            self.progress.origin_shifts.push(translation);
        }
        self.shifts = Shifts { sum: self.shifts.sum + translation, length: self.shifts.length + translation.length() };
        self.history.shift_origin(translation);
        for edit in &mut self.edits {
            edit.before.position += translation;
            edit.patch.position.0 += translation;
        }
        for node in self.bodies.items_mut().filter_map(|body| body.node.as_mut()) {
            node.present.position += translation;
        }
        self.align_attachments();
        for joint in self.joints.slots.items_mut() {
            let frames = joint.def.bodies.into_iter().zip(&mut joint.def.frames);
            frames.filter(|(body, _)| *body == BodyIndex::NONE).for_each(|(_, frame)| frame.position += translation);
        }
        self.observer_corners.iter_mut().flatten().for_each(|corner| *corner += translation);
    }

    /// An attachment's pose follows from its parent's, which rounds differently. Placing it again must not move it.
    fn align_attachments(&mut self) {
        for root in (0..self.body_slots() as u32).map(BodyIndex::from_raw) {
            if self.attachment(root).is_none() {
                self.for_each_descendant(root, |store, body| store.hold_pose(body, store.attached_pose(body)));
            }
        }
    }
}
