//! A character's settings, and what it stands on.

use super::check::within;
use super::record::Record;
use super::values::{TactusBodyId, TactusColliderId, TactusFlag, TactusPosition, TactusVec3};
use crate::base::Result;
use crate::base::limits::{MAX_CHARACTER_SIZE, MAX_LOAD, MAX_MASS, MIN_CHARACTER_RADIUS};
use crate::math::Real;
use glam::Vec3;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

const MAX_RADIUS: f64 = 0.5 * MAX_CHARACTER_SIZE;
/// Radians. A wall is never ground, even when its normal is a little off.
const STEEPEST_GROUND: f32 = FRAC_PI_2 - 0.01;

/// What is under a character's feet.
/// cbindgen:prefix=TACTUS_GROUND_STATE_
pub type TactusGroundState = u32;
/// The character touches nothing beneath it.
pub const TACTUS_GROUND_STATE_IN_AIR: TactusGroundState = 0;
/// It stands on a walkable surface or on the edge of a step.
pub const TACTUS_GROUND_STATE_ON_GROUND: TactusGroundState = 1;
/// It leans on a slope that is too steep to stand on, and slides down it under gravity.
pub const TACTUS_GROUND_STATE_ON_STEEP_SLOPE: TactusGroundState = 2;
/// `tactus_seat_character` has fixed it to a body, which is its `ground_body`.
pub const TACTUS_GROUND_STATE_SEATED: TactusGroundState = 3;

/// A character's settings. It is an upright capsule on a kinematic body.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = CharacterDef, settings = CharacterSettings)]
pub struct TactusCharacterDef {
    #[field(size)]
    pub size: u32,
    #[field(padding)]
    pub padding: u32,
    /// Of the feet, which is also the body's origin.
    #[field(unit = "m", fixed)]
    pub position: TactusPosition,
    #[field(unit = "m", default = 0.3, range = MIN_CHARACTER_RADIUS..=MAX_RADIUS, in = settings)]
    pub radius: f32,
    /// From the feet to the top of the head; at least twice the radius.
    #[field(unit = "m", default = 1.8, range = 2.0 * MIN_CHARACTER_RADIUS..=MAX_CHARACTER_SIZE, in = settings)]
    pub height: f32,
    /// The tallest step that it walks up.
    #[field(unit = "m", default = 0.3, range = 0.0..=MAX_CHARACTER_SIZE, in = settings)]
    pub step_height: f32,
    /// The steepest ground that it stands on.
    #[field(unit = "rad", default = FRAC_PI_4, range = 0.0..=FRAC_PI_2, in = settings)]
    pub max_slope: f32,
    /// The deepest drop that it walks down without leaving the ground.
    #[field(unit = "m", default = 0.3, range = 0.0..=MAX_CHARACTER_SIZE, in = settings)]
    pub snap_distance: f32,
    /// In the world, of any length. Zero takes the opposite of the solver's gravity at that time, or +y if there is none.
    #[field(range = -MAX_LOAD..=MAX_LOAD, in = settings)]
    pub up: TactusVec3,
    /// With which it weighs on a dynamic support, and trades momentum. With 0, dynamic bodies hit it as they would a wall.
    #[field(unit = "kg", default = 70.0, range = 0.0..=MAX_MASS, in = settings)]
    pub mass: f32,
    /// The most with which it pushes a dynamic body.
    #[field(unit = "N", default = 500.0, range = 0.0..=MAX_MASS, in = settings)]
    pub push_force: f32,
    /// As for a collider, as are `mask` and `group`.
    #[field(default = 1, in = settings)]
    pub layers: u32,
    #[field(default = u32::MAX, in = settings)]
    pub mask: u32,
    #[field(in = settings)]
    pub group: u32,
    #[field(padding)]
    pub padding_2: u32,
    /// The body's.
    pub user_data: u64,
}

impl Copy for CharacterSettings {}

impl CharacterSettings {
    /// Checks that the capsule can be made, and gives `up` a length of 1.
    pub fn normalised(self, gravity: Vec3) -> Result<Self> {
        check_capsule(self.radius, self.height, "def.")?;
        let up = self.up.try_normalize().or((Vec3::ZERO - gravity).try_normalize()).unwrap_or(Vec3::Y);
        Ok(Self { up, max_slope: self.max_slope.fmin(STEEPEST_GROUND), ..self })
    }
}

/// `prefix` comes before the two names in a message.
pub(crate) fn check_capsule(radius: f32, height: f32, prefix: &str) -> Result<()> {
    within(radius, MIN_CHARACTER_RADIUS, MAX_RADIUS, format_args!("{prefix}radius"))?;
    within(height, 2.0 * f64::from(radius), MAX_CHARACTER_SIZE, format_args!("{prefix}height")).map(drop)
}

/// What the last kinematic phase found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusCharacterState {
    pub ground_state: TactusGroundState,
    /// It is squeezed by more than 1 cm, with no way out.
    pub is_crushed: TactusFlag,
    /// The ground or the steep slope; all 0 in the air. Seated, it has only this and `ground_velocity`.
    pub ground_body: TactusBodyId,
    pub ground_collider: TactusColliderId,
    #[field(unit = "m")]
    pub ground_point: TactusPosition,
    pub ground_normal: TactusVec3,
    /// Of the ground under the feet. Off the ground it keeps its last value, which a host adds to its moves to keep
    /// the momentum of a platform.
    #[field(unit = "m/s")]
    pub ground_velocity: TactusVec3,
    /// The triangle of a mesh, or the piece of a decomposition.
    pub ground_part: u32,
    /// That triangle's place in the `materials` that its shape was made with. `TACTUS_NO_MATERIAL` if it has none, and in
    /// the air.
    pub ground_material_index: u32,
    /// The dynamic body, or the character ahead of one, that has shoved it; 0 once it has stopped sliding.
    pub pushed_by: TactusBodyId,
    /// Of that slide, relative to the ground. Tactus moves the character by it, so do not add it to your moves.
    #[field(unit = "m/s")]
    pub push_velocity: TactusVec3,
    /// Along `up`, from the jumps of `tactus_steer_character` and from gravity; 0 for one that is not steered.
    #[field(unit = "m/s")]
    pub climb_speed: f32,
}
