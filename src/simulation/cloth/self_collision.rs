//! Self-collision: vertices keep a distance from each other. Pairs are found once a step, in a hashed grid.

use super::vertices::Vertices;
use crate::math::gather::Points;
use crate::math::lanes::{BATCH, lane_of};
use crate::math::{NONE, Vec4};
use glam::{IVec3, Vec3};

/// Pairs are sought this many times the distance apart, since they may close in during the step.
const SEARCH: f32 = 2.0;
/// Vertices that are nearer at rest than this many times the distance are left to the quads and hinges.
const NEIGHBOURS: f32 = 1.5;
/// Bounds the work for a vertex in a cloth that is crushed into a ball.
const MAX_CANDIDATES: usize = 256;
const MAX_PAIRS: usize = 24;

#[derive(Clone, Default)]
pub(super) struct SelfCollision {
    distance: f32,
    pairs: Vec<[u32; 2]>,
    /// The last vertex put in each bucket.
    buckets: Vec<u32>,
    /// Each vertex's position, its cell, and the vertex before it in its bucket.
    entries: Vec<(Vec3, IVec3, u32)>,
}

impl SelfCollision {
    pub fn find_pairs(&mut self, vertices: &[Vertices], rest: &[Vec3], distance: f32) {
        self.pairs.clear();
        self.distance = distance;
        if distance == 0.0 {
            return;
        }
        self.entries.clear();
        self.buckets.clear();
        self.buckets.resize((2 * rest.len()).next_power_of_two(), NONE);
        // With cells twice the radius across, what is near a vertex lies in eight of them.
        let (radius, neighbours) = (SEARCH * distance, NEIGHBOURS * distance);
        let cell_of = |point: Vec3| (point / (2.0 * radius)).floor().as_ivec3();
        for vertex in 0..rest.len() {
            let at = lane_of(&vertices[vertex / BATCH].position, vertex);
            let low = cell_of(at - radius);
            let cells = (0..8).map(|corner| low.wrapping_add(IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2)));
            let mut pairs = std::mem::take(&mut self.pairs);
            let is_close = |&other: &u32| {
                self.entries[other as usize].0.distance_squared(at) < radius * radius
                    && rest[other as usize].distance_squared(rest[vertex]) > neighbours * neighbours
            };
            let close = cells.flat_map(|cell| self.members(cell)).take(MAX_CANDIDATES).filter(is_close);
            pairs.extend(close.take(MAX_PAIRS).map(|other| [other, vertex as u32]));
            self.pairs = pairs;
            let bucket = self.bucket(cell_of(at));
            self.entries.push((at, cell_of(at), std::mem::replace(&mut self.buckets[bucket], vertex as u32)));
        }
    }

    /// The hash is Teschner's.
    fn bucket(&self, cell: IVec3) -> usize {
        let mixed = cell.wrapping_mul(IVec3::new(73_856_093, 19_349_663, 83_492_791));
        (mixed.x ^ mixed.y ^ mixed.z) as usize & (self.buckets.len() - 1)
    }

    fn members(&self, cell: IVec3) -> impl Iterator<Item = u32> {
        let some = |vertex: u32| (vertex != NONE).then_some(vertex);
        std::iter::successors(some(self.buckets[self.bucket(cell)]), move |&vertex| {
            some(self.entries[vertex as usize].2)
        })
        .filter(move |&vertex| self.entries[vertex as usize].1 == cell)
    }

    pub fn solve(&self, points: Points) {
        for &[first, second] in &self.pairs {
            let [a, b] = [first, second].map(|vertex| Vec4::from(points.get(vertex)));
            let span = (b - a).with_w(0.0);
            let (square, inverse_mass) = (span.length_squared(), a.w + b.w);
            if square < self.distance * self.distance && square * inverse_mass > 1e-20 {
                // Half of the overlap at a time, since the quads do not see this push until the next sub-step.
                let push = span * (0.5 * (self.distance / square.sqrt() - 1.0) / inverse_mass);
                points.set(first, (a - push * a.w).into());
                points.set(second, (b + push * b.w).into());
            }
        }
    }
}
