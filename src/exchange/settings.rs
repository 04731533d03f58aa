//! The properties of the world, its bodies and its colliders.

use crate::geometry::{Material, Shape};
use crate::math::Offset;
use glam::{Mat3, Vec3};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub gravity: Vec3,
    pub sub_steps: u32,
    /// Passes that close the joints in each sub-step.
    pub joint_iterations: u32,
    /// Seeds the solve order.
    pub seed: u64,
    /// Metres. Surfaces nearer than this get contact points before they touch.
    pub contact_margin: f32,
    /// Metres of overlap that are left alone.
    pub allowed_penetration: f32,
    /// m/s. Overlapping bodies are pushed apart no faster than this.
    pub max_push_speed: f32,
    /// m/s. Slower impacts do not bounce.
    pub restitution_threshold: f32,
    /// m/s. Slower impacts are not reported.
    pub impact_threshold: f32,
    pub enable_sleep: bool,
    /// m/s. A body none of whose points is faster counts as still.
    pub sleep_speed: f32,
    /// How long an island must be still before it sleeps.
    pub sleep_seconds: f32,
    pub enable_continuous: bool,
    /// Treats every collider as if it had `report_contacts`.
    pub report_all_contacts: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: Vec3::new(0.0, -9.81, 0.0),
            sub_steps: 4,
            joint_iterations: 3,
            seed: 0,
            contact_margin: 0.02,
            allowed_penetration: 0.0,
            max_push_speed: 3.0,
            restitution_threshold: 1.0,
            impact_threshold: 0.5,
            enable_sleep: true,
            sleep_speed: 0.05,
            sleep_seconds: 0.5,
            enable_continuous: true,
            report_all_contacts: false,
        }
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Static,
    /// Kinematic. It reaches its `Target` in a step that has one, and stands still in the others.
    Path,
    /// Kinematic. It keeps the velocity that it was given.
    Velocity,
    /// Kinematic, in a chain rooted on a step-moved body. It keeps its pose relative to `parent`, which a `Target`
    /// changes, and never collides with an ancestor.
    Child {
        parent: u32,
    },
    Dynamic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodySettings {
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub gravity_scale: f32,
    /// m/s; negative takes the solver's, and 0 keeps the body awake.
    pub sleep_speed: f32,
    /// N s. Asleep, the body ignores weaker touches.
    pub wake_impulse: f32,
    /// Bits 0 to 2 lock movement along the world's x, y and z; bits 3 to 5 lock turning about them.
    pub locked_axes: u8,
    pub is_bullet: bool,
    /// Runs at any distance from the observers.
    pub always_simulate: bool,
    /// A disabled body neither moves nor collides.
    pub is_enabled: bool,
    /// Reports when the body sleeps and wakes.
    pub report_sleep: bool,
}

/// A dynamic body's mass, in its own frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mass {
    /// Positive.
    pub mass: f32,
    pub centre: Vec3,
    /// About `centre`; positive definite.
    pub inertia: Mat3,
}

#[derive(Clone, Debug)]
pub(crate) struct ColliderSettings {
    pub shape: Arc<Shape>,
    pub offset: Offset,
    /// A pair has the geometric mean of the two frictions and the greater restitution.
    pub material: Material,
    /// Two colliders meet when each one's `layers` shares a bit with the other's `mask`.
    pub layers: u32,
    pub mask: u32,
    /// Colliders with the same non-zero group never meet.
    pub group: u32,
    pub is_sensor: bool,
    pub report_contacts: bool,
}

impl ColliderSettings {
    pub fn meets(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0 && (self.group == 0 || self.group != other.group)
    }
}
