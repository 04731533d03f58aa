//! Bodies that are solved directly, with their joints and contacts, through the sub-steps of a step.
//!
//! A sub-step is Andersen's RATTLE. The *push* finds the velocities that have the joints closed after the bodies have
//! moved and turned, and the *relax* then takes out what would part them from there. So a swing loses no energy.

use super::contact::ContactRows;
use super::joint::JointRows;
use super::laws::{Kind, Law, fit_brace};
use super::network::Network;
use super::part::{Part, Pull};
use super::placement::{CONE, Place, wrap};
use super::plan::{Plan, Planner};
use super::row::Row;
use super::six::{Six, add_scaled, join, split};
use crate::base::bytes_of;
use crate::exchange::TWIST;
use crate::math::Real;
use glam::DVec3;

/// Solves in one push, which is repeated while the spins or the loads that it assumed are wrong.
const MAX_ROUNDS: usize = 6;
/// After so many guesses, a solve is no longer repeated for its friction, which the next one then catches up with.
const PATIENCE: usize = 8;
/// Radians squared. The spins were right if the turn in a sub-step, times its error, is under this.
const SETTLED: f64 = 3e-4;

#[derive(Default)]
pub(crate) struct Linkage {
    /// Those that the joints move come first, in the plan's order. The nodes are numbered alike.
    pub parts: Vec<Part>,
    pub(super) joints: Vec<JointRows>,
    pub contacts: Vec<ContactRows>,
    /// One for each row of the joints, which come first.
    pub(super) laws: Vec<Law>,
    pub(super) network: Network,
    pub(super) closing: Network,
    pub(super) plan: Plan,
    pub(super) planner: Planner,
    pub mass: f64,
    pub has_loops: bool,
    pub(super) max_push_speed: f64,
    /// The length of a sub-step.
    pub(super) seconds: f64,
    /// In this sub-step.
    is_pushed: bool,
    free: Vec<Six>,
    spins: Vec<DVec3>,
    ahead: Vec<Place>,
}

/// The angular velocities of the bodies, and then of the rods.
fn spins<'a>(Network { nodes, moving, .. }: &'a Network, joints: &'a [JointRows]) -> impl Iterator<Item = DVec3> + 'a {
    let of_rods = joints.iter().filter(|joint| joint.mount.is_radial).map(|joint| joint.rod_spin(nodes));
    nodes[..*moving].iter().map(|node| split(&node.velocity)[1]).chain(of_rods)
}

impl Linkage {
    /// How many of the parts the joints move.
    pub fn moving(&self) -> usize {
        self.network.moving
    }

    pub fn velocity(&self, part: usize) -> [DVec3; 2] {
        let (mut velocity, freedom) = (self.network.nodes[part].velocity, &self.parts[part].freedom);
        velocity.iter_mut().zip(**freedom).for_each(|(speed, is_free)| *speed *= is_free);
        split(&velocity)
    }

    pub fn set_velocity(&mut self, part: usize, [linear, angular]: [DVec3; 2]) {
        self.network.nodes[part].velocity = join(linear, angular);
    }

    /// Solves before the bodies move. Their velocities must include what the last solve gave them, as a guess.
    pub fn push(&mut self) {
        self.free.clear();
        self.free.extend(self.parts.iter().zip(&self.network.nodes[..self.network.moving]).map(|(part, node)| {
            let mut free = node.velocity;
            add_scaled(&mut free, &part.given, -1.0);
            free
        }));
        self.contacts.iter().for_each(|contact| contact.aim_push(&mut self.network.rows, self.seconds));
        let (mut is_outgrown, mut is_settled, mut guesses) = (false, false, 0);
        // An earlier push of this sub-step may have aimed the joints for much the same spins.
        let is_aimed = std::mem::replace(&mut self.is_pushed, true) && self.has_assumed_spins();
        for round in 1..=MAX_ROUNDS {
            for ((part, node), free) in self.parts.iter_mut().zip(&mut self.network.nodes).zip(&self.free) {
                part.give_momentum(node, free, self.seconds);
            }
            // A bend that the solves do not agree on might add energy, so the last does without. And without its
            // braces, a solve's spins mean nothing.
            if round == MAX_ROUNDS && !is_settled {
                self.aim_joints(0.0);
            } else if !(is_outgrown || is_settled || is_aimed && round == 1) {
                self.aim_joints(1.0);
            }
            guesses += self.network.solve(&self.plan);
            self.break_overloaded();
            is_outgrown = self.fit_braces(false);
            is_settled = !is_outgrown && self.has_assumed_spins();
            if (!self.bound_friction() || guesses > PATIENCE) && is_settled {
                break;
            }
        }
        for ((part, node), free) in self.parts.iter_mut().zip(&self.network.nodes).zip(&self.free) {
            part.given = node.velocity;
            add_scaled(&mut part.given, free, -1.0);
        }
    }

