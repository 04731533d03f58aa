//! Snapshots and the state hash. A `TactusSnapshot *` is a serial number, checked on every use.

use super::TactusSolver;
use super::allocator::attempt;
use super::handle::{frame, read_scene};
use super::memory::Out;
use super::status::guard;
use crate::api::*;
use crate::base::{Error, Result};
use crate::frame::Snapshot;
use crate::jobs::ProcessWide;
use std::ptr::without_provenance_mut;
use std::sync::Arc;

/// A solver's whole state at one moment, in memory.
pub struct TactusSnapshot {
    _opaque: (),
}

/// Handles are odd multiples of this, so none equals a solver's.
const ALIGNMENT: usize = 8;

struct Table {
    next_handle: usize,
    /// In order of handle.
    snapshots: Vec<(usize, Arc<Snapshot>)>,
}

static TABLE: ProcessWide<Table> = ProcessWide::new(Table { next_handle: ALIGNMENT, snapshots: Vec::new() });

impl Table {
    fn insert(&mut self, snapshot: &Arc<Snapshot>) -> *mut TactusSnapshot {
        loop {
            let handle = self.next_handle;
            self.next_handle = handle.wrapping_add(2 * ALIGNMENT);
            if let Err(place) = self.snapshots.binary_search_by_key(&handle, |entry| entry.0) {
                self.snapshots.insert(place, (handle, Arc::clone(snapshot)));
                return without_provenance_mut(handle);
            }
        }
    }

    fn place(&self, snapshot: *const TactusSnapshot) -> Result<usize> {
        let cause = if snapshot.is_null() { "is null" } else { "was destroyed, or is not a snapshot" };
        let place = self.snapshots.binary_search_by_key(&snapshot.addr(), |entry| entry.0);
        place.map_err(|_| Error::argument(format!("`snapshot` {cause}")))
    }
}

fn find(snapshot: *const TactusSnapshot) -> Result<Arc<Snapshot>> {
    TABLE.read(|table| Ok(Arc::clone(&table.snapshots[table.place(snapshot)?].1)))
}

/// For when the library is unloaded.
pub(super) fn free_if_empty() {
    TABLE.try_write(|table| table.snapshots.shrink_to_fit());
}

/// Completes running steps and keeps the solver's state: its settings, clock, objects, pending writes, caches and id
/// allocation. Its time and memory follow what is awake and what changes afterwards. Callbacks and queued events are left
/// out. The memory of lately destroyed snapshots is reused, so destroy an old one before taking the next. A frame-loop
/// call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_take_snapshot(
    solver: *mut TactusSolver,
    snapshot: *mut *mut TactusSnapshot,
) -> TactusStatus {
    frame(solver, |frame| {
        // SAFETY: the pointer contract.
        let out = unsafe { Out::new(snapshot, "snapshot") };
        out.check()?;
        frame.complete()?;
        let taken = Arc::new(attempt(|| Ok(frame.take_snapshot()))?);
        out.write(TABLE.write(|table| table.insert(&taken)))
    })
}

/// Completes running steps and goes back to a snapshot of this solver, which can be restored any number of times. The
/// same calls then give the same bits, events and ids again, so forget the ids made since. The event queue is emptied,
/// and everything is drawn as it was when the snapshot was taken. Bodies that are `outside_rollback` stay as they are.
/// A frame-loop call.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_restore_snapshot(solver: *mut TactusSolver, snapshot: *const TactusSnapshot) -> TactusStatus {
    frame(solver, |frame| {
        let snapshot = find(snapshot)?;
        frame.check_snapshot(&snapshot)?;
        frame.complete()?;
        attempt(|| {
            frame.restore_snapshot(&snapshot);
            Ok(())
        })
    })
}

/// Destroys a snapshot, before or after its solver, from any thread.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_destroy_snapshot(snapshot: *mut TactusSnapshot) -> TactusStatus {
    guard(|| {
        let removed = TABLE.write(|table| table.place(snapshot).map(|place| table.snapshots.remove(place)));
        // It is freed outside the lock.
        removed.map(drop)
    })
}

/// Gives about how many bytes a snapshot holds, not counting the shapes that it shares. That grows as the world changes,
/// until the next one is taken, and when a later one is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_snapshot_size(snapshot: *const TactusSnapshot, bytes: *mut usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { Out::new(bytes, "bytes") }.write(find(snapshot)?.bytes()))
}

/// Gives a hash of the last completed or written state: that of the bodies, joints, characters, grips, vehicles and cloth,
/// but for what is outside rollback. Solvers that were given the same calls have the same hash at the same step, whatever
/// their threads or SIMD level. It takes time in proportion to what it covers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_get_state_hash(solver: *const TactusSolver, hash: *mut u64) -> TactusStatus {
    // SAFETY: the pointer contract.
    read_scene(solver, |scene| unsafe { Out::new(hash, "hash") }.write(scene.state_hash()))
}
