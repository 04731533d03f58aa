//! Items that come and go one by one *wear* the tree: its nodes overlap more, and are less full.
//!
//! Each node counts the wear below it. A *region*, which is a greatest subtree of up to `REGION` items, is built anew once
//! it is worn. So a world that streams pays for each change at once, and never for the whole tree in one frame.

use super::Tree;
use super::node::{Entry, Slot, WIDTH};
use super::tally::Tally;

/// Building a larger region would be felt in a frame. With smaller ones, more of the tree is above them and never mended.
pub(super) const REGION: u32 = 1024;
/// An item that leaves only empties a lane, and one that arrives also widens boxes.
const DEPARTURE: u32 = 1;
const ARRIVAL: u32 = 2;
/// The items that each unit of wear pays to have built.
const ITEMS_PER_WEAR: usize = 4;
/// Wear that no tree or region is small enough to mind.
const SLIGHT: u32 = ARRIVAL * WIDTH as u32;

impl Tree {
    pub(super) fn items_in(&self, entry: &Entry) -> u32 {
        entry.child.node().map_or(1, |node| self.tallies[node].items)
    }

    /// Such a node grows downward when it is full. Each build fills it, so splitting it each time would send ever more
    /// entries up, and sink the rest of the tree.
    pub(super) fn heads_small_region(&self, node: usize) -> bool {
        self.tallies[node].items <= REGION / 2 && self.tallies[self.nodes[node].parent.node()].items > REGION
    }

    pub(super) fn count_arrival(&mut self, node: usize) {
        self.count(node, 1, ARRIVAL);
    }

    pub(super) fn count_departure(&mut self, node: usize) {
        self.count(node, -1, DEPARTURE);
    }

    fn count(&mut self, mut node: usize, items: i32, wear: u32) {
        self.state.recent_wear += wear as usize;
        let mut head = node;
        loop {
            let tally = &mut self.tallies[node];
            *tally = Tally { items: tally.items.wrapping_add_signed(items), wear: tally.wear.saturating_add(wear) };
            if tally.items <= REGION {
                head = node;
            }
            match self.nodes[node].parent {
                Slot::ROOT => break,
                parent => node = parent.node(),
            }
        }
        // A tree that is never maintained must not list without end.
        let has_room = self.worn.len() < self.nodes.len() / WIDTH + 1;
        if is_worn_region(self.tallies[head]) && has_room && self.worn.last() != Some(&(head as u32)) {
            self.worn.push(head as u32);
        }
    }

    /// Builds as much as the recent wear pays for. A region that is passed over is listed again at its next change.
    pub(super) fn mend_wear(&mut self) {
        let wear = std::mem::take(&mut self.state.recent_wear);
        if ITEMS_PER_WEAR * wear.saturating_sub(SLIGHT as usize) > self.state.len {
            self.rebuild();
            return self.release_spare_memory();
        }
        let mut built = 0;
        while let Some(head) = self.worn.pop() {
            // It may since have been mended, or its memory put to another use.
            let tally = self.tallies[head as usize];
            if built < ITEMS_PER_WEAR * wear && self.nodes[head as usize].len() > 0 && is_worn_region(tally) {
                built += tally.items as usize;
                self.rebuild_region(head as usize);
            }
        }
    }
}

fn is_worn_region(tally: Tally) -> bool {
    tally.items <= REGION && tally.wear > tally.items / 2 + SLIGHT
}