    fn has_assumed_spins(&self) -> bool {
        let is_right = |(assumed, spin): (&DVec3, DVec3)| {
            (spin.distance_squared(*assumed) * (spin + assumed).length_squared()).sqrt() * self.seconds.squared()
                < SETTLED
        };
        self.joints.is_empty() || self.spins.iter().zip(spins(&self.network, &self.joints)).all(is_right)
    }

    /// Returns whether the last solve had any friction wrong.
    fn bound_friction(&mut self) -> bool {
        let Network { nodes, rows, .. } = &mut self.network;
        self.contacts.iter().fold(false, |was_wrong, contact| contact.bound_friction(rows, nodes) | was_wrong)
    }

    /// Moves the parts through a sub-step.
    pub fn advance(&mut self) {
        for (part, node) in self.parts.iter_mut().zip(&self.network.nodes) {
            let [linear, angular] = split(&node.velocity);
            part.place = part.place.moved(linear * self.seconds, angular * self.seconds);
        }
        self.measure();
    }

    /// Solves after the bodies have moved, for velocity alone.
    pub fn relax(&mut self) {
        self.parts.iter_mut().filter(|part| part.is_tumbling).for_each(Part::turn_inertia);
        self.solve_velocities();
        self.book_impulses();
        self.end_sub_step();
    }

    pub(super) fn solve_velocities(&mut self) {
        self.point_joint_rows();
        self.fit_braces(true);
        let Network { nodes, rows, moving, is_factorised, .. } = &mut self.network;
        for (part, node) in self.parts.iter_mut().zip(&mut nodes[..*moving]) {
            node.inertia = part.whole_inertia();
            node.momentum = node.momentum_at(&node.velocity);
            add_scaled(&mut part.given, &node.velocity, -1.0);
        }
        for joint in &self.joints {
            for (law, row) in self.laws[joint.rows.clone()].iter().zip(&mut rows[joint.rows.clone()]) {
                law.aim_relax(row, &joint.placement, nodes, self.seconds);
            }
        }
        for contact in &mut self.contacts {
            *is_factorised &= !contact.follow(rows, nodes);
            contact.aim_relax(rows, self.seconds);
        }
        let mut guesses = 0;
        for _ in 0..MAX_ROUNDS {
            guesses += self.network.solve(&self.plan);
            if !self.bound_friction() || guesses > PATIENCE {
                break;
            }
        }
        for (part, node) in self.parts.iter_mut().zip(&self.network.nodes[..self.network.moving]) {
            add_scaled(&mut part.given, &node.velocity, 1.0);
        }
    }

    pub(super) fn end_sub_step(&mut self) {
        self.is_pushed = false;
        self.parts.iter_mut().zip(&self.network.nodes).for_each(|(part, node)| part.last = node.velocity);
        let Network { nodes, rows, .. } = &mut self.network;
        for (law, row) in self.laws.iter().zip(rows) {
            match law.kind {
                Kind::Motor => row.base = row.impulse,
                Kind::Brace => (row.base, row.target) = (0.0, row.speed(nodes) * super::part::FLYWHEEL_KEEPS),
                _ => {}
            }
        }
    }

    pub(super) fn measure(&mut self) {
        for joint in &mut self.joints {
            joint.placement = joint.mount.measure(joint.parts.map(|part| &self.parts[part].place));
        }
    }

    pub(super) fn point_joint_rows(&mut self) {
        for joint in &self.joints {
            for (law, row) in self.laws[joint.rows.clone()].iter().zip(&mut self.network.rows[joint.rows.clone()]) {
                row.jacobian = joint.placement.jacobian(law.coordinate);
            }
        }
        self.network.is_factorised &= self.joints.is_empty();
    }

