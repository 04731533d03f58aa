//! Turns a cloud of points into a [`Hull`].

use super::feature::MAX_CORNERS;
use super::flat::Spread;
use super::hull::{Cooked, Hull, Planes};
use super::quickhull::{Facet, bounds_of, quickhull};
use crate::base::memory;
use crate::geometry::error::{MIN_LENGTH, ShapeError, check_points, invalid};
use crate::geometry::frame::Extent;
use crate::geometry::wide::Vec3x4;
use crate::math::{Real, Vec3A, Vec4};
use glam::{DMat3, DVec2, DVec3, Vec3};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// As a share of the hull's size: triangles that lie this close to one plane make one face.
const COPLANAR: f64 = 2e-4;
/// As that: a thinner set of points has no hull.
const FLAT: f64 = 1e-5;
/// The most that `cook` allocates for each facet.
const FACET_BYTES: usize = 512;

struct Face {
    normal: DVec3,
    /// Indices of input points, in order round the face.
    corners: Vec<u32>,
}

impl Hull {
    /// Points that are flat get a thickness.
    pub fn new(points: &[Vec3]) -> Result<Self, ShapeError> {
        if points.len() < 2 {
            return invalid(format!("point_count is {}, but a hull needs at least 2 points", points.len()));
        }
        check_points("points", points)?;
        let hull = Spread::of(points).and_then(|spread| Self::of_spread(points, &spread));
        hull.map_or_else(|| invalid("points are all in one place, or nearly, so their hull has no size"), Ok)
    }

    fn of_spread(points: &[Vec3], spread: &Spread) -> Option<Self> {
        // Rounding would make bumps of the points within.
        let plate = |points: &[Vec3]| {
            let outline = boundary(points, memory::collect(0..points.len() as u32), spread.normal());
            Self::exact(&spread.thicken(outline.into_iter().map(|corner| points[corner as usize])))
        };
        match (!spread.is_flat()).then(|| Self::exact(points)).flatten() {
            Some(exact) if spread.may_be_noise() => {
                let plate = plate(&exact.vertices().map(Vec3::from).collect::<Vec<_>>());
                plate
                    .filter(|plate| spread.is_uneven(exact.volume() / plate.volume(), exact.least_depth()))
                    .or(Some(exact))
            }
            exact => exact.or_else(|| plate(points)),
        }
    }

    /// The least distance from a face to the vertex that is farthest behind it.
    fn least_depth(&self) -> f32 {
        self.planes().map(|(normal, offset)| offset - normal.dot(self.support(-normal).0)).fold(f32::MAX, f32::fmin)
    }

    /// None if the points are flat. They must be finite.
    pub fn exact(points: &[Vec3]) -> Option<Self> {
        let grid_bounds = bounds_of(points);
        Self::of_facets(points, grid_bounds, &quickhull(points, grid_bounds, FLAT)?)
    }

    pub(super) fn of_facets(points: &[Vec3], grid_bounds: [Vec3; 2], facets: &[Facet]) -> Option<Self> {
        memory::need(facets.len() * FACET_BYTES);
        let cooked = cook(points, grid_bounds, facets);
        let is_solid = cooked.volume > 0.0 && cooked.inner_radius >= 0.25 * MIN_LENGTH;
        is_solid.then(|| Self { cooked: Arc::new(cooked), scale: Vec3A::ONE })
    }
}

fn cook(points: &[Vec3], grid_bounds: [Vec3; 2], facets: &[Facet]) -> Cooked {
    let used: Vec<u32> = BTreeSet::from_iter(facets.iter().flat_map(|facet| facet.corners)).into_iter().collect();
    let id = |point: u32| used.partition_point(|&other| other < point) as u16;
    let vertices: Box<[Vec3A]> = used.iter().map(|&point| points[point as usize].into()).collect();
    let extent = Extent::of(vertices.iter().copied());
    let faces = merge_coplanar(points, facets, COPLANAR * f64::from(extent.half.max_element()));
    let offset = |face: &Face| vertices.iter().map(|v| face.normal.dot(v.as_dvec3())).fold(f64::MIN, f64::fmax);
    let planes: Vec<(DVec3, f64)> = faces.iter().map(|face| (face.normal, offset(face))).collect();
    let (volume, centre, spread) = integrate(points, facets);

    let (mut corners, mut face_starts, mut edges) = (Vec::new(), vec![0], BTreeMap::new());
    for face in &faces {
        let following = face.corners.iter().cycle().skip(1);
        for (&a, &b) in face.corners.iter().zip(following) {
            *edges.entry([id(a.min(b)), id(a.max(b))]).or_insert(Vec3::ZERO) -= face.normal.as_vec3();
        }
        corners.extend(thin(points, face.corners.clone()).into_iter().map(id));
        face_starts.push(corners.len() as u16);
    }
    let pack = |four: [(DVec3, f64); 4]| Planes {
        normals: Vec3x4::new(four.map(|plane| Vec3A::from_dvec3(plane.0))),
        offsets: Vec4::from_array(four.map(|plane| plane.1 as f32)),
    };
    Cooked {
        vertex_fours: fours(&vertices).map(Vec3x4::new).collect(),
        planes: fours(&planes).map(pack).collect(),
        vertices,
        face_starts: face_starts.into(),
        corners: corners.into(),
        triangles: facets.iter().map(|facet| facet.corners.map(id)).collect(),
        edges: edges.keys().copied().collect(),
        inwards: edges.into_values().collect(),
        extent,
        centre: Vec3A::from_dvec3(centre),
        inner_radius: planes.iter().map(|(normal, offset)| offset - normal.dot(centre)).fold(f64::MAX, f64::fmin)
            as f32,
        volume: volume as f32,
        spread: spread.as_mat3(),
        grid_bounds,
        loaded_from: None,
    }
}

