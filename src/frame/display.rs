//! The instant that is drawn: the clock's present, less a steady delay.

use super::clock::Clock;
use crate::api::SyncMode;
use crate::base::Ticks;

/// The frames over which the peak frame time is taken.
const RECENT_FRAMES: usize = 64;
/// The delay, and with it the history of poses, is at most this many steps.
const MAX_DELAY_STEPS: Ticks = 256;
/// The delay grows by at most 3% of the time that passes and shrinks by 0.5%; drawn speed is off by as much.
const RISE_DIVISOR: Ticks = 33;
const FALL_DIVISOR: Ticks = 200;

#[derive(Clone)]
pub(crate) struct Display {
    /// Never goes back, and never passes the last completed step.
    shown: Ticks,
    /// What would be shown if every step were complete.
    wanted: Ticks,
    delay: Ticks,
    /// Further delay, which covers the time that steadying holds back from the steps.
    reserve: Ticks,
    /// The present that `wanted` was worked out for.
    present: Ticks,
    /// The present at the last `pace`.
    paced_at: Ticks,
    /// How far each recent frame took the present, newest first.
    frames: [Ticks; RECENT_FRAMES],
    /// The delay that those frames call for.
    goal: Ticks,
}

impl Display {
    pub fn new() -> Self {
        Self { shown: 0, wanted: 0, delay: 0, reserve: 0, present: 0, paced_at: 0, frames: [0; RECENT_FRAMES], goal: 0 }
    }

    /// Follows the clock at the start of a frame or of steps, adapting the delay to the time that has passed.
    pub fn pace(&mut self, clock: &Clock, mode: SyncMode) {
        let (step, elapsed) = (clock.step(), clock.present() - self.paced_at);
        self.paced_at += elapsed;
        if elapsed <= 0 {
            return;
        }
        self.frames.rotate_right(1);
        self.frames[0] = elapsed;
        let is_asynchronous = mode == SyncMode::Asynchronous;
        self.goal = if is_asynchronous { (step + self.longest_run(clock)).min(MAX_DELAY_STEPS * step) } else { step };
        self.delay = if is_asynchronous && self.shown > 0 {
            let adapted = self.goal.clamp(self.delay - elapsed / FALL_DIVISOR, self.delay + elapsed / RISE_DIVISOR);
            adapted.min(MAX_DELAY_STEPS * step)
        } else {
            self.goal
        };
        self.adapt_reserve(clock, elapsed);
        self.aim(clock);
    }

    /// Once steadying has held any time back, makes room for the most that it can: half a step.
    fn adapt_reserve(&mut self, clock: &Clock, elapsed: Ticks) {
        let goal = if clock.pacing.steady_steps && self.reserve > 0 { clock.step() / 2 } else { 0 };
        let change = elapsed / FALL_DIVISOR;
        self.reserve = goal.clamp(self.reserve - change, self.reserve + change).max(-clock.borrowed());
    }

    /// How much time asynchronous steps can be running for. A frame with no step completes nothing, so where there
    /// are such frames, a whole run is still out when nearly another step's time has passed.
    fn longest_run(&self, clock: &Clock) -> Ticks {
        let (step, peak) = (clock.step(), self.peak());
        // Steadying gives a step to a frame that is nearly long enough.
        let enough = if clock.pacing.steady_steps { step - step / 4 } else { step };
        let has_stepless_frames = self.frames.iter().any(|frame| (1..enough).contains(frame));
        if has_stepless_frames { (peak + step - 1) / step * step } else { peak.max(step) }
    }

    /// The longest recent frame, unless it was a lone hitch, which should not add latency for seconds.
    fn peak(&self) -> Ticks {
        let (longest, second) = self.frames.iter().fold((0, 0), |(longest, second): (Ticks, Ticks), &frame| {
            (longest.max(frame), second.max(frame.min(longest)))
        });
        if second > 0 && 2 * longest > 3 * second { second } else { longest }
    }

    /// Follows the clock over steps that were caught up between frames, which say nothing of frame times.
    pub fn skip_to(&mut self, clock: &Clock) {
        self.paced_at = clock.present();
        self.aim(clock);
    }

    fn aim(&mut self, clock: &Clock) {
        self.present = clock.present();
        self.wanted = self.present - self.reserve - self.delay.max(clock.step());
    }

    /// Shows the last completed step, until the delay has passed it.
    pub fn jump_to_completed(&mut self, clock: &Clock) {
        (self.shown, self.wanted) = (clock.completed(), clock.completed());
    }

    /// Stays at the shown instant until time passes again.
    pub fn hold(&mut self) {
        self.wanted = self.shown;
    }

    /// At the end of a frame whose steps are still running. If drawing has run out of completed steps, the delay
    /// grows at once, so that the next frame does not leap to make that up.
    pub fn absorb_shortfall(&mut self, clock: &Clock) {
        if self.wanted > clock.completed() && self.delay < self.goal {
            self.delay = (self.present - self.reserve - clock.completed()).min(self.goal);
            self.aim(clock);
        }
    }

    /// Moves the shown instant as far as the completed steps allow.
    pub fn update(&mut self, clock: &Clock) {
        self.shown = self.shown.max(self.wanted.min(clock.completed()));
    }

    pub fn shown(&self) -> Ticks {
        self.shown
    }

    /// From the last completed step to the present, for extrapolation. It is negative if steadying ran a step early.
    pub fn ahead(&self, clock: &Clock) -> Ticks {
        (self.present - clock.completed()).clamp(-clock.borrowed().max(0), 2 * self.delay.max(clock.step()))
    }

    /// How much later the shown instant will be once the steps due are complete.
    pub fn owed(&self) -> Ticks {
        self.wanted - self.shown
    }
}
