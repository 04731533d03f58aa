//! The frame-loop calls that take and restore snapshots. For both, no step may be running.

use super::frame_loop::FrameLoop;
use super::snapshot::Snapshot;
use crate::base::{Error, Result};

impl FrameLoop<'_> {
    pub fn take_snapshot(&mut self) -> Snapshot {
        let (mut state, mut home) = (self.solver.drain(), self.solver.home.lock());
        Snapshot::take(&mut state, home.work(), &self.solver.timeline)
    }

    pub fn check_snapshot(&self, snapshot: &Snapshot) -> Result<()> {
        if !snapshot.belongs_with(&self.solver.timeline) {
            return Err(Error::argument("`snapshot` was taken from another solver"));
        }
        Ok(())
    }

    pub fn restore_snapshot(&mut self, snapshot: &Snapshot) {
        let state = &mut *self.state();
        snapshot.restore(state, self.solver.home.lock().work(), &mut self.solver.timeline.lock());
        self.solver.log.lock().reset(state);
    }
}
