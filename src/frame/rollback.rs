//! The frame-loop calls that take and restore snapshots. Both first complete any steps that are running.

use super::frame_loop::FrameLoop;
use super::snapshot::Snapshot;
use crate::base::{Error, Result};

impl FrameLoop<'_> {
    pub fn take_snapshot(&mut self) -> Result<Snapshot> {
        self.complete()?;
        let (mut state, mut home) = (self.solver.drain(), self.solver.home.lock());
        Ok(Snapshot::take(&mut state, home.work(), &self.solver.timeline))
    }

    pub fn restore_snapshot(&mut self, snapshot: &Snapshot) -> Result<()> {
        if !snapshot.belongs_with(&self.solver.timeline) {
            return Err(Error::argument("`snapshot` was taken from another solver"));
        }
        self.complete()?;
        let state = &mut *self.state();
        snapshot.restore(state, self.solver.home.lock().work(), &mut self.solver.timeline.lock());
        self.solver.log.lock().reset(state);
        Ok(())
    }
}
