//! From the simulation to the scene.

use super::{Reaction, Slip, VehicleReport, WheelReport};
use crate::api::Activity;
use crate::base::{BodyIndex, ColliderIndex, Image, JointIndex};
use crate::geometry::{BorrowedTree, ContactFinder, Shape};
use crate::math::{Pose, Quat, Real};
use glam::{DVec3, Vec3};

/// What one run of steps produced. The scene may swap any buffer for an old one; the simulation clears them.
#[derive(Clone, Default)]
pub(crate) struct Results {
    /// The first `step_count` are of this run; the rest are spare buffers.
    pub steps: Vec<StepResults>,
    pub step_count: usize,
    /// After the last step.
    pub summary: Summary,
    /// After each step before that, with spares at the end. Empty unless `Commands::summarises_each_step`.
    pub earlier_summaries: Vec<Summary>,
}

/// What the scene needs only of a step that the host gets to see.
#[derive(Clone, Default)]
pub(crate) struct Summary {
    /// Whether `active_tree` holds a new tree. If not, the last one still holds.
    pub tree_changed: bool,
    /// The colliders of every `Activity::Awake` body, with bounds that hold them after the step.
    pub active_tree: BorrowedTree,
    pub counts: Counts,
}

#[derive(Clone, Default)]
pub(crate) struct StepResults {
    /// Every body that was awake in this step, kinematic ones included, at the step's end.
    pub states: Vec<BodyState>,
    /// The body of each entry of `states`.
    pub bodies: Vec<BodyIndex>,
    /// In order. A new body counts as awake unless it is static or disabled, when it is `Inert`. Every later change
    /// is listed, also one that a write causes.
    pub activity: Vec<(BodyIndex, Activity)>,
    /// Bodies that a `Jump` moved before this step, with the displacement of each one's origin.
    pub jumped: Vec<(BodyIndex, Vec3)>,
    /// The bodies whose carrier has changed. A body starts with none.
    pub boardings: Vec<Boarding>,
    /// Of each character that slides, or has just stopped.
    pub shoves: Vec<Shove>,
    /// Of each gripped body.
    pub slips: Vec<Slip>,
    pub vehicles: Vec<VehicleReport>,
    pub wheels: Vec<WheelReport>,
    /// In a repeatable order.
    pub events: Vec<StepEvent>,
    /// The points of each reporting pair that touches and has an awake body. A pair's points are adjacent.
    pub contacts: Vec<ContactPoint>,
    /// Of each joint that was solved.
    pub reactions: Vec<(JointIndex, Reaction)>,
    pub cloth: super::ClothResults,
    pub times: StepTimes,
}

impl StepResults {
    pub fn shift_origin(&mut self, translation: DVec3) {
        self.states.iter_mut().for_each(|state| state.position += translation);
        self.contacts.iter_mut().for_each(|contact| contact.point += translation);
        self.shoves.iter_mut().for_each(|shove| shove.position += translation);
        for event in &mut self.events {
            if let StepEvent::Impact { point, .. }
            | StepEvent::SensorEnter { entry: Entry { point, .. }, .. }
            | StepEvent::ContactBroken { blow: Blow { point, .. }, .. } = event
            {
                *point += translation;
            }
        }
        self.cloth.shift_origin(translation);
    }
}

/// One cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Image)]
#[repr(C)]
pub(crate) struct BodyState {
    pub rotation: Quat,
    /// Of the body's origin.
    pub position: DVec3,
    /// Of the centre of mass.
    pub linear_velocity: Vec3,
    pub angular_velocity: Vec3,
}

/// A dynamic body travels with another carrier from now on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boarding {
    pub body: BodyIndex,
    /// `NONE` for the world.
    pub carrier: BodyIndex,
    /// Until it lands: 0 if it is held up already, and infinite if no landing is foreseen.
    pub seconds: f32,
}

/// Where a character that a dynamic body has struck is sliding.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Shove {
    pub character: BodyIndex,
    /// `NONE` for an explosion.
    pub pusher: BodyIndex,
    /// The pusher's, unless that is a character.
    pub collider: ColliderIndex,
    /// Level, and of length 1.
    pub way: Vec3,
    /// Relative to the character's ground.
    pub speed: f32,
    /// Of its feet at the step's end. Only the part along `way` counts.
    pub position: DVec3,
}

/// Metres by which the steps can have a character that slides at `speed` ahead of the scene. Beyond that, lateness is
/// not the reason.
pub(crate) fn most_lead(speed: f32) -> f32 {
    1.0 + 0.3 * speed
}

