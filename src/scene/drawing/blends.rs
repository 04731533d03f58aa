//! Drawing a character as it changes from one support to another.
//!
//! On a step-moved support it is drawn in the past, with that support, and in the air in the present. The difference
//! is kept through a jump, so that it cancels on landing back, and what is left then fades.

use super::moved::Moved;
use crate::base::{BodyIndex, CloneInPlace, IndexSet};
use crate::scene::side_table::SideTable;
use glam::Vec3;

/// How long a difference is kept in the air: longer than a jump takes.
const HOLD_SECONDS: f64 = 1.5;
const FADE_SECONDS: f64 = 0.3;
/// On the ground, a gap under the feet shows more than a slide does.
const SETTLE_SECONDS: f64 = 0.08;
/// Metres. A smaller difference is dropped.
const UNNOTICED: f32 = 2e-4;

#[derive(Clone, Copy, Default)]
struct Blend {
    across: Vec3,
    upward: Vec3,
    /// The shown time at which the fade begins.
    start: f64,
    upward_seconds: f64,
}

impl Blend {
    fn at(&self, shown_seconds: f64) -> Vec3 {
        let left = |seconds: f64| {
            let progress = ((shown_seconds - self.start) / seconds.max(SETTLE_SECONDS)).clamp(0.0, 1.0) as f32;
            1.0 - progress * progress * (3.0 - 2.0 * progress)
        };
        self.across * left(FADE_SECONDS) + self.upward * left(self.upward_seconds)
    }
}

#[derive(CloneInPlace, Default)]
pub(super) struct Blends {
    /// Every character has one.
    blends: SideTable<Blend>,
    /// The characters that are drawn off their pose.
    blending: IndexSet<BodyIndex>,
}

impl Blends {
    /// What to add to the character's drawn position.
    pub fn difference(&self, body: BodyIndex, shown_seconds: f64) -> Vec3 {
        self.blends.get(body).map_or(Vec3::ZERO, |blend| blend.at(shown_seconds))
    }

    pub fn blending(&self) -> &[BodyIndex] {
        self.blending.members()
    }

    pub fn reset(&mut self, body: BodyIndex) {
        *self.blends.get_or_insert_with(body, Blend::default) = Blend::default();
    }

    pub fn remove(&mut self, body: BodyIndex) {
        self.blends.remove(body);
    }

    /// Begins to hide a leap of `difference` in the drawn position, at the shown time `now`.
    pub fn begin(&mut self, body: BodyIndex, difference: Vec3, up: Vec3, is_grounded: bool, now: f64) {
        if difference.length() < UNNOTICED {
            return;
        }
        let upward = difference.project_onto_normalized(up);
        let (start, upward_seconds) =
            if is_grounded { (now, SETTLE_SECONDS) } else { (now + HOLD_SECONDS, FADE_SECONDS) };
        self.blends[body] = Blend { across: difference - upward, upward, start, upward_seconds };
        self.blending.insert(body);
    }

    /// Lists the blending characters as moved, and lets go of those whose blend is over.
    pub fn fade(&mut self, shown_seconds: f64, moved: &mut Moved) {
        self.blending.retain(|body| {
            moved.insert(body);
            self.blends.get(body).is_some_and(|blend| blend.at(shown_seconds) != Vec3::ZERO)
        });
    }

    pub fn heap_bytes(&self) -> usize {
        self.blends.heap_bytes()
    }
}
