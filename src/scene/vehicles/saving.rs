//! Describes vehicles for saving, and makes them again.

use super::Vehicles;
use super::trail::Trail;
use super::vehicle::Vehicle;
use crate::api::TactusVehicleDef;
use crate::api::check::within;
use crate::api::record::Plain;
use crate::base::limits::{MAX_COEFFICIENT, MAX_CURVE_SAMPLES, MAX_GEARS, MAX_WHEEL_SIZE, MAX_WHEELS};
use crate::base::{BodyIndex, ColliderIndex, Result, TypedIndex};
use crate::exchange::{
    Controls, Gauges, Progress, Stance, VehicleProgress, VehicleSetup, VehicleWrite, WheelProgress, WheelTouch, Write,
};
use crate::math::Real;
use crate::saved::world::{Fields, SavedTread, SavedVehicle, SavedWheel, SavedWorld, about, capped, require};
use crate::scene::store::Store;
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// m/s and rad/s. Past what the smallest wheel has on the fastest body.
const FASTEST: f32 = 1e12;

impl Vehicles {
    pub(in crate::scene) fn describe(&self, progress: &Progress, world: &mut SavedWorld) {
        world.ids.vehicles = self.slots.generations().collect();
        let describe =
            |index| SavedVehicle { id: self.slots.id(index), ..self.slots[index].describe(&progress.vehicles[&index]) };
        world.vehicles = self.slots.indices().map(describe).collect();
    }

    /// A chassis may have ceased to be dynamic since it got its wheels.
    pub(in crate::scene) fn rebuild(&mut self, store: &mut Store, world: &SavedWorld, to: &mut Progress) -> Result<()> {
        let def = TactusVehicleDef::DEFAULT.checked("def")?;
        let bare =
            VehicleSetup { body: BodyIndex::NONE, def, wheels: vec![], torque_curve: vec![], gear_ratios: vec![] };
        self.slots.set_generations(&world.ids.vehicles, Vehicle::new(Arc::new(bare)))?;
        world.vehicles.iter().try_for_each(|saved| {
            about("vehicle", saved.id, || {
                let setup = Arc::new(checked_setup(store, saved)?);
                require(!store.is_outside(setup.body), "its body is outside rollback")?;
                let (record, progress) = Vehicle::rebuild(Arc::clone(&setup), saved)?;
                let controls = record.controls;
                self.slots.claim(saved.id)?;
                let vehicle = self.slots.insert(record)?;
                require(self.of_bodies.insert(setup.body, vehicle).is_none(), "its body has another")?;
                self.wheel_count += setup.wheels.len();
                for write in [VehicleWrite::Define(setup), VehicleWrite::Control(controls)] {
                    store.send(Write::Vehicle { vehicle, write });
                }
                to.vehicles.insert(vehicle, progress);
                Ok(())
            })
        })
    }
}

fn checked_setup(store: &Store, saved: &SavedVehicle) -> Result<VehicleSetup> {
    let SavedVehicle { wheels, torque_curve, gear_ratios, .. } = saved;
    let counts = [(wheels.len(), MAX_WHEELS), (torque_curve.len(), MAX_CURVE_SAMPLES), (gear_ratios.len(), MAX_GEARS)];
    require(counts.iter().all(|&(count, most)| (1..=most).contains(&count)), "a list is empty, or too long")?;
    let def = saved.def.raw.checked("def")?.check()?;
    let wheels = wheels.iter().map(|wheel| wheel.def.raw.checked("wheels.def")).collect::<Result<_>>()?;
    let (body, torque_curve, gear_ratios) =
        (store.body_index(def.body, "def.body")?, torque_curve.clone(), gear_ratios.clone());
    VehicleSetup { body, def, wheels, torque_curve, gear_ratios }.check_arrays()
}

