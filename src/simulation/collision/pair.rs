//! A pair: two colliders whose bounds overlap, and what is remembered of them from step to step.

use super::contacts::ContactIndex;
use crate::base::{BodyIndex, ColliderIndex, Image, TypedIndex, typed_index};
pub(crate) use crate::exchange::Inside;
use crate::exchange::StepEvent;
use crate::geometry::PairCache;
use crate::math::Quat;
use crate::simulation::world::{Colliders, State, World};
use glam::Vec3;

typed_index! {
    pub(crate) struct PairIndex;
}

#[derive(Clone, Copy, Debug, PartialEq, Image)]
pub(crate) enum Standing {
    Other,
    /// The pair counts among the collider's `peers`.
    Peer,
    /// It also stands for the other body among its `loose_peers`.
    Counted,
}

// Every step reads through all the active ones.
const _: () = assert!(size_of::<Pair>() <= 96);

#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Pair {
    /// The sum of the bodies' odometers at which the pair must be looked at again.
    pub due: f64,
    /// A is the one that is not dynamic, or else the larger.
    pub colliders: [ColliderIndex; 2],
    pub bodies: [BodyIndex; 2],
    pub id: PairIndex,
    /// The first of a list of contacts.
    pub contact: ContactIndex,
    /// How far B may move from its last pose before the contacts, or their absence, are out of date.
    pub slack: f32,
    /// How far the two overlapped when the manifolds were last found.
    pub depth: f32,
    /// The pose of body B relative to body A when the manifolds were last found; on a plane, to its datum.
    pub last_translation: Vec3,
    pub last_rotation: Quat,
    pub cache: PairCache,
    pub is_dynamic: [bool; 2],
    /// One of its colliders is special, or has been.
    pub is_special: bool,
    pub inside: Inside,
    pub is_sensor: bool,
    pub reports: bool,
    /// A begin or an enter has been sent, and no end yet.
    pub has_begun: bool,
    /// An impact was sent in the last step.
    pub was_struck: bool,
    /// What this pair is to each collider.
    pub standing: [Standing; 2],
    /// For each collider, whether this pair counts among its `grounds` when it has contacts.
    pub is_ground: [bool; 2],
}

impl Pair {
    pub fn new(colliders: [ColliderIndex; 2], bodies: [BodyIndex; 2]) -> Self {
        Self {
            due: f64::NEG_INFINITY,
            colliders,
            bodies,
            id: PairIndex::NONE,
            contact: ContactIndex::NONE,
            slack: f32::NEG_INFINITY,
            depth: 0.0,
            last_translation: Vec3::ZERO,
            last_rotation: Quat::IDENTITY,
            cache: PairCache::default(),
            is_dynamic: [false; 2],
            is_special: false,
            inside: Inside::No,
            is_sensor: false,
            reports: false,
            has_begun: false,
            was_struck: false,
            standing: [Standing::Other; 2],
            is_ground: [false; 2],
        }
    }

    #[inline]
    pub fn is_touching(&self) -> bool {
        self.contact != ContactIndex::NONE
    }

    /// Whether both bodies are dynamic.
    #[inline]
    pub fn is_loose(&self) -> bool {
        self.is_dynamic == [true; 2]
    }

    #[inline]
    pub fn has_belt(&self, colliders: &Colliders) -> bool {
        self.is_special && self.colliders.iter().any(|&id| colliders[id].settings.surface_velocity != Vec3::ZERO)
    }

    pub fn is_peer(&self, side: usize) -> bool {
        self.standing[side] != Standing::Other
    }

    pub fn is_loose_peer(&self, side: usize) -> bool {
        self.is_peer(side) && self.is_loose() && !self.is_sensor
    }

    /// The state of body A that the contacts are measured from. For a plane, that is at a datum.
    #[inline]
    pub fn state_of_a(&self, world: &World) -> State {
        let [a, b] = self.bodies.map(|body| &world.states[body]);
        let is_plane = a.has_plane() && world.colliders[self.colliders[0]].is_plane();
        if is_plane { a.at_datum(b, self.last_translation) } else { *a }
    }

    /// Makes the next look at the pair start afresh.
    pub fn invalidate(&mut self) {
        (self.due, self.slack) = (f64::NEG_INFINITY, f32::NEG_INFINITY);
    }

    pub fn is_invalid(&self) -> bool {
        self.due == f64::NEG_INFINITY
    }

    /// The event that ends the pair's touch or overlap.
    pub fn end_event(&self, colliders: &Colliders) -> StepEvent {
        let [a, b] = self.reported_order(colliders);
        if self.is_sensor { StepEvent::SensorExit { sensor: a, other: b } } else { StepEvent::ContactEnd { a, b } }
    }

    /// A sensor comes first.
    pub fn reported_order(&self, colliders: &Colliders) -> [ColliderIndex; 2] {
        let [a, b] = self.colliders;
        if self.is_sensor && !colliders[a].settings.is_sensor { [b, a] } else { [a, b] }
    }
}
