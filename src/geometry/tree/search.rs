//! Queries. None allocates, and each may start another from its callback.

use super::node::{Child, Node, WIDTH};
use super::{MAX_DEPTH, Tree};
use crate::math::Bounds;
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3, Vec4};

const STACK: usize = MAX_DEPTH * WIDTH;
/// Makes up for the rounding of a few operations, so that a graze is never a miss.
const ROUND_DOWN: f32 = 1.0 - 8.0 * f32::EPSILON;

impl Tree {
    /// Calls `visit(item)` for each item whose bounds overlap `bounds`.
    #[inline]
    pub fn query(&self, bounds: &Bounds, mut visit: impl FnMut(u32)) {
        let (min, max) = (splat(bounds.min), splat(bounds.max));
        let mut pending = ArrayVec::<u32, STACK>::new();
        let mut next = self.nodes.get(self.state.root as usize);
        while let Some(node) = next {
            let overlaps = |half: usize| {
                let along =
                    |axis: usize| node.faces[axis][half].cmple(max[axis]) & min[axis].cmple(node.faces[axis + 3][half]);
                (along(0) & along(1) & along(2)).bitmask()
            };
            for lane in lanes((overlaps(0) | overlaps(1) << 4) & node.used()) {
                match node.children[lane].node() {
                    Ok(child) => pending.push(child as u32),
                    Err(item) => visit(item),
                }
            }
            next = pending.pop().map(|node| &self.nodes[node as usize]);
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
        // A finite inverse keeps NaN out, and the margin keeps a ray that lies in a face inside its box.
        let start = Bounds::around(origin, half_extents + 1e-9);
        let inverse = translation.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        let is_backward = inverse.cmplt(Vec3::ZERO);
        let front = splat(Vec3::select(is_backward, start.min, start.max));
        let back = splat(Vec3::select(is_backward, start.max, start.min));
        let (entry_rate, exit_rate) = (splat(inverse * ROUND_DOWN), splat(inverse));
        let faces = [0, 1, 2].map(|axis| if is_backward.test(axis) { (axis + 3, axis) } else { (axis, axis + 3) });

        self.nearest_first(limit, visit, |node, half, limit| {
            let enter = |axis: usize| (node.faces[faces[axis].0][half] - front[axis]) * entry_rate[axis];
            let exit = |axis: usize| (node.faces[faces[axis].1][half] - back[axis]) * exit_rate[axis];
            let enter = enter(0).max(enter(1)).max(enter(2).max(Vec4::ZERO));
            (enter, enter.cmple(exit(0).min(exit(1)).min(exit(2).min(limit))).bitmask())
        });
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
        let around = Bounds::around(point, Vec3::ZERO);
        let (min, max) = (splat(around.min), splat(around.max));
        let squared = |radius: f32| if radius < 0.0 { -1.0 } else { radius * radius };
        let visit = |item| squared(visit(item));
        self.nearest_first(squared(radius), visit, |node, half, limit| {
            let gap = |axis: usize| {
                (node.faces[axis][half] - max[axis]).max(min[axis] - node.faces[axis + 3][half]).max(Vec4::ZERO)
            };
            let distance = (gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2)) * ROUND_DOWN;
            (distance, distance.cmple(limit).bitmask())
        });
    }

    /// Goes depth first, taking each node's children by distance. `measure(node, half, limit)` gives the distances of
    /// four lanes, none negative, and a mask of those within the limit.
    #[inline(always)]
    fn nearest_first(
        &self,
        mut limit: f32,
        mut visit: impl FnMut(u32) -> f32,
        measure: impl Fn(&Node, usize, Vec4) -> (Vec4, u32),
    ) {
        let Some(mut node) = self.nodes.get(self.state.root as usize) else { return };
        let mut pending = ArrayVec::<(f32, Child), STACK>::new();
        loop {
            let (low, high) = (measure(node, 0, Vec4::splat(limit)), measure(node, 1, Vec4::splat(limit)));
            let distances = [low.0.to_array(), high.0.to_array()];
            let hits = lanes((low.1 | high.1 << 4) & node.used());
            let mut hits = hits.map(|lane| (distances.as_flattened()[lane], node.children[lane]));
            // The nearest child stays out of the stack, which a node with one hit thus never touches.
            let mut next = hits.next();
            if let Some(nearest) = &mut next {
                let base = pending.len();
                for hit in hits {
                    let farther = if hit.0 < nearest.0 { std::mem::replace(nearest, hit) } else { hit };
                    push_in_order(&mut pending, base, farther);
                }
            }
            node = loop {
                let Some((distance, child)) = next.take().or_else(|| pending.pop()) else { return };
                match child.node() {
                    _ if distance > limit => {}
                    Ok(child) => break &self.nodes[child],
                    Err(item) => limit = visit(item),
                }
            };
        }
    }
}

/// Keeps the stack above `base` sorted, with the nearest on top.
#[inline(always)]
fn push_in_order(stack: &mut ArrayVec<(f32, Child), STACK>, base: usize, hit: (f32, Child)) {
    let mut at = stack.len();
    stack.push(hit);
    while at > base && stack[at - 1].0 < hit.0 {
        stack[at] = stack[at - 1];
        at -= 1;
    }
    stack[at] = hit;
}

#[inline(always)]
fn splat(vector: Vec3) -> [Vec4; 3] {
    [Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)]
}

/// The lanes whose bits are set.
#[inline(always)]
fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % WIDTH);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
