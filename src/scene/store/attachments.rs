//! Which body is attached to which, and the present poses of posed bodies. `kinematics` decides what those poses are.
//!
//! Attachments form trees. The way from a body up to its root is its *chain*.

use super::records::{Drive, Node};
use super::{Change, Store};
use crate::base::limits::MAX_CHAIN_DEPTH;
use crate::base::{BodyIndex, TypedIndex};
use crate::math::{Offset, Pose};
use crate::scene::smoothing::normalised;

impl Store {
    /// The body's parent and its offset.
    pub fn attachment(&self, body: BodyIndex) -> Option<(BodyIndex, Offset)> {
        let node = self.bodies[body].node.as_ref()?;
        Some((node.parent.some()?, node.offset))
    }

    pub fn children(&self, body: BodyIndex) -> &[BodyIndex] {
        self.bodies[body].node.as_ref().map_or(&[], |node| &node.children)
    }

    /// Whether the body is or was posed, or a parent. Nothing is carried by any other.
    pub fn may_carry(&self, body: BodyIndex) -> bool {
        self.bodies[body].node.is_some()
    }

    /// The number of parents above the body.
    pub fn depth(&self, body: BodyIndex) -> u32 {
        self.bodies[body].node.as_ref().map_or(0, |node| node.depth)
    }

    /// The body, then its ancestors.
    pub fn chain_above(&self, body: BodyIndex) -> impl Iterator<Item = BodyIndex> {
        std::iter::successors(Some(body), |&body| self.attachment(body).map(|(parent, _)| parent))
    }

    pub fn root_of(&self, body: BodyIndex) -> BodyIndex {
        self.bodies[body].node.as_ref().filter(|node| node.depth > 0).map_or(body, |node| node.root)
    }

    /// Whether `ancestor` is in the body's chain, which begins with the body itself.
    pub fn hangs_from(&self, body: BodyIndex, ancestor: BodyIndex) -> bool {
        let Some(levels) = self.depth(body).checked_sub(self.depth(ancestor)) else { return false };
        self.root_of(body) == self.root_of(ancestor) && self.chain_above(body).nth(levels as usize) == Some(ancestor)
    }

    /// Parents come before their children.
    pub fn descendants(&self, root: BodyIndex) -> impl Iterator<Item = BodyIndex> {
        std::iter::successors(self.next_descendant(root, root), move |&body| self.next_descendant(root, body))
    }

    /// The same, for a `visit` that writes to the store. It must not attach or detach anything.
    pub fn for_each_descendant(&mut self, root: BodyIndex, mut visit: impl FnMut(&mut Self, BodyIndex)) {
        let mut body = root;
        while let Some(next) = self.next_descendant(root, body) {
            visit(self, next);
            body = next;
        }
    }

    /// Depth first, with no stack.
    fn next_descendant(&self, root: BodyIndex, body: BodyIndex) -> Option<BodyIndex> {
        self.children(body).first().copied().or_else(|| {
            self.chain_above(body).take_while(|&ancestor| ancestor != root).find_map(|ancestor| {
                let node = self.node(ancestor);
                self.children(node.parent).get(node.sibling as usize + 1).copied()
            })
        })
    }

    /// Whether `child` and its descendants fit under `parent`, within the limit on depth.
    pub fn has_room_below(&self, parent: BodyIndex, child: BodyIndex) -> bool {
        let below = self.descendants(child).map(|body| self.depth(body) - self.depth(child)).max().unwrap_or(0);
        self.depth(parent) + 1 + below <= MAX_CHAIN_DEPTH
    }

    /// Where its parent and its offset put an attached body.
    pub fn attached_pose(&self, body: BodyIndex) -> Pose {
        let node = self.node(body);
        normalised(self.pose(node.parent) * node.offset)
    }

    /// Makes `child` one of the parent's children. The caller places it, and updates its depth and its descendants'.
    pub(in crate::scene) fn link(&mut self, child: BodyIndex, parent: BodyIndex, offset: Offset) {
        self.unlink(child);
        for body in [child, parent] {
            let pose = self.pose(body);
            self.bodies[body].node.get_or_insert_with(|| Node::at(pose));
        }
        let siblings = &mut self.node_mut(parent).children;
        let sibling = siblings.len() as u32;
        siblings.push(child);
        let node = self.node_mut(child);
        (node.parent, node.sibling, node.offset) = (parent, sibling, offset);
        self.bodies[child].drive = Drive::Attached;
        self.record(Change::Attached(child));
    }

    /// Takes the body out of its parent's children. The caller gives it another drive.
    pub(super) fn unlink(&mut self, body: BodyIndex) {
        let Some((parent, _)) = self.attachment(body) else { return };
        let node = self.node_mut(body);
        (node.parent, node.depth) = (BodyIndex::NONE, 0);
        let sibling = node.sibling;
        let siblings = &mut self.node_mut(parent).children;
        siblings.swap_remove(sibling as usize);
        if let Some(&moved) = siblings.get(sibling as usize) {
            self.node_mut(moved).sibling = sibling;
        }
    }

    /// Puts an attached body one deeper than its parent, and returns that parent.
    pub(in crate::scene) fn update_depth(&mut self, body: BodyIndex) -> BodyIndex {
        let parent = self.node(body).parent;
        let (depth, root) = (self.depth(parent) + 1, self.root_of(parent));
        let node = self.node_mut(body);
        (node.depth, node.root) = (depth, root);
        parent
    }

    /// Returns whether the offset is new. The caller then moves the child.
    pub(in crate::scene) fn set_offset(&mut self, child: BodyIndex, offset: Offset) -> bool {
        std::mem::replace(&mut self.node_mut(child).offset, offset) != offset
    }

    /// The present pose that a body had when it was last posed.
    pub(in crate::scene) fn last_posed_at(&self, body: BodyIndex) -> Pose {
        self.node(body).present
    }

    /// Moves a posed body.
    pub(in crate::scene) fn set_present_pose(&mut self, body: BodyIndex, pose: Pose) {
        self.node_mut(body).present = pose;
        self.displace(body);
    }

    /// Sets the present pose of a posed body to one that it already had, which is no move and so is not logged.
    pub(in crate::scene) fn hold_pose(&mut self, body: BodyIndex, pose: Pose) {
        self.bodies[body].node.get_or_insert_with(|| Node::at(pose)).present = pose;
    }

    #[inline]
    pub(super) fn node(&self, body: BodyIndex) -> &Node {
        self.bodies[body].node.as_ref().expect("posed bodies and parents have a node")
    }

    fn node_mut(&mut self, body: BodyIndex) -> &mut Node {
        self.bodies[body].node.as_mut().expect("posed bodies and parents have a node")
    }
}
