//! The least and greatest height in each block of 4 by 4 cells, in each block of 4 by 4 of those, and so on: a maximum
//! mipmap, after Tevs, Ihrke and Seidel. These bounds are rounded outward to 16 bits. The heights themselves are not.

use super::grid::{Grid, Place};
use crate::base::memory;
use crate::geometry::error::{ShapeError, invalid};
use crate::geometry::frame::Extent;
use crate::math::{Real, Vec3A, Vec4};

/// The steps from the lowest height to the highest. Those above are room for rounding.
const STEPS: f32 = 65_000.0;
/// The bounds of a block that is all holes.
const EMPTY: [u16; 2] = [u16::MAX, 0];

#[derive(Debug)]
struct Level {
    columns: usize,
    /// Row by row, and three more so that four can be read from any.
    bounds: Box<[[u16; 2]]>,
}

#[derive(Debug)]
pub(super) struct Pyramid {
    /// From level 1, up to one that has at most 4 by 4 blocks. Level 0 is the cells.
    levels: Vec<Level>,
    base: f32,
    step: f32,
    /// Of the cells that are not holes.
    pub extent: Extent,
}

/// The places in the block at `(column, row)` of the level above.
fn block((column, row): Place) -> impl Iterator<Item = Place> {
    (0..16).map(move |at| (4 * column + at % 4, 4 * row + at / 4))
}

/// The least and the greatest corner of a box around the cells that are not holes.
fn enclose(grid: &Grid, cells: impl Iterator<Item = Place>) -> Option<[Vec3A; 2]> {
    let around = |(column, row): Place| {
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| grid.sample((column + x, row + z)));
        [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]
    };
    cells.filter(|&cell| grid.has(cell)).map(around).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

impl Level {
    fn new((columns, rows): Place, bounds: impl Fn(Place) -> [u16; 2]) -> Self {
        let at = |index| if index < columns * rows { bounds((index % columns, index / columns)) } else { EMPTY };
        Self { columns, bounds: memory::collect((0..columns * rows + 3).map(at)).into() }
    }

    fn around(&self, place: Place) -> [u16; 2] {
        let inside = block(place).filter(|&(column, _)| column < self.columns);
        let bounds = inside.filter_map(|(column, row)| self.bounds.get(column + row * self.columns));
        bounds.fold(EMPTY, |[low, high], other| [low.min(other[0]), high.max(other[1])])
    }
}

impl Pyramid {
    pub fn new(grid: &Grid) -> Result<Self, ShapeError> {
        let mut size = (grid.columns - 1, grid.rows - 1);
        let cells = (0..size.1).flat_map(|row| (0..size.0).map(move |column| (column, row)));
        let Some([min, max]) = enclose(grid, cells) else { return invalid("holes leave no cell") };
        let step = ((max.y - min.y) / STEPS).fmax(1e-12);
        let mut pyramid = Self { levels: Vec::new(), base: min.y, step, extent: Extent::between(min, max) };
        while size.0.max(size.1) > 4 {
            size = (size.0.div_ceil(4), size.1.div_ceil(4));
            let level = Level::new(size, |place| match pyramid.levels.last() {
                Some(below) => below.around(place),
                None => enclose(grid, block(place)).map_or(EMPTY, |[min, max]| pyramid.round_outward(min.y, max.y)),
            });
            pyramid.levels.push(level);
        }
        Ok(pyramid)
    }

    /// The step that is added on each side outweighs the rounding here and in `four`.
    fn round_outward(&self, low: f32, high: f32) -> [u16; 2] {
        [((low - self.base) / self.step - 1.0) as u16, ((high - self.base) / self.step + 2.0) as u16]
    }

    /// The least and the greatest heights of four blocks in a row.
    #[inline(always)]
    pub fn four(&self, level: usize, (column, row): Place) -> [Vec4; 2] {
        let level = &self.levels[level - 1];
        let four = &level.bounds[column + row * level.columns..][..4];
        let word = |lane: usize| i32::from(four[lane][0]) | i32::from(four[lane][1]) << 16;
        let words = [word(0), word(1), word(2), word(3)];
        let side = |shift: u32| Vec4::from_array(words.map(|word| (word >> shift & 0xffff) as f32));
        [side(0) * self.step + self.base, side(16) * self.step + self.base]
    }
}
