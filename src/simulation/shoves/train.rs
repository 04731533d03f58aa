//! All that comes at a character behind one contact: the body that touches it, what is jointed to that, and what presses
//! on those from behind.

use super::approach::{Approach, Target};
use crate::base::BodyIndex;
use crate::geometry::Narrow;
use crate::math::Real;
use crate::simulation::collision::{Collision, EdgeWalk};
use crate::simulation::world::World;
use glam::Vec3;

/// The most bodies that are counted. A ragdoll fits, and a heap costs no more than one.
const MOST_MEMBERS: usize = 32;
/// m/s. What comes on more slowly only lies against the train.
pub(super) const LEAST_SPEED: f32 = 0.01;
/// kg: a kinematic body's, which nothing slows.
const UNSTOPPABLE: f32 = 1e12;
/// The cosine, with the train's way, of the most slanted contact that passes its push on.
const BEHIND: f32 = 0.5;

#[derive(Default)]
pub(super) struct Train {
    /// The first touches the character.
    pub members: Vec<BodyIndex>,
    pub mass: f32,
    /// Along the way, relative to the character.
    pub momentum: f32,
}

/// The line along which a train is measured.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// Level, toward the character.
    pub way: Vec3,
    /// The character's velocity.
    pub velocity: Vec3,
    /// Bodies at rest count too, since a force is known to act through them.
    pub is_pressed: bool,
}

impl Train {
    /// `head` meets the character at `arm` from its centre, closing at `speed`.
    pub fn gather(
        &mut self,
        (world, collision, narrow): (&World, &Collision, &mut Narrow),
        line: Line,
        (head, arm, speed): (BodyIndex, Vec3, f32),
    ) {
        self.members.clear();
        self.members.push(head);
        let (inverse_mass, inverse_inertia) = world.bodies[head].world_inverse_mass(world.states[head].rotation);
        // A lone body gives way by turning. One with parts jointed to it hardly can.
        let is_lone = !world.joints.partners(head).any(|partner| world.is_dynamic(partner));
        let lever = arm.cross(line.way) * f32::from(is_lone);
        let give = line.way.dot(inverse_mass * line.way) + lever.dot(inverse_inertia.matrix() * lever);
        self.mass = give.recip().fmin(UNSTOPPABLE);
        self.momentum = self.mass * speed;

        let mut next = 0;
        while let Some(&body) = self.members.get(next) {
            next += 1;
            if world.is_dynamic(body) {
                for partner in world.joints.partners(body).filter(|&partner| world.is_dynamic(partner)) {
                    self.add(world, line, partner);
                }
                self.add_those_behind(world, collision, narrow, line, body);
            }
        }
    }

    fn add_those_behind(
        &mut self,
        world: &World,
        collision: &Collision,
        narrow: &mut Narrow,
        line: Line,
        body: BodyIndex,
    ) {
        let mut edges = EdgeWalk::of_body(&world.bodies[body]);
        while let Some(edge) = edges.next(&world.colliders, collision.pairs()) {
            let (pair, side) = (&collision.pairs()[edge.pair()], edge.side());
            let [collider, comer] = [side, 1 - side].map(|side| &world.colliders[pair.colliders[side]]);
            let other = &world.bodies[comer.body];
            let comes = other.is_awake() && line.speed_of(world, comer.body) > LEAST_SPEED;
            let counts = other.up == [0; 3] && (comes || line.is_pressed && other.is_dynamic());
            if pair.is_sensor || !counts || !self.has_room_for(comer.body) {
                continue;
            }
            let target =
                Target { collider, pose: world.pose_of(collider), velocity: world.states[body].linear_velocity };
            if Approach::of(world, narrow, comer, target).is_some_and(|met| met.normal.dot(line.way) > BEHIND) {
                self.add(world, line, comer.body);
            }
        }
    }

    fn has_room_for(&self, body: BodyIndex) -> bool {
        self.members.len() < MOST_MEMBERS && !self.members.contains(&body)
    }

    fn add(&mut self, world: &World, line: Line, body: BodyIndex) {
        if self.has_room_for(body) {
            let mass = if world.is_dynamic(body) { world.bodies[body].inverse_mass.recip() } else { UNSTOPPABLE };
            self.members.push(body);
            self.mass += mass;
            self.momentum += mass * line.speed_of(world, body);
        }
    }
}

impl Line {
    fn speed_of(&self, world: &World, body: BodyIndex) -> f32 {
        (world.states[body].linear_velocity - self.velocity).dot(self.way)
    }
}
