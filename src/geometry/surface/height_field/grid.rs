//! A height field as the host gives it.

use crate::geometry::error::{MAX_LENGTH, MIN_LENGTH, ShapeError, check_count, check_length, invalid};
use crate::math::Vec3A;
use glam::Vec2;

/// A column and a row.
pub(super) type Place = (usize, usize);

/// The corners of a cell's two triangles, anticlockwise from above.
pub(super) fn halves((column, row): Place) -> [[Place; 3]; 2] {
    let (along_x, along_z) = ((column + 1, row), (column, row + 1));
    [[(column, row), along_z, along_x], [along_x, along_z, (column + 1, row + 1)]]
}

/// The most samples along one side, and in all.
const MAX_SIDE: usize = 1 << 16;
const MAX_SAMPLES: usize = 4097 * 4097;

/// The samples of a height field. Sample `column + row * columns` is at `(column * spacing.x, row * spacing.y)` in
/// x and z. Cell `column + row * (columns - 1)` holds the triangles numbered twice that, and one more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<'a> {
    pub columns: usize,
    pub rows: usize,
    pub spacing: Vec2,
    pub heights: &'a [f32],
    /// Not zero for each cell that is left out; empty if none is.
    pub holes: &'a [u8],
}

impl Grid<'_> {
    /// The number of cells, if `columns` by `rows` samples are allowed.
    pub fn cell_count(columns: usize, rows: usize) -> Result<usize, ShapeError> {
        for (name, count) in [("column_count", columns), ("row_count", rows)] {
            if count < 2 {
                return invalid(format!("{name} is {count}, but must be at least 2"));
            }
            check_count(name, count, MAX_SIDE)?;
        }
        check_count("column_count times row_count", columns.saturating_mul(rows), MAX_SAMPLES)?;
        Ok((columns - 1) * (rows - 1))
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        let cells = Self::cell_count(self.columns, self.rows)?;
        if self.heights.len() != self.columns * self.rows || ![0, cells].contains(&self.holes.len()) {
            return invalid("heights must have one value for each sample, and holes one for each cell");
        }
        for (name, spacing, count) in
            [("spacing_x", self.spacing.x, self.columns), ("spacing_z", self.spacing.y, self.rows)]
        {
            check_length(name, spacing, MIN_LENGTH)?;
            check_length(&format!("{name} times the number of cells"), spacing * (count - 1) as f32, 0.0)?;
        }
        match self.heights.iter().position(|height| !(-MAX_LENGTH..=MAX_LENGTH).contains(height)) {
            Some(at) => check_length(&format!("the size of heights[{at}]"), self.heights[at].abs(), 0.0),
            None => Ok(()),
        }
    }

    /// Whether the cell is in the grid, and not a hole.
    #[inline]
    pub(super) fn has(&self, (column, row): Place) -> bool {
        let is_open = || self.holes.get(column + row * (self.columns - 1)).is_some_and(|&hole| hole != 0);
        column < self.columns - 1 && row < self.rows - 1 && !is_open()
    }

    #[inline]
    pub(super) fn sample(&self, (column, row): Place) -> Vec3A {
        let height = self.heights[column + row * self.columns];
        Vec3A::new(column as f32 * self.spacing.x, height, row as f32 * self.spacing.y)
    }
}
