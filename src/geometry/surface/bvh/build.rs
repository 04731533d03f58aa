//! Builds the hierarchy. Items are halved from the top, by Wald's binned form of the surface area heuristic, and the
//! halves are gathered into nodes from the bottom, where most nodes are and it matters most that they are full.

use super::item::Item;
use super::{Bvh, Node};
use crate::base::memory;
use crate::geometry::descent::{LEAF, boxes_between};
use crate::geometry::frame::Extent;
use crate::geometry::wide::Vec3x4;
use crate::math::Vec3A;
use arrayvec::ArrayVec;

const LEAF_SIZE: usize = 2;
/// After this many halvings items are split at the median, which bounds the depth whatever the input.
const BALANCED_DEPTH: usize = 36;
const BINS: usize = 16;

/// The boxes of leaves and nodes that have no parent yet, each with its child's number.
pub(super) type Siblings = ArrayVec<Item, 8>;

impl Bvh {
    /// Groups `items`, which must not be empty, into leaves of at most two. `make_leaf` numbers each.
    pub fn new(items: &mut [Item], make_leaf: &mut dyn FnMut(&[Item]) -> u32) -> Self {
        let mut nodes = Vec::new();
        let mut top = Vec::new();
        gather(&mut nodes, &mut top, items, 0, make_leaf);
        let root = add_node(&mut nodes, &top);
        memory::shrink(&mut nodes);
        Self { nodes, root: root.id, extent: Extent::between(root.min, root.max) }
    }
}

/// Adds up to eight `siblings`, which hold the items. What needs much stack is kept out of its frame, since it recurses.
fn gather(
    nodes: &mut Vec<Node>,
    siblings: &mut Vec<Item>,
    items: &mut [Item],
    depth: usize,
    make_leaf: &mut dyn FnMut(&[Item]) -> u32,
) {
    if items.len() <= LEAF_SIZE {
        return siblings.push(Item { id: LEAF | make_leaf(items), ..items.iter().fold(Item::EMPTY, Item::with) });
    }
    let middle = split(items, depth >= BALANCED_DEPTH);
    let mut starts = [0; 2];
    for (start, half) in starts.iter_mut().zip(<[_; 2]>::from(items.split_at_mut(middle))) {
        *start = siblings.len();
        gather(nodes, siblings, half, depth + 1, make_leaf);
    }
    if siblings.len() - starts[0] > 8 {
        adopt_halves(nodes, siblings, starts);
    }
}

/// Replaces each of the last two runs of `siblings` by a node, unless it is short.
#[inline(never)]
fn adopt_halves(nodes: &mut Vec<Node>, siblings: &mut Vec<Item>, [first, second]: [usize; 2]) {
    let mut joined = Siblings::new();
    for half in [&siblings[first..second], &siblings[second..]] {
        if half.len() > 2 { joined.push(add_node(nodes, half)) } else { joined.extend(half.iter().copied()) }
    }
    siblings.truncate(first);
    siblings.extend(joined);
}

pub(super) fn add_node(nodes: &mut Vec<Node>, siblings: &[Item]) -> Item {
    let lanes: [Item; 8] = std::array::from_fn(|lane| siblings.get(lane).copied().unwrap_or(Item::EMPTY));
    let boxes = [0, 4].map(|first| {
        let four = [0, 1, 2, 3].map(|lane| lanes[first + lane]);
        boxes_between(Vec3x4::new(four.map(|item| item.min)), Vec3x4::new(four.map(|item| item.max)))
    });
    let faces = std::array::from_fn(|face| boxes.map(|four| four[face / 3][face % 3]));
    let leaves = (0..8).map(|lane| u32::from(lanes[lane].id & LEAF != 0) << lane).sum();
    memory::push(nodes, Node { faces, children: lanes.map(|item| item.id), leaves });
    Item { id: nodes.len() as u32 - 1, ..siblings.iter().fold(Item::EMPTY, Item::with) }
}

/// Reorders `items` into two groups, neither empty, and gives the size of the first.
#[inline(never)]
fn split(items: &mut [Item], is_balanced: bool) -> usize {
    let middles = Item::around(0, items.iter().map(Item::middle));
    let size = middles.max - middles.min;
    let (axis, count) = match cheapest_cut(items, &middles).filter(|_| !is_balanced) {
        // Whole leaves on one side keep the leaves full.
        Some((axis, count)) if count > LEAF_SIZE => (axis, count / LEAF_SIZE * LEAF_SIZE),
        Some(cut) if items.len() > 4 * LEAF_SIZE => cut,
        _ => (size.max_position(), (items.len() / 2).next_multiple_of(LEAF_SIZE)),
    };
    let key = |item: &Item| item.middle()[axis];
    items.select_nth_unstable_by(count, |a, b| key(a).total_cmp(&key(b)).then(a.id.cmp(&b.id)));
    count
}

/// The axis and the count of items below the cut that the surface area heuristic prefers.
fn cheapest_cut(items: &[Item], middles: &Item) -> Option<(usize, usize)> {
    if items.len() <= BINS {
        return None;
    }
    let scale = BINS as f32 / (middles.max - middles.min).max(Vec3A::splat(1e-20));
    let mut bins = [[(Item::EMPTY, 0); BINS]; 3];
    for item in items {
        for (bins, place) in bins.iter_mut().zip(((item.middle() - middles.min) * scale).to_array()) {
            let bin = &mut bins[(place as usize).min(BINS - 1)];
            *bin = (bin.0.with(item), bin.1 + 1);
        }
    }
    let join = |all: &mut (Item, usize), bin: &(Item, usize)| {
        *all = (all.0.with(&bin.0), all.1 + bin.1);
        Some((all.0.area() * all.1 as f32, all.1))
    };
    let mut best = (f32::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let above: ArrayVec<_, BINS> = bins[1..].iter().rev().scan((Item::EMPTY, 0), join).collect();
        for (below, above) in bins.iter().scan((Item::EMPTY, 0), join).zip(above.iter().rev()) {
            if below.1 > 0 && above.1 > 0 && below.0 + above.0 < best.0 {
                best = (below.0 + above.0, Some((axis, below.1)));
            }
        }
    }
    best.1
}
