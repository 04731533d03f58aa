//! Which velocities each thread has read since the running steps started.
//!
//! Reads share the solver's lock. Each thread has marks of its own, so it neither waits for another nor alters what
//! another's writes do.

use super::patch::Velocity;
use crate::base::{BodyIndex, IndexSet, Mutex, thread_token};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// One thread's marks, and the rest of the list. Those in use come first.
#[derive(Default)]
pub(super) struct Readers {
    /// 0 while they are free.
    thread: AtomicUsize,
    /// By `Velocity`. No other thread takes this lock while reads go on.
    marks: Mutex<[IndexSet<BodyIndex>; 2]>,
    next: OnceLock<Box<Self>>,
}

impl Drop for Readers {
    /// One at a time, since the list is as long as the threads are many.
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut reader) = next {
            next = reader.next.take();
        }
    }
}

impl Readers {
    pub fn mark(&self, body: BodyIndex, which: Velocity) {
        let (thread, mut reader) = (thread_token(), self);
        while !reader.claim(thread) {
            reader = reader.next.get_or_init(Box::default);
        }
        reader.marks.lock()[which as usize].insert(body);
    }

    fn claim(&self, thread: usize) -> bool {
        match self.thread.load(Relaxed) {
            0 => self.thread.compare_exchange(0, thread, Relaxed, Relaxed).is_ok(),
            owner => owner == thread,
        }
    }

    /// By the calling thread.
    pub fn was_read(&self, body: BodyIndex, which: Velocity) -> bool {
        let mut readers = std::iter::successors(Some(self), |reader| reader.next.get().map(Box::as_ref));
        let own = readers.find(|reader| reader.thread.load(Relaxed) == thread_token());
        own.is_some_and(|reader| reader.marks.lock()[which as usize].contains(body))
    }

    pub fn clear(&mut self) {
        let mut next = Some(self);
        while let Some(reader) = next {
            *reader.thread.get_mut() = 0;
            reader.marks.get_mut().iter_mut().for_each(IndexSet::clear);
            next = reader.next.get_mut().map(Box::as_mut);
        }
    }
}
