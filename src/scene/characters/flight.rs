//! A character in the air stays in the frame of the carrier that it left, until it meets something else or is far off.
//!
//! The host's move in the air is the whole move in the world, the carrier's share included. So how far the frame has
//! gone is taken off it, and the two cancel before any obstacle is met.

use crate::base::Image;
use crate::math::Real;
use glam::Vec3;

/// Metres from where it left a carrier at which a character leaves its frame too.
const RANGE: f32 = 30.0;
/// Seconds. No more of a carrier's motion is looked for in a move whose frame's time is not known yet.
const LONGEST_FRAME: f32 = 0.1;

#[derive(Clone, Copy, Default, Image)]
pub(super) struct Flight {
    /// In the world: how far the frame has taken the character, and no move has been set against.
    pub owed: Vec3,
    /// This frame's move began on the ground, and so had nothing of the carrier's in it.
    pub is_leaving: bool,
    /// Where it left the ground, in the carrier's frame.
    pub start: Vec3,
}

/// What a kinematic phase is to one character.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// The seconds of the host's, dropped ones too, that have passed in it.
    pub seconds: f32,
    /// It ends the frame or the step that the character moves in.
    pub is_closing: bool,
    pub is_in_steps: bool,
}

impl Flight {
    pub fn from(start: Vec3) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn is_far(&self, place: Vec3) -> bool {
        place.distance(self.start) > RANGE
    }

    /// The move in the carrier's frame. The carrier's move, the clock and the host's `displacement` may come in different
    /// phases, so what is owed waits for the others.
    /// The frame has `velocity`, and if the host poses it, has gone by `posed`.
    pub fn relative_move(&mut self, (velocity, posed): (Vec3, Option<Vec3>), turn: Turn, displacement: Vec3) -> Vec3 {
        if self.is_leaving {
            self.is_leaving = !turn.is_closing;
            return displacement;
        }
        self.owed += posed.unwrap_or(velocity * turn.seconds);
        if turn.is_closing {
            return displacement - std::mem::take(&mut self.owed);
        }
        // With nothing owed yet, the carrier's share is guessed, and put right when the frame closes.
        let seconds = displacement.dot(velocity) / velocity.length_squared().fmax(f32::MIN_POSITIVE);
        let paid = match displacement {
            Vec3::ZERO => Vec3::ZERO,
            _ if self.owed.dot(velocity) > 0.0 || velocity == Vec3::ZERO => self.owed,
            _ => velocity * seconds.clamp(0.0, LONGEST_FRAME),
        };
        self.owed -= paid;
        displacement - paid
    }
}
