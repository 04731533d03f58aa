//! Bodies that go where they are told: along a path, at a velocity, with a parent, or by a teleport.
//!
//! In a step each kinematic body is given the velocity that takes it to its goal, is felt at that velocity by the
//! solver, and is then put exactly there.

mod attachments;
mod jumps;
mod teleport;

use super::collision::Collision;
use super::graph::Activities;
use super::solver::is_within_world;
use super::world::{State, World};
use crate::base::{BodyIndex, CloneInPlace, Image, shed_spare_memory};
use crate::exchange::{Activity, Motion, Target};
use crate::math::{Offset, Pose, rotation_vector};
use attachments::{Attachments, Child};
use foldhash::fast::FixedState;
use glam::Vec3;
use std::collections::HashMap;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Kinematics {
    /// Where the bodies on paths end this step.
    goals: Vec<(BodyIndex, Pose)>,
    attachments: Attachments,
    /// The children whose offsets change in this step.
    #[scratch]
    shifted: Vec<BodyIndex>,
    #[scratch]
    listed: Vec<Child>,
    /// Where the solver is told that the carried children go, while they are aimed.
    #[scratch]
    child_goals: HashMap<BodyIndex, Pose, FixedState>,
}

impl Kinematics {
    /// If `body` has a parent, fixes it to the parent where it now is.
    pub fn attach(&mut self, world: &World, body: BodyIndex) {
        self.attachments.attach(world, body);
    }

    /// For a child that was loaded, whose offset `attach` has rounded.
    pub fn resume_offset(&mut self, body: BodyIndex, offset: Offset) {
        self.attachments.get_mut(body).into_iter().for_each(|child| child.offset = offset);
    }

    pub fn detach(&mut self, body: BodyIndex) {
        self.attachments.detach(body);
    }

    pub fn trim(&mut self) {
        self.attachments.trim();
        shed_spare_memory(self);
    }

    /// Parents come before their children.
    pub fn for_each_descendant(&mut self, ancestor: BodyIndex, mut visit: impl FnMut(BodyIndex)) {
        self.attachments.for_each_descendant(ancestor, |child| visit(child.body));
    }

    /// Visits each of `bodies`, and each of their descendants, once.
    pub fn for_each_below(&mut self, bodies: &[BodyIndex], mut visit: impl FnMut(BodyIndex)) {
        bodies.iter().filter(|&&body| !self.attachments.has(body)).for_each(|&root| visit(root));
        self.attachments.list_with_descendants(bodies, &mut self.listed);
        self.listed.iter().for_each(|child| visit(child.body));
    }

    /// Puts a body somewhere else, with its descendants.
    pub fn teleport(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        body: BodyIndex,
        pose: Pose,
    ) {
        teleport::teleport(&mut self.attachments, world, collision, activities, body, pose);
    }

    /// After `jump`: gives each body the velocity that takes it to its target, or along with its parent.
    pub fn aim(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        targets: &[Target],
    ) {
        for &index in world.awake.kinematic() {
            if world.bodies[index].motion != Motion::Velocity {
                world.states[index].stop();
            }
        }
        for target in targets {
            let index = target.body;
            let motion = world.bodies[index].motion;
            if motion == Motion::Path {
                if !world.bodies[index].settings.is_enabled && world.states[index].pose() != target.pose {
                    // It moves without waking, and only what is awake takes its children along by itself.
                    self.attachments.for_each_descendant(index, |child| self.shifted.push(child.body));
                }
                aim_at(world, collision, activities, index, target.pose);
                self.goals.push((index, target.pose));
            } else if let Some(child) = self.attachments.get_mut(index) {
                self.shifted.extend((child.offset != as_offset(&target.pose)).then_some(index));
                child.offset = as_offset(&target.pose);
            }
        }
        self.aim_children(world, collision, activities);
    }

    fn aim_children(&mut self, world: &mut World, collision: &mut Collision, activities: &mut Activities) {
        self.attachments.list_carried(world, &self.shifted, &mut self.listed);
        for &Child { body, parent, offset, .. } in &self.listed {
            let goal = match self.child_goals.get(&parent) {
                Some(&goal) => goal,
                None if is_moving_root(world, parent) => world.states[parent].pose_after(world.seconds),
                None => world.states[parent].pose(),
            } * offset;
            if self.attachments.is_parent(body) {
                self.child_goals.insert(body, goal);
            }
            aim_at(world, collision, activities, body, goal);
        }
        self.child_goals.clear();
    }

