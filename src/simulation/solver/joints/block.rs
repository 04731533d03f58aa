//! Solves a joint's locked coordinates together.

use super::pivots::PivotBatch;
use crate::exchange::{JOINT_AXES as AXES, TWIST};
use crate::math::lanes::{Mask, Part, Simd, Wide, Wide3};

/// A number for each coordinate.
pub(super) type Six<S> = [Wide<S>; AXES];

/// For three coordinates of one unit, from their own responses: what is left of each, once the others or a body's
/// locked axes hold it, is rounding if it is less than this.
#[inline(always)]
pub(super) fn least_responses<S: Simd>(own: Wide3<S>) -> [Wide<S>; 3] {
    let floor = (own.x + own.y + own.z) * 1e-10;
    [own.x * 1e-6 + floor, own.y * 1e-6 + floor, own.z * 1e-6 + floor]
}

/// The sweep operator of Beaton and Goodnight, on the coordinate `pivot` in the lanes of `is_locked`.
///
/// Let `matrix` be how the coordinates' speeds answer their impulses. Once the locked set L is swept, and F is the
/// rest, LL holds minus the inverse, LF the locks' share of an impulse in F, and FF the response with the locks held.
#[inline(always)]
pub(super) fn sweep<S: Simd, const N: usize>(
    matrix: &mut [[Wide<S>; N]; N],
    pivot: usize,
    is_locked: Mask<S>,
    least: Wide<S>,
) {
    let (column, zero) = (matrix[pivot], least.like(0.0));
    let inverse = is_locked.and(column[pivot].gt(least)).pick(column[pivot].recip_or_zero(), zero);
    for row in 0..N {
        let factor = column[row] * inverse;
        for other in row..N {
            let entry = match (row == pivot, other == pivot) {
                (true, true) => is_locked.pick(-inverse, column[pivot]),
                (true, false) => is_locked.pick(column[other] * inverse, column[other]),
                (false, true) => is_locked.pick(factor, column[row]),
                (false, false) => matrix[row][other] - factor * column[other],
            };
            (matrix[row][other], matrix[other][row]) = (entry, entry);
        }
    }
}

/// How the coordinates' speeds answer their impulses.
#[inline(always)]
pub(super) fn response<S: Simd>(
    part: Part<S>,
    pivots: &PivotBatch,
    linear: [Wide3<S>; 3],
    angular: [Wide3<S>; 3],
) -> [Six<S>; AXES] {
    let (arms, inertias) = (pivots.arms(part), [pivots.inverse_inertia(part, 0), pivots.inverse_inertia(part, 1)]);
    let (point, mut matrix) = (pivots.response(part, arms), [[part.splat(0.0); AXES]; AXES]);
    for row in 0..3 {
        let spins = [inertias[0] * angular[row], inertias[1] * angular[row]];
        let (pushed, swung) = (point * linear[row], spins[0].cross(arms[0]) + spins[1].cross(arms[1]));
        for other in 0..3 {
            matrix[other][TWIST + row] = swung.dot(linear[other]);
            matrix[TWIST + row][other] = matrix[other][TWIST + row];
            if other <= row {
                let (moved, turned) = (pushed.dot(linear[other]), (spins[0] + spins[1]).dot(angular[other]));
                (matrix[row][other], matrix[other][row]) = (moved, moved);
                (matrix[TWIST + row][TWIST + other], matrix[TWIST + other][TWIST + row]) = (turned, turned);
            }
        }
    }
    matrix
}
