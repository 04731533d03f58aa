//! Time as integers, so that no sum drifts.

use super::image::Image;

pub(crate) type Ticks = i128;

/// A million ticks to the flick (1/705,600,000 s), which divides the period of every common display rate.
const TICKS_PER_SECOND: f64 = 705_600_000e6;

pub(crate) fn to_ticks(seconds: f64) -> Ticks {
    (seconds * TICKS_PER_SECOND).round() as Ticks
}

pub(crate) fn to_seconds(ticks: Ticks) -> f64 {
    ticks as f64 / TICKS_PER_SECOND
}

/// A stretch of *fed* time: scaled frame times added up, including what was later dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Image)]
pub(crate) struct Interval {
    pub start: Ticks,
    pub end: Ticks,
}

impl Interval {
    pub fn length(&self) -> Ticks {
        self.end - self.start
    }

    pub fn overlap(&self, other: &Self) -> Ticks {
        (self.end.min(other.end) - self.start.max(other.start)).max(0)
    }
}

/// The time that a frame's inputs belong to. The two differ only when the step count is steadied.
#[derive(Clone, Copy, Default, Image)]
pub(crate) struct Frame {
    pub forces: Interval,
    pub poses: Interval,
}

/// The clock, as a kinematic phase reads it.
#[derive(Clone, Copy, Default, Image)]
pub(crate) struct Now {
    /// Simulated time, at the present and at the last completed step.
    pub present: Ticks,
    pub completed: Ticks,
    /// The fed time that the host's poses belong to.
    pub posed: Ticks,
    pub step: Ticks,
}

/// A step, as the clock hands it out.
#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Step {
    /// The first is 1.
    pub number: u64,
    pub fed: Interval,
    /// Simulated time at the step's end.
    pub end_seconds: f64,
}

impl Step {
    pub fn seconds(&self) -> f64 {
        to_seconds(self.fed.length())
    }
}
