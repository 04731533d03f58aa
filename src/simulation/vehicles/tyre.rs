//! A tyre and its wheel's spin, as a constraint along the ground. Speeds and impulses are at the rim.
//!
//! Short of its peak, a tyre's force is its stiffness `C` times its slip over its speed `v`. That is a damper, which is
//! solved implicitly: `λ = -slip / γ`, with `γ = v / (C h)`. At a standstill it becomes a rigid constraint, where a
//! force model would divide by zero. `γ` doubles on the way to the peak, which gives the parabola of a brush model.
//!
//! At the peak `γ` grows until `|λ|` is the friction times the load. So braking and turning share one circle, the force
//! always opposes the slip, and a tyre never adds energy. The wheel's own mass is one more term in the response ahead.
//!
//! ABS and traction control are ideal: they cut the torque to what brings the wheel to the slip of the peak.

use super::wheel::{Demand, Wheel};
use glam::Vec2;

/// rad/s at which a wheel's share of the body would ring on its tread, at a standstill.
pub(super) const TREAD_RATE: f32 = 100.0;
/// m/s. A locked wheel that slides slower has an anchor.
const STUCK_SPEED: f32 = 0.1;
/// The share of the stiffness that follows the load. With more, a vehicle that brakes hard oversteers.
const LOADED_STIFFNESS: f32 = 0.25;
/// In units of the peak's slip: where a skid begins, and how much further it is complete.
const SKID: [f32; 2] = [2.0, 4.0];
/// m/s of slip that are no skid at any speed.
const LEAST_SKID: f32 = 0.3;
/// In units of the peak's slip: what the aids hold a wheel at, and the least that they leave one which is turning hard.
const AIDED_SLIP: [f32; 2] = [1.3, 0.4];
/// m/s. Under this, ABS lets a wheel lock.
const LOCKING_SPEED: f32 = 0.7;
/// m/s of slip that traction control always allows, on the ground and in the air.
const FREE_SLIP: [f32; 2] = [0.2, 2.0];
/// Seconds in which a wheel in the air forgets the ground's speed.
const FORGETTING: f32 = 0.3;

/// A tyre whose `γ` is this many times the response to all the tyres hardly feels the others within a sub-step.
const SOFT: f32 = 2.0;

/// What the vehicle's aids allow.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rules {
    pub has_abs: bool,
    pub has_traction_control: bool,
    /// The most force over load with which they brake and drive, going forward.
    pub most_pull: [f32; 2],
}

/// A tyre through one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traction {
    seconds: f32,
    demand: Demand,
    friction: f32,
    sliding_grip: f32,
    rolling_resistance: f32,
    is_steered: bool,
    pub rim_mass: f32,
    pub inverse_rim_mass: f32,
    /// The load at rest, as an impulse.
    rest_load: f32,
    /// The speed of slip at the peak, at that load and a friction of 1.
    peak_speed: f32,
    /// Of the bodies, ahead and sideways.
    response: Vec2,
    /// The least `γ`; and the speed that takes back each metre of stretch.
    least_give: f32,
    return_rate: f32,

    /// As the sub-step began, and as it stands.
    pub start: f32,
    pub speed: f32,
    /// Of the hub over the ground.
    pub velocity: Vec2,
    /// The sub-step's: what turns the wheel, the most that can hold it, `γ`, and the friction.
    pub drive: f32,
    brake: f32,
    give: f32,
    grip: f32,
    pub skid: f32,
    pub is_stuck: bool,
}

impl Traction {
    /// `velocity` is that of the hub over the ground.
    #[inline]
    pub fn new(wheel: &Wheel, velocity: Vec2, response: Vec2, seconds: f32) -> Self {
        let (&Wheel { ref build, speed, demand, .. }, ground) = (wheel, wheel.ground.as_ref());
        let (stiffness, damping) = (build.spring.mass * TREAD_RATE * TREAD_RATE, build.spring.mass * 2.0 * TREAD_RATE);
        let (firmness, rest_load) = (damping + seconds * stiffness, build.rest_load * seconds);
        let least_give = (seconds * firmness).recip();
        Self {
            seconds,
            demand,
            friction: ground.map_or(0.0, |ground| ground.friction),
            sliding_grip: build.sliding_grip,
            rolling_resistance: ground.map_or(0.0, |ground| ground.rolling_resistance),
            is_steered: build.is_steered,
            rim_mass: build.rim_mass,
            inverse_rim_mass: build.rim_mass.recip(),
            rest_load,
            peak_speed: (build.peak_slip * velocity.length()).max(2.0 * least_give * rest_load),
            response,
            least_give,
            return_rate: stiffness / firmness,
            start: speed,
            speed,
            velocity,
            ..Self::default()
        }
    }

