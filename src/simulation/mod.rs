//! The workers' half: the step and its stages.

use crate::exchange::{Commands, Results, ZoneMarker};
use crate::jobs::Team;
use crate::math::SimdLevel;

mod solver;

/// Everything that the steps work on. A clone is a snapshot.
#[derive(Clone)]
pub(crate) struct Simulation {}

impl Simulation {
    pub fn new(level: SimdLevel) -> Self {
        Self {}
    }

    /// Applies the writes, runs the steps (at least one) and leaves `commands` empty.
    pub fn run(&mut self, team: &Team, commands: &mut Commands, results: &mut Results, zones: ZoneMarker) {}
}
