//! The frame-loop calls. They decide when steps start and complete, which is all that the sync modes differ in.

use super::budget::RunTimes;
use super::hooks::Phase;
use super::profile::{HostStage, RunStages, Zones};
use super::run::Work;
use super::solver::{Runner, Solver};
use super::state::State;
use crate::api::SyncMode;
use crate::base::{Error, MutexGuard, Result, RwLockWriteGuard, Step};
use crate::exchange::Results;
use crate::jobs::Launch;
use std::ops::Range;

/// The right to make frame-loop calls, which one thread has at a time.
pub(crate) struct FrameLoop<'a> {
    pub(super) solver: &'a Solver,
    runner: MutexGuard<'a, Runner>,
}

impl<'a> FrameLoop<'a> {
    pub fn enter(solver: &'a Solver) -> Result<Self> {
        Ok(Self { solver, runner: solver.lock_runner()? })
    }

    pub fn update(&mut self, frame_seconds: f64) -> Result<()> {
        let steps = self.feed_clock(frame_seconds);
        self.run_frame(steps)?;
        if self.runner.running.is_some() && self.drawing_awaits_steps() {
            self.complete()?;
            self.update_kinematics();
        }
        self.solver.profile.lock().end_frame();
        Ok(())
    }

    fn drawing_awaits_steps(&self) -> bool {
        let state = self.solver.read();
        state.display.awaits_steps(&state.clock)
    }

    fn run_frame(&mut self, steps: u32) -> Result<()> {
        let (mode, is_waiting) = {
            let state = self.solver.read();
            (state.mode, state.clock.is_paused() || state.scene.store.has_backlog())
        };
        // `start` begins with a kinematic phase of its own.
        match mode {
            SyncMode::Asynchronous => {
                if steps > 0 || is_waiting {
                    self.complete()?;
                }
                self.start_from(steps, Launch::Background)
            }
            SyncMode::Synchronous => self.step_and_wait(steps),
            SyncMode::SynchronousFixed => {
                self.start_from(0, Launch::InFinish)?;
                (0..steps).try_for_each(|_| self.step_and_wait(1))
            }
        }
    }

    fn step_and_wait(&mut self, steps: u32) -> Result<()> {
        self.start_from(steps, Launch::InFinish)?;
        self.complete()?;
        self.update_kinematics();
        Ok(())
    }

    pub fn advance_clock(&mut self, frame_seconds: f64) -> u32 {
        self.solver.profile.lock().end_frame();
        self.feed_clock(frame_seconds)
    }

    fn feed_clock(&mut self, frame_seconds: f64) -> u32 {
        let has_before_step_hooks = self.has_hooks(Phase::BeforeStep);
        let state = &mut *self.state();
        let affordable = self.runner.cost.affordable_steps(state.clock.pacing.budget_seconds, has_before_step_hooks);
        let steps = state.clock.advance(frame_seconds, affordable);
        state.scene.events.count_frame();
        if state.clock.is_paused() {
            state.display.hold();
        } else {
            state.display.pace(&state.clock, state.mode);
            state.show();
        }
        steps
    }

    pub fn set_leftover(&mut self, seconds: f64) -> Result<()> {
        let state = &mut *self.state();
        let step_seconds = state.clock.pacing.step_seconds;
        // A host's accumulator in `float` can round up to a whole step.
        if seconds > step_seconds * (1.0 + f64::from(f32::EPSILON)) {
            return Err(Error::argument(format!("`seconds` is {seconds}, more than a step of {step_seconds}")));
        }
        state.clock.set_leftover(seconds);
        self.solver.profile.lock().end_frame();
        Ok(())
    }

    pub fn update_kinematics(&mut self) {
        self.timed(HostStage::Kinematic, || {
            let State { scene, clock, .. } = &mut *self.state();
            scene.update_kinematics(clock.now());
        });
    }

