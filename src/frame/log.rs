//! Warnings for the host. They add up during a frame-loop call, and are told after it, when no lock is held.

use super::state::State;
use crate::base::{Id, Ticks, memory, to_seconds, to_ticks};
use crate::exchange::{StepEvent, StepResults};
use crate::scene::Store;
use arrayvec::ArrayVec;
use std::ffi::CStr;
use std::sync::Arc;

/// Fed seconds between two warnings of one kind. A cause that lasts would otherwise flood the host's log.
const QUIET_SECONDS: f64 = 1.0;

pub(crate) type LogSink = Arc<dyn Fn(Warning, &CStr) + Send + Sync>;

#[derive(Clone, Copy)]
pub(crate) enum Warning {
    Crowded,
    BodyFailed,
    EventsDropped,
    TimeDropped,
    OutOfMemory,
}

const WARNINGS: [Warning; 5] =
    [Warning::Crowded, Warning::BodyFailed, Warning::EventsDropped, Warning::TimeDropped, Warning::OutOfMemory];

/// Its fields say what has not been told yet.
#[derive(Default)]
pub(super) struct Log {
    sink: Option<LogSink>,
    /// For each kind, the fed time before which it is held back.
    quiet_until: [Ticks; WARNINGS.len()],
    is_crowded: bool,
    /// The first of them, and how many.
    failed_bodies: Option<(Id, u64)>,
    /// The totals when each was last told.
    dropped_events: u64,
    dropped_time: Ticks,
    overdrafts: usize,
}

impl Log {
    pub fn sink(&self) -> Option<&LogSink> {
        self.sink.as_ref()
    }

    pub fn set_sink(&mut self, sink: Option<LogSink>, state: &State) {
        (self.sink, self.overdrafts) = (sink, memory::overdrafts());
        self.reset(state);
    }

    /// Starts afresh from `state`, whose past is not news.
    pub fn reset(&mut self, state: &State) {
        let (dropped_events, dropped_time) = (state.scene.events.dropped(), state.clock.dropped());
        *self = Self {
            sink: self.sink.take(),
            dropped_events,
            dropped_time,
            overdrafts: self.overdrafts,
            ..Self::default()
        };
    }

    pub fn note_steps(&mut self, store: &Store, steps: &[StepResults]) {
        if self.sink.is_none() {
            return;
        }
        for event in steps.iter().flat_map(|step| &step.events) {
            match *event {
                StepEvent::Crowded => self.is_crowded = true,
                StepEvent::BodyFailed { body } => self.failed_bodies.get_or_insert((store.body_id(body), 0)).1 += 1,
                _ => {}
            }
        }
    }

    pub fn take_due(&mut self, state: &State) -> ArrayVec<(Warning, String), { WARNINGS.len() }> {
        let fed = state.clock.target() + state.clock.dropped();
        let due = |warning: Warning| {
            let message = (fed >= self.quiet_until[warning as usize]).then(|| self.take(warning, state))??;
            self.quiet_until[warning as usize] = fed + to_ticks(QUIET_SECONDS);
            Some((warning, message))
        };
        WARNINGS.into_iter().filter_map(due).collect()
    }

    fn take(&mut self, warning: Warning, state: &State) -> Option<String> {
        match warning {
            Warning::Crowded => std::mem::take(&mut self.is_crowded)
                .then(|| "so many colliders overlap in one place that some pairs are ignored".to_owned()),
            Warning::BodyFailed => self.failed_bodies.take().map(|(first, count)| {
                let others = if count > 1 { format!(", and so were {} more", count - 1) } else { String::new() };
                format!("body {first} left the limits of position or speed and was disabled{others}")
            }),
            Warning::EventsDropped => {
                let total = state.scene.events.dropped();
                let count = total - std::mem::replace(&mut self.dropped_events, total);
                (count > 0).then(|| format!("{count} events were dropped: poll more often, or raise `max_events`"))
            }
            Warning::TimeDropped => {
                let total = state.clock.dropped();
                let seconds = to_seconds(total - std::mem::replace(&mut self.dropped_time, total));
                (seconds > 0.0).then(|| format!("{seconds:.6} s were dropped, because the steps did not fit in frames"))
            }
            Warning::OutOfMemory => {
                let total = memory::overdrafts();
                let count = total.wrapping_sub(std::mem::replace(&mut self.overdrafts, total));
                (count > 0)
                    .then(|| format!("{count} blocks of memory were refused, and had to be taken from elsewhere"))
            }
        }
    }
}
