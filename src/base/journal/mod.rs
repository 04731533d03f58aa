//! How a large table goes back to a snapshot that never copied it.
//!
//! The table keeps a *journal*, with one *log* for each live snapshot, oldest first. Before an entry is first written
//! after a snapshot, its old value goes into the newest log. So a snapshot's value of an entry is the first that its own
//! log or a later one has, and the present one if none has any. Going back is a write like any other, which is why
//! snapshots can be restored in any order.
//!
//! `CloneInPlace` hands each [`Order`] to every field that has a journal. Whatever it does not reach, such as a table
//! in a `Vec`, is simply copied. A table that it reaches must never be replaced, but by a clone of itself. A `clone` that is
//! written by hand must clone each table: a new one that is then given `clone_from` would pass for an empty table.

mod list;
mod map;
mod places;
#[cfg(test)]
mod tests;

pub(super) use list::{Entries, ListJournal};
pub(super) use map::MapJournal;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Enough for a host that discards a window of predicted frames and then takes them all again.
pub(crate) const MAX_SPARES: usize = 16;
/// A spare log is used again unless it is this many times as large as the last one needed to be, plus `SLIGHT_BYTES`.
const SPARE_FACTOR: usize = 4;
const SLIGHT_BYTES: usize = 16 << 10;

/// What every journal is told, in step with the others. Snapshots are named by their places among the live ones.
#[derive(Clone, Copy)]
pub(crate) enum Order<'a> {
    /// Begins the log of a new snapshot, which has that place. Clones leave the table out until `Resume`.
    Mark(usize, &'a Meter),
    Resume,
    /// A `clone_from` of the snapshot must follow, for all that has no journal.
    Rewind(usize),
    /// The snapshot is gone.
    Forget(usize),
    FreeSpares,
}

pub(crate) trait Journalled {
    fn obey(&mut self, order: Order);
}

/// For `CloneInPlace`. The method of `Unjournalled` is called only where this one's bound fails.
pub(crate) struct Field<'a, T>(pub &'a mut T);

impl<T: Journalled> Field<'_, T> {
    #[inline]
    pub fn pass_on(self, order: Order) {
        self.0.obey(order);
    }
}

pub(crate) trait Unjournalled: Sized {
    #[inline]
    fn pass_on(self, _: Order) {}
}

impl<T> Unjournalled for Field<'_, T> {}

/// The bytes of one snapshot's logs, which any thread may read.
#[derive(Clone, Default)]
pub(crate) struct Meter(Arc<AtomicUsize>);

impl Meter {
    pub fn bytes(&self) -> usize {
        self.0.load(Relaxed)
    }
}

/// One log's part of a meter's count.
struct Charge {
    meter: Meter,
    bytes: usize,
}

impl Charge {
    #[inline]
    fn set(&mut self, bytes: usize) {
        if bytes != self.bytes {
            self.meter.0.fetch_add(bytes.wrapping_sub(std::mem::replace(&mut self.bytes, bytes)), Relaxed);
        }
    }
}

impl Clone for Charge {
    fn clone(&self) -> Self {
        let mut charge = Self { meter: self.meter.clone(), bytes: 0 };
        charge.set(self.bytes);
        charge
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.set(0);
    }
}

/// Old values, one at most for each entry.
trait Log: Default {
    /// Keeps the memory.
    fn clear(&mut self);
    /// Takes the values that it lacks from the log that follows it.
    fn absorb(&mut self, later: &Self);
    fn used_bytes(&self) -> usize;
    fn heap_bytes(&self) -> usize;
}

#[derive(Clone)]
struct Journal<L> {
    logs: VecDeque<(L, Charge)>,
    spares: Vec<L>,
    /// The table is being copied for a snapshot, or is such a copy, and so empty.
    is_left_out: bool,
}

impl<L> Journal<L> {
    const fn new() -> Self {
        Self { logs: VecDeque::new(), spares: Vec::new(), is_left_out: false }
    }
}

impl<L: Log> Journal<L> {
    /// Rewinding is left to the caller.
    fn obey(&mut self, order: Order) {
        match order {
            Order::Mark(place, meter) => {
                assert!(place == self.logs.len(), "a table with a journal was replaced");
                self.begin_log(meter);
                self.is_left_out = true;
            }
            Order::Resume => self.is_left_out = false,
            Order::Rewind(place) => assert!(place < self.logs.len(), "a table with a journal was replaced"),
            Order::Forget(place) => self.forget(place),
            Order::FreeSpares if self.logs.is_empty() => *self = Self::new(),
            Order::FreeSpares => self.spares = Vec::new(),
        }
    }

    /// With its room among the logs and the spares.
    fn bytes_with(log: &L) -> usize {
        size_of::<(L, Charge)>() + size_of::<L>() + log.heap_bytes()
    }

    fn begin_log(&mut self, meter: &Meter) {
        let last_use = self.logs.back().map(|(log, _)| log.used_bytes());
        let fits =
            |spare: &L| spare.heap_bytes() <= SPARE_FACTOR * last_use.unwrap_or(spare.used_bytes()) + SLIGHT_BYTES;
        let mut log = self.spares.pop().filter(fits).unwrap_or_default();
        log.clear();
        if self.logs.is_empty() {
            // A host with one snapshot then allocates nothing after its first, and little for that.
            self.logs.reserve_exact(1);
            self.spares.reserve_exact(usize::from(self.spares.capacity() == 0));
        }
        self.logs.push_back((log, Charge { meter: meter.clone(), bytes: 0 }));
        self.write(|_| {});
    }

    fn forget(&mut self, place: usize) {
        let (log, _) = self.logs.remove(place).expect("a table with a journal was replaced");
        if let Some((earlier, charge)) = place.checked_sub(1).map(|earlier| &mut self.logs[earlier]) {
            earlier.absorb(&log);
            charge.set(Self::bytes_with(earlier));
        }
        if self.spares.len() < MAX_SPARES {
            self.spares.push(log);
        }
    }

    /// Adds to the newest log, if there is one.
    #[inline]
    fn write(&mut self, write: impl FnOnce(&mut L)) {
        self.catch_up(self.logs.len(), |newest, _| write(newest));
    }

    /// The same, with a view of the other logs from `place` on.
    #[inline]
    fn catch_up(&mut self, place: usize, write: impl FnOnce(&mut L, &mut dyn Iterator<Item = &L>)) {
        let mut logs = self.logs.iter_mut();
        if let Some((newest, charge)) = logs.next_back() {
            write(newest, &mut logs.skip(place).map(|(log, _)| &*log));
            charge.set(Self::bytes_with(newest));
        }
    }

    /// The logs that have the values of the snapshot at `place`. Where several have one, the first is right.
    fn since(&self, place: usize) -> impl DoubleEndedIterator<Item = &L> + Clone {
        self.logs.range(place..).map(|(log, _)| log)
    }
}
