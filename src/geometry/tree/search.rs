//! Queries. None allocates, and each may start another from its callback.

use super::node::{Child, WIDTH};
use super::{MAX_DEPTH, Tree};
use crate::geometry::descent::{self, Along, Around, Faces, Nodes, Search, Within};
use crate::geometry::frame::Extent;
use crate::geometry::wide::set_bits;
use crate::math::gather::prefetch;
use crate::math::{Bounds, Vec3A};
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

const STACK: usize = MAX_DEPTH * WIDTH;
const _: () = assert!(MAX_DEPTH <= descent::MAX_DEPTH);

impl Tree {
    /// Calls `visit(item)` for each item whose bounds overlap `bounds`.
    #[inline]
    pub fn query(&self, bounds: &Bounds, mut visit: impl FnMut(u32)) {
        let search = Within::new(bounds.min.into(), bounds.max.into());
        let mut pending = ArrayVec::<u32, STACK>::new();
        for part in self.parts() {
            let mut next = part.nodes.get(part.state.root as usize);
            while let Some(node) = next {
                for lane in set_bits(search.overlaps_of_eight(&node.faces) & node.used()) {
                    match node.children[lane % WIDTH].node() {
                        Ok(child) => pending.push(child as u32),
                        Err(item) => visit(item),
                    }
                }
                next = pending.pop().map(|node| &part.nodes[node as usize]);
            }
        }
    }

    /// Moves a box of `half_extents` (zero for a ray) from `origin` by `translation` times `limit`, and calls
    /// `visit(item)` for what it may hit, roughly nearest first. `visit` returns the new limit; a negative one stops.
    #[inline]
    pub fn cast(
        &self,
        origin: DVec3,
        translation: Vec3,
        half_extents: Vec3,
        limit: f32,
        visit: impl FnMut(u32) -> f32,
    ) {
        self.nearest_first(|| Along::new(enclose(origin, half_extents), translation.into()), limit, visit);
    }

    /// `cast` of a box along the whole of its move.
    #[inline]
    pub fn cast_box(&self, (bounds, travel): (Bounds, Vec3), mut visit: impl FnMut(u32)) {
        let (origin, half) = ((bounds.min.as_dvec3() + bounds.max.as_dvec3()) * 0.5, (bounds.max - bounds.min) * 0.5);
        self.cast(origin, travel, half, 1.0, |item| {
            visit(item);
            1.0
        });
    }

    /// Calls `visit(item)` for each item whose bounds come within `radius` of `point`, roughly nearest first. `visit`
    /// returns the new radius; a negative one stops.
    #[inline]
    pub fn nearest(&self, point: DVec3, radius: f32, mut visit: impl FnMut(u32) -> f32) {
        let squared = |radius: f32| if radius < 0.0 { -1.0 } else { radius * radius };
        let search = || Around { start: enclose(point, Vec3::ZERO), scale: Vec3A::ONE };
        self.nearest_first(search, squared(radius), |item| squared(visit(item)));
    }

    /// The search is not made for an empty tree.
    #[inline(always)]
    fn nearest_first<S: Search>(&self, search: impl Fn() -> S, mut limit: f32, mut visit: impl FnMut(u32) -> f32) {
        for part in self.parts() {
            if part.state.len > 0 {
                descent::nearest_first(
                    part,
                    &search(),
                    limit,
                    #[inline(always)]
                    |item| {
                        limit = visit(item);
                        limit
                    },
                );
            }
        }
    }
}

impl Nodes for Tree {
    #[inline(always)]
    fn root(&self) -> u32 {
        self.state.root
    }

    #[inline(always)]
    fn node(&self, index: u32) -> (&Faces, &[u32; WIDTH]) {
        let node = &self.nodes[index as usize];
        prefetch(&node.children[WIDTH - 1]);
        (&node.faces, bytemuck::cast_ref(&node.children))
    }

    #[inline(always)]
    fn prefetch(&self, child: u32) {
        prefetch(self.nodes.as_ptr().wrapping_add(Child(child).node().unwrap_or(0)).cast::<[u8; 256]>());
    }
}

/// A box whose corners hold those of the given one, however they are rounded. It is never flat.
#[inline(always)]
fn enclose(centre: DVec3, half: Vec3) -> Extent {
    let (centre, half) = (Vec3A::from_dvec3(centre), Vec3A::from(half));
    Extent { centre, half: half + 1e-9 + (centre.abs() + half) * (1.5 * f32::EPSILON) }
}
