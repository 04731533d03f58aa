//! The interface of a kind of constraint.
//!
//! A constraint ties two bodies. It has a Jacobian `J`, which gives its speeds `u = J v` from their velocities, and it
//! acts by an impulse `λ`, which changes those by `M⁻¹ Jᵀ λ`. Its *response* `K = J M⁻¹ Jᵀ` is the speed that a unit of
//! impulse gives, and one over that is its *effective mass*. Each pass adds the impulse that brings `u` to its target,
//! and clamps the sum to what the constraint can give: Erin Catto's sequential impulses.
//!
//! Constraints are solved in batches, one in each SIMD lane, and no two of a batch share a body that they can move. A
//! lane may be unused: it then has record 0, between two bodies with no mass.

use super::bodies::Bodies;
use super::schedule::Lanes;
use super::step::Step;
use crate::jobs::Divisible;
use crate::math::lanes::Simd;

/// Where a pass is among those of one push, or of one relax.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub is_first: bool,
    pub is_last: bool,
}

/// A batch of constraints, with its methods in the order of their calls. They must be `#[inline(always)]`, and use only
/// the operations of `math::lanes`, so that every SIMD level gives the same bits.
pub(super) trait Constraint {
    /// The world's records of this kind, as far as the batch's thread may use them.
    type Records<'a>: Divisible<Part = Self::Records<'a>>;

    /// Notes how hard the last step's impulses pull on the bodies, before anything reads their inertia.
    #[inline(always)]
    fn stiffen<S: Simd>(&mut self, _: S, _: &Lanes, _: Bodies, _: &Step, _: &Self::Records<'_>) {}

    /// Reads the records, and works out `J` and `K`.
    fn prepare<S: Simd>(&mut self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step, records: &Self::Records<'_>);

    /// Applies the last step's impulses. Later sub-steps need no call, since the integration repeats what they did.
    fn warm_start<S: Simd>(&mut self, simd: S, bodies: Bodies);

    /// Solves with the spring that takes an error of position back.
    fn push<S: Simd>(&mut self, simd: S, bodies: Bodies, step: &Step, pass: Pass);

    /// Follows the bodies to where the sub-step has moved them, and solves for velocity alone.
    fn relax<S: Simd>(&mut self, simd: S, bodies: Bodies, step: &Step, pass: Pass);

    /// Writes the forces to the records, for the host and for the next warm start.
    fn store<S: Simd>(&self, simd: S, lanes: &Lanes, bodies: Bodies, step: &Step, records: &mut Self::Records<'_>);
}

/// What the solver must know to keep a list of batches, and to share it among threads.
pub(super) trait Kind: Constraint + Send {
    /// Batches in a block of work. With fewer, threads spend their time claiming blocks; with more, they end unevenly.
    const BLOCK: usize;
    /// Whether `stiffen` does anything.
    const STIFFENS: bool = false;

    fn new() -> Self;

    /// Lends the records for one pass.
    fn lend<'a>(records: &'a mut Self::Records<'_>) -> Self::Records<'a>;

    /// The number of passes in a push, and in a relax.
    fn passes(_: &Step) -> [u32; 2] {
        [1, 1]
    }

    /// Starts to load the records that `prepare` is about to use.
    #[inline(always)]
    fn prefetch(_: &Lanes, _: &Self::Records<'_>) {}

    /// The same for `store`.
    #[inline(always)]
    fn prefetch_for_store(lanes: &Lanes, records: &Self::Records<'_>) {
        Self::prefetch(lanes, records);
    }
}
