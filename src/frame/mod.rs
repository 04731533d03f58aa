//! The frame loop: the clock, the sync modes, hooks and the budget, around a scene and its simulation.

mod budget;
mod caches;
mod clock;
mod display;
mod easing;
mod fork;
mod frame_loop;
mod home;
mod hooks;
mod log;
mod profile;
mod rollback;
mod run;
mod saving;
mod snapshot;
mod solver;
mod state;

pub(crate) use budget::{ReadSeconds, WallClock};
pub(crate) use frame_loop::FrameLoop;
pub(crate) use hooks::Phase;
pub(crate) use log::{LogSink, Warning};
pub(crate) use profile::{Span, Zones};
pub(crate) use saving::Loaded;
pub(crate) use snapshot::Snapshot;
pub(crate) use solver::{Machine, Solver};
pub(crate) use state::State;
