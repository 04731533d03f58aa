//! Divides a list whose records are in no useful order, by a table that gives each at most one owner.
//!
//! An owner is a *unit*, such as a batch of bodies, and units are numbered group by group. A [`Share`] is a range of
//! those numbers, and so can be divided like a slice: first into groups, and then a group into runs of units. It may
//! write the records of its units, and read those too that have no owner. Each access looks that up.

use crate::base::{Flaw, Image, ImageReader, ImageWriter, bytes_of, check_growth};
use crate::jobs::divide::Divisible;
use crate::math::gather::{Indices, Selection, SelectionMut, prefetch};
use crate::math::lanes::BATCH;
use bytemuck::Pod;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

const NO_UNITS: &[u32] = &[0];

/// It is scratch: a clone has no groups.
#[derive(Default)]
pub(crate) struct Owners {
    /// By record, and then one more that stands for all later ones. A number under the first group's is no owner, so
    /// emptying the table need not visit it.
    units: Vec<u32>,
    /// The number at which each group begins, and then that at which the last ends.
    bounds: Vec<u32>,
}

impl Owners {
    pub fn group_count(&self) -> usize {
        self.bounds.len().saturating_sub(1)
    }

    pub fn clear(&mut self) {
        let mut next = self.bounds.last().copied().unwrap_or(1);
        if next > u32::MAX / 2 {
            self.units.fill(0);
            next = 1;
        }
        self.bounds.clear();
        self.bounds.push(next);
    }

    /// Adds a group, given the records of each of its units. A record that had an owner leaves that.
    pub fn add_group<I: Into<u32>>(&mut self, units: impl Iterator<Item = impl IntoIterator<Item = I>>) {
        let mut number = *self.bounds.last().expect("a table that has been cleared");
        for records in units {
            for record in records.into_iter().map(|record| record.into() as usize) {
                if self.units.len() <= record + 1 {
                    check_growth(record);
                    self.units.resize(record + 2, 0);
                }
                self.units[record] = number;
            }
            number = number.checked_add(1).expect("few units");
        }
        self.bounds.push(number);
    }

    /// All of `records`, to be divided by ranges of groups.
    pub fn share<'a, T>(&'a self, records: &'a mut [T]) -> Share<'a, T> {
        let [start, end] = [self.bounds.first(), self.bounds.last()].map(|bound| bound.copied().unwrap_or(1));
        let (first, count) = (records.as_mut_ptr(), records.len());
        let units = if self.units.is_empty() { NO_UNITS } else { &self.units };
        let reader = Reader { first, count, units, least: start, own: [start, end], borrow: PhantomData };
        Share { reader, group_bounds: Some(&self.bounds), borrow: PhantomData }
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.units) + bytes_of(&self.bounds)
    }
}

/// Each step fills it anew.
impl Image for Owners {
    fn put(&self, _: &mut ImageWriter) {}

    fn take(_: &mut ImageReader) -> Result<Self, Flaw> {
        Ok(Self::default())
    }
}

impl Clone for Owners {
    fn clone(&self) -> Self {
        Self::default()
    }

    /// Keeps the memory that it has.
    fn clone_from(&mut self, _: &Self) {
        self.bounds.drain(..self.group_count());
    }
}

/// The records that a share may read. An index of any other panics.
pub(crate) struct Reader<'a, T> {
    first: *mut T,
    count: usize,
    /// Never empty.
    units: &'a [u32],
    /// The least number that is an owner.
    least: u32,
    /// The start and the end of the share's numbers.
    own: [u32; 2],
    borrow: PhantomData<&'a [T]>,
}

impl<T> Clone for Reader<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Reader<'_, T> {}

// SAFETY: it only reads, and only what no share but the one that it borrows may write.
unsafe impl<T: Sync> Sync for Reader<'_, T> {}

impl<'a, T> Reader<'a, T> {
    /// Reads a list that nobody writes.
    pub fn new(records: &'a [T]) -> Self {
        let (first, count) = (records.as_ptr().cast_mut(), records.len());
        Self { first, count, units: NO_UNITS, least: 1, own: [1, 1], borrow: PhantomData }
    }

    /// Whether a record is the share's own. It panics if that is missing, or another's.
    #[inline(always)]
    fn check(&self, index: u32) -> bool {
        let unit = self.units.get(index as usize).copied().unwrap_or(0);
        let is_own = unit.wrapping_sub(self.own[0]) < self.own[1] - self.own[0];
        assert!((index as usize) < self.count && (is_own | (unit < self.least)), "a record of another share");
        is_own
    }

