//! The pieces of an impact's equations: bodies, and the rows that constrain their velocities.
//!
//! A row is one relative speed of two bodies. Along the direction `n`, at the arms `rₐ` and `r_b`, it is
//!
//! ```text
//! u = J v,   J = [-n, -rₐ × n, n, r_b × n]
//! ```
//!
//! An impulse `λ` on the row changes the velocities by `M⁻¹ Jᵀ λ`, and so `u` by `K λ`, with `K = J M⁻¹ Jᵀ`. A
//! Gauss-Seidel step adds `(target - u) / K` to `λ`, and then projects the sum: a contact only pushes, and its two
//! tangent impulses stay within the circle of radius `μ λ`.

use crate::math::Real;
use glam::{DMat3, DVec3};

#[derive(Clone, Copy, Default)]
pub(super) struct Velocity {
    pub linear: DVec3,
    pub angular: DVec3,
}

impl Velocity {
    /// This plus `other` times `scale`.
    #[inline]
    pub fn plus(self, other: &Self, scale: f64) -> Self {
        Self { linear: self.linear + other.linear * scale, angular: self.angular + other.angular * scale }
    }
}

/// A body in an impact.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Along each world axis. Both are zero for a body that does not yield.
    pub inverse_mass: DVec3,
    pub inverse_inertia: DMat3,
    pub before: Velocity,
    pub velocity: Velocity,
    /// What parting the overlaps moves it by.
    pub shift: DVec3,
    /// The share of its true response that it has in this solve.
    pub share: f64,
    pub at_start: Velocity,
    /// The velocity before the last iteration, and the direction in which the iterations are taking it.
    pub last: Velocity,
    pub heading: Velocity,
}

impl Node {
    pub fn new(inverse_mass: DVec3, inverse_inertia: DMat3, before: Velocity) -> Self {
        Self {
            inverse_mass,
            inverse_inertia,
            before,
            velocity: before,
            shift: DVec3::ZERO,
            share: 1.0,
            at_start: before,
            last: before,
            heading: Velocity::default(),
        }
    }
}

/// One relative speed of two nodes, `J v`, and the impulse that acts on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub nodes: [usize; 2],
    pub direction: DVec3,
    levers: [DVec3; 2],
    /// Its speed while the nodes are at rest, which a belt gives.
    pub belt: f64,
    /// What a unit impulse adds to each node's velocity, and to the row's speed.
    velocity_per_impulse: [Velocity; 2],
    response: f64,
    mass: f64,
    pub impulse: f64,
    /// What the last iteration added to the impulse, and the direction in which the iterations are heading.
    pub step: f64,
    pub heading: f64,
    /// Over all the solves of the impact.
    pub total: f64,
}

impl Row {
    /// Along `direction`, at the ends of `arms`.
    pub fn linear(nodes: [usize; 2], arms: [DVec3; 2], direction: DVec3) -> Self {
        Self { nodes, direction, levers: arms.map(|arm| arm.cross(direction)), ..Self::default() }
    }

    pub fn angular(nodes: [usize; 2], axis: DVec3) -> Self {
        Self { nodes, levers: [axis; 2], ..Self::default() }
    }

    /// The angular impulse on B, for a row that is `angular`.
    pub fn twist(&self) -> DVec3 {
        if self.direction == DVec3::ZERO { self.levers[1] * self.total } else { DVec3::ZERO }
    }

    #[inline]
    pub fn speed_of(&self, side: usize, velocity: &Velocity) -> f64 {
        self.direction.dot(velocity.linear) + self.levers[side].dot(velocity.angular)
    }

    #[inline]
    pub fn speed(&self, nodes: &[Node]) -> f64 {
        self.speed_of(1, &nodes[self.nodes[1]].velocity) - self.speed_of(0, &nodes[self.nodes[0]].velocity) + self.belt
    }

    #[inline]
    fn speed_between(&self, velocities: &[Velocity; 2]) -> f64 {
        self.speed_of(1, &velocities[1]) - self.speed_of(0, &velocities[0])
    }

    fn prepare(&mut self, nodes: &[Node]) {
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let Node { inverse_mass, inverse_inertia, share, .. } = &nodes[self.nodes[side]];
            self.velocity_per_impulse[side] = Velocity {
                linear: self.direction * *inverse_mass * (sign * share),
                angular: *inverse_inertia * self.levers[side] * (sign * share),
            };
        }
        self.response = self.speed_between(&self.velocity_per_impulse);
        self.mass = if self.response > 0.0 { self.response.recip() } else { 0.0 };
        (self.impulse, self.step, self.heading) = (0.0, 0.0, 0.0);
    }

    /// Returns by how much that changes the row's speed.
    #[inline]
    fn set_impulse(&mut self, velocities: &mut [Velocity; 2], impulse: f64) -> f64 {
        self.step = impulse - std::mem::replace(&mut self.impulse, impulse);
        let ([a, b], [on_a, on_b]) = (*velocities, &self.velocity_per_impulse);
        *velocities = [a.plus(on_a, self.step), b.plus(on_b, self.step)];
        self.step.abs() * self.response
    }
}

