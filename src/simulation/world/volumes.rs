//! The sensors' volumes, and what they are to each dynamic body in them.

use super::state::State;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, Shared, TrackedHashMap, bytes_of, shed_spare_memory};
use crate::exchange::{Climate, ColliderSetup, PlacedVolume, Volume};
use crate::math::{Pose, Screw};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// A sleeper keeps its own, since an impact may set it flying in the middle of a step.
#[derive(Clone, Default, Image)]
pub(crate) struct Ambience {
    pub climate: Climate,
    /// Its part of `Volumes::dips`, while it is awake.
    pub dips: Range<usize>,
    /// The fluids' last force and torque, from which the next step sets out.
    pub force: Screw,
    /// How long it has been still, and kept awake only by being out of balance.
    pub overdue_seconds: f32,
}

/// A solid collider and a fluid that it may be in during this step.
#[derive(Clone, Copy)]
pub(crate) struct Dip {
    pub solid: ColliderIndex,
    pub sensor: ColliderIndex,
    /// As in a `PlacedVolume`, from the solid's centre of mass at the step's start.
    pub pose: Pose,
    pub motion: Screw,
    pub flow: Screw,
}

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Volumes {
    all: TrackedHashMap<ColliderIndex, Shared<Volume>>,
    pub ambiences: TrackedHashMap<BodyIndex, Ambience>,
    /// By body, then by solid, then by rank.
    #[scratch]
    pub dips: Vec<Dip>,
}

impl Volumes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    #[inline]
    pub fn get(&self, collider: ColliderIndex) -> Option<&Volume> {
        self.all.get(&collider).map(|volume| &**volume)
    }

    pub fn set(&mut self, collider: ColliderIndex, volume: Option<Shared<Volume>>) {
        match volume {
            Some(volume) => self.all.insert(collider, volume),
            None => self.all.remove(&collider),
        };
        if self.all.is_empty() {
            self.ambiences.clear();
            self.dips = Vec::new();
        }
    }

    /// That of a sensor, whose body has `state`, as seen from `origin`.
    pub fn place<'a>(
        &'a self,
        sensor: ColliderIndex,
        settings: &'a ColliderSetup,
        state: &State,
        origin: DVec3,
    ) -> Option<PlacedVolume<'a>> {
        Some(PlacedVolume {
            volume: self.get(sensor)?,
            shape: &settings.shape,
            pose: Pose { position: state.position - origin, rotation: state.rotation } * settings.offset,
            velocity: state.velocity_at((origin - state.centre()).as_vec3()),
            spin: state.angular_velocity,
        })
    }

    /// If a zone has given the body one.
    #[inline]
    pub fn gravity_of(&self, body: BodyIndex) -> Option<Vec3> {
        self.ambiences.get(&body)?.climate.gravity
    }

    pub fn trim(&mut self) {
        self.all.shrink_to_fit();
        self.ambiences.shrink_to_fit();
        shed_spare_memory(self);
    }

    pub fn heap_bytes(&self) -> usize {
        self.all.capacity() * size_of::<Volume>()
            + self.ambiences.capacity() * size_of::<Ambience>()
            + bytes_of(&self.dips)
    }
}
