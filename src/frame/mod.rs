//! The frame loop: the clock, the sync modes, hooks and the budget, around a scene and its simulation.

mod budget;
mod clock;
mod display;
mod home;
mod hooks;
mod log;
mod profile;
mod run;
mod snapshot;
mod solver;

pub(crate) use budget::{ReadSeconds, WallClock};
pub(crate) use clock::Pacing;
pub(crate) use hooks::Phase;
pub(crate) use log::{LogSink, Warning};
pub(crate) use profile::{Span, Zones};
pub(crate) use run::FrameLoop;
pub(crate) use snapshot::Snapshot;
pub(crate) use solver::{Machine, Solver, State, Times};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SyncMode {
    Synchronous,
    Asynchronous,
    SynchronousFixed,
}
