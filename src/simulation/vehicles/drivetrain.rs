//! The engine, the gearbox and the brakes: what the driver's feet ask of each wheel in a step.
//!
//! The engine has no inertia of its own. It turns with the driven wheels, but for a clutch that slips at low speed.

use super::tuning::Tuning;
use super::wheel::{Demand, Wheel};
use crate::base::Image;
use crate::exchange::{Controls, VehicleSetup};
use crate::math::Real;
use glam::FloatExt;
use std::f32::consts::TAU;

const RPM_PER_SPIN: f32 = 60.0 / TAU;
/// m/s. A vehicle that is slower has stopped: it may change direction, and its handbrake parks it.
const STOPPED: f32 = 0.5;
/// The shares of `max_rpm` at which an automatic gearbox changes up, with no throttle and with all of it.
const SHIFT_POINTS: [f32; 2] = [0.45, 0.95];
/// It changes down where the lower gear would be under this share of that. With more, it would hunt.
const SHIFT_GAP: f32 = 0.8;
/// Seconds in which it forgets the throttle, so that a foot which comes and goes keeps its gear.
const MEMORY: f32 = 1.5;
/// The share of the way from `idle_rpm` to `max_rpm` at which the clutch lets the engine run, at full throttle.
const LAUNCH: f32 = 0.3;
/// The share of `max_rpm` at which the engine gives nothing.
const LIMITER: f32 = 1.02;
/// Seconds in which the reported speed of the engine follows a change.
const REVVING: f32 = 0.06;
/// The force over the load of a brake that the host has not sized, and of such a handbrake.
const USUAL_BITES: [f32; 2] = [2.0, 4.0];

#[derive(Clone, Copy, Debug, Image)]
pub(super) struct Drivetrain {
    pub gear: i32,
    pub rpm: f32,
    /// Seconds until the drive is back.
    pub pause: f32,
    /// The throttle of late.
    pub eagerness: f32,
}

/// What a step's pedals are read against.
pub(super) struct Drive<'a> {
    pub setup: &'a VehicleSetup,
    pub tuning: &'a Tuning,
    /// Forward, over the ground.
    pub speed: f32,
    pub seconds: f32,
}

impl Drive<'_> {
    /// Turns of the engine for each of the wheels; negative in reverse.
    fn ratio(&self, gear: i32) -> f32 {
        let VehicleSetup { def, gear_ratios, .. } = self.setup;
        self.tuning.final_drive
            * match gear {
                ..0 => -def.reverse_ratio.unwrap_or(gear_ratios[0]),
                0 => 0.0,
                _ => gear_ratios[gear as usize - 1],
            }
    }

    /// N. What the engine pulls with in first gear.
    pub fn most_force(&self) -> f32 {
        self.tuning.max_torque * self.ratio(1) / self.tuning.radius
    }

    fn torque_share(&self, rpm: f32) -> f32 {
        let curve = &self.setup.torque_curve;
        let place = (rpm / self.setup.def.max_rpm).fmin(1.0) * (curve.len() - 1) as f32;
        curve[place as usize].lerp(curve[(place as usize + 1).min(curve.len() - 1)], place - (place as usize) as f32)
    }
}

impl Drivetrain {
    pub fn new(setup: &VehicleSetup) -> Self {
        Self { gear: 1, rpm: setup.def.idle_rpm, pause: 0.0, eagerness: 0.0 }
    }

    pub fn shift(&mut self, gear: i32, setup: &VehicleSetup) {
        if gear > self.gear && self.gear > 0 {
            self.pause = setup.def.shift_seconds;
        }
        self.gear = gear.min(setup.gear_ratios.len() as i32);
    }

