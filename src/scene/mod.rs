//! The host's half: what the host reads and writes at any time, whether or not steps are running.
//!
//! It is made of parts that own their data, and are handed the others that they need. Each uses only those above it:
//!
//! | part | holds | writes, besides itself |
//! |---|---|---|
//! | `store` | bodies, colliders, joints, their history | commands, the change log |
//! | `kinematics` | the paths of the bodies that the scene poses | store |
//! | `cargo` | what each dynamic body travels with | |
//! | `moment` | nothing: it brings bodies to one instant | |
//! | `forces` | forces, with the time over which they act | store |
//! | `assemblies`, `ragdolls` | bodies that joints hold together | store, kinematics |
//! | `events` | the event queue and the open pairs | |
//! | `drawing` | smoothing and handovers; what has moved | |
//! | `queries` | the query trees | |
//! | `immersion` | nothing: it finds how a body lies in volumes | |
//! | `arrivals` | the bodies that were just placed | store, cargo |
//! | `sensors` | the sensor pairs of the kinematic phase | events |
//! | `characters` | characters, and their loads | store, kinematics |
//! | `grips` | the props that hands carry | store, events, drawing |
//! | `vehicles` | vehicles, and how their wheels are drawn | commands |
//! | `cloth` | cloths | commands |
//! | `explosions` | nothing: it finds what one strikes | store, characters |
//!
//! No part tells another of a change. The store logs each one, and `Scene::broadcast_changes` hands the log to them
//! all. Two more files put the parts to work: `phase` runs the kinematic phase, and `sync` the exchange with the steps.

mod arrivals;
mod assemblies;
mod cargo;
mod characters;
mod cloth;
mod debug_lines;
mod drawing;
mod events;
mod explosions;
mod forces;
mod grips;
mod immersion;
mod kinematics;
mod moment;
mod phase;
mod queries;
mod ragdolls;
mod review;
mod sensors;
mod side_table;
mod smoothing;
mod state_hash;
mod store;
mod sync;
mod vehicles;

pub(crate) use characters::{Character, CharacterHit, Footing};
pub(crate) use cloth::Cloth;
pub(crate) use debug_lines::{DebugLine, DebugView, Sketch};
pub(crate) use events::{Event, EventKind};
pub(crate) use explosions::{Blow, Explosion};
pub(crate) use immersion::Sounder;
pub(crate) use queries::{ClosestPoint, Contact, Filter, Hit, Queries};
pub(crate) use store::{Load, StatePatch, Store, StoredJoint, Velocity};

use crate::api::shapes::SharedShape;
use crate::api::{BodyDef, CharacterSettings, Smoothing};
use crate::base::limits::MAX_COORDINATE;
use crate::base::{
    BodyIndex, CloneInPlace, ColliderIndex, Error, Image, Now, Result, Ticks, memory, shed_spare_memory,
};
use crate::exchange::{Counts, Prospect, Resumption, Settings, Write};
use crate::math::Offset;
use crate::saved::world::{SavedClock, SavedWorld};
use arrivals::Arrivals;
use assemblies::Assemblies;
use cargo::Cargo;
use characters::{Characters, Sight};
use cloth::Cloths;
use debug_lines::Sketcher;
use drawing::{Drawing, DrawnPoses};
use events::{EventQueue, Pairs};
use forces::Forces;
use glam::DVec3;
use grips::Grips;
use immersion::Waters;
use kinematics::Kinematics;
use queries::QueryTrees;
use ragdolls::Ragdolls;
use sensors::Sensors;
use state_hash::StateHash;
use store::{KeptBody, Outside};
use vehicles::Vehicles;

