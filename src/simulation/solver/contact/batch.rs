//! A batch of contacts, ready to solve.
//!
//! Let `n` be the normal from A to B, `t` a tangent and `b = n × t`. With the arms `r` from the centres of mass to the
//! contact's centre, B moves against A there by
//!
//! ```text
//! v = (v_B + ω_B × r_B) - (v_A + ω_A × r_A)        ω = ω_B - ω_A
//! ```
//!
//! The contact's Jacobian `J` reads six speeds off those:
//!
//! ```text
//! normal:    (n · v,  -b · ω,  t · ω)        parting, and the two tilts
//! friction:  (t · v,   b · v,  n · ω)        sliding, and the twist
//! ```
//!
//! A point at the offsets `(p, q)` along `t` and `b`, which the code calls `u` and `v`, parts at `(1, p, q) · normal`.
//! Likewise its impulse `λ` is the normal impulse `λ (1, p, q)`. So all points and the friction are solved on those six
//! numbers, coupled by the 6 x 6 response `K = J M⁻¹ Jᵀ`, and the bodies are touched once before and once after.

use crate::math::lanes::{Part, Row, Simd, Wide, Wide3};
use crate::simulation::solver::bodies::{InverseMass, Velocity};
use bytemuck::Zeroable;

pub(super) const POINTS: usize = 4;
/// Radians a step. A held contact's arms turn with the bodies, but its normal does not; this bounds the mismatch.
pub(super) const HELD_SPIN: f32 = 0.2;

/// The speed at each point for a unit of impulse at each: the lower triangle of `A = J M⁻¹ Jᵀ`, by rows.
pub(super) type Couplings = [Row; POINTS * (POINTS + 1) / 2];

#[inline(always)]
pub(super) const fn entry(i: usize, j: usize) -> usize {
    if i >= j { i * (i + 1) / 2 + j } else { j * (j + 1) / 2 + i }
}

#[derive(Clone, Copy, Zeroable)]
pub(crate) struct PointRows {
    pub u: Row,
    pub v: Row,
    /// At the step's start.
    pub separation: Row,
    pub impulse: Row,
}

/// The fields are in the order in which a pass reads them; those that only some passes need come last.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(crate) struct ContactBatch {
    /// The most points in any lane.
    pub points: usize,
    /// Whether `surfaces` is in use.
    pub has_surfaces: bool,
    pub normal: [Row; 3],
    pub tangent: [Row; 3],
    /// From each centre of mass to the contact's centre.
    pub arms: [[Row; 3]; 2],
    /// How far the contact has opened and tilted in this step.
    pub opening: [Row; 3],
    /// Positive if one body does not yield.
    pub is_anchored: Row,
    pub point: [PointRows; POINTS],
    /// A point that is not there has zero on the diagonal.
    pub couplings: Couplings,
    /// The friction speeds that a unit of each normal impulse gives.
    pub friction_by_normal: [[Row; 3]; 3],
    /// The inverse of the tangents' 2 x 2 response: 00, 01 and 11.
    pub slide_mass: [Row; 3],
    /// The twist that a unit of each tangent's impulse gives, and the twist's own effective mass.
    pub twist: [Row; 3],
    pub friction: Row,
    pub radius: Row,
    pub friction_impulse: [Row; 3],
    /// Along the tangents, from where friction holds B.
    pub creep: [Row; 2],
    pub inverse_mass: [[Row; 3]; 2],
    pub inverse_inertia: [[[Row; 3]; 2]; 2],

    /// 1 where the bodies turn together, so that the contact is fixed to both and friction holds its place. Else 0.
    pub is_held: Row,
    pub start_arms: [[Row; 3]; 2],
    /// The square of how far each arm's end may swing before the responses, which stay as they are, no longer fit it.
    pub most_swing: [Row; 2],
    pub start_creep: [Row; 2],
    pub step_impulse: [Row; POINTS],

    /// The normal speeds before the step.
    pub approach: [Row; 3],
    /// How fast gravity closes the gap.
    pub closing: Row,
    pub slip: [Row; 3],

    pub surfaces: SurfaceRows,
}

/// See `surfaces`.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct SurfaceRows {
    /// Along the tangents. It adds to the speeds of sliding.
    pub belt: [Row; 2],
    pub lever: Row,
    /// The least inertia of the two bodies against each other.
    pub inertia: Row,
    /// The angular impulse on B, in world axes.
    pub rolling: [Row; 3],
    /// The load of a lane that is solved directly.
    pub direct_load: Row,
    pub most: Row,
}

/// The axes of the contacts in one part, and their arms.
#[derive(Clone, Copy)]
pub(crate) struct Frame<S: Simd> {
    pub normal: Wide3<S>,
    pub tangent: Wide3<S>,
    pub bitangent: Wide3<S>,
    pub arms: [Wide3<S>; 2],
}

impl<S: Simd> Frame<S> {
    /// Splits a relative movement, or a relative velocity, into its normal and friction parts: this is `J`.
    #[inline(always)]
    pub fn split(&self, linear: Wide3<S>, angular: Wide3<S>) -> (Wide3<S>, Wide3<S>) {
        let normal = Wide3::new(linear.dot(self.normal), -angular.dot(self.bitangent), angular.dot(self.tangent));
        (normal, Wide3::new(linear.dot(self.tangent), linear.dot(self.bitangent), angular.dot(self.normal)))
    }

    #[inline(always)]
    pub fn speeds(&self, a: &Velocity<S>, b: &Velocity<S>) -> (Wide3<S>, Wide3<S>) {
        let linear = (b.linear + b.angular.cross(self.arms[1])) - (a.linear + a.angular.cross(self.arms[0]));
        self.split(linear, b.angular - a.angular)
    }

    /// The linear and angular impulse on B, at the contact's centre: this is `Jᵀ`.
    #[inline(always)]
    pub fn join(&self, normal: Wide3<S>, friction: Wide3<S>) -> (Wide3<S>, Wide3<S>) {
        let linear = self.normal * normal.x + self.tangent * friction.x + self.bitangent * friction.y;
        (linear, self.tangent * normal.z - self.bitangent * normal.y + self.normal * friction.z)
    }
}

/// A normal speed or movement, at the point with offsets `u` and `v`.
#[inline(always)]
pub(super) fn at_point<S: Simd>(normal: Wide3<S>, u: Wide<S>, v: Wide<S>) -> Wide<S> {
    normal.x + (normal.y * u + normal.z * v)
}

impl ContactBatch {
    #[inline(always)]
    pub fn frame<S: Simd>(&self, part: Part<S>) -> Frame<S> {
        let (normal, tangent) = (part.load3(&self.normal), part.load3(&self.tangent));
        Frame {
            normal,
            tangent,
            bitangent: normal.cross(tangent),
            arms: [part.load3(&self.arms[0]), part.load3(&self.arms[1])],
        }
    }

    #[inline(always)]
    pub fn inverse_mass<S: Simd>(&self, part: Part<S>, side: usize) -> InverseMass<S> {
        InverseMass {
            linear: part.load3(&self.inverse_mass[side]),
            angular: part.load_symmetric(&self.inverse_inertia[side]),
        }
    }
}
