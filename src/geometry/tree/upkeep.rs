//! Refitting after moves, and repairs that the moves pay for.

use super::node::{Entry, Node, Slot, WIDTH};
use super::wear::REGION;
use super::{BUILD_PRICE, MAX_DEPTH, Tree};
use crate::math::{Real, Vec3A};
use arrayvec::ArrayVec;

/// The moves that pay for re-inserting one item.
const REINSERT_PRICE: isize = 16;
/// A node whose girth has grown by this factor is repaired when there is credit.
const STRETCHED: f32 = 1.3;
/// Growth that would soon cost queries more than any repair, as when items are teleported. Credit is not waited for.
const TORN: f32 = 4.0;

impl Tree {
    /// Refits what `update_deferred` touched, and rebuilds where changes have worn the tree. Its cost
    /// follows the number of changes, and is nothing without any.
    pub fn maintain(&mut self) {
        self.endless.iter_mut().for_each(|endless| endless.maintain());
        let len = self.state.len;
        self.state.credit = self.state.credit.min(BUILD_PRICE * (len + 256) as isize);
        if self.nodes.get(self.state.root as usize).is_some_and(|root| root.is_dirty) {
            self.refit();
            self.repair();
        }
        // In a swarm the regions themselves run into each other, and its moves cost about as much as a build.
        if std::mem::take(&mut self.state.recent_moves).min(self.state.reinserted) > len / 8 + WIDTH {
            self.rebuild();
        }
        if self.state.recent_wear > 0 {
            self.mend_wear();
            self.fill_holes();
        }
    }

    /// Fits the box of each dirty node, children first, and lists those that have stretched.
    fn refit(&mut self) {
        self.scratch.stretched.clear();
        let (mut node, mut next_lane) = (self.state.root as usize, 0);
        loop {
            let mut children = self.nodes[node].children[next_lane..].iter().filter_map(|child| child.node().ok());
            if let Some(child) = children.find(|&child| self.nodes[child].is_dirty) {
                (node, next_lane) = (child, 0);
                continue;
            }
            let done = &mut self.nodes[node];
            done.is_dirty = false;
            let (parent, extent) = (done.parent, done.extent());
            if parent == Slot::ROOT {
                return;
            }
            done.rest_girth = done.rest_girth.fmin(extent.girth());
            if extent.girth() > STRETCHED * done.rest_girth {
                self.scratch.stretched.push(node as u32);
            }
            (node, next_lane) = (parent.node(), parent.lane() + 1);
            self.nodes[node].set_extent(parent.lane(), extent);
        }
    }

    /// Mends the stretched nodes one by one if they are few, and by a new build if not.
    fn repair(&mut self) {
        let stretched = std::mem::take(&mut self.scratch.stretched);
        let many = (self.nodes.len() - self.free_nodes.len()) / 16 + 1;
        let price = BUILD_PRICE * self.state.len as isize;
        let torn = stretched.iter().filter(|&&node| self.has_grown(node as usize, TORN)).count();
        if torn > many || stretched.len() > many && self.state.credit >= price {
            self.state.credit = (self.state.credit - price).max(0);
            self.rebuild();
        } else {
            for &node in &stretched {
                let has_credit = stretched.len() <= many && self.state.credit > 0;
                // Earlier repairs may have mended the node, or put its memory to another use.
                if (has_credit || torn > 0) && self.has_grown(node as usize, if has_credit { STRETCHED } else { TORN })
                {
                    self.reinsert_stray(node as usize);
                }
            }
            self.state.credit = self.state.credit.max(-price);
        }
        self.scratch.stretched = stretched;
    }

    fn has_grown(&self, node: usize, factor: f32) -> bool {
        let has_grown = |node: &Node| node.extent().girth() > factor * node.rest_girth;
        self.nodes.get(node).is_some_and(|node| node.parent != Slot::ROOT && has_grown(node))
    }

    /// Re-inserts the items of the entry that lies farthest from the node's others, or a region's worth of them.
    fn reinsert_stray(&mut self, index: usize) {
        let node = &mut self.nodes[index];
        // Growth that this does not undo becomes the norm by and by, as when everything spreads out.
        node.rest_girth = (1.25 * node.rest_girth).fmax(node.extent().girth() / (2.0 * TORN));
        let mut stray = farthest_entry(node);
        while let Some(large) = stray.filter(|stray| self.items_in(stray) > REGION) {
            stray = farthest_entry(&self.nodes[large.child.0 as usize]);
        }

        let mut items = std::mem::take(&mut self.scratch.entries);
        items.clear();
        let mut pending: ArrayVec<Entry, { MAX_DEPTH * WIDTH }> = stray.into_iter().collect();
        while let Some(entry) = pending.pop() {
            match entry.child.node() {
                Ok(node) => pending.extend(self.nodes[node].entries()),
                Err(_) => items.push(entry),
            }
        }
        items.iter().for_each(|item| _ = self.detach(item.handle));
        items.iter().for_each(|item| self.attach(*item));
        self.state.reinserted += items.len();
        self.state.credit -= REINSERT_PRICE * items.len() as isize;
        self.scratch.entries = items;
    }
}

fn farthest_entry(node: &Node) -> Option<Entry> {
    let mean = node.entries().map(|entry| entry.extent().middle()).sum::<Vec3A>() / f32::from(node.count);
    let distance = |entry: &Entry| entry.extent().middle().distance_squared(mean);
    node.entries().max_by(|a, b| distance(a).total_cmp(&distance(b)))
}
