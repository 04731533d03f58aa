//! How characters pass pushes on to each other.
//!
//! One that something firm has pushed in this phase is *pressed*, and is itself firm to those that were not pressed before
//! it. So a push runs down a queue once. Characters that merely overlap give way to each other.

use crate::base::BodyIndex;
use std::collections::BTreeMap;

/// The order in which characters were first pressed in this phase.
#[derive(Default)]
pub(super) struct Pressure(BTreeMap<BodyIndex, usize>);

impl Pressure {
    pub fn is_pressed(&self, body: BodyIndex) -> bool {
        self.0.contains_key(&body)
    }

    /// Whether `other` gives way to `body`.
    pub fn gives_way(&self, other: BodyIndex, body: BodyIndex) -> bool {
        self.0.get(&other).is_none_or(|its| self.0.get(&body).is_some_and(|own| own < its))
    }

    /// Returns whether it was not pressed before.
    pub fn press(&mut self, body: BodyIndex) -> bool {
        let place = self.0.len();
        *self.0.entry(body).or_insert(place) == place
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
