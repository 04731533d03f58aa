//! Has a moving carrier and its cargo leave the range, and enter it, together.
//!
//! They all run while any of them is in range. Out of range, a carrier that the steps move waits like its cargo. One that
//! the host poses goes on, so its cargo is *stowed*: fixed to it, and taken along with no collision or solve.

use super::manifest::leader_of;
use crate::base::{BodyIndex, CloneInPlace, Image, IndexSet, TypedIndex};
use crate::exchange::Activity;
use crate::math::{Offset, Pose};
use crate::simulation::collision::Collision;
use crate::simulation::graph::{Activities, Islands, Sleep};
use crate::simulation::world::World;
use glam::Vec3;
use std::collections::BTreeMap;
use std::vec::Drain;

/// A body's place and velocities in its carrier's frame.
#[derive(Clone, Copy, Image)]
struct Berth {
    offset: Offset,
    velocity: Vec3,
    spin: Vec3,
}

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Stowage {
    /// By carrier and body. An entry is void once its body is in range or has another carrier.
    berths: BTreeMap<(BodyIndex, BodyIndex), Berth>,
    /// The moving leaders that are in range, or have cargo that is.
    #[scratch]
    near: IndexSet<BodyIndex>,
    #[scratch]
    bodies: Vec<BodyIndex>,
}

impl Stowage {
    pub fn is_empty(&self) -> bool {
        self.berths.is_empty()
    }

    pub fn drop_void_berths(&mut self, world: &World) {
        self.berths.retain(|&(carrier, body), _| is_stowed(world, carrier, body));
    }

    pub fn resume(&mut self, world: &mut World, collision: &mut Collision, activities: &mut Activities) {
        self.near.clear();
        for body in (0..world.awake.len()).map(|place| world.awake.nth(place)) {
            let leader = leader_of(world, body);
            let is_moving = matches!(world.bodies[leader].activity, Activity::Awake | Activity::OutOfRange);
            if is_moving && !self.near.contains(leader) && activities.is_in_range(world, body) {
                self.near.insert(leader);
            }
        }
        let inner = world.awake.kinematic().iter().filter(|&&body| self.near.contains(leader_of(world, body)));
        for &carrier in self.near.members().iter().chain(inner) {
            self.bodies.extend((world.bodies[carrier].activity == Activity::OutOfRange).then_some(carrier));
            if self.berths.is_empty() {
                continue;
            }
            let emptied = self.berths.extract_if(berths_on(carrier), |_, _| true);
            self.bodies.extend(emptied.map(|((_, body), _)| body).filter(|&body| is_stowed(world, carrier, body)));
        }
        self.bodies.drain(..).for_each(|body| activities.wake(world, collision, body));
    }

    pub fn suspend(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        islands: &mut Islands,
        sleep: &mut Sleep,
    ) -> bool {
        let is_kept = |world: &World, body| self.near.contains(leader_of(world, body));
        let has_any = sleep.suspend_out_of_range(world, collision, activities, islands, is_kept, &mut self.bodies);
        (0..self.bodies.len()).for_each(|place| self.stow(world, self.bodies[place]));
        self.bodies.clear();
        has_any
    }

    /// Does nothing to a body that has no carrier.
    pub fn stow(&mut self, world: &World, body: BodyIndex) {
        let Some(carrier) = world.bodies[body].carrier.some() else { return };
        let (deck, state) = (&world.states[carrier], &world.states[body]);
        let to_deck = deck.rotation.conjugate();
        let berth = Berth {
            offset: deck.pose().offset_to(&state.pose()),
            velocity: to_deck * (state.linear_velocity - deck.velocity_at(deck.span_to(state))),
            spin: to_deck * (state.angular_velocity - deck.angular_velocity),
        };
        // One that only woke because its carrier set off was at rest on it.
        let is_resting = state.top_speed() == 0.0;
        let berth = if is_resting { Berth { velocity: Vec3::ZERO, spin: Vec3::ZERO, ..berth } } else { berth };
        self.berths.insert((carrier, body), berth);
    }

    pub fn carry(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
    ) -> Drain<'_, BodyIndex> {
        for place in 0..if self.berths.is_empty() { 0 } else { world.awake.kinematic().len() } {
            let carrier = world.awake.kinematic()[place];
            self.berths.extract_if(berths_on(carrier), |&(_, body), _| !is_stowed(world, carrier, body)).count();
            for (&(_, body), berth) in self.berths.range(berths_on(carrier)) {
                let (deck, state) = (world.states[carrier], &mut world.states[body]);
                let pose = deck.pose() * berth.offset;
                state.travel_to(Pose { rotation: pose.rotation.normalize(), ..pose });
                state.linear_velocity = deck.velocity_at(deck.span_to(state)) + deck.rotation * berth.velocity;
                state.angular_velocity = deck.angular_velocity + deck.rotation * berth.spin;
                collision.follow_stowed(world, body);
                activities.follow_waiting(world, body);
                self.bodies.push(body);
            }
        }
        self.bodies.drain(..)
    }
}

fn berths_on(carrier: BodyIndex) -> std::ops::RangeInclusive<(BodyIndex, BodyIndex)> {
    (carrier, BodyIndex::from_raw(0))..=(carrier, BodyIndex::NONE)
}

fn is_stowed(world: &World, carrier: BodyIndex, body: BodyIndex) -> bool {
    world.bodies[body].activity == Activity::OutOfRange && world.bodies[body].carrier == carrier
}
