//! Turns frame times into steps, and accounts for all of the time.
//!
//! Fed time is a line. The steps started so far, and the time dropped, cover it up to `cursor`; from there to `fed`
//! lie the whole steps that wait and the leftover. Dropping always takes the oldest waiting time.

mod saving;

use crate::api::Pacing;
use crate::base::{Frame, Image, Interval, Now, Step, Ticks, to_seconds, to_ticks};
use crate::math::Real;

/// A step runs when less than this is missing.
const FORGIVEN_SECONDS: f64 = 1e-6;
/// Steadying pays its debt back by at most this part of a frame's time.
const REPAYMENT_DIVISOR: Ticks = 200;

#[derive(Clone, Image)]
#[audited]
pub(crate) struct Clock {
    pub pacing: Pacing,
    /// Scaled frame times, plus what was forgiven or borrowed.
    fed: Ticks,
    cursor: Ticks,
    dropped: Ticks,
    forgiven: Ticks,
    /// What steadying has borrowed from later frames; negative if it has held time back.
    borrowed: Ticks,
    /// Waiting steps that this frame is to run.
    due: u32,
    started_steps: u64,
    completed_steps: u64,
    completed: Ticks,
    /// The last frame that was closed.
    frame: Frame,
    /// No new frame has begun and no step started since, so stamping again replaces that frame's stamps.
    is_frame_open: bool,
}

impl Clock {
    pub fn new(pacing: Pacing) -> Self {
        Self {
            pacing,
            fed: 0,
            cursor: 0,
            dropped: 0,
            forgiven: 0,
            borrowed: 0,
            due: 0,
            started_steps: 0,
            completed_steps: 0,
            completed: 0,
            frame: Frame::default(),
            is_frame_open: false,
        }
    }

    /// Feeds a frame's time and returns the steps due. `affordable` is how many the budget allows.
    pub fn advance(&mut self, frame_seconds: f64, affordable: u32) -> u32 {
        let Pacing { time_scale, max_frame_seconds, .. } = self.pacing;
        (self.due, self.is_frame_open) = (0, false);
        if self.is_paused() {
            return 0;
        }
        let kept_seconds = if max_frame_seconds > 0.0 { frame_seconds.fmin(max_frame_seconds) } else { frame_seconds };
        let (elapsed, kept) = (to_ticks(frame_seconds * time_scale), to_ticks(kept_seconds * time_scale));
        let waiting_before = self.waiting_steps();
        self.fed += elapsed;
        self.drop_oldest(elapsed - kept);
        if kept > 0 {
            self.steady(kept, waiting_before);
            self.forgive();
        }
        let most = self.pacing.max_steps_per_frame.min(affordable.max(1));
        self.due = self.waiting_steps().min(most.into()) as u32;
        let young_steps = to_ticks(self.pacing.missed_step_lifetime + FORGIVEN_SECONDS) / self.step();
        self.drop_oldest((self.waiting_steps() - Ticks::from(self.due) - young_steps).max(0) * self.step());
        self.due
    }

    fn drop_oldest(&mut self, time: Ticks) {
        self.cursor += time;
        self.dropped += time;
    }

    fn forgive(&mut self) {
        let shortfall = self.step() - self.leftover();
        if shortfall < to_ticks(FORGIVEN_SECONDS) {
            self.fed += shortfall;
            self.forgiven += shortfall;
        }
    }

    /// When a frame lasts about a whole number of steps, borrows or holds back a little time so that it runs that
    /// number. The debt stays under half a step and is paid back slowly, so there is no drift.
    fn steady(&mut self, elapsed: Ticks, waiting_before: Ticks) {
        let step = self.step();
        let repayment = self.borrowed.clamp(-elapsed / REPAYMENT_DIVISOR, elapsed / REPAYMENT_DIVISOR);
        self.borrow(-repayment);
        let expected = (elapsed + step / 2) / step;
        if self.pacing.steady_steps && expected > 0 && (elapsed - expected * step).abs() <= step / 4 {
            let (waiting, least) = (self.fed - self.cursor, (waiting_before + expected) * step);
            let loan = waiting.clamp(least, least + step - to_ticks(2.0 * FORGIVEN_SECONDS)) - waiting;
            if (self.borrowed + loan).abs() <= step / 2 {
                self.borrow(loan);
            }
        }
    }