    /// `check` for each lane, with one branch for them all. Gives all bits where the record is the share's own.
    #[inline(always)]
    fn check_lanes(&self, indices: &Indices) -> Indices {
        let (last, count) = ((self.units.len() - 1) as u32, self.count.min(u32::MAX as usize) as u32);
        let (mut are_own, mut faults) = ([0; BATCH], 0);
        for lane in 0..BATCH {
            // SAFETY: the table is not empty, so `last` is in it.
            let unit = unsafe { *self.units.get_unchecked(indices[lane].min(last) as usize) };
            let is_own = unit.wrapping_sub(self.own[0]) < self.own[1] - self.own[0];
            are_own[lane] = u32::from(is_own).wrapping_neg();
            faults |= u32::from((indices[lane] >= count) | !(is_own | (unit < self.least)));
        }
        assert!(faults == 0, "a record of another share");
        are_own
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u32) {
        prefetch(self.first.wrapping_add(index as usize));
    }

    /// The same for one cache line, at an `offset` of bytes.
    #[inline(always)]
    pub fn prefetch_at(&self, index: u32, offset: usize) {
        prefetch(self.first.wrapping_add(index as usize).cast::<u8>().wrapping_add(offset));
    }
}

impl<'a, T: Pod> Reader<'a, T> {
    #[inline(always)]
    pub fn select(&self, indices: &'a Indices) -> Selection<'a, T> {
        self.check_lanes(indices);
        // SAFETY: each record is in the list. It has no owner, or is the share's, which is borrowed during `'a`.
        unsafe { Selection::from_raw(self.first, indices) }
    }
}

impl<T, I: Into<u32>> Index<I> for Reader<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: I) -> &T {
        let index = index.into();
        self.check(index);
        // SAFETY: as in `select`.
        unsafe { &*self.first.add(index as usize) }
    }
}

/// The right to write the records of a range of units.
pub(crate) struct Share<'a, T> {
    reader: Reader<'a, T>,
    /// There while it is divided by groups, and not by units.
    group_bounds: Option<&'a [u32]>,
    borrow: PhantomData<&'a mut [T]>,
}

impl<T> Share<'_, T> {
    #[inline(always)]
    pub fn reader(&self) -> Reader<'_, T> {
        self.reader
    }

    /// The same share for a shorter time, after which this one can be used again.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Share<'_, T> {
        Share { ..*self }
    }

    /// A lane whose record has no owner gets `spare` instead.
    #[inline(always)]
    pub fn select_mut<'s>(&'s mut self, indices: &Indices, spare: &'s mut T) -> SelectionMut<'s, T, [*mut T; BATCH]>
    where
        T: Pod,
    {
        let mut places = [std::ptr::from_mut(spare); BATCH];
        let are_own = self.reader.check_lanes(indices);
        for lane in 0..BATCH {
            let own = self.reader.first.wrapping_add(indices[lane] as usize);
            places[lane] = std::hint::select_unpredictable(are_own[lane] != 0, own, places[lane]);
        }
        // SAFETY: each is the spare or one of this share's own, and both are borrowed during `'s`.
        unsafe { SelectionMut::from_raw(self.reader.first, places) }
    }
}

impl<T, I: Into<u32>> Index<I> for Share<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: I) -> &T {
        &self.reader[index]
    }
}

impl<T, I: Into<u32>> IndexMut<I> for Share<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: I) -> &mut T {
        let index = index.into();
        assert!(self.reader.check(index), "a record of no share");
        // SAFETY: the record is in the list, and no other share has its unit.
        unsafe { &mut *self.reader.first.add(index as usize) }
    }
}

impl<T: Send + Sync> Divisible for Share<'_, T> {
    type Whole = Self;
    type Part = Self;

    #[inline]
    fn begin(self, range: &Range<usize>, _: usize) -> Self {
        let [start, end] = self.reader.own;
        assert!(range.end <= self.group_bounds.map_or((end - start) as usize, |bounds| bounds.len().saturating_sub(1)));
        self
    }

    #[inline]
    unsafe fn part(whole: &Self, _: usize, range: Range<usize>) -> Self {
        // The bounds ascend, so ranges that do not overlap give numbers that do not.
        let number = |at: usize| whole.group_bounds.map_or(whole.reader.own[0] + at as u32, |bounds| bounds[at]);
        let reader = Reader { own: [number(range.start), number(range.end)], ..whole.reader };
        Self { reader, group_bounds: None, borrow: PhantomData }
    }
}
