//! Finds what touches what, in three sieves of rising cost.
//!
//! 1. The broad phase keeps loose bounds in trees, and two colliders whose bounds overlap become a *pair*.
//! 2. A pair is skipped until its bodies have moved enough, relative to each other, to outdate what is known of it.
//! 3. The narrow phase collides the shapes, and keeps each manifold as a *contact* for the solver.
//!
//! Of the world it writes only its own notes, which lie in the records that its loops read anyway: the last fields of
//! `Collider`, `State::reach` and `State::bounds_due`, and a body's convoy. It wakes nothing, but says when something should wake.

mod broad_phase;
pub(super) mod contact;
mod contact_list;
mod contacts;
mod convoys;
mod crowds;
mod drafts;
mod entries;
mod look_ahead;
mod narrow_phase;
mod pair;
mod pair_block;
mod pair_search;
mod pair_set;
mod pair_update;
mod pairs;
mod passage;
mod peers;
mod relative_motion;
mod resuming;
mod seams;
mod sensors;
mod sieve;
mod solve_methods;
mod surfaces;

pub(super) use broad_phase::BroadPhase;
pub(super) use contacts::{ContactIndex, Contacts};
pub(super) use entries::Crossing;
pub(super) use narrow_phase::FirstTouch;
pub(super) use pair::{Inside, Pair, PairIndex};
pub(super) use pairs::{EdgeWalk, Pairs};
pub(super) use passage::Passage;
pub(super) use seams::{Ground, hides};
pub(super) use solve_methods::SolveMethods;

use super::world::{ColliderWalk, Colliders, Fitter, World};
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, Named, shed_spare_memory};
use crate::exchange::StepEvent;
use crate::geometry::BorrowedTree;
use crate::jobs::Team;
use crate::math::SimdLevel;
use contact::{Contact, Surface};
use convoys::Convoys;
use crowds::Crowds;
use entries::Entries;
use glam::{DVec3, Vec3};
use narrow_phase::NarrowPhase;
use pair_search::PairSearch;
use pair_set::PairSet;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Collision {
    broad_phase: BroadPhase,
    search: PairSearch,
    crowds: Crowds,
    convoys: Convoys,
    set: PairSet,
    narrow_phase: NarrowPhase,
    #[scratch]
    entries: Entries,
    /// The special pairs that touch in this step.
    #[scratch]
    special: Vec<PairIndex>,
}

/// Questions.
impl Collision {
    #[inline]
    pub fn broad_phase(&self) -> &BroadPhase {
        &self.broad_phase
    }

    #[inline]
    pub fn convoys(&self) -> &Convoys {
        &self.convoys
    }

    #[inline]
    pub fn pairs(&self) -> &Pairs {
        &self.set.pairs
    }

    #[inline]
    pub fn contacts(&self) -> &Contacts {
        &self.set.contacts
    }

    pub fn contacts_of(&self, pair: &Pair) -> impl Iterator<Item = &Contact> {
        self.contacts().list(pair.contact).map(|id| &self.contacts()[id])
    }

    /// The colliders of the pairs whose contacts do not cover their motion in this step.
    pub fn pairs_to_sweep(&self) -> &[[ColliderIndex; 2]] {
        self.narrow_phase.pairs_to_sweep()
    }

    /// Whether any pair has a sensor or reports its contacts.
    pub fn has_watched_pairs(&self) -> bool {
        self.set.has_watched()
    }

    /// Those that are solved in this step.
    pub fn special_pairs(&self) -> impl Iterator<Item = &Pair> {
        self.special.iter().map(|&id| &self.pairs()[id])
    }

    /// Those of all of a body's colliders.
    pub fn pairs_of_body<'a>(&'a self, world: &'a World, body: BodyIndex) -> impl Iterator<Item = &'a Pair> {
        let (mut edges, pairs) = (EdgeWalk::of_body(&world.bodies[body]), self.pairs());
        std::iter::from_fn(move || edges.next(&world.colliders, pairs)).map(|edge| &pairs[edge.pair()])
    }

    pub fn pair_of(&self, world: &World, colliders: [ColliderIndex; 2]) -> Option<&Pair> {
        self.set.find(world, colliders).map(|id| &self.pairs()[id])
    }

