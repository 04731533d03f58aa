//! The instant that is drawn: the clock's present, less a steady delay.

use super::clock::Clock;
use super::easing::{Easing, worn_down};
use crate::api::SyncMode;
use crate::base::{Image, Ticks};

/// The frames over which the peak frame time is taken.
const RECENT_FRAMES: usize = 64;
/// The delay, and with it the history of poses, is at most this many steps.
const MAX_DELAY_STEPS: Ticks = 256;
/// The delay grows by at most 3% of the time that passes and shrinks by 0.5%; drawn speed is off by as much.
const RISE_DIVISOR: Ticks = 33;
const FALL_DIVISOR: Ticks = 200;

#[derive(Clone, Image)]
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
    /// How far extrapolation runs ahead of the present, which a change of step length can set back.
    overrun: Ticks,
    /// The present and the frames' time at the last `pace`.
    paced_at: Ticks,
    frame_time: Ticks,
    /// How far each recent frame took the present, newest first.
    frames: [Ticks; RECENT_FRAMES],
    /// The delay that those frames call for.
    goal: Ticks,
    easing: Easing,
}

impl Display {
    pub fn new() -> Self {
        Self {
            shown: 0,
            wanted: 0,
            delay: 0,
            reserve: 0,
            present: 0,
            overrun: 0,
            paced_at: 0,
            frame_time: 0,
            frames: [0; RECENT_FRAMES],
            goal: 0,
            easing: Easing::default(),
        }
    }

    /// For a loaded solver, which goes on with the delay that it had.
    pub fn resume(&mut self, clock: &Clock, mode: SyncMode, shown: Ticks) {
        (self.shown, self.wanted, self.frame_time) = (shown, shown, clock.frame_time());
        (self.present, self.paced_at, self.goal) = (clock.present(), clock.present(), self.needed_delay(clock, mode));
        self.reserve = (-clock.borrowed()).max(0);
        self.delay = (self.present - self.reserve - shown).clamp(clock.step(), MAX_DELAY_STEPS * clock.step());
        self.easing.end(clock, mode);
    }

    /// Follows the clock at the start of a frame or of steps, adapting the delay to the time that has passed.
    pub fn pace(&mut self, clock: &Clock, mode: SyncMode) {
        let (elapsed, fed) = (clock.present() - self.paced_at, clock.frame_time() - self.frame_time);
        (self.paced_at, self.frame_time) = (clock.present(), clock.frame_time());
        if elapsed > 0 {
            self.frames.rotate_right(1);
            self.frames[0] = elapsed;
        }
        if self.is_easing(clock, mode) {
            // Under overload, drawing slows down with the steps.
            self.ease(clock, mode, fed.min(elapsed.max(clock.due_time())));
        } else if elapsed > 0 {
            self.easing.end(clock, mode);
            self.adapt(clock, mode, elapsed);
        }
    }

    /// Before anything has been drawn moving, the delay can be set at once.
    fn is_easing(&self, clock: &Clock, mode: SyncMode) -> bool {
        self.shown > 0 && self.easing.is_on(clock, mode)
    }

    fn ease(&mut self, clock: &Clock, mode: SyncMode, frame: Ticks) {
        if frame <= 0 {
            return;
        }
        self.overrun = worn_down(self.present + self.overrun + frame - clock.present(), frame);
        (self.present, self.goal) = (clock.present(), self.needed_delay(clock, mode));
        self.reserve = self.needed_reserve(clock).max(-clock.borrowed());
        let undelayed = self.present - self.reserve;
        let eased = self.easing.advance(clock, mode, self.shown, frame, undelayed - self.goal);
        self.wanted = eased.max(undelayed - MAX_DELAY_STEPS * clock.step());
        self.delay = undelayed - self.wanted;
    }

    fn adapt(&mut self, clock: &Clock, mode: SyncMode, elapsed: Ticks) {
        let (rise, fall) = (elapsed / RISE_DIVISOR, elapsed / FALL_DIVISOR);
        (self.goal, self.overrun) = (self.needed_delay(clock, mode), worn_down(self.overrun, elapsed));
        self.delay = if mode == SyncMode::Asynchronous && self.shown > 0 {
            self.goal.clamp(self.delay - fall, self.delay + rise)
        } else {
            self.goal
        };
        let reserve = self.needed_reserve(clock).clamp(self.reserve - fall, self.reserve + fall);
        self.reserve = reserve.max(-clock.borrowed());
        self.aim(clock);
    }

    fn needed_delay(&self, clock: &Clock, mode: SyncMode) -> Ticks {
        let running = if mode == SyncMode::Asynchronous { self.longest_run(clock) } else { 0 };
        (clock.step() + running).min(MAX_DELAY_STEPS * clock.step())
    }

    /// Once steadying has held any time back, there is room for the most that it can: half a step.
    fn needed_reserve(&self, clock: &Clock) -> Ticks {
        if clock.pacing.steady_steps && self.reserve > 0 { clock.step() / 2 } else { 0 }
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
    pub fn skip_to(&mut self, clock: &Clock, mode: SyncMode) {
        self.overrun = (self.present + self.overrun - clock.present()).max(0);
        (self.paced_at, self.present) = (clock.present(), clock.present());
        if !self.is_easing(clock, mode) {
            self.aim(clock);
        }
    }

    fn aim(&mut self, clock: &Clock) {
        self.present = clock.present();
        self.wanted = self.present - self.reserve - self.delay.max(clock.step());
    }

    /// Stays at the shown instant until time passes again.
    pub fn hold(&mut self) {
        self.wanted = self.shown;
    }

    /// At the end of a frame whose steps are still running. If drawing has run out of completed steps, the delay
    /// grows at once, so that the next frame does not leap to make that up.
    pub fn absorb_shortfall(&mut self, clock: &Clock, mode: SyncMode) {
        if self.wanted > clock.completed() && self.delay < self.goal && !self.is_easing(clock, mode) {
            self.delay = (self.present - self.reserve - clock.completed()).min(self.goal);
            self.aim(clock);
        }
    }

    /// Whether the delay has yet to grow to cover the running steps, so that drawing needs them now.
    pub fn awaits_steps(&self, clock: &Clock) -> bool {
        self.easing.may_wait() && self.wanted > clock.completed()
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
        (self.present - clock.completed() + self.overrun)
            .clamp(-clock.borrowed().max(0), 2 * self.delay.max(clock.step()))
    }

    /// How much later the shown instant will be once the steps due are complete.
    pub fn owed(&self) -> Ticks {
        self.wanted - self.shown
    }
}
