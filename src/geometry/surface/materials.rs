//! A material for each triangle of a surface.

use crate::geometry::error::{ShapeError, check_count, invalid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    pub friction: f32,
    pub restitution: f32,
}

/// The default has none, and leaves the surface with its collider's material.
#[derive(Clone, Debug, Default)]
pub(crate) struct Materials {
    pub table: Vec<Material>,
    /// A place in `table` for each triangle.
    pub indices: Vec<u16>,
}

impl Materials {
    pub const MAX_COUNT: usize = 1 << 16;

    pub(super) fn check(&self, triangle_count: usize) -> Result<(), ShapeError> {
        let count = self.table.len();
        check_count("material_count", count, Self::MAX_COUNT)?;
        if self.indices.len() != triangle_count && (count != 0 || !self.indices.is_empty()) {
            return invalid("material_indices must give a material for each triangle");
        }
        match self.indices.iter().find(|&&index| usize::from(index) >= count) {
            Some(index) => invalid(format!("material_indices holds {index}, out of range for {count} materials")),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn of(&self, part: u32) -> Option<Material> {
        self.indices.get(part as usize).map(|&index| self.table[usize::from(index)])
    }
}
