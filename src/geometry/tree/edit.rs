//! Putting items into the tree and taking them out.

use super::build::widest_spread;
use super::node::{Entry, Extent, Node, Slot, WIDTH};
use super::tally::Tally;
use super::{MAX_DEPTH, Tree};
use crate::math::NONE;

/// The fewest entries in each half of a split node.
const LEAST_HALF: usize = 3;

impl Tree {
    /// Places an item whose handle is not in the tree.
    pub(super) fn attach(&mut self, item: Entry) {
        if self.nodes.is_empty() {
            self.state.root = self.new_node() as u32;
            self.state.depth = 1;
        }
        let mut node = self.descend(item.extent());
        let mut entry = item;
        loop {
            if self.nodes[node].len() < WIDTH {
                break self.push(node, &entry);
            }
            let parent = self.nodes[node].parent;
            if parent == Slot::ROOT || self.heads_small_region(node) {
                break self.deepen(node, entry);
            }
            let [kept, added] = self.split(node, entry, node);
            self.put(parent, &kept);
            (node, entry) = (parent.node(), added);
        }
        self.count_arrival(node);
        if self.state.depth >= MAX_DEPTH {
            self.rebuild();
        }
    }

    /// Takes an item out, and leaves its handle without a place.
    pub(super) fn detach(&mut self, handle: u32) -> Entry {
        let slot = self.slot(handle);
        let item = self.entry(slot);
        self.count_departure(slot.node());
        self.places[handle as usize] = NONE;

        let node = &mut self.nodes[slot.node()];
        node.count -= 1;
        let (count, parent) = (node.len(), node.parent);
        let last = node.entry(count);
        node.set_entry(count, &Entry::VACANT);
        if slot.lane() < count {
            self.put(slot, &last);
        }
        if count == 1 {
            self.dissolve(slot.node());
        }
        self.refit_from(if count == 1 && parent != Slot::ROOT { parent.node() } else { slot.node() });
        item
    }

    /// Widens the box in `slot`, and those above it, to hold `extent`.
    pub(super) fn grow_from(&mut self, mut slot: Slot, extent: Extent) {
        while slot != Slot::ROOT {
            let old = self.entry(slot).extent();
            if old.union(extent) == old {
                return;
            }
            self.nodes[slot.node()].set_extent(slot.lane(), old.union(extent));
            slot = self.nodes[slot.node()].parent;
        }
    }

    /// Adds an entry to a node that has room.
    #[inline]
    pub(super) fn push(&mut self, node: usize, entry: &Entry) {
        let lane = self.nodes[node].len();
        self.nodes[node].count += 1;
        self.put(Slot::new(node, lane), entry);
    }

    pub(super) fn new_node(&mut self) -> usize {
        if let Some(node) = self.free_nodes.pop() {
            return node as usize;
        }
        if self.nodes.len() == self.nodes.capacity() {
            // Doubling would leave too much of a large tree's memory unused.
            self.nodes.reserve_exact(self.nodes.len() / 4 + 4);
            self.tallies.reserve_exact(self.nodes.capacity() - self.tallies.len());
        }
        self.nodes.push(Node::EMPTY);
        self.tallies.push(Tally::default());
        self.nodes.len() - 1
    }

    /// Writes an entry, and tells its item or node where it now is.
    #[inline]
    pub(super) fn put(&mut self, slot: Slot, entry: &Entry) {
        self.nodes[slot.node()].set_entry(slot.lane(), entry);
        match entry.child.node() {
            Ok(node) => self.nodes[node].parent = slot,
            Err(_) => self.places[entry.handle as usize] = slot.0,
        }
    }

    /// Finds the node for a new item, and widens the boxes on the way to it.
    fn descend(&mut self, extent: Extent) -> usize {
        let mut node = self.state.root as usize;
        while let Some(lane) = self.nodes[node].best_lane(extent) {
            let old = self.nodes[node].entry(lane);
            let new = old.extent().union(extent);
            self.nodes[node].set_extent(lane, new);
            node = old.child.0 as usize;
            self.nodes[node].rest_girth += new.girth() - old.extent().girth();
        }
        node
    }

