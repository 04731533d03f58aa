//! When a body in the air counts as travelling with a carrier. The steps ask this, and so does the scene of a body that
//! no step has seen yet.

use glam::Vec3;

/// Metres. A new body is aboard what is up to this far beneath it.
pub(crate) const HEADROOM: f32 = 10.0;
/// m/s. A new body may be thrown toward the rear this fast, and still be aboard.
const THROW: f32 = 10.0;
/// Metres. A smaller body is a tool or a limb, whose darting about must not show in what flies near it.
const LEAST_RADIUS: f32 = 0.5;
/// rad/s. The same holds for one that turns faster.
const MOST_SPIN: f32 = 2.0;

/// Whether a body of this size and spin carries what is in the air over it, and not only what it holds up.
pub(crate) fn carries_flight(radius: f32, spin: Vec3) -> bool {
    radius >= LEAST_RADIUS && spin.length() <= MOST_SPIN
}

/// Whether a new body at `velocity` is aboard a deck beneath it, and not merely passed by.
pub(crate) fn starts_aboard(velocity: Vec3, deck: Vec3) -> bool {
    velocity.distance(deck) < velocity.length() + THROW
}

/// Whether `velocity` is much nearer to that of a deck than to rest.
pub(crate) fn keeps_pace(velocity: Vec3, deck: Vec3) -> bool {
    velocity.distance(deck) < 0.5 * deck.length()
}
