//! Times the stages of a step, and names them to the host's profiler.

use crate::exchange::{StepTimes, ZoneMarker};
use crate::jobs::Team;
use std::ffi::CStr;
use std::time::Instant;

/// Each stage's time runs from the end of the one before, so that the stages add up to the whole.
pub(super) struct Stopwatch<'a> {
    zones: ZoneMarker<'a>,
    last: Instant,
    times: StepTimes,
}

impl<'a> Stopwatch<'a> {
    pub fn start(zones: ZoneMarker<'a>) -> Self {
        Self { zones, last: Instant::now(), times: StepTimes::default() }
    }

    pub fn collision(&mut self, name: &'static CStr, stage: impl FnOnce()) {
        self.times.collision += self.time(name, stage).0;
    }

    pub fn integration(&mut self, name: &'static CStr, stage: impl FnOnce()) {
        self.times.integration += self.time(name, stage).0;
    }

    pub fn cloth(&mut self, name: &'static CStr, stage: impl FnOnce()) {
        self.times.cloth += self.time(name, stage).0;
    }

    pub fn other(&mut self, name: &'static CStr, stage: impl FnOnce()) {
        self.times.other += self.time(name, stage).0;
    }

    /// The solver mixes response and integration; `stage` gives the share that was integration.
    pub fn solve(&mut self, name: &'static CStr, stage: impl FnOnce() -> f64) {
        let (seconds, share) = self.time(name, stage);
        self.times.integration += seconds * share;
        self.times.response += seconds * (1.0 - share);
    }

    /// The times since the last call.
    pub fn take(&mut self, team: &Team) -> StepTimes {
        (self.times.parallel_loops, self.times.parallel) = team.take_sharing();
        self.times.other += self.lap();
        std::mem::take(&mut self.times)
    }

    fn time<T>(&mut self, name: &'static CStr, stage: impl FnOnce() -> T) -> (f64, T) {
        (self.zones)(name, true);
        let value = stage();
        (self.zones)(name, false);
        (self.lap(), value)
    }

    fn lap(&mut self) -> f64 {
        let started = std::mem::replace(&mut self.last, Instant::now());
        (self.last - started).as_secs_f64()
    }
}
