//! The rows of one joint: what each lock, limit, motor and spring asks of its coordinate.

use super::part::{FLYWHEEL_KEEPS, OUTGROWN, Part};
use super::placement::{CONE, Mount, Placement, wrap};
use super::row::{Node, Row};
use super::six::{Six, add_scaled, dot, join, split};
use crate::exchange::{JOINT_AXES, JointAxis, TWIST};
use crate::math::Real;
use crate::simulation::world::joints::{JointSlot, JointView};
use glam::DVec3;
use std::f64::consts::TAU;

/// Metres, and radians. An error up to this is taken back by impulses, and a greater one by moving the bodies.
const PLAY: [f64; 2] = [5e-4, 2e-3];
/// The share of such an error that a sub-step takes back.
const CLOSING_SHARE: f64 = 0.5;
/// m/s and rad/s. A motor or a spring is never stronger than what makes a lock or a limit give at this speed.
const MOST_GIVE: f64 = 0.05;
/// m/s and rad/s. A motor that is this far off its speed has added all its force in one solve. A stiffer one would only
/// make the statuses harder to guess, since each solve goes on from the last one's impulse.
const STICKING: f64 = 3e-3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Lock,
    Lower,
    Upper,
    Motor,
    /// With its impulse for a unit of stretch. One that `wraps` takes the short way round.
    Spring {
        stiffness: f64,
        wraps: bool,
    },
    /// A rod or a slider under load pulls its bodies into line too. This is the flywheel for that: see `part`.
    Brace,
}

#[derive(Clone, Copy)]
pub(super) struct Law {
    pub coordinate: usize,
    pub kind: Kind,
    /// The value that it holds or pulls toward, or the motor's speed.
    pub aim: f64,
}

impl Law {
    pub fn holds(&self) -> bool {
        matches!(self.kind, Kind::Lock | Kind::Lower | Kind::Upper)
    }

    pub fn play(&self) -> f64 {
        PLAY[usize::from(self.coordinate >= TWIST)]
    }

    /// By how much a coordinate is where a lock or a limit does not let it be.
    #[inline]
    pub fn error(&self, placement: &Placement) -> f64 {
        let offset = placement.values[self.coordinate] - self.aim;
        match self.kind {
            Kind::Lock => offset,
            Kind::Lower => offset.fmin(0.0),
            Kind::Upper => offset.fmax(0.0),
            _ => 0.0,
        }
    }

    /// The move that takes a coordinate just up to a limit that it is short of. Zero for anything else.
    #[inline]
    pub fn room(&self, placement: &Placement) -> f64 {
        self.error(placement) - (placement.values[self.coordinate] - self.aim)
    }

    /// Sets a row for the solve before the bodies move. `bend` is what the coordinate gains beyond its rate's due.
    #[inline]
    pub fn aim_push(&self, row: &mut Row, placement: &Placement, bend: f64, seconds: f64) {
        row.applied = 0.0;
        match self.kind {
            Kind::Lock | Kind::Lower | Kind::Upper => {
                let error = self.error(placement).clamp(-self.play(), self.play());
                (row.base, row.target) = (0.0, (self.room(placement) - CLOSING_SHARE * error - bend) / seconds);
            }
            Kind::Spring { stiffness, wraps } => {
                let stretch = placement.values[self.coordinate] - self.aim;
                row.base = -stiffness * if wraps { wrap(stretch) } else { stretch };
            }
            Kind::Motor | Kind::Brace => {}
        }
    }

    /// The same for the solve after, which adds to the impulse that the row has given.
    #[inline]
    pub fn aim_relax(&self, row: &mut Row, placement: &Placement, nodes: &[Node], seconds: f64) {
        row.applied = row.impulse;
        match self.kind {
            Kind::Lock | Kind::Lower | Kind::Upper => {
                (row.base, row.target) = (row.impulse, self.room(placement) / seconds);
            }
            Kind::Motor => row.base = row.impulse,
            Kind::Brace => (row.base, row.target) = (row.impulse, row.speed(nodes)),
            Kind::Spring { .. } => {}
        }
    }
}

/// Fits a `Brace` to the mass that its joint's `stiffness` calls for. Returns whether it was outgrown.
pub(super) fn fit_brace(row: &mut Row, parts: &[Part], nodes: &[Node], stiffness: f64, is_new_sub_step: bool) -> bool {
    let mass = row.least_mass(nodes);
    let needed = (stiffness - mass).fmax(0.0);
    let is_outgrown = needed > OUTGROWN * (row.weight + mass);
    if is_new_sub_step || is_outgrown {
        let last: f64 = (0..2).map(|side| dot(&row.jacobian[side], &parts[row.nodes[side] as usize].last)).sum();
        let keeps = if needed > row.weight && row.weight > 0.0 { row.weight / needed } else { 1.0 };
        (row.weight, row.base, row.target) = (needed, 0.0, last * keeps * FLYWHEEL_KEEPS);
    }
    is_outgrown
}

/// Makes one joint's rows.
pub(super) struct RowBuilder<'a> {
    pub mount: &'a Mount,
    pub placement: &'a Placement,
    pub nodes: [u32; 2],
    /// Of a linear row and of an angular one that are rigid.
    pub weights: [f64; 2],
    pub seconds: f64,
    pub laws: &'a mut Vec<Law>,
    pub rows: &'a mut Vec<Row>,
}

