//! The walk through an eight-way tree that takes the nearest boxes first.
//!
//! The order in which a node's boxes are met is too erratic to branch on. So its eight distances stay in lanes, go on
//! the stack whole, and give up their least one at a time.

mod search;

pub(super) use search::{Along, Around, Boxes, Faces, Search, Within, boxes_between};

use crate::math::NONE;
use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, u32x8};
use search::{FARTHEST, MISSED, NEAREST};

/// Set in a child that is not a node. An unused lane's child is `NONE`.
pub(super) const LEAF: u32 = 1 << 31;
/// The most nodes on a path from the root.
pub(super) const MAX_DEPTH: usize = 64;

/// A tree, as the walk sees it.
pub(super) trait Nodes {
    fn root(&self) -> u32;

    fn node(&self, index: u32) -> (&Faces, &[u32; 8]);

    /// Starts to load a child that may be wanted soon.
    fn prefetch(&self, child: u32);
}

/// Visits the leaves that `search` meets, roughly in order, up to the distance that `visit` last returned.
#[inline(always)]
pub(super) fn nearest_first(nodes: &impl Nodes, search: &impl Search, limit: f32, visit: impl FnMut(u32) -> f32) {
    // The walk waits on each node in turn, so wider instructions do not speed it up.
    #[cfg(target_arch = "x86_64")]
    walk(Level::baseline().as_sse2().expect("every x86-64 has SSE2"), nodes, search, limit, visit);
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(Level::baseline(), simd => walk(simd, nodes, search, limit, visit));
}

#[inline(always)]
fn walk<S: Simd>(simd: S, nodes: &impl Nodes, search: &impl Search, limit: f32, mut visit: impl FnMut(u32) -> f32) {
    let (search, mut stack, mut limit) = (*search, ArrayVec::<_, MAX_DEPTH>::new(), greatest_key(limit));
    let (faces, mut children) = nodes.node(nodes.root());
    let mut keys = keys_of(simd, &search, faces);
    loop {
        let wanted = keys.simd_le(limit).to_bitmask() as u32;
        if wanted == 0 {
            let Some(above) = stack.pop() else { return };
            (keys, children) = above;
            continue;
        }
        let mut child = children[wanted.trailing_zeros() as usize % 8];
        if wanted & (wanted - 1) == 0 {
            keys = f32x8::splat(simd, MISSED);
        } else {
            nodes.prefetch(child);
            nodes.prefetch(children[wanted.ilog2() as usize % 8]);
            let least = keys.reduce_min();
            child = children[least.to_bits() as usize % 8];
            keys = keys.simd_eq(least).select(f32x8::splat(simd, MISSED), keys);
            if child & LEAF == 0 {
                stack.push((keys, children));
            }
        }
        if child & LEAF == 0 {
            let node = nodes.node(child);
            (keys, children) = (keys_of(simd, &search, node.0), node.1);
        } else if child != NONE {
            limit = greatest_key(visit(child & !LEAF));
        }
    }
}

/// A *key* is a distance with its lane in the lowest three bits.
#[inline(always)]
fn keys_of<S: Simd>(simd: S, search: &impl Search, faces: &Faces) -> f32x8<S> {
    let distances: u32x8<S> = search.eight(simd, faces).bitcast();
    (distances & !7 | u32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7])).bitcast()
}

/// Of the distances up to `limit`. Nothing is within a negative one.
#[inline(always)]
fn greatest_key(limit: f32) -> f32 {
    if limit < 0.0 { limit } else { f32::from_bits(limit.clamp(NEAREST, FARTHEST).to_bits() | 7) }
}