/// No end is sent for a collider that was destroyed.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) enum StepEvent {
    ContactBegin {
        a: ColliderIndex,
        b: ColliderIndex,
    },
    ContactEnd {
        a: ColliderIndex,
        b: ColliderIndex,
    },
    /// The normal points from `a` to `b`; `speed` is that of the approach.
    Impact {
        a: ColliderIndex,
        b: ColliderIndex,
        point: DVec3,
        normal: Vec3,
        speed: f32,
        impulse: f32,
        parts: [u32; 2],
        /// The parts' indices, found by the step since the shapes may be gone when the scene hears of it.
        materials: [Option<u16>; 2],
    },
    /// Sent for a sensor and a solid collider if either's body is `Dynamic` or `Velocity`. A fast body that crosses
    /// a sensor within a step gives an enter and an exit.
    SensorEnter {
        sensor: ColliderIndex,
        other: ColliderIndex,
        entry: Entry,
    },
    SensorExit {
        sensor: ColliderIndex,
        other: ColliderIndex,
    },
    /// The body's state left the limits. It was put back and disabled.
    BodyFailed {
        body: BodyIndex,
    },
    /// The joint bore too much, and was disabled.
    JointBroken {
        joint: JointIndex,
        reaction: Reaction,
    },
    /// The body was stuck too far from its hand, which has let go.
    GripLost {
        body: BodyIndex,
    },
    /// Their `Exemption::Parting` has ended.
    Parted {
        bodies: [BodyIndex; 2],
    },
    /// So many colliders overlap in one place that some pairs are ignored.
    Crowded,
    /// The first collider was asked for more than its `break_impulse`.
    ContactBroken {
        blow: Blow,
        /// As in `Impact`.
        materials: [Option<u16>; 2],
    },
}

/// What one collider gave another. The normal points from the first to the second.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Blow {
    pub colliders: [ColliderIndex; 2],
    pub point: DVec3,
    pub normal: Vec3,
    /// Of approach.
    pub speed: f32,
    pub impulse: f32,
    pub parts: [u32; 2],
}

impl Blow {
    /// As seen from the collider on `side`.
    pub fn seen_from(mut self, side: usize) -> Self {
        self.colliders.swap(0, side);
        self.parts.swap(0, side);
        Self { normal: self.normal * [1.0, -1.0][side], ..self }
    }

    /// Adds another on the same collider. The point is the mean by impulse, and the rest is the faster one's.
    pub fn join(self, other: Self) -> Self {
        let impulse = self.impulse + other.impulse;
        let point = self.point.lerp(other.point, f64::from(other.impulse / impulse.fmax(f32::MIN_POSITIVE)));
        Self { point, impulse, ..if other.speed > self.speed { other } else { self } }
    }
}

/// Where a solid collider entered a sensor.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Entry {
    pub point: DVec3,
    /// From the sensor to the solid.
    pub normal: Vec3,
    pub parts: [u32; 2],
    pub materials: [Option<u16>; 2],
}

impl Entry {
    /// Of a sensor and a solid that touch or overlap at `poses`.
    pub fn at(finder: &mut ContactFinder, [sensor, solid]: [&Shape; 2], poses: [Pose; 2]) -> Self {
        let poses = Shape::poses_near([sensor, solid], poses);
        let contact = finder.main_contact(sensor, solid, &poses[0].offset_to(&poses[1]));
        let (point, normal) = (poses[0].transform_point(contact.point), poses[0].rotation * contact.normal);
        let materials = [sensor.material_index(contact.parts[0]), solid.material_index(contact.parts[1])];
        Self { point, normal, parts: contact.parts, materials }
    }
}

/// As the step found it, at the poses that the step started from.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct ContactPoint {
    pub a: ColliderIndex,
    pub b: ColliderIndex,
    pub point: DVec3,
    /// From `a` to `b`.
    pub normal: Vec3,
    /// Negative for a gap.
    pub depth: f32,
    /// Of `b` relative to `a` at the point, after the step.
    pub relative_velocity: Vec3,
    pub friction: f32,
    pub restitution: f32,
    /// N s along the normal, over the whole step.
    pub impulse: f32,
    /// The triangle or piece of `a` and of `b`.
    pub parts: [u32; 2],
}

/// A contact point for debug drawing, in the frame of the first body, which the normal points into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactMark {
    pub bodies: [BodyIndex; 2],
    pub point: Vec3,
    pub normal: Vec3,
}

/// Wall-clock seconds. The stages add up to the whole step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StepTimes {
    pub collision: f64,
    pub response: f64,
    pub integration: f64,
    pub cloth: f64,
    /// Commands, islands, sleep and results.
    pub other: f64,
    /// The part of all those that threads shared, and in how many loops.
    pub parallel: f64,
    pub parallel_loops: u64,
}

impl StepTimes {
    pub fn whole(&self) -> f64 {
        self.collision + self.response + self.integration + self.cloth + self.other
    }
}

impl std::ops::AddAssign for StepTimes {
    fn add_assign(&mut self, step: Self) {
        self.collision += step.collision;
        self.response += step.response;
        self.integration += step.integration;
        self.cloth += step.cloth;
        self.other += step.other;
        self.parallel += step.parallel;
        self.parallel_loops += step.parallel_loops;
    }
}

/// Bodies are dynamic ones.
#[derive(Clone, Copy, Debug, Default, Image)]
pub(crate) struct Counts {
    pub awake_bodies: u32,
    pub asleep_bodies: u32,
    pub out_of_range_bodies: u32,
    /// Manifolds solved in the last step.
    pub contacts: u32,
    /// Awake ones.
    pub islands: u32,
    /// Joints solved in the last step.
    pub joints: u32,
    /// Heap memory that the simulation holds.
    #[scratch]
    pub bytes: usize,
}

/// Marks the start (`true`) and the end of a named stage, for the host's profiler.
pub(crate) type ZoneMarker<'a> = &'a (dyn Fn(&'static std::ffi::CStr, bool) + Sync);
