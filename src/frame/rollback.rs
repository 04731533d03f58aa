//! The frame-loop calls that take and restore snapshots. Both first complete any steps that are running.

use super::frame_loop::FrameLoop;
use super::snapshot::Snapshot;
use crate::base::{Error, Result};

impl FrameLoop<'_> {
    pub fn take_snapshot(&mut self) -> Result<Snapshot> {
        self.complete()?;
        let (state, mut home) = (self.solver.read(), self.solver.home.lock());
        Ok(Snapshot::take(&state, home.work(), &self.solver.spares))
    }

    pub fn restore_snapshot(&mut self, snapshot: &Snapshot) -> Result<()> {
        if !snapshot.belongs_with(&self.solver.spares) {
            return Err(Error::argument("`snapshot` was taken from another solver"));
        }
        self.complete()?;
        let state = &mut *self.state();
        snapshot.restore(state, self.solver.home.lock().work());
        state.scene.drawing.mark_all_moved(&state.scene.store);
        self.solver.log.lock().reset(state);
        Ok(())
    }
}