fn fours<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 4]> {
    items.chunks(4).map(|chunk| std::array::from_fn(|lane| chunk[lane.min(chunk.len() - 1)]))
}

/// Grows each face from the largest triangle left, whose plane is the most certain.
fn merge_coplanar(points: &[Vec3], facets: &[Facet], tolerance: f64) -> Vec<Face> {
    let owners: BTreeMap<(u32, u32), usize> =
        facets.iter().enumerate().flat_map(|(index, facet)| facet.edges().map(|edge| (edge, index))).collect();
    let area = |index: usize| facets[index].normal.as_dvec3().length();
    let mut order: Vec<usize> = (0..facets.len()).collect();
    order.sort_by(|&a, &b| area(b).total_cmp(&area(a)));
    let at = |point: u32| points[point as usize].as_dvec3();
    let (mut taken, mut faces) = (vec![false; facets.len()], Vec::new());
    for seed in order {
        let (normal, anchor) = (facets[seed].normal.as_dvec3().normalize(), at(facets[seed].corners[0]));
        let is_coplanar = |facet: &Facet| {
            facet.normal.as_dvec3().normalize().dot(normal) > 0.99
                && facet.corners.iter().all(|&corner| normal.dot(at(corner) - anchor).abs() <= tolerance)
        };
        let (mut open, mut corners, mut sum) = (vec![seed], Vec::new(), DVec3::ZERO);
        while let Some(index) = open.pop() {
            let facet = &facets[index];
            if !taken[index] && (index == seed || is_coplanar(facet)) {
                taken[index] = true;
                corners.extend(facet.corners);
                sum += facet.normal.as_dvec3();
                open.extend(facet.edges().iter().filter_map(|&(from, to)| owners.get(&(to, from))));
            }
        }
        if !corners.is_empty() {
            faces.push(Face {
                normal: sum.normalize(),
                corners: straighten(points, boundary(points, corners, normal), 0.05 * tolerance),
            });
        }
    }
    faces
}

/// The convex outline of points in a plane, by Andrew's monotone chain.
fn boundary(points: &[Vec3], mut corners: Vec<u32>, normal: DVec3) -> Vec<u32> {
    let (u, v) = normal.any_orthonormal_pair();
    let flat = |point: u32| DVec2::from([u, v].map(|axis| axis.dot(points[point as usize].as_dvec3())));
    // For the sort.
    memory::need(size_of_val(&corners[..]));
    corners.sort_by(|&a, &b| flat(a).x.total_cmp(&flat(b).x).then(flat(a).y.total_cmp(&flat(b).y)));
    corners.dedup();
    let mut outline = Vec::new();
    for _ in 0..2 {
        let start = outline.len();
        for &corner in &corners {
            while let [.., a, b] = outline[start..]
                && (flat(b) - flat(a)).perp_dot(flat(corner) - flat(a)) <= 0.0
            {
                outline.pop();
            }
            memory::push(&mut outline, corner);
        }
        outline.pop();
        corners.reverse();
    }
    outline
}

/// Drops the corners that only rounding sets off the line between their neighbours.
fn straighten(points: &[Vec3], mut corners: Vec<u32>, tolerance: f64) -> Vec<u32> {
    for index in (0..corners.len()).rev() {
        let count = corners.len();
        let [a, b, c] = [count - 1, 0, 1].map(|step| points[corners[(index + step) % count] as usize].as_dvec3());
        if count > 3 && (b - a).dot(c - b) > 0.0 && (b - a).cross(c - a).length() <= tolerance * a.distance(c) {
            corners.remove(index);
        }
    }
    corners
}

/// Drops the corners that add least area, until few enough are left to clip.
fn thin(points: &[Vec3], mut corners: Vec<u32>) -> Vec<u32> {
    while corners.len() > MAX_CORNERS {
        let at = |index: usize| points[corners[index % corners.len()] as usize];
        let area = |index: usize| (at(index) - at(index - 1)).cross(at(index + 1) - at(index)).length_squared();
        let least = (1..=corners.len()).min_by(|&a, &b| area(a).total_cmp(&area(b))).unwrap_or(0);
        corners.remove(least % corners.len());
    }
    corners
}

/// The volume, the centre and the spread about it, summed over tetrahedra that share a vertex of the hull.
fn integrate(points: &[Vec3], facets: &[Facet]) -> (f64, DVec3, DMat3) {
    let square = |v: DVec3| DMat3::from_cols(v * v.x, v * v.y, v * v.z);
    let apex = points[facets[0].corners[0] as usize].as_dvec3();
    let (mut volume, mut first_moment, mut second_moment) = (0.0, DVec3::ZERO, DMat3::ZERO);
    for facet in facets {
        let [a, b, c] = facet.corners.map(|corner| points[corner as usize].as_dvec3() - apex);
        let share = a.dot(b.cross(c)) / 6.0;
        volume += share;
        first_moment += (a + b + c) * (share / 4.0);
        second_moment += (square(a) + square(b) + square(c) + square(a + b + c)) * (share / 20.0);
    }
    let centre = first_moment / volume;
    (volume, apex + centre, second_moment / volume - square(centre))
}
