//! A fixed four-way bounding-volume hierarchy over the triangles of a surface.

use crate::geometry::frame::Extent;
use crate::geometry::wide::{Vec3x4, set_bits};
use arrayvec::ArrayVec;
use glam::{Vec3A, Vec4};

/// Set in a child that is a leaf's number, not a node's.
const LEAF: u32 = 1 << 31;
/// Below this depth nodes split at the median, which bounds the depth whatever the input.
const BALANCED_DEPTH: usize = 24;
/// Three for each level of the deepest hierarchy.
const STACK: usize = 128;
const BINS: usize = 16;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
struct Node {
    /// The children's least corners, then their greatest, by axis. An unused child's box is inside out.
    sides: [[Vec4; 3]; 2],
    children: [u32; 4],
    /// A bit for each child that is a leaf.
    leaves: u32,
}

impl Node {
    #[inline]
    fn corners(&self) -> [Vec3x4; 2] {
        self.sides.map(|[x, y, z]| Vec3x4 { x, y, z })
    }
}

/// Something to sort into the hierarchy.
#[derive(Clone, Copy)]
pub(super) struct Item {
    min: Vec3A,
    max: Vec3A,
    pub id: u32,
}

impl Item {
    const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY, id: 0 };

    pub fn around(id: u32, points: impl IntoIterator<Item = Vec3A>) -> Self {
        points.into_iter().fold(Self { id, ..Self::EMPTY }, |all, point| all.with(&Self { min: point, max: point, id }))
    }

    fn with(self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max), id: self.id }
    }

    fn middle(&self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    fn area(&self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

#[derive(Debug)]
pub(super) struct Bvh {
    nodes: Vec<Node>,
    pub extent: Extent,
}

impl Bvh {
    /// Groups `items`, which must not be empty, into leaves of at most `leaf_size`. `make_leaf` numbers each.
    pub fn new(items: &mut [Item], leaf_size: usize, make_leaf: &mut dyn FnMut(&[Item]) -> u32) -> Self {
        let all = items.iter().fold(Item::EMPTY, Item::with);
        let mut bvh = Self { nodes: Vec::new(), extent: Extent::between(all.min, all.max) };
        bvh.add_node(items, 0, leaf_size, make_leaf);
        bvh.nodes.shrink_to_fit();
        bvh
    }

    fn add_node(
        &mut self,
        items: &mut [Item],
        depth: usize,
        leaf_size: usize,
        make_leaf: &mut dyn FnMut(&[Item]) -> u32,
    ) -> u32 {
        let mut groups = ArrayVec::<&mut [Item], 4>::new();
        groups.push(items);
        while !groups.is_full() {
            groups.sort_by_key(|group| group.len());
            let Some(largest) = groups.pop() else { break };
            if largest.len() <= leaf_size {
                groups.push(largest);
                break;
            }
            let middle = split(largest, leaf_size, depth >= BALANCED_DEPTH);
            groups.extend(<[_; 2]>::from(largest.split_at_mut(middle)));
        }
        let bounds: [Item; 4] = std::array::from_fn(|lane| {
            groups.get(lane).map_or(Item::EMPTY, |group| group.iter().fold(Item::EMPTY, Item::with))
        });
        let sides = [bounds.map(|item| item.min), bounds.map(|item| item.max)].map(Vec3x4::new);
        let index = self.nodes.len();
        self.nodes.push(Node { sides: sides.map(|side| [side.x, side.y, side.z]), children: [0; 4], leaves: 0 });
        for (lane, group) in groups.into_iter().enumerate() {
            let is_leaf = group.len() <= leaf_size;
            let child =
                if is_leaf { LEAF | make_leaf(group) } else { self.add_node(group, depth + 1, leaf_size, make_leaf) };
            self.nodes[index].children[lane] = child;
            self.nodes[index].leaves |= u32::from(is_leaf) << lane;
        }
        index as u32
    }

    /// Calls `visit` for each leaf whose box overlaps the given one, which must be finite.
    #[inline]
    pub fn overlapping(&self, min: &Vec3x4, max: &Vec3x4, mut visit: impl FnMut(u32)) {
        const BATCH: usize = 32;
        let (mut stack, mut leaves) = ([0; STACK], [0; BATCH]);
        let (mut depth, mut found) = (1, 0);
        while depth > 0 {
            // Which children overlap is too erratic to branch on, so all are written and only the counts differ.
            while depth > 0 && found <= BATCH - 4 {
                depth -= 1;
                let node = &self.nodes[stack[depth % STACK] as usize];
                let [low, high] = node.corners();
                let hits = low.at_most(max) & min.at_most(&high);
                for (lane, child) in node.children.into_iter().enumerate() {
                    (stack[depth % STACK], leaves[found % BATCH]) = (child, child & !LEAF);
                    depth += ((hits & !node.leaves) >> lane & 1) as usize;
                    found += ((hits & node.leaves) >> lane & 1) as usize;
                }
            }
            leaves[..std::mem::take(&mut found)].iter().for_each(|&leaf| visit(leaf));
        }
    }

    /// Visits the leaves that a box of `half` extents meets on its way, roughly in order, up to the fraction that
    /// `visit` last returned.
    #[inline]
    pub fn along(&self, origin: Vec3A, travel: Vec3A, half: Vec3A, limit: f32, visit: impl FnMut(u32) -> f32) {
        let rounding =
            (origin.abs() + self.extent.centre.abs() + self.extent.half).max_element() * (4.0 * f32::EPSILON);
        let (lead, signs) = ((half + rounding).copysign(travel), travel.is_negative_bitmask() as usize);
        let rate = travel.abs().max(Vec3A::splat(1e-20)).copysign(travel).recip();
        let [front, back, rate] = [origin + lead, origin - lead, rate].map(|vector| vector.to_array().map(Vec4::splat));
        let entry = |node: &Node| {
            let enter = |axis: usize| (node.sides[signs >> axis & 1][axis] - front[axis]) * rate[axis];
            let leave = |axis: usize| (node.sides[!signs >> axis & 1][axis] - back[axis]) * rate[axis];
            (enter(0).max(enter(1)).max(enter(2).max(Vec4::ZERO)), leave(0).min(leave(1)).min(leave(2)))
        };
        self.nearest_first(limit, entry, visit);
    }

    /// Visits the leaves near `point`, with distances stretched by `scale`, up to the squared distance that `visit`
    /// last returned.
    pub fn around(&self, point: Vec3A, scale: Vec3A, limit: f32, visit: impl FnMut(u32) -> f32) {
        let (point, scale) = (Vec3x4::splat(point), Vec3x4::splat(scale));
        let distance = |node: &Node| {
            let [low, high] = node.corners();
            let way = (low - point).max(&(point - high)).max(&Vec3x4::default()).times(&scale);
            (way.dot(&way), Vec4::MAX)
        };
        self.nearest_first(limit, distance, visit);
    }

    /// `measure` gives each child's key, and a bound that the key must not exceed.
    #[inline(always)]
    fn nearest_first(
        &self,
        mut limit: f32,
        measure: impl Fn(&Node) -> (Vec4, Vec4),
        mut visit: impl FnMut(u32) -> f32,
    ) {
        let mut stack = ArrayVec::<(f32, u32), STACK>::new();
        let mut child = 0;
        loop {
            if child & LEAF != 0 {
                limit = visit(child & !LEAF);
            } else {
                let node = &self.nodes[child as usize];
                let (keys, bounds) = measure(node);
                let hits = (keys.cmple(bounds) & keys.cmple(Vec4::splat(limit))).bitmask();
                let mut hits = set_bits(hits).map(|lane| (keys.as_ref()[lane & 3], node.children[lane & 3]));
                if let Some(mut nearest) = hits.next() {
                    for hit in hits {
                        stack.push(if hit.0 < nearest.0 { std::mem::replace(&mut nearest, hit) } else { hit });
                    }
                    child = nearest.1;
                    continue;
                }
            }
            let Some(next) = std::iter::from_fn(|| stack.pop()).find(|next| next.0 <= limit) else { return };
            child = next.1;
        }
    }
}

/// Reorders `items` into two groups, neither empty, and gives the size of the first.
fn split(items: &mut [Item], leaf_size: usize, is_balanced: bool) -> usize {
    let middles = Item::around(0, items.iter().map(Item::middle));
    let size = middles.max - middles.min;
    let (axis, count) = match cheapest_cut(items, &middles).filter(|_| !is_balanced) {
        // Whole leaves on one side keep the leaves full.
        Some((axis, count)) if count > leaf_size => (axis, count / leaf_size * leaf_size),
        Some(cut) if items.len() > 4 * leaf_size => cut,
        _ => (size.max_position(), (items.len() / 2).next_multiple_of(leaf_size)),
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
