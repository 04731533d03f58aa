//! Contacts in a linkage: a row for each point, two for sliding and one for twisting.
//!
//! Friction is bounded by the load of the solve before, and the solve is repeated while that changes. Its first row
//! lies along the way that the contact slides, or else along the force that holds it, so the bound is the same all
//! round.

use super::row::{Node, Row, Status};
use super::six::{join, split};
use crate::math::Real;
use glam::{DVec2, DVec3};
use std::ops::Range;

pub(super) const POINTS: usize = 4;
/// The share of an overlap that a sub-step takes back.
pub(super) const PARTING_SHARE: f64 = 0.2;
/// A solve is repeated if friction is at its bound, and that has changed by over this share.
const STALE: f64 = 0.1;
/// Metres. Rows are kept while their arms are this near to the true ones, so a stack at rest is factorised once a step.
const STAYS: f64 = 1e-6;

/// Where a contact is. Vectors are in world axes, and the normal points from the first body to the second.
#[derive(Clone, Copy, Default)]
pub(crate) struct ContactGeometry {
    pub normal: DVec3,
    pub tangent: DVec3,
    /// From each centre of mass to the contact's centre.
    pub arms: [DVec3; 2],
    /// Of each point from there.
    pub offsets: [DVec3; POINTS],
    pub separations: [f64; POINTS],
    /// Along the tangent, and along normal x tangent: the speed that takes creep back.
    pub creep_return: DVec2,
    /// The same way: how fast the second surface runs over the first while the bodies are at rest.
    pub belt: DVec2,
    /// What it may still give in the step, if it is breakable.
    pub most_load: Option<f64>,
}

/// What a contact gives in a sub-step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Impulses {
    pub points: [f64; POINTS],
    /// As `ContactGeometry::creep_return`.
    pub slide: DVec2,
    pub twist: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ContactRows {
    pub parts: [usize; 2],
    pub count: usize,
    pub friction: f64,
    /// The lever of twisting friction.
    pub radius: f64,
    pub geometry: ContactGeometry,
    pub(super) first_row: usize,
    pub(super) weight: f64,
    /// The most impulse of a point.
    pub(super) most: f64,
    /// m/s. It is pushed apart no faster.
    pub(super) most_parting: f64,
    /// The way of the first row of friction, in the tangents.
    pub(super) heading: DVec2,
    /// The arms that the rows have.
    pub(super) arms: [DVec3; 2],
}

impl ContactRows {
    pub fn new(parts: [usize; 2], count: usize, [friction, radius]: [f64; 2], geometry: ContactGeometry) -> Self {
        Self { parts, count, friction, radius, geometry, heading: DVec2::X, ..Self::default() }
    }

    pub(super) fn point_rows(&self) -> Range<usize> {
        self.first_row..self.first_row + self.count
    }

    fn friction_rows(&self) -> Range<usize> {
        let count = if self.friction > 0.0 { 2 + usize::from(self.radius > 0.0) } else { 0 };
        self.point_rows().end..self.point_rows().end + count
    }

    /// Adds its rows, with a guess at their impulses.
    pub(super) fn add_rows(&mut self, rows: &mut Vec<Row>, nodes: &[Node], weight: f64, last: &Impulses) {
        (self.first_row, self.weight) = (rows.len(), weight);
        let row = Row { nodes: self.parts.map(|part| part as u32), weight, most: self.most, ..Row::default() };
        for (&impulse, separation) in last.points[..self.count].iter().zip(self.geometry.separations) {
            let bears = impulse > 0.0 || separation <= 0.0 && last.points == [0.0; POINTS];
            rows.push(Row { impulse, status: if bears { Status::Between } else { Status::AtLeast }, ..row });
        }
        let frictions = [last.slide.x, last.slide.y, last.twist];
        rows.extend(frictions[..self.friction_rows().len()].iter().map(|&impulse| Row { impulse, ..row }));
        self.point(rows, nodes);
        for row in &mut rows[self.friction_rows()] {
            row.guess_status();
        }
    }

    pub(super) fn impulses(&self, rows: &[Row]) -> Impulses {
        let (mut impulses, mut frictions) = (Impulses::default(), [0.0; 3]);
        impulses
            .points
            .iter_mut()
            .zip(&rows[self.point_rows()])
            .for_each(|(impulse, row)| *impulse = row.impulse.fmax(0.0));
        frictions.iter_mut().zip(&rows[self.friction_rows()]).for_each(|(impulse, row)| *impulse = row.impulse);
        Impulses { slide: self.heading.rotate(DVec2::new(frictions[0], frictions[1])), twist: frictions[2], ..impulses }
    }

    /// Points the rows anew, unless the contact has held and stayed where it was. Returns whether it did.
    pub(super) fn follow(&mut self, rows: &mut [Row], nodes: &[Node]) -> bool {
        let stays = |side: usize| self.geometry.arms[side].distance_squared(self.arms[side]) <= STAYS * STAYS;
        let holds = |row: &Row| row.most == 0.0 || row.impulse.abs() < 0.7 * row.most && row.weight == self.weight;
        let has_moved = !(stays(0) && stays(1) && rows[self.friction_rows()].iter().take(2).all(holds));
        if has_moved {
            self.point(rows, nodes);
        }
        has_moved
    }

