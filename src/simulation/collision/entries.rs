//! Where a solid collider entered a sensor during a step.

use crate::base::ColliderIndex;
use crate::exchange::Entry;
use crate::geometry::{ContactFinder, Moving, Track, crossing_time};
use crate::math::{Pose, SLOP, Turning, turn_by};
use crate::simulation::world::{Collider, World};
use glam::{DVec3, Vec3};

/// Metres. How near to the first touch an entry is found.
const ACCURACY: f32 = 0.1 * SLOP;

/// A sensor and a solid that a sweep has found to run into each other.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub colliders: [ColliderIndex; 2],
    /// Of the first touch, and the colliders' poses then.
    pub time: f32,
    pub poses: [Pose; 2],
}

#[derive(Default)]
pub(super) struct Entries {
    finder: ContactFinder,
}

impl Entries {
    /// For a sensor and a solid that have met in this step. `crossings` are in order.
    pub fn find(&mut self, world: &World, ids: [ColliderIndex; 2], crossings: &[Crossing]) -> Entry {
        let colliders = ids.map(|id| &world.colliders[id]);
        let poses = match crossings.binary_search_by_key(&ids, |crossing| crossing.colliders) {
            Ok(at) => crossings[at].poses,
            Err(_) => first_touch(world, colliders).unwrap_or_else(|| colliders.map(|each| world.pose_of(each))),
        };
        Entry::at(&mut self.finder, colliders.map(|each| &*each.settings.shape), poses)
    }
}

/// The poses at which two colliders touched, if they began the step apart. Neither was fast enough to be swept, so
/// their velocities say well enough where they came from.
fn first_touch(world: &World, colliders: [&Collider; 2]) -> Option<[Pose; 2]> {
    let origin = world.pose_near(colliders[1], world.pose_of(colliders[0]).position);
    let origin = Pose { position: origin.position, ..Pose::IDENTITY };
    let tracks = colliders.map(|collider| track_into_place(world, collider, origin.position));
    let moving = [0, 1].map(|at| Moving { shape: &colliders[at].settings.shape, track: &tracks[at], one_way: None });
    if moving[0].shape.overlaps(moving[1].shape, &(tracks[0].place_at(0.0).inverse() * tracks[1].place_at(0.0))) {
        return None;
    }
    crossing_time(moving, [0.0, world.seconds], ACCURACY).map(|time| tracks.map(|track| origin * track.place_at(time)))
}

/// The steady motion that brings a collider to where it is, with the velocities that it has, over the step.
fn track_into_place(world: &World, collider: &Collider, origin: DVec3) -> Track {
    let (state, seconds) = (&world.states[collider.body], world.seconds);
    let spin = state.angular_velocity;
    let (pivot, offset) = collider.pivot_near(Pose { position: state.centre(), ..state.pose() }, state, origin);
    let velocity = state.velocity_at((pivot - state.centre()).as_vec3());
    let pivot = (pivot - origin).as_vec3() - velocity * seconds;
    let turning = Turning::steady(turn_by(spin * -seconds) * state.rotation, spin);
    Track { since: 0.0, pivot, velocity, acceleration: Vec3::ZERO, turning, offset }
}
