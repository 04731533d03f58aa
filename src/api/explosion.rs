//! An explosion, and what it does to one body.

use super::query::{BodyKinds, TactusBodyKinds};
use super::record::Record;
use super::values::{TactusBodyId, TactusPosition, TactusVec3};
use crate::base::limits::{MAX_BLAST_IMPULSE, MAX_OFFSET, MAX_SPEED, MIN_BLAST_RADIUS};
use crate::base::{Error, Result};
use crate::math::Real;

/// An explosion. Each part of a body that faces it takes an impulse, by the area that it shows and by its distance.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(checked = ExplosionDef)]
pub struct TactusExplosionDef {
    #[field(size)]
    pub size: u32,
    /// Nothing further away is struck.
    #[field(unit = "m", default = 5.0, range = MIN_BLAST_RADIUS..=MAX_OFFSET)]
    pub radius: f32,
    #[field(unit = "m")]
    pub position: TactusPosition,
    /// The impulse is whole up to this distance, and falls evenly from there to nothing at `radius`.
    #[field(unit = "m", range = 0.0..=MAX_OFFSET)]
    pub inner_radius: f32,
    /// A negative one pulls.
    #[field(unit = "N s/m^2", default = 1000.0, range = -MAX_BLAST_IMPULSE..=MAX_BLAST_IMPULSE)]
    pub impulse_per_area: f32,
    /// The most that a body gains, however light it is. Its spin gives its rim no more than that either.
    #[field(unit = "m/s", default = 50.0, range = 0.0..=MAX_SPEED)]
    pub max_speed: f32,
    /// The kinds of body that spare what is behind them. With none, the blast goes through everything.
    #[field(as = BodyKinds)]
    pub cover_kinds: TactusBodyKinds,
    /// A collider is cover only if its `layers` share a bit with this.
    #[field(default = u32::MAX)]
    pub cover_mask: u32,
    #[field(padding)]
    pub padding: u32,
}

impl Copy for ExplosionDef {}

impl ExplosionDef {
    pub fn consistent(self) -> Result<Self> {
        match self.inner_radius <= self.radius {
            true => Ok(self),
            false => Err(Error::argument("`def.inner_radius` is more than `def.radius`")),
        }
    }

    /// The share of the impulse that is left at `distance`.
    pub fn falloff(&self, distance: f32) -> f32 {
        if distance <= self.inner_radius {
            1.0
        } else {
            ((self.radius - distance) / (self.radius - self.inner_radius)).fmax(0.0)
        }
    }
}

/// What an explosion gives one body, before its `max_speed`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusExplosionHit {
    pub body: TactusBodyId,
    /// The body's.
    pub user_data: u64,
    #[field(unit = "N s")]
    pub impulse: TactusVec3,
    /// About its centre of mass.
    #[field(unit = "N m s")]
    pub angular_impulse: TactusVec3,
    /// What it shows to the explosion, within the radius and out of cover.
    #[field(unit = "m^2")]
    pub area: f32,
    /// To its nearest point; 0 from inside.
    #[field(unit = "m")]
    pub distance: f32,
}
