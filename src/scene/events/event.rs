//! An event, as it waits for the host.

use crate::base::{BodyIndex, ColliderIndex, Id, JointIndex, TypedIndex};
use crate::exchange::Reaction;
use crate::scene::store::{Party, Store};
use glam::{DVec3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EventKind {
    ContactBegin,
    ContactEnd,
    SensorEnter,
    SensorExit,
    Impact,
    Sleep,
    Wake,
    BodyFailed,
    Crowded,
    JointBroken,
    GripLost,
    ContactBroken,
}

#[derive(Clone, Copy)]
pub(crate) struct Event {
    pub kind: EventKind,
    pub step: u64,
    pub parties: [Party; 2],
    /// These three are of a broken joint.
    pub joint: Id,
    pub force: f32,
    pub torque: f32,
    /// The rest is of impacts. An enter has the point, the normal, the parts and their materials too.
    pub point: DVec3,
    pub normal: Vec3,
    pub speed: f32,
    pub impulse: f32,
    pub parts: [u32; 2],
    pub materials: [Option<u16>; 2],
}

impl Event {
    pub(in crate::scene) fn new(kind: EventKind, step: u64, parties: [Party; 2]) -> Self {
        Self {
            kind,
            step,
            parties,
            joint: 0,
            force: 0.0,
            torque: 0.0,
            point: DVec3::ZERO,
            normal: Vec3::ZERO,
            speed: 0.0,
            impulse: 0.0,
            parts: [0; 2],
            materials: [None; 2],
        }
    }

    pub(in crate::scene) fn of_body(store: &Store, kind: EventKind, step: u64, body: BodyIndex) -> Self {
        Self::new(kind, step, [store.body_party(body), Party::default()])
    }

    pub(in crate::scene) fn of_pair(store: &Store, kind: EventKind, step: u64, colliders: [ColliderIndex; 2]) -> Self {
        Self::new(kind, step, colliders.map(|collider| store.collider_party(collider)))
    }

    pub(in crate::scene) fn of_broken_joint(store: &Store, step: u64, joint: JointIndex, reaction: Reaction) -> Self {
        let party = |body: BodyIndex| body.some().map_or_else(Party::default, |body| store.body_party(body));
        let event = Self::new(EventKind::JointBroken, step, store.joint(joint).bodies.map(party));
        Self { joint: store.joint_id(joint), force: reaction.force.length(), torque: reaction.torque.length(), ..event }
    }
}
