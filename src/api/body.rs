//! A body's settings.

use super::check::Choice;
use super::drawing::{Smoothing, TACTUS_SMOOTHING_INHERIT, TactusSmoothing};
use super::record::{Plain, Record};
use super::values::{TactusAxes, TactusFlag, TactusTransform, TactusVec3};
use crate::base::limits::{MAX_COEFFICIENT, MAX_LOAD, MAX_MASS, MAX_SPEED, MAX_SPIN, MIN_MASS};
use crate::base::{Error, Image, Result};
use glam::{BVec3, Vec3};
use std::fmt::Display;

/// What moves a body.
/// cbindgen:prefix=TACTUS_BODY_
pub type TactusBodyKind = u32;
/// Moves only by teleport.
pub const TACTUS_BODY_STATIC: TactusBodyKind = 0;
/// Moved by the host, by poses, by a velocity or as an attachment. It pushes dynamic bodies and is never pushed.
pub const TACTUS_BODY_KINEMATIC: TactusBodyKind = 1;
/// Moved by gravity, forces and contacts.
pub const TACTUS_BODY_DYNAMIC: TactusBodyKind = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) enum BodyKind {
    Static,
    Kinematic,
    Dynamic,
}

impl Choice for BodyKind {
    const OPTIONS: &[Self] = &[Self::Static, Self::Kinematic, Self::Dynamic];
}

/// Whether a body or a cloth is being simulated.
/// cbindgen:prefix=TACTUS_ACTIVITY_
pub type TactusActivity = u32;
/// Moved by each step.
pub const TACTUS_ACTIVITY_AWAKE: TactusActivity = 0;
/// At rest, and free of cost until something wakes it. A kinematic body is asleep whenever it stands still.
pub const TACTUS_ACTIVITY_ASLEEP: TactusActivity = 1;
/// Too far from every observer. It keeps its pose and velocity.
pub const TACTUS_ACTIVITY_OUT_OF_RANGE: TactusActivity = 2;
/// Static or disabled.
pub const TACTUS_ACTIVITY_INERT: TactusActivity = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Image)]
pub(crate) enum Activity {
    Awake,
    Asleep,
    OutOfRange,
    Inert,
}

impl Choice for Activity {
    const OPTIONS: &[Self] = &[Self::Awake, Self::Asleep, Self::OutOfRange, Self::Inert];
}

/// A body's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = BodyDef, settings = BodySettings)]
pub struct TactusBodyDef {
    #[field(size)]
    pub size: u32,
    #[field(default = TACTUS_BODY_DYNAMIC, as = BodyKind)]
    pub kind: TactusBodyKind,
    /// Of the body's origin.
    #[field(fixed)]
    pub transform: TactusTransform,
    /// Of the centre of mass.
    #[field(unit = "m/s", range = -MAX_SPEED..=MAX_SPEED, fixed)]
    pub linear_velocity: TactusVec3,
    #[field(unit = "rad/s", range = -MAX_SPIN..=MAX_SPIN, fixed)]
    pub angular_velocity: TactusVec3,
    /// It has no effect: every fast body is swept against all kinds of body.
    #[field(in = settings)]
    pub is_bullet: TactusFlag,
    /// A disabled body neither moves nor collides, and queries miss it.
    #[field(default = 1, in = settings)]
    pub is_enabled: TactusFlag,
    /// The host's own value. Events carry it.
    pub user_data: u64,
    /// Spread over the colliders as their densities are. Or 0, for what those densities give, and 1 kg if nothing.
    #[field(unit = "kg", range = MIN_MASS..=MAX_MASS, as = Option<f32>)]
    pub mass: f32,
    #[field(default = 1.0, range = -MAX_COEFFICIENT..=MAX_COEFFICIENT, in = settings)]
    pub gravity_scale: f32,
    /// The rate at which velocity is lost.
    #[field(unit = "1/s", range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub linear_damping: f32,
    /// The rate at which spin is lost.
    #[field(unit = "1/s", range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub angular_damping: f32,
    /// The world's axes along which the body cannot move.
    #[field(as = BVec3, in = settings)]
    pub locked_linear_axes: TactusAxes,
    /// The world's axes about which the body cannot turn.
    #[field(as = BVec3, in = settings)]
    pub locked_angular_axes: TactusAxes,
    /// Under this the body counts as still. 0 keeps it awake, and a negative value takes the solver's.
    #[field(unit = "m/s", default = -1.0, range = -MAX_SPEED..=MAX_SPEED, in = settings)]
    pub sleep_speed: f32,
    /// Asleep, the body ignores weaker touches.
    #[field(unit = "N s", range = 0.0..=MAX_LOAD, in = settings)]
    pub wake_impulse: f32,
    /// Gives an event when the body sleeps or wakes.
    #[field(in = settings)]
    pub report_sleep: TactusFlag,
    /// Runs the body at any distance from the observers.
    #[field(in = settings)]
    pub always_simulate: TactusFlag,
    #[field(default = TACTUS_SMOOTHING_INHERIT, as = Option<Smoothing>)]
    pub smoothing: TactusSmoothing,
    /// Restoring a snapshot leaves the body as it is, with its colliders: for a level that is streamed in, say. The state
    /// hash leaves it out.
    #[field(fixed, in = settings)]
    pub outside_rollback: TactusFlag,
}

impl Default for BodyDef {
    fn default() -> Self {
        TactusBodyDef::DEFAULT.checked("def").expect("the defaults are valid")
    }
}

impl BodyDef {
    pub fn is_moving(&self) -> bool {
        self.linear_velocity != Vec3::ZERO || self.angular_velocity != Vec3::ZERO
    }

    /// For a new body; `name` is the argument's.
    pub fn check_velocity(&self, name: impl Display) -> Result<()> {
        if self.kind == BodyKind::Static && self.is_moving() {
            return Err(Error::argument(format!("`{name}` gives a static body a velocity")));
        }
        Ok(())
    }
}

impl Copy for BodySettings {}

impl BodySettings {
    #[inline]
    pub fn has_locks(&self) -> bool {
        (self.locked_linear_axes | self.locked_angular_axes).any()
    }
}
