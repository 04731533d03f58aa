//! Stability control and balance, as bounds on how fast the chassis turns about one axis, with a bounded torque.
//!
//! Stability control's bounds always hold 0, so it only takes energy away, as the brakes that it stands for do.

use super::steering::{Going, Steering};
use super::tuning::Tuning;
use super::wheel::Wheel;
use crate::base::Image;
use crate::math::{Real, Vec3A};

/// m/s. A slower vehicle cannot spin out.
const LEAST_SPEED: f32 = 3.0;
/// The share of the fastest steady turn that a vehicle may yaw at beyond what its steering asks.
const FREE_YAW: f32 = 0.1;
/// rad/s that it may yaw at under the handbrake.
const HANDBRAKE_YAW: f32 = 2.5;
/// 1/s at which its rear may come up to the most drift.
const DRIFT_RATE: f32 = 4.0;
/// From this share of that, a growing drift is slowed, at this rate in 1/s. With less, the tail weaves at speed.
const WEAVING: f32 = 0.3;
const WEAVE_DAMPING: f32 = 6.0;
/// The most torque against a spin, over the friction times the weight times the wheelbase.
const YAW_TORQUE: f32 = 0.25;
/// 1/s at which a two-wheeler takes up its lean; and its most torque, over its weight times its height.
const LEAN_RATE: f32 = 6.0;
const LEAN_TORQUE: f32 = 2.0;
/// m/s at which its lean may move its centre of mass. With more, the tyres slide out the other way.
const LEAN_SPEED: f32 = 0.8;
/// The tangent of the most that it leans, and the sine of that from which it has fallen.
const MOST_LEAN: f32 = 1.4;
const FALLEN: f32 = 0.92;

/// A bound on the spin about one axis.
#[derive(Clone, Copy, Debug, Image)]
pub(super) struct Aid {
    pub axis: Vec3A,
    /// The least and the most, in rad/s.
    pub rates: [f32; 2],
    pub most_torque: f32,
    /// It may do work.
    pub is_rider: bool,
}

pub(super) struct Aids<'a> {
    pub tuning: &'a Tuning,
    pub going: &'a Going,
    pub steering: &'a Steering,
    pub wheels: &'a [Wheel],
    /// With the host's forces.
    pub gravity: Vec3A,
    /// In the world.
    pub spin: Vec3A,
}

impl Aids<'_> {
    /// `rates` are over the ground.
    fn aid(&self, axis: Vec3A, rates: [f32; 2], most_torque: f32) -> Aid {
        let of_ground = (self.spin - self.going.spin).dot(axis);
        Aid { axis, rates: rates.map(|rate| rate + of_ground), most_torque, is_rider: false }
    }

    fn load(&self) -> f32 {
        self.wheels.iter().map(Wheel::load).sum()
    }

    /// Keeps the yaw within what the steering asks, and what the rear tyres can follow; and damps a weave.
    pub fn against_spin(&self, is_handbraking: bool) -> Option<[Option<Aid>; 2]> {
        let Self { tuning, going: going @ &Going { speed, whole_speed, friction, axes, .. }, wheels, .. } = *self;
        let up = wheels.iter().filter_map(|wheel| wheel.ground.as_ref()).map(|ground| ground.normal).sum::<Vec3A>();
        let up = up.try_normalize().filter(|_| whole_speed > LEAST_SPEED && tuning.leader.is_some())?;
        let most_torque = YAW_TORQUE * friction * self.load() * tuning.span.x;
        if is_handbraking {
            return Some([Some(self.aid(up, [-HANDBRAKE_YAW, HANDBRAKE_YAW], most_torque)), None]);
        }
        let (asked, steady) = (speed * self.steering.curvature, friction * tuning.gravity / whole_speed);
        let allowed = |way: f32| (way * asked).fmax(0.0) + FREE_YAW * steady;
        let Some(drift) = going.rear_drift else {
            return Some([
                Some(self.aid(up, [-1.0, 1.0].map(|way| way * allowed(way).fmin(steady)), most_torque)),
                None,
            ]);
        };
        let force: f32 =
            wheels.iter().map(|wheel| wheel.mean_force.y * wheel.steer.x + wheel.mean_force.x * wheel.steer.y).sum();
        // The rate at which its path bends. Any yaw beyond that adds to the drift.
        let bend = (force / tuning.mass + self.gravity.dot(up.cross(axes[0]))) / whole_speed;
        let (most_drift, yaw) = (going.most_drift(tuning), going.spin.dot(up));
        let bound = |way: f32| way * allowed(way).fmin(way * bend + DRIFT_RATE * (most_drift + way * drift)).fmax(0.0);
        let is_weaving = -drift * yaw.signum() > WEAVING * most_drift && (yaw - bend) * yaw > 0.0;
        let damping = WEAVE_DAMPING * tuning.mass * (0.5 * tuning.span.x).squared() * (yaw - bend).abs();
        let weave = is_weaving.then(|| self.aid(up, [bend.fmin(0.0), bend.fmax(0.0)], damping.fmin(most_torque)));
        Some([Some(self.aid(up, [bound(-1.0), bound(1.0)], most_torque)), weave])
    }

    /// Brakes the roll of a vehicle whose turning has lifted all the wheels of one side.
    pub fn against_tipping(&self) -> Option<Aid> {
        let bears = |way: f32| self.wheels.iter().any(|wheel| wheel.bears() && wheel.build.place.y * way > 0.0);
        // A positive turn about forward lifts the positive side.
        let lifted = match (bears(-1.0), bears(1.0)) {
            (true, false) => 1.0,
            (false, true) => -1.0,
            _ => return None,
        };
        let turning = self.wheels.iter().map(|wheel| wheel.mean_force.y).sum::<f32>() * lifted;
        let rates = if lifted > 0.0 { [f32::MIN, 0.0] } else { [0.0, f32::MAX] };
        let is_driving = self.going.whole_speed > LEAST_SPEED && self.tuning.leader.is_some();
        (is_driving && turning > 0.0).then(|| self.aid(self.going.axes[0], rates, 0.5 * turning * self.tuning.height))
    }

    /// Leans a two-wheeler to where its turn balances it.
    pub fn for_balance(&self) -> Option<Aid> {
        let Self { tuning, going: &Going { speed, friction, axes: [forward, side, up], .. }, wheels, .. } = *self;
        let sky = (-self.gravity).try_normalize().filter(|sky| sky.dot(up) > 0.0 && friction > 0.0)?;
        let lean = Some(-side.dot(sky)).filter(|lean| lean.abs() < FALLEN)?;
        // The front tyre slips more than the rear, which takes some of the steering.
        let understeer: f32 = wheels.iter().map(|wheel| wheel.build.peak_slip.copysign(wheel.build.place.x)).sum();
        let square = speed * speed / tuning.gravity;
        let turn =
            square * self.steering.wanted_curvature / (1.0 + 0.7 * understeer.fmax(0.0) * square / tuning.span.x);
        let turn = turn.clamp(-friction.fmin(MOST_LEAN), friction.fmin(MOST_LEAN));
        let fastest = LEAN_SPEED / tuning.height;
        let rate = (LEAN_RATE * (lean - turn / (1.0 + turn * turn).sqrt())).clamp(-fastest, fastest);
        Some(Aid {
            axis: forward,
            rates: [rate; 2],
            is_rider: true,
            most_torque: LEAN_TORQUE * tuning.mass * tuning.gravity * tuning.height,
        })
    }
}