    /// Shares a full node's entries and one more between `first` and a new node. Returns the entries of those two.
    fn split(&mut self, node: usize, extra: Entry, first: usize) -> [Entry; 2] {
        let mut entries = [extra; WIDTH + 1];
        entries.iter_mut().zip(self.nodes[node].entries()).for_each(|(to, from)| *to = from);
        let cut = sort_and_cut(&mut entries);

        let (Node { is_dirty, .. }, whole) = (self.nodes[node], self.tallies[node]);
        [(first, &entries[..cut]), (self.new_node(), &entries[cut..])].map(|(half, entries)| {
            self.nodes[half] = Node::EMPTY;
            entries.iter().for_each(|entry| self.push(half, entry));
            let extent = self.nodes[half].extent();
            self.tallies[half] = whole.share(entries.iter().map(|entry| self.items_in(entry)).sum());
            self.nodes[half].is_dirty = is_dirty;
            self.nodes[half].rest_girth = extent.girth();
            Entry::node(half, extent)
        })
    }

    /// Moves a full node's entries and one more into two new nodes below it.
    fn deepen(&mut self, node: usize, extra: Entry) {
        let first = self.new_node();
        let halves = self.split(node, extra, first);
        let Node { parent, is_dirty, rest_girth, .. } = std::mem::replace(&mut self.nodes[node], Node::EMPTY);
        let emptied = &mut self.nodes[node];
        (emptied.parent, emptied.is_dirty, emptied.rest_girth) = (parent, is_dirty, rest_girth);
        halves.iter().for_each(|half| self.push(node, half));
        self.state.depth = match parent {
            Slot::ROOT => self.state.depth + 1,
            _ => self.state.depth.max(self.depth_of(node) + self.height_of(node) - 1),
        };
    }

    /// The nodes from the root to this one.
    pub(super) fn depth_of(&self, node: usize) -> usize {
        let above = |&node: &usize| Some(self.nodes[node].parent).filter(|&slot| slot != Slot::ROOT).map(Slot::node);
        std::iter::successors(Some(node), above).count()
    }

    /// The most nodes from this one to an item.
    fn height_of(&self, node: usize) -> usize {
        let children = self.nodes[node].children.iter().filter_map(|child| child.node().ok());
        1 + children.map(|child| self.height_of(child)).max().unwrap_or(0)
    }

    /// Replaces a node that has one entry left by that entry. Only the root may stay so, for a lone item.
    fn dissolve(&mut self, node: usize) {
        let (only, parent) = (self.nodes[node].entry(0), self.nodes[node].parent);
        if parent != Slot::ROOT {
            self.put(parent, &only);
        } else if let Ok(child) = only.child.node() {
            self.nodes[child].parent = Slot::ROOT;
            self.state.root = child as u32;
            self.state.depth -= 1;
        } else {
            return;
        }
        self.nodes[node] = Node::EMPTY;
        self.free_nodes.push(node as u32);
    }

    /// Fits the boxes above `node` to what it now holds.
    fn refit_from(&mut self, mut node: usize) {
        loop {
            let (parent, extent) = (self.nodes[node].parent, self.nodes[node].extent());
            if parent == Slot::ROOT || self.entry(parent).extent() == extent {
                return;
            }
            node = parent.node();
            self.nodes[node].set_extent(parent.lane(), extent);
        }
    }
}

/// Sorts entries along the axis on which they spread most, and returns the cheapest place to part them.
fn sort_and_cut(entries: &mut [Entry; WIDTH + 1]) -> usize {
    let (axis, ..) = widest_spread(entries);
    entries.sort_unstable_by(|a, b| a.middle(axis).total_cmp(&b.middle(axis)));

    let area = |part: &[Entry]| part.iter().fold(Extent::EMPTY, |all, entry| all.union(entry.extent())).area();
    let costs = (LEAST_HALF..=WIDTH + 1 - LEAST_HALF).map(|cut| (area(&entries[..cut]) + area(&entries[cut..]), cut));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(LEAST_HALF, |(_, cut)| cut)
}
