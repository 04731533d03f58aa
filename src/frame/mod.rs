//! The frame loop: the clock, the sync modes, hooks and the budget, around a scene and its simulation.

mod budget;
mod clock;
mod display;
mod hooks;
mod run;
mod solver;

pub(crate) use budget::{ReadSeconds, WallClock};
pub(crate) use clock::Pacing;
pub(crate) use hooks::{Hook, Phase};
pub(crate) use run::FrameLoop;
pub(crate) use solver::{Machine, Solver, State, Times};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SyncMode {
    Synchronous,
    Asynchronous,
    SynchronousFixed,
}
