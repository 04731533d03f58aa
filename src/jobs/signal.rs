//! Waiting for a condition that other threads make true.

use super::sync::{AtomicUsize, Condvar, Mutex, MutexGuard, fence, poll};
use std::sync::PoisonError;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::Duration;

/// Keeps a value on cache lines of its own. Processors fetch lines in pairs, hence 128.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Padded<T>(pub T);

/// Locks a mutex whose contents stay valid through a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A place to wait: a waiter spins, then yields, then sleeps. Notifying costs one fence unless somebody sleeps.
#[repr(align(128))]
pub(super) struct Signal {
    spin: Duration,
    patience: Duration,
    sleepers: AtomicUsize,
    /// Counts the times that all were woken.
    round: Mutex<u64>,
    wake: Condvar,
}

impl Signal {
    /// Waiters yield after `spin`, and sleep after `patience`.
    pub fn new(spin: Duration, patience: Duration) -> Self {
        Self { spin, patience, sleepers: AtomicUsize::new(0), round: Mutex::new(0), wake: Condvar::new() }
    }

    /// For a forked child, in which the threads that waited here are gone, and may have held the lock.
    #[allow(clippy::forget_non_drop, reason = "on some systems, locks have a destructor")]
    pub fn forget_waiters(&mut self) {
        std::mem::forget(std::mem::replace(self, Self::new(self.spin, self.patience)));
    }

    /// Waits without sleeping. False if patience ran out first.
    #[inline]
    pub fn poll(&self, ready: impl Fn() -> bool) -> bool {
        poll(self.spin, self.patience, ready)
    }

    #[inline]
    pub fn wait_until(&self, ready: impl Fn() -> bool) {
        if !self.poll(&ready) {
            self.sleep_until(ready);
        }
    }

    #[cold]
    pub fn sleep_until(&self, ready: impl Fn() -> bool) {
        let mut round = lock(&self.round);
        loop {
            let mine = *round;
            self.sleepers.fetch_add(1, Relaxed);
            // With the fence in `has_sleepers`: either this thread sees the change, or its maker sees a sleeper.
            fence(SeqCst);
            let is_ready = ready();
            if !is_ready {
                round = self.wake.wait(round).unwrap_or_else(PoisonError::into_inner);
            }
            if *round == mine {
                self.sleepers.fetch_sub(1, Relaxed);
            }
            if is_ready {
                return;
            }
        }
    }

    /// Call after making the waiters' condition true.
    #[inline]
    pub fn notify_all(&self) {
        if self.has_sleepers() {
            let mut round = lock(&self.round);
            *round += 1;
            // A thread takes many loops' time to wake up. Striking it off now saves a system call in each of them.
            self.sleepers.store(0, Relaxed);
            drop(round);
            self.wake.notify_all();
        }
    }

    /// Call after making true a condition that any one waiter can act on.
    pub fn notify_one(&self) {
        if self.has_sleepers() {
            drop(lock(&self.round));
            self.wake.notify_one();
        }
    }

    #[inline]
    fn has_sleepers(&self) -> bool {
        fence(SeqCst);
        self.sleepers.load(Relaxed) > 0
    }
}
