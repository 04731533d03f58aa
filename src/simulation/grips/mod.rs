//! Has hands carry props, which stay dynamic. See docs/solver.md, "Grips".
//!
//! Before each step a prop is given a velocity and a load that take it toward its hand. The step then treats it as any
//! other body, so it is swept and stops at what it meets. Nothing acts on the holder.

mod grip;
mod obstacles;
mod parting;
mod pull;
mod resuming;

use super::collision::Collision;
use super::graph::Activities;
use super::kinematics::Kinematics;
use super::world::World;
use crate::base::{BodyIndex, CloneInPlace, Image, IndexSet};
use crate::exchange::{Exemption, GripSetup, Slip, StepEvent};
use glam::{DVec3, Vec3};
use grip::Grip;
use obstacles::Obstacles;
use parting::Partings;
use std::collections::BTreeMap;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Grips {
    /// By prop.
    grips: BTreeMap<BodyIndex, Grip>,
    partings: Partings,
    #[scratch]
    obstacles: Obstacles,
}

impl Grips {
    /// Adds to `unfiltered` the bodies whose pairs must be filtered again.
    pub fn take(&mut self, world: &mut World, unfiltered: &mut IndexSet<BodyIndex>, body: BodyIndex, setup: GripSetup) {
        let old = self.grips.remove(&body);
        for &pair in old.iter().flat_map(|old| &*old.setup.exempt) {
            if setup.exempt.binary_search(&pair).is_err() {
                self.partings.begin(world, pair);
            }
        }
        for &pair in setup.exempt.iter() {
            if world.exemptions.set(pair, Exemption::Gripped, true) {
                unfiltered.insert(world.lesser_of(pair));
            }
        }
        world.gripped.insert(body);
        self.grips.insert(body, Grip::after(old, setup));
    }

    /// Does nothing to a body that is not gripped.
    pub fn let_go(&mut self, world: &mut World, body: BodyIndex) {
        if let Some(grip) = self.grips.remove(&body) {
            grip.setup.exempt.iter().for_each(|&pair| self.partings.begin(world, pair));
            world.gripped.remove(&body);
        }
    }

    /// Once kinematic bodies have their velocities, and dynamic ones their loads. It adds to `jumped` the props that
    /// their holders have taken along, with the displacement of each.
    pub fn pull(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        kinematics: &mut Kinematics,
        jumped: &mut Vec<(BodyIndex, Vec3)>,
    ) {
        for (&body, grip) in &mut self.grips {
            if let Some(pose) = grip.follow_jump(world, body) {
                jumped.push((body, (pose.position - world.pose(body).position).as_vec3()));
                kinematics.teleport(world, collision, activities, body, pose);
            }
            activities.wake(world, collision, body);
            grip.pull(world, collision, &mut self.obstacles, body);
            collision.update_bounds_of(world, body);
        }
    }

    /// Takes in the bodies that this step's impacts have moved.
    pub fn note_struck(&mut self, bodies: impl Iterator<Item = BodyIndex>) {
        if !self.grips.is_empty() {
            bodies.for_each(|body| self.grips.get_mut(&body).into_iter().for_each(Grip::note_touch));
        }
    }

    /// With all bodies in place: reports where each prop has got to, and lets go of those that are stuck.
    pub fn review(
        &mut self,
        world: &mut World,
        collision: &Collision,
        slips: &mut Vec<Slip>,
        events: &mut Vec<StepEvent>,
    ) {
        for (&body, grip) in &mut self.grips {
            slips.push(Slip { body, offset: grip.review(world, collision, body) });
        }
        for &Slip { body, .. } in &*slips {
            if self.grips[&body].is_lost() {
                self.let_go(world, body);
                events.push(StepEvent::GripLost { body });
            }
        }
    }

    /// Has props that were let go meet their holders again, once they are clear of them. `unfiltered` is as in `take`.
    pub fn end_partings(
        &mut self,
        world: &mut World,
        unfiltered: &mut IndexSet<BodyIndex>,
        events: &mut Vec<StepEvent>,
    ) {
        self.partings.end(world, unfiltered, events);
    }

    pub fn is_idle(&self) -> bool {
        self.grips.is_empty() && self.partings.is_empty()
    }

    pub fn shift_origin(&mut self, translation: DVec3) {
        self.grips.values_mut().for_each(|grip| grip.shift_origin(translation));
    }
}
