//! The kernels for quads and hinges. Each is one XPBD iteration (Macklin, Müller and Chentanez), which is all that a
//! short sub-step needs. Masses are in units of the mean vertex's.

use super::vertices::Points;
use crate::geometry::{HingeBatch, LINKS, QuadBatch};
use crate::math::lanes::{Part, Row, Simd, Wide, Wide3};

/// Runs `$body` for each of the listed numbers, so that arrays indexed by it stay in registers.
macro_rules! unroll {
    ($index:ident in $($value:literal)* => $body:expr) => {
        [$({ let $index: usize = $value; $body }),*]
    };
}

/// Compliances over the square of the sub-step. All are positive, so that nothing divides by zero.
#[derive(Clone, Copy)]
pub(super) struct Compliance {
    pub stretch: f32,
    pub shear: f32,
    pub bend: f32,
}

/// A link waits on the one before it, so a batch's parts take each link side by side, and not one part all six.
#[inline(always)]
pub(super) fn solve_quads<S: Simd>(simd: S, batches: &[QuadBatch], points: Points, compliance: Compliance) {
    let mut rows = [[Row::default(); 4]; 4];
    for batch in batches {
        let corners = unroll!(corner in 0 1 2 3 => points.select_fixed(&batch.corners[corner]));
        let _ = unroll!(corner in 0 1 2 3 => for part in Part::all(simd) {
            part.store4(&mut rows[corner], corners[corner].gather(part, 0));
        });
        let _ = unroll!(link in 0 1 2 3 4 5 => for part in Part::all(simd) {
            solve_link(part, batch, link, &mut rows, compliance);
        });
        // Corner 0 goes last, since a lone triangle has a stale copy of it in corner 3.
        let _ = unroll!(corner in 3 2 1 0 => for part in Part::all(simd) {
            corners[corner].scatter(part, 0, part.load4(&rows[corner]));
        });
    }
}

#[inline(always)]
fn solve_link<S: Simd>(part: Part<S>, batch: &QuadBatch, link: usize, corners: &mut [[Row; 4]; 4], of: Compliance) {
    let [a, b] = LINKS[link];
    let (from, to) = (part.load4(&corners[a]), part.load4(&corners[b]));
    let span = Wide3::of(to) - Wide3::of(from);
    let (square, rest) = (span.dot(span), part.load(&batch.squared_lengths[link]));
    let (mut excess, mut compliance) = (square - rest, part.splat(of.stretch));
    if link >= 4 {
        let is_woven = part.load(&batch.is_woven).is_positive();
        excess = excess.max(is_woven.pick(part.splat(0.0), part.splat(f32::MIN)));
        compliance = is_woven.pick(part.splat(of.shear), compliance);
    }
    // Near the rest length this is the strain, and it needs no root (Jakobsen).
    let pull = excess / ((square + rest) * (from[3] + to[3] + part.load(&batch.softness[link]) * compliance));
    part.store4(&mut corners[a], (Wide3::of(from) + span * (pull * from[3])).extend(from[3]));
    part.store4(&mut corners[b], (Wide3::of(to) - span * (pull * to[3])).extend(to[3]));
}

#[inline(always)]
pub(super) fn solve_hinges<S: Simd>(simd: S, batches: &[HingeBatch], points: Points, compliance: Compliance) {
    for batch in batches {
        let corners = unroll!(corner in 0 1 2 3 => points.select_fixed(&batch.corners[corner]));
        for part in Part::all(simd) {
            let records = unroll!(corner in 0 1 2 3 => corners[corner].gather(part, 0));
            let at = unroll!(corner in 0 1 2 3 => Wide3::of(records[corner]));
            let weights = unroll!(corner in 0 1 2 3 => part.load(&batch.weights[corner]));
            let shares = unroll!(corner in 0 1 2 3 => weights[corner] * records[corner][3]);
            let [a, b, c, d] = unroll!(corner in 0 1 2 3 => shares[corner] * weights[corner]);
            let edge = at[1] - at[0];
            let mut error = edge * weights[1] + (at[2] - at[0]) * weights[2] + (at[3] - at[0]) * weights[3];
            if !batch.is_flat {
                error -= rest_sum(error, edge.cross(at[3] - at[2]), part.load(&batch.fold));
            }
            let push = error * (part.splat(1.0) / ((a + b) + (c + d) + compliance.bend));
            let _ = unroll!(corner in 0 1 2 3 => {
                corners[corner].scatter(part, 0, (at[corner] - push * shares[corner]).extend(records[corner][3]));
            });
        }
    }
}

/// What a hinge's weighted `sum` would be at its rest `fold`: along the same line, on the side that `up` tells.
#[inline(always)]
fn rest_sum<S: Simd>(sum: Wide3<S>, up: Wide3<S>, fold: Wide<S>) -> Wide3<S> {
    sum * (sum.dot(up).is_positive().pick(fold, -fold) * sum.length().recip_or_zero())
}

/// Adds each quad's area-weighted normal to its corners.
#[inline(always)]
pub(super) fn sum_normals<S: Simd>(simd: S, batches: &[QuadBatch], points: Points, normals: Points) {
    for batch in batches {
        let corners = unroll!(corner in 0 1 2 3 => points.select_fixed(&batch.corners[corner]));
        let sums = unroll!(corner in 0 1 2 3 => normals.select_fixed(&batch.corners[corner]));
        for part in Part::all(simd) {
            let at = unroll!(corner in 0 1 2 3 => Wide3::of(corners[corner].gather(part, 0)));
            let normal = (at[2] - at[0]).cross(at[3] - at[1]);
            let totals = unroll!(corner in 0 1 2 3 => Wide3::of(sums[corner].gather(part, 0)) + normal);
            let _ = unroll!(corner in 0 1 2 3 => sums[corner].scatter(part, 0, totals[corner].extend(normal.x)));
        }
    }
}