/// A clone is a snapshot.
#[derive(CloneInPlace, Image)]
pub(crate) struct Scene {
    pub store: Store,
    pub kinematics: Kinematics,
    pub cargo: Cargo,
    arrivals: Arrivals,
    pub forces: Forces,
    pub assemblies: Assemblies,
    pub ragdolls: Ragdolls,
    pub events: EventQueue,
    pub pairs: Pairs,
    pub drawing: Drawing,
    trees: QueryTrees,
    sensors: Sensors,
    pub characters: Characters,
    pub grips: Grips,
    pub vehicles: Vehicles,
    pub cloths: Cloths,
    /// As of the last completed step.
    pub counts: Counts,
    /// The clock in the last kinematic phase.
    pub looked_at: Now,
}

impl Scene {
    /// `owner` goes into every id, so that another solver's ids are refused.
    pub fn new(owner: u16, settings: Settings, smoothing: Smoothing, max_events: usize) -> Self {
        Self {
            store: Store::new(owner, settings),
            kinematics: Kinematics::default(),
            cargo: Cargo::default(),
            arrivals: Arrivals::default(),
            forces: Forces::default(),
            assemblies: Assemblies::default(),
            ragdolls: Ragdolls::new(owner),
            events: EventQueue::new(max_events),
            pairs: Pairs::default(),
            drawing: Drawing::new(smoothing),
            trees: QueryTrees::default(),
            sensors: Sensors::default(),
            characters: Characters::default(),
            grips: Grips::default(),
            vehicles: Vehicles::new(owner),
            cloths: Cloths::new(owner),
            counts: Counts::default(),
            looked_at: Now::default(),
        }
    }

    /// Hands the store's log to every part, and empties it. This ends each of the host's writes, and within a longer
    /// job it comes before any stage that reads what an earlier one may have changed.
    #[inline]
    pub fn broadcast_changes(&mut self) {
        if !self.store.changes().is_empty() {
            self.hand_out_log();
        }
        self.pairs.end_lost(&self.store, &mut self.events);
    }

    fn hand_out_log(&mut self) {
        let store = &self.store;
        for &change in store.changes() {
            self.kinematics.follow(change, store);
            self.assemblies.follow(change);
            self.pairs.follow(change);
            self.drawing.follow(change, store, &self.kinematics, &self.cargo);
            self.cargo.follow(change, store);
            self.arrivals.follow(change, store, &self.kinematics, &self.cargo);
            self.trees.follow(change, store, &self.kinematics);
            self.sensors.follow(change, store, &self.pairs);
            self.characters.follow(change, store, &self.kinematics);
            self.grips.follow(change, store);
            self.vehicles.follow(change);
            self.cloths.follow(change, store);
        }
        self.store.clear_changes();
        if self.grips.is_review_due() {
            self.grips.review(&mut self.store, &mut self.drawing, &mut self.events);
            self.hand_out_log();
        }
    }

    fn draw_props(&mut self, is_phase: bool) {
        let Self { store, kinematics, cargo, trees, drawing, grips, .. } = self;
        grips.draw((store, kinematics, cargo), trees, drawing, is_phase);
    }

    /// Brings attachments to where their parents now put them, for a write that reads their poses.
    pub fn place_chains(&mut self) {
        self.kinematics.place_chains(&mut self.store);
        self.broadcast_changes();
    }

