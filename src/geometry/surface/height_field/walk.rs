//! Searches of a height field. Each starts at the lowest level of the pyramid at which a *window* of 4 by 4 blocks
//! covers it, so a small one goes straight to its cells.

use super::HeightField;
use super::grid::Place;
use crate::geometry::descent::{Boxes, Search, Within};
use crate::geometry::surface::pack::Pack;
use crate::geometry::wide::set_bits;
use crate::math::{Vec3A, Vec4};

/// The first and the last of a rectangle of cells or blocks.
type Span = [Place; 2];

/// Up to 4 by 4 blocks of one level. Bit `4 * row + column` stands for one, counted from the first.
#[derive(Clone, Copy)]
struct Window {
    level: usize,
    blocks: Span,
}

impl Window {
    #[inline(always)]
    fn over(cells: Span) -> Self {
        let mut window = Self { level: 0, blocks: cells };
        while window.width().max(window.height()) > 4 {
            window = Self { level: window.level + 1, blocks: window.blocks.map(|(column, row)| (column / 4, row / 4)) };
        }
        window
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.blocks[1].0 - self.blocks[0].0 + 1
    }

    #[inline(always)]
    fn height(&self) -> usize {
        self.blocks[1].1 - self.blocks[0].1 + 1
    }

    /// The bits that stand for its blocks.
    #[inline(always)]
    fn bits(&self) -> u32 {
        ((1 << self.width()) - 1) * (0x1111 >> (16 - 4 * self.height()))
    }

    #[inline(always)]
    fn place(&self, bit: usize) -> Place {
        (self.blocks[0].0 + bit % 4, self.blocks[0].1 + bit / 4)
    }

    /// The parts of one block that have any of `cells`.
    #[inline(always)]
    fn below(&self, bit: usize, [first, last]: Span) -> Self {
        let ((column, row), level) = (self.place(bit), self.level - 1);
        let first = ((4 * column).max(first.0 >> (2 * level)), (4 * row).max(first.1 >> (2 * level)));
        let last = ((4 * column + 3).min(last.0 >> (2 * level)), (4 * row + 3).min(last.1 >> (2 * level)));
        Self { level, blocks: [first, last] }
    }
}

impl HeightField {
    /// Calls `visit` with the triangles of the cells whose boxes overlap the search's.
    #[inline]
    pub fn overlapping(&self, search: &Within, visit: &mut impl FnMut(&Pack)) {
        let cells = self.cells_under(search.corners());
        self.overlapping_in(Window::over(cells), cells, search, visit);
    }

    fn overlapping_in(&self, window: Window, cells: Span, search: &Within, visit: &mut impl FnMut(&Pack)) {
        let hits = (0..window.height()).map(|row| search.overlaps(&self.boxes(&window, row)) << (4 * row));
        let mut hits = set_bits(hits.sum::<u32>() & window.bits());
        while let Some(bit) = hits.next() {
            if window.level == 0 {
                visit(&self.pack(window.place(bit), hits.next().map(|bit| window.place(bit))));
            } else {
                self.overlapping_in(window.below(bit, cells), cells, search, visit);
            }
        }
    }

    /// Visits the cells that `search` meets, roughly in order, up to the distance that `visit` last returned.
    #[inline]
    pub fn nearest_first(&self, search: &impl Search, limit: f32, visit: &mut impl FnMut(&Pack) -> f32) {
        if limit >= 0.0 {
            let cells = self.cells_under(search.region(&self.extent(), limit));
            self.nearest_first_in(Window::over(cells), cells, search, limit, visit);
        }
    }

