//! A run of steps. This is the one place where the host's side holds the simulation.
//!
//! The simulation moves to the workers together with its commands, and comes back with its results. So ownership, and
//! not a lock, keeps the host's thread away from it while steps run.

use super::budget::{RunTimes, WallClock};
use super::profile::Zones;
use crate::base::{BodyIndex, Image, ImageWriter, Journalled, Order, boxed};
use crate::exchange::{Commands, ContactMark, Prospect, Results};
use crate::jobs::Team;
use crate::math::SimdLevel;
use crate::simulation::Simulation;

/// What moves to the workers at `start` and back at `complete`.
pub(super) struct Work {
    simulation: Simulation,
    pub commands: Commands,
    pub results: Results,
    wall_clock: WallClock,
    pub zones: Zones,
    pub times: RunTimes,
}

impl Work {
    pub fn new(simd_level: SimdLevel, wall_clock: WallClock) -> Self {
        Self {
            simulation: Simulation::new(simd_level),
            commands: Commands::default(),
            results: Results::default(),
            wall_clock,
            zones: Zones::default(),
            times: RunTimes::default(),
        }
    }

    pub fn run(&mut self, team: &Team) {
        self.times.began = self.wall_clock.now();
        self.zones.mark(c"simulation", true);
        self.simulation.run(team, &mut self.commands, &mut self.results, &|name, begins| self.zones.mark(name, begins));
        self.zones.mark(c"simulation", false);
        self.times.ended = self.wall_clock.now();
    }

    /// Applies commands that have no steps, ahead of a step of `next_step_seconds`.
    pub fn take_writes_early(&mut self, next_step_seconds: f64) {
        self.simulation.take_writes_early(&mut self.commands, next_step_seconds);
    }

    /// What a step of `seconds` would begin with after these writes.
    #[inline(never)]
    pub fn foresee(&self, commands: Commands, seconds: f64) -> Prospect {
        self.simulation.clone().foresee(commands, seconds)
    }

    pub fn mark_contacts(&self, includes_asleep: bool, marks: &mut Vec<ContactMark>) {
        self.simulation.mark_contacts(includes_asleep, marks);
    }

    pub fn still_seconds(&self, body: BodyIndex) -> f32 {
        self.simulation.still_seconds(body)
    }

    /// About what a copy holds, with the tables.
    pub fn kept_bytes(&self) -> usize {
        self.simulation.kept_bytes()
    }

    pub fn save(&self) -> Checkpoint {
        Checkpoint(boxed(|| self.simulation.clone()))
    }

    /// `save`, into memory that is already there.
    pub fn save_over(&self, checkpoint: &mut Checkpoint) {
        Simulation::clone_from(&mut checkpoint.0, &self.simulation);
    }

    pub fn put_image(&self, writer: &mut ImageWriter) {
        self.simulation.put(writer);
    }

    /// `loaded` was read from an image.
    #[inline(never)]
    pub fn adopt(&mut self, loaded: Checkpoint) {
        self.simulation.adopt(*loaded.0);
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.simulation.clone_from(&checkpoint.0);
    }
}

impl Journalled for Work {
    fn obey(&mut self, order: Order) {
        self.simulation.obey(order);
    }
}

/// The workers' half of a snapshot.
#[derive(Image)]
pub(super) struct Checkpoint(Box<Simulation>);

impl Checkpoint {
    pub fn heap_bytes(&self) -> usize {
        size_of::<Simulation>() + self.0.kept_bytes()
    }
}
