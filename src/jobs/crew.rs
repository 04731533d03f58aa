//! Who leads a task and who helps with it.

use super::board::{Board, Stamp};
use super::host::{Employer, Host};
use super::host_mode::{host_mode_bits, on_behalf_of};
use super::pool::Pool;
use super::signal::Signal;
use super::sync::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;

/// The largest team: one bit for each seat.
pub(super) const MAX_THREADS: usize = 64;

/// No task, or one that has ended.
const IDLE: usize = 0;
/// A task waits for a thread of the executor, or for the finishing thread, to lead it.
const OFFERED: usize = 1;
/// A task waits for the finishing thread.
const RESERVED: usize = 2;
const RUNNING: usize = 3;

/// What a leader runs. It must not unwind.
pub(super) trait Task: Send + Sync {
    /// `is_caller` says that the leader is the thread that called the executor, and not one that it lent.
    fn run(&self, crew: &Arc<Crew>, is_caller: bool);
}

/// Where helpers come from.
pub(super) enum Source {
    Pool(Box<Pool>),
    Host(Host),
}

/// The state that an executor shares with its threads.
pub(super) struct Crew {
    pub size: usize,
    pub board: Board,
    pub source: Source,
    task: Arc<dyn Task>,
    state: AtomicUsize,
    /// One bit for each thread index in use. The leader's is always set.
    seats: AtomicU64,
    /// Threads asked for since the task began.
    called: AtomicUsize,
    /// Whether the latest task had a loop to share.
    had_loops: AtomicBool,
    /// The leader is inside the host's `submit`, which may be waiting for the job to return.
    is_submitting: AtomicBool,
    /// The floating-point mode of the host's thread that started the task. `state` orders it.
    host_mode: std::sync::atomic::AtomicU64,
    ended: Signal,
}

