//! Triangle meshes, cleaned of what exporters leave in them.

mod saving;

use super::bvh::{Bvh, Item};
use super::pack::{Pack, SHARP, bend_between};
use super::quads::{Side, pair_up, sorted_sides};
use crate::base::memory;
use crate::geometry::convex::triangle_normal;
use crate::geometry::descent::{Faces, LEAF, Nodes};
use crate::geometry::error::{ShapeError, check_count, check_points, invalid};
use crate::math::gather::prefetch;
use crate::math::{NONE, Real, Vec3A};
use foldhash::{HashMap, HashSet};
use glam::Vec3;

pub(crate) const MAX_MESH_TRIANGLES: usize = 1 << 24;
pub(crate) const MAX_MESH_VERTICES: usize = 3 * MAX_MESH_TRIANGLES;

/// Twice a triangle's area must be over this share of its longest side squared, and over these square metres.
const LEAST_AREA: [f32; 2] = [1e-6, 1e-14];

/// The orders that a triangle's corners can be in.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

#[derive(Debug)]
pub(super) struct Mesh {
    pub packs: Vec<Pack>,
    pub bvh: Bvh,
    /// For each of the host's triangles, its pack, then two bits for its lane, and three for the place in `ORDERS` that
    /// gives the host's order of corners; `NONE` if it was dropped.
    slots: Vec<u32>,
}

/// A triangle that is kept: the host's number for it, and its welded vertices.
pub(crate) type Kept = (u32, [u32; 3]);

impl Mesh {
    pub fn new(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, ShapeError> {
        let kept = clean(vertices, triangles)?;
        let sides = sorted_sides(kept.iter().map(|kept| kept.1));
        let bends = vertex_bends(vertices, &sides);
        let corners = |ids: [u32; 3]| ids.map(|id| Vec3A::from(vertices[id as usize]));
        let mut items = pair_up(&sides, |side| Item::around(0, corners([side.tip, side.ends[0], side.ends[1]])));
        let (mut packs, mut slots) = (Vec::new(), memory::filled(NONE, triangles.len()));
        let bvh = Bvh::new(&mut items, &mut |group| {
            let (leaf, mut pack) = (packs.len() as u32, Pack::default());
            let halves = |(quad, item): (usize, &Item)| {
                (2 * quad..).zip(&sides[item.id as usize / 2..][..1 + item.id as usize % 2])
            };
            for (lane, side) in group.iter().enumerate().flat_map(halves) {
                let ((part, given), ids) =
                    (kept[side.triangle as usize], [side.tip, side.ends[lane % 2], side.ends[1 - lane % 2]]);
                pack.set(lane, corners(ids), part, ids.map(|id| bends[id as usize]).into_iter().fold(0, u8::max));
                let order = ORDERS.iter().position(|order| order.map(|at| ids[at]) == given).unwrap_or(0);
                slots[part as usize] = slot(leaf, lane, order);
            }
            memory::push(&mut packs, pack);
            leaf
        });
        memory::shrink(&mut packs);
        Ok(Self { packs, bvh, slots })
    }

    pub fn triangle_count(&self) -> usize {
        self.slots.len()
    }

    pub fn triangle(&self, part: u32) -> Option<[Vec3A; 3]> {
        let slot = *self.slots.get(part as usize)? as usize;
        let corners = self.packs.get(slot >> 5)?.triangle(slot >> 3 & 3);
        Some(ORDERS[slot & 7].map(|at| corners[at]))
    }
}

#[inline(always)]
fn slot(leaf: u32, lane: usize, order: usize) -> u32 {
    leaf << 5 | (lane << 3 | order) as u32
}

impl Nodes for Mesh {
    #[inline(always)]
    fn root(&self) -> u32 {
        self.bvh.root
    }

    #[inline(always)]
    fn node(&self, index: u32) -> (&Faces, &[u32; 8]) {
        let node = &self.bvh.nodes[index as usize];
        prefetch(&node.children);
        (&node.faces, &node.children)
    }

    #[inline(always)]
    fn prefetch(&self, child: u32) {
        prefetch(self.packs.as_ptr().wrapping_add(child.saturating_sub(LEAF) as usize));
    }
}

/// Checks a mesh, welds equal vertices, and drops the triangles that repeat another or have no area.
pub(crate) fn clean(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Vec<Kept>, ShapeError> {
    check_count("vertex_count", vertices.len(), MAX_MESH_VERTICES)?;
    check_count("triangle_count", triangles.len(), MAX_MESH_TRIANGLES)?;
    if triangles.is_empty() {
        return invalid("triangle_count is 0");
    }
    check_points("vertices", vertices)?;
    let ids = triangles.as_flattened();
    if let Some(at) = ids.iter().position(|&id| id as usize >= vertices.len()) {
        return invalid(format!("indices[{at}] is {}, out of range for {} vertices", ids[at], vertices.len()));
    }
    // Adding zero turns -0 into 0.
    let (mut firsts, bits) = (HashMap::default(), |vertex: &Vec3| (vertex + 0.0).to_array().map(f32::to_bits));
    let weld = |(id, vertex)| {
        memory::make_room(&mut firsts, 1);
        *firsts.entry(bits(vertex)).or_insert(id)
    };
    let (welded, mut seen) = (memory::collect((0..).zip(vertices).map(weld)), HashSet::default());
    memory::make_room(&mut seen, triangles.len());
    let is_kept = |&(_, mut ids): &Kept| {
        // In the host's order, which a saved mesh keeps, so that rounding drops the same slivers when it is loaded.
        let corners = ids.map(|id| vertices[id as usize]);
        ids.sort_unstable();
        has_area(corners) && seen.insert(ids)
    };
    let kept =
        memory::collect((0..).zip(triangles.iter().map(|ids| ids.map(|id| welded[id as usize]))).filter(is_kept));
    if kept.is_empty() {
        return invalid("indices give only triangles of zero area");
    }
    Ok(kept)
}

/// Whether a triangle is wide enough for its normal to be more than rounding.
fn has_area([a, b, c]: [Vec3; 3]) -> bool {
    let longest_squared = a.distance_squared(b).fmax(b.distance_squared(c)).fmax(c.distance_squared(a));
    (b - a).cross(c - a).length() > (LEAST_AREA[0] * longest_squared).fmax(LEAST_AREA[1])
}

/// For each vertex, the greatest bend at the edges that meet there.
fn vertex_bends(vertices: &[Vec3], sides: &[Side]) -> Vec<u8> {
    let normal = |Side { ends: [a, b], tip, .. }| triangle_normal(&[a, b, tip].map(|id| vertices[id as usize].into()));
    let mut bends = memory::filled(0, vertices.len());
    for sharers in sides.chunk_by(|a, b| a.ends == b.ends) {
        let bend = if let &[one, other] = sharers { bend_between(normal(one), -normal(other)) } else { SHARP };
        for end in sharers[0].ends {
            bends[end as usize] = bend.max(bends[end as usize]);
        }
    }
    bends
}
