//! Whether what a character stands on has the momentum to carry it.

use crate::base::{BodyIndex, ColliderIndex};
use crate::exchange::aboard::carries_flight;
use crate::scene::store::{Drive, Store};

/// A dynamic body with less than this share of a character's mass is kicked rather than stepped on. One of which the
/// character has less than this share is a vehicle to it.
pub(super) const LIGHT: f32 = 0.1;
/// A dynamic body of so many times a character's mass carries it, however it moves.
pub(super) const HEAVY: f32 = 4.0;
/// One with this share of it does while it turns slowly, and a lighter one only if it is wide too.
const STEADY: f32 = 0.5;
/// m/s. What is lighter than a character, and comes under its feet faster, slips by. It could not give it that speed.
pub(super) const MOST_SLIP: f32 = 1.0;

/// What a collider can do for a character that stands on it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bearing {
    /// It lacks the momentum to take a character with it.
    Debris,
    /// It carries only where there is nothing firm beneath it, as a rope bridge's plank, a raft or another character does.
    Slight,
    Firm,
}

impl Bearing {
    /// `slip` is the speed of the collider's body at the character's feet, relative to what the character has been on.
    pub fn of(store: &Store, collider: ColliderIndex, character_mass: f32, slip: impl Fn(BodyIndex) -> f32) -> Self {
        let root = store.root_of(store.collider_body(collider));
        if store.is_character_capsule(collider) {
            return Self::Slight;
        }
        if store.drive(root) != Drive::Dynamic || store.balance(root).mass >= HEAVY * character_mass {
            return Self::Firm;
        }
        let (share, spin) = (store.balance(root).mass / character_mass, store.history().state(root).angular_velocity);
        let is_deck = carries_flight(store.shape(collider).outer_radius(), spin);
        if share < 1.0 && slip(root) > MOST_SLIP {
            Self::Debris
        } else if is_deck && share >= LIGHT || share >= STEADY && carries_flight(f32::INFINITY, spin) {
            Self::Firm
        } else if is_deck || !store.joints_of(root).is_empty() {
            Self::Slight
        } else {
            Self::Debris
        }
    }
}
