//! How far a prop was from its hand in the last few steps, so that it can be drawn so at the shown instant.

use crate::base::Image;
use crate::math::Offset;
use crate::scene::smoothing::turn_toward;
use crate::scene::store::Instant;
use std::collections::VecDeque;

#[derive(Clone, Image)]
pub(super) struct Slips {
    /// What earlier steps say is out of date.
    first_step: u64,
    /// Before the first of `ends`. To begin with, it is as the prop was drawn.
    first: Option<Offset>,
    /// At the ends of consecutive steps.
    ends: VecDeque<(u64, Offset)>,
}

impl Slips {
    pub fn from(first_step: u64) -> Self {
        Self { first_step, first: None, ends: VecDeque::new() }
    }

    pub fn restart(&mut self, first_step: u64) {
        *self = Self::from(first_step);
    }

    /// Does nothing once there is a slip.
    pub fn begin_at(&mut self, slip: Offset) {
        self.first.get_or_insert(slip);
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub fn push(&mut self, step: u64, slip: Offset) {
        if step >= self.first_step {
            self.ends.push_back((step, slip));
        }
    }

    /// Forgets the steps that `shown` has passed. `drawn` is asked only if there is no slip yet.
    pub fn at(&mut self, shown: &Instant, drawn: impl FnOnce() -> Offset) -> Offset {
        let from = self.first.get_or_insert_with(drawn);
        while let Some(&(_, passed)) = self.ends.front().filter(|end| end.0 < shown.step) {
            *from = passed;
            self.ends.pop_front();
        }
        let Some(&(_, to)) = self.ends.front().filter(|end| end.0 == shown.step) else { return *from };
        let fraction = shown.fraction as f32;
        let rotation = turn_toward(from.rotation, to.rotation, fraction);
        Offset { translation: from.translation.lerp(to.translation, fraction), rotation }
    }
}
