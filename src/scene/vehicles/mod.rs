//! Vehicles as the host sees them: their definitions and input, what the last step made of them, and their drawn wheels.
//!
//! The steps do the driving. This part writes only commands to the store.

mod saving;
mod trail;
mod vehicle;

pub(crate) use vehicle::Vehicle;

use super::state_hash::StateHash;
use super::store::{Change, Drive, Store};
use crate::base::{BodyIndex, CloneInPlace, Error, Id, IdKind, Image, Result, Slots, VehicleIndex};
use crate::exchange::{Activity, Controls, StepResults, VehicleSetup, VehicleWrite, Write};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(CloneInPlace, Image)]
pub(crate) struct Vehicles {
    slots: Slots<VehicleIndex, Vehicle>,
    of_bodies: BTreeMap<BodyIndex, VehicleIndex>,
    wheel_count: usize,
}

impl Vehicles {
    pub(super) fn new(owner: u16) -> Self {
        Self { slots: Slots::new(IdKind::Vehicle, owner), of_bodies: BTreeMap::new(), wheel_count: 0 }
    }

    #[inline]
    pub(super) fn follow(&mut self, change: Change) {
        if let Change::BodyRemoved(body) = change
            && let Some(&vehicle) = self.of_bodies.get(&body)
        {
            self.remove(vehicle);
        }
    }

    fn remove(&mut self, vehicle: VehicleIndex) {
        self.wheel_count -= self.slots[vehicle].setup.wheels.len();
        self.of_bodies.remove(&self.slots[vehicle].setup.body);
        self.slots.remove(vehicle);
    }

    pub fn index(&self, id: Id) -> Result<VehicleIndex> {
        self.slots.check(id, "vehicle")
    }

    pub fn find(&self, id: Id) -> Result<&Vehicle> {
        self.index(id).map(|vehicle| &self.slots[vehicle])
    }

    /// 0 if it has none.
    pub fn id_of_body(&self, body: BodyIndex) -> Id {
        self.of_bodies.get(&body).map_or(0, |&vehicle| self.slots.id(vehicle))
    }

    pub(super) fn of_body(&self, body: BodyIndex) -> Option<&Vehicle> {
        self.of_bodies.get(&body).map(|&vehicle| &self.slots[vehicle])
    }

    pub fn create(&mut self, store: &mut Store, setup: VehicleSetup) -> Result<Id> {
        let (body, setup) = (setup.body, Arc::new(setup));
        if store.drive(body) != Drive::Dynamic {
            return Err(Error::state("`def.body` is not dynamic"));
        }
        if store.is_outside(body) {
            return Err(Error::state("`def.body` is outside rollback, which a vehicle cannot be"));
        }
        if self.of_bodies.contains_key(&body) {
            return Err(Error::state("`def.body` has a vehicle already"));
        }
        let vehicle = self.slots.insert(Vehicle::new(Arc::clone(&setup)))?;
        self.of_bodies.insert(body, vehicle);
        self.wheel_count += setup.wheels.len();
        self.send(store, vehicle, VehicleWrite::Define(setup));
        Ok(self.slots.id(vehicle))
    }

    pub fn destroy(&mut self, store: &mut Store, vehicle: VehicleIndex) {
        self.send(store, vehicle, VehicleWrite::Destroy);
        self.remove(vehicle);
    }

    pub fn redefine(&mut self, store: &mut Store, vehicle: VehicleIndex, setup: VehicleSetup) {
        if *self.slots[vehicle].setup != setup {
            self.slots[vehicle].shift.take_if(|_| !setup.def.is_manual);
            self.slots[vehicle].setup = Arc::new(setup);
            self.send(store, vehicle, VehicleWrite::Define(Arc::clone(&self.slots[vehicle].setup)));
        }
    }

    pub fn control(&mut self, store: &mut Store, vehicle: VehicleIndex, controls: Controls) {
        if std::mem::replace(&mut self.slots[vehicle].controls, controls) != controls {
            self.send(store, vehicle, VehicleWrite::Control(controls));
        }
    }

    pub fn shift(&mut self, store: &mut Store, vehicle: VehicleIndex, gear: i32) {
        if self.slots[vehicle].shift(gear, store.progress().next_step()) {
            self.send(store, vehicle, VehicleWrite::Shift(gear));
        }
    }

    fn send(&self, store: &mut Store, vehicle: VehicleIndex, write: VehicleWrite) {
        let body = self.slots[vehicle].setup.body;
        if store.drive(body) == Drive::Dynamic && store.activity(body) == Activity::Asleep {
            store.wake(body);
        }
        store.send(Write::Vehicle { vehicle, write });
    }

    pub(super) fn publish(&mut self, store: &Store, step: u64, results: &StepResults) {
        let mut wheels = &results.wheels[..];
        for report in &results.vehicles {
            let (vehicle, own);
            vehicle = &mut self.slots[report.vehicle];
            (own, wheels) = wheels.split_at(vehicle.setup.wheels.len());
            vehicle.publish(store, step, report.gauges, own);
        }
    }

    pub(super) fn hash(&self, store: &Store, hash: &mut StateHash) {
        self.of_bodies.values().for_each(|&vehicle| self.slots[vehicle].hash(store, hash));
    }

    /// At each hand-over, when the store frees its slots too.
    pub(super) fn recycle(&mut self) {
        self.slots.recycle();
    }

    pub(super) fn trim(&mut self) {
        self.slots.trim();
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.slots.heap_bytes() + self.wheel_count * Vehicle::BYTES_PER_WHEEL
    }
}