    pub fn is_touching(&self, collider: ColliderIndex) -> bool {
        self.pairs().edges(collider).any(|edge| self.pairs()[edge.pair()].is_touching())
    }

    /// Whether the body on `side` of a touching pair holds the other up.
    pub fn supports(&self, world: &World, pair: &Pair, side: usize) -> bool {
        let up = world.states[pair.bodies[0]].rotation.conjugate() * -world.settings.gravity.normalize_or_zero();
        let up = if side == 0 { up } else { -up };
        self.contacts_of(pair).any(|contact| contact.normal.dot(up) > 0.3)
    }

    pub fn scratch_bytes(&self) -> usize {
        self.narrow_phase.scratch_bytes()
    }

    pub fn heap_bytes(&self) -> usize {
        self.broad_phase.heap_bytes() + self.pairs().heap_bytes() + self.contacts().heap_bytes()
    }
}

/// The stages of a step, in order.
impl Collision {
    pub fn follow_step_length(&mut self, world: &mut World) {
        self.broad_phase.follow_step_length(world);
    }

    /// `cargo` gives each member after its leader, in order.
    pub fn form_convoys(&mut self, world: &mut World, cargo: &[[BodyIndex; 2]]) {
        self.convoys.form(world, &mut self.broad_phase, cargo);
    }

    pub fn find_pairs_of_convoys(&mut self, world: &mut World) {
        self.convoys.set_out(world, &mut self.broad_phase, &mut self.set, &mut self.crowds);
    }

    pub fn review_crowds(&mut self, world: &mut World, events: &mut Vec<StepEvent>) {
        self.crowds.review(world, &mut self.broad_phase, &mut self.set, events);
    }

    pub fn find_pairs(&mut self, team: &Team, world: &mut World, events: &mut Vec<StepEvent>) {
        self.search.run(team, world, &mut self.broad_phase, &mut self.set, &mut self.crowds);
        if self.crowds.find_pairs(team, world, &self.broad_phase, &mut self.set) {
            events.push(StepEvent::Crowded);
        }
    }

    /// Collides the pairs that are due. Call `next_first_touch` until it gives none, to make the results take effect.
    pub fn update_contacts(&mut self, team: &Team, level: SimdLevel, world: &mut World, methods: &dyn SolveMethods) {
        self.narrow_phase.update(team, level, world, &self.broad_phase, methods, &mut self.set);
    }

    /// Adds and removes contacts up to the next pair that begins to touch, so that the caller can wake its bodies.
    pub fn next_first_touch(&mut self, world: &mut World, events: &mut Vec<StepEvent>) -> Option<FirstTouch> {
        self.narrow_phase.apply_changes(world, &mut self.broad_phase, &mut self.set, events)
    }

    /// Mutes the contacts that the solver must not see.
    pub fn mute_contacts(&mut self, world: &World) {
        // Seams come first, since they also bring muted contacts back.
        self.set.seams.mute(world, &self.set.pairs, &mut self.set.contacts);
        self.narrow_phase.mute_contacts_beyond_impacts(world, &mut self.set);
    }

    /// Once it is settled who is in the step.
    pub fn refresh_surfaces(&mut self, world: &World) {
        self.special.clear();
        match self.set.has_special() {
            true => surfaces::refresh(world, &self.set.pairs, &mut self.set.contacts, &mut self.special),
            false => self.set.contacts.surfaces.clear(),
        }
    }

    /// Whether the active contacts are other ones than at the last call.
    pub fn take_links_changed(&mut self) -> bool {
        self.set.contacts.links.take_changed()
    }

    /// For the solver, which keeps its forces in the active ones.
    pub fn contact_records(&mut self) -> (Named<'_, Contact>, Named<'_, Surface>) {
        let Contacts { records, surfaces, links, .. } = &mut self.set.contacts;
        let names = links.names();
        (records.write_only(&names), surfaces.write_only(&names))
    }

    pub fn forget_impulses_of(&mut self, world: &World, body: BodyIndex) {
        self.set.forget_impulses_of(world, body);
    }

