//! Lists that the blocks of a parallel stage write, read back in an order that no thread decides.

use crate::base::{Mutex, MutexGuard};

/// Lists are freed after a flood of this much, as in a level's first step, whose memory they would hold for good.
pub(super) const FLOOD_BYTES: usize = 1 << 20;

#[repr(align(64))]
struct Block<T>(Mutex<Vec<T>>);

/// One list for each block. It is scratch: a clone is empty.
pub(super) struct Outputs<T> {
    blocks: Vec<Block<T>>,
    used: usize,
    /// The block and the item that `take_next` gives next.
    next: (usize, usize),
}

impl<T> Default for Outputs<T> {
    fn default() -> Self {
        Self { blocks: Vec::new(), used: 0, next: (0, 0) }
    }
}

impl<T> Clone for Outputs<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    /// Keeps the memory that it has.
    fn clone_from(&mut self, _: &Self) {}
}

impl<T> Outputs<T> {
    /// Readies `count` empty lists.
    pub fn reset(&mut self, count: usize) {
        if self.blocks.len() < count {
            self.blocks.resize_with(count, || Block(Mutex::new(Vec::new())));
        }
        (self.used, self.next) = (count, (0, 0));
    }

    pub fn block(&self, block: usize) -> MutexGuard<'_, Vec<T>> {
        self.blocks[block].0.lock()
    }

    pub fn len(&self) -> usize {
        self.used
    }

    /// Takes the items one at a time, in the order of the blocks.
    #[inline]
    pub fn take_next(&mut self) -> Option<T>
    where
        T: Copy,
    {
        while self.next.0 < self.used {
            let items = self.blocks[self.next.0].0.get_mut();
            if let Some(&item) = items.get(self.next.1) {
                self.next.1 += 1;
                return Some(item);
            }
            items.clear();
            self.next = (self.next.0 + 1, 0);
        }
        None
    }

    /// Takes every item, in the order of the blocks.
    pub fn drain(&mut self, mut take: impl FnMut(T)) {
        let mut taken = 0;
        for block in 0..self.used {
            let items = self.blocks[block].0.get_mut().drain(..);
            taken += items.len();
            items.for_each(&mut take);
        }
        if taken * size_of::<T>() > FLOOD_BYTES {
            *self = Self::default();
        }
    }
}
