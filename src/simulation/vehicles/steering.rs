//! Turns the driver's steering into the angle of each wheel, or into the speeds of two tracks.

use super::tuning::Tuning;
use super::wheel::Wheel;
use crate::base::Image;
use crate::exchange::{Controls, VehicleSetup};
use crate::math::{Mat3A, Real, Vec3A};
use glam::Vec2;

/// In units of `peak_slip`: the slip angle at which an axle turns hardest. Its outer wheel has more load, and peaks later.
const AXLE_PEAK: f32 = 1.7;
/// m/s. Under this the assist gives way, since full lock does no harm.
const PARKING_SPEED: f32 = 4.0;
/// The share of the grip that it turns with in reverse, where it steers by its tail and would spin.
const REVERSING_GRIP: f32 = 0.6;
/// In units of `peak_slip`: the slip angle that the aids keep the rear within.
const MOST_DRIFT: f32 = 1.8;
/// In units of that: where the assist has taken all the turning off the front, having begun one unit before.
const LOST_TAIL: f32 = 2.2;
/// rad/s at which a tracked vehicle turns on the spot.
const PIVOT_RATE: f32 = 1.2;
/// The share of its grip that it turns with at speed. Its tracks need the rest to skid.
const TRACKED_GRIP: f32 = 0.6;
/// 1/s at which it learns how much its tracks slip.
const LEARNING_RATE: f32 = 5.0;

/// How a vehicle is getting on, as a step begins.
#[derive(Clone, Copy, Debug, Default, Image)]
pub(super) struct Going {
    /// Forward, sideways and up, in the world.
    pub axes: [Vec3A; 3],
    /// Forward, over the ground.
    pub speed: f32,
    /// In any direction along it.
    pub whole_speed: f32,
    /// The `drift` of its last axle.
    pub rear_drift: Option<f32>,
    /// Over the ground.
    pub spin: Vec3A,
    /// The mean of the wheels that have ground, by their shares; 0 if none has.
    pub friction: f32,
}

impl Going {
    /// In the air it keeps the `last` speed.
    pub fn of(tuning: &Tuning, rotation: &Mat3A, spin: Vec3A, wheels: &[Wheel], last: f32) -> Self {
        let axes = tuning.axes.map(|axis| *rotation * axis);
        let (mut share, mut velocity, mut friction) = (0.0, Vec3A::ZERO, 0.0);
        for Wheel { build, ground, .. } in wheels {
            if let Some(ground) = ground {
                share += build.share;
                (velocity, friction) =
                    (velocity + ground.velocity * build.share, friction + ground.friction * build.share);
            }
        }
        if share == 0.0 {
            return Self { axes, speed: last, spin, ..Self::default() };
        }
        let (speed, whole_speed) = (velocity.dot(axes[0]) / share, velocity.length() / share);
        let going = Self { axes, speed, whole_speed, rear_drift: None, spin, friction: friction / share };
        Self { rear_drift: going.drift(wheels, tuning.rear.place.x), ..going }
    }

    pub fn most_drift(&self, tuning: &Tuning) -> f32 {
        MOST_DRIFT * tuning.rear.peak_slip * self.friction.fmin(tuning.most_turn)
    }

    /// The tangent of the angle from forward at which the axle at a `place` goes, if it has ground and goes forward.
    fn drift(&self, wheels: &[Wheel], place: f32) -> Option<f32> {
        let own = wheels.iter().filter(|wheel| (wheel.build.place.x - place).abs() < wheel.build.tyre.radius);
        let grounds = own.filter_map(|wheel| wheel.ground.as_ref());
        let (velocity, normal) =
            grounds.fold((Vec3A::ZERO, Vec3A::ZERO), |sums, ground| (sums.0 + ground.velocity, ground.normal));
        let ahead = velocity.dot(self.axes[0]);
        (ahead > 0.0).then(|| velocity.dot(normal.cross(self.axes[0])) / ahead)
    }

    pub fn yaw_rate(&self) -> f32 {
        self.spin.dot(self.axes[2])
    }
}

#[derive(Clone, Copy, Debug, Default, Image)]
pub(super) struct Steering {
    /// From -1 to 1, as far as the wheel has been turned.
    pub position: f32,
    /// 1/m of the path that the wheels' angles describe.
    pub curvature: f32,
    /// About what that would be with no assist. A lean that followed the assist would rock with it.
    pub wanted_curvature: f32,
    /// rad/s that tracks ask for beyond their aim.
    excess: f32,
}

