//! The standard library's locks, without poisoning: a panic poisons the whole solver instead.
//!
//! They keep nothing outside themselves. Locks that park threads in a shared table would leave that table, and a
//! destructor on each thread that waited, behind an unloaded library, and a forked child could find the table locked.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{self, PoisonError, TryLockError, TryLockResult};
pub(crate) use std::sync::{MutexGuard, RwLockReadGuard, RwLockWriteGuard};

#[derive(Default)]
pub(crate) struct Mutex<T>(sync::Mutex<T>);

impl<T> Mutex<T> {
    pub const fn new(value: T) -> Self {
        Self(sync::Mutex::new(value))
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn try_lock(&self) -> Option<MutexGuard<'_, T>> {
        unless_held(self.0.try_lock())
    }

    #[inline]
    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_free(&self) -> bool {
        self.try_lock().is_some()
    }
}

/// Those who have to wait go through a turnstile, so a thread that writes in a loop cannot keep readers out.
pub(crate) struct RwLock<T> {
    lock: sync::RwLock<T>,
    waiting: AtomicUsize,
    turnstile: Mutex<()>,
}

impl<T> RwLock<T> {
    pub const fn new(value: T) -> Self {
        Self { lock: sync::RwLock::new(value), waiting: AtomicUsize::new(0), turnstile: Mutex::new(()) }
    }

    #[inline]
    pub fn read(&self) -> RwLockReadGuard<'_, T> {
        unless_held(self.lock.try_read()).unwrap_or_else(|| self.in_turn(|| self.lock.read()))
    }

    #[inline]
    pub fn write(&self) -> RwLockWriteGuard<'_, T> {
        self.try_write().unwrap_or_else(|| self.in_turn(|| self.lock.write()))
    }

    /// None if any thread holds it or waits for it.
    #[inline]
    pub fn try_write(&self) -> Option<RwLockWriteGuard<'_, T>> {
        if self.waiting.load(Relaxed) == 0 { unless_held(self.lock.try_write()) } else { None }
    }

    #[cold]
    fn in_turn<G>(&self, wait: impl FnOnce() -> sync::LockResult<G>) -> G {
        self.waiting.fetch_add(1, Relaxed);
        let turn = self.turnstile.lock();
        let guard = wait().unwrap_or_else(PoisonError::into_inner);
        drop(turn);
        self.waiting.fetch_sub(1, Relaxed);
        guard
    }
}

#[inline]
fn unless_held<G>(attempt: TryLockResult<G>) -> Option<G> {
    match attempt {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}
