//! Memory that queries keep for the next time.
//!
//! Each of the host's threads has a shelf that it tries first, so threads seldom meet. The memory is not the thread's
//! own, since that would need a destructor, which keeps the library mapped and has run by the time of exit handlers.

use super::allocator::attempt;
use crate::base::{ColliderIndex, Result, thread_token};
use crate::geometry::ContactFinder;
use crate::scene::{Contact, Hit, Sounder};
use std::cell::UnsafeCell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

#[derive(Default)]
pub(super) struct Scratch {
    /// Results before they are sorted.
    pub hits: Vec<Hit>,
    pub overlaps: Vec<ColliderIndex>,
    pub contacts: Vec<Contact>,
    pub finder: ContactFinder,
    pub sounder: Sounder,
}

/// Processors fetch cache lines in pairs, hence 128.
#[repr(align(128))]
struct Shelf {
    is_taken: AtomicBool,
    scratch: UnsafeCell<Option<Box<Scratch>>>,
}

// SAFETY: only the thread that has set the flag touches the cell.
unsafe impl Sync for Shelf where Scratch: Send {}

const SHELF_COUNT: usize = 256;
/// From a shelf that is taken to the next to try. It is far, so that a query in a predicate does not take the shelf of
/// the thread that came next, and odd, so that it leads to all.
const STRIDE: usize = 97;

static SHELVES: [Shelf; SHELF_COUNT] =
    [const { Shelf { is_taken: AtomicBool::new(false), scratch: UnsafeCell::new(None) } }; _];

struct Taken(&'static Shelf);

impl Taken {
    #[inline]
    fn new(shelf: &'static Shelf) -> Option<Self> {
        shelf.is_taken.compare_exchange(false, true, Acquire, Relaxed).ok().map(|_| Self(shelf))
    }

    #[inline]
    fn scratch(&mut self) -> &mut Option<Box<Scratch>> {
        // SAFETY: this is the one `Taken` of its shelf.
        unsafe { &mut *self.0.scratch.get() }
    }
}

impl Drop for Taken {
    #[inline]
    fn drop(&mut self) {
        self.0.is_taken.store(false, Release);
    }
}

/// `with_scratch` in an attempt. If that gives up, the scratch is freed.
pub(super) fn attempt_with_scratch<T>(work: impl FnOnce(&mut Scratch) -> Result<T>) -> Result<T> {
    attempt(|| with_scratch(work))
}

/// Lends it out with its lists empty.
pub(super) fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let (first, mut spare) = (thread_token() % SHELF_COUNT, None);
    let mut taken = (0..SHELF_COUNT).find_map(|tried| Taken::new(&SHELVES[(first + tried * STRIDE) % SHELF_COUNT]));
    let place = taken.as_mut().map_or(&mut spare, Taken::scratch);
    // It is off its shelf meanwhile, so a panic does not leave it half used.
    let mut scratch = place.take().unwrap_or_default();
    scratch.hits.clear();
    scratch.overlaps.clear();
    scratch.contacts.clear();
    let outcome = work(&mut scratch);
    *place = Some(scratch);
    outcome
}

/// For when the last solver has been destroyed.
pub(super) fn free_scratch() {
    SHELVES.iter().filter_map(Taken::new).for_each(|mut taken| *taken.scratch() = None);
}
