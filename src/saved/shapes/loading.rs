//! Makes a shape from its description, through the checks that the host's own data goes through.

use super::description::{SavedHeightField, SavedShape};
use crate::api::check::at_most;
use crate::api::{MaterialDef, TactusMaterial};
use crate::base::{Error, Result, memory};
use crate::geometry::{Caches, Grid, Material, Materials, Packed, Shape, ShapeError};
use crate::saved::envelope::damaged;

/// Runs `load`, which must read all of the caches.
pub(super) fn with_caches<T>(caches: Option<&[u8]>, load: impl FnOnce(Option<&mut Caches>) -> Result<T>) -> Result<T> {
    let mut caches = caches.map(Caches);
    let loaded = load(caches.as_mut())?;
    caches.map_or(Ok(()), Caches::finish).map_err(refusal)?;
    Ok(loaded)
}

pub(super) fn refusal(error: ShapeError) -> Error {
    let (ShapeError::Invalid(cause) | ShapeError::TooLarge(cause)) = error;
    damaged(format_args!("in a shape, {cause}"))
}

type Made<T> = std::result::Result<T, ShapeError>;

impl SavedShape<'_> {
    /// With no `caches` it is cooked again.
    pub fn load(&self, caches: Option<&mut Caches>) -> Result<Shape> {
        self.make(caches).map_err(refusal)
    }

    fn make(&self, caches: Option<&mut Caches>) -> Made<Shape> {
        let (unscaled, scale) = match self {
            &Self::Sphere { radius } => return Shape::load_sphere(radius),
            &Self::Box { half } => return Shape::load_cuboid(half.into()),
            &Self::Capsule { half_height, radius } => return Shape::load_capsule(half_height, radius),
            &Self::Cylinder { half_height, radius } => return Shape::load_cylinder(half_height, radius),
            Self::Plane {} => return Ok(Shape::plane()),
            Self::Hull { points, scale } => (Shape::load_hulls(std::slice::from_ref(points), caches)?, *scale),
            Self::Decomposition { pieces, scale } => (Shape::load_hulls(pieces, caches)?, *scale),
            Self::Mesh(mesh) => {
                let indices = &mesh.material_indices.to_vec();
                let materials = Materials { table: checked_materials(&mesh.materials)?, indices };
                (Shape::load_mesh(&mesh.vertices, &mesh.triangles, materials, caches)?, mesh.scale)
            }
            Self::HeightField(field) => (field.make(caches)?, field.scale),
            Self::Instance { .. } | Self::Omitted { .. } => {
                return Err(ShapeError::Invalid("another shape is named, but there is none".into()));
            }
        };
        unscaled.with_cooked_scale(scale.into())
    }
}

impl SavedHeightField<'_> {
    fn make(&self, caches: Option<&mut Caches>) -> Made<Shape> {
        let grid = Grid {
            columns: self.column_count as usize,
            rows: self.row_count as usize,
            spacing: self.spacing.into(),
            heights: &self.heights.to_vec(),
            holes: self.holes.bytes(),
        };
        let indices = &self.material_indices.to_vec();
        Shape::load_height_field(&grid, Materials { table: checked_materials(&self.materials)?, indices }, caches)
    }
}

fn checked_materials(table: &Packed<[f32; 2]>) -> Made<Vec<Material>> {
    let check = |(at, [friction, restitution]): (usize, [f32; 2])| {
        let MaterialDef { friction, restitution } =
            TactusMaterial { friction, restitution }.checked(format_args!("materials[{at}]"))?;
        Ok(Material { friction, restitution })
    };
    at_most(table.len(), Materials::MAX_COUNT, "material_count")
        .and_then(|_| memory::try_collect(table.iter().enumerate().map(check)))
        .map_err(|error| ShapeError::Invalid(error.message))
}
