//! Describes the clock for saving, while no step runs, and sets a new one by that.

use super::Clock;
use crate::base::limits::{MAX_STEP_SECONDS, MAX_STEPS_PER_CALL, MIN_STEP_SECONDS};
use crate::base::{Flaw, Frame, Result, Ticks, ensure, to_ticks};
use crate::saved::world::{SavedClock, SavedInterval, require};

/// Millions of years of them, and far from where counting on would overflow.
const MOST_STEPS: u64 = 1 << 56;

impl Clock {
    /// The fed time at which the next step starts. Saved moments are counted from it.
    pub fn epoch(&self) -> Ticks {
        self.cursor
    }

    pub fn describe(&self, display_time: Ticks) -> SavedClock {
        SavedClock {
            completed_steps: self.completed_steps,
            simulation_time: self.completed,
            display_time,
            dropped_time: self.dropped,
            forgiven_time: self.forgiven,
            borrowed_time: self.borrowed,
            waiting_time: self.fed - self.cursor,
            due_steps: self.due,
            force_frame: SavedInterval::of(self.frame.forces, self.cursor),
            pose_frame: SavedInterval::of(self.frame.poses, self.cursor),
            is_frame_open: self.is_frame_open,
            ..SavedClock::default()
        }
    }

    /// One that was read from an image must be one that could have been rebuilt.
    pub(super) fn audit(&self) -> std::result::Result<(), Flaw> {
        let mut rebuilt = self.clone();
        let is_sound = rebuilt.rebuild(&self.describe(0)).is_ok();
        let agrees = (rebuilt.cursor, rebuilt.started_steps) == (self.cursor, self.started_steps);
        ensure(is_sound && agrees, "the clock contradicts itself")
    }

    pub fn rebuild(&mut self, saved: &SavedClock) -> Result<()> {
        let SavedClock { completed_steps, simulation_time: completed, dropped_time: dropped, waiting_time, .. } =
            *saved;
        let [shortest, longest] = [MIN_STEP_SECONDS, MAX_STEP_SECONDS].map(to_ticks);
        let steps = Ticks::from(completed_steps.min(MOST_STEPS));
        let is_sound = completed_steps <= MOST_STEPS
            && (steps * shortest..=steps * longest).contains(&completed)
            && (0..=completed).contains(&saved.display_time)
            && dropped.min(saved.forgiven_time).min(waiting_time) >= 0
            && saved.borrowed_time.abs() <= longest
            && saved.due_steps <= MAX_STEPS_PER_CALL;
        require(is_sound, "the `clock` contradicts itself")?;
        let cursor = completed + dropped;
        *self = Self {
            pacing: self.pacing,
            fed: cursor + waiting_time,
            cursor,
            dropped,
            forgiven: saved.forgiven_time,
            borrowed: saved.borrowed_time,
            due: saved.due_steps,
            started_steps: completed_steps,
            completed_steps,
            completed,
            frame: Frame { forces: saved.force_frame.checked(cursor)?, poses: saved.pose_frame.checked(cursor)? },
            is_frame_open: saved.is_frame_open,
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::TactusSolverDef;
    use crate::api::record::Plain;

    /// It would owe a negative number of steps, which as a count is four thousand million.
    #[test]
    fn a_clock_that_was_fed_less_than_it_has_stepped_is_refused() {
        let mut clock = Clock::new(TactusSolverDef::DEFAULT.checked("def").unwrap().pacing);
        assert!(clock.audit().is_ok());
        clock.fed -= 2 * clock.step();
        assert!(clock.audit().is_err());
    }
}
