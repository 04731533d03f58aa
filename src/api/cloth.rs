//! A cloth's mesh and settings.

use super::record::{Plain, Record};
use super::values::{TactusFlag, TactusTransform, TactusVec3};
use crate::base::limits::{
    MAX_CLOTH_RATE, MAX_COEFFICIENT, MAX_COMPLIANCE, MAX_DENSITY, MAX_LOAD, MAX_MARGIN, MAX_SPEED, MAX_SPIN,
    MAX_SUB_STEP_SCALE, MIN_CLOTH_DENSITY,
};
use crate::base::{Error, Result};

/// A cloth's mesh and settings. The defaults are those of a light woven fabric.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = ClothDef, settings = ClothSettings)]
pub struct TactusClothDef {
    #[field(size)]
    pub size: u32,
    /// Vertices this near to each other, as where a texture is cut, move as one. A negative value welds none.
    #[field(unit = "m", default = 1e-5, range = -MAX_MARGIN..=MAX_MARGIN, fixed)]
    pub weld_distance: f32,
    /// Places the vertices in the world.
    #[field(fixed)]
    pub transform: TactusTransform,
    /// The rest shape. It is copied.
    #[field(borrowed, fixed)]
    pub vertices: *const TactusVec3,
    /// Three for each triangle.
    #[field(borrowed, fixed)]
    pub indices: *const u32,
    #[field(borrowed, fixed)]
    pub vertex_count: usize,
    #[field(borrowed, fixed)]
    pub triangle_count: usize,
    /// The host's own value.
    pub user_data: u64,
    #[field(unit = "kg/m^2", default = 0.3, range = MIN_CLOTH_DENSITY..=MAX_DENSITY, in = settings)]
    pub density: f32,
    /// The strain for each N/m of tension. 0 is as stiff as the sub-steps allow.
    #[field(unit = "m/N", range = 0.0..=MAX_COMPLIANCE, in = settings)]
    pub stretch_compliance: f32,
    /// The radians of shear for each N/m, where two triangles form a near rectangle.
    #[field(unit = "m/N", default = 1e-3, range = 0.0..=MAX_COMPLIANCE, in = settings)]
    pub shear_compliance: f32,
    /// One over the flexural rigidity.
    #[field(unit = "1/(N m)", default = 1e4, range = 0.0..=MAX_COMPLIANCE, in = settings)]
    pub bend_compliance: f32,
    /// No vertex gets further from its nearest pin than this times their distance along the cloth. It is at least 1, and
    /// more for cloth that should stretch; or 0 for no tethers.
    #[field(default = 1.0, range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub tether_scale: f32,
    /// The rate at which velocity relative to the carrier is lost.
    #[field(unit = "1/s", default = 1.0, range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub damping: f32,
    /// The coefficient of the air's force along its flow. With `lift`, 0 for a vacuum.
    #[field(default = 1.0, range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub drag: f32,
    /// The coefficient of the air's force across its flow.
    #[field(default = 0.5, range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub lift: f32,
    /// In the world's axes.
    #[field(unit = "m/s", range = -MAX_SPEED..=MAX_SPEED, in = settings)]
    pub wind: TactusVec3,
    /// The distance that the cloth keeps from colliders.
    #[field(unit = "m", default = 0.01, range = 0.0..=MAX_MARGIN, in = settings)]
    pub thickness: f32,
    /// A contact has the geometric mean of this and the collider's.
    #[field(default = 0.6, range = 0.0..=MAX_COEFFICIENT, in = settings)]
    pub friction: f32,
    /// The distance that vertices keep from each other; the length of an edge suits. 0 for no self-collision.
    #[field(unit = "m", range = 0.0..=MAX_MARGIN, in = settings)]
    pub self_collision_distance: f32,
    #[field(default = 1.0, range = -MAX_COEFFICIENT..=MAX_COEFFICIENT, in = settings)]
    pub gravity_scale: f32,
    /// The most of the carrier's acceleration that the cloth feels. The rest takes it along rigidly, since characters
    /// start and turn faster than any fabric could follow.
    #[field(unit = "m/s^2", default = 50.0, range = 0.0..=MAX_LOAD, in = settings)]
    pub max_acceleration: f32,
    /// The same for the carrier's turning.
    #[field(unit = "rad/s", default = 8.0, range = 0.0..=MAX_SPIN, in = settings)]
    pub max_turn_speed: f32,
    /// The fewest sub-steps in a second, at any step length. Twice as many cost twice as much, and leave a quarter of the
    /// unwanted stretch. The cloth takes more while an edge would otherwise stretch by a tenth.
    #[field(unit = "Hz", default = 840.0, range = 1.0..=MAX_CLOTH_RATE, in = settings)]
    pub sub_step_rate: f32,
    /// The cloth meets a collider when each one's `layers` shares a bit with the other's `mask`.
    #[field(default = 1, in = settings)]
    pub layers: u32,
    #[field(default = u32::MAX, in = settings)]
    pub mask: u32,
    /// Has contacts push back on dynamic bodies.
    #[field(in = settings)]
    pub pushes_bodies: TactusFlag,
    /// Runs the cloth at any distance from the observers.
    #[field(in = settings)]
    pub always_simulate: TactusFlag,
    /// A cloth under strain takes up to this many times the sub-steps of `sub_step_rate`, and as much more time. With 1
    /// its cost is steady, and a fine mesh stretches.
    #[field(default = 32.0, range = 1.0..=MAX_SUB_STEP_SCALE, in = settings)]
    pub max_sub_step_scale: f32,
    #[field(padding)]
    pub padding: u32,
}

impl Copy for ClothSettings {}

impl Default for ClothSettings {
    fn default() -> Self {
        TactusClothDef::DEFAULT.checked("def").expect("the defaults are valid").settings
    }
}

impl ClothSettings {
    /// A tether shorter than the cloth would crumple it.
    pub fn check_tethers(&self) -> Result<()> {
        let scale = self.tether_scale;
        if scale > 0.0 && scale < 1.0 {
            return Err(Error::argument(format!("`def.tether_scale` is {scale}, but must be 0 or at least 1")));
        }
        Ok(())
    }
}
