//! What the store keeps of each body and collider.

use crate::api::shapes::SharedShape;
use crate::api::{BodyDef, ColliderDef};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Id, Image, Shared, TypedIndex};
use crate::exchange::{Activity, BodySettings, BodyState, ColliderSetup, Mass, Motion};
use crate::math::{NONE, Offset, Pose};
use glam::{Mat3, Vec3};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) enum Drive {
    Static,
    Dynamic,
    /// Kinematic; the steps move it at its velocity.
    Velocity,
    /// Kinematic; the host gives it poses.
    Host,
    /// Kinematic; it follows its parent.
    Attached,
}

impl Drive {
    /// Whether the scene, and not the steps, decides the body's pose. Such a body is called *posed*.
    pub fn is_posed(self) -> bool {
        matches!(self, Self::Host | Self::Attached)
    }

    pub fn is_step_moved(self) -> bool {
        matches!(self, Self::Dynamic | Self::Velocity)
    }

    /// What the simulation is told. An attachment may later be made a `Motion::Child`.
    pub(super) fn motion(self) -> Motion {
        match self {
            Self::Static => Motion::Static,
            Self::Dynamic => Motion::Dynamic,
            Self::Velocity => Motion::Velocity,
            Self::Host | Self::Attached => Motion::Path,
        }
    }
}

#[derive(CloneInPlace, Image)]
pub(super) struct Body {
    pub drive: Drive,
    pub is_character: bool,
    /// Of a character: it is an attachment like any other, and is not moved as a character.
    pub is_seated: bool,
    pub settings: Shared<BodySettings>,
    pub user_data: u64,
    /// As the simulation last reported it.
    pub activity: Activity,
    /// What a write has made the activity, until the step that takes that write is completed; and that step.
    pub written_activity: Activity,
    pub activity_written_in: u64,
    /// The step that takes the last write to the body's pose, kind or colliders.
    pub displaced_in: u64,
    /// As last sent to the simulation.
    pub balance: Balance,
    /// `balance` still holds.
    pub is_weighed: bool,
    pub mass_source: MassSource,
    pub first_collider: ColliderIndex,
    /// The index of its last entry in `Store::edits`, or `NONE`.
    pub edit: u32,
    /// Posed bodies and parents have one.
    pub node: Option<Box<Node>>,
}

impl Body {
    /// What a slot that has had none reads as.
    pub fn vacant() -> Self {
        Self {
            drive: Drive::Static,
            is_character: false,
            is_seated: false,
            settings: BodyDef::default().settings.into(),
            user_data: 0,
            activity: Activity::Inert,
            written_activity: Activity::Inert,
            activity_written_in: 0,
            displaced_in: 0,
            balance: Balance::UNIT,
            is_weighed: true,
            mass_source: MassSource::Densities,
            first_collider: ColliderIndex::NONE,
            edit: NONE,
            node: None,
        }
    }
}

/// A body's place in a tree of attachments. A parent that is not posed uses only `children`.
#[derive(Clone, Image)]
pub(super) struct Node {
    /// The pose of a posed body: what queries see and what is drawn. Its history lags behind this.
    pub present: Pose,
    pub parent: BodyIndex,
    pub offset: Offset,
    pub children: Vec<BodyIndex>,
    /// Index into the parent's `children`.
    pub sibling: u32,
    /// Parents above the body.
    pub depth: u32,
    /// The topmost of them, if there are any.
    pub root: BodyIndex,
}

impl Node {
    pub fn at(present: Pose) -> Box<Self> {
        let (parent, offset) = (BodyIndex::NONE, Offset::IDENTITY);
        Box::new(Self { present, parent, offset, children: Vec::new(), sibling: 0, depth: 0, root: BodyIndex::NONE })
    }
}

/// The mass of a body that has nothing to weigh.
const UNIT_MASS: Mass = Mass { mass: 1.0, centre: Vec3::ZERO, inertia: Mat3::IDENTITY };

/// A mass without its inertia, which the scene seldom needs and does not keep.
#[derive(Clone, Copy, Image)]
pub(crate) struct Balance {
    pub mass: f32,
    pub centre: Vec3,
}

impl Balance {
    pub(super) const UNIT: Self = Self::of(UNIT_MASS);

    pub(super) const fn of(Mass { mass, centre, .. }: Mass) -> Self {
        Self { mass, centre }
    }
}

#[derive(Clone, PartialEq, Image)]
pub(super) enum MassSource {
    Densities,
    /// Kilograms, spread as the densities spread them.
    Total(f32),
    Given(Box<Mass>),
}

/// A `ColliderDef` whose settings are shared, and its place on its body.
#[derive(CloneInPlace, Image)]
pub(crate) struct Collider {
    pub settings: ColliderSetup,
    pub(super) density: f32,
    pub(super) user_data: u64,
    pub(super) body: BodyIndex,
    /// The body's colliders form a ring, in order of creation.
    pub(super) next: ColliderIndex,
    pub(super) previous: ColliderIndex,
}

impl Collider {
    /// What a slot that has had none reads as.
    pub(super) fn vacant() -> Self {
        let (ColliderDef { shape, settings, .. }, none) =
            (ColliderDef::new(SharedShape::placeholder()), ColliderIndex::NONE);
        let settings = ColliderSetup { shape, rest: settings.into() };
        Self { settings, density: 0.0, user_data: 0, body: BodyIndex::from_raw(0), next: none, previous: none }
    }
}

/// A body or a collider as the host knows it, in an event or a hit. The default is nobody.
#[derive(Clone, Copy, Default, Image)]
pub(crate) struct Party {
    pub body: Id,
    pub collider: Id,
    /// The body's.
    pub user_data: u64,
    pub collider_user_data: u64,
}

#[inline]
pub(crate) fn pose_of(state: &BodyState) -> Pose {
    Pose { position: state.position, rotation: state.rotation }
}

/// The velocity of the point that is `offset` from the centre of mass, in the body's frame.
pub(super) fn velocity_beside_centre(state: &BodyState, offset: Vec3) -> Vec3 {
    state.linear_velocity + state.angular_velocity.cross(state.rotation * offset)
}