    /// Takes the last sub-step's impulse ahead and its load, and what the couplings give the wheel.
    #[inline]
    pub fn begin_sub_step(&mut self, rules: &Rules, pull: f32, load: f32, coupled: f32, is_anchored: bool) {
        self.start = self.speed;
        if load == 0.0 {
            self.velocity.x += (self.speed - self.velocity.x) * (self.seconds / FORGETTING).min(1.0);
        }
        let bearing = self.rest_load + LOADED_STIFFNESS * (load - self.rest_load).min(4.0 * self.rest_load);
        let (give, slip) = (0.5 * self.peak_speed / bearing, Vec2::new(self.speed - self.velocity.x, self.velocity.y));
        let (peak, slip_speed) = (2.0 * give * self.friction * load, slip.length());
        // `give / (1 - σ / 2)`, with `σ` the slip over the peak's, up to 1.
        let curved = give * peak / (peak - 0.5 * slip_speed.min(peak)).max(f32::MIN_POSITIVE);
        self.give = if is_anchored { self.least_give } else { curved.max(give) };
        let usual = (self.peak_speed * self.friction).max(peak);
        self.skid = ((slip_speed - SKID[0] * usual - LEAST_SKID) / (SKID[1] * usual + LEAST_SKID)).clamp(0.0, 1.0);
        self.grip = self.friction * (1.0 - self.skid * (1.0 - self.sliding_grip));

        // A wheel that does not steer keeps the vehicle from spinning, so its turning comes first.
        let aside = if self.is_steered { 0.0 } else { slip.y * slip.y };
        let aided = (AIDED_SLIP[0] * (peak * peak - aside).max(0.0).sqrt()).max(AIDED_SLIP[1] * peak);
        let bite = |[fixed, by_load]: [f32; 2]| fixed * self.seconds + by_load * load.max(0.25 * self.rest_load);
        let (brake, held) = (bite(self.demand.brake), bite(self.demand.handbrake) + self.rolling_resistance * load);
        // The impulse that would take the wheel to a speed, if the ground's is as it was.
        let needed = |speed: f32| self.rim_mass * (speed - self.start) + pull - coupled;
        let most_pull =
            |backward: bool| if load > 0.0 { rules.most_pull[usize::from(!backward)] * load } else { f32::MAX };

        let (way, mut drive) = (1.0_f32.copysign(self.demand.drive), self.demand.drive.abs() * self.seconds);
        let mut fastest = self.demand.top_speed;
        if rules.has_traction_control {
            fastest = fastest.min((way * self.velocity.x).max(0.0) + aided.max(FREE_SLIP[usize::from(load == 0.0)]));
            drive = drive.min(most_pull(way < 0.0));
        }
        let drive = way * drive.min(way * needed(way * fastest) + brake + held).max(0.0);
        let (way, mut brake) = (1.0_f32.copysign(self.velocity.x), brake);
        if rules.has_abs && self.velocity.x.abs() > LOCKING_SPEED {
            let slip = if load > 0.0 { aided } else { FREE_SLIP[1] };
            let slowest = way * (self.velocity.x.abs() - slip).max(0.0);
            brake = brake.min(most_pull(way > 0.0)).min(way * (drive - needed(slowest)) - held).max(0.0);
        }
        (self.drive, self.brake) = (drive + coupled, brake + held);
    }

    /// Whether one pass is too few, among so many `wheels`.
    #[inline]
    pub fn is_stiff(&self, wheels: usize) -> bool {
        self.give < SOFT * wheels as f32 * self.response.max_element()
    }

    /// The tyre's impulse on the chassis, under a `load`. With none, the hub would have the velocity `free`.
    #[inline]
    pub fn solve(&mut self, free: Vec2, stretch: Vec2, load: f32) -> Vec2 {
        let (most, momentum, slip) =
            (self.grip * load, self.rim_mass * self.start + self.drive, -(free + stretch * self.return_rate));
        let mut brake = self.brake.copysign(-momentum);
        self.is_stuck = false;
        if momentum.abs() <= self.brake + most {
            let impulse = friction(slip, self.response + self.give, most);
            brake = impulse.x - momentum;
            if brake.abs() <= self.brake {
                (self.speed, self.velocity) = (0.0, free + self.response * impulse);
                self.is_stuck = self.velocity.length_squared() < STUCK_SPEED * STUCK_SPEED;
                return impulse;
            }
            brake = self.brake.copysign(brake);
        }
        let loose = (momentum + brake) * self.inverse_rim_mass;
        let response = self.response + self.give + Vec2::new(self.inverse_rim_mass, 0.0);
        let impulse = friction(slip + Vec2::new(loose, 0.0), response, most);
        (self.speed, self.velocity) = (loose - impulse.x * self.inverse_rim_mass, free + self.response * impulse);
        impulse
    }

    /// `solve`, in the air.
    #[inline]
    pub fn spin_freely(&mut self) {
        let momentum = self.rim_mass * self.start + self.drive;
        self.speed = (momentum - momentum.clamp(-self.brake, self.brake)) * self.inverse_rim_mass;
        self.is_stuck = false;
    }
}

/// `slip / (response + γ)`, with the least `γ` from 0 that keeps it within `most`.
///
/// One over the length is nearly linear in `γ`, so Newton's method needs two rounds (after Moré and Sorensen).
#[inline]
fn friction(slip: Vec2, mut response: Vec2, most: f32) -> Vec2 {
    let mut impulse = slip / response;
    if impulse.length_squared() <= most * most {
        return impulse;
    }
    for _ in 0..2 {
        let (way, length) = impulse.normalize_and_length();
        response += (length / most.max(1e-6 * length) - 1.0).max(0.0) / (way * way / response).element_sum();
        impulse = slip / response;
    }
    impulse.normalize_or_zero() * most
}
