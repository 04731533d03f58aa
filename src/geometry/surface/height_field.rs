//! A grid of heights, whose triangles are made as they are needed.

use super::bvh::{Bvh, Item};
use super::pack::{Pack, SHARP, bend_between};
use crate::geometry::convex::triangle_normal;
use crate::geometry::error::{MAX_LENGTH, MIN_LENGTH, ShapeError, check_count, check_length, invalid};
use glam::{Vec2, Vec3A};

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

    fn check(&self) -> Result<(), ShapeError> {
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
}

/// A leaf of the hierarchy is a block of two by two cells, named by its first sample.
#[derive(Debug)]
pub(super) struct HeightField {
    columns: usize,
    rows: usize,
    spacing: Vec2,
    heights: Box<[f32]>,
    holes: Box<[u8]>,
    /// For each sample, the greatest bend at the edges that meet there.
    bends: Box<[u8]>,
}

/// A column and a row.
type Place = (usize, usize);

/// The corners of a cell's two triangles, anticlockwise from above.
fn halves((column, row): Place) -> [[Place; 3]; 2] {
    let (along_x, along_z) = ((column + 1, row), (column, row + 1));
    [[(column, row), along_z, along_x], [along_x, along_z, (column + 1, row + 1)]]
}

impl HeightField {
    pub fn new(grid: &Grid) -> Result<(Self, Bvh), ShapeError> {
        grid.check()?;
        let Grid { columns, rows, spacing, heights, holes } = *grid;
        let mut field = Self { columns, rows, spacing, heights: heights.into(), holes: holes.into(), bends: [].into() };
        field.bends = field.sample_bends();
        let blocks =
            (0..rows - 1).step_by(2).flat_map(|row| (0..columns - 1).step_by(2).map(move |column| (column, row)));
        let item = |(column, row): Place| {
            let cells = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().map(|(x, z)| (column + x, row + z));
            let mut corners = cells.filter(|&cell| field.has(cell)).flat_map(halves).flatten().peekable();
            corners.peek()?;
            Some(Item::around((column + row * columns) as u32, corners.map(|place| field.sample(place))))
        };
        let mut items: Vec<Item> = blocks.filter_map(item).collect();
        if items.is_empty() {
            return invalid("holes leave no cell");
        }
        Ok((field, Bvh::new(&mut items, 1, &mut |group| group[0].id)))
    }

    pub fn triangle_count(&self) -> usize {
        2 * (self.columns - 1) * (self.rows - 1)
    }

    #[inline]
    fn has(&self, (column, row): Place) -> bool {
        let is_open = || self.holes.get(column + row * (self.columns - 1)).is_some_and(|&hole| hole != 0);
        column < self.columns - 1 && row < self.rows - 1 && !is_open()
    }

    #[inline]
    fn sample(&self, (column, row): Place) -> Vec3A {
        Vec3A::new(
            column as f32 * self.spacing.x,
            self.heights[column + row * self.columns],
            row as f32 * self.spacing.y,
        )
    }

    fn sample_bends(&self) -> Box<[u8]> {
        let normal = |cell: Place, half: usize| {
            self.has(cell).then(|| triangle_normal(&halves(cell)[half].map(|place| self.sample(place))))
        };
        let mut bends = vec![0; self.heights.len()];
        for (column, row) in (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row))) {
            let [here, along_z, along_x] = halves((column, row))[0];
            let (before_x, before_z) = ((column.wrapping_sub(1), row), (column, row.wrapping_sub(1)));
            let own = normal(here, 0);
            for (ends, neighbour) in
                [([here, along_z], before_x), ([here, along_x], before_z), ([along_x, along_z], here)]
            {
                let bend = match (own, normal(neighbour, 1)) {
                    (Some(a), Some(b)) => bend_between(a, b),
                    (None, None) => continue,
                    _ => SHARP,
                };
                for (column, row) in ends {
                    bends[column + row * self.columns] = bend.max(bends[column + row * self.columns]);
                }
            }
        }
        bends.into()
    }

    /// The triangles of one of the two rows of a leaf.
    #[inline]
    pub fn pack(&self, leaf: u32, leaf_row: usize) -> Pack {
        let (column, row) = (leaf as usize % self.columns, leaf as usize / self.columns + leaf_row);
        let mut pack = Pack::default();
        for step in (0..2).filter(|step| self.has((column + step, row))) {
            for (half, places) in halves((column + step, row)).into_iter().enumerate() {
                let part = 2 * (column + step + row * (self.columns - 1)) + half;
                let bend = places.iter().map(|(column, row)| self.bends[column + row * self.columns]).fold(0, u8::max);
                pack.set(2 * step + half, places.map(|place| self.sample(place)), part as u32, bend);
            }
        }
        pack
    }

    pub fn triangle(&self, part: u32) -> Option<[Vec3A; 3]> {
        let cell = (part as usize / 2 % (self.columns - 1), part as usize / 2 / (self.columns - 1));
        self.has(cell).then(|| halves(cell)[part as usize % 2].map(|place| self.sample(place)))
    }
}
