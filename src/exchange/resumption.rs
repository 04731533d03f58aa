//! What only the simulation knows of a world, on its way to be saved, and back to the simulation of a loaded solver.

use super::{Activity, BodyState, ClothCommands, Gauges, Stance};
use crate::base::{BodyIndex, ClothIndex, ColliderIndex, Image, IndexVec, VehicleIndex};
use crate::math::{Offset, Pose};
use glam::{DVec3, Vec3};
use std::collections::BTreeMap;

/// What the next step will begin with, once it has taken the writes that wait for it.
pub(crate) struct Prospect {
    pub bodies: IndexVec<BodyIndex, BodyProspect>,
    pub observers: Vec<DVec3>,
    pub observer_distance: f64,
    pub progress: Progress,
}

#[derive(Clone, Copy)]
pub(crate) struct BodyProspect {
    pub state: BodyState,
    pub activity: Activity,
    pub lean: Vec3,
    pub is_put_to_sleep: bool,
}

/// Follows the writes that have made a loaded world anew, with everything awake and nothing in touch.
#[derive(Clone, Debug, Default, Image)]
pub(crate) struct Resumption {
    pub bodies: Vec<BodyResumption>,
    /// Where the last step left each `Motion::Child`.
    pub offsets: Vec<(BodyIndex, Offset)>,
    /// Each body with its carrier.
    pub cargo: Vec<[BodyIndex; 2]>,
    /// The pairs that the host was told had begun. An overlap has its sensor first.
    pub contacts: Vec<[ColliderIndex; 2]>,
    pub overlaps: Vec<[ColliderIndex; 2]>,
    /// The writes that make the cloths, which later writes must find there.
    pub cloth: ClothCommands,
    pub progress: Progress,
}

/// Of a body that is not static.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct BodyResumption {
    pub body: BodyIndex,
    /// `Inert` for one that is enabled says that it has failed.
    pub activity: Activity,
    /// The one that the scene has.
    pub known_activity: Activity,
    pub has_moved: bool,
    pub lean: Vec3,
    pub is_put_to_sleep: bool,
}

/// All that is under way, besides the motion of bodies.
#[derive(Clone, Debug, Default, Image)]
pub(crate) struct Progress {
    pub passages: BTreeMap<[ColliderIndex; 2], Inside>,
    /// A collider, the body that broke it, and one that goes through.
    pub breaches: Vec<(ColliderIndex, BodyIndex, BodyIndex)>,
    /// With the seconds since they were let go.
    pub partings: BTreeMap<[BodyIndex; 2], f32>,
    pub grips: BTreeMap<BodyIndex, GripProgress>,
    pub slides: BTreeMap<BodyIndex, SlideProgress>,
    pub vehicles: BTreeMap<VehicleIndex, VehicleProgress>,
    pub cloths: BTreeMap<ClothIndex, ClothProgress>,
}

/// How a pair's colliders came to be in each other, where that decides whether they have contacts.
#[derive(Clone, Copy, Debug, PartialEq, Image)]
pub(crate) enum Inside {
    No,
    /// A is a character's, and B has come into it from beneath and is not yet out. Contacts would press B through the
    /// ground or a wall.
    Engulfed,
    /// One is on its way through the other, which is one-way.
    Passing,
    /// One is on the other, which is one-way, and holds it at any depth.
    Held,
}

#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct GripProgress {
    /// Of the prop and of its holder, after the last step.
    pub poses: [Pose; 2],
    pub is_in_hand: bool,
    pub stuck_seconds: f32,
}

#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct SlideProgress {
    pub way: Vec3,
    pub speed: f32,
    pub lead: Vec3,
    pub pusher: BodyIndex,
    pub collider: ColliderIndex,
    pub is_heavy: bool,
    pub is_swept: bool,
}

#[derive(Clone, Debug, Image)]
pub(crate) struct VehicleProgress {
    pub gauges: Gauges,
    pub steering: f32,
    /// Seconds until the drive is back, and the throttle of late.
    pub pause: f32,
    pub eagerness: f32,
    pub takes_up_pace: bool,
    pub wheels: Vec<WheelProgress>,
}

#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct WheelProgress {
    pub stance: Stance,
    /// Ahead, sideways and out of the ground.
    pub force: Vec3,
    pub velocity: [f32; 2],
    pub skid: f32,
    pub stretch: Option<Vec3>,
}

#[derive(Clone, Debug, Default, Image)]
pub(crate) struct ClothProgress {
    /// Only to the simulation. They are in the world's axes, as the velocities are.
    pub positions: Vec<Vec3>,
    pub reached_targets: Vec<Vec3>,
    pub activity: Option<Activity>,
    /// Empty if all are zero.
    pub velocities: Vec<Vec3>,
    /// It is asleep, and the next step will wake it.
    pub is_disturbed: bool,
    pub haste: f32,
    pub carrier_velocity: Option<Vec3>,
    pub turn_speed: f32,
}