    /// Points the rows as the geometry now is.
    fn point(&mut self, rows: &mut [Row], nodes: &[Node]) {
        self.arms = self.geometry.arms;
        let ContactGeometry { normal, tangent, arms: [a, b], offsets, .. } = self.geometry;
        let along = |way: DVec3, at: DVec3| [join(-way, way.cross(a + at)), join(way, (b + at).cross(way))];
        rows[self.point_rows()].iter_mut().zip(offsets).for_each(|(row, offset)| row.jacobian = along(normal, offset));
        let (slide, bitangent) = (self.impulses(rows).slide, normal.cross(tangent));
        let [first, second, rest @ ..] = &mut rows[self.friction_rows()] else { return };
        let [[linear_a, angular_a], [linear_b, angular_b]] = self.parts.map(|part| split(&nodes[part].velocity));
        let slip = (linear_b + angular_b.cross(b)) - (linear_a + angular_a.cross(a));
        let slip = DVec2::new(slip.dot(tangent), slip.dot(bitangent)) + self.geometry.belt;
        // While it holds, the slip is the give of its rows, which is along the force too.
        let heading = (slide - slip * self.weight).normalize_or(self.heading);
        self.heading = if heading.dot(self.heading) < 0.0 { -heading } else { heading };
        for (row, way) in [(first, self.heading), (second, self.heading.perp())] {
            (row.jacobian, row.impulse) = (along(tangent * way.x + bitangent * way.y, DVec3::ZERO), slide.dot(way));
        }
        for row in rest {
            (row.jacobian, row.weight) =
                ([join(DVec3::ZERO, -normal), join(DVec3::ZERO, normal)], self.weight * self.radius.squared());
        }
        self.bound_friction(rows, nodes);
        // Across its way, a sliding contact resists by the share that the new velocity has of the whole.
        let limit = rows[self.friction_rows().start].most;
        rows[self.friction_rows().start + 1].weight =
            if limit > 0.0 { self.weight.fmin(limit / slip.length()) } else { self.weight };
    }

    /// Bounds friction by the points' impulses. Returns whether the last solve had it wrong.
    pub(super) fn bound_friction(&self, rows: &mut [Row], nodes: &[Node]) -> bool {
        let mut load = rows[self.point_rows()].iter().map(|row| row.impulse.fmax(0.0)).sum::<f64>();
        let mut was_wrong = false;
        if let Some(most) = self.geometry.most_load.filter(|most| load > most * (1.0 + 1e-6)) {
            for row in &mut rows[self.point_rows()] {
                (row.most, row.status) = (row.impulse.fmax(0.0) * most / load, Status::AtMost);
            }
            (load, was_wrong) = (most, true);
        }
        let limit = self.friction * load;
        for (row, most) in rows[self.friction_rows()].iter_mut().zip([limit, limit, limit * self.radius]) {
            let matters = row.status != Status::Between && row.speed(nodes).abs() > 1e-5 || row.impulse.abs() > most;
            was_wrong |= matters && (most - row.most).abs() > STALE * most.fmax(row.most);
            row.status = if row.most == 0.0 { Status::Between } else { row.status };
            (row.least, row.most) = (-most, most);
        }
        was_wrong
    }

    pub(super) fn aim_push(&self, rows: &mut [Row], seconds: f64) {
        for (row, separation) in rows[self.point_rows()].iter_mut().zip(self.geometry.separations) {
            // Across a gap the contact is speculative, and lets the point come just up to the surface.
            let parting = if separation > 0.0 {
                -separation / seconds
            } else {
                (-PARTING_SHARE * separation / seconds).fmin(self.most_parting)
            };
            (row.base, row.applied, row.target) = (0.0, 0.0, parting);
            row.set_most(self.most);
        }
        let speeds = self.along_friction_rows(self.geometry.creep_return - self.geometry.belt);
        for (row, speed) in rows[self.friction_rows()].iter_mut().zip(speeds) {
            (row.base, row.applied, row.target) = (0.0, 0.0, speed);
        }
    }

    pub(super) fn aim_relax(&self, rows: &mut [Row], seconds: f64) {
        for (row, separation) in rows[self.point_rows()].iter_mut().zip(self.geometry.separations) {
            // A point still on its way is left alone, so that its whole impact falls in one step.
            let is_idle = separation > 0.0 && row.status == Status::AtLeast;
            (row.base, row.applied, row.target) = (row.impulse, row.impulse, -separation.fmax(0.0) / seconds);
            row.set_most(if is_idle { 0.0 } else { self.most });
        }
        for (row, speed) in rows[self.friction_rows()].iter_mut().zip(self.along_friction_rows(-self.geometry.belt)) {
            (row.base, row.applied, row.target) = (row.impulse, row.impulse, speed);
        }
    }

    fn along_friction_rows(&self, velocity: DVec2) -> [f64; 3] {
        [self.heading.dot(velocity), self.heading.perp().dot(velocity), 0.0]
    }
}