    pub fn drawn(&self) -> DrawnPoses<'_> {
        self.drawing.poses(&self.store, &self.kinematics, &self.cargo)
    }

    pub fn queries(&self) -> Queries<'_> {
        Queries::new(&self.store, &self.trees, self.drawn())
    }

    pub fn waters(&self) -> Waters<'_> {
        Waters { store: &self.store, kinematics: &self.kinematics, trees: &self.trees }
    }

    pub fn sketcher(&self) -> Sketcher<'_> {
        Sketcher {
            store: &self.store,
            drawn: self.drawn(),
            characters: &self.characters,
            grips: &self.grips,
            vehicles: &self.vehicles,
            cloths: &self.cloths,
        }
    }

    pub fn body_def(&self, body: BodyIndex) -> BodyDef {
        let (store, state) = (&self.store, self.store.state(body));
        BodyDef {
            kind: store.kind(body),
            transform: store.pose(body),
            linear_velocity: state.linear_velocity,
            angular_velocity: state.angular_velocity,
            user_data: store.user_data(body),
            mass: store.given_mass(body),
            smoothing: self.drawing.body_smoothing(body),
            settings: store.body_settings(body),
        }
    }

    /// Takes all of `new` but its pose and velocity.
    pub fn redefine_body(&mut self, body: BodyIndex, new: &BodyDef) -> Result<()> {
        self.kinematics.set_kind(&mut self.store, body, new.kind)?;
        self.broadcast_changes();
        self.kinematics.set_body_settings(&mut self.store, body, new.settings);
        self.broadcast_changes();
        self.drawing.set_body_smoothing(body, new.smoothing);
        self.store.set_user_data(body, new.user_data);
        if new.mass != self.store.given_mass(body) {
            self.store.set_total_mass(body, new.mass);
        }
        Ok(())
    }

    /// Moves colliders of `source`, which a dynamic body can have, to a new one.
    pub fn split_body(&mut self, source: BodyIndex, colliders: &[ColliderIndex]) -> Result<BodyIndex> {
        self.store.check_room(if self.store.is_outside(source) { [0, 1] } else { [1, 0] }, [0, 0])?;
        self.place_chains();
        // The ends name the body that the begins did.
        colliders.iter().for_each(|&collider| self.pairs.end_all(&self.store, &mut self.events, collider));
        let (settings, smoothing) = (self.store.body_settings(source), self.drawing.body_smoothing(source));
        let def = BodyDef { transform: self.store.pose(source), settings, smoothing, ..BodyDef::default() };
        let (before, is_placed) = (self.drawn().pose(source), self.kinematics.must_place_piece(&self.store, source));
        let piece = self.store.split(source, colliders, &def, is_placed)?;
        self.broadcast_changes();
        self.drawing.go_on_from((&self.store, &self.kinematics, &self.cargo), piece, before);
        Ok(piece)
    }

    /// Changes a character's size, with the feet where they are, if there is room. Returns whether there was.
    pub fn resize_character(&mut self, body: BodyIndex, radius: f32, height: f32) -> Result<bool> {
        let old = self.characters.def(&self.store, body).settings;
        let new = CharacterSettings { radius, height, ..old };
        if new == old {
            return Ok(true);
        }
        if (radius > old.radius || height > old.height) && !self.store.is_seated(body) {
            self.place_chains();
            let Self { store, kinematics, trees, cargo, characters, .. } = self;
            if !characters.has_room(Sight { store, kinematics, cargo, trees }, body, new)? {
                return Ok(false);
            }
        }
        self.characters.set_settings(&mut self.store, body, new).map(|()| true)
    }

    /// Lets a seated character out at `offset` on what it sits in, if there is room. Returns whether there was.
    pub fn unseat_character(&mut self, body: BodyIndex, offset: Offset) -> bool {
        self.place_chains();
        let Self { store, kinematics, trees, cargo, characters, .. } = self;
        let exit = characters.find_exit(Sight { store, kinematics, cargo, trees }, body, offset);
        exit.inspect(|&exit| kinematics.unseat(store, body, exit)).is_some()
    }

    /// Moves everything. Nothing moves relative to anything else, so nothing is logged. Every part that keeps a place
    /// in the world must be listed here.
    pub fn shift_origin(&mut self, translation: DVec3) -> Result<()> {
        // What the steps have taken past the limit may still come back.
        let leaves =
            |place: DVec3| (place + translation).abs().cmpgt(place.abs().max(DVec3::splat(MAX_COORDINATE))).any();
        if self.store.places().chain(self.cloths.places(&self.store)).any(leaves) {
            return Err(Error::argument(format!("`translation` takes something beyond {MAX_COORDINATE:e} m")));
        }
        if translation == DVec3::ZERO {
            return Ok(());
        }
        self.place_chains();
        self.store.shift_origin(translation);
        self.kinematics.shift_origin(translation);
        self.assemblies.shift_origin(translation);
        self.events.shift_origin(translation);
        self.pairs.shift_origin(translation);
        self.drawing.mark_all_moved();
        self.trees.shift_origin(&self.store, translation);
        self.sensors.shift_origin(translation);
        self.characters.shift_origin(translation);
        self.cloths.shift_origin(translation);
        Ok(())
    }

    /// Before the snapshot at `place` is restored. `still_seconds` asks the simulation how long a body has been still.
    pub fn keep_outside(&self, place: usize, still_seconds: impl Fn(BodyIndex) -> f32) -> Option<(Outside, Forces)> {
        let Self { store, drawing, forces, .. } = self;
        store.has_outside().then(|| {
            let (resmoothed, smoothing) = (drawing.resmoothed_since(place), |body| drawing.body_smoothing(body));
            (store.keep_outside(place, resmoothed, smoothing, still_seconds), forces.keep_outside(store))
        })
    }

    /// After the restore: makes what is outside rollback as `keep_outside` found it.
    pub fn resume_outside(&mut self, (outside, forces): (Outside, Forces)) {
        self.store.set_in_hook(false);
        self.forces.resume_outside(&self.store, forces);
        for body in self.store.destroy_bygones(&outside) {
            self.broadcast_changes();
            self.kinematics.destroy_body(&mut self.store, body);
        }
        self.broadcast_changes();
        let bodies = self.store.remake_bodies(&outside);
        self.for_each_kept(&bodies, Kinematics::free_kept);
        self.store.resume_colliders(&outside);
        self.for_each_kept(&bodies, Kinematics::resume_drive);
        self.for_each_kept(&bodies, |kinematics, store, body, kept| {
            kinematics.set_body_settings(store, body, kept.settings)
        });
        self.for_each_kept(&bodies, |kinematics, store, body, kept| {
            kinematics.resume_state(store, &outside, body, kept)
        });
        self.for_each_kept(&bodies, Kinematics::resume_attachment);
        bodies.iter().for_each(|&(body, kept)| self.drawing.set_body_smoothing(body, kept.smoothing));
        self.store.resume_links(&outside);
        self.store.resume_activities(&bodies);
        self.store.resume_kicks(outside);
        self.broadcast_changes();
    }

    fn for_each_kept(
        &mut self,
        bodies: &[(BodyIndex, &KeptBody)],
        write: impl Fn(&mut Kinematics, &mut Store, BodyIndex, &KeptBody),
    ) {
        for &(body, kept) in bodies {
            self.broadcast_changes();
            write(&mut self.kinematics, &mut self.store, body, kept);
        }
    }

    pub fn state_hash(&self) -> u64 {
        let (store, mut hash) = (&self.store, StateHash::default());
        store.hash(&mut hash);
        self.characters.hash(store, &mut hash);
        self.grips.hash(store, &mut hash);
        self.vehicles.hash(store, &mut hash);
        self.cloths.hash(store, &mut hash);
        hash.finish()
    }

    /// Adds its share to a world that has its settings and its clock. No step may be running, and the next starts at the
    /// fed time `epoch`. `place_of` gives a shape's place in the table.
    pub fn describe(
        &self,
        prospect: &Prospect,
        epoch: Ticks,
        place_of: &mut impl FnMut(&SharedShape) -> u32,
        world: &mut SavedWorld,
    ) {
        let (store, progress, Now { present, completed, posed, .. }) =
            (&self.store, &prospect.progress, self.looked_at);
        (world.clock.phase_present_time, world.clock.phase_simulation_time) = (present, completed);
        world.clock.phase_moment = posed - epoch;
        for body in store.bodies() {
            let mut saved = store.describe_body(body, &self.body_def(body), place_of);
            store.describe_start(body, &prospect.bodies[body], &mut saved);
            memory::push(&mut world.bodies, saved);
            memory::check();
        }
        // For the other parts' descriptions. A cloth asks for its own.
        memory::need(self.heap_bytes().saturating_mul(3));
        store.describe(prospect, world);
        self.kinematics.describe(store, epoch, world);
        world.rides = self.cargo.describe(store);
        world.arrivals = self.arrivals.describe(store);
        world.forces = self.forces.describe(store, epoch);
        world.teleports = self.assemblies.describe(store);
        self.ragdolls.describe(store, world);
        self.pairs.describe(store, &self.events, world);
        let Self { kinematics, cargo, trees, .. } = self;
        self.characters.describe(Sight { store, kinematics, cargo, trees }, progress, epoch, world);
        world.grips = self.grips.describe(store, progress);
        self.vehicles.describe(progress, world);
        self.cloths.describe(store, progress, epoch, world);
    }

    /// Fills a new scene, and leaves the writes that make the simulation. After an error it is good only to be dropped.
    pub fn rebuild(&mut self, world: &SavedWorld, shapes: &[SharedShape], epoch: Ticks, step: Ticks) -> Result<()> {
        let (SavedClock { phase_present_time, phase_simulation_time, phase_moment, .. }, mut to) =
            (&world.clock, Resumption::default());
        self.looked_at =
            Now { present: *phase_present_time, completed: *phase_simulation_time, posed: phase_moment + epoch, step };
        self.store.begin_rebuilding(world)?;
        for saved in &world.bodies {
            memory::check();
            let body = self.store.rebuild_body(saved, shapes)?;
            to.bodies.extend(self.store.resume_body(body, saved)?);
            self.broadcast_changes();
        }
        self.store.finish_rebuilding(world, &mut to)?;
        self.characters.rebuild(&mut self.store, &self.kinematics, (epoch, world), &mut to.progress)?;
        self.kinematics.rebuild(&mut self.store, epoch, world, &mut to)?;
        self.broadcast_changes();
        let store = &mut self.store;
        self.cargo.rebuild(store, &world.rides, &mut to)?;
        self.arrivals.rebuild(store, &self.kinematics, &world.arrivals)?;
        self.forces.rebuild(store, epoch, &world.forces)?;
        self.assemblies.rebuild(store, &world.teleports)?;
        self.ragdolls.rebuild(store, world)?;
        self.pairs.rebuild(store, &mut self.events, world, &mut to)?;
        self.sensors.rebuild(store, &mut self.pairs, &to.overlaps);
        self.grips.rebuild(store, &world.grips, &mut to.progress)?;
        self.vehicles.rebuild(store, world, &mut to.progress)?;
        self.cloths.rebuild(store, epoch, world, &mut to)?;
        store.send(Write::Resume(Box::new(to)));
        self.counts = store.count_bodies();
        self.broadcast_changes();
        self.characters.finish_rebuilding(&world.characters);
        self.trees.maintain();
        Ok(())
    }

    /// Gives back the memory of what has gone. It changes no result.
    fn trim(&mut self) {
        self.store.trim();
        self.kinematics.trim();
        self.cargo.trim();
        self.ragdolls.trim();
        self.vehicles.trim();
        self.pairs.trim();
        self.drawing.trim(&self.store);
        self.trees.trim();
        self.characters.trim();
        shed_spare_memory(&mut self.arrivals);
        shed_spare_memory(&mut self.forces);
        shed_spare_memory(&mut self.sensors);
        self.assemblies = Assemblies::default();
    }

    /// Counts the buffers that grow with the world, in a time that does not.
    pub fn heap_bytes(&self) -> usize {
        let objects = self.store.heap_bytes() + self.cloths.heap_bytes() + self.trees.heap_bytes();
        let of_bodies = self.kinematics.heap_bytes()
            + self.cargo.heap_bytes()
            + self.drawing.heap_bytes()
            + self.characters.heap_bytes();
        objects + of_bodies + self.vehicles.heap_bytes() + self.pairs.heap_bytes() + self.events.heap_bytes()
    }
}