    /// Gives each wheel its demand.
    pub fn run(&mut self, drive: &Drive, controls: Controls, wheels: &mut [Wheel]) {
        let Drive { setup: VehicleSetup { def, wheels: defs, .. }, tuning, .. } = drive;
        let [throttle, brake] = if def.is_manual {
            [controls.throttle.fmax(0.0), controls.brake]
        } else {
            self.choose_gear(drive, controls)
        };
        let ratio = if self.pause > 0.0 { 0.0 } else { drive.ratio(self.gear) };
        self.pause -= drive.seconds.fmin(self.pause);
        let spin: f32 =
            wheels.iter().map(|wheel| wheel.build.drive_share * wheel.speed / wheel.build.tyre.radius).sum();
        let (geared, range) = ((spin * drive.ratio(self.gear) * RPM_PER_SPIN).abs(), def.max_rpm - def.idle_rpm);
        let rpm = geared.fmax(def.idle_rpm + throttle * range * if self.gear == 0 { 1.0 } else { LAUNCH });
        self.rpm = self.rpm.lerp(rpm.fmin(def.max_rpm), (drive.seconds / REVVING).fmin(1.0));

        // Each wheel has the limit too, but one that a track or a differential holds back would not reach it.
        let limiter = ((LIMITER - geared / def.max_rpm) / (LIMITER - 1.0)).clamp(0.0, 1.0);
        let torque = tuning.max_torque * ratio * throttle * limiter * drive.torque_share(rpm);
        let overrun = (1.0 - throttle) * ((geared - def.idle_rpm) / range).clamp(0.0, 1.0);
        let drag = tuning.max_torque * ratio.abs() * def.engine_braking * overrun;
        let top_spin = def.max_rpm / (RPM_PER_SPIN * ratio.abs().fmax(1e-6));
        let is_parked = def.handbrake_torque.is_none() && drive.speed.abs() < STOPPED && throttle == 0.0;
        for (Wheel { build, demand, .. }, wheel_def) in wheels.iter_mut().zip(defs) {
            let (per_torque, share) = (build.tyre.radius.recip(), build.drive_share);
            let bite = |torque: Option<f32>, usual: f32, pedal: f32| {
                torque.map_or([0.0, usual * pedal], |torque| [torque * per_torque * pedal, 0.0])
            };
            let [fixed, by_load] = bite(def.brake_torque, USUAL_BITES[0], brake * wheel_def.brake_share);
            let lever = if build.has_handbrake || is_parked { controls.handbrake } else { 0.0 };
            *demand = Demand {
                drive: torque * share * per_torque,
                top_speed: top_spin * build.tyre.radius,
                brake: [fixed + drag * share * per_torque, by_load],
                handbrake: bite(def.handbrake_torque, USUAL_BITES[1], lever),
            };
        }
    }

    /// Works an automatic gearbox, and gives the throttle and the brake that are meant.
    fn choose_gear(&mut self, drive: &Drive, Controls { throttle, brake, .. }: Controls) -> [f32; 2] {
        let is_moving = drive.speed.abs() > STOPPED;
        let way = if is_moving { drive.speed } else { throttle };
        if way < 0.0 {
            self.gear = -1;
        } else if way > 0.0 || self.gear == 0 {
            self.gear = self.gear.max(1);
        }
        let is_against = is_moving && throttle * drive.speed < 0.0;
        let pedals = if is_against { [0.0, brake.fmax(throttle.abs())] } else { [throttle.abs(), brake] };
        self.eagerness = pedals[0].fmax(self.eagerness - drive.seconds / MEMORY);
        if self.gear > 0 {
            let point = drive.setup.def.max_rpm * SHIFT_POINTS[0].lerp(SHIFT_POINTS[1], self.eagerness);
            let rpm = |gear: i32| drive.speed / drive.tuning.radius * drive.ratio(gear) * RPM_PER_SPIN;
            let last = drive.setup.gear_ratios.len() as i32;
            let higher = (self.gear..last).find(|&gear| rpm(gear) <= point).unwrap_or(last);
            self.shift((1..self.gear).find(|&gear| rpm(gear) < SHIFT_GAP * point).unwrap_or(higher), drive.setup);
        }
        pedals
    }
}
