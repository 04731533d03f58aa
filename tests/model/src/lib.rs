//! Runs the library's own `jobs` module under loom, which tries the interleavings of its threads and the stale values
//! that its atomics may show. Loom reports a deadlock, and any access to a `Cell` that is not ordered after the last.
#![cfg(test)]
#![allow(dead_code, unused_imports, unused_macros, reason = "the models use a part of the module")]

#[path = "../../../src/base/locks.rs"]
mod base;
#[path = "../../../src/jobs/board.rs"]
mod board;
#[path = "../../../src/jobs/crew.rs"]
mod crew;
#[path = "../../../src/jobs/divide.rs"]
mod divide;
#[path = "../../../src/jobs/executor.rs"]
mod executor;
#[path = "../../../src/jobs/float_mode.rs"]
mod float_mode;
#[path = "../../../src/jobs/host.rs"]
mod host;
#[path = "../../../src/jobs/host_mode.rs"]
mod host_mode;
#[path = "../../../src/jobs/panics.rs"]
mod panics;
#[path = "../../../src/jobs/pool.rs"]
mod pool;
#[path = "../../../src/jobs/process.rs"]
mod process;
#[path = "../../../src/jobs/signal.rs"]
mod signal;
#[path = "../../../src/jobs/team.rs"]
mod team;

mod models;

mod sync {
    use std::time::Duration;

    pub use loom::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, AtomicUsize, fence};
    pub use loom::sync::{Condvar, Mutex, MutexGuard};

    pub struct Worker(loom::thread::JoinHandle<()>);

    impl Worker {
        pub fn start(_: String, life: impl Fn() + Send + 'static) -> Option<Self> {
            Some(Self(loom::thread::spawn(life)))
        }

        pub fn join(self) {
            self.0.join().unwrap();
        }
    }

    pub fn core_count() -> usize {
        4
    }

    /// Loom's macro, for the `const` form.
    macro_rules! per_model_thread {
        ($(#[$doc:meta])* static $name:ident: $kind:ty = const $value:block;) => {
            loom::thread_local!($(#[$doc])* static $name: $kind = $value);
        };
    }
    pub(crate) use per_model_thread as thread_local;

    /// Has no patience, so that every wait takes the path on which a wake-up could be lost.
    pub fn poll(_: Duration, _: Duration, ready: impl Fn() -> bool) -> bool {
        ready()
    }
}
