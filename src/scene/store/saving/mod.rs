//! Describes the store for saving, and makes it again. Bodies and joints can also be made one at a time, in a solver that
//! has others.

mod bodies;
mod colliders;
mod joints;

use super::Store;
use super::joint_records::Joint;
use super::records::{Body, Collider, Drive};
use crate::base::limits::{MAX_COORDINATE, MAX_OBSERVERS, MAX_STEP_SECONDS};
use crate::base::{BodyIndex, ColliderIndex, Id, Result, TypedIndex, to_seconds};
use crate::exchange::{Activity, Commands, Counts, Exemption, Inside, Prospect, Resumption, Write};
use crate::math::Real;
use crate::saved::world::{SavedBreach, SavedParting, SavedPassage, SavedWorld, require};

impl Store {
    /// The writes that the next hand-over will give, but for those to cloth.
    pub fn waiting_commands(&self) -> Commands {
        let mut commands = self.commands.clone();
        let stale = self.stale_masses.members().iter().copied();
        let stale = stale.filter(|&body| !self.bodies[body].is_weighed && self.drive(body) == Drive::Dynamic);
        commands.writes.extend(stale.map(|body| Write::SetMass { body, mass: self.mass(body) }));
        commands
    }

    /// Of its ids.
    pub fn owner(&self) -> u16 {
        self.bodies.owner()
    }

    pub fn waiting_write_count(&self) -> usize {
        self.commands.writes.len()
    }

    /// All but the bodies.
    pub(in crate::scene) fn describe(&self, prospect: &Prospect, world: &mut SavedWorld) {
        world.ids.owner = self.owner();
        world.ids.bodies = self.bodies.generations().collect();
        world.ids.colliders = self.colliders.generations().collect();
        world.ids.joints = self.joints.slots.generations().collect();
        world.ids.outside_bodies = self.bodies.outside_blocks().collect();
        world.ids.outside_colliders = self.colliders.outside_blocks().collect();
        world.ids.outside_joints = self.joints.slots.outside_blocks().collect();
        world.clock.last_step_seconds = self.history.step_seconds();
        (world.observers, world.observer_distance) = (prospect.observers.clone(), prospect.observer_distance);
        world.joints = self.joints().map(|joint| self.describe_joint(joint)).collect();

        let (progress, ids) = (&prospect.progress, |bodies: [BodyIndex; 2]| bodies.map(|body| self.body_id(body)));
        world.ignored_pairs = self.exemptions.pairs(Exemption::Ignored).map(ids).collect();
        let partings = progress.partings.iter().filter(|(bodies, _)| self.exemptions.has(**bodies, Exemption::Parting));
        world.partings = partings.map(|(&bodies, &seconds)| SavedParting { bodies: ids(bodies), seconds }).collect();
        let breach = |&(collider, breaker, body): &(_, BodyIndex, _)| SavedBreach {
            collider: self.collider_id(collider),
            breaker: self.body_id(if self.is_body_alive(breaker) { breaker } else { body }),
            body: self.body_id(body),
        };
        world.breaches = progress.breaches.iter().map(breach).collect();
        let passage = |(colliders, &inside): (&[ColliderIndex; 2], &Inside)| SavedPassage {
            colliders: colliders.map(|collider| self.collider_id(collider)),
            is_passing: inside == Inside::Passing,
            is_held: inside == Inside::Held,
            is_engulfed: inside == Inside::Engulfed,
        };
        world.passages = progress.passages.iter().map(passage).collect();
    }

