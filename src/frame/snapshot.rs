//! Snapshots: copies of both halves, made while no step runs.
//!
//! Touching fresh memory would cost more than the copy, so a destroyed snapshot leaves its buffers to the next one.

use super::run::{Checkpoint, Work};
use super::state::State;
use parking_lot::Mutex;
use std::sync::{Arc, Weak};

/// Enough for a host that discards a window of predicted frames and then takes them all again.
const MAX_SPARES: usize = 16;
/// Spares are freed when no snapshot has been taken or destroyed for this many steps.
const SPARE_STEPS: usize = 300;

struct Halves {
    state: State,
    simulation: Checkpoint,
}

/// The memory of a solver's destroyed snapshots.
#[derive(Default)]
pub(super) struct Spares {
    copies: Vec<Halves>,
    idle_steps: usize,
}

impl Spares {
    pub fn age(&mut self, steps: usize) {
        self.idle_steps = self.idle_steps.saturating_add(steps);
        if self.idle_steps > SPARE_STEPS {
            self.copies.clear();
        }
    }

    fn in_use(&mut self) -> &mut Vec<Halves> {
        self.idle_steps = 0;
        &mut self.copies
    }
}

pub(crate) struct Snapshot {
    /// None only while it is dropped.
    halves: Option<Halves>,
    /// Also identifies the solver: the address cannot be used again while this lives.
    spares: Weak<Mutex<Spares>>,
}

impl Snapshot {
    pub(super) fn take(state: &State, work: &mut Work, spares: &Arc<Mutex<Spares>>) -> Self {
        let spare = spares.lock().in_use().pop();
        let halves = if let Some(mut halves) = spare {
            halves.state.clone_from(state);
            work.save_over(&mut halves.simulation);
            halves
        } else {
            Halves { state: state.clone(), simulation: work.save() }
        };
        Self { halves: Some(halves), spares: Arc::downgrade(spares) }
    }

    /// Whether it was taken from the solver that has `spares`.
    pub(super) fn belongs_with(&self, spares: &Arc<Mutex<Spares>>) -> bool {
        self.spares.as_ptr() == Arc::as_ptr(spares)
    }

    pub(super) fn restore(&self, state: &mut State, work: &mut Work) {
        work.restore(&self.halves().simulation);
        state.clone_from(&self.halves().state);
    }

    fn halves(&self) -> &Halves {
        self.halves.as_ref().expect("a live snapshot")
    }

    pub fn bytes(&self) -> usize {
        let Halves { state, simulation } = self.halves();
        size_of::<Halves>() + state.scene.heap_bytes() + simulation.heap_bytes()
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        if let Some(spares) = self.spares.upgrade() {
            let mut spares = spares.lock();
            if spares.in_use().len() < MAX_SPARES {
                spares.copies.extend(self.halves.take());
            }
        }
    }
}
