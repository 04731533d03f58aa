//! Which body each dynamic body travels with: its *carrier*, whose *cargo* it is.
//!
//! Cargo is what a carrier holds up or is jointed to, directly or through other cargo, and what flies over it. The
//! relation changes no force. It says in whose frame a body is drawn, met and swept, what goes along when a path jumps,
//! and what leaves the range together. See docs/kinematic-phase.md, "Carriers".

mod flight;
mod manifest;
mod review;
mod stowage;

use super::collision::{Collision, FirstTouch};
use super::graph::{Activities, Islands, Sleep};
use super::world::World;
use crate::base::{BodyIndex, CloneInPlace, Flaw, Image, IndexSet, TypedIndex, shed_spare_memory};
use crate::exchange::{Activity, Boarding};
use flight::Decks;
use manifest::{Manifest, leader_of};
use review::Review;
use std::vec::Drain;
use stowage::Stowage;

/// The most steps between two reviews. With more, a landing is foreseen too late; with fewer, cargo costs more.
const REVIEW_STEPS: u64 = 4;
/// A body with so many peers about it waits for the next review, whatever it touches. In a heap that is stirred, some
/// always touch what has another carrier.
const BURIED: u16 = 6;
/// m/s. The cargo of a slower carrier seldom leaves its bounds, and needs no convoy.
const CONVOY_SPEED: f32 = 0.05;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Carriers {
    manifest: Manifest,
    stowage: Stowage,
    /// The dynamic bodies that were made, let go or teleported since the last step.
    newcomers: IndexSet<BodyIndex>,
    /// This step's review cannot wait.
    is_due: bool,
    /// Each a kinematic body, and a sleeper that has just been found to lie on it.
    #[scratch]
    sleepers: Vec<[BodyIndex; 2]>,
    #[scratch]
    decks: Decks,
    #[scratch]
    review: Review,
    #[scratch]
    members: Vec<[BodyIndex; 2]>,
}

impl Carriers {
    /// Follows a write after which nothing is known of what the body travels with, or what travels with it.
    pub fn restart(&mut self, world: &mut World, body: BodyIndex) {
        self.manifest.cargo_of(body).for_each(|cargo| _ = self.newcomers.insert(cargo));
        self.manifest.unload(world, body);
        if world.is_dynamic(body) {
            self.newcomers.insert(body);
        }
        self.is_due = true;
    }

    /// For a body that was loaded, and has its activity.
    pub fn resume(&mut self, world: &mut World, [body, carrier]: [BodyIndex; 2]) {
        self.manifest.exchange(world, body, carrier);
        if world.bodies[body].activity == Activity::OutOfRange {
            self.stowage.stow(world, body);
        }
    }

    /// A body that is put somewhere is no longer where its carrier had it.
    pub fn put_off(&mut self, world: &mut World, body: BodyIndex) {
        self.manifest.insist(world, body, BodyIndex::NONE);
    }

    /// A body that was split off `source` goes on with that one's carrier.
    pub fn share(&mut self, world: &mut World, body: BodyIndex, source: BodyIndex) {
        self.manifest.announce(world, body, world.bodies[source].carrier);
    }

    pub fn cargo_of(&self, carrier: BodyIndex) -> impl Iterator<Item = BodyIndex> {
        self.manifest.cargo_of(carrier)
    }

    /// Before step `number` looks for pairs, once kinematic bodies have their velocities: gives the newcomers their
    /// carriers, and has the cargo of each moving one travel as a convoy.
    pub fn begin_step(&mut self, world: &mut World, collision: &mut Collision, number: u64) {
        self.is_due |= number.is_multiple_of(REVIEW_STEPS);
        if !self.newcomers.members().is_empty() {
            self.decks.find(world);
            for &body in self.newcomers.members() {
                if world.is_dynamic(body) {
                    let kept = self.decks.keeps(world, body).then_some(world.bodies[body].carrier);
                    let carrier = kept.or_else(|| self.decks.beneath_newcomer(world, body));
                    self.manifest.insist(world, body, carrier.unwrap_or(BodyIndex::NONE));
                }
            }
            self.newcomers.clear();
        }
        if self.manifest.take_changed() | self.is_due {
            self.list_members(world);
            collision.form_convoys(world, &self.members);
        }
    }

    /// A dynamic leader is a member of its own convoy.
    fn list_members(&mut self, world: &World) {
        self.members.clear();
        if self.manifest.is_empty() {
            return;
        }
        for &body in world.awake.dynamic() {
            let leader = leader_of(world, body);
            let is_under_way =
                || world.bodies[leader].is_awake() && world.states[leader].linear_velocity.length() > CONVOY_SPEED;
            if leader != body && is_under_way() {
                self.members.push([leader, body]);
            }
        }
        self.members.sort_unstable();
    }

    pub fn note_touch(&mut self, world: &World, touch: &FirstTouch) {
        let [a, b] = touch.bodies.map(|body| &world.bodies[body]);
        let is_kinematic = !a.is_dynamic() && a.can_move();
        let is_buried = || world.colliders.of(b).all(|(_, collider)| collider.loose_peers >= BURIED);
        self.is_due =
            self.is_due || b.carrier != if is_kinematic { touch.bodies[0] } else { a.carrier } && !is_buried();
        if is_kinematic && !b.is_awake() && review::holds_up(world, touch.bodies[0], touch.normal) {
            self.sleepers.push(touch.bodies);
        }
    }

    /// With the step's contacts and islands known: finds each awake body's carrier, if that is due.
    pub fn review(&mut self, world: &mut World, collision: &Collision, islands: &Islands) {
        if std::mem::take(&mut self.is_due) {
            self.decks.find(world);
            self.review.run(world, collision, islands, &self.sleepers, &self.decks, &mut self.manifest);
        }
        self.sleepers.clear();
    }

    /// Wakes the rest of each moving carrier and its cargo, if any of them is in range.
    pub fn resume_together(&mut self, world: &mut World, collision: &mut Collision, activities: &mut Activities) {
        if activities.range().has_observers() || !self.stowage.is_empty() {
            self.stowage.resume(world, collision, activities);
        }
    }

    /// Suspends what is out of range, but for what `resume_together` kept. Returns whether there was any such body.
    pub fn suspend_together(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
        islands: &mut Islands,
        sleep: &mut Sleep,
    ) -> bool {
        self.stowage.suspend(world, collision, activities, islands, sleep)
    }

    /// Once kinematic bodies have moved: takes along their cargo that is out of range, and returns it.
    pub fn carry_stowed(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        activities: &mut Activities,
    ) -> Drain<'_, BodyIndex> {
        self.stowage.carry(world, collision, activities)
    }

    pub fn audit(&self, world: &World) -> Result<(), Flaw> {
        self.manifest.audit(world)
    }

    pub fn trim(&mut self, world: &World) {
        self.stowage.drop_void_berths(world);
        shed_spare_memory(self);
    }

    pub fn heap_bytes(&self) -> usize {
        self.newcomers.heap_bytes()
    }

    pub fn report(&mut self, world: &World, boardings: &mut Vec<Boarding>) {
        self.manifest.report(world, boardings);
    }
}