impl Steering {
    pub fn run(
        &mut self,
        setup: &VehicleSetup,
        tuning: &Tuning,
        going: &Going,
        controls: Controls,
        seconds: f32,
        wheels: &mut [Wheel],
    ) {
        let most = seconds / setup.def.steer_seconds.fmax(seconds * 0.5);
        self.position += (controls.steering - self.position).clamp(-most, most);
        let leader = tuning.leader.filter(|_| setup.def.has_steering_assist && self.position != 0.0);
        let used = leader.map_or(self.position, |leader| {
            self.assist(setup, tuning, going, wheels, leader, controls.handbrake > 0.0)
        });
        let wanted =
            |at: usize| self.position * setup.wheels[at].max_steer_angle / (wheels[at].build.place.x - tuning.pivot.x);
        (self.curvature, self.wanted_curvature) = (0.0, tuning.leader.map_or(0.0, wanted));
        // The two wheels of an axle nearly always have the same angle.
        let mut known = (0.0, 0.0);
        for (at, (wheel, def)) in wheels.iter_mut().zip(&setup.wheels).enumerate() {
            let (angle, from_pivot) = (used * def.max_steer_angle, wheel.build.place - tuning.pivot);
            if angle == 0.0 {
                wheel.steer = Vec2::X;
                continue;
            }
            known = if known.0 == angle { known } else { (angle, libm::tanf(angle)) };
            // Ackermann's geometry: each wheel is at right angles to the line from one centre.
            let curvature = if from_pivot.x.abs() > 0.5 * def.radius { known.1 / from_pivot.x } else { 0.0 };
            wheel.steer = Vec2::new(1.0 - curvature * from_pivot.y, known.1).normalize();
            self.curvature = if tuning.leader == Some(at) { curvature } else { self.curvature };
        }
    }

    /// The position, cut to what takes the leading axle to its peak or the vehicle to the point of tipping. As the tail
    /// slides out, that steers against the slide, by no more than the driver steers into it.
    fn assist(
        &self,
        setup: &VehicleSetup,
        tuning: &Tuning,
        going: &Going,
        wheels: &[Wheel],
        leader: usize,
        is_handbraking: bool,
    ) -> f32 {
        let (build, lock) = (&wheels[leader].build, setup.wheels[leader].max_steer_angle);
        let (angle, way) = ((self.position * lock).abs(), (self.position * lock).signum());
        if going.speed < -PARKING_SPEED && going.friction > 0.0 {
            let most_turn = REVERSING_GRIP * going.friction.fmin(tuning.most_turn) * tuning.gravity;
            let most = most_turn * (build.place.x - tuning.pivot.x).abs() / (going.speed * going.speed);
            return way * angle.fmin(most) / lock;
        }
        let Some(drift) = going.drift(wheels, build.place.x).filter(|_| going.speed > 0.0) else {
            return self.position;
        };
        let sliding =
            going.rear_drift.filter(|_| !is_handbraking).map_or(0.0, |rear| -way * rear / going.most_drift(tuning));
        // The inverse of the tyre's parabola.
        let usage = 1.0 - (1.0 - tuning.most_turn / going.friction).fmax(0.0).sqrt();
        let slip = AXLE_PEAK
            * build.peak_slip
            * going.friction
            * usage
            * (LOST_TAIL - sliding.fmax(LOST_TAIL - 1.0)).fmax(0.0);
        let slip = slip + (going.speed.recip() - PARKING_SPEED.recip()).fmax(0.0);
        way * (way * libm::atanf(drift) + slip).fmin(angle).fmax(if is_handbraking { 0.0 } else { -angle }) / lock
    }

    /// m/s by which the track on the negative side is to be faster than the other.
    pub fn lead_of_tracks(&mut self, tuning: &Tuning, going: &Going, seconds: f32) -> f32 {
        let most_turn = (TRACKED_GRIP * going.friction).fmin(TRACKED_GRIP * tuning.most_turn) * tuning.gravity;
        // In reverse it turns as a car would.
        let way = if going.speed < -1.0 { -1.0 } else { 1.0 };
        let aim = way * self.position * PIVOT_RATE.fmin(most_turn / going.speed.abs().fmax(0.1));
        let most = 4.0 * aim.abs();
        self.excess = (self.excess + (aim - going.yaw_rate()) * (LEARNING_RATE * seconds).fmin(0.5)).clamp(-most, most);
        (aim + self.excess) * tuning.span.y
    }
}
