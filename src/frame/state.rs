//! What the solver's lock guards: the scene, and the clocks that go with it.

use super::clock::Clock;
use super::display::Display;
use crate::api::{SolverDef, SyncMode, TactusTimeInfo};
use crate::base::{CloneInPlace, Image, boxed, to_seconds};
use crate::scene::Scene;

/// All that the host can read and write. A clone is a snapshot of the host's half.
#[derive(CloneInPlace, Image)]
pub(crate) struct State {
    pub scene: Scene,
    pub clock: Clock,
    pub mode: SyncMode,
    pub(super) display: Display,
}

impl State {
    pub fn new(owner: u16, def: &SolverDef) -> Box<Self> {
        let scene = || Scene::new(owner, def.settings, def.smoothing, def.max_events as usize);
        boxed(|| Self { scene: scene(), clock: Clock::new(def.pacing), mode: def.sync_mode, display: Display::new() })
    }

    /// Takes all of `def` but what is fixed at creation.
    pub fn redefine(&mut self, def: &SolverDef) {
        (self.mode, self.clock.pacing) = (def.sync_mode, def.pacing);
        self.scene.events.set_capacity(def.max_events as usize);
        self.scene.drawing.set_smoothing(def.smoothing);
        self.scene.store.set_settings(def.settings);
    }

    pub fn times(&self) -> TactusTimeInfo {
        let clock = &self.clock;
        let missed = clock.waiting_steps() * clock.step();
        TactusTimeInfo {
            completed_steps: clock.completed_steps(),
            simulation_seconds: to_seconds(clock.completed()),
            target_seconds: to_seconds(clock.target()),
            display_seconds: to_seconds(self.display.shown()),
            leftover_seconds: to_seconds(clock.leftover()),
            missed_seconds: to_seconds(missed),
            dropped_seconds: to_seconds(clock.dropped()),
            forgiven_seconds: to_seconds(clock.forgiven()),
            running_seconds: to_seconds(clock.target() - clock.leftover() - missed - clock.completed()),
            alpha: clock.leftover() as f64 / clock.step() as f64,
        }
    }

    /// Whether steps have been completed since the last kinematic phase.
    pub(super) fn has_unseen_steps(&self) -> bool {
        self.scene.looked_at.completed != self.clock.completed()
    }

    /// Brings drawing up to date with the clock.
    pub(super) fn show(&mut self) {
        self.display.update(&self.clock);
        self.show_same_instant();
    }

    /// The same, but for the shown instant, so that the history keeps its steps.
    pub(super) fn show_same_instant(&mut self) {
        let (display, clock) = (&self.display, &self.clock);
        let [shown, ahead, owed] = [display.shown(), display.ahead(clock), display.owed()].map(to_seconds);
        self.scene.show(shown, ahead, owed);
    }
}
