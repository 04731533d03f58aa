//! Puts a body somewhere else without a move through the space between.

use super::attachments::Attachments;
use crate::base::BodyIndex;
use crate::exchange::Motion;
use crate::math::Pose;
use crate::simulation::collision::Collision;
use crate::simulation::graph::{Activities, waking};
use crate::simulation::world::{ColliderWalk, World};
use glam::Vec3;

/// The cosine of half of 0.1 rad. A body that is turned by less, as one that the host keeps upright is in every frame,
/// keeps its joints' forces.
const SLIGHT_TURN: f32 = 0.99875;

/// The body's descendants come along.
pub(super) fn teleport(
    attachments: &mut Attachments,
    world: &mut World,
    collision: &mut Collision,
    activities: &mut Activities,
    index: BodyIndex,
    pose: Pose,
) {
    if world.states[index].pose() != pose {
        teleport_alone(world, collision, activities, index, pose);
        attachments.attach(world, index);
        attachments.for_each_descendant(index, |child| {
            let pose = world.states[child.parent].pose() * child.offset;
            teleport_alone(world, collision, activities, child.body, pose);
        });
    }
}

pub(super) fn teleport_alone(
    world: &mut World,
    collision: &mut Collision,
    activities: &mut Activities,
    index: BodyIndex,
    pose: Pose,
) {
    let mut colliders = ColliderWalk::of(&world.bodies[index]);
    while let Some(id) = colliders.next(&world.colliders) {
        waking::neighbours(world, collision, activities, id);
    }
    waking::partners(world, collision, activities, index);
    if world.bodies[index].motion != Motion::Static {
        activities.wake(world, collision, index);
    }
    // Joints start each step from their last forces, some of which are in world axes.
    if world.states[index].rotation.dot(pose.rotation).abs() < SLIGHT_TURN {
        world.joints.restart_around(index, &world.bodies);
        waking::partners(world, collision, activities, index);
    }
    world.states[index].place(pose);
    world.leans[index] = Vec3::ZERO;
    collision.follow_teleport_of(world, index);
}
