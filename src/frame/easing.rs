//! Takes the shown instant from one delay to another, after a change of step length or of sync mode.
//!
//! Meanwhile it goes by the frames' own time, and not by the present, which leaps when a long leftover turns into more
//! short steps than a frame may run.

use super::clock::Clock;
use crate::api::SyncMode;
use crate::base::{Image, Ticks, to_seconds};

/// Drawn speed is off by the share that would close the gap in this many seconds.
const CLOSING_SECONDS: f64 = 1.0;
/// With a smaller least share the old delay lingers, and a greater most share looks like a fault.
const LEAST_SHARE: f64 = 0.1;
const MOST_SHARE: f64 = 0.5;

#[derive(Clone, Default, Image)]
pub(super) struct Easing {
    /// As of the last frame in which time passed.
    step: Ticks,
    mode: Option<SyncMode>,
    is_step_new: bool,
    is_on: bool,
}

impl Easing {
    /// Whether the shown instant is on its way to a new delay, or is about to be.
    pub fn is_on(&self, clock: &Clock, mode: SyncMode) -> bool {
        self.is_on || (self.step, self.mode) != (clock.step(), Some(mode))
    }

    /// Whether to wait for steps that drawing needs. A host that sets the step in every frame is never made to.
    pub fn may_wait(&self) -> bool {
        self.is_on && !self.is_step_new
    }

    /// Takes the present settings as those that the delay is right for.
    pub fn end(&mut self, clock: &Clock, mode: SyncMode) {
        *self = Self { step: clock.step(), mode: Some(mode), ..Self::default() };
    }

    /// The instant to show, `frame` after `shown`. The new delay would show `goal`.
    pub fn advance(&mut self, clock: &Clock, mode: SyncMode, shown: Ticks, frame: Ticks, goal: Ticks) -> Ticks {
        let eased = goal + worn_down(shown + frame - goal, frame);
        // What this frame's steps leave to be shown must last until another step is due.
        let wait = if clock.has_missed_steps() { 0 } else { clock.step() - clock.leftover() };
        let lasting = shown + ((clock.end_of_due() - shown) as f64 * frame as f64 / (frame + wait) as f64) as Ticks;
        let next = eased.min(lasting.max(goal));
        // The present leaps again when missed steps are run.
        let is_on = next != goal || clock.has_missed_steps();
        *self = Self { step: clock.step(), mode: Some(mode), is_step_new: self.step != clock.step(), is_on };
        next
    }
}

/// What is left of a `gap` in time after `frame`.
pub(super) fn worn_down(gap: Ticks, frame: Ticks) -> Ticks {
    let share = (to_seconds(gap.abs()) / CLOSING_SECONDS).clamp(LEAST_SHARE, MOST_SHARE);
    let most = (frame as f64 * share) as Ticks;
    gap - gap.clamp(-most, most)
}
