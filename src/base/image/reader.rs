//! Reading an image, which may hold anything.

use super::Image;
use crate::base::memory;
use bytemuck::Pod;
use std::any::Any;

/// Of values within values. The structs need half as many, and each costs stack.
const MAX_DEPTH: u32 = 8;

/// Why an image cannot be used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flaw(pub &'static str);

#[inline]
pub(crate) fn ensure(is_sound: bool, flaw: &'static str) -> Result<(), Flaw> {
    if is_sound { Ok(()) } else { Err(Flaw(flaw)) }
}

pub(crate) struct ImageReader<'a> {
    bytes: &'a [u8],
    length: usize,
    /// Each shared value so far. It is `None` while it is being read.
    shares: Vec<Option<Box<dyn Any>>>,
    /// What `ImageWriter::outside` gave each number to.
    outside: &'a dyn Fn(u32) -> Option<&'a dyn Any>,
    depth: u32,
}

impl<'a> ImageReader<'a> {
    pub fn new(bytes: &'a [u8], outside: &'a dyn Fn(u32) -> Option<&'a dyn Any>) -> Self {
        Self { bytes, length: bytes.len(), shares: Vec::new(), outside, depth: 0 }
    }

    pub fn finish(self) -> Result<(), Flaw> {
        ensure(self.bytes.is_empty(), "bytes are left over")
    }

    #[inline]
    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Flaw> {
        let (first, rest) = self.bytes.split_first_chunk().ok_or(Flaw("they end too soon"))?;
        self.bytes = rest;
        Ok(*first)
    }

    /// Whether a table of this length can be in the image. One that grows to an index then grows with the image.
    pub fn has_room_for(&self, entries: usize) -> bool {
        entries <= self.length / size_of::<u32>()
    }

    /// A `u32` or an array of them, each of which is a place in a table, or none.
    pub fn indices<T: Image + Pod>(&mut self) -> Result<T, Flaw> {
        let value = T::take(self)?;
        let fits = |&raw: &u32| raw == u32::MAX || self.has_room_for(raw as usize);
        ensure(bytemuck::cast_slice(&[value]).iter().all(fits), "an index is too great").map(|()| value)
    }

    /// A list, which gets no more memory in advance than there are bytes left to fill it from.
    pub fn list<T>(&mut self, mut take: impl FnMut(&mut Self) -> Result<T, Flaw>) -> Result<Vec<T>, Flaw> {
        let count = u32::take(self)? as usize;
        ensure(count <= self.bytes.len(), "a count is more than the bytes that are left")?;
        let mut list = memory::list(count.min(self.bytes.len() / size_of::<T>().max(1)));
        for _ in 0..count {
            memory::push(&mut list, take(self)?);
        }
        memory::shrink(&mut list);
        Ok(list)
    }

    /// For a value behind a pointer, whose type may hold its like.
    pub(super) fn nested<T>(&mut self, take: impl FnOnce(&mut Self) -> Result<T, Flaw>) -> Result<T, Flaw> {
        ensure(self.depth < MAX_DEPTH, "values are nested too deeply")?;
        memory::check();
        self.depth += 1;
        let value = take(self);
        self.depth -= 1;
        value
    }

    /// The other side of `ImageWriter::share`.
    pub(super) fn share<T: Any + Clone>(&mut self, take: impl FnOnce(&mut Self) -> Result<T, Flaw>) -> Result<T, Flaw> {
        let number = u32::take(self)? as usize;
        if number == self.shares.len() {
            memory::push(&mut self.shares, None);
            self.shares[number] = Some(Box::new(self.nested(take)?));
        }
        let value = self.shares.get(number).and_then(|value| value.as_ref()?.downcast_ref());
        value.cloned().ok_or(Flaw("a shared value is missing"))
    }

    pub fn outside<T: Any + Clone>(&mut self) -> Result<T, Flaw> {
        let value = (self.outside)(u32::take(self)?).and_then(<dyn Any>::downcast_ref);
        value.cloned().ok_or(Flaw("a shape is missing"))
    }
}
