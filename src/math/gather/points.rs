//! Records of one quad each, such as the vertices of a cloth, which batches select by indices that never change.

use super::selection::{InOrder, Indices, Places, SelectionMut};
use crate::base::{Flaw, Image, ImageReader, ImageWriter, ensure};
use crate::math::lanes::{BATCH, Part, Simd, Wide};
use fearless_simd::prelude::*;
use std::marker::PhantomData;
use std::ops::Range;

type Point = [f32; 4];

/// At this width, gathering adjacent points beats shuffling across a register's halves.
const GATHERED_WIDTH: usize = 8;

/// A list of points, or one thread's stretch of it. Like a `&[Cell]`, it can be copied but stays on its thread.
///
/// Indices count from the start of the whole list, and one that is outside the stretch panics.
#[derive(Clone, Copy)]
pub(crate) struct Points<'a> {
    first: *mut Point,
    /// The start and the end of the stretch, and of the points that unused lanes may write.
    own: [u32; 2],
    spares: [u32; 2],
    borrow: PhantomData<&'a mut [Point]>,
}

#[inline(always)]
fn holds([start, end]: [u32; 2], least: u32, greatest: u32) -> bool {
    start <= least && greatest < end
}

impl<'a> Points<'a> {
    pub fn new(points: &'a mut [Point]) -> Self {
        let all = [0, points.len() as u32];
        Self { first: points.as_mut_ptr(), own: all, spares: all, borrow: PhantomData }
    }

    /// # Safety
    /// During `'a`, the points of `own` and `spare` are in the list, and nothing else uses them.
    #[inline]
    pub unsafe fn from_raw(first: *mut Point, own: Range<u32>, spare: u32) -> Self {
        Self { first, own: [own.start, own.end], spares: [spare, spare + 1], borrow: PhantomData }
    }

    /// Where `count` adjacent points begin.
    #[inline(always)]
    fn run(self, index: u32, count: usize) -> *mut Point {
        assert!(self.own[0] <= index && u64::from(index) + count as u64 <= self.own[1].into());
        self.first.wrapping_add(index as usize)
    }

    #[inline(always)]
    pub fn get(self, index: u32) -> Point {
        // SAFETY: `run` gives points of this stretch.
        unsafe { self.run(index, 1).read() }
    }

    #[inline(always)]
    pub fn set(self, index: u32, point: Point) {
        // SAFETY: `run` gives points of this stretch.
        unsafe { self.run(index, 1).write(point) }
    }

    #[inline(always)]
    pub fn select_fixed<'i>(self, indices: &'i FixedIndices) -> SelectionMut<'a, Point, &'i FixedIndices> {
        assert!(holds(self.own, indices.least, indices.greatest) && holds(self.spares, indices.spare, indices.spare));
        // SAFETY: each index is the spare, or lies between the least and the greatest.
        unsafe { SelectionMut::from_raw(self.first, indices) }
    }

    /// Gathers from the batch of adjacent points that begins at `first`.
    #[inline(always)]
    pub fn load_run<S: Simd>(self, part: Part<S>, first: usize) -> [Wide<S>; 4] {
        let run = self.run(first as u32, BATCH);
        if Part::<S>::WIDTH == GATHERED_WIDTH {
            // SAFETY: the whole batch is in this stretch.
            return unsafe { SelectionMut::from_raw(run, InOrder) }.gather(part, 0);
        }
        // SAFETY: as above. A part's points fill four registers, which are plain floats.
        let [a, b, c, d] = unsafe { run.add(part.first()).cast::<[S::f32s; 4]>().read_unaligned() };
        let ((xz_low, yw_low), (xz_high, yw_high)) = (a.deinterleave(b), c.deinterleave(d));
        let ((x, z), (y, w)) = (xz_low.deinterleave(xz_high), yw_low.deinterleave(yw_high));
        [Wide(x), Wide(y), Wide(z), Wide(w)]
    }

    /// The inverse of `load_run`.
    #[inline(always)]
    pub fn store_run<S: Simd>(self, part: Part<S>, first: usize, [x, y, z, w]: [Wide<S>; 4]) {
        let run = self.run(first as u32, BATCH);
        if Part::<S>::WIDTH == GATHERED_WIDTH {
            // SAFETY: the whole batch is in this stretch.
            return unsafe { SelectionMut::from_raw(run, InOrder) }.scatter(part, 0, [x, y, z, w]);
        }
        let ((xz_low, xz_high), (yw_low, yw_high)) = (x.0.interleave(z.0), y.0.interleave(w.0));
        let ((a, b), (c, d)) = (xz_low.interleave(yw_low), xz_high.interleave(yw_high));
        // SAFETY: as in `load_run`.
        unsafe { run.add(part.first()).cast::<[S::f32s; 4]>().write_unaligned([a, b, c, d]) };
    }
}

/// Indices of points that are used many times, so that they are scaled and their bounds are found only once.
#[derive(Clone, Debug)]
pub(crate) struct FixedIndices {
    bytes: [u32; BATCH],
    /// Of those that are not the spare.
    least: u32,
    greatest: u32,
    spare: u32,
}

impl FixedIndices {
    /// Unused lanes have the index `spare`.
    ///
    /// # Panics
    /// If a point would begin past 4 GiB.
    pub fn new(indices: Indices, spare: u32) -> Self {
        let bytes = indices.map(|index| index.checked_mul(size_of::<Point>() as u32).expect("a short list"));
        let used = || indices.into_iter().filter(|&index| index != spare);
        Self { bytes, least: used().fold(u32::MAX, u32::min), greatest: used().fold(0, u32::max), spare }
    }
}

/// The bounds are found anew, since the gathers trust them.
impl Image for FixedIndices {
    fn put(&self, writer: &mut ImageWriter) {
        (self.bytes.map(|byte| byte / size_of::<Point>() as u32), self.spare).put(writer);
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        let (indices, spare): (Indices, u32) = Image::take(reader)?;
        ensure(indices.iter().all(|&index| index <= u32::MAX / size_of::<Point>() as u32), "a point is too far on")?;
        Ok(Self::new(indices, spare))
    }
}

impl Places<Point> for FixedIndices {
    #[inline(always)]
    fn of(&self, first: *mut Point, lane: usize) -> *mut Point {
        // Loading it again for a scatter is quicker than the spill that the compiler would make of the gather's.
        // SAFETY: a reference is readable.
        first.wrapping_byte_add(unsafe { std::ptr::read_volatile(&self.bytes[lane]) } as usize)
    }
}
