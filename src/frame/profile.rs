//! Where the time of steps and frames goes.

use crate::base::Mutex;
use crate::exchange::{StepResults, StepTimes};
use std::ffi::CStr;
use std::sync::Arc;
use std::time::Instant;

type Mark = Arc<dyn Fn(&'static CStr, bool) + Send + Sync>;

/// The host's profiler, if it has given one.
#[derive(Clone, Default)]
pub(crate) struct Zones(pub Option<Mark>);

impl Zones {
    pub(super) fn mark(&self, name: &'static CStr, begins: bool) {
        if let Some(mark) = &self.0 {
            mark(name, begins);
        }
    }

    /// Runs a stage on the host's thread. The state must not be locked, since this runs the host's code.
    pub(super) fn time<T>(&self, profile: &Mutex<Profile>, stage: HostStage, work: impl FnOnce() -> T) -> T {
        self.mark(stage.name(), true);
        let began = Instant::now();
        let value = work();
        profile.lock().charge(stage, began.elapsed().as_secs_f64());
        self.mark(stage.name(), false);
        value
    }
}

#[derive(Clone, Copy)]
pub(super) enum HostStage {
    Kinematic,
    HandOver,
    Wait,
    Publish,
}

impl HostStage {
    fn name(self) -> &'static CStr {
        match self {
            Self::Kinematic => c"kinematic phase",
            Self::HandOver => c"hand-over",
            Self::Wait => c"wait",
            Self::Publish => c"publish",
        }
    }
}

/// Seconds on the host's thread.
#[derive(Clone, Copy, Default)]
pub(crate) struct HostTimes {
    pub kinematic: f64,
    pub hand_over: f64,
    pub wait: f64,
    pub publish: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Timings {
    pub steps: u32,
    pub stages: StepTimes,
    pub host: HostTimes,
}

/// The stage times of one run of steps.
#[derive(Default)]
pub(super) struct RunStages {
    steps: u32,
    sum: StepTimes,
    last: StepTimes,
}

impl RunStages {
    pub fn of(steps: &[StepResults]) -> Self {
        let mut run = Self { steps: steps.len() as u32, ..Self::default() };
        for step in steps {
            run.sum += step.times;
            run.last = step.times;
        }
        run
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Span {
    LastStep,
    LastFrame,
}

#[derive(Default)]
pub(super) struct Profile {
    last_step: Timings,
    last_frame: Timings,
    this_frame: Timings,
    since_last_step: HostTimes,
    /// The host feeds the clock, which then tells where its frames end.
    is_clocked: bool,
}

impl Profile {
    fn charge(&mut self, stage: HostStage, seconds: f64) {
        for times in [&mut self.this_frame.host, &mut self.since_last_step] {
            *match stage {
                HostStage::Kinematic => &mut times.kinematic,
                HostStage::HandOver => &mut times.hand_over,
                HostStage::Wait => &mut times.wait,
                HostStage::Publish => &mut times.publish,
            } += seconds;
        }
    }

    pub fn timings(&self, span: Span) -> Timings {
        match span {
            Span::LastStep => self.last_step,
            Span::LastFrame => self.last_frame,
        }
    }

    pub fn add_steps(&mut self, run: RunStages) {
        self.this_frame.steps = self.this_frame.steps.saturating_add(run.steps);
        self.this_frame.stages += run.sum;
        self.last_step = Timings { steps: 1, stages: run.last, host: std::mem::take(&mut self.since_last_step) };
    }

    pub fn end_frame(&mut self) {
        self.is_clocked = true;
        self.last_frame = std::mem::take(&mut self.this_frame);
    }

    /// For a host that only ever starts and completes steps.
    pub fn end_unclocked_frame(&mut self) {
        if !self.is_clocked {
            self.last_frame = std::mem::take(&mut self.this_frame);
        }
    }
}
