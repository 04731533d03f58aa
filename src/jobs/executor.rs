//! Runs one task at a time, on a value that is moved in and moved back out.

use super::crew::{Crew, MAX_THREADS, Source, Task};
use super::host::{Host, HostJobs};
use super::panics::catch_panic;
use super::pool::Pool;
use super::signal::lock;
use super::sync::{Mutex, core_count};
use super::team::Team;
use std::sync::{Arc, Weak};
use std::time::Duration;

/// Steps gain little from more threads than this, and the host has other uses for them.
const MAX_AUTOMATIC_THREADS: usize = 16;
/// How long a waiting thread keeps its core, if every thread can have one and if not.
const SPIN: Duration = Duration::from_micros(40);
const CROWDED_SPIN: Duration = Duration::from_micros(1);

/// Where a task begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Launch {
    /// On another thread, at once. `finish` leads it only if none has begun by then.
    Background,
    /// In `finish`, with no hand-off: for a caller that is about to wait.
    InFinish,
}

enum Slot<T> {
    Empty,
    Waiting(T, fn(&mut T, &Team)),
    Ended(Result<T, String>),
}

impl<T: Send> Task for Mutex<Slot<T>> {
    fn run(&self, crew: &Arc<Crew>, is_caller: bool) {
        let (team, mut slot) = (&Team::led(crew, is_caller), lock(self));
        if let Slot::Waiting(mut value, work) = std::mem::replace(&mut *slot, Slot::Empty) {
            *slot = Slot::Ended(catch_panic(move || {
                work(&mut value, team);
                value
            }));
        }
    }
}

/// Lends threads to tasks on a `T`. One thread at a time may be in `start` or `finish`; any may call `is_done`.
///
/// Dropping it waits for a task that has begun, discards one that has not, and ends the pool's threads.
pub(crate) struct Executor<T> {
    crew: Arc<Crew>,
    slot: Arc<Mutex<Slot<T>>>,
}

impl<T: Send + 'static> Executor<T> {
    /// `thread_count` is the most threads in a task at once, the one in `finish` included; 0 chooses by the machine.
    /// Without a `host`, a pool starts threads when they are first needed: one fewer than that, but at least one.
    pub fn new(thread_count: usize, host: Option<HostJobs>) -> Self {
        let cores = core_count();
        let size = if thread_count == 0 { MAX_AUTOMATIC_THREADS.min(cores) } else { thread_count.min(MAX_THREADS) };
        let spin = if size > cores { CROWDED_SPIN } else { SPIN };
        let slot = Arc::new(Mutex::new(Slot::Empty));
        let crew = Arc::new_cyclic(|crew: &Weak<Crew>| {
            let source = match host {
                Some(jobs) => Source::Host(Host::new(jobs, crew.clone())),
                None => Source::Pool(Box::new(Pool::new(spin))),
            };
            Crew::new(size, spin, source, slot.clone())
        });
        Self { crew, slot }
    }

    /// The size of each task's team.
    pub fn thread_count(&self) -> usize {
        self.crew.size
    }

    /// Has `work` run once on `value`. A host that runs jobs inline runs all of a background task in here.
    ///
    /// # Panics
    /// If the last task was not collected by `finish`.
    pub fn start(&self, value: T, work: fn(&mut T, &Team), launch: Launch) {
        let mut slot = lock(&self.slot);
        assert!(matches!(*slot, Slot::Empty), "the last task was not finished");
        *slot = Slot::Waiting(value, work);
        drop(slot);
        match launch {
            Launch::Background => self.crew.offer(),
            Launch::InFinish => self.crew.reserve(),
        }
    }

    /// Whether `finish` would return at once. Never waits.
    pub fn is_done(&self) -> bool {
        self.crew.is_idle()
    }

    /// For a forked child: whether a task is in the hands of threads that are gone. If so, it must be neither used
    /// nor dropped.
    pub fn strand_task(&self) -> bool {
        self.crew.strand_task()
    }

    /// Has a forked child start threads of its own, when it needs them.
    ///
    /// # Safety
    /// This must be the process's only thread. No thread was in `start` or `finish` at the fork, and no task is stranded.
    pub unsafe fn forget_threads(&self) {
        // SAFETY: as the caller promises, all other references to the crew were on threads that are gone.
        unsafe { &mut *Arc::as_ptr(&self.crew).cast_mut() }.forget_threads();
    }

    /// Works on the task until it ends, and gives back its value or the message of its panic. `None` without a task.
    pub fn finish(&self) -> Option<Result<T, String>> {
        self.crew.finish();
        match std::mem::replace(&mut *lock(&self.slot), Slot::Empty) {
            Slot::Ended(outcome) => Some(outcome),
            Slot::Empty | Slot::Waiting(..) => None,
        }
    }
}

impl<T> Drop for Executor<T> {
    fn drop(&mut self) {
        self.crew.cancel();
        self.crew.finish();
        if let Source::Pool(pool) = &self.crew.source {
            pool.close();
        }
        // A host's job may hold the crew a moment longer, and should not be the one to drop the value.
        *lock(&self.slot) = Slot::Empty;
    }
}
