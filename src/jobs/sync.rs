//! The primitives of the hand-off. `tests/model` compiles the rest of this module against a model checker's instead.

use std::time::{Duration, Instant};

pub(super) use super::system::{Worker, core_count};
pub(super) use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, AtomicUsize, fence};
pub(super) use std::sync::{Condvar, Mutex, MutexGuard};
pub(super) use std::thread_local;

/// Polls `ready`, at first on the processor and then giving way to other threads. False if patience ran out.
#[inline]
pub(super) fn poll(spin: Duration, patience: Duration, ready: impl Fn() -> bool) -> bool {
    // Most waits end within one burst, and so never read the clock.
    let burst = || {
        (0..32).any(|_| {
            ready() || {
                std::hint::spin_loop();
                false
            }
        })
    };
    if burst() {
        return true;
    }
    let began = Instant::now();
    while !burst() {
        let waited = began.elapsed();
        if waited > patience {
            return false;
        } else if waited > spin {
            std::thread::yield_now();
        }
    }
    true
}