impl Vehicle {
    fn describe(&self, progress: &VehicleProgress) -> SavedVehicle {
        let (Gauges { engine_work, speed, engine_rpm, gear }, setup) = (self.gauges(), &self.setup);
        let Controls { throttle, brake, steering, handbrake } = self.controls;
        SavedVehicle {
            id: 0,
            wheels: progress.wheels.iter().enumerate().map(|(wheel, own)| self.describe_wheel(wheel, own)).collect(),
            torque_curve: setup.torque_curve.clone(),
            gear_ratios: setup.gear_ratios.clone(),
            def: Fields::of((&setup.def).into()),
            engine_work,
            speed,
            engine_rpm,
            gear,
            throttle,
            brake,
            steering,
            handbrake,
            steering_position: progress.steering,
            shift_seconds: progress.pause,
            recent_throttle: progress.eagerness,
            is_placed: progress.takes_up_pace,
        }
    }

    fn describe_wheel(&self, wheel: usize, progress: &WheelProgress) -> SavedWheel {
        let Stance { compression, steer, angle, spin, .. } = self.trail.latest(wheel);
        let ground = self.touches[wheel].map(|(touch, [body, collider])| {
            let WheelTouch { material_index, normal, friction, load, velocity, skid, .. } = touch;
            let force = progress.force.truncate().into();
            Box::new(SavedTread { normal, body, collider, material_index, friction, load, skid, velocity, force })
        });
        let def = Fields::of((&self.setup.wheels[wheel]).into());
        SavedWheel { steer, def, compression, angle, spin, ground, stretch: progress.stretch }
    }

    fn rebuild(setup: Arc<VehicleSetup>, saved: &SavedVehicle) -> Result<(Self, VehicleProgress)> {
        let controls = Controls::checked(saved.throttle, saved.brake, saved.steering, saved.handbrake)?;
        let gauges = Gauges {
            engine_work: saved.engine_work,
            speed: saved.speed.clamp(-FASTEST, FASTEST),
            engine_rpm: saved.engine_rpm.clamp(0.0, 2.0 * MAX_COEFFICIENT as f32),
            gear: within(saved.gear, -1.0, setup.gear_ratios.len() as f64, "gear")?,
        };
        let progress = VehicleProgress {
            gauges,
            steering: saved.steering_position.clamp(-1.0, 1.0),
            pause: saved.shift_seconds.fmax(0.0),
            eagerness: saved.recent_throttle.clamp(0.0, 1.0),
            takes_up_pace: saved.is_placed,
            wheels: saved.wheels.iter().map(checked_wheel).collect::<Result<_>>()?,
        };
        let touch = |tread: &SavedTread| {
            let SavedTread { normal, body, collider, material_index, friction, load, skid, velocity, .. } = *tread;
            let touch =
                WheelTouch { collider: ColliderIndex::NONE, material_index, normal, friction, load, velocity, skid };
            (touch, [body, collider])
        };
        let touches = saved.wheels.iter().map(|wheel| wheel.ground.as_deref().map(touch)).collect();
        let trail = Trail::standing(progress.wheels.iter().map(|wheel| wheel.stance).collect());
        Ok((Self { setup, controls, gauges, shift: None, touches, trail }, progress))
    }
}

fn checked_wheel(saved: &SavedWheel) -> Result<WheelProgress> {
    let tread = saved.ground.as_deref().cloned().unwrap_or(SavedTread { normal: Vec3::Y, ..SavedTread::default() });
    require(Vec2::from(saved.steer).is_normalized(), "a wheel's `steer` is no cosine and sine")?;
    require(tread.normal.abs().max_element() <= 2.0, "a wheel's `normal` is too long")?;
    let farthest = 1e3 * MAX_WHEEL_SIZE as f32;
    let compression = saved.compression.clamp(-farthest, farthest);
    let spin = if saved.spin.abs() <= FASTEST { saved.spin } else { 0.0 };
    Ok(WheelProgress {
        stance: Stance { compression, steer: saved.steer, angle: saved.angle, turned: 0.0, spin },
        force: Vec2::from(tread.force).extend(tread.load.fmax(0.0)),
        velocity: tread.velocity.map(|speed| speed.clamp(-FASTEST, FASTEST)),
        skid: tread.skid.clamp(0.0, 1.0),
        stretch: saved.stretch.map(|stretch| capped(stretch, MAX_WHEEL_SIZE)),
    })
}
