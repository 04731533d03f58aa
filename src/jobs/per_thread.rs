//! Scratch space for each thread of a team.

use super::signal::Padded;
use crate::base::{Mutex, MutexGuard};

/// One `T` for each thread index, on cache lines of its own. It holds nothing that outlasts a step, so a clone is empty.
pub(crate) struct PerThread<T> {
    slots: Vec<Padded<Mutex<T>>>,
}

impl<T> PerThread<T> {
    /// Makes it hold `threads` values, keeping those that it has.
    pub fn resize(&mut self, threads: usize, mut make: impl FnMut() -> T) {
        self.slots.resize_with(threads, || Padded(Mutex::new(make())));
    }

    /// Borrows the value of `thread`, as given to a block.
    ///
    /// # Panics
    /// If it is already borrowed.
    #[inline]
    pub fn get(&self, thread: usize) -> MutexGuard<'_, T> {
        self.slots[thread].0.try_lock().expect("a thread's scratch is borrowed once at a time")
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn get_mut(&mut self, thread: usize) -> &mut T {
        self.slots[thread].0.get_mut()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().map(|slot| slot.0.get_mut())
    }
}

impl<T> Default for PerThread<T> {
    fn default() -> Self {
        Self { slots: Vec::new() }
    }
}

impl<T> Clone for PerThread<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    /// Keeps the memory that it has.
    fn clone_from(&mut self, _: &Self) {}
}
