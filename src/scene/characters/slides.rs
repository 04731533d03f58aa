//! A character that a dynamic body has shoved. The steps work out its slide, and the kinematic phase follows that.

use crate::base::{BodyIndex, Id, Image};
use crate::exchange::{Shove, most_lead};
use crate::math::Real;
use crate::scene::moment::Span;
use glam::{DVec3, Vec3};

/// What a completed step said.
#[derive(Clone, Copy, Image)]
pub(crate) struct Slide {
    pub(super) shove: Shove,
    pub(super) step: u64,
    /// The pusher's, which may be gone by the time that the host asks.
    pub pusher: Id,
    /// No phase has followed it yet.
    pub(super) is_fresh: bool,
    /// Metres of it that were stopped by something which the steps did not see. They are not made up for.
    pub(super) lost: f32,
}

impl Slide {
    pub(super) fn after(old: Option<Self>, shove: Shove, step: u64, pusher: Id) -> Self {
        let lost = old.map_or(0.0, |old| old.lost * old.shove.way.dot(shove.way).fmax(0.0));
        Self { shove, step, pusher, is_fresh: true, lost }
    }

    /// Relative to the ground.
    pub fn velocity(&self) -> Vec3 {
        self.shove.way * self.shove.speed
    }

    /// It has been followed to its end, or the steps up to `completed` have stopped telling of it.
    pub(super) fn is_over(&self, completed: u64) -> bool {
        if self.shove.speed == 0.0 { !self.is_fresh } else { self.step < completed }
    }

    /// Whether it has gone on since the last phase. A second phase must change nothing.
    pub(super) fn is_due(&self, span: Span) -> bool {
        self.is_fresh || span.elapsed != 0.0
    }

    /// The way from `feet`, as of the completed steps, to where it is at the span's instant; and what pushes it.
    pub(super) fn follow(&mut self, feet: DVec3, span: Span) -> Option<(Vec3, BodyIndex)> {
        let (Shove { pusher, way, speed, position, .. }, is_due) = (self.shove, self.is_due(span));
        self.is_fresh = false;
        let distance = (position - feet).as_vec3().dot(way) + speed * span.lead - self.lost;
        (is_due && 0.0 < distance && distance < most_lead(speed)).then_some((way * distance, pusher))
    }
}
