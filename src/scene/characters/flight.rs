//! A character in the air stays in the frame of the carrier that it left, until it meets something else or is far off.
//!
//! The host's move in the air is the whole move in the world, the carrier's share included. So how far the frame has
//! gone is taken off it, and the two cancel before any obstacle is met.

use super::view::{Sight, View};
use crate::base::BodyIndex;
use crate::scene::store::Drive;
use glam::Vec3;

/// Metres from where it left a carrier at which a character leaves its frame too.
const RANGE: f32 = 30.0;
/// A dynamic body with less than this share of a character's mass darts about too much to be its frame.
const LEAST_MASS: f32 = 0.5;
/// rad/s. So does one that the steps turn faster.
const MOST_SPIN: f32 = 2.0;
/// Seconds. No more of a carrier's motion is looked for in a move whose frame's time is not known yet.
const LONGEST_FRAME: f32 = 0.1;

#[derive(Clone, Copy, Default)]
pub(super) struct Flight {
    /// In the world: how far the frame has taken the character, and no move has been set against.
    owed: Vec3,
    /// This frame's move began on the ground, and so had nothing of the carrier's in it.
    pub is_leaving: bool,
    /// Where it left the ground, in the carrier's frame.
    start: Vec3,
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
    pub fn relative_move(&mut self, view: &View, carrier: BodyIndex, turn: Turn, displacement: Vec3) -> Vec3 {
        let Sight { store, kinematics, .. } = view.sight;
        let is_posed = kinematics.is_ahead(store, carrier) && !turn.is_in_steps;
        if self.is_leaving {
            self.is_leaving = !turn.is_closing;
            return displacement;
        }
        self.owed += if is_posed { view.carry } else { view.velocity * turn.seconds };
        if turn.is_closing {
            return displacement - std::mem::take(&mut self.owed);
        }
        // With nothing owed yet, the carrier's share is guessed, and put right when the frame closes.
        let seconds = displacement.dot(view.velocity) / view.velocity.length_squared().max(f32::MIN_POSITIVE);
        let paid = match displacement {
            Vec3::ZERO => Vec3::ZERO,
            _ if self.owed.dot(view.velocity) > 0.0 || view.velocity == Vec3::ZERO => self.owed,
            _ => view.velocity * seconds.clamp(0.0, LONGEST_FRAME),
        };
        self.owed -= paid;
        displacement - paid
    }
}

/// The frame that a character of `mass` flies in once it has left `ground`, or brushed it; none for the world.
pub(super) fn carrier_over(sight: Sight, ground: BodyIndex, mass: f32) -> Option<BodyIndex> {
    let Sight { store, kinematics, cargo, .. } = sight;
    let leader = cargo.leader_of(store, ground);
    let is_steady = kinematics.is_ahead(store, leader) || store.state(leader).angular_velocity.length() <= MOST_SPIN;
    let is_solid = match store.drive(leader) {
        Drive::Static => false,
        Drive::Dynamic => store.balance(leader).mass >= LEAST_MASS * mass,
        _ => !store.is_character(leader),
    };
    (is_steady && is_solid).then_some(leader)
}