    /// Has the next step collide two colliders afresh, if they have a pair.
    pub fn invalidate_pair_of(&mut self, world: &World, colliders: [ColliderIndex; 2]) {
        if let Some(id) = self.set.find(world, colliders) {
            self.set.pairs[id].invalidate();
        }
    }

    /// None if they have no pair and no room for one.
    pub fn find_or_add_pair(&mut self, world: &mut World, colliders: [ColliderIndex; 2]) -> Option<PairIndex> {
        if !self.pairs().contains(colliders) {
            self.set.add(world, colliders);
        }
        self.set.find(world, colliders)
    }

    pub fn update_bounds(&mut self, team: &Team, world: &mut World) {
        self.convoys.arrive(world, &mut self.broad_phase);
        self.broad_phase.update_bounds(team, world);
    }

    /// Once all bodies are in place. `crossings` are in order.
    pub fn update_sensors(&mut self, world: &mut World, crossings: &[Crossing], events: &mut Vec<StepEvent>) {
        sensors::report_crossings(world, &self.set, &mut self.entries, crossings, events);
        sensors::update(world, &mut self.broad_phase, &mut self.set, &mut self.entries, crossings, events);
    }

    /// Remembers what the host has been told of a pair, so that it is told only of changes.
    pub fn note_report(&mut self, id: PairIndex, is_touching: bool, is_struck: bool) {
        let pair = &mut self.set.pairs[id];
        (pair.has_begun, pair.was_struck) = (is_touching, is_struck);
    }

    /// Takes out of the step the pairs that were in it only because of a write.
    pub fn end_brief_activity(&mut self, world: &World) {
        self.set.end_brief_activity(world);
    }

    /// At the end of a step.
    pub fn maintain_trees(&mut self) {
        self.broad_phase.maintain();
    }

    /// Lends the tree of awake colliders for the scene's queries, if it has changed. Returns whether it had.
    pub fn publish_tree(&mut self, tree: &mut BorrowedTree) -> bool {
        self.broad_phase.publish(tree)
    }
}

/// What follows from a change to a body or a collider.
impl Collision {
    pub fn add_body(&mut self, body: BodyIndex) {
        self.broad_phase.add_body(body);
    }

    /// After the world. Pairs and contacts are relative to their bodies.
    pub fn shift_origin(&mut self, world: &mut World, translation: DVec3) {
        self.broad_phase.shift_origin(world, translation);
    }

    pub fn add_collider(&mut self, world: &mut World, id: ColliderIndex) {
        self.broad_phase.insert(world, id);
    }

    /// Takes a collider out of its tree and its pairs, and gives `report` the events that end those.
    pub fn remove_collider(&mut self, world: &mut World, id: ColliderIndex, report: impl FnMut(StepEvent)) {
        self.remove_pairs_of(world, id, report);
        let collider = &mut world.colliders[id];
        self.crowds.release(collider);
        self.broad_phase.remove(&world.bodies[collider.body], collider);
    }

    pub fn remove_pairs_of(&mut self, world: &mut World, id: ColliderIndex, mut report: impl FnMut(StepEvent)) {
        let mut edges = EdgeWalk::of_collider(id, self.pairs());
        while let Some(edge) = edges.next(&world.colliders, self.pairs()) {
            self.set.remove(world, &mut self.broad_phase, edge.pair()).into_iter().for_each(&mut report);
        }
    }

    /// Asks the pair filter about a pair again. If that parts two bodies that touched, or takes one out of a volume, it
    /// returns them.
    pub fn refilter(
        &mut self,
        world: &mut World,
        id: PairIndex,
        events: &mut Vec<StepEvent>,
    ) -> Option<[BodyIndex; 2]> {
        let pair = &self.set.pairs[id];
        let [a, b] = pair.colliders.map(|id| &world.colliders[id]);
        if world.may_meet(a, b) {
            events.extend(self.set.review_reporting(world, id));
            self.set.review_special(world, id);
            self.set.mark_changed(id);
            return None;
        }
        let [sensor, solid] = pair.reported_order(&world.colliders);
        let leaves_volume = pair.is_sensor && pair.has_begun && world.volumes.get(sensor).is_some();
        let parted =
            pair.is_touching().then_some(pair.bodies).or(leaves_volume.then(|| [world.colliders[solid].body; 2]));
        events.extend(self.set.remove(world, &mut self.broad_phase, id));
        parted
    }

