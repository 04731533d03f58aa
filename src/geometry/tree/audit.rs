//! Checks that a tree which was read from an image is a tree, so that every walk over it ends.

use super::node::{ENDLESS, Node, Slot, WIDTH};
use super::{MAX_DEPTH, Tree};
use crate::base::{Flaw, ensure};
use crate::math::NONE;

const FLAW: &str = "a tree is broken";

impl Tree {
    pub(super) fn audit(&self) -> Result<(), Flaw> {
        let (state, mut reached) = (self.state, 0);
        ensure(self.tallies.len() == self.nodes.len() && state.depth < MAX_DEPTH, FLAW)?;
        let items = match self.nodes.is_empty() {
            true => 0,
            false => self.audit_below(state.root as usize, Slot::ROOT, state.depth, &mut reached)?,
        };
        ensure(items == state.len && reached + self.free_nodes.len() == self.nodes.len(), FLAW)?;
        let is_free = |&node: &u32| node != state.root && self.nodes.get(node as usize).is_some_and(is_blank);
        ensure(self.free_nodes.iter().all(is_free) && are_distinct(&self.free_nodes), FLAW)?;
        ensure(self.endless.as_ref().is_none_or(|endless| endless.endless.is_none()), FLAW)?;
        let is_unused = |&handle: &u32| self.places.get(handle as usize).is_some_and(|place| place & ENDLESS != 0);
        ensure(self.free_handles.iter().all(is_unused) && are_distinct(&self.free_handles), FLAW)?;
        ensure(self.places.iter().filter(|&place| place & ENDLESS == 0).count() == items, FLAW)
    }

    /// Returns the number of items. Each node names its one parent, so none is reached twice.
    fn audit_below(&self, index: usize, parent: Slot, depth_left: usize, reached: &mut usize) -> Result<usize, Flaw> {
        let node = self.nodes.get(index).ok_or(Flaw(FLAW))?;
        ensure(node.parent == parent && depth_left > 0 && has_blank_rest(node), FLAW)?;
        ensure(node.len() > 1 || parent == Slot::ROOT, FLAW)?;
        *reached += 1;
        let mut items = 0;
        for (lane, entry) in node.entries().enumerate() {
            let slot = Slot::new(index, lane);
            items += match entry.child.node() {
                Ok(child) => self.audit_below(child, slot, depth_left - 1, reached)?,
                Err(_) => ensure(self.places.get(entry.handle as usize) == Some(&slot.0), FLAW).map(|()| 1)?,
            };
        }
        Ok(items)
    }
}

fn is_blank(node: &Node) -> bool {
    node.len() == 0 && node.parent == Slot::ROOT && has_blank_rest(node)
}

fn has_blank_rest(node: &Node) -> bool {
    let is_vacant =
        |lane: usize| node.children[lane].0 == NONE && node.entry(lane).extent() == Node::EMPTY.entry(0).extent();
    node.len() <= WIDTH && (node.len()..WIDTH).all(is_vacant)
}

fn are_distinct(list: &[u32]) -> bool {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    sorted.is_sorted_by(|a, b| a < b)
}
