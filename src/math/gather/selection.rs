//! One record for each lane of a batch. Its place is checked when it is selected, and not in each gather.

use super::transposes;
use crate::math::lanes::{BATCH, Part, Simd, Wide};
use bytemuck::Pod;
use std::marker::PhantomData;
use std::ops::Deref;

/// The record that each lane of a batch refers to.
pub(crate) type Indices = [u32; BATCH];

/// Where each lane's record is, given the `first` of a list.
pub(crate) trait Places<T> {
    fn of(&self, first: *mut T, lane: usize) -> *mut T;
}

impl<T> Places<T> for Indices {
    #[inline(always)]
    fn of(&self, first: *mut T, lane: usize) -> *mut T {
        first.wrapping_add(self[lane] as usize)
    }
}

impl<T, P: Places<T>> Places<T> for &P {
    #[inline(always)]
    fn of(&self, first: *mut T, lane: usize) -> *mut T {
        (**self).of(first, lane)
    }
}

/// Indices, kept times 8. An instruction can scale by 8 at most, so it then finds a record of 64 bytes by itself.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct ScaledIndices(Indices);

impl ScaledIndices {
    pub const MOST: u32 = u32::MAX / 8;

    #[inline]
    pub fn splat(index: u32) -> Self {
        Self([8 * index; BATCH])
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> u32 {
        self.0[lane] / 8
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, index: u32) {
        self.0[lane] = 8 * index;
    }
}

impl<T> Places<T> for ScaledIndices {
    #[inline(always)]
    fn of(&self, first: *mut T, lane: usize) -> *mut T {
        const { assert!(size_of::<T>().is_multiple_of(8)) };
        first.wrapping_byte_add(self.0[lane] as usize * (size_of::<T>() / 8))
    }
}

/// For records that are not all in one list.
impl<T> Places<T> for [*mut T; BATCH] {
    #[inline(always)]
    fn of(&self, _: *mut T, lane: usize) -> *mut T {
        self[lane]
    }
}

/// Adjacent records, from the first.
pub(crate) struct InOrder;

impl<T> Places<T> for InOrder {
    #[inline(always)]
    fn of(&self, first: *mut T, lane: usize) -> *mut T {
        first.wrapping_add(lane)
    }
}

/// Records to gather from.
pub(crate) struct Selection<'a, T, P = &'a Indices> {
    first: *mut T,
    places: P,
    borrow: PhantomData<&'a [T]>,
}

/// Records to gather from and scatter to. Like a `&Cell`, it stays on its thread, where others may refer to the same
/// records.
pub(crate) struct SelectionMut<'a, T, P>(Selection<'a, T, P>);

impl<'a, T: Pod> Selection<'a, T, Indices> {
    /// An index past the end picks the last record.
    ///
    /// # Panics
    /// If `records` is empty.
    #[inline(always)]
    pub fn new(records: &'a [T], indices: &Indices) -> Self {
        let (last, mut places) = (records.len().checked_sub(1).expect("a record to select") as u32, [0; BATCH]);
        for lane in 0..BATCH {
            places[lane] = indices[lane].min(last);
        }
        Self { first: records.as_ptr().cast_mut(), places, borrow: PhantomData }
    }
}

impl<T: Pod, P: Places<T>> Selection<'_, T, P> {
    /// # Safety
    /// While the result lives, each lane's place holds a record that no other thread writes and no `&mut` refers to.
    #[inline(always)]
    pub unsafe fn from_raw(first: *const T, places: P) -> Self {
        Self { first: first.cast_mut(), places, borrow: PhantomData }
    }

    #[inline(always)]
    fn address(&self, lane: usize, quad: usize) -> *mut f32 {
        assert!(quad < size_of::<T>() / 16);
        self.places.of(self.first, lane).cast::<f32>().wrapping_add(4 * quad)
    }

    /// The four numbers of quad `quad` of each lane's record.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, part: Part<S>, quad: usize) -> [Wide<S>; 4] {
        // SAFETY: `address` gives four floats of a record that this may read.
        unsafe {
            transposes::gather(
                #[inline(always)]
                |lane| self.address(lane, quad),
                part,
            )
        }
    }

    /// Quad `quad` and the next.
    #[inline(always)]
    pub fn gather_two<S: Simd>(&self, part: Part<S>, quad: usize) -> [[Wide<S>; 4]; 2] {
        #[cfg(target_arch = "x86_64")]
        if Part::<S>::WIDTH == 16 {
            assert!(quad + 1 < size_of::<T>() / 16);
            // SAFETY: both quads are in a record that this may read.
            return unsafe {
                transposes::gather_two(
                    #[inline(always)]
                    |lane| self.address(lane, quad),
                    part,
                )
            };
        }
        [self.gather(part, quad), self.gather(part, quad + 1)]
    }
}

impl<'a, T: Pod> SelectionMut<'a, T, InOrder> {
    #[inline(always)]
    pub fn of_batch(records: &'a mut [T; BATCH]) -> Self {
        Self(Selection { first: records.as_mut_ptr(), places: InOrder, borrow: PhantomData })
    }
}

impl<T: Pod, P: Places<T>> SelectionMut<'_, T, P> {
    /// # Safety
    /// While the result lives, each lane's place holds a record that no other thread uses and no reference refers to.
    #[inline(always)]
    pub unsafe fn from_raw(first: *mut T, places: P) -> Self {
        Self(Selection { first, places, borrow: PhantomData })
    }

    /// Writes quad `quad` of each lane's record.
    #[inline(always)]
    pub fn scatter<S: Simd>(&self, part: Part<S>, quad: usize, values: [Wide<S>; 4]) {
        // SAFETY: `address` gives four floats of a record that this may write, and any bits are a `Pod`.
        unsafe {
            transposes::scatter(
                #[inline(always)]
                |lane| self.address(lane, quad),
                part,
                values,
            )
        };
    }

    /// Writes quad `quad` and the next.
    #[inline(always)]
    pub fn scatter_two<S: Simd>(&self, part: Part<S>, quad: usize, values: [[Wide<S>; 4]; 2]) {
        #[cfg(target_arch = "x86_64")]
        if Part::<S>::WIDTH == 16 {
            assert!(quad + 1 < size_of::<T>() / 16);
            // SAFETY: both quads are in a record that this may write, and any bits are a `Pod`.
            return unsafe {
                transposes::scatter_two(
                    #[inline(always)]
                    |lane| self.address(lane, quad),
                    values,
                )
            };
        }
        self.scatter(part, quad, values[0]);
        self.scatter(part, quad + 1, values[1]);
    }
}

impl<'a, T, P> Deref for SelectionMut<'a, T, P> {
    type Target = Selection<'a, T, P>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
