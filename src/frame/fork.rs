//! What a forked child has of its parent's solver. It has the memory, but of the threads only the one that forked.

use crate::base::{Error, Result};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Default)]
pub(crate) struct Inheritance {
    /// A thread that is gone held a lock, so the host's half may be half written.
    lacks_state: AtomicBool,
    /// Steps were running, or a thread was in a frame-loop call.
    lacks_frames: AtomicBool,
}

impl Inheritance {
    pub(super) fn note(&self, has_state: bool, has_frames: bool) {
        self.lacks_state.fetch_or(!has_state, Relaxed);
        self.lacks_frames.fetch_or(!(has_state && has_frames), Relaxed);
    }

    /// If not, the solver cannot even be dropped.
    pub fn is_whole(&self) -> bool {
        !self.lacks_frames.load(Relaxed)
    }

    #[inline]
    pub(super) fn check_state(&self) -> Result<()> {
        if self.lacks_state.load(Relaxed) {
            return Err(Error::state("`solver` was in a call when this process was forked, and can only be destroyed"));
        }
        Ok(())
    }

    pub fn check_frames(&self) -> Result<()> {
        if !self.is_whole() {
            return Err(Error::state("`solver` was stepping when this process was forked, and cannot step here"));
        }
        Ok(())
    }
}
