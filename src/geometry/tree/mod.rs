//! A wide bounding-volume tree whose items come, go and move.
//!
//! Items are inserted as in Guttman's R-tree: a full node splits in two, and its parent takes both halves. Moves
//! refit the boxes above them. `maintain` re-inserts what has strayed from its neighbours, and builds anew each region in
//! which many items have come or gone. All choices follow from the calls alone, so a replay gets the same tree, and the
//! arithmetic is four lanes wide on every machine.

mod audit;
mod build;
mod edit;
mod endless;
mod lending;
mod node;
mod packing;
mod search;
mod tally;
#[cfg(test)]
mod tests;
mod upkeep;
mod wear;

pub(crate) use lending::{BorrowedTree, LentTree};

use crate::base::{CloneInPlace, Image, Tracked, bytes_of};
use crate::math::{Bounds, NONE};
use glam::DVec3;
use node::{Entry, Node, Slot, is_endless};
use std::mem::swap;
use tally::Tally;

/// The most nodes on a path from the root. It sizes the stacks of the searches.
const MAX_DEPTH: usize = 32;
/// The moves that pay for building one item into a new tree.
const BUILD_PRICE: isize = 8;

/// Holds items, each an integer below 2^31 chosen by the caller, with their bounds. `clone_from` reuses memory.
#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(crate) struct Tree {
    /// Empty until the first insertion.
    nodes: Tracked<Node>,
    /// One for each node.
    tallies: Tracked<Tally>,
    /// Empty after `maintain`, as is the next.
    free_nodes: Vec<u32>,
    /// Nodes that were found to head a worn region.
    worn: Vec<u32>,
    /// For each handle, its item's `Slot`, or its handle in `endless` with the bit `ENDLESS`.
    places: Tracked<u32>,
    free_handles: Tracked<u32>,
    endless: Option<Box<Tree>>,
    state: State,
    #[scratch]
    scratch: Scratch,
}

#[derive(Clone, Copy, Default, Image)]
struct State {
    root: u32,
    /// Without the endless items.
    len: usize,
    /// No path from the root has more nodes.
    depth: usize,
    /// These two are since the last `maintain`.
    recent_wear: usize,
    recent_moves: usize,
    /// Items that repairs have re-inserted since the whole tree was built.
    reinserted: usize,
    /// Earned by moves and spent on repairs, which keeps their cost in proportion.
    credit: isize,
}

#[derive(Default)]
struct Scratch {
    entries: Vec<Entry>,
    stretched: Vec<u32>,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.parts().map(|part| part.state.len).sum()
    }

    pub fn items(&self) -> impl Iterator<Item = u32> {
        self.parts()
            .flat_map(|part| part.nodes.iter())
            .flat_map(Node::entries)
            .filter_map(|entry| entry.child.node().err())
    }

    /// Adds `item`, which queries find at once. Returns a handle that is valid until `remove`.
    pub fn insert(&mut self, item: u32, bounds: Bounds) -> u32 {
        let handle = self.new_handle();
        self.put_in(item, handle, bounds);
        handle
    }

    fn new_handle(&mut self) -> u32 {
        self.free_handles.pop().unwrap_or_else(|| {
            self.places.push(NONE);
            self.places.len() as u32 - 1
        })
    }

    fn put_in_own(&mut self, item: Entry) {
        self.state.len += 1;
        self.state.credit += BUILD_PRICE;
        self.attach(item);
    }

    pub fn remove(&mut self, handle: u32) {
        self.take_out(handle);
        self.free_handles.push(handle);
    }

    /// Removes all items, and keeps the memory.
    pub fn clear(&mut self) {
        self.clone_from(&Self::default());
    }

    /// As `mem::swap`, but it leaves each journal where it is.
    pub fn exchange(&mut self, other: &mut Self) {
        self.nodes.exchange(&mut other.nodes);
        self.tallies.exchange(&mut other.tallies);
        self.places.exchange(&mut other.places);
        self.free_handles.exchange(&mut other.free_handles);
        swap(&mut self.free_nodes, &mut other.free_nodes);
        swap(&mut self.worn, &mut other.worn);
        swap(&mut self.endless, &mut other.endless);
        swap(&mut self.state, &mut other.state);
        swap(&mut self.scratch, &mut other.scratch);
    }

    /// The bounds last given to an item.
    #[cfg(test)]
    pub fn bounds(&self, handle: u32) -> Bounds {
        self.entry(self.slot(handle)).extent().into()
    }

    /// Gives an item new bounds, which queries see at once. Cheap for a short move; a long one re-inserts.
    pub fn update(&mut self, handle: u32, bounds: Bounds) {
        if self.is_endless_item(handle) || is_endless(&bounds) {
            return self.put_in_anew(handle, bounds);
        }
        let slot = self.slot(handle);
        let parent = self.nodes[slot.node()].parent;
        if parent == Slot::ROOT || bounds.overlaps(&self.entry(parent).extent().into()) {
            self.update_deferred(handle, bounds);
            self.grow_from(parent, bounds.into());
        } else {
            let item = self.detach(handle);
            self.attach(item.with_extent(bounds.into()));
        }
    }

    /// Gives an item new bounds without touching its ancestors. `maintain` must run before the next query.
    #[inline]
    pub fn update_deferred(&mut self, handle: u32, bounds: Bounds) {
        if self.is_endless_item(handle) {
            return self.put_in_anew(handle, bounds);
        }
        let slot = self.slot(handle);
        self.nodes[slot.node()].set_extent(slot.lane(), bounds.into());
        self.state.credit += 1;
        self.state.recent_moves += 1;
        let mut at = slot;
        while at != Slot::ROOT && !std::mem::replace(&mut self.nodes[at.node()].is_dirty, true) {
            at = self.nodes[at.node()].parent;
        }
    }

    /// Moves every box, rounding outward.
    pub fn shift_origin(&mut self, translation: DVec3) {
        self.endless.iter_mut().for_each(|endless| endless.shift_origin(translation));
        for node in self.nodes.iter_mut() {
            for lane in 0..node.len() {
                node.set_extent(lane, Bounds::from(node.entry(lane).extent()).shifted_outward(translation).into());
            }
        }
    }

    /// Makes this a tree of `items`. Their handles count up from 0.
    pub fn fill(&mut self, items: impl Iterator<Item = (u32, Bounds)>) {
        self.clear();
        self.scratch.entries.clear();
        self.scratch.entries.extend(items.zip(0..).map(|((item, bounds), handle)| Entry::item(item, handle, bounds)));
        self.state.len = self.scratch.entries.len();
        self.places.resize(self.state.len, NONE);
        self.build_whole();
    }

    pub fn heap_bytes(&self) -> usize {
        let indices = [&self.free_nodes, &self.worn, &*self.places, &*self.free_handles, &self.scratch.stretched];
        let nodes = bytes_of(&self.nodes) + bytes_of(&self.tallies);
        let endless = self.endless.as_ref().map_or(0, |endless| size_of::<Self>() + endless.heap_bytes());
        nodes + endless + bytes_of(&self.scratch.entries) + indices.into_iter().map(bytes_of).sum::<usize>()
    }

    #[inline]
    fn slot(&self, handle: u32) -> Slot {
        Slot(self.places[handle as usize])
    }

    #[inline]
    fn entry(&self, slot: Slot) -> Entry {
        self.nodes[slot.node()].entry(slot.lane())
    }
}
