//! A sparse symmetric matrix of 6 x 6 blocks, one row of them for each body, and its LDLᵀ factorisation.
//!
//! Only bodies that a row ties together have a block off the diagonal. The bodies are eliminated in the plan's order.
//! Taking out body `k`, whose own block is `A_kk = L D Lᵀ`, changes the blocks of each two of its later neighbours:
//!
//! ```text
//! A_ij ← A_ij - (L⁻¹ A_ki)ᵀ D⁻¹ (L⁻¹ A_kj)
//! ```
//!
//! If `i` and `j` had no block, that one *fills in*, and the plan has left room for it. A solve then goes through the
//! bodies forward, with `L⁻¹` and `D⁻¹`, and back, with `L⁻ᵀ`. The matrix is positive definite, so no pivot is searched for.
//! David Baraff showed that a tree takes linear time in this way (1996).

use super::plan::Plan;
use super::six::{Packed, Six, sum};
use crate::base::bytes_of;
use crate::math::lanes::Simd;

pub(super) type Block = [Six; 6];

/// A pivot that elimination leaves under this share of its entry is rounding.
const LEAST_PIVOT: f64 = 1e-14;

/// Adds `a bᵀ`.
#[inline(always)]
pub(super) fn add_outer<S: Simd>(block: &mut Block, a: &Six, b: Packed<S>) {
    for row in 0..6 {
        block[row].add(b * a[row]);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> [Packed<S>; 6] {
    let [a, b, c, d, e, f] = block;
    [a.load(simd), b.load(simd), c.load(simd), d.load(simd), e.load(simd), f.load(simd)]
}

/// Once it is factorised, each diagonal block holds its part of `Lᵀ`, and each other block `L⁻¹` times what was left
/// of it.
#[derive(Default)]
pub(super) struct Matrix {
    pub diagonal: Vec<Block>,
    /// As the plan numbers them. The rows are the earlier body's.
    pub off: Vec<Block>,
    /// The diagonal before elimination, and then one over `D`.
    pivots: Vec<[f64; 6]>,
}

impl Matrix {
    #[inline(always)]
    pub fn factorise<S: Simd>(&mut self, simd: S, plan: &Plan) {
        let Self { diagonal, off, pivots } = self;
        pivots.clear();
        pivots.extend(diagonal.iter().map(|block| std::array::from_fn(|axis| block[axis][axis])));
        for (body, pivots) in pivots.iter_mut().enumerate() {
            let blocks = plan.blocks_of(body);
            eliminate(simd, &mut diagonal[body], pivots);
            for block in &mut off[blocks.clone()] {
                let mut rows = load(simd, block);
                for pivot in 0..6 {
                    block[pivot].store(rows[pivot]);
                    for below in pivot + 1..6 {
                        rows[below] -= rows[pivot] * diagonal[body][pivot][below];
                    }
                }
            }
            for second in blocks.clone() {
                let (b, mut right) = (plan.later[second] as usize, load(simd, &off[second]));
                for (row, &pivot) in right.iter_mut().zip(&*pivots) {
                    *row *= pivot;
                }
                subtract_product(&mut diagonal[b], &off[second], &right);
                let (own, later) = off.split_at_mut(blocks.end);
                for (left, &a) in own[blocks.start..second].iter().zip(&plan.later[blocks.start..]) {
                    subtract_product(&mut later[plan.block(a as usize, b) - blocks.end], left, &right);
                }
            }
        }
    }

    /// Replaces a right-hand side by the solution.
    #[inline(always)]
    pub fn solve<S: Simd>(&self, simd: S, plan: &Plan, values: &mut [Six]) {
        for (body, (own, pivots)) in self.diagonal.iter().zip(&self.pivots).enumerate() {
            let mut value = *values[body];
            for pivot in 0..6 {
                for other in pivot + 1..6 {
                    value[other] -= own[pivot][other] * value[pivot];
                }
                value[pivot] *= pivots[pivot];
            }
            *values[body] = value;
            for block in plan.blocks_of(body) {
                let [a, b, c, d, e, f] = load(simd, &self.off[block]);
                let taken = (a * value[0] + b * value[1] + c * value[2]) + (d * value[3] + e * value[4] + f * value[5]);
                values[plan.later[block] as usize].add(-taken);
            }
        }
        for (body, (own, pivots)) in self.diagonal.iter().zip(&self.pivots).enumerate().rev() {
            let mut value = *values[body];
            for block in plan.blocks_of(body) {
                let later = values[plan.later[block] as usize].load(simd);
                for pivot in 0..6 {
                    value[pivot] -= sum(self.off[block][pivot].load(simd) * later) * pivots[pivot];
                }
            }
            for pivot in (0..6).rev() {
                for other in (pivot + 1..6).rev() {
                    value[pivot] -= own[pivot][other] * value[other];
                }
            }
            *values[body] = value;
        }
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.diagonal) + bytes_of(&self.off) + bytes_of(&self.pivots)
    }
}

/// Gaussian elimination within one block, of which only what is above the diagonal is then used.
#[inline(always)]
fn eliminate<S: Simd>(simd: S, block: &mut Block, pivots: &mut [f64; 6]) {
    let mut rows = load(simd, block);
    for pivot in 0..6 {
        let (row, least) = (rows[pivot], LEAST_PIVOT * pivots[pivot]);
        pivots[pivot] = if row[pivot] > least { row[pivot] } else { least }.recip();
        let scaled = row * pivots[pivot];
        block[pivot].store(scaled);
        for below in pivot + 1..6 {
            rows[below] -= scaled * row[below];
        }
    }
}

/// Subtracts `leftᵀ right`.
#[inline(always)]
fn subtract_product<S: Simd>(block: &mut Block, left: &Block, right: &[Packed<S>; 6]) {
    for (index, row) in block.iter_mut().enumerate() {
        let mut rest = row.load(right[0].simd);
        for pivot in 0..6 {
            rest -= right[pivot] * left[pivot][index];
        }
        row.store(rest);
    }
}