    pub fn set_zones(&mut self, zones: Zones) -> Result<()> {
        self.complete()?;
        self.solver.home.lock().work().zones = zones.clone();
        self.runner.zones = zones;
        Ok(())
    }

    pub fn start(&mut self, steps: u32) -> Result<()> {
        self.solver.profile.lock().end_unclocked_frame();
        self.start_from(steps, Launch::Background)
    }

    fn start_from(&mut self, steps: u32, launch: Launch) -> Result<()> {
        if steps > 0 {
            self.complete()?;
        }
        self.timed(HostStage::Kinematic, || {
            let state = &mut *self.state();
            state.clock.commit(steps);
            state.scene.stamp_frame(state.clock.close_frame(), state.clock.now());
            state.display.pace(&state.clock, state.mode);
        });
        self.run_steps(steps, launch)?;
        let state = &mut *self.state();
        state.display.absorb_shortfall(&state.clock, state.mode);
        state.show();
        Ok(())
    }

    /// Leaves the last step running or, with no before-step hooks, as many as there is room for the results of.
    fn run_steps(&mut self, mut steps: u32, launch: Launch) -> Result<()> {
        while steps > 1 {
            let batch = self.max_steps_in_run();
            if steps <= batch {
                break;
            }
            // The odd steps go first, so that a whole batch is left running.
            let first = (steps - 1) % batch + 1;
            self.launch(first, Launch::InFinish)?;
            self.complete()?;
            steps -= first;
        }
        if steps > 0 {
            return self.launch(steps, launch);
        }
        if self.runner.running.is_none() && self.solver.read().scene.store.has_backlog() {
            self.timed(HostStage::HandOver, || self.clear_backlog());
        }
        Ok(())
    }

    fn max_steps_in_run(&self) -> u32 {
        if self.has_hooks(Phase::BeforeStep) {
            return 1;
        }
        let summarises_each_step = self.has_hooks(Phase::AfterStep);
        self.solver.read().scene.max_steps_in_flight(summarises_each_step)
    }

    fn clear_backlog(&self) {
        let (mut work, next) = {
            let State { scene, clock, .. } = &mut *self.state();
            let mut work = self.solver.home.lock().lend(&scene.store);
            scene.hand_over_writes(clock.next_step(), &mut work.commands);
            (work, clock.next_step())
        };
        work.take_writes_early(next.seconds());
        self.solver.home.lock().take_back(work);
    }

    fn launch(&mut self, steps: u32, launch: Launch) -> Result<()> {
        let start_entered = self.now();
        let mut step = self.solver.read().clock.next_step();
        if self.has_hooks(Phase::BeforeStep) && self.solver.read().has_unseen_steps() {
            // So a hook finds the same, whether or not a frame has ended since the last step.
            self.update_kinematics();
        }
        let ran_hooks = steps == 1 && self.solver.run_hooks(Phase::BeforeStep, step.number, step.seconds());
        self.solver.check_health()?;
        if ran_hooks {
            self.timed(HostStage::Kinematic, || {
                let State { scene, clock, .. } = &mut *self.state();
                scene.stamp_hook_moves(step.fed, clock.now());
            });
        }
        let mut work = self.timed(HostStage::HandOver, || {
            let State { scene, clock, .. } = &mut *self.state();
            scene.finish_writes(step);
            let mut work = self.solver.home.lock().lend(&scene.store);
            let steps = (0..steps).map(|_| clock.start_step()).inspect(|started| step = *started);
            scene.hand_over(steps, &mut work.commands);
            scene.prepare_for_steps(&mut work.results);
            work
        });
        work.commands.summarises_each_step = self.has_hooks(Phase::AfterStep);
        work.times = RunTimes { steps, start_entered, ..RunTimes::default() };
        self.solver.executor.start(work, |work, team| work.run(team), launch);
        self.runner.running = Some((step, self.now()));
        Ok(())
    }

