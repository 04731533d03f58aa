//! The tables that belong to the process and not to a solver, and their one lock.
//!
//! `fork` takes the lock, so that a child finds every table whole. It must never wait for the host's code, which may be
//! waiting for the `fork`. So what is allocated under the lock comes from the system, whatever allocator the host has
//! set, and nothing that the host's allocator gave may be dropped there.

use crate::base::RwLock;
use std::cell::{Cell, UnsafeCell};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A static's value, behind the process's lock. While it has one, a thread must not ask for another.
pub(crate) struct ProcessWide<T>(UnsafeCell<T>);

// SAFETY: the lock shares the value as a `RwLock` would.
unsafe impl<T: Send + Sync> Sync for ProcessWide<T> {}

/// It is in a cell only so that a child can replace it.
static LOCK: ProcessWide<RwLock<()>> = ProcessWide::new(RwLock::new(()));
static FORKS: AtomicUsize = AtomicUsize::new(0);

thread_local!(static IS_UNDER_LOCK: Cell<bool> = const { Cell::new(false) });

fn lock() -> &'static RwLock<()> {
    // SAFETY: it is only written while the process has one thread, which is not using it.
    unsafe { &*LOCK.0.get() }
}

impl<T> ProcessWide<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    #[inline]
    pub fn read<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        let _guard = lock().read();
        // SAFETY: the lock is held for reading.
        under_lock(|| read(unsafe { &*self.0.get() }))
    }

    pub fn write<R>(&self, write: impl FnOnce(&mut T) -> R) -> R {
        let _guard = lock().write();
        // SAFETY: the lock is held for writing.
        under_lock(|| write(unsafe { &mut *self.0.get() }))
    }

    /// Does nothing if the lock is held. At exit, that may be by a thread that the system has ended.
    pub fn try_write(&self, write: impl FnOnce(&mut T)) {
        if let Some(_guard) = lock().try_write() {
            // SAFETY: the lock is held for writing.
            under_lock(|| write(unsafe { &mut *self.0.get() }));
        }
    }
}

#[inline]
fn under_lock<R>(work: impl FnOnce() -> R) -> R {
    struct Leave;
    impl Drop for Leave {
        fn drop(&mut self) {
            IS_UNDER_LOCK.set(false);
        }
    }
    IS_UNDER_LOCK.set(true);
    let _leave = Leave;
    work()
}

/// If so, this thread must not call the host's allocator.
#[inline]
pub(crate) fn is_under_process_lock() -> bool {
    IS_UNDER_LOCK.get()
}

/// Differs between a process and each of its ancestors.
#[inline]
pub(crate) fn fork_count() -> usize {
    FORKS.load(Relaxed)
}

/// The steps of a `fork`, for the system to call in order on the thread that forks.
#[cfg(all(unix, not(target_family = "wasm")))]
pub(crate) mod fork {
    use super::{FORKS, LOCK, Relaxed, lock, under_lock};
    use crate::base::{RwLock, RwLockWriteGuard};
    use std::cell::Cell;
    use std::mem::ManuallyDrop;

    thread_local!(static HELD: Cell<Option<ManuallyDrop<RwLockWriteGuard<'static, ()>>>> = const { Cell::new(None) });

    pub extern "C" fn prepare() {
        HELD.set(Some(ManuallyDrop::new(lock().write())));
    }

    pub extern "C" fn resume_parent() {
        drop(HELD.take().map(ManuallyDrop::into_inner));
    }

    /// `recover` runs as if under the lock.
    ///
    /// # Safety
    /// This must be the process's only thread.
    pub unsafe fn resume_child(recover: impl FnOnce()) {
        HELD.set(None);
        // SAFETY: as the caller promises. Unlocking would not do, since threads that are gone may be in its queue.
        unsafe { LOCK.0.get().write(RwLock::new(())) };
        FORKS.fetch_add(1, Relaxed);
        under_lock(recover);
    }
}
