//! Notices a *stall*: a frame so long that the two poses at its ends do not tell how a platform moved within it.
//!
//! The platform's velocity then seems to change at a stroke, at either end, which would throw its cargo off. So a path
//! that was posed in frames jumps at such a *discontinuity*, as it does over dropped time, and takes its cargo along.

use crate::base::{Image, Interval, Ticks, to_ticks};

/// A stall lasts over `STALL_SECONDS`, and over `STALL_RATIO` times as long as the frame before.
const STALL_SECONDS: f64 = 0.1;
const STALL_RATIO: Ticks = 3;

#[derive(Clone, Copy, Default, Image)]
pub(super) struct Stalls {
    /// The last one in which time passed.
    pub last_frame: Interval,
    /// The start and the end of the latest stall.
    pub(super) discontinuities: Option<[Ticks; 2]>,
}

impl Stalls {
    pub fn note_frame(&mut self, frame: Interval) {
        if frame.length() > 0 && frame != self.last_frame {
            let before = std::mem::replace(&mut self.last_frame, frame).length();
            if before > 0 && frame.length() > to_ticks(STALL_SECONDS).max(STALL_RATIO * before) {
                self.discontinuities = Some([frame.start, frame.end]);
            }
        }
    }

    pub fn discontinuity_in(&self, step: Interval) -> Option<Ticks> {
        self.discontinuities?.into_iter().rfind(|time| (step.start..step.end).contains(time))
    }

    pub fn is_discontinuity(&self, time: Ticks) -> bool {
        self.discontinuities.is_some_and(|times| times.contains(&time))
    }
}
