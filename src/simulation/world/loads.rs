//! Forces with a top speed. A character pushes with one, so that what it pushes does not outrun it.

use super::body::Body;
use super::state::State;
use crate::exchange::Force;
use crate::math::Real;

/// The part of `force` that, on top of the step's `earlier` forces, takes its point of action to its top speed.
pub(super) fn cut_to_top_speed(
    force: &Force,
    earlier: Option<&Force>,
    body: &Body,
    state: &State,
    seconds: f32,
) -> Force {
    let Some(top_speed) = force.top_speed else { return *force };
    let Some(direction) = force.force.try_normalize() else { return *force };
    let lever = force.torque / force.force.length();
    let (inverse_mass, inverse_inertia) = body.world_inverse_mass(state.rotation);
    let gain = |load: &Force| {
        (direction.dot(load.force * inverse_mass) + lever.dot(inverse_inertia.matrix() * load.torque)) * seconds
    };
    let speed = direction.dot(state.linear_velocity) + lever.dot(state.angular_velocity) + earlier.map_or(0.0, gain);
    let part = ((top_speed - speed) / gain(force).fmax(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    Force { force: force.force * part, torque: force.torque * part, ..*force }
}
