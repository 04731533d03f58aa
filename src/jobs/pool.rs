//! The built-in threads.

use super::signal::{Signal, lock};
use super::sync::{AtomicBool, AtomicUsize, Mutex, Worker};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;

/// A worker stays awake this long after a task, since the steps of one frame often follow closely.
const LINGER: Duration = Duration::from_micros(100);

#[derive(Default)]
struct Staff {
    workers: Vec<Worker>,
    /// The system has refused a thread, and is not asked again.
    is_capped: bool,
    /// They were left behind in a parent process.
    are_gone: bool,
}

/// Workers, started when first called for.
pub(super) struct Pool {
    staff: Mutex<Staff>,
    /// Calls that no worker has taken yet.
    calls: AtomicUsize,
    is_closed: AtomicBool,
    called: Signal,
}

impl Pool {
    pub fn new(spin: Duration) -> Self {
        Self {
            staff: Mutex::new(Staff::default()),
            calls: AtomicUsize::new(0),
            is_closed: AtomicBool::new(false),
            called: Signal::new(spin, LINGER),
        }
    }

    /// Calls `count` workers, from a pool of at least `size`. A new one runs `life(its seat)`. False if the system
    /// gives no thread at all.
    pub fn call<L: Fn() + Send + Sync + 'static>(&self, count: usize, size: usize, life: impl Fn(usize) -> L) -> bool {
        _ = self.calls.fetch_update(Release, Relaxed, |calls| Some(size.min(calls + count)));
        if count == 1 {
            self.called.notify_one();
        } else {
            self.called.notify_all();
        }
        let mut staff = lock(&self.staff);
        if staff.are_gone {
            *staff = Staff::default();
        }
        while staff.workers.len() < size && !staff.is_capped {
            // Room comes first: a worker that is dropped would be waited for.
            staff.workers.reserve(1);
            let seat = staff.workers.len() + 1;
            match Worker::start(format!("tactus-{seat}"), life(seat)) {
                Some(worker) => staff.workers.push(worker),
                None => staff.is_capped = true,
            }
        }
        !staff.workers.is_empty()
    }

    /// Ends the workers and waits for them. No task may be running.
    pub fn close(&self) {
        self.is_closed.store(true, Relaxed);
        self.called.notify_all();
        for worker in std::mem::take(&mut lock(&self.staff).workers) {
            worker.join();
        }
    }

    /// For a forked child, while no task runs. It frees nothing, since the host's allocator may not be ready.
    pub fn forget_threads(&mut self) {
        lock(&self.staff).are_gone = true;
        self.calls.store(0, Relaxed);
        self.called.forget_waiters();
    }

    /// Waits for a call and takes it. False once the pool is closed.
    pub fn wait_for_call(&self) -> bool {
        loop {
            self.called.wait_until(|| self.calls.load(Relaxed) > 0 || self.is_closed.load(Relaxed));
            if self.is_closed.load(Relaxed) {
                return false;
            } else if self.calls.fetch_update(Acquire, Relaxed, |calls| calls.checked_sub(1)).is_ok() {
                return true;
            }
        }
    }
}
