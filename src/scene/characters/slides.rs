//! A character that a dynamic body has shoved. The steps work out its slide, and the kinematic phase follows that.

use super::Characters;
use super::character::Character;
use super::view::View;
use crate::base::{BodyIndex, Id};
use crate::exchange::{Shove, most_lead};
use crate::scene::moment::Span;
use crate::scene::store::Store;
use glam::Vec3;

/// What the last completed step said.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    pub(super) shove: Shove,
    /// The pusher's, which may be gone by the time that the host asks.
    pub pusher: Id,
    /// No phase has followed it yet.
    pub(super) is_fresh: bool,
    /// Metres of it that were stopped by something which the steps did not see. They are not made up for.
    pub(super) lost: f32,
}

impl Slide {
    /// Relative to the ground.
    pub fn velocity(&self) -> Vec3 {
        self.shove.way * self.shove.speed
    }
}

impl Character {
    /// Whether its slide has gone on since the last phase. A second phase must change nothing.
    pub(super) fn is_slide_due(&self, span: Span) -> bool {
        self.slide.is_some_and(|slide| slide.is_fresh || span.elapsed != 0.0)
    }

    /// How far it must go to be where its slide has it at the span's instant, and what pushes it.
    pub(super) fn take_slide(&mut self, view: &View, span: Span) -> Option<(Vec3, BodyIndex)> {
        let Slide { shove: Shove { pusher, way, speed, position, .. }, lost, .. } =
            self.slide.filter(|_| self.is_slide_due(span))?;
        self.slide.iter_mut().for_each(|slide| slide.is_fresh = false);
        self.slide.take_if(|_| speed == 0.0);
        let distance = ((position - view.frame.position).as_vec3() + view.lag).dot(way) + speed * span.lead - lost;
        (0.0 < distance && distance < most_lead(speed)).then_some((way * distance, pusher))
    }
}

impl Characters {
    /// Takes in the results of `step`.
    pub(in crate::scene) fn take_shoves(&mut self, store: &Store, step: u64, shoves: &[Shove]) {
        for &shove in shoves {
            if let Some(character) = self.records.get_mut(shove.character).filter(|own| own.first_step <= step) {
                let lost = character.slide.map_or(0.0, |slide| slide.lost * slide.shove.way.dot(shove.way).max(0.0));
                let is_alive = store.is_body_alive(shove.pusher);
                let pusher = if is_alive { store.body_id(shove.pusher) } else { 0 };
                (character.slide, character.slide_step) = (Some(Slide { shove, pusher, is_fresh: true, lost }), step);
                self.under_way.insert(shove.character);
            }
        }
    }
}