/// What moves the firmer of a contact's bodies. Where overlaps cannot all be opened, the firmest is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Firmness {
    #[default]
    Dynamic,
    Kinematic,
    Static,
}

/// A contact point, or one coordinate of a joint.
#[derive(Clone, Copy, Default)]
pub(super) struct Constraint {
    /// The normal, and then the two tangents, which only friction uses.
    pub rows: [Row; 3],
    pub friction: f64,
    pub restitution: f64,
    /// It pulls as well as pushes.
    pub is_lock: bool,
    /// The most impulse that it gives, if that is bounded.
    pub most: Option<f64>,
    /// How far the contact is to be opened; negative if it has room to close. None for a joint.
    pub overlap: Option<f64>,
    pub firmness: Firmness,
    /// The greatest speed of approach that it met.
    pub approach: f64,
    /// The speed wanted of the first row, or none while it is left out.
    pub target: Option<f64>,
}

impl Constraint {
    pub fn contact(nodes: [usize; 2], arms: [DVec3; 2], normal: DVec3) -> Self {
        let (tangent, bitangent) = normal.any_orthonormal_pair();
        Self { rows: [normal, tangent, bitangent].map(|axis| Row::linear(nodes, arms, axis)), ..Self::default() }
    }

    pub fn joint(row: Row, is_lock: bool, most: Option<f64>) -> Self {
        Self { rows: [row, Row::default(), Row::default()], is_lock, most, ..Self::default() }
    }

    pub fn used_rows(&mut self) -> &mut [Row] {
        let count = if self.target.is_none() {
            0
        } else if self.friction > 0.0 {
            3
        } else {
            1
        };
        &mut self.rows[..count]
    }

    /// How far the first row's speed is from what it may be.
    pub fn error(&self, nodes: &[Node]) -> f64 {
        let error = self.target.map_or(0.0, |target| target - self.rows[0].speed(nodes));
        if self.is_lock { error.abs() } else { error }
    }

    pub fn prepare(&mut self, nodes: &[Node]) {
        self.used_rows().iter_mut().for_each(|row| row.prepare(nodes));
        // One mass for both tangents, so that sliding friction points against the velocity.
        let [_, along, across] = &mut self.rows;
        let response = along.response + across.response;
        along.mass = if response > 0.0 { 1.5 / response } else { 0.0 };
    }

    /// One Gauss-Seidel step. Returns the greatest change of speed, and the square of the step in the norm of energy.
    #[inline]
    pub fn iterate(&mut self, nodes: &mut [Node]) -> (f64, f64) {
        let (Some(target), [normal, along, across]) = (self.target, &mut self.rows) else { return (0.0, 0.0) };
        let mut velocities = normal.nodes.map(|node| nodes[node].velocity);
        let wanted = normal.impulse + (target - normal.speed_between(&velocities)) * normal.mass;
        let wanted = if self.is_lock || wanted > 0.0 { wanted } else { 0.0 };
        let wanted = self.most.map_or(wanted, |most| wanted.fmin(most - normal.total).fmax(-most - normal.total));
        if wanted == 0.0 && normal.impulse == 0.0 && along.impulse == 0.0 && across.impulse == 0.0 {
            (normal.step, along.step, across.step) = (0.0, 0.0, 0.0);
            return (0.0, 0.0);
        }
        let mut change = normal.set_impulse(&mut velocities, wanted);
        let mut size = change * normal.step.abs();
        if self.friction > 0.0 {
            let wanted =
                [&*along, &*across].map(|row| row.impulse - (row.speed_between(&velocities) + row.belt) * along.mass);
            let (limit, square) = (self.friction * normal.impulse, wanted[0] * wanted[0] + wanted[1] * wanted[1]);
            let scale = if square > limit * limit { limit / square.sqrt() } else { 1.0 };
            for (row, wanted) in [along, across].into_iter().zip(wanted) {
                let own = row.set_impulse(&mut velocities, wanted * scale);
                (change, size) = (greater(change, own), size + own * row.step.abs());
            }
        }
        nodes[normal.nodes[0]].velocity = velocities[0];
        nodes[normal.nodes[1]].velocity = velocities[1];
        (change, size)
    }
}

/// Cheaper than `max`, which has to look for what is not a number.
#[inline]
pub(super) fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}
