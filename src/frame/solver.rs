//! A solver, and the rules for the threads that call into it.
//!
//! `state` is locked only for as long as a read, a write or publishing takes, never while waiting for a step or
//! while the host's code runs, but for a query's predicate. Frame-loop calls also hold `runner` throughout, which no
//! other call needs. The other locks are taken after `state`, and briefly.

use super::budget::{Cost, WallClock};
use super::fork::Inheritance;
use super::home::Home;
use super::hooks::{Hook, Hooks, Phase};
use super::log::{Log, LogSink};
use super::profile::{Profile, Span, Timings, Zones};
use super::run::Work;
use super::snapshot::Timeline;
use super::state::State;
use crate::api::SolverDef;
use crate::base::{
    Error, ErrorKind, Mutex, MutexGuard, Result, RwLock, RwLockReadGuard, RwLockWriteGuard, Step, boxed, thread_token,
};
use crate::jobs::{Executor, HostJobs};
use crate::math::SimdLevel;
use crate::scene::{DebugLine, DebugView, Sketch};
use once_cell::race::OnceBox;
use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// What a solver runs on. It is fixed at creation, and makes no difference to the results of a step.
pub(crate) struct Machine {
    pub thread_count: usize,
    pub host_jobs: Option<HostJobs>,
    pub simd_level: SimdLevel,
    pub wall_clock: WallClock,
}

/// What only frame-loop calls touch.
#[derive(Default)]
pub(super) struct Runner {
    /// The last of the steps in flight, and when the call that started them returned.
    pub running: Option<(Step, f64)>,
    pub cost: Cost,
    pub zones: Zones,
}

pub(crate) struct Solver {
    pub(super) state: RwLock<State>,
    runner: Mutex<Runner>,
    pub(super) executor: Executor<Box<Work>>,
    pub(super) home: Mutex<Home>,
    pub(super) profile: Mutex<Profile>,
    pub(super) log: Mutex<Log>,
    pub(super) timeline: Arc<Mutex<Timeline>>,
    sketch: Mutex<Sketch>,
    pub hooks: Mutex<Hooks>,
    pub machine: Machine,
    /// The `thread_token` of the thread that is in a hook, or 0. A thread only ever compares it with its own.
    hook_thread: AtomicUsize,
    is_after_step: AtomicBool,
    /// The message of the panic.
    poison: OnceBox<String>,
    pub inheritance: Inheritance,
}

impl Solver {
    pub fn new(owner: u16, state: Box<State>, machine: Machine) -> Box<Self> {
        let work = boxed(|| Work::new(machine.simd_level, machine.wall_clock.clone()));
        boxed(|| Self {
            state: RwLock::new(*state),
            runner: Mutex::default(),
            executor: Executor::new(machine.thread_count, machine.host_jobs),
            home: Mutex::new(Home::new(work)),
            profile: Mutex::default(),
            log: Mutex::default(),
            timeline: Arc::default(),
            sketch: Mutex::default(),
            hooks: Mutex::new(Hooks::new(owner)),
            machine,
            hook_thread: AtomicUsize::new(0),
            is_after_step: AtomicBool::new(false),
            poison: OnceBox::new(),
            inheritance: Inheritance::default(),
        })
    }

    /// The present settings. `state` is this solver's.
    pub fn def(&self, state: &State) -> SolverDef {
        SolverDef {
            sync_mode: state.mode,
            smoothing: state.scene.drawing.smoothing(),
            thread_count: self.machine.thread_count as u32,
            max_simd_level: Some(self.machine.simd_level),
            max_events: state.scene.events.capacity() as u32,
            pacing: state.clock.pacing,
            settings: *state.scene.store.settings(),
        }
    }

