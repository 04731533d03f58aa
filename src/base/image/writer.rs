//! Writing an image.

use crate::base::memory;
use foldhash::fast::FixedState;
use std::any::Any;
use std::collections::HashMap;

pub(crate) struct ImageWriter<'a> {
    bytes: &'a mut Vec<u8>,
    /// By address, the number of each shared value that has been written.
    shares: HashMap<usize, u32, FixedState>,
    /// Numbers what is saved outside the image, such as a shape.
    number_of: &'a mut dyn FnMut(&dyn Any) -> u32,
}

impl<'a> ImageWriter<'a> {
    pub fn new(bytes: &'a mut Vec<u8>, number_of: &'a mut dyn FnMut(&dyn Any) -> u32) -> Self {
        Self { bytes, shares: HashMap::default(), number_of }
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        memory::extend(self.bytes, bytes);
    }

    /// No list is longer than its indices can count.
    pub fn count(&mut self, count: usize) {
        self.bytes(&u32::try_from(count).expect("a list of under 2³² items").to_le_bytes());
    }

    /// Writes the number of a shared value. If that is new, it returns true, and the caller writes the value.
    pub(super) fn share(&mut self, address: usize) -> bool {
        let next = self.shares.len() as u32;
        memory::make_room(&mut self.shares, 1);
        let number = *self.shares.entry(address).or_insert(next);
        self.bytes(&number.to_le_bytes());
        number == next
    }

    pub fn outside(&mut self, value: &dyn Any) {
        let number = (self.number_of)(value);
        self.bytes(&number.to_le_bytes());
    }
}
