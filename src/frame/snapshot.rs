//! Snapshots of both halves, taken while no step runs.
//!
//! One copies only what is as large as the awake part of the world. The tables stay with the solver, and their journals
//! keep what each snapshot needs of them: see `base/journal`.
//!
//! Touching fresh memory would cost more than the copy, so a destroyed snapshot leaves its buffers to the next one.

use super::run::{Checkpoint, Work};
use super::state::State;
use crate::base::{Journalled, MAX_SPARES, Meter, Mutex, Order, boxed, memory};
use crate::jobs::fork_count;
use std::sync::{Arc, Weak};

/// Spares are freed when no snapshot has been taken or destroyed for this many steps.
const SPARE_STEPS: usize = 300;

/// Without their tables.
struct Halves {
    state: Box<State>,
    simulation: Checkpoint,
    /// Of the world that they were copied from, with its tables.
    world_bytes: usize,
}

impl Halves {
    fn heap_bytes(&self) -> usize {
        self.state.scene.heap_bytes() + self.simulation.heap_bytes()
    }
}

/// A solver's record of its snapshots.
#[derive(Default)]
pub(super) struct Timeline {
    /// The serial numbers of those that the journals have logs for, in order, each with the size of its logs.
    logged: Vec<(u64, Meter)>,
    taken: u64,
    /// Any thread may destroy one at any time, so the journals hear of it later.
    destroyed: Vec<u64>,
    spares: Vec<Halves>,
    /// Until the spares are freed; 0 if they have been.
    steps_left: usize,
}

impl Timeline {
    /// After `steps` steps.
    pub fn age(&mut self, steps: usize, state: &mut State, work: &mut Work) {
        self.forget_destroyed(state, work);
        if (1..=steps).contains(&self.steps_left) {
            self.spares.clear();
            tell(state, work, Order::FreeSpares);
        }
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    fn forget_destroyed(&mut self, state: &mut State, work: &mut Work) {
        // A log that has none before it need not be merged into one.
        self.destroyed.sort_unstable();
        for at in 0..self.destroyed.len() {
            self.forget(self.place(self.destroyed[at]), state, work);
        }
        self.destroyed.clear();
    }

    fn forget(&mut self, place: usize, state: &mut State, work: &mut Work) {
        self.logged.remove(place);
        tell(state, work, Order::Forget(place));
    }

    fn place(&self, serial: u64) -> usize {
        self.logged.binary_search_by_key(&serial, |logged| logged.0).expect("it has logs")
    }

    /// Of the logs of the snapshots from `place` on.
    pub fn bytes_since(&self, place: usize) -> usize {
        self.logged[place..].iter().map(|(_, meter)| meter.bytes()).sum()
    }
}

fn tell(state: &mut State, work: &mut Work, order: Order) {
    state.obey(order);
    work.obey(order);
}

pub(crate) struct Snapshot {
    /// None only while it is dropped.
    halves: Option<Halves>,
    serial: u64,
    meter: Meter,
    forks: usize,
    /// Also identifies the solver: the address cannot be used again while this lives.
    timeline: Weak<Mutex<Timeline>>,
}

impl Snapshot {
    /// It commits an attempt, as `restore` does.
    pub(super) fn take(state: &mut State, work: &mut Work, shared: &Arc<Mutex<Timeline>>) -> Self {
        let (timeline, meter) = (&mut *shared.lock(), Meter::default());
        timeline.forget_destroyed(state, work);
        let (place, world_bytes) = (timeline.logged.len(), state.scene.heap_bytes() + work.kept_bytes());
        if timeline.spares.last().is_none_or(|spare| spare.world_bytes < world_bytes) {
            memory::need(world_bytes);
        }
        memory::push(&mut timeline.logged, (timeline.taken + 1, meter.clone()));
        tell(state, work, Order::Mark(place, &meter));
        let halves = if let Some(mut halves) = timeline.spares.pop() {
            State::clone_from(&mut halves.state, state);
            work.save_over(&mut halves.simulation);
            Halves { world_bytes, ..halves }
        } else {
            Halves { state: boxed(|| state.clone()), simulation: work.save(), world_bytes }
        };
        tell(state, work, Order::Resume);
        if memory::is_short() {
            timeline.forget(place, state, work);
            tell(state, work, Order::FreeSpares);
        }
        memory::commit();
        (timeline.taken, timeline.steps_left) = (timeline.taken + 1, SPARE_STEPS + 1);
        Self {
            halves: Some(halves),
            serial: timeline.taken,
            meter,
            forks: fork_count(),
            timeline: Arc::downgrade(shared),
        }
    }

    /// Whether it was taken from the solver that has `timeline`.
    pub(super) fn belongs_with(&self, timeline: &Arc<Mutex<Timeline>>) -> bool {
        self.timeline.as_ptr() == Arc::as_ptr(timeline)
    }

    pub(super) fn restore(&self, state: &mut State, work: &mut Work, timeline: &mut Timeline) {
        timeline.forget_destroyed(state, work);
        let place = timeline.place(self.serial);
        // Going back is a write of all that the logs and the copies hold, which is logged in its turn.
        memory::need((timeline.bytes_since(place) + self.halves().heap_bytes()).saturating_mul(2));
        memory::commit();
        let outside = state.scene.keep_outside(place, |body| work.still_seconds(body));
        tell(state, work, Order::Rewind(place));
        work.restore(&self.halves().simulation);
        state.clone_from(&self.halves().state);
        state.scene.drawing.mark_restored();
        if let Some(outside) = outside {
            state.scene.resume_outside(outside);
        }
    }

    fn halves(&self) -> &Halves {
        self.halves.as_ref().expect("a live snapshot")
    }

    /// Its copies, and its logs so far.
    pub fn bytes(&self) -> usize {
        size_of::<State>() + self.halves().heap_bytes() + self.meter.bytes()
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        let Some(shared) = self.timeline.upgrade() else { return };
        // A child may have inherited the lock from a thread that it does not have. A log that is never told only stays.
        let locked = if self.forks == fork_count() { Some(shared.lock()) } else { shared.try_lock() };
        let Some(mut timeline) = locked else { return };
        timeline.destroyed.push(self.serial);
        timeline.steps_left = SPARE_STEPS + 1;
        if timeline.spares.len() < MAX_SPARES {
            timeline.spares.extend(self.halves.take());
        }
    }
}
