//! One joint of a linkage, and what can be read off its rows.

use super::laws::Law;
use super::part::Part;
use super::placement::{Mount, Placement};
use super::row::{Node, Row};
use super::six::split;
use crate::exchange::TWIST;
use crate::math::{Real, SLOP};
use crate::simulation::world::joints::JointSlot;
use glam::DVec3;
use std::ops::Range;

pub(super) struct JointRows {
    pub id: JointSlot,
    pub parts: [usize; 2],
    pub mount: Mount,
    pub placement: Placement,
    pub rows: Range<usize>,
    /// The linear and the angular impulse on B so far in the step, and the most of each that it bears.
    pub total: [DVec3; 2],
    pub bearable: [f64; 2],
    pub is_broken: bool,
}

impl JointRows {
    /// The linear and the angular impulse on B that its rows come to.
    #[inline]
    pub fn impulse(&self, laws: &[Law], rows: &[Row]) -> [DVec3; 2] {
        let mut sums = [DVec3::ZERO; 2];
        for (law, row) in laws[self.rows.clone()].iter().zip(&rows[self.rows.clone()]) {
            sums[usize::from(law.coordinate >= TWIST)] += self.placement.directions[law.coordinate] * row.impulse;
        }
        sums
    }

    /// The impulse of a rod or a slider over its lever, which is how stiffly that pulls the `moving` parts into line.
    pub fn sway(&self, moving: &[Part], laws: &[Law], rows: &[Row]) -> f64 {
        let radii = self.parts.iter().filter_map(|&part| moving.get(part)).map(|part| part.radius);
        let lever = if self.mount.is_radial { self.placement.values[0] } else { radii.fold(f64::MAX, f64::fmin) };
        self.impulse(laws, rows)[0].length() / lever.fmax(SLOP.into())
    }

    /// The angular velocity of a distance joint's line; zero for any other joint.
    #[inline]
    pub fn rod_spin(&self, nodes: &[Node]) -> DVec3 {
        if !self.mount.is_radial {
            return DVec3::ZERO;
        }
        let Placement { values, directions, arms, .. } = &self.placement;
        let [a, b] = [0, 1].map(|side| {
            let [linear, angular] = split(&nodes[self.parts[side]].velocity);
            linear + angular.cross(arms[side])
        });
        directions[0].cross(b - a) / values[0].fmax(SLOP.into())
    }

    /// rad/s. The fastest that anything swings whose direction its rows have: an anchor about its centre of mass, a
    /// rod, or the axis of a joint that has rules for its angles. A wheel's spin about its axle is none of those.
    pub fn swing(&self, moving: &[Part], nodes: &[Node]) -> f64 {
        let spins = self.parts.map(|part| split(&nodes[part].velocity)[1]);
        let of_anchor = |side: usize| {
            let (arm, least) = (self.placement.arms[side], 0.25 * moving.get(self.parts[side])?.radius);
            Some(spins[side].cross(arm).length() / arm.length().fmax(least).fmax(1e-6))
        };
        let of_axis = (spins[1] - spins[0]).cross(self.placement.directions[TWIST].normalize_or_zero()).length();
        (0..2).filter_map(of_anchor).fold(of_axis.fmax(self.rod_spin(nodes).length()), f64::fmax)
    }
}
