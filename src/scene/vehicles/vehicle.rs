//! One vehicle, and what the host reads of it.

use super::trail::Trail;
use crate::api::{Smoothing, TACTUS_NO_MATERIAL, TactusWheelState, WheelDef, material_index};
use crate::base::{CloneInPlace, Error, Id, Image, Result};
use crate::exchange::{Controls, Gauges, Stance, VehicleSetup, WheelReport, WheelTouch};
use crate::geometry::Tyre;
use crate::math::{Offset, Pose, Quat, Real, angle_of};
use crate::scene::drawing::{DrawnPoses, Shown};
use crate::scene::state_hash::StateHash;
use crate::scene::store::Store;
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// m/s. Slip is measured against no less, or it would have no bound at a standstill.
const CRAWL: f32 = 0.5;

#[derive(CloneInPlace, Image)]
pub(crate) struct Vehicle {
    pub(super) setup: Arc<VehicleSetup>,
    pub(super) controls: Controls,
    pub(super) gauges: Gauges,
    /// The host's last choice of gear, and the step that takes it. It is dropped once the steps have left that gear.
    pub(super) shift: Option<(i32, u64)>,
    /// With the ids of the ground's body and collider.
    pub(super) touches: Vec<Option<(WheelTouch, [Id; 2])>>,
    pub(super) trail: Trail,
}

impl Vehicle {
    /// With a usual trail.
    pub(super) const BYTES_PER_WHEEL: usize =
        size_of::<WheelDef>() + size_of::<(WheelTouch, [Id; 2])>() + 4 * size_of::<Stance>();

    pub(super) fn new(setup: Arc<VehicleSetup>) -> Self {
        let (count, gauges) =
            (setup.wheels.len(), Gauges { engine_rpm: setup.def.idle_rpm, gear: 1, ..Gauges::default() });
        Self {
            setup,
            controls: Controls::default(),
            gauges,
            shift: None,
            touches: vec![None; count],
            trail: Trail::new(count),
        }
    }

    pub fn setup(&self) -> &VehicleSetup {
        &self.setup
    }

    pub fn controls(&self) -> Controls {
        self.controls
    }

    pub fn gauges(&self) -> Gauges {
        // The gearbox may have been changed for one with fewer gears.
        let gear = self.shift.map_or(self.gauges.gear, |(gear, _)| gear).min(self.setup.gear_ratios.len() as i32);
        Gauges { gear, ..self.gauges }
    }

    pub fn grounded_wheel_count(&self) -> u32 {
        self.touches.iter().flatten().count() as u32
    }

    pub fn check_wheel(&self, wheel: u32) -> Result<usize> {
        let count = self.touches.len();
        let refusal = || Error::argument(format!("`wheel` is {wheel}, but the vehicle has {count} wheels"));
        Some(wheel as usize).filter(|&wheel| wheel < count).ok_or_else(refusal)
    }

    /// Returns whether it is another gear than the host last asked for.
    pub(super) fn shift(&mut self, gear: i32, step: u64) -> bool {
        self.shift.replace((gear, step)).is_none_or(|(last, _)| last != gear)
    }

    pub(super) fn publish(&mut self, store: &Store, step: u64, gauges: Gauges, wheels: &[WheelReport]) {
        self.gauges = gauges;
        self.shift.take_if(|&mut (gear, due)| due <= step && gear != gauges.gear);
        for (kept, wheel) in self.touches.iter_mut().zip(wheels) {
            *kept = wheel.touch.map(|touch| {
                (touch, [store.body_id(store.collider_body(touch.collider)), store.collider_id(touch.collider)])
            });
        }
        self.trail.push(step, wheels.iter().map(|wheel| wheel.stance), store.history().shown().step);
    }

    pub fn wheel_state(&self, store: &Store, wheel: usize) -> TactusWheelState {
        let stance @ Stance { compression, steer, spin, .. } = self.trail.latest(wheel);
        let steer_angle = angle_of(steer.into());
        let aloft = TactusWheelState {
            spin,
            steer_angle,
            compression,
            material_index: TACTUS_NO_MATERIAL,
            ..Default::default()
        };
        let Some((touch, [ground_body, ground_collider])) = self.touches[wheel] else { return aloft };
        let (pose, tyre) = (store.pose(self.setup.body) * self.offset(wheel, stance), self.tyre(wheel));
        let ([ahead, aside], axle) = (touch.velocity, pose.rotation * self.setup.axes()[1]);
        let (slip, arm) = (spin * tyre.radius - ahead, tyre.support(axle.into(), (-touch.normal).into()));
        TactusWheelState {
            ground_body,
            ground_collider,
            point: (pose.position + arm.as_dvec3()).into(),
            normal: touch.normal.into(),
            is_grounded: 1,
            material_index: material_index(touch.material_index),
            friction: touch.friction,
            load: touch.load,
            slip_ratio: slip / ahead.abs().fmax(CRAWL).copysign(ahead),
            slip_angle: libm::atanf(aside / ahead.abs().fmax(CRAWL)),
            slip_speed: Vec2::new(slip, aside).length(),
            skid: touch.skid,
            ..aloft
        }
    }

    pub(in crate::scene) fn tyre(&self, wheel: usize) -> Tyre {
        self.setup.wheels[wheel].tyre()
    }

    /// The normal of the ground, if the wheel is on any.
    pub(in crate::scene) fn normal(&self, wheel: usize) -> Option<Vec3> {
        self.touches[wheel].map(|(touch, _)| touch.normal)
    }

    /// In the body's frame.
    fn offset(&self, wheel: usize, stance: Stance) -> Offset {
        let ([_, side, up], steer) = (self.setup.axes(), angle_of(stance.steer.into()));
        let rotation = Quat::from_axis_angle(up, steer) * Quat::from_axis_angle(side, stance.angle);
        Offset { translation: self.setup.wheels[wheel].position + up * stance.compression, rotation }
    }

    pub fn drawn_wheels(&self, drawn: DrawnPoses) -> impl Iterator<Item = Pose> + Clone + use<'_> {
        let (pose, Shown { smoothing, instant, ahead }) =
            (drawn.pose(self.setup.body), drawn.shown_of(self.setup.body));
        (0..self.touches.len()).map(move |wheel| {
            let latest = self.trail.latest(wheel);
            let stance = match smoothing {
                Smoothing::Interpolate => self.trail.at(wheel, &instant),
                Smoothing::Extrapolate => Stance { angle: latest.angle + latest.spin * ahead, ..latest },
                Smoothing::None => latest,
            };
            pose * self.offset(wheel, stance)
        })
    }

    pub(super) fn hash(&self, store: &Store, hash: &mut StateHash) {
        let (Controls { throttle, brake, steering, handbrake }, gauges) = (self.controls, self.gauges());
        hash.add_rank(store.body_rank(self.setup.body));
        hash.add(gauges.gear as u64);
        hash.add_floats(&[throttle, brake, steering, handbrake, gauges.engine_rpm]);
        for (wheel, touch) in self.touches.iter().enumerate() {
            let Stance { compression, steer, angle, spin, .. } = self.trail.latest(wheel);
            hash.add_floats(&[compression, steer[1], angle, spin, touch.map_or(-1.0, |(touch, _)| touch.load)]);
        }
    }
}
