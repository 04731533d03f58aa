//! Distances along a cloth, for its tethers.

use super::ClothMesh;
use crate::base::Image;
use crate::math::{NONE, Real};
use glam::{DVec2, Vec3};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The shortest way along the cloth from a vertex to any of some sources.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Route {
    /// Index into the sources.
    pub source: u32,
    pub length: f32,
}

impl Route {
    pub const NONE: Self = Self { source: NONE, length: f32::INFINITY };
}

impl ClothMesh {
    /// The route of each vertex. This is Dijkstra's search, which also crosses triangles in a straight line where it
    /// can, so that on a flat sheet the lengths do not follow the zigzag of the edges.
    pub fn routes_to(&self, sources: impl Iterator<Item = u32>) -> Vec<Route> {
        let mut fans: Vec<[u32; 3]> = self
            .faces
            .iter()
            .map(|face| face.corners)
            .flat_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]])
            .collect();
        fans.sort_unstable();
        let mut routes = vec![Route::NONE; self.rest.len()];
        let mut is_final = vec![false; self.rest.len()];
        // Lengths are not negative, so their bits sort as they do.
        let mut front = BinaryHeap::new();
        for (source, vertex) in (0..).zip(sources) {
            routes[vertex as usize] = Route { source, length: 0.0 };
            front.push(Reverse((0, vertex)));
        }
        while let Some(Reverse((_, vertex))) = front.pop() {
            if std::mem::replace(&mut is_final[vertex as usize], true) {
                continue;
            }
            let fan = fans[fans.partition_point(|fan| fan[0] < vertex)..].iter().take_while(|fan| fan[0] == vertex);
            for corners in fan.flat_map(|&[a, b, c]| [[a, b, c], [a, c, b]]) {
                let [_, other, next] = corners.map(|vertex| vertex as usize);
                let (points, from) = (corners.map(|vertex| self.rest[vertex as usize]), routes[vertex as usize]);
                let shares_source = is_final[other] && routes[other].source == from.source;
                let across = shares_source.then(|| unfold(points, [from.length, routes[other].length])).flatten();
                let length = across.unwrap_or(from.length + points[0].distance(points[2]));
                if !is_final[next] && length < routes[next].length {
                    routes[next] = Route { length, ..from };
                    front.push(Reverse((length.to_bits(), next as u32)));
                }
            }
        }
        routes
    }
}

/// The distance to a triangle's third corner from a point in its plane that is `lengths` from the first two, if the
/// straight way crosses their edge.
fn unfold(points: [Vec3; 3], lengths: [f32; 2]) -> Option<f32> {
    let ([a, b, c], [to_a, to_b]) = (points.map(|point| point.as_dvec3()), lengths.map(f64::from));
    let edge = a.distance(b);
    let place = |from_a: f64, from_b: f64| {
        let along = (from_a * from_a - from_b * from_b + edge * edge) / (2.0 * edge);
        DVec2::new(along, (from_a * from_a - along * along).fmax(0.0).sqrt())
    };
    let (source, corner) = (place(to_a, to_b) * DVec2::new(1.0, -1.0), place(c.distance(a), c.distance(b)));
    let crossing = source.x + (corner.x - source.x) * -source.y / (corner.y - source.y);
    (0.0..=edge).contains(&crossing).then(|| source.distance(corner) as f32)
}
