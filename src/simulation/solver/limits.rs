//! The speeds and places past which a body has failed. It is then stopped, before it spreads infinities to others.

use crate::exchange::Force;
use crate::math::Quat;
use crate::simulation::world::Body;
use glam::{DVec3, Vec3};

/// m/s and rad/s. Well past what a host may set, and well short of where squares overflow.
const SPEED_LIMIT: f32 = 1e8;
/// Metres.
const WORLD_LIMIT: f64 = 1e10;

pub(crate) fn is_within_limits(linear: Vec3, angular: Vec3) -> bool {
    are_within_limits(linear.length_squared() + angular.length_squared())
}

/// The same for the sum of the two speeds' squares.
pub(super) fn are_within_limits(squares: f32) -> bool {
    squares < SPEED_LIMIT * SPEED_LIMIT
}

pub(crate) fn is_within_world(position: DVec3) -> bool {
    position.length_squared() < WORLD_LIMIT * WORLD_LIMIT
}

/// Whether a body stays within the limits under a load that lasts `seconds`.
pub(super) fn bears(body: &Body, rotation: Quat, load: &Force, seconds: f32) -> bool {
    let (inverse_mass, inverse_inertia) = body.world_inverse_mass(rotation);
    is_within_limits(load.force * inverse_mass * seconds, inverse_inertia.matrix() * load.torque * seconds)
}
