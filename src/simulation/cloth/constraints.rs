//! The kernels for quads, which stretch and shear, and for hinges, which bend.
//!
//! The method is XPBD (Macklin, Müller and Chentanez, 2016, <https://doi.org/10.1145/2994258.2994272>). A constraint
//! `C(x) = 0` with the compliance `α` moves each of its vertices, of inverse mass `wᵢ`, by
//!
//! ```text
//! Δxᵢ = -wᵢ ∇ᵢC C / (Σⱼ wⱼ |∇ⱼC|² + α / h²)
//! ```
//!
//! in a sub-step of `h`. That is the paper's update for a multiplier that starts from zero. Short sub-steps need only
//! this one iteration (the "small steps" of Macklin and others, 2019), so no multiplier is stored.
//! Masses are in units of the mean vertex's.

use crate::base::Image;
use crate::geometry::{HingeBatch, LINKS, QuadBatch};
use crate::math::Real;
use crate::math::gather::Points;
use crate::math::lanes::{Part, Row, Simd, Wide, Wide3};

/// Runs `$body` for each of the listed numbers, so that arrays indexed by it stay in registers.
macro_rules! unroll {
    ($index:ident in $($value:literal)* => $body:expr) => {
        [$({ let $index: usize = $value; $body }),*]
    };
}

/// A diagonal's shear counts as stretch up to this strain. A fabric that shears further is meant to.
const MAX_SHEARED: f32 = 0.02;

/// Compliances over the square of the sub-step. All are positive, so that nothing divides by zero.
#[derive(Clone, Copy, PartialEq, Image)]
pub(super) struct Compliance {
    pub stretch: f32,
    pub shear: f32,
    /// The strain of a woven quad's diagonal from which it resists as stretch.
    pub shear_limit: f32,
    pub bend: f32,
}

/// What the masses and the compliance come to in a batch of quads.
#[derive(Clone, Default, Image)]
pub(super) struct Shares {
    /// For each link, how much of its error each end takes.
    ends: [[Row; 2]; 6],
    /// For each diagonal, how many times more its ends take of the strain past the `shear_limit`.
    locked: [Row; 2],
    shear_limit: f32,
}

/// Finds the shares that the inverse masses in `points` give.
#[inline(always)]
pub(super) fn find_shares<S: Simd>(simd: S, batch: &QuadBatch, points: Points, of: Compliance, shares: &mut Shares) {
    shares.shear_limit = of.shear_limit;
    for part in Part::all(simd) {
        let weights = unroll!(corner in 0 1 2 3 => points.select_fixed(&batch.corners[corner]).gather(part, 0)[3]);
        let stretch = part.splat(of.stretch);
        let diagonal = part.load(&batch.is_woven).is_positive().pick(part.splat(of.shear), stretch);
        for (link, [a, b]) in LINKS.into_iter().enumerate() {
            let give = part.load(&batch.softness[link]) * if link < 4 { stretch } else { diagonal };
            let both = weights[a] + weights[b];
            part.store(&mut shares.ends[link][0], weights[a] / (both + give));
            part.store(&mut shares.ends[link][1], weights[b] / (both + give));
            if link >= 4 {
                // A link that is not there has no end of softness, and no shares to multiply.
                let softness = part.load(&batch.softness[link]).min(part.splat(1e9));
                part.store(
                    &mut shares.locked[link - 4],
                    (softness * (diagonal - stretch).max(part.splat(0.0))) / (both + softness * stretch),
                );
            }
        }
    }
}

/// Returns the greatest strain that a link took back, with that of a diagonal counted on top of its shear. It is twice the
/// greater move of the two ends, since a link to a pin or to a heavy vertex is soonest stretched again by the others.
///
/// A link waits on the one before it, so a batch's parts take each link side by side, and not one part all six.
#[inline(always)]
pub(super) fn solve_quads<S: Simd>(simd: S, batches: &[QuadBatch], shares: &[Shares], points: Points) -> f32 {
    let (mut rows, mut worst) = ([[Row::default(); 4]; 4], [Wide::zero(simd); 2]);
    for (batch, shares) in batches.iter().zip(shares) {
        let corners = unroll!(corner in 0 1 2 3 => points.select_fixed(&batch.corners[corner]));
        let _ = unroll!(corner in 0 1 2 3 => for part in Part::all(simd) {
            part.store4(&mut rows[corner], corners[corner].gather(part, 0));
        });
        let _ = unroll!(link in 0 1 2 3 4 5 => for part in Part::all(simd) {
            worst[link / 4] = worst[link / 4].max(solve_link(part, batch, link, shares, &mut rows));
        });
        // Corner 0 goes last, since a lone triangle has a stale copy of it in corner 3.
        let _ = unroll!(corner in 3 2 1 0 => for part in Part::all(simd) {
            corners[corner].scatter(part, 0, part.load4(&rows[corner]));
        });
    }
    let sheared = shares.first().map_or(0.0, |shares| shares.shear_limit.fmin(MAX_SHEARED));
    (2.0 * worst[0].greatest()).fmax(2.0 * worst[1].greatest() + sheared)
}

/// For the span `d` from `a` to `b` and the rest length `L`, `C = |d| - L`, and its gradients are `∓d / |d|`. So
///
/// ```text
/// Δxₐ = d s wₐ / (wₐ + w_b + α / h²),   s = (|d| - L) / |d| ≈ (|d|² - L²) / (|d|² + L²)
/// ```
///
/// and likewise for `b`, the other way. The fractions are the `Shares`. A woven quad's diagonals only pull,
/// and past the `shear_limit` they pull as its sides do. Returns the greater move of an end, over the span.
#[inline(always)]
fn solve_link<S: Simd>(
    part: Part<S>,
    batch: &QuadBatch,
    link: usize,
    shares: &Shares,
    corners: &mut [[Row; 4]; 4],
) -> Wide<S> {
    let [a, b] = LINKS[link];
    let (from, to) = (part.load4(&corners[a]), part.load4(&corners[b]));
    let span = Wide3::of(to) - Wide3::of(from);
    let (square, rest) = (span.dot(span), part.load(&batch.squared_lengths[link]));
    let mut excess = square - rest;
    if link >= 4 {
        excess = excess.max(part.load(&batch.is_woven).is_positive().pick(part.splat(0.0), part.splat(f32::MIN)));
    }
    // Near the rest length this is the strain, and it needs no root (Jakobsen).
    let mut strain = excess / (square + rest);
    if link >= 4 {
        strain += (strain - shares.shear_limit).max(part.splat(0.0)) * part.load(&shares.locked[link - 4]);
    }
    let (at_a, at_b) = (strain * part.load(&shares.ends[link][0]), strain * part.load(&shares.ends[link][1]));
    part.store4(&mut corners[a], (Wide3::of(from) + span * at_a).extend(from[3]));
    part.store4(&mut corners[b], (Wide3::of(to) - span * at_b).extend(to[3]));
    at_a.max(at_b)
}

/// In the quadratic bending model of Bergou and others, the corners have fixed weights `kᵢ` that add up to zero, and
/// `C = Σ kᵢ xᵢ` is a vector that vanishes while the hinge is flat. Each gradient is `kᵢ` times the identity, so
///
/// ```text
/// Δxᵢ = -wᵢ kᵢ C / (Σⱼ wⱼ kⱼ² + α / h²)
/// ```
///
/// A hinge that is folded at rest has its rest sum taken off `C`.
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
