//! Divides a cloth's step into rounds and sub-steps, and takes them.
//!
//! Sub-steps have about the same length at any step rate, so the cloth is as stiff at 30 steps a second as at 120.
//! Bending and the air are soft, and act once in each round of a few sub-steps. Under strain, a round has more.

use super::constraints::{Compliance, Shares, find_shares};
use super::pace::Counts;
use super::passes::{Passes, Progress};
use super::state::Cloth;
use super::surroundings::Conditions;
use super::vertices::Medium;
use crate::jobs::Team;
use crate::math::gather::Points;
use crate::math::lanes::with_lanes;
use crate::math::{Real, SimdLevel};

/// Rounds in a second are a multiple of this, which the usual step rates divide.
const ROUND_RATE: f32 = 120.0;
/// However stiff the cloth, a round has about this many sub-steps.
const SUB_STEPS_IN_ROUND: f32 = 4.0;
/// A hinge needs no shorter round once its compliance outweighs its corners' inverse masses by several times.
const SOFT_HINGE: f32 = 32.0;
const MAX_SUB_STEPS: f32 = 512.0;
/// kg/m³.
const AIR_DENSITY: f32 = 1.2;
/// m/s. The air passes the carrier no faster than this, or a carrier moved far in one frame would tear its cloth.
const MAX_AIR_SPEED: f32 = 30.0;
/// N/m. Past this load the yarns of a weave jam, and it shears no further. Shear stretches a diagonal by half its angle,
/// so without this a crack of a cape would lengthen those by a tenth.
const LOCKING_SHEAR: f32 = 30.0;
/// Keeps a link between two roots from dividing by zero.
const MIN_COMPLIANCE: f32 = 1e-9;

struct Round {
    /// Its seconds, and those of the step when it ends.
    length: f32,
    end: f32,
    sub_steps: Counts,
    medium: Medium,
}

impl Cloth {
    /// Moves the vertices through one step, for which the roots, the skin and the obstacles are ready.
    pub(super) fn advance(&mut self, team: &Team, conditions: &Conditions) {
        let Conditions { level, seconds, .. } = *conditions;
        let (rounds, in_round) = self.divide(seconds);
        let (length, mut progress) = (seconds / rounds as f32, Progress::default());
        let medium = self.medium(length);
        let sub_steps =
            Counts { least: in_round as f32, most: (in_round as f32 * self.settings.max_sub_step_scale).floor() };
        if medium.drag + medium.lift > 0.0 {
            self.find_normals(team, level);
        }
        for end in (1..=rounds).map(|done| done as f32 * length) {
            if !self.soaks.is_empty() {
                progress.settle(team, level, &self.skins, &mut self.vertices, &mut self.points);
                self.soak(length);
            }
            self.take_round(team, conditions, &Round { length, end, sub_steps, medium }, &mut progress);
        }
        progress.settle(team, level, &self.skins, &mut self.vertices, &mut self.points);
    }

    fn take_round(&mut self, team: &Team, conditions: &Conditions, round: &Round, progress: &mut Progress) {
        let (level, mut is_first) = (conditions.level, true);
        let mut left = self.pace.count(round.sub_steps);
        let mut sub_step = round.length / left;
        while left > 0.0 {
            if progress.time + 0.99 * sub_step > progress.searched_until {
                progress.settle(team, level, &self.skins, &mut self.vertices, &mut self.points);
                let (span, outlook) = self.search(team, conditions, progress.time, sub_step);
                progress.searched_until = progress.time + span;
                self.pace.expect(outlook, round.length / round.sub_steps.least);
            }
            let wanted = (self.pace.count(round.sub_steps) * left * sub_step / round.length - 1e-2).ceil();
            if wanted > left {
                (sub_step, left) = (sub_step * left / wanted, wanted);
            }
            self.find_shares(level, self.compliance(sub_step, round.length));
            let new_round = std::mem::take(&mut is_first).then_some(round);
            let strain = self.take_sub_step(team, conditions, *progress, new_round, sub_step);
            left -= 1.0;
            (progress.time, progress.unsettled) = (round.end - left * sub_step, Some(sub_step));
            progress.grip = self.pace.grip;
            self.pace.follow(strain, round.sub_steps, sub_step);
        }
    }

