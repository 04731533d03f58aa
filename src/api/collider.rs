//! A collider's settings.

use super::body::BodyKind;
use super::record::Record;
use super::shapes::SharedShape;
use super::values::{TactusFlag, TactusShapeId, TactusTransform};
use crate::base::limits::{MAX_COEFFICIENT, MAX_DENSITY};
use crate::base::{Error, Result};
use crate::geometry::Material;
use crate::math::Offset;

/// A collider's settings.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(checked = ColliderDef, settings = ColliderSettings)]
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
    /// A pair has the geometric mean of its two frictions.
    #[field(default = 0.6, range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub friction: f32,
    /// A pair has the greater of its two.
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
}
