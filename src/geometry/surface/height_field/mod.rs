//! A grid of heights, whose triangles are made as they are needed.
//!
//! A sample takes 4 bytes for its height, half a byte of `marks` and about a quarter of a byte in the `pyramid`.

mod grid;
mod marks;
mod pyramid;
mod walk;

pub(crate) use grid::Grid;

use super::pack::Pack;
use crate::base::memory;
use crate::geometry::error::ShapeError;
use crate::geometry::frame::Extent;
use crate::geometry::packed::{Caches, Packed};
use crate::geometry::wide::Vec3x4;
use crate::math::{Vec3A, Vec4};
use glam::Vec2;
use grid::Place;
use marks::Marks;
use pyramid::Pyramid;

#[derive(Debug)]
pub(super) struct HeightField {
    pub columns: usize,
    pub rows: usize,
    pub spacing: Vec2,
    /// With three more, so that four cells can be read from any.
    heights: Box<[f32]>,
    marks: Marks,
    pyramid: Pyramid,
}

impl HeightField {
    pub fn new(grid: &Grid, caches: Option<&mut Caches>) -> Result<Self, ShapeError> {
        grid.check()?;
        let (Grid { columns, rows, spacing, heights, .. }, pyramid) = (*grid, Pyramid::new(grid)?);
        let mut padded = memory::list(heights.len() + 3);
        padded.extend_from_slice(heights);
        padded.extend([0.0; 3]);
        let marks = caches.map_or_else(|| Ok(Marks::new(grid)), |caches| Marks::load(grid, caches))?;
        Ok(Self { columns, rows, spacing, heights: padded.into(), marks, pyramid })
    }

    /// The heights, and 1 or 0 for each cell if any is a hole.
    pub fn definition(&self) -> (Packed<'static, f32>, Packed<'static, u8>) {
        let cells = (0..self.rows - 1).flat_map(|row| (row * self.columns..).take(self.columns - 1));
        let holes = cells.map(|sample| u8::from(self.marks.is_hole(sample)));
        let holes = if holes.clone().any(|hole| hole != 0) { holes.collect() } else { Packed::default() };
        (self.heights[..self.columns * self.rows].iter().copied().collect(), holes)
    }

    /// Only the marks, which take most of the time to cook.
    pub fn write_caches(&self, caches: &mut Vec<u8>) {
        self.marks.write_caches(caches);
    }

    pub fn extent(&self) -> Extent {
        self.pyramid.extent
    }

    pub fn triangle_count(&self) -> usize {
        2 * (self.columns - 1) * (self.rows - 1)
    }

    /// The triangles of one cell, or of two, less those of holes.
    #[inline(always)]
    fn pack(&self, first: Place, second: Option<Place>) -> Pack {
        let (a, b) = (first, second.unwrap_or(first));
        let (start_a, start_b) = (a.0 + a.1 * self.columns, b.0 + b.1 * self.columns);
        let heights = |step: usize| {
            let (of_a, of_b) = (&self.heights[start_a + step..][..2], &self.heights[start_b + step..][..2]);
            Vec4::new(of_a[0], of_a[1], of_b[0], of_b[1])
        };
        let (near, far) = (heights(0), heights(self.columns));
        let places = Vec4::from_array([a.0, b.0, a.1, b.1].map(|place| place as i32 as f32));
        let x = (places.xxyy() + Vec4::new(0.0, 1.0, 0.0, 1.0)) * self.spacing.x;
        let (near_z, far_z) = (places.zzww() * self.spacing.y, (places.zzww() + 1.0) * self.spacing.y);
        let by_half = |first: Vec4, second: Vec4| Vec4::new(first.x, second.y, first.z, second.w);
        let (part_a, part_b) = (2 * (start_a - a.1) as u32, 2 * (start_b - b.1) as u32);
        let (bends_a, bends_b) = (self.marks.bends(start_a, self.columns), self.marks.bends(start_b, self.columns));
        Pack {
            tips: Vec3x4 { x, y: by_half(near, far), z: by_half(near_z, far_z) },
            ends: Vec3x4 { x, y: by_half(far, near), z: by_half(far_z, near_z) },
            parts: [part_a, part_a + 1, part_b, part_b + 1],
            bends: [bends_a[0], bends_a[1], bends_b[0], bends_b[1]],
            used: (3 * u32::from(!self.marks.is_hole(start_a)))
                | (12 * u32::from(second.is_some() & !self.marks.is_hole(start_b))),
        }
    }

    pub fn triangle(&self, part: u32) -> Option<[Vec3A; 3]> {
        let cell = (part as usize / 2 % (self.columns - 1), part as usize / 2 / (self.columns - 1));
        let pack = (cell.1 < self.rows - 1).then(|| self.pack(cell, None))?;
        (pack.used != 0).then(|| pack.triangle(part as usize % 2))
    }
}