    /// Leaves it unsettled, and returns the greatest strain that a link took back. Contacts come last, and so win.
    fn take_sub_step(
        &mut self,
        team: &Team,
        &Conditions { level, gravity, .. }: &Conditions,
        progress: Progress,
        new_round: Option<&Round>,
        seconds: f32,
    ) -> f32 {
        let (has_tethers, gravity) = (self.has_tethers(), gravity * self.settings.gravity_scale);
        let compliance = self.shares_for.expect("the shares are found first");
        let Self { mesh, shares, skins, vertices, points, couplings, .. } = self;
        let passes = Passes { team, level, mesh, shares, skins, has_tethers, compliance, progress };
        if let Some(round) = new_round {
            passes.bend(vertices, points, &round.medium, round.length);
        }
        let strain = passes.stretch(vertices, points, new_round.map(|round| round.length), gravity, seconds);
        let (points, end) = (Points::new(points), progress.time + seconds);
        self.self_collision.solve(points);
        couplings.solve(points, vertices, end, seconds);
        self.ridge_contacts.solve(vertices, points, &mut couplings.deflections, self.pace.grip, end, seconds);
        self.renew_planes_at_ridges(team, level, progress.time);
        strain
    }

    /// The rounds in a step of `seconds`, and the sub-steps in each.
    fn divide(&self, seconds: f32) -> (u32, u32) {
        let settings = &self.settings;
        let whole = |count: f32| (count - 1e-3).ceil().clamp(1.0, MAX_SUB_STEPS) as u32;
        let longest_round = self.mesh.mean_area * (settings.bend_compliance * settings.density / SOFT_HINGE).sqrt();
        let rate = longest_round.recip().fmin(settings.sub_step_rate / SUB_STEPS_IN_ROUND);
        let sub_steps = whole(seconds * settings.sub_step_rate);
        let rounds = whole(seconds * ROUND_RATE * whole(rate / ROUND_RATE) as f32).min(sub_steps);
        (rounds, sub_steps.div_ceil(rounds))
    }

    fn find_shares(&mut self, level: SimdLevel, compliance: Compliance) {
        if self.shares_for.replace(compliance) == Some(compliance) {
            return;
        }
        let weights = self.vertices.iter().flat_map(|batch| batch.inverse_mass.0);
        self.points.iter_mut().zip(weights).for_each(|(point, weight)| point[3] = weight);
        let (points, quads) = (Points::new(&mut self.points), &self.mesh.quads);
        self.shares.resize(quads.patches.len() + 1, Vec::new());
        for (batches, shares) in quads.patches.iter().chain([&quads.borders]).zip(&mut self.shares) {
            shares.resize(batches.len(), Shares::default());
            with_lanes!(level, simd => for (batch, shares) in batches.iter().zip(shares.iter_mut()) {
                find_shares(simd, batch, points, compliance, shares);
            });
        }
    }

    fn compliance(&self, sub_step: f32, round: f32) -> Compliance {
        let scaled =
            |compliance: f32, seconds: f32| (compliance * self.unit_mass() / (seconds * seconds)).fmax(MIN_COMPLIANCE);
        Compliance {
            stretch: scaled(self.settings.stretch_compliance, sub_step),
            shear: scaled(self.settings.shear_compliance, sub_step),
            shear_limit: 0.5 * self.settings.shear_compliance * LOCKING_SHEAR,
            bend: scaled(self.settings.bend_compliance, round),
        }
    }

    fn medium(&self, round: f32) -> Medium {
        let (settings, calm) = (&self.settings, self.carrier.velocity);
        let air = 0.5 * AIR_DENSITY * round / settings.density;
        Medium {
            wind: calm + (settings.wind - calm).clamp_length_max(MAX_AIR_SPEED + settings.wind.length()),
            drag: settings.drag * air,
            lift: settings.lift * air,
            calm,
            damping: 1.0 - 1.0 / (1.0 + settings.damping * round),
        }
    }
}
