//! Half a byte for each sample: how much the surface bends there, and whether the cell that starts there is a hole.

use super::grid::{Grid, halves};
use crate::base::memory;
use crate::geometry::convex::triangle_normal;
use crate::geometry::error::{ShapeError, invalid};
use crate::geometry::packed::{Caches, write_list};
use crate::geometry::surface::pack::{SHARP, SMOOTH_BEND, bend_between};

/// A bend is rounded up to one of these. An even scale is smooth up to the last but one, and an uneven one to less.
const BENDS: [u8; 8] = [0, 2, 7, SMOOTH_BEND / 8, SMOOTH_BEND / 4, SMOOTH_BEND / 2, SMOOTH_BEND, SHARP];
/// A mark's other bits are a place in `BENDS`: that of the greatest bend at the edges that meet at the sample.
const HOLE: u8 = 8;

#[derive(Debug)]
pub(super) struct Marks(Box<[u8]>);

impl Marks {
    pub fn new(grid: &Grid) -> Self {
        let mut marks = Self(memory::filled(0, Self::byte_count(grid)).into());
        let normal = |cell, half: usize| {
            grid.has(cell).then(|| triangle_normal(&halves(cell)[half].map(|place| grid.sample(place))))
        };
        for (column, row) in (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| (column, row))) {
            let [here, along_z, along_x] = halves((column, row))[0];
            let (before_x, before_z) = ((column.wrapping_sub(1), row), (column, row.wrapping_sub(1)));
            let own = normal(here, 0);
            if own.is_none() {
                marks.raise(column + row * grid.columns, HOLE);
            }
            for (ends, neighbour) in
                [([here, along_z], before_x), ([here, along_x], before_z), ([along_x, along_z], here)]
            {
                let bend = match (own, normal(neighbour, 1)) {
                    (Some(a), Some(b)) => bend_between(a, b),
                    (None, None) => continue,
                    _ => SHARP,
                };
                let place = BENDS.iter().filter(|&&lesser| lesser < bend).count() as u8;
                ends.into_iter().for_each(|(column, row)| marks.raise(column + row * grid.columns, place));
            }
        }
        marks
    }

    /// With room to read a pair from any sample.
    fn byte_count(grid: &Grid) -> usize {
        grid.heights.len() / 2 + 2
    }

    pub fn write_caches(&self, caches: &mut Vec<u8>) {
        write_list(caches, self.0.iter().copied());
    }

    /// The holes must be the grid's. Any bend is safe.
    pub fn load(grid: &Grid, caches: &mut Caches) -> Result<Self, ShapeError> {
        let marks = Self(caches.list::<u8>()?.to_vec().into());
        let is_right = |row: usize| {
            (0..grid.columns).all(|column| marks.is_hole(column + row * grid.columns) != grid.has((column, row)))
        };
        if marks.0.len() != Self::byte_count(grid) || !(0..grid.rows).all(is_right) {
            return invalid("a height field's caches do not match its holes");
        }
        Ok(marks)
    }

    /// Keeps the greater bend, and a hole if either has one.
    fn raise(&mut self, sample: usize, mark: u8) {
        let old = self.pair(sample) & 15;
        let new = (old | mark) & HOLE | (old & 7).max(mark & 7);
        self.0[sample / 2] ^= (old ^ new) << (sample % 2 * 4);
    }

    /// The marks of a sample and, in the upper half, of the next.
    #[inline(always)]
    fn pair(&self, sample: usize) -> u8 {
        let bytes = &self.0[sample / 2..][..2];
        (u16::from_le_bytes([bytes[0], bytes[1]]) >> (sample % 2 * 4)) as u8
    }

    #[inline(always)]
    pub fn is_hole(&self, sample: usize) -> bool {
        self.pair(sample) & HOLE != 0
    }

    /// Of the two triangles of the cell that starts at `sample`.
    #[inline(always)]
    pub fn bends(&self, sample: usize, columns: usize) -> [u8; 2] {
        let (near, far) = (self.pair(sample), self.pair(sample + columns));
        let shared = (near >> 4 & 7).max(far & 7);
        [BENDS[usize::from(shared.max(near & 7))], BENDS[usize::from(shared.max(far >> 4 & 7))]]
    }
}
