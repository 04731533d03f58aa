//! The passes over a cloth's patches that make up a sub-step.
//!
//! A sub-step *settles*, which applies the skin and the planes and gives the velocities, in the first pass of the next
//! one, while the patch is in the cache.

use super::constraints::{Compliance, Shares, solve_hinges, solve_quads};
use super::vertices::{Medium, Skin, Vertices};
use crate::geometry::{ClothMesh, ClothPatches, PATCH};
use crate::jobs::{Patches, Team};
use crate::math::gather::Points;
use crate::math::lanes::{BATCH, Part, Row, Simd, Wide3, with_lanes};
use crate::math::{Real, SimdLevel};
use glam::Vec3;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Calls `work(patch, its batches)` for each patch.
pub(super) fn for_patches(team: &Team, vertices: &mut [Vertices], work: impl Fn(usize, &mut [Vertices]) + Sync) {
    team.for_chunks(vertices, PATCH / BATCH, |_, first, batches| work(first * BATCH / PATCH, batches));
}

/// The same, with the patch's own stretch of `points`: a position and an inverse mass for each vertex.
pub(super) fn for_patches_with(
    team: &Team,
    vertices: &mut [Vertices],
    points: &mut [[f32; 4]],
    work: impl Fn(usize, &mut [Vertices], Points) + Sync,
) {
    let points: ClothPatches = Patches(points);
    team.divide(0..vertices.len(), PATCH / BATCH, (vertices, points), |_, range, (batches, points)| {
        work(range.start * BATCH / PATCH, batches, points);
    });
}

/// How far a step has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// Seconds into the step.
    pub time: f32,
    /// The length of the sub-step that ended then, if it has not settled.
    pub unsettled: Option<f32>,
    /// The share of their friction that ridges had in it.
    pub grip: f32,
    /// The time up to which the last search holds.
    pub searched_until: f32,
}

/// What the passes of a sub-step share.
pub(super) struct Passes<'a> {
    pub team: &'a Team,
    pub level: SimdLevel,
    pub mesh: &'a ClothMesh,
    pub shares: &'a [Vec<Shares>],
    pub skins: &'a [Skin],
    pub has_tethers: bool,
    pub compliance: Compliance,
    pub progress: Progress,
}

impl Progress {
    /// Settles in a pass of its own.
    pub fn settle(
        &mut self,
        team: &Team,
        level: SimdLevel,
        skins: &[Skin],
        vertices: &mut [Vertices],
        points: &mut [[f32; 4]],
    ) {
        if self.unsettled.is_some() {
            for_patches_with(team, vertices, points, |patch, batches, points| {
                with_lanes!(level, simd => for (batch, first) in batches.iter_mut().zip((patch * PATCH..).step_by(BATCH)) {
                    for part in Part::all(simd) {
                        self.settle_part(part, skins, batch, points, first);
                    }
                });
            });
        }
        self.unsettled = None;
    }

    /// For the batch whose first vertex is `first`.
    #[inline(always)]
    fn settle_part<S: Simd>(self, part: Part<S>, skins: &[Skin], batch: &mut Vertices, points: Points, first: usize) {
        if let Some(seconds) = self.unsettled {
            batch.settle(
                part,
                Wide3::of(points.load_run(part, first)),
                skins.get(first / BATCH),
                self.grip,
                self.time,
                seconds,
            );
        }
    }
}

impl Passes<'_> {
    /// Begins a round of `seconds`. The hinges work on where the vertices would be at its end, and so change only
    /// velocities.
    pub fn bend(&self, vertices: &mut [Vertices], points: &mut [[f32; 4]], medium: &Medium, seconds: f32) {
        let hinges = &self.mesh.hinges;
        for_patches_with(self.team, vertices, points, |patch, batches, points| {
            with_lanes!(self.level, simd => {
                for (batch, first) in batches.iter_mut().zip((patch * PATCH..).step_by(BATCH)) {
                    for part in Part::all(simd) {
                        self.progress.settle_part(part, self.skins, batch, points, first);
                        points.store_run(part, first, batch.look_ahead(part, medium, seconds));
                    }
                }
                solve_hinges(simd, &hinges.patches[patch], points, self.compliance);
            });
        });
        with_lanes!(self.level, simd => solve_hinges(simd, &hinges.borders, Points::new(points), self.compliance));
    }

    /// Begins a sub-step of `seconds`, which follows `bend` if it is the first of a `round`. Returns the greatest strain
    /// that a link or a tether took back.
    pub fn stretch(
        &self,
        vertices: &mut [Vertices],
        points: &mut [[f32; 4]],
        round: Option<f32>,
        gravity: Vec3,
        seconds: f32,
    ) -> f32 {
        let (quads, end, worst) = (&self.mesh.quads, self.progress.time + seconds, AtomicU32::new(0));
        for_patches_with(self.team, vertices, points, |patch, batches, points| {
            let mut pulled = Row::default();
            let strain = with_lanes!(self.level, simd => {
                for (batch, first) in batches.iter_mut().zip((patch * PATCH..).step_by(BATCH)) {
                    for part in Part::all(simd) {
                        match round {
                            Some(round) => batch.steer(part, Wide3::of(points.load_run(part, first)), round),
                            None => self.progress.settle_part(part, self.skins, batch, points, first),
                        }
                        let mut predicted = batch.predict(part, gravity * seconds, seconds);
                        if self.has_tethers {
                            let most = part.load(&pulled).max(batch.tether(part, &mut predicted, end));
                            part.store(&mut pulled, most);
                        }
                        points.store_run(part, first, predicted);
                    }
                }
                solve_quads(simd, &quads.patches[patch], &self.shares[patch], points)
            });
            let strain = strain.fmax(pulled.0.into_iter().fold(0.0, f32::fmax) / self.mesh.mean_area.sqrt());
            // Numbers with no sign sort as their bits do.
            worst.fetch_max(strain.abs().to_bits(), Relaxed);
        });
        let shares = &self.shares[quads.patches.len()];
        let strain = with_lanes!(self.level, simd => solve_quads(simd, &quads.borders, shares, Points::new(points)));
        strain.fmax(f32::from_bits(worst.into_inner()))
    }
}
