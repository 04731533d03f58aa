//! The clock. A *moment* is counted from the start of the next step, in fed time, and may be negative.

use super::value::maps;
use crate::base::{Error, Interval, Result as Checked, Ticks};

maps! {
    struct SavedClock {
        ;
        completed_steps: u64,
        /// As in `TactusTimeInfo`.
        simulation_time: Ticks,
        display_time: Ticks,
        dropped_time: Ticks,
        /// Without what is borrowed.
        forgiven_time: Ticks,
        /// By `steady_steps`.
        borrowed_time: Ticks,
        /// The missed steps and the leftover.
        waiting_time: Ticks,
        /// Of the waiting steps: those that this frame is to run.
        due_steps: u32,
        last_step_seconds: f32,
        /// What the forces and the poses of the last frame that was closed belong to.
        force_frame: SavedInterval,
        pose_frame: SavedInterval,
        /// Closing it again replaces those.
        is_frame_open: bool,
        /// The last frame in which time passed, and the last that was a stall.
        last_frame: SavedInterval,
        stall: Option<SavedInterval>,
        /// As the last kinematic phase saw them: two simulated times, and the moment of the host's poses.
        phase_present_time: Ticks,
        phase_simulation_time: Ticks,
        phase_moment: Ticks,
    }

    /// Two moments.
    struct SavedInterval {
        ;
        start: Ticks,
        end: Ticks,
    }
}

impl SavedInterval {
    /// `epoch` is the fed time at which the next step starts.
    pub fn of(Interval { start, end }: Interval, epoch: Ticks) -> Self {
        Self { start: start - epoch, end: end - epoch }
    }

    pub fn checked(&self, epoch: Ticks) -> Checked<Interval> {
        if self.end < self.start {
            return Err(Error::argument("a frame ends before it starts"));
        }
        Ok(Interval { start: self.start + epoch, end: self.end + epoch })
    }
}
