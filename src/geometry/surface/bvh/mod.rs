//! A fixed eight-way bounding-volume hierarchy over the triangles of a mesh.

mod build;
mod item;
mod saving;

pub(super) use item::Item;

use crate::geometry::descent::{Faces, LEAF, MAX_DEPTH, Within};
use crate::geometry::frame::Extent;
use crate::geometry::wide::set_bits;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// An unused child's box is inside out.
    pub faces: Faces,
    pub children: [u32; 8],
    /// A bit for each child that is a leaf.
    leaves: u32,
}

#[derive(Debug)]
pub(super) struct Bvh {
    pub nodes: Vec<Node>,
    pub root: u32,
    pub extent: Extent,
}

impl Bvh {
    /// Calls `visit` for each leaf whose box overlaps the search's.
    #[inline]
    pub fn overlapping(&self, search: &Within, mut visit: impl FnMut(u32)) {
        // An entry is a node's number, above a bit for each child that is still to be opened. It is always written,
        // and only the depth differs, since which children overlap is too erratic to branch on.
        let (mut stack, mut depth, mut at) = ([0; MAX_DEPTH], 0, self.root);
        loop {
            let node = &self.nodes[at as usize];
            let hits = search.overlaps_of_eight(&node.faces);
            let inner = hits & !node.leaves;
            set_bits(hits & node.leaves).for_each(|lane| visit(node.children[lane & 7] & !LEAF));
            stack[depth % MAX_DEPTH] = at << 8 | inner;
            depth += usize::from(inner != 0);
            if depth == 0 {
                return;
            }
            let top = &mut stack[(depth - 1) % MAX_DEPTH];
            at = self.nodes[*top as usize >> 8].children[top.trailing_zeros() as usize & 7];
            *top &= *top - 1;
            depth -= usize::from(*top & 0xff == 0);
        }
    }
}
