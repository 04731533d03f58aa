//! A wheel's suspension, as a constraint along the ground's normal.
//!
//! The wheel has no mass of its own. At the compression `x'` that ends a sub-step of length `h`, from `x`, it bears
//!
//! ```text
//! f = preload + k x' + bar (x' - partner's x) + c (x' - x) / h
//! ```
//!
//! along its travel, and the ground gives `f / cos` along its normal. That takes `x'` down from its free value by
//! `f h² K / cos²`, with `K` the response along the normal, so `f` is found implicitly. Where it would be negative the
//! wheel is in the air, and extends as fast as its damper lets it. Past the stop a second, far stiffer spring joins in,
//! and past that one's give the wheel is rigid. So `f` is the greatest of three straight lines.

use super::four::{Four, positive};
use crate::base::Image;
use crate::math::Vec4;

/// rad/s of the bump stop's spring, which is critically damped. A stiffer one launches the body off a high kerb, and a
/// softer one leaves more of a landing to the rigid end.
const STOP_RATE: f32 = 40.0;
/// m/s at which a wheel is pushed back from beyond the rigid end.
const RETURN_SPEED: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, Image)]
pub(super) struct Spring {
    pub mass: f32,
    preload: f32,
    pub stiffness: f32,
    damping: f32,
    /// The stiffness of the anti-roll bar.
    pub bar: f32,
    pub droop: f32,
    pub travel: f32,
    /// Of the stop, with the tyre's squash.
    give: f32,
}

impl Spring {
    /// For a `mass` that bounces at the square root of `rate`, in rad/s.
    pub fn new(mass: f32, gravity: f32, rate: f32, damping_ratio: f32, [droop, travel, give]: [f32; 3]) -> Self {
        let damping = 2.0 * damping_ratio * rate.sqrt() * mass;
        Self { mass, preload: mass * gravity, stiffness: mass * rate, damping, bar: 0.0, droop, travel, give }
    }

    /// The compression at the rigid end.
    #[inline]
    pub fn top(&self) -> f32 {
        self.travel + self.give
    }
}

/// Four suspensions through one step.
#[derive(Clone, Copy)]
pub(super) struct Suspension {
    seconds: f32,
    mass: Vec4,
    preload: Vec4,
    stiffness: Vec4,
    bar: Vec4,
    droop: Vec4,
    travel: Vec4,
    top: Vec4,
    /// `df / dx'` short of the stop.
    rate: Vec4,
    pub compression: Vec4,
    /// The force at `x' = x`.
    held: Vec4,
}

impl Suspension {
    #[inline(always)]
    pub fn new(springs: &Four<Spring>, compression: Vec4, seconds: f32) -> Self {
        let (stiffness, bar) = (springs.numbers(|spring| spring.stiffness), springs.numbers(|spring| spring.bar));
        Self {
            seconds,
            mass: springs.numbers(|spring| spring.mass),
            preload: springs.numbers(|spring| spring.preload),
            stiffness,
            bar,
            droop: springs.numbers(|spring| spring.droop),
            travel: springs.numbers(|spring| spring.travel),
            top: springs.numbers(Spring::top),
            rate: stiffness + bar + springs.numbers(|spring| spring.damping) / seconds,
            compression,
            held: Vec4::ZERO,
        }
    }

    /// The share of a change in its free level that it would take back, on a touch with this `response`.
    #[inline(always)]
    pub fn firmness(&self, response: Vec4) -> Vec4 {
        self.rate * response
    }

    #[inline(always)]
    pub fn begin_sub_step(&mut self, partners: Vec4) {
        self.held = self.preload + self.stiffness * self.compression + self.bar * (self.compression - partners);
    }

    /// The force along the travel, if with none the ground would come to the level `free`; and whether any is on its
    /// stop. A newton takes `response` off that level, and another touch bears `elsewhere`.
    #[inline(always)]
    pub fn solve(&self, free: Vec4, response: Vec4, elsewhere: Vec4) -> (Vec4, bool) {
        let Self { seconds, mass, travel, compression, .. } = *self;
        let soft = self.held - elsewhere + self.rate * (free - compression);
        let mut force = soft / (1.0 + self.rate * response);
        let is_stopped = (free - response * force).cmpgt(travel);
        if is_stopped.any() {
            let (stiffness, damping) = (mass * (STOP_RATE * STOP_RATE), mass * (2.0 * STOP_RATE / seconds));
            let stop = stiffness * (free - travel) + damping * (free - compression.max(travel));
            let stopped = (soft + stop) / (1.0 + (self.rate + stiffness + damping) * response);
            let rigid = (free - self.top.max(compression - RETURN_SPEED * seconds)) / response;
            force = Vec4::select(is_stopped, force.max(stopped).max(rigid), force);
        }
        // It cannot follow the ground past its droop.
        (positive(force.min((free + self.droop) / response)), is_stopped.any())
    }

    /// The ground has come to `level`.
    #[inline(always)]
    pub fn end_sub_step(&mut self, level: Vec4) {
        let loose = (self.compression - self.held / self.rate).min(self.compression.max(self.travel));
        self.compression = level.max(loose).max(-self.droop);
    }
}
