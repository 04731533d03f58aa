//! Keeps the angular momentum of a body whose inertia differs from axis to axis.

use crate::simulation::body::Body;
use glam::{Quat, Vec3};

/// Radians a step. Below this the effect is lost in rounding.
const SLOWEST: f32 = 2e-3;
/// Beyond this one step cannot follow the wobble, and the body keeps its angular velocity instead.
const FASTEST: f32 = 0.8;

/// The sub-steps turned the body from `start` to `end` with its inertia held still. This corrects the turn by the
/// midpoint rule, and finds the angular velocity that has the same momentum at the new orientation.
#[inline]
pub(super) fn precess(body: &Body, start: Quat, end: &mut Quat, angular_velocity: &mut Vec3, seconds: f32) {
    let angle_squared = angular_velocity.length_squared() * seconds * seconds;
    if !(SLOWEST * SLOWEST..FASTEST * FASTEST).contains(&angle_squared) {
        return;
    }
    let (inertia, inverse) = (body.inertia.matrix(), body.inverse_inertia.matrix());
    let spin = start.conjugate() * *angular_velocity;
    let momentum = inertia * spin;
    // Cayley's form of a small rotation needs no sine.
    let turn = |vector: Vec3| Quat::from_vec4((vector * 0.5).extend(1.0)).normalize();
    let halfway = |spin: Vec3| inverse * (turn(spin * (-0.5 * seconds)) * momentum);
    let correction = (halfway(halfway(spin)) - spin) * seconds;
    *end = (*end * turn(correction.clamp_length_max(0.5 * angle_squared.sqrt()))).normalize();

    let new_momentum = (end.conjugate() * start) * momentum;
    let new_spin = inverse * new_momentum;
    // The method is explicit, and must not be left to gain energy.
    let scale = (spin.dot(momentum) / new_spin.dot(new_momentum)).min(1.0).sqrt();
    *angular_velocity = *end * (new_spin * scale);
}
