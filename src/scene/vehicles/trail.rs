//! How a vehicle's wheels sat in the last few steps, so that they can be drawn at the shown instant.

use crate::base::{CloneInPlace, Image};
use crate::exchange::Stance;
use crate::scene::store::Instant;
use glam::{FloatExt, Vec2};
use std::collections::VecDeque;

/// The most steps kept. A longer frame is drawn from its last ones.
const MOST_STEPS: usize = 256;

#[derive(CloneInPlace, Image)]
pub(super) struct Trail {
    /// Rising, with gaps where the vehicle slept. It is never empty.
    steps: VecDeque<u64>,
    /// At the end of each, one for each wheel.
    stances: VecDeque<Stance>,
    wheel_count: usize,
}

impl Trail {
    pub fn new(wheel_count: usize) -> Self {
        Self::standing(vec![Stance { steer: [1.0, 0.0], ..Stance::default() }; wheel_count])
    }

    pub fn standing(stances: Vec<Stance>) -> Self {
        Self { steps: [0].into(), wheel_count: stances.len(), stances: stances.into() }
    }

    /// Forgets the steps before the one from which `shown` sets out.
    pub fn push(&mut self, step: u64, stances: impl Iterator<Item = Stance>, shown: u64) {
        while self.steps.get(1).is_some_and(|&second| second < shown) || self.steps.len() == MOST_STEPS {
            self.steps.pop_front();
            self.stances.drain(..self.wheel_count);
        }
        self.steps.push_back(step);
        self.stances.extend(stances);
    }

    pub fn latest(&self, wheel: usize) -> Stance {
        self.stances[self.stances.len() - self.wheel_count + wheel]
    }

    pub fn at(&self, wheel: usize, shown: &Instant) -> Stance {
        let next = self.steps.partition_point(|&step| step < shown.step);
        let from = self.stances[next.saturating_sub(1) * self.wheel_count + wheel];
        if self.steps.get(next) != Some(&shown.step) {
            return from;
        }
        let (to, fraction) = (self.stances[next * self.wheel_count + wheel], shown.fraction as f32);
        Stance {
            compression: from.compression.lerp(to.compression, fraction),
            steer: Vec2::from(from.steer).lerp(to.steer.into(), fraction).into(),
            angle: to.angle - to.turned * (1.0 - fraction),
            ..to
        }
    }
}
