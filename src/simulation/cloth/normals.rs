//! The normals of a cloth's vertices, and of its targets.

use super::constraints::sum_normals;
use super::passes::for_patches_with;
use super::state::Cloth;
use super::vertices::Vertices;
use crate::geometry::{ClothPatches, PATCH};
use crate::jobs::{Patches, Team};
use crate::math::SimdLevel;
use crate::math::gather::Points;
use crate::math::lanes::{BATCH, Part, Wide3, with_lanes};

impl Cloth {
    /// Leaves in `normals` the sums of the normals around each of `points`, given that `fill` writes a patch of those.
    pub(super) fn sum_normals(
        &mut self,
        team: &Team,
        level: SimdLevel,
        fill: impl Fn(Points, usize, &[Vertices]) + Sync,
    ) {
        let (lists, quads): ((ClothPatches, ClothPatches), _) =
            ((Patches(&mut self.points), Patches(&mut self.normals)), &self.mesh.quads);
        team.divide(0..self.vertices.len(), PATCH / BATCH, lists, |_, range, (points, normals)| {
            let (patch, batches) = (range.start * BATCH / PATCH, &self.vertices[range]);
            fill(points, patch * PATCH, batches);
            (0..batches.len() * BATCH).for_each(|vertex| normals.set((patch * PATCH + vertex) as u32, [0.0; 4]));
            with_lanes!(level, simd => sum_normals(simd, &quads.patches[patch], points, normals));
        });
        let (points, normals) = (Points::new(&mut self.points), Points::new(&mut self.normals));
        with_lanes!(level, simd => sum_normals(simd, &quads.borders, points, normals));
    }

    /// Gives each vertex its unit normal, for the air.
    pub(super) fn find_normals(&mut self, team: &Team, level: SimdLevel) {
        self.sum_normals(team, level, |points, first, batches| {
            with_lanes!(level, simd => for (batch, first) in batches.iter().zip((first..).step_by(BATCH)) {
                for part in Part::all(simd) {
                    points.store_run(part, first, part.load3(&batch.position).extend(part.splat(0.0)));
                }
            });
        });
        for_patches_with(team, &mut self.vertices, &mut self.normals, |patch, batches, normals| {
            with_lanes!(level, simd => for (batch, first) in batches.iter_mut().zip((patch * PATCH..).step_by(BATCH)) {
                for part in Part::all(simd) {
                    let sum = Wide3::of(normals.load_run(part, first));
                    part.store3(&mut batch.normal, sum * sum.length().recip_or_zero());
                }
            });
        });
    }
}
