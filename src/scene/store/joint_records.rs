//! What the store keeps of each joint. A kind is only a choice of rules for the six coordinates that every joint has.

use crate::api::JointKind;
use crate::base::{BodyIndex, CloneInPlace, IdKind, Image, JointIndex, Paged, Slots, TrackedHashMap, TypedIndex};
use crate::exchange::{JOINT_AXES, JointAxis, JointSettings, Reaction, TWIST};
use crate::math::{Pose, Quat, angle_of};
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// Metres either way that a new wheel's suspension can move.
const WHEEL_TRAVEL: f32 = 0.25;

impl JointKind {
    /// Whether the host may give a coordinate limits, a motor or a spring.
    pub fn offers(self, axis: usize) -> bool {
        match self {
            Self::Ball => axis >= TWIST,
            Self::Fixed => false,
            Self::Hinge => axis == TWIST,
            Self::Prismatic | Self::Distance => axis == 0,
            Self::Cylindrical => axis == 0 || axis == TWIST,
            Self::Wheel => axis == 1 || axis == TWIST || axis == TWIST + 1,
            Self::SixAxis => true,
        }
    }

    /// `length` is the distance between the frames.
    pub(super) fn first_rule(self, axis: usize, length: f32) -> JointAxis {
        match (self, axis) {
            (Self::Distance, 0) => JointAxis { lower: length, upper: length, spring_target: length, ..JointAxis::FREE },
            (Self::Distance, _) => JointAxis::FREE,
            (Self::Wheel, 1) => JointAxis { lower: -WHEEL_TRAVEL, upper: WHEEL_TRAVEL, ..JointAxis::FREE },
            (Self::Wheel, 4) | (Self::SixAxis, _) => JointAxis::LOCKED,
            _ if self.offers(axis) => JointAxis::FREE,
            _ => JointAxis::LOCKED,
        }
    }
}

/// A `JointDef` whose bodies have been looked up.
#[derive(Clone, Copy, Debug, PartialEq, Image)]
pub(crate) struct StoredJoint {
    /// `NONE` is the world.
    pub bodies: [BodyIndex; 2],
    pub frames: [Pose; 2],
    pub settings: JointSettings,
    pub is_enabled: bool,
    pub user_data: u64,
}

#[derive(Clone, Image)]
pub(super) struct Joint {
    pub def: StoredJoint,
    pub axes: [JointAxis; JOINT_AXES],
    /// Its index in each body's list.
    pub places: [u32; 2],
}

impl Joint {
    /// What a slot that has had none reads as.
    pub fn vacant() -> Self {
        let (bodies, frames, settings) = ([BodyIndex::NONE; 2], [Pose::IDENTITY; 2], JointSettings::default());
        let def = StoredJoint { bodies, frames, settings, is_enabled: false, user_data: 0 };
        Self { def, axes: JointAxis::BALL, places: [0; 2] }
    }
}

#[derive(CloneInPlace, Image)]
pub(super) struct Joints {
    pub slots: Slots<JointIndex, Joint>,
    /// Apart from the rest, because each step writes them.
    pub reactions: Paged<JointIndex, Reaction>,
    pub by_body: TrackedHashMap<BodyIndex, Vec<JointIndex>>,
}

impl Joints {
    pub fn new(owner: u16) -> Self {
        Self {
            slots: Slots::with_vacant(IdKind::Joint, owner, Joint::vacant()),
            reactions: Paged::default(),
            by_body: Default::default(),
        }
    }

    pub fn trim(&mut self) {
        self.slots.trim();
        self.reactions.trim(|joint, _| self.slots.is_alive(joint));
        self.by_body.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        self.slots.heap_bytes()
            + self.reactions.heap_bytes()
            + self.by_body.capacity() * size_of::<(BodyIndex, Vec<JointIndex>)>()
    }
}

/// The twist, within half a turn of `middle`, and the y and z of the swing.
pub(super) fn twist_and_swing(rotation: Quat, middle: f32) -> Vec3 {
    let twist = Vec2::new(rotation.w, rotation.x).normalize_or(Vec2::X);
    let swing = crate::math::rotation_vector(rotation * Quat::from_xyzw(-twist.y, 0.0, 0.0, twist.x));
    let angle = 2.0 * angle_of(twist * twist.x.signum());
    swing.with_x(if (angle - middle).abs() > PI { angle - TAU.copysign(angle - middle) } else { angle })
}
