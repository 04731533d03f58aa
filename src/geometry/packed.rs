//! Numbers as they are saved: little-endian, with no gaps, at any alignment.

use super::error::{ShapeError, invalid};
use crate::base::memory;
use glam::Vec3;
use std::borrow::Cow;
use std::marker::PhantomData;

pub(crate) trait Packable: Copy {
    const BYTES: usize;

    /// From exactly `BYTES` bytes.
    fn unpack(bytes: &[u8]) -> Self;

    fn pack(self, bytes: &mut Vec<u8>);
}

macro_rules! packable_numbers {
    ($($number:ty)*) => {$(
        impl Packable for $number {
            const BYTES: usize = size_of::<Self>();

            #[inline(always)]
            fn unpack(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the bytes of one number"))
            }

            #[inline(always)]
            fn pack(self, bytes: &mut Vec<u8>) {
                memory::extend(bytes, &self.to_le_bytes());
            }
        }
    )*};
}

packable_numbers!(u8 u16 u32 u64 f32);

impl<T: Packable, const N: usize> Packable for [T; N] {
    const BYTES: usize = N * T::BYTES;

    #[inline(always)]
    fn unpack(bytes: &[u8]) -> Self {
        std::array::from_fn(|at| T::unpack(&bytes[at * T::BYTES..][..T::BYTES]))
    }

    #[inline(always)]
    fn pack(self, bytes: &mut Vec<u8>) {
        self.into_iter().for_each(|item| item.pack(bytes));
    }
}

impl Packable for Vec3 {
    const BYTES: usize = 12;

    #[inline(always)]
    fn unpack(bytes: &[u8]) -> Self {
        Self::from_array(Packable::unpack(bytes))
    }

    #[inline(always)]
    fn pack(self, bytes: &mut Vec<u8>) {
        self.to_array().pack(bytes);
    }
}

/// An array, which is read where it lies in a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Packed<'a, T>(Cow<'a, [u8]>, PhantomData<T>);

impl<'a, T: Packable> Packed<'a, T> {
    /// None if the bytes end part way through an item.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        bytes.len().is_multiple_of(T::BYTES).then_some(Self(bytes.into(), PhantomData))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len() / T::BYTES
    }

    /// Panics past the end, as a slice does.
    #[inline(always)]
    pub fn at(&self, index: usize) -> T {
        T::unpack(&self.0[index * T::BYTES..][..T::BYTES])
    }

    /// Where an item would be, for prefetching.
    #[inline(always)]
    pub fn address(&self, index: usize) -> *const u8 {
        self.0.as_ptr().wrapping_add(index.wrapping_mul(T::BYTES))
    }

    /// The numbers that its items are made of.
    pub fn flattened<Number>(&self) -> Packed<'_, Number> {
        Packed(self.bytes().into(), PhantomData)
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> + Clone {
        self.0.chunks_exact(T::BYTES).map(T::unpack)
    }

    pub fn to_vec(&self) -> Vec<T> {
        memory::collect(self.iter())
    }
}

impl<T: Packable> FromIterator<T> for Packed<'_, T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut bytes = memory::list(items.size_hint().0 * T::BYTES);
        items.for_each(|item| item.pack(&mut bytes));
        Self(bytes.into(), PhantomData)
    }
}

/// Adds a list to a shape's caches: its count, then its items.
pub(super) fn write_list<T: Packable>(caches: &mut Vec<u8>, items: impl ExactSizeIterator<Item = T>) {
    memory::make_room(caches, u32::BYTES + items.len() * T::BYTES);
    (items.len() as u32).pack(caches);
    items.for_each(|item| item.pack(caches));
}

/// What is still to be read of some shapes' caches. They may hold anything.
pub(crate) struct Caches<'a>(pub &'a [u8]);

impl<'a> Caches<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], ShapeError> {
        self.0.split_off(..length).map_or_else(|| invalid("the caches end too soon"), Ok)
    }

    pub fn item<T: Packable>(&mut self) -> Result<T, ShapeError> {
        self.take(T::BYTES).map(T::unpack)
    }

    pub(super) fn list<T: Packable>(&mut self) -> Result<Packed<'a, T>, ShapeError> {
        let count = self.item::<u32>()? as usize;
        Ok(Packed(self.take(count.saturating_mul(T::BYTES))?.into(), PhantomData))
    }

    pub fn finish(self) -> Result<(), ShapeError> {
        if self.0.is_empty() { Ok(()) } else { invalid("the caches go on after their last shape") }
    }
}
