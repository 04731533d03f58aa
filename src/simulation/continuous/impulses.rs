//! The impulses of one impact: a few bodies at one instant, with nothing carried over.
//!
//! The law is Newton's: a contact that closes at the speed `a` is given the target `e a`, for the restitution `e`. All
//! rows are brought to their targets together, and that is repeated while any contact that can bounce closes again.
//! With friction, Newton's law can add energy. Impulses `P` that take the rows' speeds from `u` to `u + Δu` add
//!
//! ```text
//! ΔE = P · (u + Δu / 2)
//! ```
//!
//! so after each solve they are scaled down until that is not positive. The rounds follow the generalised reflections
//! of Smith, Kaufman, Vouga, Tamstorf and Grinspun (2012). See docs/solver.md, "Impacts".

use super::rows::{Constraint, Firmness, Node, Velocity, greater};
use crate::math::Real;
use glam::{DMat3, DVec3};

/// Rounds of bouncing in one impact. Each passes the impact on to the next body of a row.
const MAX_ROUNDS: u32 = 48;
const MAX_ITERATIONS: usize = 96;
/// The most restitution. A perfect bounce errs toward loss, so that no rounding lifts a ball above where it fell from.
const MAX_RESTITUTION: f64 = 0.999_98;
/// No impulse or speed of a sound solve comes near this, and sums of many such still fit an `f32`.
const RUNAWAY: f64 = 1e30;
/// The greatest ratio of masses that the iterations carry an impact across.
const MAX_MASS_RATIO: f64 = 10.0;

/// How well a system is solved.
struct Care {
    /// A solve ends after so many visits to a constraint, but not before so many iterations.
    visits: usize,
    least_iterations: usize,
    /// As a share of the greatest speed to be changed: it ends when no iteration changes more.
    tolerance: f64,
    /// As that: one that ends with a greater change has not settled.
    unsettled: f64,
}

const EXACT: Care = Care { visits: 1024, least_iterations: 24, tolerance: 3e-4, unsettled: 0.002 };
const ROUGH: Care = Care { visits: 128, least_iterations: 8, tolerance: 0.01, unsettled: 0.03 };

#[derive(Default)]
pub(super) struct System {
    pub nodes: Vec<Node>,
    pub constraints: Vec<Constraint>,
    /// The rounds in which something bounced, in the last solve.
    pub rounds: u32,
    /// It is in a heap, whose contacts go on from where a rough solve leaves off.
    pub is_rough: bool,
}

impl System {
    fn care(&self) -> Care {
        if self.is_rough { ROUGH } else { EXACT }
    }

    /// Takes the nodes from their velocities before the impact to those after. Slower approaches than `least_bounce`
    /// do not bounce.
    pub fn solve(&mut self, least_bounce: f64) {
        self.nodes.iter_mut().for_each(|node| node.velocity = node.before);
        for constraint in &mut self.constraints {
            constraint.approach = 0.0;
            constraint.rows.iter_mut().for_each(|row| row.total = 0.0);
        }
        // A swinging body comes with the velocity of another instant. Its joints must hold before its approach is read.
        if self.constraints.iter().any(|constraint| constraint.restitution > 0.0) {
            self.constraints.iter_mut().for_each(|constraint| constraint.target = constraint.is_lock.then_some(0.0));
            self.settle();
        }
        // A contact that can bounce takes part only while it closes, so that an impact travels along a row of them.
        for round in 0..=MAX_ROUNDS {
            let mut bounces = false;
            for constraint in &mut self.constraints {
                let approach = -constraint.rows[0].speed(&self.nodes);
                let is_bouncing = constraint.restitution > 0.0 && approach > least_bounce && round < MAX_ROUNDS;
                constraint.approach = constraint.approach.fmax(approach);
                constraint.target = (is_bouncing || constraint.restitution == 0.0)
                    .then_some(constraint.restitution.fmin(MAX_RESTITUTION) * approach);
                bounces |= is_bouncing;
            }
            if !bounces {
                self.constraints.iter_mut().for_each(|constraint| constraint.target = Some(0.0));
            }
            self.settle();
            if !bounces {
                self.rounds = round;
                return self.let_static_win();
            }
        }
    }

