//! How much time a kinematic phase is to each character.

use super::character::Character;
use super::flight::Turn;
use crate::base::{Image, Now, to_seconds};
use crate::scene::moment::Span;

/// What a kinematic phase ends.
#[derive(Clone, Copy, Default, PartialEq, Image)]
pub(crate) enum Closing {
    #[default]
    Nothing,
    Frame,
    /// The before-step hooks of one step.
    Hooks,
}

/// The clock in the last phase and in this one.
#[derive(Clone, Copy, Default, Image)]
pub(crate) struct Timing {
    pub before: Now,
    pub now: Now,
    pub closing: Closing,
}

impl Timing {
    /// For how long a belt carries a character in this phase. One that no hook moves has only frames to be moved in.
    pub(super) fn belt_seconds(&self, character: &Character) -> f32 {
        match character.is_hook_driven {
            true => self.of(character).1.seconds,
            false => to_seconds(self.now.posed - self.before.posed) as f32,
        }
    }

    /// A character lives in the time of whoever moves it.
    pub(super) fn of(&self, character: &Character) -> (Span, Turn) {
        let Self { before, now, closing } = *self;
        let is_in_steps = !character.is_frame_driven;
        let is_closing = closing == if is_in_steps { Closing::Hooks } else { Closing::Frame };
        let (span, ticks) = match is_in_steps {
            true => (Span::completed(before, now), if is_closing { now.step } else { 0 }),
            false => (Span::present(before, now), now.posed - before.posed),
        };
        (span, Turn { seconds: to_seconds(ticks) as f32, is_closing, is_in_steps })
    }
}
