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

use super::four::{Four, all, length, only, positive};
use super::wheel::{Ground, Wheel};
use crate::geometry::Vec3x4;
use crate::math::{Real, Vec4};
use glam::BVec4A;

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
/// The share of a tyre's unused grip that they count on in one sub-step. With less they are slow in long steps.
const FORESIGHT: f32 = 0.7;
/// m/s. Under this, ABS lets a wheel lock.
const LOCKING_SPEED: f32 = 0.7;
/// m/s of slip that traction control always allows, on the ground and in the air.
const FREE_SLIP: [f32; 2] = [0.2, 2.0];
/// Seconds in which a wheel in the air forgets the ground's speed.
const FORGETTING: f32 = 0.3;

/// What the vehicle's aids allow.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rules {
    pub has_abs: bool,
    pub has_traction_control: bool,
    /// The most force over load with which they brake and drive, going forward.
    pub most_pull: [f32; 2],
}

/// Four tyres through one step. Each pair is ahead, then sideways.
#[derive(Clone, Copy)]
pub(super) struct Traction {
    seconds: f32,
    /// As in `Demand`, with the forces as impulses.
    asked: Vec4,
    top_speed: Vec4,
    brakes: [[Vec4; 2]; 2],
    friction: Vec4,
    sliding_grip: Vec4,
    rolling_resistance: Vec4,
    is_steered: BVec4A,
    rim_mass: Vec4,
    pub inverse_rim_mass: Vec4,
    /// The load at rest, as an impulse.
    rest_load: Vec4,
    /// The speed of slip at the peak, at that load and a friction of 1.
    peak_speed: Vec4,
    /// The least `γ`; and the speed that takes back each metre of stretch.
    least_give: Vec4,
    return_rate: f32,

    /// The speed as the sub-step began.
    pub start: Vec4,
    pub rolling: Rolling,
    /// The sub-step's: what turns the wheel, the most that can hold it, `γ`, and the friction.
    pub drive: Vec4,
    brake: Vec4,
    pub give: Vec4,
    grip: Vec4,
    pub skid: Vec4,
}

/// What a solve leaves.
#[derive(Clone, Copy)]
pub(super) struct Rolling {
    pub speed: Vec4,
    /// Of the hub over the ground.
    pub velocity: [Vec4; 2],
}

impl Rolling {
    #[inline(always)]
    pub fn is_stuck(&self) -> BVec4A {
        self.speed.cmpeq(Vec4::ZERO) & length(self.velocity).cmplt(all(STUCK_SPEED))
    }
}

impl Traction {
    /// `velocity` is that of the hubs over the ground.
    #[inline(always)]
    pub fn new(wheels: &Four<Wheel>, grounds: &Four<Ground>, velocity: [Vec4; 2], seconds: f32) -> Self {
        // The tread is a critically damped spring, taken implicitly.
        let firmness = TREAD_RATE * (2.0 + seconds * TREAD_RATE);
        let least_give = (wheels.numbers(|wheel| wheel.build.spring.mass) * (seconds * firmness)).recip();
        let (rest_load, rim_mass) =
            (wheels.numbers(|wheel| wheel.build.rest_load) * seconds, wheels.numbers(|wheel| wheel.build.rim_mass));
        let speed = wheels.numbers(|wheel| wheel.speed);
        Self {
            seconds,
            asked: wheels.numbers(|wheel| wheel.demand.drive) * seconds,
            top_speed: wheels.numbers(|wheel| wheel.demand.top_speed),
            brakes: [
                [
                    wheels.numbers(|wheel| wheel.demand.brake[0]) * seconds,
                    wheels.numbers(|wheel| wheel.demand.brake[1]),
                ],
                [
                    wheels.numbers(|wheel| wheel.demand.handbrake[0]) * seconds,
                    wheels.numbers(|wheel| wheel.demand.handbrake[1]),
                ],
            ],
            friction: grounds.numbers(|ground| ground.friction),
            sliding_grip: wheels.numbers(|wheel| wheel.build.sliding_grip),
            rolling_resistance: grounds.numbers(|ground| ground.rolling_resistance),
            is_steered: wheels.flags(|wheel| wheel.build.is_steered),
            rim_mass,
            inverse_rim_mass: rim_mass.recip(),
            rest_load,
            peak_speed: (wheels.numbers(|wheel| wheel.build.peak_slip) * length(velocity))
                .max(2.0 * least_give * rest_load),
            least_give,
            return_rate: TREAD_RATE * TREAD_RATE / firmness,
            start: speed,
            rolling: Rolling { speed, velocity },
            drive: Vec4::ZERO,
            brake: Vec4::ZERO,
            give: Vec4::ZERO,
            grip: Vec4::ZERO,
            skid: Vec4::ZERO,
        }
    }

    /// Takes the last sub-step's impulse, and what the couplings give the wheel.
    #[inline(always)]
    pub fn begin_sub_step(&mut self, rules: &Rules, impulse: &Vec3x4, coupled: Vec4, is_anchored: BVec4A) {
        let load = impulse.z;
        let Rolling { speed, velocity: [ahead, aside] } = &mut self.rolling;
        *ahead += only(load.cmpeq(Vec4::ZERO), (*speed - *ahead) * (self.seconds / FORGETTING).fmin(1.0));
        let bearing = self.rest_load + LOADED_STIFFNESS * (load - self.rest_load).min(4.0 * self.rest_load);
        let (give, slip) = (0.5 * self.peak_speed / bearing, length([*speed - *ahead, *aside]));
        let peak = 2.0 * give * self.friction * load;
        // `give / (1 - σ / 2)`, with `σ` the slip over the peak's, up to 1.
        let curved = give * peak / (peak - 0.5 * slip.min(peak)).max(all(f32::MIN_POSITIVE));
        (self.start, self.give) = (*speed, Vec4::select(is_anchored, self.least_give, curved.max(give)));
        let usual = (self.peak_speed * self.friction).max(peak);
        self.skid = positive((slip - SKID[0] * usual - LEAST_SKID) / (SKID[1] * usual + LEAST_SKID)).min(Vec4::ONE);
        self.grip = self.friction * (1.0 - self.skid * (1.0 - self.sliding_grip));
        // A wheel that does not steer keeps the vehicle from spinning, so its turning comes first.
        let spare = positive(peak * peak - only(!self.is_steered, *aside * *aside)).sqrt();
        self.set_torques(rules, impulse, coupled, (AIDED_SLIP[0] * spare).max(AIDED_SLIP[1] * peak));
        self.drive += coupled;
    }

