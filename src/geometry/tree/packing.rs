//! Keeps a tree's memory, and so the cost of a copy, in proportion to the items that it now has.

use super::Tree;
use super::node::{ENDLESS, Entry, Slot};

/// Room for this many items or nodes is never given back, so that a small tree does not allocate again and again.
const SPARE_ITEMS: usize = 4096;
const SPARE_NODES: usize = 1024;

impl Tree {
    /// Moves the last nodes into the places of those that were freed.
    pub(super) fn fill_holes(&mut self) {
        while let Some(hole) = self.free_nodes.pop() {
            while self.nodes.last().is_some_and(|last| last.len() == 0) && self.last_node() != self.state.root {
                self.drop_last_node();
            }
            if hole < self.last_node() {
                self.move_last_node(hole as usize);
            }
        }
        if self.nodes.capacity() > 4 * self.nodes.len() + SPARE_NODES {
            self.release_spare_memory();
        }
    }

    fn last_node(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    fn drop_last_node(&mut self) {
        self.nodes.pop();
        self.tallies.pop();
    }

    fn move_last_node(&mut self, to: usize) {
        let from = self.last_node() as usize;
        let node = self.nodes[from];
        (self.nodes[to], self.tallies[to]) = (node, self.tallies[from]);
        node.entries().enumerate().for_each(|(lane, entry)| self.put(Slot::new(to, lane), &entry));
        match node.parent {
            Slot::ROOT => self.state.root = to as u32,
            parent => self.put(parent, &Entry::node(to, self.entry(parent).extent())),
        }
        self.drop_last_node();
    }

    /// After a level was loaded or has gone.
    pub(super) fn release_spare_memory(&mut self) {
        if self.scratch.entries.capacity() > SPARE_ITEMS {
            self.scratch.entries = Vec::new();
        }
        let wanted = self.nodes.len() + self.nodes.len() / 16;
        if self.nodes.capacity() > wanted + SPARE_NODES {
            self.nodes.shrink_to(wanted);
            self.tallies.shrink_to(wanted);
            (self.free_nodes, self.worn) = Default::default();
        }
        if self.len() == 0 && self.places.len() > SPARE_ITEMS {
            self.places.free();
            self.free_handles.free();
        }
    }

    /// Whether it keeps room for many times the handles that are in use, which only `trim` gives back.
    pub fn has_spare_handles(&self) -> bool {
        self.places.len() > 8 * self.len() + SPARE_ITEMS
    }

    /// Gives back all the memory that the present items do not need. Each gets a new handle, and `renamed` is called with
    /// the item and that.
    pub fn trim(&mut self, mut renamed: impl FnMut(u32, u32)) {
        self.maintain();
        self.places.replace(Vec::with_capacity(self.len()));
        self.trim_own(&mut renamed);
        self.endless.take_if(|endless| endless.len() == 0);
        if let Some(endless) = &mut self.endless {
            endless.places.clear();
            endless.trim_own(&mut |item, inner| {
                renamed(item, self.places.len() as u32);
                self.places.push(ENDLESS | inner);
            });
        }
    }

    /// `places` is empty.
    fn trim_own(&mut self, renamed: &mut impl FnMut(u32, u32)) {
        for (index, node) in self.nodes.iter_mut().enumerate() {
            for lane in 0..node.len() {
                let mut entry = node.entry(lane);
                if let Err(item) = entry.child.node() {
                    entry.handle = self.places.len() as u32;
                    node.set_entry(lane, &entry);
                    self.places.push(Slot::new(index, lane).0);
                    renamed(item, entry.handle);
                }
            }
        }
        self.nodes.shrink_to_fit();
        self.tallies.shrink_to_fit();
        self.free_handles.free();
        (self.free_nodes, self.worn, self.scratch) = Default::default();
    }
}