    pub fn complete(&mut self) -> Result<()> {
        let Some((step, start_left)) = self.runner.running.take() else { return Ok(()) };
        let complete_entered = self.now();
        let outcome = self.timed(HostStage::Wait, || self.solver.executor.finish()).expect("steps were started");
        let work = outcome.map_err(|message| self.solver.poison(message))?;
        let (times, hooks_entered) = (work.times, self.has_hooks(Phase::AfterStep).then(|| self.now()));
        self.publish_run(work, step)?;
        let complete_left = self.now();
        let in_hooks = hooks_entered.map_or(0.0, |entered| complete_left - entered);
        self.runner.cost.measure(&RunTimes { start_left, complete_entered, complete_left, in_hooks, ..times });
        self.solver.check_health()
    }

    /// Publishes the steps up to `last`, and runs the after-step hooks of each that has a summary.
    fn publish_run(&self, mut work: Box<Work>, last: Step) -> Result<()> {
        let count = work.results.step_count;
        let summarised = work.results.earlier_summaries.len().min(count - 1);
        for index in 0..summarised {
            self.publish(RunStages::of(&work.results.steps[index..=index]), |state| {
                self.take_in(state, &mut work.results, index..index + 1, last);
                state.show_same_instant();
            });
            self.solver.run_hooks(Phase::AfterStep, last.number - (count - 1 - index) as u64, last.seconds());
            self.solver.check_health()?;
        }
        self.publish(RunStages::of(&work.results.steps[summarised..count]), |state| {
            self.take_in(state, &mut work.results, summarised..count, last);
            state.show();
            self.solver.timeline.lock().age(count, state, &mut work);
            self.solver.home.lock().take_back(work);
        });
        self.solver.run_hooks(Phase::AfterStep, last.number, last.seconds());
        Ok(())
    }

    /// `stages` are taken first, since publishing may drop the steps' results, and its own time belongs with them.
    fn publish(&self, stages: RunStages, publish: impl FnOnce(&mut State)) {
        self.timed(HostStage::Publish, || publish(&mut self.state()));
        self.solver.profile.lock().add_steps(stages);
    }

    fn take_in(&self, state: &mut State, results: &mut Results, range: Range<usize>, last: Step) {
        self.solver.log.lock().note_steps(&state.scene.store, &results.steps[range.clone()]);
        state.clock.complete_steps(range.len(), last.fed.length());
        state.scene.publish(results, range);
    }

    /// Runs missed steps one at a time while the next still fits, and returns how many.
    pub fn catch_up(&mut self, idle_seconds: f64) -> Result<u32> {
        if !self.solver.is_simulation_done() {
            return Ok(0);
        }
        let deadline = self.now() + idle_seconds;
        self.complete()?;
        self.update_kinematics();
        let mut steps = 0;
        while self.has_missed_steps() && self.runner.cost.steps_within(deadline - self.now()) > 0 {
            self.launch(1, Launch::InFinish)?;
            self.complete()?;
            steps += 1;
        }
        self.update_kinematics();
        if steps > 0 {
            let state = &mut *self.state();
            state.display.skip_to(&state.clock, state.mode);
            state.show();
        }
        Ok(steps)
    }

    fn has_missed_steps(&self) -> bool {
        let clock = &self.solver.read().clock;
        !clock.is_paused() && clock.waiting_steps() > 0
    }

    fn has_hooks(&self, phase: Phase) -> bool {
        self.solver.hooks.lock().has(phase)
    }

    fn timed<T>(&self, stage: HostStage, work: impl FnOnce() -> T) -> T {
        self.runner.zones.time(&self.solver.profile, stage, work)
    }

    /// Must not be called with the state locked: it may run the host's code.
    fn now(&self) -> f64 {
        self.solver.machine.wall_clock.now()
    }

    /// Also for settings that may change only between frames.
    pub fn state(&self) -> RwLockWriteGuard<'a, State> {
        let mut state = self.solver.state.write();
        state.scene.store.set_in_hook(false);
        state
    }
}