    /// Returns the new limit.
    fn nearest_first_in(
        &self,
        window: Window,
        cells: Span,
        search: &impl Search,
        mut limit: f32,
        visit: &mut impl FnMut(&Pack) -> f32,
    ) -> f32 {
        let (mut distances, mut hits) = ([Vec4::ZERO; 4], 0);
        for (row, four) in distances.iter_mut().enumerate().take(window.height()) {
            *four = search.four(&self.boxes(&window, row));
            hits |= four.cmple(Vec4::splat(limit).min(Vec4::MAX)).bitmask() << (4 * row);
        }
        let mut met = Met::new(bytemuck::cast_ref(&distances), hits & window.bits(), search.backward());
        while let Some(bit) = met.next_within(limit) {
            limit = if window.level == 0 {
                visit(&self.pack(window.place(bit), met.next_within(limit).map(|bit| window.place(bit))))
            } else {
                self.nearest_first_in(window.below(bit, cells), cells, search, limit, visit)
            };
        }
        limit
    }

    /// The cells that a box touches, seen from above; or if there are none, some at the edge.
    #[inline(always)]
    fn cells_under(&self, [min, max]: [Vec3A; 2]) -> Span {
        const OUTWARD: Vec4 = Vec4::new(-4.0, -4.0, 4.0, 4.0);
        let spacing = Vec4::new(self.spacing.x, self.spacing.y, self.spacing.x, self.spacing.y);
        let places = Vec4::new(min.x, min.z, max.x, max.z) / spacing * (1.0 + OUTWARD * f32::EPSILON);
        let column = |place: f32| (place as u32 as usize).min(self.columns - 2);
        let row = |place: f32| (place as u32 as usize).min(self.rows - 2);
        let first = (column(places.x), row(places.y));
        [first, (column(places.z).max(first.0), row(places.w).max(first.1))]
    }

    /// Of one row of a window. Those beyond its width mean nothing.
    #[inline(always)]
    fn boxes(&self, window: &Window, row: usize) -> Boxes {
        let (column, row) = window.place(4 * row);
        let [low, high] = if window.level == 0 {
            let heights = |row: usize| {
                let five = &self.heights[column + row * self.columns..][..5];
                (Vec4::from_slice(five), Vec4::from_slice(&five[1..]))
            };
            let ((a, b), (c, d)) = (heights(row), heights(row + 1));
            [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]
        } else {
            self.pyramid.four(window.level, (column, row))
        };
        // A power of two changes no rounding, so these sides lie exactly on the samples.
        let size = self.spacing * (1 << (2 * window.level)) as f32;
        let (x, z) = (Vec4::new(0.0, 1.0, 2.0, 3.0) + column as i32 as f32, Vec4::splat(row as i32 as f32));
        [[x * size.x, low, z * size.y], [(x + 1.0) * size.x, high, (z + 1.0) * size.y]]
    }
}

/// The blocks of a window that a search meets, to be taken in order.
struct Met<'a> {
    distances: &'a [f32; 16],
    /// Mirrored by `flip`.
    bits: u32,
    /// For a search with a direction, what mirrors a bit's number so that the lowest is met first.
    flip: Option<usize>,
}

impl<'a> Met<'a> {
    #[inline(always)]
    fn new(distances: &'a [f32; 16], bits: u32, backward: Option<usize>) -> Self {
        let flip = backward.map(|axes| (axes & 1) * 3 + (axes & 4) * 3);
        let swap = |bits: u32, (by, lower): (usize, u32)| {
            let by = by & flip.unwrap_or(0);
            (bits & lower) << by | (bits & !lower) >> by
        };
        Self {
            distances,
            bits: [(1, 0x5555), (2, 0x3333), (4, 0x0f0f), (8, 0x00ff)].into_iter().fold(bits, swap),
            flip,
        }
    }

    #[inline(always)]
    fn next_within(&mut self, limit: f32) -> Option<usize> {
        loop {
            let at = match self.flip {
                Some(_) => set_bits(self.bits).next()?,
                None => set_bits(self.bits).min_by_key(|&bit| self.distances[bit % 16].to_bits())?,
            };
            self.bits ^= 1 << at;
            let bit = (at ^ self.flip.unwrap_or(0)) % 16;
            if self.distances[bit] <= limit {
                return Some(bit);
            } else if self.flip.is_none() {
                return None;
            }
        }
    }
}
