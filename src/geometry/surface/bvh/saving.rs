//! The hierarchy's caches: the children of each node.

use super::Bvh;
use super::build::{Siblings, add_node};
use super::item::Item;
use crate::base::memory;
use crate::geometry::descent::{LEAF, MAX_DEPTH};
use crate::geometry::error::{ShapeError, invalid};
use crate::geometry::frame::Extent;
use crate::geometry::packed::{Caches, Packable, write_list};
use crate::math::NONE;
use glam::Vec3;

impl Bvh {
    pub fn write_caches(&self, caches: &mut Vec<u8>) {
        write_list(caches, self.nodes.iter().map(|node| node.children));
        [self.extent.centre, self.extent.half].map(Vec3::from).pack(caches);
    }

    /// Every leaf and every node but the last must have one parent, which comes after it. `around` gives a leaf's box.
    pub fn load(caches: &mut Caches, leaf_count: usize, around: impl Fn(usize) -> Item) -> Result<Self, ShapeError> {
        let (links, [centre, half]) = (caches.list::<[u32; 8]>()?, caches.item::<[Vec3; 2]>()?);
        let refuse = || invalid("a mesh's cached tree is wrongly linked");
        if !(1..=leaf_count).contains(&links.len()) {
            return refuse();
        }
        // For each node that has no parent yet, its box and the most nodes on a path down from it.
        let mut orphans: Vec<Option<(Item, usize)>> = memory::list(links.len());
        let (mut nodes, mut has_parent) = (memory::list(links.len()), memory::filled(false, leaf_count));
        for children in links.iter() {
            let (mut siblings, mut below) = (Siblings::new(), 0);
            for child in children.into_iter().filter(|&child| child != NONE) {
                let at = (child & !LEAF) as usize;
                let found = if child & LEAF == 0 {
                    orphans.get_mut(at).and_then(Option::take)
                } else {
                    let is_new = has_parent.get_mut(at).is_some_and(|has| !std::mem::replace(has, true));
                    is_new.then(|| (around(at).named(child), 0))
                };
                let Some((item, depth)) = found else { return refuse() };
                siblings.push(item);
                below = depth.max(below);
            }
            if siblings.is_empty() || below == MAX_DEPTH {
                return refuse();
            }
            orphans.push(Some((add_node(&mut nodes, &siblings), below + 1)));
        }
        let Some(Some((root, _))) = orphans.pop() else { return refuse() };
        // The cached extent is kept for the signs of its zeros, which depend on the order that the boxes were joined in.
        let (extent, whole) =
            (Extent { centre: centre.into(), half: half.into() }, Extent::between(root.min, root.max));
        let is_whole = (extent.centre, extent.half) == (whole.centre, whole.half);
        if !is_whole || has_parent.contains(&false) || orphans.iter().any(Option::is_some) {
            return refuse();
        }
        Ok(Self { nodes, root: root.id, extent })
    }
}