    /// Aims each row at where the nodes' present velocities take its joint, with a `share` of the bend of that way.
    fn aim_joints(&mut self, share: f64) {
        if self.joints.is_empty() {
            return;
        }
        self.spins.clear();
        self.spins.extend(spins(&self.network, &self.joints));
        let (Network { nodes, rows, .. }, seconds) = (&mut self.network, self.seconds);
        self.ahead.clear();
        self.ahead.extend(self.parts.iter().zip(&*nodes).map(|(part, node)| {
            let [linear, angular] = split(&node.velocity);
            part.place.moved(linear * seconds, angular * seconds)
        }));
        for joint in &self.joints {
            let ahead = joint.mount.measure(joint.parts.map(|part| &self.ahead[part])).values;
            // No impulse along the old directions keeps a joint closed through a turn of a radian.
            let [a, b] = joint.parts.map(|part| split(&nodes[part].velocity)[1].length_squared());
            let trust = (2.0 - 2.0 * a.fmax(b).fmax(joint.rod_spin(nodes).length_squared()).sqrt() * seconds)
                .clamp(0.0, 1.0)
                * share;
            for (law, row) in self.laws[joint.rows.clone()].iter().zip(&mut rows[joint.rows.clone()]) {
                let gained = ahead[law.coordinate] - joint.placement.values[law.coordinate];
                let gained = if law.coordinate == TWIST { wrap(gained) } else { gained };
                let bend = if law.holds() { (gained - row.speed(nodes) * seconds) * trust } else { 0.0 };
                law.aim_push(row, &joint.placement, bend, seconds);
            }
        }
    }

    /// Sums what the joints pull on each part with, if they give the impulses of `rows`.
    pub(super) fn sum_pulls(parts: &mut [Part], joints: &[JointRows], laws: &[Law], rows: &[Row]) {
        parts.iter_mut().for_each(|part| part.pull = Pull::NONE);
        for joint in joints {
            let [linear, angular] = joint.impulse(laws, rows);
            // A cone's impulse turns as the swing slides along it.
            let on_cone = joint
                .rows
                .clone()
                .last()
                .filter(|&row| laws[row].coordinate == CONE)
                .map_or(0.0, |row| rows[row].impulse);
            let twist = angular.length() + on_cone.abs() * joint.placement.curvature;
            parts[joint.parts[0]].pull.add(-linear, joint.placement.arms[0], twist);
            parts[joint.parts[1]].pull.add(linear, joint.placement.arms[1], twist);
        }
    }

    /// Returns whether any brace was fitted.
    pub(super) fn fit_braces(&mut self, is_new_sub_step: bool) -> bool {
        if self.joints.is_empty() {
            return false;
        }
        let (Network { nodes, rows, moving, is_factorised, .. }, mut is_fitted) = (&mut self.network, false);
        Self::sum_pulls(&mut self.parts, &self.joints, &self.laws, rows);
        self.parts[..*moving].iter_mut().for_each(|part| is_fitted |= part.fit_brace(self.seconds, is_new_sub_step));
        for joint in self.joints.iter().filter(|joint| !joint.mount.is_pinned && !joint.is_broken) {
            let stiffness = joint.sway(&self.parts[..*moving], &self.laws, rows) * self.seconds;
            for index in joint.rows.clone().filter(|&index| self.laws[index].kind == Kind::Brace) {
                is_fitted |= fit_brace(&mut rows[index], &self.parts, nodes, stiffness, is_new_sub_step);
            }
        }
        *is_factorised &= !is_fitted;
        is_fitted
    }

    /// rad/s.
    pub fn fastest_swing(&self) -> f32 {
        let (moving, nodes) = (&self.parts[..self.moving()], &self.network.nodes);
        self.joints.iter().filter(|joint| !joint.is_broken).map(|joint| joint.swing(moving, nodes)).fold(0.0, f64::fmax)
            as f32
    }

    pub fn heap_bytes(&self) -> usize {
        let lists = bytes_of(&self.parts)
            + bytes_of(&self.joints)
            + bytes_of(&self.laws)
            + bytes_of(&self.contacts)
            + self.plan.heap_bytes();
        let scratch = bytes_of(&self.free) + bytes_of(&self.spins) + bytes_of(&self.ahead);
        lists + scratch + self.network.heap_bytes() + self.closing.heap_bytes()
    }
}
