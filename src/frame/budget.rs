//! What steps cost in wall-clock time, and how many a budget pays for.

use crate::math::Real;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

pub(crate) type ReadSeconds = Arc<dyn Fn() -> f64 + Send + Sync>;

/// The system's monotonic clock, or the host's.
#[derive(Clone)]
pub(crate) struct WallClock(pub Option<ReadSeconds>);

impl WallClock {
    pub fn now(&self) -> f64 {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.0.as_ref().map_or_else(|| EPOCH.elapsed().as_secs_f64(), |read| read())
    }
}

/// Wall-clock readings of one run of steps.
#[derive(Clone, Copy, Default)]
pub(super) struct RunTimes {
    pub steps: u32,
    /// The caller is in `start`, hooks included, between these two.
    pub start_entered: f64,
    pub start_left: f64,
    /// Some thread runs the steps between these two.
    pub began: f64,
    pub ended: f64,
    /// The caller is in `complete`, hooks included, between these two.
    pub complete_entered: f64,
    pub complete_left: f64,
    /// Seconds of `complete` that went into publishing for after-step hooks, and running them.
    pub in_hooks: f64,
}

#[derive(Default)]
pub(super) struct Cost {
    /// Seconds; 0 until measured.
    per_step: f64,
    /// The part of that which after-step hooks take. It always holds the caller.
    hooks_per_step: f64,
    /// Seconds for which the last run could go on beside the caller's own work.
    unheld: f64,
}

impl Cost {
    /// The estimate rises at once and falls by halves, since guessing low is what breaks a frame.
    pub fn measure(&mut self, run: &RunTimes) {
        let held = (run.start_left - run.start_entered) + (run.complete_left - run.complete_entered);
        let beside = (run.ended.fmin(run.complete_entered) - run.began.fmax(run.start_left)).fmax(0.0);
        let sample = (held + beside) / f64::from(run.steps);
        // A host's clock may return anything.
        if sample.is_finite() && sample >= 0.0 {
            let in_hooks = (run.in_hooks / f64::from(run.steps)).fmin(sample).fmax(0.0);
            self.per_step = sample.fmax((self.per_step + sample) / 2.0);
            self.hooks_per_step = in_hooks.fmax((self.hooks_per_step + in_hooks) / 2.0);
            self.unheld = if beside > 0.0 { run.complete_entered - run.start_left } else { 0.0 };
        }
    }

    /// How many steps hold the caller for no more than `budget_seconds`. With before-step hooks, only the last runs
    /// beside it.
    pub fn affordable_steps(&self, budget_seconds: f64, has_before_step_hooks: bool) -> u32 {
        if budget_seconds == 0.0 {
            return u32::MAX;
        }
        let unheld = if has_before_step_hooks { self.unheld.fmin(self.per_step) } else { self.unheld };
        self.steps_within(budget_seconds + unheld).min(count_within(budget_seconds, self.hooks_per_step))
    }

    pub fn steps_within(&self, seconds: f64) -> u32 {
        count_within(seconds, self.per_step)
    }
}

fn count_within(seconds: f64, each: f64) -> u32 {
    /// A budget of exactly some number of steps pays for them, whatever the rounding.
    const ROUNDING: f64 = 1e-6;
    (seconds / each + ROUNDING) as u32
}
