//! The terms of a direct solve: a *node* for each body, and a *row* for each impulse between two of them.
//!
//! Every row gives `λ = clamp(base + weight (target - J v), least, most)`. Its *status* is a guess at where that is.

use super::matrix::Block;
use super::six::{Six, dot, join, split, sum};
use crate::math::Real;
use crate::math::lanes::Simd;
use glam::{DMat3, DVec3};

/// m/s and rad/s. A row that a guess has wrong by less is right.
const TOLERANCE: f64 = 1e-5;
/// Guesses can go round in circles. So in one solve, friction that is let go from a bound a second time drags instead,
/// and a limit or a contact that has been let go this often stays off. Neither adds energy.
const MAX_RELEASES: u8 = 3;
/// A row that drags is wrong if it gives over this many times its bound.
const MOST_DRAG: f64 = 1.5;

/// A body. Those that the plan has no place for keep their velocity.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Along each world axis.
    pub mass: DVec3,
    pub inertia: DMat3,
    /// What it would have with no more impulses.
    pub momentum: Six,
    /// A guess, and then the result.
    pub velocity: Six,
}

impl Node {
    #[inline(always)]
    pub fn momentum_at(&self, velocity: &Six) -> Six {
        let [linear, angular] = split(velocity);
        join(linear * self.mass, self.inertia * angular)
    }

    #[inline(always)]
    pub fn block(&self) -> Block {
        let mut block = [Six::ZERO; 6];
        for axis in 0..3 {
            block[axis][axis] = self.mass[axis];
            block[3 + axis][3..].copy_from_slice(&self.inertia.col(axis).to_array());
        }
        block
    }
}

/// Where a row's impulse is taken to be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Status {
    #[default]
    Between,
    AtLeast,
    AtMost,
    /// It gives this share of what it would with no bounds, which about brings it to one.
    Dragging(f64),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub nodes: [u32; 2],
    /// The row's speed is the sum of each times its node's velocity.
    pub jacobian: [Six; 2],
    pub weight: f64,
    pub base: f64,
    pub target: f64,
    pub least: f64,
    pub most: f64,
    /// The part of the impulse that the nodes' momenta already hold.
    pub applied: f64,
    pub impulse: f64,
    pub status: Status,
    /// How often this solve has let it go from a bound.
    pub releases: u8,
    pub factorised_weight: f64,
    /// What it would give with no bounds, at the nodes' present velocities.
    pub wanted: f64,
}

impl Row {
    #[inline]
    pub fn speed(&self, nodes: &[Node]) -> f64 {
        let [a, b] = self.nodes.map(|node| &nodes[node as usize].velocity);
        dot(&self.jacobian[0], a) + dot(&self.jacobian[1], b)
    }

    /// Half the mass of its lighter body, which is no more than it moves along a line.
    pub fn least_mass(&self, nodes: &[Node]) -> f64 {
        let masses = self.nodes.map(|node| nodes[node as usize].mass.min_element());
        0.5 * masses.into_iter().filter(|&mass| mass > 0.0).fold(f64::MAX, f64::fmin)
    }

    /// One that was at its bound cannot be at none.
    pub fn set_most(&mut self, most: f64) {
        self.most = most;
        if self.status == Status::AtMost && most == f64::INFINITY {
            self.status = Status::Between;
        }
    }

    /// Readies it for a solve.
    #[inline(always)]
    pub fn begin(&mut self) {
        self.releases = 0;
        self.status = match self.status {
            _ if self.least == self.most => Status::AtLeast,
            Status::Dragging(1.0) => Status::Between,
            status => status,
        };
    }

    /// From an impulse that may have been rounded since.
    pub fn guess_status(&mut self) {
        self.status = match self.impulse {
            impulse if impulse <= 0.999 * self.least && self.least < self.most => Status::AtLeast,
            impulse if impulse >= 0.999 * self.most && self.least < self.most => Status::AtMost,
            _ => Status::Between,
        };
    }

    /// Brings `wanted` up to date.
    #[inline(always)]
    pub fn follow<S: Simd>(&mut self, simd: S, nodes: &[Node]) {
        let ([a, b], [along_a, along_b]) = (self.nodes, &self.jacobian);
        let (a, b) = (nodes[a as usize].velocity.load(simd), nodes[b as usize].velocity.load(simd));
        self.wanted = self.base + self.weight * (self.target - sum(along_a.load(simd) * a + along_b.load(simd) * b));
    }

    /// The impulse that it is guessed to give.
    #[inline(always)]
    pub fn given(&self) -> f64 {
        match self.status {
            Status::Between => self.wanted,
            Status::AtLeast => self.least,
            Status::AtMost => self.most,
            Status::Dragging(share) => share * self.wanted,
        }
    }

    #[inline]
    pub fn weight_in_matrix(&self) -> f64 {
        match self.status {
            Status::Between => self.weight,
            Status::AtLeast | Status::AtMost => 0.0,
            Status::Dragging(share) => share * self.weight,
        }
    }

    /// Takes the impulse that the guess gave it, and moves to where it should stand. Returns whether the guess was
    /// wrong. If it `is_late` in the solve, it acts as one that has gone round in circles.
    #[inline(always)]
    pub fn review(&mut self, nodes: &[Node], is_late: bool) -> bool {
        let (wanted, inside, is_boxed) = (self.wanted, TOLERANCE * self.weight, self.least == -self.most);
        self.impulse = self.given();
        self.status = match self.status {
            Status::Between if wanted < self.least && self.matters(self.least - wanted, nodes) => Status::AtLeast,
            Status::Between if wanted > self.most && self.matters(wanted - self.most, nodes) => Status::AtMost,
            Status::Between => return false,
            Status::Dragging(_) => {
                self.status = self.dragging(wanted);
                return self.impulse.abs() > MOST_DRAG * self.most;
            }
            _ if self.least == self.most || !is_boxed && (is_late || self.releases >= MAX_RELEASES) => return false,
            Status::AtLeast if wanted <= self.least + inside => return false,
            Status::AtMost if wanted >= self.most - inside => return false,
            _ => {
                self.releases += 1;
                if is_boxed && (is_late || self.releases > 1) { self.dragging(wanted) } else { Status::Between }
            }
        };
        true
    }

    fn dragging(&self, wanted: f64) -> Status {
        Status::Dragging((self.most / wanted.abs()).fmin(1.0))
    }

    /// Whether an impulse would change the speed of the row's own bodies by over the tolerance.
    fn matters(&self, impulse: f64, nodes: &[Node]) -> bool {
        self.nodes.iter().zip(&self.jacobian).any(|(&node, along)| {
            let (Node { mass, inertia, .. }, [linear, angular]) = (&nodes[node as usize], split(along));
            let response = linear.dot(linear / *mass) + angular.dot(angular / inertia.diagonal());
            mass.x > 0.0 && impulse * response > TOLERANCE
        })
    }
}
