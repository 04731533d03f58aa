//! What the host is told has happened.
//!
//! A host that is told of a begin must always be told of its end, even if a collider is destroyed. So the open pairs
//! are kept here too.

mod event;
mod pairs;
mod queue;
mod saving;

pub(crate) use event::{Event, EventKind};
pub(super) use pairs::{PairKind, Pairs, SensorPair};
pub(crate) use queue::EventQueue;
