//! Quickhull (Barber, Dobkin and Huhdanpaa) on a fine integer grid. Every side test is exact, so no input can
//! break the hull's topology or keep it from finishing.

use crate::base::memory;
use crate::math::Real;
use glam::{DVec3, I64Vec3, Vec3};
use std::collections::BTreeSet;

/// A hull keeps at most this many vertices: those that stand out most.
const MAX_VERTICES: usize = 1024;
/// Grid steps along the longest side of the points' bounds.
const GRID: f64 = (1 << 28) as f64;
/// As a share of the hull's thickness: a point that stands out by less adds nothing.
const NEGLIGIBLE: f64 = 4e-6;

/// A triangle of the hull, anticlockwise from outside.
pub(super) struct Facet {
    pub corners: [u32; 3],
    /// Outward; its length is twice the area, in grid steps.
    pub normal: I64Vec3,
    /// The points that this facet is the first to see.
    outside: Vec<u32>,
    /// The height above the facet and the index of the highest of them.
    apex: (f64, u32),
}

impl Facet {
    fn new(grid: &[I64Vec3], corners: [u32; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| grid[corner as usize]);
        Self { corners, normal: (b - a).cross(c - a), outside: Vec::new(), apex: (0.0, 0) }
    }

    fn sees(&self, grid: &[I64Vec3], point: u32) -> bool {
        let reach = grid[point as usize] - grid[self.corners[0] as usize];
        (0..3).map(|axis| i128::from(self.normal[axis]) * i128::from(reach[axis])).sum::<i128>() > 0
    }

    pub fn edges(&self) -> [(u32, u32); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}

/// The hull's triangles, or nothing if the points are no thicker than the share `flat` of their size. They must be finite.
pub(super) fn quickhull(points: &[Vec3], bounds: [Vec3; 2], flat: f64) -> Option<Vec<Facet>> {
    let grid = snap(points, bounds);
    let ([a, b, c, d], thickness) = first_tetrahedron(&grid, flat * GRID)?;
    let least_height = NEGLIGIBLE * thickness;
    let (b, c) = if Facet::new(&grid, [a, b, c]).sees(&grid, d) { (c, b) } else { (b, c) };
    let mut facets = Vec::from([[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(|corners| Facet::new(&grid, corners)));
    share_out(&grid, &mut facets, least_height, 0..grid.len() as u32);
    for _ in 4..MAX_VERTICES {
        memory::check();
        let (height, apex) = facets.iter().map(|facet| facet.apex).max_by(|a, b| a.0.total_cmp(&b.0))?;
        if height == 0.0 {
            break;
        }
        let seen: Vec<Facet> = facets.extract_if(.., |facet| facet.sees(&grid, apex)).collect();
        memory::make_room(&mut facets, seen.len() + 2);
        let edges: BTreeSet<(u32, u32)> = seen.iter().flat_map(Facet::edges).collect();
        let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        let kept = facets.len();
        facets.extend(horizon.map(|&(from, to)| Facet::new(&grid, [from, to, apex])));
        share_out(&grid, &mut facets[kept..], least_height, seen.into_iter().flat_map(|facet| facet.outside));
    }
    Some(facets)
}

/// The facets that `quickhull` gave, from their corners. Nothing unless they close round all the vertices and are convex,
/// on a grid that fits.
pub(super) fn checked_facets(
    vertices: &[Vec3],
    bounds: [Vec3; 2],
    triangles: impl ExactSizeIterator<Item = [u32; 3]> + Clone,
) -> Option<Vec<Facet>> {
    let ([min, max], count) = (bounds_of(vertices), vertices.len());
    let fits = bounds[0].cmple(min).all()
        && bounds[1].cmpge(max).all()
        && (bounds[1] - bounds[0]).max_element() <= 2.0 * (max - min).max_element();
    let is_whole = (4..=MAX_VERTICES).contains(&count) && triangles.len() == 2 * count - 4;
    if !fits || !is_whole || triangles.clone().flatten().any(|corner| corner as usize >= count) {
        return None;
    }
    let grid = snap(vertices, bounds);
    let facets: Vec<Facet> = triangles.map(|corners| Facet::new(&grid, corners)).collect();
    let edges: BTreeSet<(u32, u32)> = facets.iter().flat_map(Facet::edges).collect();
    let is_closed = edges.len() == 3 * facets.len() && edges.iter().all(|&(from, to)| edges.contains(&(to, from)));
    let is_outer = |facet: &Facet| facet.normal != I64Vec3::ZERO && !(0..count as u32).any(|at| facet.sees(&grid, at));
    (is_closed && facets.iter().all(is_outer)).then_some(facets)
}

/// The least and the greatest corner.
pub(super) fn bounds_of(points: &[Vec3]) -> [Vec3; 2] {
    points.iter().fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], &point| [min.min(point), max.max(point)])
}

fn snap(points: &[Vec3], bounds: [Vec3; 2]) -> Vec<I64Vec3> {
    let [min, max] = bounds.map(|corner| corner.as_dvec3());
    let steps_per_metre = GRID / (max - min).max_element().fmax(1e-30);
    memory::collect(points.iter().map(|point| ((point.as_dvec3() - min) * steps_per_metre).round().as_i64vec3()))
}

/// A large tetrahedron of the points, and its height, which is over `flat`.
fn first_tetrahedron(grid: &[I64Vec3], flat: f64) -> Option<([u32; 4], f64)> {
    let at = |index: u32| grid[index as usize].as_dvec3();
    let farthest = |distance: &dyn Fn(DVec3) -> f64| {
        let best = (0..grid.len() as u32).map(|i| (distance(at(i)), i)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (best.0 > flat).then_some(best.1)
    };
    let a = farthest(&|point| point.length())?;
    let b = farthest(&|point| point.distance(at(a)))?;
    let along = (at(b) - at(a)).normalize();
    let c = farthest(&|point| (point - at(a)).cross(along).length())?;
    let normal = (at(c) - at(a)).cross(along).normalize();
    let d = farthest(&|point| (point - at(a)).dot(normal).abs())?;
    Some(([a, b, c, d], (at(d) - at(a)).dot(normal).abs()))
}

/// Gives each point to the facet that it stands highest above, and forgets those above none.
fn share_out(grid: &[I64Vec3], facets: &mut [Facet], least_height: f64, points: impl Iterator<Item = u32>) {
    let plane = |facet: &Facet| (facet.normal.as_dvec3().normalize(), grid[facet.corners[0] as usize].as_dvec3());
    let planes: Vec<(DVec3, DVec3)> = facets.iter().map(plane).collect();
    for point in points {
        let position = grid[point as usize].as_dvec3();
        let heights = planes.iter().map(|&(normal, corner)| normal.dot(position - corner)).enumerate();
        if let Some((index, height)) = heights.max_by(|a, b| a.1.total_cmp(&b.1))
            && height > least_height
        {
            let facet = &mut facets[index];
            memory::push(&mut facet.outside, point);
            if height > facet.apex.0 {
                facet.apex = (height, point);
            }
        }
    }
}