    pub fn read(&self) -> RwLockReadGuard<'_, State> {
        self.state.read()
    }

    /// Makes one of the host's writes. The scene's parts then follow what it changed, even if it failed half way.
    #[inline]
    pub fn write<T>(&self, write: impl FnOnce(&mut State) -> Result<T>) -> Result<T> {
        let phase = self.hook_phase();
        if phase == Some(Phase::AfterStep) {
            return Err(Error::state("an after-step hook may only read"));
        }
        let mut state = self.state.write();
        state.scene.store.set_in_hook(phase.is_some());
        let outcome = write(&mut state);
        state.scene.broadcast_changes();
        outcome
    }

    /// For taking events and the like, which changes nothing that a step sees and so is allowed in any hook.
    pub fn drain(&self) -> RwLockWriteGuard<'_, State> {
        self.state.write()
    }

    pub(super) fn lock_runner(&self) -> Result<MutexGuard<'_, Runner>> {
        if self.hook_phase().is_some() {
            return Err(Error::state("a hook cannot make frame-loop calls on its own solver"));
        }
        self.inheritance.check_frames()?;
        self.runner.try_lock().ok_or_else(|| Error::new(ErrorKind::Busy, "`solver` is in another frame-loop call"))
    }

    pub fn thread_count(&self) -> usize {
        self.executor.thread_count()
    }

    pub fn is_simulation_done(&self) -> bool {
        self.executor.is_done()
    }

    pub fn timings(&self, span: Span) -> Timings {
        self.profile.lock().timings(span)
    }

    pub fn set_log_sink(&self, sink: Option<LogSink>) {
        let state = self.read();
        self.log.lock().set_sink(sink, &state);
    }

    /// The caller must hold no lock.
    pub fn tell_warnings(&self) {
        if self.log.lock().sink().is_none() {
            return;
        }
        let due = {
            let state = self.read();
            self.log.lock().take_due(&state)
        };
        for (warning, message) in due {
            // The callback may have removed itself.
            let Some(sink) = self.log.lock().sink().cloned() else { return };
            sink(warning, &CString::new(message).expect("messages have no zero byte"));
        }
    }

    /// `state` is this solver's.
    pub fn with_debug_lines<T>(&self, state: &State, view: &DebugView, take: impl FnOnce(&[DebugLine]) -> T) -> T {
        // Taken rather than locked, so that readers run side by side.
        let (mut sketch, scene) = (std::mem::take(&mut *self.sketch.lock()), &state.scene);
        scene.sketcher().sketch(view, &mut sketch);
        if view.contacts {
            let mut home = self.home.lock();
            let marks = home.contact_marks(&scene.store, view.includes_asleep);
            scene.sketcher().sketch_contacts(view, marks, &mut sketch);
        }
        let value = take(&sketch.lines);
        *self.sketch.lock() = sketch;
        value
    }

    /// From now on the solver can only be destroyed.
    pub fn poison(&self, message: String) -> Error {
        poisoned(self.poison.get_or_init(|| Box::new(message)))
    }

    pub fn check_health(&self) -> Result<()> {
        self.inheritance.check_state()?;
        self.poison.get().map_or(Ok(()), |message| Err(poisoned(message)))
    }

    /// For the only thread of a forked child: notes what was lost with the others, by the locks that they held.
    pub fn note_fork(&self) {
        let brief = [self.home.is_free(), self.profile.is_free(), self.log.is_free(), self.timeline.is_free()];
        let is_whole = self.state.try_write().is_some() && !brief.contains(&false);
        // A hook runs between the tasks of its frame-loop call.
        let is_between_tasks = self.runner.is_free() || self.hook_phase().is_some();
        let has_steps = !self.executor.strand_task() && is_between_tasks;
        self.inheritance.note(is_whole && self.sketch.is_free() && self.hooks.is_free(), has_steps);
    }

    /// Has a forked child start threads of its own.
    ///
    /// # Safety
    /// This must be the process's only thread, and `note_fork` must have found the solver whole.
    pub unsafe fn forget_threads(&self) {
        // SAFETY: as the caller promises, and a solver that is whole was between tasks.
        unsafe { self.executor.forget_threads() }
    }

    /// Returns whether there were any. No lock is held while one runs.
    pub(super) fn run_hooks(&self, phase: Phase, step: u64, step_seconds: f64) -> bool {
        let mut walk = self.hooks.lock().walk(phase);
        let mut next = || -> Option<Hook> { self.hooks.lock().next(&mut walk) };
        let mut ran_any = false;
        self.is_after_step.store(phase == Phase::AfterStep, Relaxed);
        while let Some(hook) = next() {
            self.hook_thread.store(thread_token(), Relaxed);
            hook(step, step_seconds);
            self.hook_thread.store(0, Relaxed);
            ran_any = true;
        }
        ran_any
    }

    /// The phase of the hook that the calling thread is in.
    fn hook_phase(&self) -> Option<Phase> {
        let thread = self.hook_thread.load(Relaxed);
        let phase = || if self.is_after_step.load(Relaxed) { Phase::AfterStep } else { Phase::BeforeStep };
        (thread != 0 && thread == thread_token()).then(phase)
    }
}

fn poisoned(message: &str) -> Error {
    Error::new(ErrorKind::Poisoned, format!("`solver` had an internal fault and can only be destroyed: {message}"))
}
