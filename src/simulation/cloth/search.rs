//! Finds what each vertex, edge and face may touch in the next few sub-steps.
//!
//! A plane stands for a curve or a corner only near where it was found. So cloth that moves fast past those searches
//! several times in a step.

use super::pace::Outlook;
use super::passes::for_patches;
use super::planes::find_planes;
use super::state::Cloth;
use super::surroundings::Conditions;
use super::vertices::bounds_of;
use crate::jobs::Team;
use crate::math::lanes::with_lanes;
use crate::math::{Bounds, Real, SimdLevel};

/// How far a curve may fall away from a vertex's plane between searches, in lengths of an edge. With more, the planes of
/// neighbours disagree and stretch the edge between them; less costs time.
const MAX_SAG: f32 = 0.04;
/// However sharp the curve, cloth moves this many lengths of an edge between searches.
const STRIDE: f32 = 0.5;
/// A vertex at a ridge finds its planes anew after this many clearances, since that is the radius of the curve there.
const RIDGE_STRIDE: f32 = 0.25;

impl Cloth {
    pub(super) fn velocity_bounds(&self, level: SimdLevel) -> Bounds {
        let mut velocities = Bounds::EMPTY;
        with_lanes!(level, simd => for batch in &self.vertices {
            velocities = velocities.union(&bounds_of(simd, &batch.velocity));
        });
        velocities
    }

    /// Searches at `time` into the step. Returns for how many seconds that holds, and what may happen in them.
    pub(super) fn search(&mut self, team: &Team, conditions: &Conditions, time: f32, sub_step: f32) -> (f32, Outlook) {
        let (level, left, spacing) = (conditions.level, conditions.seconds - time, self.mesh.mean_area.sqrt());
        let (velocities, thickness) = (self.velocity_bounds(level), self.settings.thickness);
        self.obstacles.iter_mut().for_each(|obstacle| obstacle.move_to(time));
        let (mut speed, mut searches) = (0.0_f32, 1.0_f32);
        for obstacle in &self.obstacles {
            let radii = self.ridges.found[obstacle.ridges.clone()].iter().map(|ridge| ridge.radius);
            if let Some(radius) = radii.reduce(f32::fmin) {
                let stride = (2.0 * radius * MAX_SAG * spacing).sqrt().fmax(STRIDE * spacing).fmax(thickness);
                let closing = obstacle.closing_speed(&velocities);
                (speed, searches) = (speed.fmax(closing), searches.fmax((closing * left / stride).ceil()));
            }
        }
        let span = (left / (searches * sub_step) - 1e-3).ceil().fmax(1.0) * sub_step;
        self.obstacles.iter_mut().for_each(|obstacle| obstacle.look_ahead(&velocities, thickness, span));

        let obstacles = &self.obstacles;
        for_patches(team, &mut self.vertices, |_, batches| {
            for batch in batches {
                batch.is_at_ridge = false;
                find_planes(level, batch, obstacles, thickness, time);
            }
        });
        self.find_ridge_contacts(span);
        let ridge_speed = (!self.ridge_contacts.contacts.is_empty()).then_some(speed / spacing);
        let has_air = self.settings.drag + self.settings.lift > 0.0;
        let air = if has_air { self.settings.wind.distance(self.carrier.velocity) } else { 0.0 };
        let speed = speed.fmax(air).fmax(velocities.min.distance(velocities.max)) / spacing;
        (span, Outlook { speed, ridge_speed, is_laden: !self.couplings.deflections.is_empty() })
    }

    /// The plane of a side reaches on past its ridge, and would hold back a vertex that is drawn around that.
    pub(super) fn renew_planes_at_ridges(&mut self, team: &Team, level: SimdLevel, time: f32) {
        if self.ridge_contacts.contacts.is_empty() {
            return;
        }
        self.obstacles.iter_mut().for_each(|obstacle| obstacle.move_to(time));
        let (stride, thickness) = (RIDGE_STRIDE * self.grain().clearance, self.settings.thickness);
        for_patches(team, &mut self.vertices, |_, batches| {
            for batch in batches.iter_mut().filter(|batch| batch.is_at_ridge) {
                if with_lanes!(level, simd => batch.has_left_planes(simd, stride, time)) {
                    find_planes(level, batch, &self.obstacles, thickness, time);
                }
            }
        });
    }
}
