//! Finds the velocities of nodes that rows tie together.
//!
//! Each row gives `λ = clamp(base + weight (target - J v), least, most)`, and the nodes keep `M v = p + Jᵀ λ`. With a
//! guess at which rows are at a bound, their `λ` is known. Putting that of the rest in, with `W` their weights, leaves
//!
//! ```text
//! (M + Jᵀ W J) v = p + Jᵀ (base + W target) + Jᵀ λ of those at a bound
//! ```
//!
//! Its unknowns are the bodies', so it is positive definite however many rows say the same. A wrong guess is corrected
//! by moving every row that it has wrong, which is Júdice and Pires's block pivoting. The last solve's is nearly always
//! right.

use super::matrix::{Matrix, add_outer};
use super::plan::Plan;
use super::row::{Node, Row};
use super::six::Six;
use crate::base::bytes_of;
use crate::math::SimdLevel;
use crate::math::lanes::{Simd, with_lanes};

/// After so many guesses, rows are only taken to their bounds, which soon ends.
const LATE: usize = 16;
/// Past that, the last guess is kept.
const MAX_GUESSES: usize = 40;

#[derive(Default)]
pub(super) struct Network {
    /// The first `moving` are those of the plan.
    pub nodes: Vec<Node>,
    pub moving: usize,
    pub rows: Vec<Row>,
    /// No mass, Jacobian or weight has changed since the last solve.
    pub is_factorised: bool,
    pub level: SimdLevel,
    matrix: Matrix,
    changes: Vec<Six>,
}

impl Network {
    pub fn reset(&mut self, moving: usize, level: SimdLevel) {
        self.nodes.clear();
        self.rows.clear();
        (self.moving, self.level, self.is_factorised) = (moving, level, false);
    }

    /// Returns the number of guesses that it took.
    pub fn solve(&mut self, plan: &Plan) -> usize {
        with_lanes!(self.level, simd => self.guess_until_right(simd, plan))
    }

    #[inline(always)]
    fn guess_until_right<S: Simd>(&mut self, simd: S, plan: &Plan) -> usize {
        for row in &mut self.rows {
            row.begin();
            row.follow(simd, &self.nodes);
        }
        for guesses in 1..=MAX_GUESSES {
            self.find_imbalance(simd);
            if !self.is_factorised {
                self.factorise(simd, plan);
            }
            // It is solved for the change from the present velocities, so that the rounding is a share of that alone.
            self.matrix.solve(simd, plan, &mut self.changes);
            for (node, change) in self.nodes[..self.moving].iter_mut().zip(&self.changes) {
                node.velocity.add(change.load(simd));
            }
            let mut is_wrong = false;
            for row in &mut self.rows {
                row.follow(simd, &self.nodes);
                is_wrong |= row.review(&self.nodes, guesses >= LATE);
            }
            if !is_wrong {
                return guesses;
            }
        }
        MAX_GUESSES
    }

    /// Leaves in `changes` the momentum that each node lacks under the guess, and notes whether the matrix still holds.
    #[inline(always)]
    fn find_imbalance<S: Simd>(&mut self, simd: S) {
        let Self { nodes, changes, rows, is_factorised, .. } = self;
        changes.resize(nodes.len(), Six::ZERO);
        for (node, lacking) in nodes[..self.moving].iter().zip(changes.iter_mut()) {
            lacking.store(node.momentum.load(simd) - node.momentum_at(&node.velocity).load(simd));
        }
        for row in rows {
            let (impulse, weight) = (row.given() - row.applied, row.weight_in_matrix());
            *is_factorised &= std::mem::replace(&mut row.factorised_weight, weight) == weight;
            if impulse != 0.0 {
                for side in 0..2 {
                    changes[row.nodes[side] as usize].add(row.jacobian[side].load(simd) * impulse);
                }
            }
        }
    }

    #[inline(always)]
    fn factorise<S: Simd>(&mut self, simd: S, plan: &Plan) {
        self.is_factorised = true;
        let Matrix { diagonal, off, .. } = &mut self.matrix;
        diagonal.resize(self.moving, [Six::ZERO; 6]);
        for (block, node) in diagonal.iter_mut().zip(&self.nodes) {
            *block = node.block();
        }
        off.clear();
        off.resize(plan.later.len(), [Six::ZERO; 6]);
        // The rows of one joint or contact follow each other.
        let (mut coupled, mut coupling) = ([0; 2], 0);
        for row in &self.rows {
            if row.factorised_weight > 0.0 {
                let first = usize::from(row.nodes[1] < row.nodes[0]);
                let (a, along_a) = (row.nodes[first] as usize, &row.jacobian[first]);
                let (b, along_b) = (row.nodes[1 - first] as usize, &row.jacobian[1 - first]);
                add_outer(&mut diagonal[a], along_a, along_a.load(simd) * row.factorised_weight);
                if let Some(block) = diagonal.get_mut(b) {
                    if coupled != [a, b] {
                        (coupled, coupling) = ([a, b], plan.block(a, b));
                    }
                    let weighted = along_b.load(simd) * row.factorised_weight;
                    add_outer(block, along_b, weighted);
                    add_outer(&mut off[coupling], along_a, weighted);
                }
            }
        }
        self.matrix.factorise(simd, plan);
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.nodes) + bytes_of(&self.rows) + bytes_of(&self.changes) + self.matrix.heap_bytes()
    }
}
