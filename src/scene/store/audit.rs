//! Checks that the links among the records of a store which was read from an image hold together.

use super::Store;
use super::records::Drive;
use crate::base::{BodyIndex, ColliderIndex, Flaw, JointIndex, TypedIndex, audit_list, ensure};

impl Store {
    pub(super) fn audit(&self) -> Result<(), Flaw> {
        ensure(!self.progress.is_running() && self.edits.is_empty(), "steps are running")?;
        let mut colliders = 0;
        for body in self.bodies() {
            colliders += self.audit_ring(body)?;
            ensure(self.has_sound_node(body), "the attachments are broken")?;
            ensure(self.keeps_to_its_side(body), "an object is on the wrong side of rollback")?;
        }
        ensure(colliders == self.colliders.indices().count(), "a collider has no body")?;
        let mut gone = (0..self.body_slots() as u32).map(BodyIndex::from_raw).filter(|&body| !self.is_body_alive(body));
        let is_unlinked = |body| self.attachment(body).is_none() && self.children(body).is_empty();
        let is_bare = |body| self.bodies[body].first_collider == ColliderIndex::NONE;
        ensure(gone.all(|body| is_unlinked(body) && is_bare(body)), "a destroyed body is in use")?;
        self.audit_joints()
    }

    fn keeps_to_its_side(&self, body: BodyIndex) -> bool {
        let (record, is_outside) = (&self.bodies[body], self.is_outside(body));
        record.settings.outside_rollback == is_outside
            && !(is_outside && record.is_character)
            && self.colliders_of(body).all(|collider| self.colliders.is_outside(collider) == is_outside)
    }

    /// Returns the number of the body's colliders.
    fn audit_ring(&self, body: BodyIndex) -> Result<usize, Flaw> {
        let first = self.bodies[body].first_collider;
        audit_list(first.some(), |id| {
            let collider = self.colliders.get(id).filter(|collider| collider.body == body)?;
            let is_last = collider.next == first;
            let ends = [(id != first).then_some(collider.previous), (!is_last).then_some(collider.next)];
            (!is_last || self.colliders[first].previous == id).then_some(ends)
        })
    }

    /// Depths rise from parent to child, so there is no circle.
    fn has_sound_node(&self, body: BodyIndex) -> bool {
        let record = &self.bodies[body];
        let Some(node) = &record.node else { return !record.drive.is_posed() };
        let node_of = |other| self.bodies.get(other)?.node.as_deref();
        let is_child = |(place, &child)| node_of(child).is_some_and(|own| (own.parent, own.sibling) == (body, place));
        let is_below = match node.parent.some() {
            None => node.depth == 0 && record.drive != Drive::Attached,
            Some(parent) => node_of(parent).is_some_and(|above| {
                above.children.get(node.sibling as usize) == Some(&body)
                    && above.depth.checked_add(1) == Some(node.depth)
                    && node.root == self.root_of(parent)
                    && record.drive == Drive::Attached
            }),
        };
        is_below && (0..).zip(&node.children).all(is_child)
    }

    fn audit_joints(&self) -> Result<(), Flaw> {
        let is_at = |body, place, joint: JointIndex| {
            let record = self.joints.slots.get(joint);
            record.is_some_and(|own| (0..2).any(|side| (own.def.bodies[side], own.places[side]) == (body, place)))
        };
        let mut listed = 0;
        for (&body, list) in self.joints.by_body.iter() {
            let are_in_place = (0..).zip(list).all(|(place, &joint)| is_at(body, place, joint));
            ensure(self.bodies.get(body).is_some() && are_in_place, "a body's joints are not its own")?;
            listed += list.len();
        }
        let ends = self.joints().flat_map(|joint| self.joint(joint).bodies).filter_map(TypedIndex::some);
        ensure(listed == ends.count(), "a joint is not listed")
    }
}
