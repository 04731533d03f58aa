//! Soft constraints, in Erin Catto's formulation ("Soft Constraints", GDC 2011), and how soft ours are.
//!
//! A constraint with the error `C`, the speed `u = J v` and the effective mass `m = 1 / (J M⁻¹ Jᵀ)` is given a spring
//! `k = m Ω²` and a damper `d = 2 m ζ Ω`. Taken implicitly over a sub-step `h`, their impulse is
//! `λ = -h (k (C + h u) + d u)`, with `u` the speed that results. With `a = h Ω (2ζ + h Ω)`, that is
//!
//! ```text
//! u + β C + λ / (a m) = 0        β = Ω / (2ζ + h Ω)
//! ```
//!
//! A pass that finds the speed `u₀`, after the impulse `λ₀` so far, has `u = u₀ + Δλ / m`, and so adds
//!
//! ```text
//! Δλ = -m a / (1 + a) (u₀ + β C) - λ₀ / (1 + a)
//! ```
//!
//! The mass has dropped out of `β` and `a`, so one set of numbers serves all constraints.

use crate::math::Real;

/// A contact's spring as a share of the sub-step rate, between dynamic bodies and against one that does not yield.
/// Two passes a sub-step cannot keep up with a stiffer one, and stacks begin to shake. A softer one gives by more, with
/// the square of this.
pub(super) const CONTACT_RATES: [f32; 2] = [0.175, 0.22];
/// Its damping ratio. With less an overlap is pushed out faster, and with more it lasts longer.
const CONTACT_DAMPING: f32 = 2.5;
/// The share of a joint's error that a sub-step takes back.
const CLOSING_SHARE: f32 = 0.3;
/// The most that a joint inside a chain is given beyond its due. It takes three iterations to settle that down. With
/// less, a load takes more passes to travel along the chain.
const MAX_OVER_RELAXATION: f32 = 0.5;

/// `Δλ = -m * mass_scale * (u₀ + bias_rate * C) - impulse_scale * λ₀`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Softness {
    pub bias_rate: f32,
    pub mass_scale: f32,
    pub impulse_scale: f32,
}

impl Softness {
    /// Holds velocity only.
    pub const RIGID: Self = Self { bias_rate: 0.0, mass_scale: 1.0, impulse_scale: 0.0 };

    /// `1 / a`: the give of the spring, over the constraint's own response `J M⁻¹ Jᵀ`.
    pub fn compliance(&self) -> f32 {
        self.impulse_scale / self.mass_scale
    }

    pub fn new(hertz: f32, damping_ratio: f32, sub_step_seconds: f32) -> Self {
        let omega = std::f32::consts::TAU * hertz;
        let damping = 2.0 * damping_ratio + sub_step_seconds * omega;
        let stiffness = sub_step_seconds * omega * damping;
        let impulse_scale = 1.0 / (1.0 + stiffness);
        Self { bias_rate: omega / damping, mass_scale: stiffness * impulse_scale, impulse_scale }
    }
}

/// The contacts' springs, for a group that takes `sub_steps` of length `h` in place of the `usual` number.
pub(super) fn contact_springs(sub_steps: u32, usual: u32, h: f32) -> [Softness; 2] {
    // A stiffer spring must not push an overlap out any faster, or a heap would burst as it took more sub-steps.
    let damping = CONTACT_DAMPING * sub_steps as f32 / usual as f32;
    CONTACT_RATES.map(|share| Softness::new(share / h, damping, h))
}

/// The joints' spring, and their over-relaxation. The stiffness, over the effective mass and the square of the sub-step
/// rate, is what the passes can keep up with: at a quarter more, welded lattices begin to shake.
pub(super) fn joint_spring(iterations: u32, h: f32) -> (Softness, f32) {
    let excess = MAX_OVER_RELAXATION * (iterations as f32 / 3.0).fmin(1.0);
    let stiffness = iterations as f32 * (2.0 + 4.0 * excess);
    let impulse_scale = CLOSING_SHARE / (CLOSING_SHARE + stiffness);
    (Softness { bias_rate: CLOSING_SHARE / h, mass_scale: 1.0 - impulse_scale, impulse_scale }, excess)
}