impl RowBuilder<'_> {
    /// `bodies` are the nodes of its two ends.
    pub fn add_rows(&mut self, joints: JointView, id: JointSlot, bodies: [&Node; 2]) {
        let joint = &joints.list[id];
        if joint.is_plain {
            let force = joints.pivots[id].force;
            return (0..TWIST).for_each(|axis| self.add(axis, Kind::Lock, 0.0, f32::INFINITY, force[axis]));
        }
        let rules = &joints.rules[id];
        let responses = (joint.needs.springs != 0).then(|| self.responses(joint.needs.locks, bodies));
        for (axis, record) in rules.axes.iter().enumerate() {
            let (rule, [hold, motor, spring, _]) = (&record.rule, record.forces);
            if rule.is_locked() {
                self.add(axis, Kind::Lock, rule.lower, f32::INFINITY, hold);
                continue;
            }
            for (kind, limit, force) in
                [(Kind::Lower, rule.lower, hold.fmax(0.0)), (Kind::Upper, rule.upper, hold.fmin(0.0))]
            {
                if limit.is_finite() {
                    self.add(axis, kind, limit, f32::INFINITY, force);
                }
            }
            if rule.has_motor() {
                self.add(axis, Kind::Motor, rule.motor_speed, rule.max_motor_force, motor);
            }
            if let Some(responses) = responses.filter(|_| rule.has_spring()) {
                self.add_spring(axis, rule, responses[axis], spring);
            }
            if axis < TWIST && !(axis == 0 && self.mount.is_radial) {
                self.add(axis, Kind::Brace, 0.0, f32::INFINITY, 0.0);
            }
        }
        if joint.needs.cone {
            self.add(CONE, Kind::Lower, 0.0, f32::INFINITY, rules.cone_force[0]);
        }
    }

    /// `force` is the last step's, from which the row's status is guessed.
    fn add(&mut self, coordinate: usize, kind: Kind, aim: f32, max_force: f32, force: f32) {
        let (weight, aim) = (self.weights[usize::from(coordinate >= TWIST)], f64::from(aim));
        let (bound, impulse) =
            ((f64::from(max_force) * self.seconds).fmin(MOST_GIVE * weight), f64::from(force) * self.seconds);
        let (least, most) = match kind {
            Kind::Lock | Kind::Brace => (f64::NEG_INFINITY, f64::INFINITY),
            Kind::Lower => (0.0, f64::INFINITY),
            Kind::Upper => (f64::NEG_INFINITY, 0.0),
            Kind::Motor | Kind::Spring { .. } => (-bound, bound),
        };
        let mut row = Row { nodes: self.nodes, weight, least, most, impulse, ..Row::default() };
        row.guess_status();
        self.laws.push(Law { coordinate, kind, aim });
        self.rows.push(match kind {
            Kind::Motor => {
                Row { weight: weight.fmin(most / STICKING), base: impulse.clamp(least, most), target: aim, ..row }
            }
            Kind::Brace => Row { weight: 0.0, ..row },
            _ => row,
        });
    }

    fn add_spring(&mut self, axis: usize, rule: &JointAxis, response: f64, force: f32) {
        let (mass, omega) = (if response > 0.0 { response.recip() } else { 0.0 }, TAU * f64::from(rule.spring_hertz));
        let stiffness = (f64::from(rule.spring_stiffness) + mass * omega * omega) * self.seconds;
        let damping = f64::from(rule.spring_damping) + 2.0 * mass * omega * f64::from(rule.spring_damping_ratio);
        // An implicit spring is stable but loses energy, so it is only as implicit as its frequency calls for.
        let drag = (damping + stiffness * (4.0 * stiffness * response * self.seconds).fmin(1.0)) * self.seconds;
        let share = (self.weights[usize::from(axis >= TWIST)] / drag).fmin(1.0);
        let kind = Kind::Spring { stiffness: stiffness * share, wraps: axis == TWIST && rule.upper.is_infinite() };
        self.add(axis, kind, rule.spring_target, rule.max_spring_force, force);
        self.rows.last_mut().expect("just added").weight = drag * share;
    }

    /// Each coordinate's speed for a unit of its impulse, for the two bodies alone and with the `locks` held.
    fn responses(&self, locks: u8, bodies: [&Node; 2]) -> [f64; JOINT_AXES] {
        let jacobians: [[Six; 2]; JOINT_AXES] = std::array::from_fn(|axis| self.placement.jacobian(axis));
        let mut matrix = [[0.0; JOINT_AXES]; JOINT_AXES];
        for (side, body) in bodies.into_iter().enumerate().filter(|(_, body)| body.mass != DVec3::ZERO) {
            let inverse_inertia = body.inertia.inverse();
            for (row, jacobian) in matrix.iter_mut().zip(&jacobians) {
                let [linear, angular] = split(&jacobian[side]);
                let kick = join(linear / body.mass, inverse_inertia * angular);
                row.iter_mut().zip(&jacobians).for_each(|(entry, other)| *entry += dot(&kick, &other[side]));
            }
        }
        // What is left of a coordinate's own response, once others hold it, may be rounding.
        let least: [f64; JOINT_AXES] = std::array::from_fn(|axis| 1e-12 * matrix[axis][axis] + 1e-30);
        for lock in (0..JOINT_AXES).filter(|axis| locks >> axis & 1 != 0) {
            let held = matrix[lock];
            for (row, entry) in matrix.iter_mut().zip(held).filter(|_| held[lock] > least[lock]) {
                add_scaled(row, &held, -entry / held[lock]);
            }
        }
        std::array::from_fn(|axis| if matrix[axis][axis] > least[axis] { matrix[axis][axis] } else { 0.0 })
    }
}
