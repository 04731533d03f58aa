//! Closes joints that are open by more than their play: those that the host pulled apart, and those whose bodies turned
//! too fast for a push to follow. It moves the bodies by the least, in the norm of their masses, and changes no
//! velocity.

use super::laws::Kind;
use super::linkage::Linkage;
use super::network::Network;
use super::part::OUTGROWN;
use super::row::{Node, Row, Status};
use super::six::split;
use crate::exchange::TWIST;
use crate::math::Real;
use crate::simulation::world::joints::MAX_CLOSING_SPEED;
use glam::DVec3;

/// Steps of Newton's method.
const MAX_ROUNDS: usize = 8;
/// Solves in one of them.
const MAX_SOLVES: usize = 4;
/// Radians. The most that one turns a body by.
const MAX_TURN: f64 = 0.3;
/// Makes contacts heavier than any joint, so that none is closed by pulling a body into a wall.
const CONTACTS_FIRST: f64 = 1e3;

/// The worst errors of a linkage's locks and limits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Errors {
    /// As a share of the play.
    pub plays: f64,
    /// Metres: about how far closing that moves a point.
    pub way: f64,
}

impl Linkage {
    /// Closes what a sub-step has time for, and tells `moved` of each part's shift and turn.
    pub fn close(&mut self, mut moved: impl FnMut(usize, [DVec3; 2])) {
        let (mut last, allowance) = (f64::MAX, f64::from(MAX_CLOSING_SPEED) * self.seconds);
        for _ in 0..MAX_ROUNDS {
            // In a loop whose joints do not agree, the error stays.
            let Errors { plays, way } = self.errors();
            if plays <= 1.0 || plays > 0.98 * last {
                return;
            }
            self.close_once((allowance / way).fmin(1.0), f64::MAX, &mut moved);
            last = if way > allowance { 0.0 } else { plays };
        }
    }

    /// A step of Newton's method to take away a `share` of every error. It moves no point by over `most_way`.
    pub fn close_once(&mut self, share: f64, most_way: f64, moved: &mut dyn FnMut(usize, [DVec3; 2])) {
        self.find_moves(share);
        let (moves, mut scale) = (&self.closing.nodes[..self.closing.moving], 1.0f64);
        for (part, node) in self.parts.iter().zip(moves) {
            let [shift, turn] = split(&node.velocity).map(DVec3::length);
            scale = scale.fmin(MAX_TURN / turn).fmin(most_way / (shift + turn * part.radius));
        }
        // A turn takes a point off its tangent, and that must not be through what it touches.
        for index in self.contacts.iter().flat_map(|contact| contact.parts).filter(|&index| index < moves.len()) {
            let (part, turn) = (&self.parts[index], split(&moves[index].velocity)[1].length());
            scale = scale.fmin((0.5 * part.thickness / part.radius).sqrt() / turn);
        }
        for (index, (part, node)) in self.parts.iter_mut().zip(moves).enumerate() {
            let (way, freedom) = (split(&node.velocity), split(&part.freedom));
            let [shift, turn] = [0, 1].map(|at| way[at] * freedom[at] * scale);
            part.place = part.place.moved(shift, turn);
            moved(index, [shift, turn]);
        }
        for contact in &mut self.contacts {
            let rows = &self.closing.rows[contact.point_rows()];
            for (separation, row) in contact.geometry.separations.iter_mut().zip(rows) {
                *separation += row.speed(&self.closing.nodes) * scale;
            }
        }
        self.measure();
    }

    pub fn errors(&self) -> Errors {
        let mut worst = Errors::default();
        for joint in self.joints.iter().filter(|joint| !joint.is_broken) {
            let radius = self.parts[joint.parts[0]].radius.fmax(self.parts[joint.parts[1]].radius);
            for law in &self.laws[joint.rows.clone()] {
                let error = law.error(&joint.placement).abs();
                if error > law.play() {
                    let way = if law.coordinate < TWIST { error } else { error * radius.fmin(1.0) };
                    worst = Errors { plays: worst.plays.fmax(error / law.play()), way: worst.way.fmax(way) };
                }
            }
        }
        worst
    }

    /// Leaves in the nodes the moves that take away a `share` of every error.
    fn find_moves(&mut self, share: f64) {
        let Self { parts, joints, contacts, laws, network, closing, .. } = self;
        closing.reset(network.moving, network.level);
        for (part, node) in parts.iter().zip(&network.nodes) {
            closing.nodes.push(Node { mass: node.mass, inertia: part.stout_inertia(), ..Node::default() });
        }
        closing.rows.extend(network.rows.iter().map(|row| Row { nodes: row.nodes, ..Row::default() }));
        for (joint, index) in joints
            .iter()
            .filter(|joint| !joint.is_broken)
            .flat_map(|joint| joint.rows.clone().map(move |index| (joint, index)))
        {
            let (law, Row { nodes, weight, least, most, .. }) = (&laws[index], network.rows[index]);
            let (error, jacobian) = (law.error(&joint.placement), joint.placement.jacobian(law.coordinate));
            let status = match law.kind {
                Kind::Lower if error == 0.0 => Status::AtLeast,
                Kind::Upper if error == 0.0 => Status::AtMost,
                _ => Status::Between,
            };
            let row = Row { nodes, jacobian, least, most, status, ..Row::default() };
            if law.holds() {
                closing.rows[index] = Row { weight, target: law.room(&joint.placement) - share * error, ..row };
            } else if law.kind == Kind::Brace {
                closing.rows[index] = Row { least: f64::NEG_INFINITY, most: f64::INFINITY, ..row };
            }
        }
        for contact in &*contacts {
            for (index, separation) in contact.point_rows().zip(contact.geometry.separations) {
                let (Row { nodes, jacobian, .. }, weight) = (network.rows[index], CONTACTS_FIRST * contact.weight);
                let (target, status) = (-separation.fmax(0.0), Status::AtLeast);
                closing.rows[index] =
                    Row { nodes, jacobian, weight, target, most: f64::INFINITY, status, ..Row::default() };
            }
        }
        for _ in 0..MAX_SOLVES {
            self.closing.solve(&self.plan);
            if !self.brace_moves() {
                break;
            }
        }
    }

    /// A slight link would go far to spare a heavy body its move, and so open its joints again. So it is braced for
    /// what the last solve pulled it with. Returns whether any brace was outgrown.
    fn brace_moves(&mut self) -> bool {
        let Self { parts, joints, laws, closing: Network { nodes, rows, moving, is_factorised, .. }, .. } = self;
        Self::sum_pulls(parts, joints, laws, rows);
        for (part, node) in parts.iter().zip(&mut nodes[..*moving]) {
            let needed = part.stout_inertia() + part.needed_brace(1.0);
            if needed.diagonal().cmpgt(OUTGROWN * node.inertia.diagonal()).any() {
                (node.inertia, *is_factorised) = (needed, false);
            }
        }
        for joint in joints.iter().filter(|joint| !joint.mount.is_pinned && !joint.is_broken) {
            let sway = joint.sway(&parts[..*moving], laws, rows);
            for index in joint.rows.clone().filter(|&index| laws[index].kind == Kind::Brace) {
                if sway > OUTGROWN * rows[index].weight + rows[index].least_mass(nodes) {
                    (rows[index].weight, *is_factorised) = (sway, false);
                }
            }
        }
        !*is_factorised
    }
}