    /// Has a collider search for new pairs in the next step.
    pub fn search_again(&mut self, colliders: &mut Colliders, id: ColliderIndex) {
        self.broad_phase.mark_moved(id, &mut colliders[id]);
    }

    /// Only a step empties the list of colliders that must search, and a slot is listed each time that it is used.
    pub fn drop_repeated_searches(&mut self) {
        self.broad_phase.drop_repeated_marks();
    }

    /// After a body's velocity, size or pose has changed outside the solver.
    pub fn update_bounds_of(&mut self, world: &mut World, body: BodyIndex) {
        self.broad_phase.update_bounds_of(world, body);
    }

    /// After a collider has got other settings.
    pub fn follow_settings_of(&mut self, world: &mut World, id: ColliderIndex) {
        self.broad_phase.follow_settings_of(world, id);
    }

    /// After a body that is out of range has been moved with its carrier.
    pub fn follow_stowed(&mut self, world: &mut World, body: BodyIndex) {
        self.broad_phase.follow_quietly(world, body);
    }

    /// After a body has come back into range. It may have been moved meanwhile.
    pub fn follow_unstowed(&mut self, world: &mut World, body: BodyIndex) {
        self.broad_phase.renew_bounds_of(world, body);
    }

    /// After a teleport, which no odometer counts.
    pub fn follow_teleport_of(&mut self, world: &mut World, body: BodyIndex) {
        let mut colliders = ColliderWalk::of(&world.bodies[body]);
        while let Some(id) = colliders.next(&world.colliders) {
            if world.colliders[id].is_crowded {
                self.search_again(&mut world.colliders, id);
            }
        }
        let mut edges = EdgeWalk::of_body(&world.bodies[body]);
        while let Some(edge) = edges.next(&world.colliders, self.pairs()) {
            self.set.mark_changed(edge.pair());
        }
        self.update_bounds_of(world, body);
    }

    /// After a body's centre of mass has moved by `shift` in its own frame.
    pub fn follow_centre_of(&mut self, world: &mut World, body: BodyIndex, shift: Vec3) {
        self.update_bounds_of(world, body);
        self.set.shift_contacts_of(world, body, shift);
    }

    /// After a body has become, or ceased to be, dynamic.
    pub fn follow_motion_of(&mut self, world: &World, body: BodyIndex) {
        self.set.recolour_contacts_of(world, body);
    }

    /// After a body has woken or left the step.
    pub fn follow_activity_of(&mut self, world: &mut World, body: BodyIndex) {
        self.broad_phase.change_tree(&world.bodies[body], &mut world.colliders);
        self.set.follow_activity_of(world, body);
        convoys::leave(world, &mut self.broad_phase, body);
        match world.bodies[body].is_awake() {
            true => self.broad_phase.update_bounds_of(world, body),
            false => self.broad_phase.clear_reach(body, &mut world.states[body]),
        }
    }

    /// Between steps: gives back the memory of what has gone. Pairs and contacts get new indices.
    pub fn trim(&mut self, world: &mut World) {
        self.broad_phase.trim(&mut world.colliders);
        self.set.trim();
        self.special = Vec::new();
        shed_spare_memory(&mut self.search);
        shed_spare_memory(&mut self.crowds);
        shed_spare_memory(&mut self.convoys);
        shed_spare_memory(&mut self.narrow_phase);
    }

    pub fn fit_tables(&mut self, fitter: Fitter) {
        self.broad_phase.fit_tables(fitter);
        self.set.pairs.fit_tables(fitter);
        self.set.contacts.links.fit_tables(fitter);
    }

    /// Saves time and memory when very many bodies, all but those `staying`, are about to leave the step.
    pub fn begin_mass_exit(&mut self, world: &mut World, staying: &[BodyIndex]) {
        self.broad_phase.begin_mass_exit(world, staying);
    }

    pub fn end_mass_exit(&mut self) {
        self.broad_phase.end_mass_exit();
    }
}
