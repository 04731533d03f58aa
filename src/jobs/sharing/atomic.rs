//! Records that any thread may copy in and out, where no table says which are whose.
//!
//! They are moved a word at a time by relaxed atomics, which are plain loads and stores. Two threads that used one record
//! by mistake would mix its words, which is a wrong result but not undefined behaviour.

use crate::math::gather::prefetch;
use bytemuck::Pod;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub(crate) struct AtomicRecords<'a, T> {
    first: *mut T,
    count: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: the records are plain data, and every access to them is atomic.
unsafe impl<T: Pod> Sync for AtomicRecords<'_, T> {}

impl<'a, T: Pod> AtomicRecords<'a, T> {
    /// Bytes in a word: the most that the records' alignment allows. It is not a `usize`, since `get_words` must take a whole
    /// `f64` on 32-bit machines too.
    const WORD: usize = match align_of::<T>() {
        8.. => 8,
        4 => 4,
        _ => panic!("records are made of words"),
    };

    pub fn new(records: &'a mut [T]) -> Self {
        Self { first: records.as_mut_ptr(), count: records.len(), borrow: PhantomData }
    }

    #[inline(always)]
    fn address(self, index: u32, word: usize) -> *mut T {
        assert!((index as usize) < self.count && word < size_of::<T>() / Self::WORD);
        self.first.wrapping_add(index as usize).wrapping_byte_add(word * Self::WORD)
    }

    #[inline(always)]
    fn load(self, index: u32, word: usize, record: &mut T) {
        let (from, to) = (self.address(index, word), std::slice::from_mut(record));
        // SAFETY: the word is aligned and in the borrowed slice, where all accesses are atomic and of its size.
        unsafe {
            match Self::WORD {
                4 => bytemuck::cast_slice_mut(to)[word] = AtomicU32::from_ptr(from.cast()).load(Relaxed),
                _ => bytemuck::cast_slice_mut(to)[word] = AtomicU64::from_ptr(from.cast()).load(Relaxed),
            }
        }
    }

    #[inline(always)]
    pub fn get(self, index: impl Into<u32>) -> T {
        let mut record = T::zeroed();
        self.copy(index.into(), &mut record);
        record
    }

    /// `get` into a place of the caller's.
    #[inline(always)]
    pub fn copy(self, index: u32, record: &mut T) {
        for word in 0..size_of::<T>() / Self::WORD {
            self.load(index, word, record);
        }
    }

    /// A record in which only the words at some byte `offsets` are filled in. The compiler leaves out no atomic load,
    /// even if its result is not used.
    #[inline(always)]
    pub fn get_words<const N: usize>(self, index: impl Into<u32>, offsets: [usize; N]) -> T {
        let (index, mut record) = (index.into(), T::zeroed());
        for offset in offsets {
            self.load(index, offset / Self::WORD, &mut record);
        }
        record
    }

    #[inline(always)]
    pub fn set(self, index: impl Into<u32>, record: T) {
        self.set_bytes(index, 0..size_of::<T>(), &record);
    }

    /// Writes only the words of a record that have some of its `bytes`.
    #[inline(always)]
    pub fn set_bytes(self, index: impl Into<u32>, bytes: Range<usize>, record: &T) {
        let (index, from) = (index.into(), std::slice::from_ref(record));
        for word in bytes.start / Self::WORD..bytes.end.div_ceil(Self::WORD) {
            let to = self.address(index, word);
            // SAFETY: as in `load`. Any bits are a `Pod`.
            unsafe {
                match Self::WORD {
                    4 => AtomicU32::from_ptr(to.cast()).store(bytemuck::cast_slice(from)[word], Relaxed),
                    _ => AtomicU64::from_ptr(to.cast()).store(bytemuck::cast_slice(from)[word], Relaxed),
                }
            }
        }
    }

    /// An index past the end loads the first record.
    #[inline(always)]
    pub fn prefetch(self, index: impl Into<u32>) {
        let index = index.into() as usize;
        prefetch(self.first.wrapping_add(if index < self.count { index } else { 0 }));
    }
}