    /// Has a body and its descendants start and end the step this far from where they would.
    pub fn divert(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        body: BodyIndex,
        [start, end]: [Vec3; 2],
    ) {
        let mut shift = |world: &mut World, body: BodyIndex| {
            let state = &mut world.states[body];
            state.place(Pose { position: state.position + start.as_dvec3(), ..state.pose() });
            state.linear_velocity += (end - start) / world.seconds;
            if world.bodies[body].settings.is_enabled {
                activities.wake(world, collision, body);
                collision.follow_teleport_of(world, body);
            }
        };
        shift(world, body);
        self.attachments.for_each_descendant(body, |child| shift(world, child.body));
        if let Some(child) = self.attachments.get_mut(body) {
            child.offset.translation += world.states[child.parent].rotation.conjugate() * end;
            self.shifted.extend((start != end).then_some(body));
        } else if let Some((_, goal)) = self.goals.iter_mut().find(|goal| goal.0 == body) {
            goal.position += end.as_dvec3();
        } else if start != end {
            let pose = world.states[body].pose();
            self.goals.push((body, Pose { position: pose.position + (end - start).as_dvec3(), ..pose }));
        }
    }

    /// After the solver: moves the kinematic bodies that have no parent. It lists those that went `fast` enough to need
    /// a sweep, and those that `failed` by leaving the world's limits.
    pub fn advance(&mut self, world: &mut World, fast: &mut Vec<BodyIndex>, failed: &mut Vec<BodyIndex>) {
        for &index in world.awake.kinematic() {
            let (body, state) = (&world.bodies[index], &mut world.states[index]);
            if body.motion == Motion::Velocity {
                let (distance, end) = (state.top_speed() * world.seconds, state.pose_after(world.seconds));
                if !is_within_world(end.position) {
                    failed.push(index);
                    continue;
                }
                arrive(state, end, world.seconds);
                fast.extend((distance > body.thickness).then_some(index));
            }
        }
        for (index, goal) in self.goals.drain(..) {
            arrive(&mut world.states[index], goal, world.seconds);
        }
    }

    /// After the impacts: puts each child where its parent has really gone.
    pub fn place_children(&mut self, world: &mut World, collision: &mut Collision, activities: &mut Activities) {
        self.attachments.list_carried(world, &self.shifted, &mut self.listed);
        self.listed.iter().for_each(|child| follow_parent(world, collision, activities, child));
        self.shifted.clear();
    }

    /// After `place_children`: takes along the descendants of a body that has moved without being awake.
    pub fn place_descendants(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        ancestor: BodyIndex,
    ) {
        self.attachments.for_each_descendant(ancestor, |child| follow_parent(world, collision, activities, child));
    }

    /// After `place_children`: has the descendants of an awake body follow a correction of its pose. Their velocities stay.
    pub fn correct_descendants(&mut self, world: &mut World, collision: &mut Collision, ancestor: BodyIndex) {
        self.attachments.for_each_descendant(ancestor, |child| {
            let pose = world.states[child.parent].pose() * child.offset;
            if world.states[child.body].pose() != pose {
                world.states[child.body].travel_to(pose);
                collision.update_bounds_of(world, child.body);
            }
        });
    }
}

fn is_moving_root(world: &World, index: BodyIndex) -> bool {
    let (body, state) = (&world.bodies[index], &world.states[index]);
    body.is_awake() && body.parent().is_none() && [state.linear_velocity, state.angular_velocity] != [Vec3::ZERO; 2]
}

fn follow_parent(world: &mut World, collision: &mut Collision, activities: &mut Activities, child: &Child) {
    let (body, pose) = (child.body, world.states[child.parent].pose() * child.offset);
    if world.bodies[body].activity == Activity::Asleep {
        // Waking takes time for each collider, and a parent can be awake and still for good.
        if world.states[body].pose() == pose {
            return;
        }
        // Its neighbours were not in this step's islands, so they wake when they next touch it.
        activities.set(world, collision, body, Activity::Awake);
    }
    set_velocity_towards(&mut world.states[body], pose, world.seconds);
    arrive(&mut world.states[body], pose, world.seconds);
}

fn aim_at(world: &mut World, collision: &mut Collision, activities: &mut Activities, index: BodyIndex, goal: Pose) {
    if world.states[index].pose() != goal {
        set_velocity_towards(&mut world.states[index], goal, world.seconds);
        activities.wake(world, collision, index);
        collision.update_bounds_of(world, index);
    }
}

fn set_velocity_towards(state: &mut State, goal: Pose, seconds: f32) {
    state.linear_velocity = (goal.position - state.position).as_vec3() / seconds;
    state.angular_velocity = match goal.rotation == state.rotation {
        true => Vec3::ZERO,
        false => rotation_vector(goal.rotation * state.rotation.conjugate()) / seconds,
    };
}

/// Ends a move of `seconds` at the present velocity.
fn arrive(state: &mut State, end: Pose, seconds: f32) {
    state.travel += f64::from(state.top_speed() * seconds);
    state.place(end);
}

fn as_offset(pose: &Pose) -> Offset {
    Offset { translation: pose.position.as_vec3(), rotation: pose.rotation }
}
