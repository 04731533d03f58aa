//! What is saved of a vehicle's motion, and how a loaded one takes that up.

use super::Vehicles;
use super::vehicle::Vehicle;
use super::wheel::Wheel;
use crate::base::{ColliderIndex, VehicleIndex};
use crate::exchange::{Gauges, VehicleProgress, WheelProgress};
use crate::simulation::collision::BroadPhase;
use crate::simulation::world::World;
use glam::Vec3;
use std::collections::BTreeMap;

/// The vehicles of a step, as they were before it was rehearsed.
pub(crate) struct Lowered(Vec<(VehicleIndex, Vehicle)>);

impl Vehicles {
    pub fn copy_lowered(&self) -> Lowered {
        Lowered(self.lowered.iter().map(|&index| (index, self.get(index).lock().clone())).collect())
    }

    pub fn put_back(&mut self, lowered: &Lowered) {
        lowered.0.iter().for_each(|(index, vehicle)| self.get_mut(*index).clone_from(vehicle));
    }

    pub fn progress(&mut self) -> BTreeMap<VehicleIndex, VehicleProgress> {
        self.list.indices().filter_map(|index| Some((index, self.list[index].as_mut()?.get_mut().progress()))).collect()
    }

    /// Each finds its ground, so that a change to that wakes it.
    pub fn resume(
        &mut self,
        world: &mut World,
        broad_phase: &BroadPhase,
        vehicles: &BTreeMap<VehicleIndex, VehicleProgress>,
    ) {
        let mut candidates = Vec::new();
        for (&index, progress) in vehicles {
            if let Some(Some(vehicle)) = self.list.get_mut(index) {
                vehicle.get_mut().resume(world, broad_phase, &mut candidates, progress);
            }
        }
        let mut placed = std::mem::take(&mut self.placed);
        placed.retain(|&body| self.index_of(body).is_some_and(|index| self.get_mut(index).is_placed));
        self.placed = placed;
    }
}

impl Vehicle {
    fn progress(&self) -> VehicleProgress {
        let wheel = |wheel: &Wheel| WheelProgress {
            stance: wheel.report().stance,
            force: wheel.mean_force.into(),
            velocity: wheel.velocity.into(),
            skid: wheel.skid,
            stretch: wheel.stretch.filter(|_| wheel.is_stuck && !self.is_placed).map(Vec3::from),
        };
        let drivetrain = &self.drivetrain;
        VehicleProgress {
            gauges: Gauges {
                engine_work: self.engine_work,
                speed: self.going.speed,
                engine_rpm: drivetrain.rpm,
                gear: drivetrain.gear,
            },
            steering: self.steering.position,
            pause: drivetrain.pause,
            eagerness: drivetrain.eagerness,
            takes_up_pace: self.takes_up_pace || self.is_placed && !self.wheels.iter().any(Wheel::bears),
            wheels: self.wheels.iter().map(wheel).collect(),
        }
    }

    fn resume(
        &mut self,
        world: &mut World,
        broad_phase: &BroadPhase,
        candidates: &mut Vec<ColliderIndex>,
        progress: &VehicleProgress,
    ) {
        let (Gauges { engine_work, speed, engine_rpm, gear }, drivetrain) = (progress.gauges, &mut self.drivetrain);
        drivetrain.shift(gear, &self.setup);
        (drivetrain.rpm, drivetrain.pause, drivetrain.eagerness) = (engine_rpm, progress.pause, progress.eagerness);
        (self.engine_work, self.going.speed) = (engine_work, speed);
        (self.steering.position, self.takes_up_pace) = (progress.steering, progress.takes_up_pace);
        for ((wheel, def), saved) in self.wheels.iter_mut().zip(&self.setup.wheels).zip(&progress.wheels) {
            let WheelProgress { stance, force, velocity, skid, stretch } = *saved;
            (wheel.compression, wheel.steer, wheel.angle) = (stance.compression, stance.steer.into(), stance.angle);
            (wheel.speed, wheel.velocity, wheel.skid) = (stance.spin * def.radius, velocity.into(), skid);
            (wheel.force, wheel.mean_force, wheel.is_stuck) = (force.into(), force.into(), stretch.is_some());
        }
        let body = self.setup.body;
        if world.is_dynamic(body) && world.bodies[body].settings.is_enabled && !progress.takes_up_pace {
            self.is_placed = false;
            self.tune(world);
            self.find_ground(world, broad_phase, candidates);
            world.treads.set(body, &self.treads);
            for (wheel, saved) in self.wheels.iter_mut().zip(&progress.wheels) {
                wheel.restretch(world, saved.stretch.unwrap_or_default());
            }
        }
    }
}

impl Wheel {
    /// Moves an anchor that was just made, so that the tread is stretched from it.
    fn restretch(&mut self, world: &World, stretch: Vec3) {
        if let Some((anchor, ground)) = self.anchor.as_mut().zip(self.ground) {
            let run = world.colliders[ground.collider].surface_velocity(crate::math::Quat::IDENTITY) * world.seconds;
            anchor.on_ground -= (world.pose(ground.body).rotation.conjugate() * stretch + run).as_dvec3();
            self.stretch = Some(stretch.into());
        }
    }
}