    /// Readies a new store for the world's bodies.
    pub(in crate::scene) fn begin_rebuilding(&mut self, world: &SavedWorld) -> Result<()> {
        self.bodies.set_generations(&world.ids.bodies, Body::vacant())?;
        self.colliders.set_generations(&world.ids.colliders, Collider::vacant())?;
        self.joints.slots.set_generations(&world.ids.joints, Joint::vacant())?;
        self.bodies.set_outside_blocks(&world.ids.outside_bodies)?;
        self.colliders.set_outside_blocks(&world.ids.outside_colliders)?;
        self.joints.slots.set_outside_blocks(&world.ids.outside_joints)?;
        let (clock, longest) = (&world.clock, MAX_STEP_SECONDS as f32);
        self.progress.completed = clock.completed_steps;
        let seconds = clock.last_step_seconds.clamp(f32::MIN_POSITIVE, longest).into();
        self.history.start_after(clock.completed_steps, to_seconds(clock.simulation_time), seconds);

        require(world.observers.len() <= MAX_OBSERVERS, "there are too many `observers`")?;
        require(
            (0.0..=4.0 * MAX_COORDINATE).contains(&world.observer_distance),
            "`observer_distance` is out of range",
        )?;
        self.set_observers(world.observers.iter().copied(), world.observer_distance);
        Ok(())
    }

    /// Once the bodies are there: what is between them.
    pub(in crate::scene) fn finish_rebuilding(&mut self, world: &SavedWorld, to: &mut Resumption) -> Result<()> {
        let mut serials: Vec<u64> = self.volumes.values().map(|volume| volume.made).collect();
        serials.sort_unstable();
        require(serials.is_sorted_by(|a, b| a < b), "two volumes have one `serial`")?;
        world.joints.iter().try_for_each(|joint| self.rebuild_joint(joint).map(drop))?;
        world.bodies.iter().try_for_each(|body| self.order_joints(body))?;
        for &pair in &world.ignored_pairs {
            self.ignore(self.two_bodies(pair, "ignored_pairs")?, true);
        }
        for SavedParting { bodies, seconds } in &world.partings {
            let bodies = self.two_bodies(*bodies, "partings")?;
            self.set_exemption(bodies, Exemption::Parting, true);
            to.progress.partings.insert(bodies, seconds.fmax(0.0));
        }
        for &SavedBreach { collider, breaker, body } in &world.breaches {
            let (breaker, body) = (self.body_index(breaker, "breaches")?, self.body_index(body, "breaches")?);
            to.progress.breaches.push((self.collider_index(collider, "breaches")?, breaker, body));
        }
        for &SavedPassage { colliders, is_passing, is_held, is_engulfed } in &world.passages {
            let ways = [(is_passing, Inside::Passing), (is_held, Inside::Held), (is_engulfed, Inside::Engulfed)];
            let inside = ways.into_iter().find(|way| way.0).map_or(Inside::No, |way| way.1);
            to.progress.passages.insert(self.two_colliders(colliders, "passages")?, inside);
        }
        Ok(())
    }

    fn two_bodies(&self, [a, b]: [Id; 2], name: &str) -> Result<[BodyIndex; 2]> {
        require(a != b, "a pair has one body twice")?;
        Ok([self.body_index(a, name)?, self.body_index(b, name)?])
    }

    pub(in crate::scene) fn two_colliders(&self, [a, b]: [Id; 2], name: &str) -> Result<[ColliderIndex; 2]> {
        require(a != b, "a pair has one collider twice")?;
        Ok([self.collider_index(a, name)?, self.collider_index(b, name)?])
    }

    /// 0 for the world, and for a body that was destroyed.
    pub(in crate::scene) fn id_or_none(&self, body: BodyIndex) -> Id {
        body.some().filter(|&body| self.is_body_alive(body)).map_or(0, |body| self.body_id(body))
    }

    /// The way back; `name` is the field's.
    pub(in crate::scene) fn body_or_none(&self, id: Id, name: &str) -> Result<BodyIndex> {
        if id == 0 { Ok(BodyIndex::NONE) } else { self.body_index(id, name) }
    }

    /// What a step would have counted of the bodies.
    pub(in crate::scene) fn count_bodies(&self) -> Counts {
        let dynamic = self.bodies().filter(|&body| self.drive(body) == Drive::Dynamic);
        let [awake_bodies, asleep_bodies, out_of_range_bodies] =
            [Activity::Awake, Activity::Asleep, Activity::OutOfRange]
                .map(|activity| dynamic.clone().filter(|&body| self.activity(body) == activity).count() as u32);
        Counts { awake_bodies, asleep_bodies, out_of_range_bodies, ..Counts::default() }
    }
}
