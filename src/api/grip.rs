//! A grip's settings.

use super::record::Record;
use super::values::{TactusBodyId, TactusTransform};
use crate::math::Offset;

/// How a hand holds a prop.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = GripDef, settings = GripSettings)]
pub struct TactusGripDef {
    #[field(size)]
    pub size: u32,
    #[field(padding)]
    pub padding: u32,
    /// The body that the hand is on, of any kind.
    pub holder: TactusBodyId,
    /// The pose that the prop is to have, in the holder's frame.
    #[field(as = Offset, in = settings)]
    pub hand: TactusTransform,
    /// The most with which the hand lifts the prop, fetches it and pushes it against things.
    #[field(unit = "N", default = 1000.0, range = 0.0..=f32::INFINITY, in = settings)]
    pub max_force: f32,
    /// The most with which it turns the prop into place.
    #[field(unit = "N m", default = 300.0, range = 0.0..=f32::INFINITY, in = settings)]
    pub max_torque: f32,
    /// The grip is lost when the prop is farther from the hand than this, and has come no nearer for a quarter second.
    #[field(unit = "m", default = 1.0, range = 0.0..=f32::INFINITY, in = settings)]
    pub max_distance: f32,
    #[field(padding)]
    pub padding_2: u32,
}

impl Copy for GripSettings {}
