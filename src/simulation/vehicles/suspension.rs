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

/// rad/s of the bump stop's spring, which is critically damped. A stiffer one launches the body off a high kerb, and a
/// softer one leaves more of a landing to the rigid end.
const STOP_RATE: f32 = 40.0;
/// m/s at which a wheel is pushed back from beyond the rigid end.
const RETURN_SPEED: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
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

    /// What the spring alone bears at a compression.
    #[inline]
    pub fn force(&self, compression: f32, partner: f32) -> f32 {
        self.preload + self.stiffness * compression + self.bar * (compression - partner)
    }
}

/// A suspension through one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Suspension {
    pub spring: Spring,
    seconds: f32,
    /// `df / dx'` short of the stop, and one over that.
    rate: f32,
    compliance: f32,
    /// What a newton takes off `x'`, and `1 / (1 + rate * response)`.
    response: f32,
    scale: f32,
    pub compression: f32,
    /// The force at `x' = x`.
    held: f32,
}

impl Suspension {
    #[inline]
    pub fn new(spring: Spring, compression: f32, seconds: f32, response: f32) -> Self {
        let rate = spring.stiffness + spring.bar + spring.damping / seconds;
        let (compliance, scale) = (rate.recip(), (1.0 + rate * response).recip());
        Self { spring, seconds, rate, compliance, response, scale, compression, held: 0.0 }
    }

    /// The same, on another touch.
    pub fn with_response(&self, response: f32) -> Self {
        Self { response, scale: (1.0 + self.rate * response).recip(), ..*self }
    }

    #[inline]
    pub fn begin_sub_step(&mut self, partner: f32) {
        self.held = self.spring.force(self.compression, partner);
    }

    /// The force along the travel, if with none the ground would come to the level `free`; and whether it is stiff.
    /// Another touch bears `elsewhere`.
    #[inline]
    pub fn solve(&self, free: f32, elsewhere: f32) -> (f32, bool) {
        let Self { spring, seconds, response, compression, .. } = *self;
        let soft = self.held - elsewhere + self.rate * (free - compression);
        let force = soft * self.scale;
        let level = free - response * force;
        if level < -spring.droop {
            return (((free + spring.droop) / response).max(0.0), false);
        }
        if level <= spring.travel {
            return (force.max(0.0), false);
        }
        let (stiffness, damping) = (spring.mass * STOP_RATE * STOP_RATE, spring.mass * 2.0 * STOP_RATE / seconds);
        let stop = stiffness * (free - spring.travel) + damping * (free - compression.max(spring.travel));
        let stopped = (soft + stop) / (1.0 + (self.rate + stiffness + damping) * response);
        let rigid = (free - spring.top().max(compression - RETURN_SPEED * seconds)) / response;
        (force.max(stopped).max(rigid).max(0.0), true)
    }

    /// The ground has come to `level`.
    #[inline]
    pub fn end_sub_step(&mut self, level: f32) {
        let loose = (self.compression - self.held * self.compliance).min(self.compression.max(self.spring.travel));
        self.compression = level.max(loose).max(-self.spring.droop);
    }
}
