//! Paths that do not go on from where the last step left their bodies: after a teleport, a move in a pause, or time that
//! the steps did not see.

use super::teleport::teleport_alone;
use super::{Kinematics, as_offset, set_velocity_towards};
use crate::base::BodyIndex;
use crate::exchange::{Activity, Jump, Motion, Target};
use crate::math::Pose;
use crate::simulation::carriers::Carriers;
use crate::simulation::collision::Collision;
use crate::simulation::graph::Activities;
use crate::simulation::world::{State, World};
use glam::Vec3;

impl Kinematics {
    /// Makes the jumps among `targets`, and lists the cargo that went along, with the displacement of each origin.
    pub fn jump(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        carriers: &mut Carriers,
        targets: &[Target],
        jumped: &mut Vec<(BodyIndex, Vec3)>,
    ) {
        self.jump_children(world, collision, activities, carriers, targets);
        for &Target { body: index, jump, pose } in targets {
            let Some(Jump { to, carries_riders }) = jump else { continue };
            let (was, mut now) = (world.states[index], world.states[index]);
            match world.bodies[index].motion {
                Motion::Child { parent } if carries_riders => now.place(world.states[parent].pose() * as_offset(&to)),
                Motion::Path => {
                    now.place(to);
                    set_velocity_towards(&mut now, pose, world.seconds);
                }
                _ => continue,
            }
            self.teleport(world, collision, activities, index, now.pose());
            if !carries_riders {
                if was.pose() != now.pose() {
                    carriers.restart(world, index);
                }
                continue;
            }
            let mut cargo: Vec<_> = carriers.cargo_of(index).collect();
            self.for_each_descendant(index, |child| cargo.extend(carriers.cargo_of(child)));
            // What is out of range follows its carrier anyway.
            cargo.retain(|&body| matches!(world.bodies[body].activity, Activity::Awake | Activity::Asleep));
            for body in cargo {
                let (from, to) = (world.states[body].position, take_along(&mut world.states[body], &was, &now));
                self.teleport(world, collision, activities, body, to);
                jumped.push((body, (to.position - from).as_vec3()));
            }
        }
    }

    /// The jumps of children that leave their riders behind. Every link of a new chain has one, so each body is moved
    /// once for all those above it.
    fn jump_children(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        carriers: &mut Carriers,
        targets: &[Target],
    ) {
        for target in targets {
            if let Some(Jump { to, carries_riders: false }) = target.jump
                && let Some(child) = self.attachments.get_mut(target.body)
            {
                child.offset = as_offset(&to);
                self.shifted.push(target.body);
                if world.states[child.parent].pose() * child.offset != world.states[child.body].pose() {
                    carriers.restart(world, target.body);
                }
            }
        }
        self.attachments.list_with_descendants(&self.shifted, &mut self.listed);
        for child in &self.listed {
            let pose = world.states[child.parent].pose() * child.offset;
            if pose != world.states[child.body].pose() {
                teleport_alone(world, collision, activities, child.body, pose);
            }
        }
        self.shifted.clear();
    }
}

/// Gives a body the same velocities relative to its carrier `now` that it had to the carrier as it `was`, and returns the
/// pose for which the same holds.
fn take_along(state: &mut State, was: &State, now: &State) -> Pose {
    let (turn, arm) = (now.rotation * was.rotation.conjugate(), was.span_to(state));
    state.linear_velocity = now.velocity_at(turn * arm) + turn * (state.linear_velocity - was.velocity_at(arm));
    state.angular_velocity = now.angular_velocity + turn * (state.angular_velocity - was.angular_velocity);
    state.pose().carried(&was.pose(), &now.pose())
}
