//! Builds the tree from the top, by Wald's binned form of the surface area heuristic.

use super::node::{Entry, Extent, Node, WIDTH};
use super::tally::Tally;
use super::{MAX_DEPTH, Tree};
use arrayvec::ArrayVec;

const BINS: usize = 16;
/// Below this depth, groups are halved by count. The heuristic alone can peel items off one by one.
const FREE_DEPTH: usize = 12;

/// A run of the items being built.
#[derive(Clone, Copy)]
struct Group {
    first: usize,
    len: usize,
    extent: Extent,
}

impl Group {
    fn of(first: usize, items: &[Entry]) -> Self {
        Self { first, len: items.len(), extent: items.iter().fold(Extent::EMPTY, |all, item| all.union(item.extent())) }
    }
}

impl Tree {
    /// Builds the tree anew. Handles stay valid.
    pub(super) fn rebuild(&mut self) {
        let items = &mut self.scratch.entries;
        items.clear();
        items.reserve_exact(self.state.len);
        for node in self.nodes.iter() {
            items.extend(node.entries().filter(|entry| entry.child.node().is_err()));
        }
        self.build_whole();
    }

    /// Replaces all nodes by a tree of the scratch entries.
    pub(super) fn build_whole(&mut self) {
        self.nodes.clear();
        self.tallies.clear();
        self.free_nodes.clear();
        self.worn.clear();
        self.state.root = self.new_node() as u32;
        (self.state.depth, self.state.recent_wear, self.state.reinserted) = (1, 0, 0);
        self.build(self.state.root as usize, 1);
    }

    /// Builds anew all that is below `head`, which keeps its place and its box.
    pub(super) fn rebuild_region(&mut self, head: usize) {
        let (parent, first_freed) = (self.nodes[head].parent, self.free_nodes.len());
        self.scratch.entries.clear();
        let (mut node, mut next) = (head, first_freed);
        loop {
            for entry in std::mem::replace(&mut self.nodes[node], Node::EMPTY).entries() {
                match entry.child.node() {
                    Ok(child) => self.free_nodes.push(child as u32),
                    Err(_) => self.scratch.entries.push(entry),
                }
            }
            let Some(&below) = self.free_nodes.get(next) else { break };
            (node, next) = (below as usize, next + 1);
        }
        self.nodes[head].parent = parent;
        self.build(head, self.depth_of(head));
        if self.state.depth >= MAX_DEPTH {
            self.rebuild();
        }
    }

    /// Puts the scratch entries below `head`, an empty node at `head_depth`.
    fn build(&mut self, head: usize, head_depth: usize) {
        let mut items = std::mem::take(&mut self.scratch.entries);
        let mut pending = ArrayVec::<(usize, Group, usize), { MAX_DEPTH * WIDTH }>::new();
        pending.push((head, Group::of(0, &items), head_depth));
        while let Some((node, group, depth)) = pending.pop() {
            self.tallies[node] = Tally::unworn(group.len);
            self.state.depth = self.state.depth.max(depth);
            self.nodes[node].rest_girth = group.extent.girth();
            let parts = divide(&mut items, group, depth > FREE_DEPTH);
            let mut spare_lanes = WIDTH - parts.len();
            for part in parts {
                if part.len <= spare_lanes + 1 {
                    spare_lanes -= part.len.saturating_sub(1);
                    items[part.first..][..part.len].iter().for_each(|item| self.push(node, item));
                } else {
                    let child = self.new_node();
                    self.push(node, &Entry::node(child, part.extent));
                    pending.push((child, part, depth + 1));
                }
            }
        }
        self.scratch.entries = items;
    }
}

/// Parts a group into a node's worth of groups, smallest first.
fn divide(items: &mut [Entry], group: Group, by_count: bool) -> ArrayVec<Group, WIDTH> {
    let weight = |part: &Group| if by_count { part.len as f32 } else { (part.extent.area() + 1e-12) * part.len as f32 };
    let mut parts = ArrayVec::<Group, WIDTH>::new();
    parts.push(group);
    while !parts.is_full() {
        let large = parts.iter_mut().filter(|part| part.len > WIDTH);
        let Some(part) = large.max_by(|a, b| weight(a).total_cmp(&weight(b))) else { break };
        let items = &mut items[part.first..][..part.len];
        let halves = if by_count { None } else { bisect(items, part) };
        let (low, high) = halves.unwrap_or_else(|| halve(items, part));
        *part = low;
        parts.push(high);
    }
    parts.sort_unstable_by_key(|part| (part.len, part.first));
    parts
}

/// Parts a group where the heuristic costs least. `None` if its items' centres all fall in one bin.
fn bisect(items: &mut [Entry], group: &Group) -> Option<(Group, Group)> {
    let (axis, start, end) = widest_spread(items);
    let scale = BINS as f32 / (end - start);
    let bin = |item: &Entry| usize::from(((item.middle(axis) - start) * scale) as u8).min(BINS - 1);

    let mut bins = [(Extent::EMPTY, 0); BINS];
    for item in &*items {
        let (extent, count) = &mut bins[bin(item)];
        (*extent, *count) = (extent.union(item.extent()), *count + 1);
    }
    let mut above = [Extent::EMPTY; BINS + 1];
    for index in (1..BINS).rev() {
        above[index] = above[index + 1].union(bins[index].0);
    }

    // A node costs the same however full it is, so counts are rounded up to whole nodes.
    let cost = |extent: Extent, count: usize| (extent.area() + 1e-12) * count.div_ceil(WIDTH) as f32;
    let mut below = Group { len: 0, extent: Extent::EMPTY, ..*group };
    let (mut least, mut cut, mut low) = (f32::INFINITY, 0, below);
    for index in 1..BINS {
        below.extent = below.extent.union(bins[index - 1].0);
        below.len += bins[index - 1].1;
        let total = cost(below.extent, below.len) + cost(above[index], group.len - below.len);
        if total < least && 0 < below.len && below.len < group.len {
            (least, cut, low) = (total, index, below);
        }
    }
    (cut > 0).then(|| {
        partition(items, |item| bin(item) < cut);
        (low, Group { first: group.first + low.len, len: group.len - low.len, extent: above[cut] })
    })
}

/// Parts a group at its median, leaving whole nodes' worth in the first half.
fn halve(items: &mut [Entry], group: &Group) -> (Group, Group) {
    let (axis, ..) = widest_spread(items);
    let cut = (items.len() / 2).next_multiple_of(WIDTH);
    items.select_nth_unstable_by(cut, |a, b| a.middle(axis).total_cmp(&b.middle(axis)));
    (Group::of(group.first, &items[..cut]), Group::of(group.first + cut, &items[cut..]))
}

/// The axis along which the entries' `middle`s spread most, and their range on it.
pub(super) fn widest_spread(entries: &[Entry]) -> (usize, f32, f32) {
    let middles = entries.iter().map(|entry| entry.extent().middle());
    let spread = middles.fold(Extent::EMPTY, |all, middle| all.union(Extent { min: middle, max: middle }));
    let axis = (spread.max - spread.min).max_position();
    (axis, spread.min[axis], spread.max[axis])
}

/// Lomuto's partition, without a branch that could be mispredicted.
fn partition(items: &mut [Entry], is_low: impl Fn(&Entry) -> bool) {
    let mut low = 0;
    for index in 0..items.len() {
        let goes_low = is_low(&items[index]);
        items.swap(low, index);
        low += usize::from(goes_low);
    }
}
