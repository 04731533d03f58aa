//! What counts as a hit: which colliders can strike each other, and how deep they may sink before they have.

use crate::base::ColliderIndex;
use crate::math::{Real, SLOP};
use crate::simulation::collision::{Collision, Inside};
use crate::simulation::world::{Collider, MAX_PEERS, World};
use glam::Vec3;

/// The overlap at which a touch becomes a hit: in metres, and as a share of a thin body's inner radius. With less,
/// rounding and the seams of floors stop things; with more, a graze is missed.
pub(super) const STRICT: [f32; 2] = [0.1 * SLOP, 0.1];
/// The same for a pair that has contacts, whose springs give a little and then push back.
pub(super) const LENIENT: [f32; 2] = [2.0 * SLOP, 0.25];
/// The same for two loose bodies in a heap. One that is not fast goes further than this unswept.
pub(super) const LOOSE: [f32; 2] = [f32::MAX, 0.4];
/// Metres. Even the thinnest body may sink this far into the ground, as its own weight makes it do on its contacts.
pub(super) const LEAST_BOTTOM: f32 = 0.06 * SLOP;

/// Metres. Two colliders this near touch.
pub(super) fn touch_distance(world: &World, colliders: [&Collider; 2]) -> f32 {
    allowed_depth(world, colliders, STRICT)
}

/// Metres. How near to the surface a sweep finds a touch.
pub(super) fn accuracy(world: &World, colliders: [&Collider; 2]) -> f32 {
    0.1 * touch_distance(world, colliders)
}

pub(super) fn allowed_depth(world: &World, colliders: [&Collider; 2], [most, share]: [f32; 2]) -> f32 {
    let dynamic = colliders.into_iter().filter(|collider| world.bodies[collider.body].is_dynamic());
    dynamic.fold(most, |depth, collider| depth.fmin(share * collider.inner_radius))
}

/// Whether one collider is beneath the other, which is a character's, or has come into it from there. `normal` points
/// from the first to the second.
pub(super) fn is_underfoot(world: &World, collision: &Collision, [a, b]: [ColliderIndex; 2], normal: Vec3) -> bool {
    [(a, b, normal), (b, a, -normal)].into_iter().any(|(own, other, toward)| {
        let (index, pairs) = (world.colliders[own].body, collision.pairs());
        let (body, state) = (&world.bodies[index], &world.states[index]);
        let is_engulfed = || {
            pairs
                .edges(own)
                .map(|edge| &pairs[edge.pair()])
                .any(|pair| pair.inside == Inside::Engulfed && pair.colliders[1] == other)
        };
        !body.is_dynamic() && body.up != [0; 3] && (body.stands_on(state.rotation, toward) || is_engulfed())
    })
}

/// Whether this stage looks after two colliders that may meet. In a crowd with no room for more pairs, it does not.
pub(super) fn may_strike(world: &World, a: &Collider, b: &Collider) -> bool {
    let is_crowded = a.peers.max(b.peers) >= MAX_PEERS && [a, b].iter().all(|c| world.is_dynamic(c.body));
    !(a.settings.is_sensor || b.settings.is_sensor || is_crowded)
}