impl Crew {
    pub fn new(size: usize, spin: Duration, source: Source, task: Arc<dyn Task>) -> Self {
        Self {
            size,
            board: Board::new(size, spin),
            source,
            task,
            state: AtomicUsize::new(IDLE),
            seats: AtomicU64::new(1),
            called: AtomicUsize::new(0),
            had_loops: AtomicBool::new(true),
            is_submitting: AtomicBool::new(false),
            host_mode: host_mode_bits().into(),
            ended: Signal::new(spin, spin),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.state.load(Acquire) == IDLE
    }

    fn is_running(&self) -> bool {
        self.state.load(Acquire) == RUNNING
    }

    /// Leaves the task for `finish` to lead.
    pub fn reserve(&self) {
        self.called.store(0, Relaxed);
        self.host_mode.store(host_mode_bits(), Relaxed);
        self.state.store(RESERVED, Release);
    }

    /// Has the task begin on another thread.
    pub fn offer(self: &Arc<Self>) {
        // A host is only ever called on its own calling thread, so a leader in the background cannot ask for more
        // jobs. They are asked for now if the last task had a use for them. One seat stays free for `finish`.
        let wants_all = matches!(self.source, Source::Host(_)) && self.had_loops.load(Relaxed);
        let count = if wants_all { (self.size - 1).max(1) } else { 1 };
        self.called.store(count, Relaxed);
        self.host_mode.store(host_mode_bits(), Relaxed);
        self.state.store(OFFERED, Release);
        match &self.source {
            Source::Pool(pool) => {
                if !pool.call(1, 1, |seat| self.worker(seat)) {
                    self.try_lead(OFFERED, true);
                }
            }
            Source::Host(host) => (0..count).take_while(|_| !self.is_idle()).for_each(|_| host.submit()),
        }
    }

    /// Withdraws the task unless it has begun.
    pub fn cancel(&self) {
        for state in [OFFERED, RESERVED] {
            _ = self.state.compare_exchange(state, IDLE, Relaxed, Relaxed);
        }
    }

    /// Leads, helps or waits, until the task has ended.
    pub fn finish(self: &Arc<Self>) {
        if !self.try_lead(RESERVED, true) && !self.try_lead(OFFERED, true) {
            self.help(self.size - 1, true);
            self.ended.wait_until(|| self.is_idle());
        }
    }

    /// For a forked child: whether a task is in the hands of threads that are gone. Jobs then leave it alone.
    pub fn strand_task(&self) -> bool {
        let is_stranded = self.is_running() || matches!(self.source, Source::Pool(_)) && !self.is_idle();
        if is_stranded {
            self.state.store(RESERVED, Relaxed);
        }
        is_stranded
    }

    /// For a forked child, while no task runs. Helpers may have been on their way in or out.
    pub fn forget_threads(&mut self) {
        self.seats.store(1, Relaxed);
        self.board.forget_threads();
        self.ended.forget_waiters();
        if let Source::Pool(pool) = &mut self.source {
            pool.forget_threads();
        }
    }

    /// The life of one of the pool's threads.
    fn worker(self: &Arc<Self>, seat: usize) -> impl Fn() + use<> {
        let crew = Arc::clone(self);
        move || {
            let Source::Pool(pool) = &crew.source else { return };
            while pool.wait_for_call() {
                if !crew.take_offer() {
                    crew.help(seat, false);
                }
            }
        }
    }

    /// Runs a task that is on offer. False if there is none.
    fn take_offer(self: &Arc<Self>) -> bool {
        self.try_lead(OFFERED, false)
    }

    fn try_lead(self: &Arc<Self>, from: usize, is_caller: bool) -> bool {
        if self.state.compare_exchange(from, RUNNING, Acquire, Relaxed).is_err() {
            return false;
        }
        self.had_loops.store(false, Relaxed);
        self.work_as(is_caller, |_| self.task.run(self, is_caller));
        self.state.store(IDLE, Release);
        self.ended.notify_all();
        self.board.posted.notify_all();
        true
    }

    /// The host's own threads are already in the library's floating-point mode, and know which they came with.
    fn work_as<R>(&self, is_caller: bool, work: impl FnOnce(u64) -> R) -> R {
        let host_mode = self.host_mode.load(Relaxed);
        match self.source {
            Source::Pool(_) if !is_caller => on_behalf_of(host_mode, || work(host_mode)),
            _ => work(host_mode),
        }
    }

    /// Asks for the threads that the running task still lacks. Only its leader calls this.
    #[inline]
    pub fn recruit(self: &Arc<Self>, is_caller: bool) {
        if !self.had_loops.load(Relaxed) {
            self.had_loops.store(true, Relaxed);
            self.call_helpers(is_caller);
        }
    }

    #[cold]
    fn call_helpers(self: &Arc<Self>, is_caller: bool) {
        let missing = (self.size - 1).saturating_sub(self.called.load(Relaxed));
        match &self.source {
            Source::Pool(pool) if missing > 0 => _ = pool.call(missing, self.size - 1, |seat| self.worker(seat)),
            Source::Host(host) if is_caller => {
                self.is_submitting.store(true, Relaxed);
                (0..missing).for_each(|_| host.submit_helper());
                self.is_submitting.store(false, Relaxed);
            }
            _ => {}
        }
    }

    /// Helps until the running task ends, in the `preferred` seat if it is free. Returns at once if none is.
    fn help(&self, preferred: usize, is_caller: bool) {
        let Some(seat) = self.is_running().then(|| self.take_seat(preferred)).flatten() else { return };
        while self.work_as(is_caller, |host_mode| self.help_from(seat, host_mode)) {}
        self.seats.fetch_and(!(1 << seat), Release);
    }

    /// True if it has stayed into a task that was started in another floating-point mode.
    fn help_from(&self, seat: usize, host_mode: u64) -> bool {
        let mut seen = Stamp::default();
        while self.is_running() {
            seen = match self.board.notice() {
                notice if notice != seen => notice,
                _ if self.wait_for_loop(seen) => continue,
                _ => break,
            };
            if self.host_mode.load(Relaxed) != host_mode {
                return true;
            }
            self.board.help(seen, seat);
        }
        false
    }

    /// False if waiting any longer could block the leader.
    fn wait_for_loop(&self, seen: Stamp) -> bool {
        let has_news = || self.board.notice() != seen || !self.is_running();
        if !self.board.posted.poll(has_news) {
            if self.is_submitting.load(Relaxed) {
                return false;
            }
            self.board.posted.sleep_until(has_news);
        }
        true
    }

    fn take_seat(&self, preferred: usize) -> Option<usize> {
        let pick = |taken: u64| if taken >> preferred & 1 == 0 { preferred } else { taken.trailing_ones() as usize };
        let sit = |taken| (pick(taken) < self.size).then(|| taken | 1 << pick(taken));
        self.seats.fetch_update(Acquire, Relaxed, sit).ok().map(pick)
    }
}

impl Employer for Crew {
    fn employ(self: Arc<Self>, may_help: bool) {
        if !self.take_offer() && may_help {
            self.help(0, false);
        }
    }
}
