//! What is read back of a shape.

use super::record::Record;
use super::values::{TactusPosition, TactusVec3};
use glam::DVec3;

/// What a shape is. A scaled one has the kind of its source.
/// cbindgen:prefix=TACTUS_SHAPE_
pub type TactusShapeKind = u32;
/// A capsule whose `half_height` is 0 is one too.
pub const TACTUS_SHAPE_SPHERE: TactusShapeKind = 0;
pub const TACTUS_SHAPE_CAPSULE: TactusShapeKind = 1;
pub const TACTUS_SHAPE_BOX: TactusShapeKind = 2;
pub const TACTUS_SHAPE_CYLINDER: TactusShapeKind = 3;
/// A decomposition that came to one piece is one too.
pub const TACTUS_SHAPE_HULL: TactusShapeKind = 4;
pub const TACTUS_SHAPE_DECOMPOSITION: TactusShapeKind = 5;
pub const TACTUS_SHAPE_MESH: TactusShapeKind = 6;
pub const TACTUS_SHAPE_HEIGHT_FIELD: TactusShapeKind = 7;
pub const TACTUS_SHAPE_PLANE: TactusShapeKind = 8;

/// The `material_index` of all but a triangle that was given a material.
pub const TACTUS_NO_MATERIAL: u32 = 0xFFFF_FFFF;

pub(crate) fn material_index(index: Option<u16>) -> u32 {
    index.map_or(TACTUS_NO_MATERIAL, u32::from)
}

/// A box along the axes. A side that a plane does not bound is infinite. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
pub struct TactusBounds {
    #[field(unit = "m")]
    pub lower: TactusPosition,
    #[field(unit = "m")]
    pub upper: TactusPosition,
}

impl From<[DVec3; 2]> for TactusBounds {
    fn from([lower, upper]: [DVec3; 2]) -> Self {
        Self { lower: lower.into(), upper: upper.into() }
    }
}

/// A shape's kind and sizes, with its scale applied. Sizes that its kind does not have are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusShapeInfo {
    /// Later versions may add kinds.
    pub kind: TactusShapeKind,
    /// The pieces of a decomposition, or the triangles that a mesh or a height field was given; otherwise 1.
    pub part_count: u32,
    /// In the shape's frame.
    pub bounds: TactusBounds,
    /// 0 for a mesh or a height field, and infinite for a plane.
    #[field(unit = "m^3")]
    pub volume: f32,
    /// Of a sphere, a capsule or a cylinder.
    #[field(unit = "m")]
    pub radius: f32,
    /// Of a cylinder, or of a capsule without its caps.
    #[field(unit = "m")]
    pub half_height: f32,
    /// Of a box.
    #[field(unit = "m")]
    pub half_extents: TactusVec3,
    /// Of a height field, as are the next three.
    pub column_count: u32,
    pub row_count: u32,
    /// Negative if the field is mirrored.
    #[field(unit = "m")]
    pub spacing_x: f32,
    #[field(unit = "m")]
    pub spacing_z: f32,
}

/// One triangle of a shape, in the shape's frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[record(grows)]
pub struct TactusTriangle {
    /// The corners run anticlockwise from outside a solid and from above a height field, and as given for a mesh.
    #[field(unit = "m")]
    pub a: TactusVec3,
    #[field(unit = "m")]
    pub b: TactusVec3,
    #[field(unit = "m")]
    pub c: TactusVec3,
    /// As in a hit: the triangle's own number in a mesh or a height field, or the piece of a decomposition.
    pub part: u32,
    /// Its place in the shape's materials, or `TACTUS_NO_MATERIAL`.
    pub material_index: u32,
}
