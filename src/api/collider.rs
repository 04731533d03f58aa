//! A collider's settings.

use super::body::BodyKind;
use super::combine::{Combine, TactusCombine};
use super::record::Record;
use super::shapes::SharedShape;
use super::values::{TactusFlag, TactusShapeId, TactusTransform, TactusVec3};
use crate::base::limits::{MAX_COEFFICIENT, MAX_DENSITY, MAX_LOAD, MAX_SPEED};
use crate::base::{Error, Result};
use crate::geometry::{Material, OneWay};
use crate::math::Offset;
use glam::Vec3;

/// A collider's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = ColliderDef, settings = ColliderSettings)]
pub struct TactusColliderDef {
    #[field(size)]
    pub size: u32,
    #[field(padding)]
    pub padding: u32,
    /// A mesh, a height field or a plane cannot be on a dynamic body.
    #[field(required, as = SharedShape, affects = mass, affects = bounds)]
    pub shape: TactusShapeId,
    /// In the body's frame.
    #[field(as = Offset, in = settings, affects = mass, affects = bounds)]
    pub offset: TactusTransform,
    /// A sensor weighs nothing.
    #[field(unit = "kg/m^3", default = 1000.0, range = 0.0..=MAX_DENSITY, affects = mass)]
    pub density: f32,
    /// A pair has the geometric mean of its two frictions, unless `friction_combine` says otherwise.
    #[field(default = 0.6, range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub friction: f32,
    /// A pair has the greater of its two, unless `restitution_combine` says otherwise.
    #[field(range = 0.0..=1.0, in = settings)]
    pub restitution: f32,
    /// Reports what enters and leaves, and pushes nothing.
    #[field(in = settings, affects = mass)]
    pub is_sensor: TactusFlag,
    /// Gives contact events and contact points. One collider of a pair is enough.
    #[field(in = settings)]
    pub report_contacts: TactusFlag,
    /// Two colliders meet when each one's `layers` shares a bit with the other's `mask`.
    #[field(default = 1, in = settings)]
    pub layers: u32,
    #[field(default = u32::MAX, in = settings)]
    pub mask: u32,
    /// Colliders with the same group never meet, unless it is 0.
    #[field(in = settings)]
    pub group: u32,
    /// The host's own value.
    pub user_data: u64,
    /// In the collider's frame. Its surface runs like a belt, at the part of this that lies along it, and takes bodies,
    /// characters and cloth with it.
    #[field(unit = "m/s", range = -MAX_SPEED..=MAX_SPEED, in = settings)]
    pub surface_velocity: TactusVec3,
    /// In the collider's frame, of any length. Bodies and characters pass through along it and from the sides, and are
    /// held when they come against it. Zero is solid all round.
    #[field(range = -MAX_LOAD..=MAX_LOAD, in = settings)]
    pub one_way_direction: TactusVec3,
    /// The torque against rolling and spinning, over the load times the radius of what rolls. A pair has the greater of
    /// its two.
    #[field(range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub rolling_resistance: f32,
    #[field(as = Combine, in = settings)]
    pub friction_combine: TactusCombine,
    #[field(as = Combine, in = settings)]
    pub restitution_combine: TactusCombine,
    /// The most that it gives one body in a step, along the normal. A dynamic body that asks for more goes on through,
    /// with a `TACTUS_EVENT_CONTACT_BROKEN`.
    #[field(unit = "N s", default = f32::INFINITY, range = 0.0..=f32::INFINITY, in = settings)]
    pub break_impulse: f32,
}

impl ColliderDef {
    /// Checks that a body of this kind can have the collider; `name` is the argument's.
    pub fn check_fits(&self, kind: BodyKind, name: impl std::fmt::Display) -> Result<()> {
        if kind == BodyKind::Dynamic && !self.shape.has_mass() {
            let cause = "is a mesh, a height field or a plane, which a dynamic body cannot have";
            return Err(Error::argument(format!("`{name}.shape` {cause}")));
        }
        Ok(())
    }
}

impl ColliderSettings {
    #[inline]
    pub fn material(&self) -> Material {
        Material { friction: self.friction, restitution: self.restitution }
    }

    /// For something with the given inner radius.
    #[inline]
    pub fn one_way(&self, inner_radius: f32) -> Option<OneWay> {
        (self.one_way_direction != Vec3::ZERO).then(|| OneWay::new(self.one_way_direction, inner_radius))
    }

    #[inline]
    pub fn is_breakable(&self) -> bool {
        self.break_impulse < f32::INFINITY
    }

    /// Whether its contacts need more than a friction and a restitution.
    pub fn is_special(&self) -> bool {
        [self.surface_velocity, self.one_way_direction] != [Vec3::ZERO; 2]
            || self.rolling_resistance > 0.0
            || self.is_breakable()
    }
}