    fn borrow(&mut self, time: Ticks) {
        self.fed += time;
        self.borrowed += time;
    }

    pub fn set_leftover(&mut self, seconds: f64) {
        self.fed += to_ticks(seconds).min(self.step() - 1) - self.leftover();
        self.is_frame_open = false;
    }

    /// Makes at least `steps` due, extending the clock by any that are not waiting.
    pub fn commit(&mut self, steps: u32) {
        self.fed += (Ticks::from(steps) - self.waiting_steps()).max(0) * self.step();
        self.due = self.due.max(steps);
    }

    /// The intervals to stamp this frame's poses and forces with. They are empty if no time has passed.
    pub fn close_frame(&mut self) -> Frame {
        let posed = self.posed();
        for (interval, end) in [(&mut self.frame.forces, self.fed), (&mut self.frame.poses, posed)] {
            if end > interval.end {
                *interval = Interval { start: interval.end, end };
            } else if !self.is_frame_open {
                interval.start = interval.end;
            }
        }
        self.is_frame_open = true;
        self.frame
    }

    /// A loan would stretch a frame's motion. Poses keep the host's time, put off by the most that can be owed so that
    /// no step runs past them.
    fn posed(&self) -> Ticks {
        if self.pacing.steady_steps { self.fed - self.borrowed + self.step() / 2 } else { self.fed }
    }

    pub fn now(&self) -> Now {
        Now { present: self.present(), completed: self.completed, posed: self.posed(), step: self.step() }
    }

    /// The step that `start_step` will start.
    pub fn next_step(&self) -> Step {
        let fed = Interval { start: self.cursor, end: self.cursor + self.step() };
        Step { number: self.started_steps + 1, fed, end_seconds: to_seconds(fed.end - self.dropped) }
    }

    pub fn start_step(&mut self) -> Step {
        let step = self.next_step();
        (self.cursor, self.started_steps) = (step.fed.end, step.number);
        (self.due, self.is_frame_open) = (self.due.saturating_sub(1), false);
        step
    }

    /// Completes the oldest `count` of the running steps, each of which is `length` long.
    pub fn complete_steps(&mut self, count: usize, length: Ticks) {
        self.completed_steps += count as u64;
        self.completed += count as Ticks * length;
    }

    pub fn is_paused(&self) -> bool {
        self.pacing.time_scale == 0.0
    }

    pub fn step(&self) -> Ticks {
        to_ticks(self.pacing.step_seconds)
    }

    /// Due and missed.
    pub fn waiting_steps(&self) -> Ticks {
        (self.fed - self.cursor) / self.step()
    }

    /// Whether any waiting step is left out of this frame.
    pub fn has_missed_steps(&self) -> bool {
        self.waiting_steps() > self.due.into()
    }

    /// The time in the steps that this frame has yet to start.
    pub fn due_time(&self) -> Ticks {
        Ticks::from(self.due) * self.step()
    }

    /// The simulated time once this frame's steps are complete.
    pub fn end_of_due(&self) -> Ticks {
        self.cursor - self.dropped + self.due_time()
    }

    /// The frames' times added up, whatever was dropped or borrowed.
    pub fn frame_time(&self) -> Ticks {
        self.fed - self.borrowed
    }

    pub fn leftover(&self) -> Ticks {
        (self.fed - self.cursor) % self.step()
    }

    pub fn target(&self) -> Ticks {
        self.fed - self.dropped
    }

    pub fn borrowed(&self) -> Ticks {
        self.borrowed
    }

    /// The target without steadying's loan, less the steps that this frame will not run.
    pub fn present(&self) -> Ticks {
        self.target() - self.borrowed - (self.waiting_steps() - Ticks::from(self.due)).max(0) * self.step()
    }

    pub fn completed(&self) -> Ticks {
        self.completed
    }

    pub fn completed_steps(&self) -> u64 {
        self.completed_steps
    }

    pub fn dropped(&self) -> Ticks {
        self.dropped
    }

    pub fn forgiven(&self) -> Ticks {
        self.forgiven + self.borrowed
    }
}