    /// `aided` is the slip that the aids allow.
    #[inline(always)]
    fn set_torques(
        &mut self,
        rules: &Rules,
        &Vec3x4 { x: pull, y: turn, z: load }: &Vec3x4,
        coupled: Vec4,
        aided: Vec4,
    ) {
        let (ahead, is_aloft) = (self.rolling.velocity[0], load.cmpeq(Vec4::ZERO));
        let bite = |[fixed, by_load]: [Vec4; 2]| fixed + by_load * load.max(0.25 * self.rest_load);
        let (mut brake, held) = (bite(self.brakes[0]), bite(self.brakes[1]) + self.rolling_resistance * load);
        // The impulse that would take the wheel to a speed. More slip that `way` draws on what grip is left.
        let left = positive((self.grip * load) * (self.grip * load) - turn * turn).sqrt();
        let needed = |speed: Vec4, way: Vec4| {
            let more = positive((way * (speed - self.start) / self.give).min(FORESIGHT * (left - way * pull)));
            self.rim_mass * (speed - self.start) + pull + way * more - coupled
        };
        let most_pull = |way: Vec4| {
            let share = Vec4::select(way.cmplt(Vec4::ZERO), all(rules.most_pull[0]), all(rules.most_pull[1]));
            Vec4::select(is_aloft, Vec4::MAX, share * load)
        };
        let aided = Vec4::select(is_aloft, all(FREE_SLIP[1]), aided);

        let (way, mut drive, mut fastest) = (Vec4::ONE.copysign(self.asked), self.asked.abs(), self.top_speed);
        if rules.has_traction_control {
            fastest = fastest.min(positive(way * ahead) + aided.max(all(FREE_SLIP[0])));
            drive = drive.min(most_pull(way));
        }
        let drive = way * positive(drive.min(way * needed(way * fastest, way) + brake + held));
        if rules.has_abs {
            let way = Vec4::ONE.copysign(ahead);
            let most = way * (drive - needed(way * positive(ahead.abs() - aided), -way)) - held;
            brake = Vec4::select(
                ahead.abs().cmpgt(all(LOCKING_SPEED)),
                positive(brake.min(most_pull(-way)).min(most)),
                brake,
            );
        }
        (self.drive, self.brake) = (drive, brake + held);
    }

    /// The tyres' impulses on the chassis under a `load`, and how they then roll. With none, the hubs would have the
    /// velocity `free`. `response` is that of the bodies.
    #[inline(always)]
    pub fn solve(&self, free: [Vec4; 2], stretch: [Vec4; 2], response: [Vec4; 2], load: Vec4) -> ([Vec4; 2], Rolling) {
        let (most, momentum) = (self.grip * load, self.rim_mass * self.start + self.drive);
        let slip = [-(free[0] + stretch[0] * self.return_rate), -(free[1] + stretch[1] * self.return_rate)];
        let gives = [response[0] + self.give, response[1] + self.give];
        // What the brake would have to give, to lock the wheel.
        let mut needed = -momentum;
        if momentum.abs().cmple(self.brake + most).any() {
            needed += friction(slip, gives, most)[0];
        }
        let is_locked = needed.abs().cmple(self.brake) & momentum.abs().cmple(self.brake + most);
        let lightness = only(!is_locked, self.inverse_rim_mass);
        let loose = (momentum + self.brake.copysign(needed)) * lightness;
        let impulse = friction([slip[0] + loose, slip[1]], [gives[0] + lightness, gives[1]], most);
        let velocity = [free[0] + response[0] * impulse[0], free[1] + response[1] * impulse[1]];
        (impulse, Rolling { speed: loose - impulse[0] * lightness, velocity })
    }
}

/// `slip / (response + γ)`, with the least `γ` from 0 that keeps it within `most`.
///
/// One over the length is nearly linear in `γ`, so Newton's method needs two rounds (after Moré and Sorensen).
#[inline(always)]
fn friction(slip: [Vec4; 2], mut response: [Vec4; 2], most: Vec4) -> [Vec4; 2] {
    let has_grip = most.cmpgt(Vec4::ZERO);
    let of = |response: [Vec4; 2]| [only(has_grip, slip[0] / response[0]), only(has_grip, slip[1] / response[1])];
    let mut impulse = of(response);
    let slides = (impulse[0] * impulse[0] + impulse[1] * impulse[1]).cmpgt(most * most);
    if !slides.any() {
        return impulse;
    }
    for _ in 0..2 {
        let whole = length(impulse);
        let [x, y] = [impulse[0] / whole, impulse[1] / whole];
        let more =
            only(slides, positive(whole / most.max(1e-6 * whole) - 1.0) / (x * x / response[0] + y * y / response[1]));
        response = [response[0] + more, response[1] + more];
        impulse = of(response);
    }
    let scale = Vec4::select(slides, most / length(impulse).max(all(f32::MIN_POSITIVE)), Vec4::ONE);
    [impulse[0] * scale, impulse[1] * scale]
}
