//! Approximates a mesh by a few hulls, with parry's form of Mamou's V-HACD.

use super::convex::Hull;
use super::error::{ShapeError, check_count, invalid};
use super::frame::Extent;
use super::surface::clean;
use crate::base::memory;
use crate::jobs::catch_panic;
use crate::math::Vec3A;
use glam::Vec3;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};
use std::collections::BTreeMap;

pub(crate) const MAX_DECOMPOSED_TRIANGLES: usize = 1 << 18;
/// Summed over the triangles' bounds. It limits the time and memory that a soup of large triangles can take.
const MAX_VOXEL_TESTS: f32 = 1e8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Decomposition {
    pub max_pieces: u32,
    /// Voxels along the mesh's longest side. Hollows narrower than two of them are filled.
    pub resolution: u32,
    /// The empty space that a piece may enclose, as a share of the volume of the whole mesh's hull.
    pub concavity: f32,
}

pub(super) fn decompose(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    settings: &Decomposition,
) -> Result<Vec<Hull>, ShapeError> {
    check_count("triangle_count", triangles.len(), MAX_DECOMPOSED_TRIANGLES)?;
    let corners =
        memory::collect(clean(vertices, triangles)?.iter().flat_map(|kept| kept.1).map(|id| vertices[id as usize]));
    let Some(whole) = Hull::exact(&corners) else {
        return invalid("vertices are flat, so the mesh has no volume to decompose");
    };
    if settings.max_pieces == 1 {
        return Ok(vec![whole]);
    }
    // parry's tolerances are absolute, so it is given the mesh at unit size.
    let (centre, size) = (Vec3::from(whole.extent().centre), whole.extent().half.max_element());
    let unit = memory::collect(corners.iter().map(|corner| (corner - centre) / size));
    check_work(&unit, settings.resolution)?;
    memory::need(bytes_to_cut_up(&unit, settings.resolution));
    let Ok(clouds) = catch_panic(|| cut_up(&unit, settings)) else {
        return invalid("vertices form a mesh that cannot be decomposed at this resolution");
    };
    let thickness = 0.25 * size / settings.resolution as f32;
    let cook =
        |cloud: Vec<Vec3>| solid_hull(memory::collect(cloud.iter().map(|point| point * size + centre)), thickness);
    let pieces: Vec<Hull> = clouds.into_iter().filter_map(cook).collect();
    if pieces.is_empty() {
        return Ok(vec![whole]);
    }
    Ok(merge(pieces, settings.max_pieces as usize, 0.5 * settings.concavity * whole.volume()))
}

fn check_work(corners: &[Vec3], resolution: u32) -> Result<(), ShapeError> {
    let voxels = |triangle: &[Vec3]| {
        (Extent::of(triangle.iter().map(|&corner| corner.into())).half * resolution as f32 + 2.0).element_product()
    };
    if corners.chunks(3).map(voxels).sum::<f32>() > MAX_VOXEL_TESTS {
        return Err(ShapeError::TooLarge(format!("resolution is {resolution}, too fine for so many large triangles")));
    }
    Ok(())
}

/// A bound on what parry allocates: for the voxels, and for each that a triangle passes through.
fn bytes_to_cut_up(corners: &[Vec3], resolution: u32) -> usize {
    let span = |points: &[Vec3]| Extent::of(points.iter().map(|&point| point.into())).half * resolution as f32 + 1.0;
    let crossed = |span: Vec3A| f64::from(span.dot(span.yzx()));
    let crossings: f64 = corners.chunks(3).map(span).map(crossed).sum();
    memory::total([((span(corners) + 1.0).element_product() as usize, 160), (crossings as usize, 96)])
}

/// The points of the mesh in each piece. `corners` has three for each triangle.
fn cut_up(corners: &[Vec3], settings: &Decomposition) -> Vec<Vec<Vec3>> {
    let triangles: Vec<[u32; 3]> = (0..corners.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    let Decomposition { max_pieces, resolution, concavity } = *settings;
    let parameters = VHACDParameters { concavity, resolution, max_convex_hulls: max_pieces, ..Default::default() };
    let corners: Vec<_> = corners.iter().map(|corner| corner.to_array().into()).collect();
    let parts = VHACD::decompose(&parameters, &corners, &triangles, true);
    let clouds = parts.compute_primitive_intersections(&corners, &triangles).into_iter();
    clouds.map(|cloud| cloud.into_iter().map(|point| Vec3::from_array(point.into())).collect()).collect()
}

/// The hull of a piece, thickened if it is a flat part of an open mesh.
fn solid_hull(points: Vec<Vec3>, thickness: f32) -> Option<Hull> {
    let offsets = Vec3::AXES.map(|axis| axis * thickness);
    let thickened =
        || points.iter().flat_map(|point| offsets.iter().flat_map(move |&offset| [point - offset, point + offset]));
    Hull::exact(&points).or_else(|| Hull::exact(&memory::collect(thickened())))
}

/// Joins the two pieces whose common hull adds least volume, while there are too many or it adds under `allowance`.
fn merge(pieces: Vec<Hull>, max_pieces: usize, allowance: f32) -> Vec<Hull> {
    let join = |a: &Hull, b: &Hull| Hull::exact(&a.vertices().chain(b.vertices()).map(Vec3::from).collect::<Vec<_>>());
    let cost = |a: &Hull, b: &Hull| {
        let (one, other) = (a.extent(), b.extent());
        let both = Extent::of([one.min(), one.max(), other.min(), other.max()]).half;
        // Cooking every pair would be slow, and the box round pieces that are apart is bound enough.
        let joined = (one.gap(&other) <= 0.05 * both.max_element()).then(|| join(a, b)).flatten();
        joined.map_or((both * Vec3A::splat(2.0)).element_product(), |hull| hull.volume()) - a.volume() - b.volume()
    };
    let mut pieces: BTreeMap<usize, Hull> = pieces.into_iter().enumerate().collect();
    let mut costs = BTreeMap::new();
    for fresh in pieces.len().. {
        for (&a, first) in &pieces {
            for (&b, second) in pieces.range(a + 1..) {
                costs.entry([a, b]).or_insert_with(|| cost(first, second));
            }
        }
        let Some((&pair, &least)) = costs.iter().min_by(|a, b| a.1.total_cmp(b.1)) else { break };
        if pieces.len() <= max_pieces && least > allowance {
            break;
        }
        costs.retain(|other, _| !other.iter().any(|piece| pair.contains(piece)));
        if let [Some(a), Some(b)] = pair.map(|piece| pieces.remove(&piece)) {
            pieces.insert(fresh, join(&a, &b).unwrap_or(a));
        }
    }
    pieces.into_values().collect()
}