    /// A body that a kinematic one jams against a static one cannot part from both. It is left in the kinematic one.
    fn let_static_win(&mut self) {
        let of = |firmness| self.constraints.iter().filter(move |constraint| constraint.firmness == firmness);
        let least =
            self.care().unsettled * self.constraints.iter().map(|constraint| constraint.approach).fold(0.0, f64::fmax);
        if of(Firmness::Kinematic).next().is_some() && of(Firmness::Static).any(|c| c.error(&self.nodes) > least) {
            for constraint in self.constraints.iter_mut().filter(|c| c.firmness == Firmness::Kinematic) {
                constraint.target = None;
            }
            self.settle();
        }
    }

    /// Brings the constraints to their targets.
    fn settle(&mut self) {
        let scale = self.constraints.iter().map(|constraint| constraint.error(&self.nodes)).fold(0.0, f64::fmax);
        if scale < 1e-6 {
            return;
        }
        let is_settled = self.iterate(scale);
        let lost = self.keep_energy(0.0);
        if is_settled {
            return;
        }
        // A light body that is jammed between a far heavier one and the ground has no way to go. Its mass no longer
        // matters, so it is raised to where it passes the impact on.
        let inverse = |node: &Node| node.inverse_mass.max_element();
        let loaded = || self.constraints.iter().map(|constraint| &constraint.rows[0]).filter(|row| row.impulse != 0.0);
        let masses = || loaded().flat_map(|row| row.nodes).map(|node| inverse(&self.nodes[node]));
        if !masses().any(|inverse| inverse == 0.0) {
            return;
        }
        let least = masses().filter(|&inverse| inverse > 0.0).fold(f64::MAX, f64::fmin);
        for index in 0..self.nodes.len() {
            let mut others =
                loaded().filter(|row| row.nodes.contains(&index)).map(|row| row.nodes[0] + row.nodes[1] - index);
            if others.next().is_some_and(|first| others.any(|other| other != first)) {
                self.nodes[index].share = (MAX_MASS_RATIO * least / inverse(&self.nodes[index])).fmin(1.0);
            }
        }
        if self.nodes.iter().any(|node| node.share < 0.5) {
            self.iterate(scale);
            self.keep_energy(lost);
        }
        self.nodes.iter_mut().for_each(|node| node.share = 1.0);
    }

    /// Projected Gauss-Seidel from no impulse, sped up by Silcowitz, Niebe and Erleben's nonsmooth conjugate gradient.
    /// `scale` is the greatest speed to be changed. Returns whether it settled.
    fn iterate(&mut self, scale: f64) -> bool {
        let Care { visits, least_iterations, tolerance, unsettled } = self.care();
        let Self { nodes, constraints, .. } = self;
        for node in nodes.iter_mut() {
            (node.at_start, node.last, node.heading) = (node.velocity, node.velocity, Velocity::default());
        }
        constraints.iter_mut().for_each(|constraint| constraint.prepare(nodes));
        let (iterations, mut last_size) = ((visits / constraints.len()).clamp(least_iterations, MAX_ITERATIONS), 0.0);
        for iteration in 1..=iterations {
            let steps = constraints.iter_mut().map(|constraint| constraint.iterate(nodes));
            let (change, size) = steps.fold((0.0, 0.0), |sum, step| (greater(sum.0, step.0), sum.1 + step.1));
            if change < tolerance * scale || iteration == iterations {
                return change < unsettled * scale;
            }
            // Velocities are linear in the impulses, so they take the same leap.
            let carried = if size < last_size { size / last_size } else { 0.0 };
            for constraint in constraints.iter_mut() {
                for row in constraint.used_rows() {
                    let leap = carried * row.heading;
                    (row.impulse, row.heading) = (row.impulse + leap, leap + row.step);
                }
            }
            for node in nodes.iter_mut() {
                node.velocity = node.velocity.plus(&node.heading, carried);
                (node.heading, node.last) = (node.velocity.plus(&node.last, -1.0), node.velocity);
            }
            last_size = size;
        }
        false
    }

    /// Scales the last solve's impulses down to where they add no more energy than is `allowed`, as a bounce with
    /// friction or an unsettled solve might. A share `s` of them adds `s P (u + s Δu / 2)`. Returns the energy lost.
    fn keep_energy(&mut self, allowed: f64) -> f64 {
        let Self { nodes, constraints, .. } = self;
        let (mut before, mut after) = (0.0, 0.0);
        for row in constraints.iter_mut().flat_map(Constraint::used_rows) {
            // The work that a belt does is no gain.
            (before, after) = (before + row.impulse * row.belt, after + row.impulse * row.belt);
            for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
                let node = &nodes[row.nodes[side]];
                before += sign * row.impulse * node.share * row.speed_of(side, &node.at_start);
                after += sign * row.impulse * node.share * row.speed_of(side, &node.velocity);
            }
        }
        let (change, gain) = (after - before, 0.5 * (before + after));
        let share = match gain > allowed && change > 0.0 {
            true => (((before * before + 2.0 * change * allowed).sqrt() - before) / change).clamp(0.0, 1.0),
            false => 1.0,
        };
        // Friction that locks a jam can make the impulses run away, and rounding then hides what they add.
        let is_bounded = |value: f64| (value * share).abs() < RUNAWAY;
        let is_sound =
            nodes.iter().all(|node| is_bounded(node.velocity.linear.length() + node.velocity.angular.length()))
                && constraints.iter_mut().flat_map(Constraint::used_rows).all(|row| is_bounded(row.impulse));
        if !is_sound {
            nodes.iter_mut().for_each(|node| node.velocity = node.at_start);
            return 0.0;
        }
        for Node { velocity, at_start, .. } in nodes {
            velocity.linear = at_start.linear.lerp(velocity.linear, share);
            velocity.angular = at_start.angular.lerp(velocity.angular, share);
        }
        constraints.iter_mut().flat_map(Constraint::used_rows).for_each(|row| row.total += row.impulse * share);
        (-gain).fmax(0.0)
    }

    /// Shifts the nodes, without turning them, to take the overlaps away. None goes further than its `most_shift`.
    pub fn separate(&mut self, most_shift: impl Fn(usize) -> f64) {
        use Firmness::{Dynamic, Kinematic, Static};
        let Self { nodes, constraints, .. } = self;
        for least in [Dynamic, Dynamic, Dynamic, Dynamic, Kinematic, Kinematic, Static, Static] {
            for Constraint { rows: [row, ..], overlap, .. } in constraints.iter().filter(|c| c.firmness >= least) {
                let (Some(overlap), [a, b]) = (overlap, row.nodes) else { continue };
                let left = overlap - row.direction.dot(nodes[b].shift - nodes[a].shift);
                let ways = [a, b]
                    .map(|at| if most_shift(at) > 0.0 { row.direction * nodes[at].inverse_mass } else { DVec3::ZERO });
                // Locked axes may leave only a long way round.
                let response = row.direction.dot(ways[0] + ways[1]).fmax(0.5 * (ways[0] + ways[1]).length());
                if left > 0.0 && response > 0.0 {
                    nodes[a].shift -= ways[0] * (left / response);
                    nodes[b].shift += ways[1] * (left / response);
                }
            }
        }
        for (at, node) in nodes.iter_mut().enumerate().filter(|(_, node)| node.shift != DVec3::ZERO) {
            node.shift = node.shift.clamp_length_max(most_shift(at));
        }
    }

    /// A shift changes a body's lever, and so the angular momentum. Where nothing outside holds the nodes, they are
    /// turned as one to make up for that.
    pub fn keep_angular_momentum(&mut self, centre_of: impl Fn(usize) -> DVec3) {
        let is_free = |node: &Node| node.inverse_mass.min_element() > 0.0 && node.inverse_inertia.determinant() > 0.0;
        if self.nodes.iter().all(|node| node.shift == DVec3::ZERO) || !self.nodes.iter().all(is_free) {
            return;
        }
        let parts = || (0..).zip(&self.nodes).map(|(at, node)| (node.inverse_mass.x.recip(), centre_of(at), node));
        let total: f64 = parts().map(|(mass, ..)| mass).sum();
        let centre = parts().map(|(mass, place, node)| (place + node.shift) * mass).sum::<DVec3>() / total;
        let drift = parts().map(|(mass, _, node)| node.velocity.linear * mass).sum::<DVec3>() / total;
        let (mut gained, mut inertia) = (DVec3::ZERO, DMat3::ZERO);
        for (mass, place, node) in parts() {
            let arm = place + node.shift - centre;
            let outer = DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
            inertia += node.inverse_inertia.inverse() + (DMat3::IDENTITY * arm.length_squared() - outer) * mass;
            gained += node.shift.cross(node.velocity.linear - drift) * mass;
        }
        let spin = inertia.inverse() * -gained;
        for (at, node) in self.nodes.iter_mut().enumerate() {
            node.velocity.linear += spin.cross(centre_of(at) + node.shift - centre);
            node.velocity.angular += spin;
        }
    }
}
