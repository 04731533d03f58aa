//! Brings the contacts of the active pairs up to date.
//!
//! Blocks of pairs are updated in parallel. They overwrite the contacts that they have, and list whatever would change
//! a shared table. One thread then applies those lists in order.

use super::broad_phase::BroadPhase;
use super::contact::Contact;
use super::contact_list::{Change, Sink};
use super::contacts::{ContactTag, Contacts, list};
use super::drafts::Drafts;
use super::look_ahead::{Limits, TOUCHING};
use super::pair::Pair;
use super::pair_block::{BLOCK, Bench};
use super::pair_set::PairSet;
use super::pair_update::Updater;
use super::pairs::EdgeWalk;
use super::solve_methods::SolveMethods;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, bytes_of};
use crate::exchange::StepEvent;
use crate::jobs::{AtomicRecords, PerThread, Team};
use crate::math::{SimdLevel, Vec4};
use crate::simulation::outputs::{FLOOD_BYTES, Outputs};
use crate::simulation::world::World;
use glam::Vec3;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct NarrowPhase {
    #[scratch]
    benches: PerThread<(Bench, Box<Drafts>)>,
    #[scratch]
    changes: Outputs<Change>,
    /// One long list a thread, not many short ones, so that the system gets the memory back after a flood.
    #[scratch]
    new_contacts: PerThread<Vec<(Contact, ContactTag)>>,
    /// The bodies that are about to have an impact that is too hard for contacts.
    #[scratch]
    struck: Vec<BodyIndex>,
    /// The colliders of the pairs whose contacts do not cover their motion in this step.
    #[scratch]
    pairs_to_sweep: Vec<[ColliderIndex; 2]>,
}

/// A pair that had no contact has gained one.
pub(crate) struct FirstTouch {
    pub bodies: [BodyIndex; 2],
    /// From A to B, in A's axes.
    pub normal: Vec3,
    pub is_on_belt: bool,
}

impl NarrowPhase {
    pub fn pairs_to_sweep(&self) -> &[[ColliderIndex; 2]] {
        &self.pairs_to_sweep
    }

    /// What a clone lacks.
    pub fn scratch_bytes(&self) -> usize {
        let of_thread = |thread| {
            self.benches.get(thread).0.heap_bytes()
                + size_of::<(Bench, Drafts)>()
                + bytes_of(&self.new_contacts.get(thread))
        };
        (0..self.benches.len()).map(of_thread).sum()
    }

    /// The parallel part.
    pub fn update(
        &mut self,
        team: &Team,
        level: SimdLevel,
        world: &mut World,
        broad_phase: &BroadPhase,
        methods: &dyn SolveMethods,
        set: &mut PairSet,
    ) {
        self.pairs_to_sweep.clear();
        if set.pairs.active().is_empty() {
            return;
        }
        self.benches.resize(team.size(), Default::default);
        self.changes.reset(set.pairs.active().len().div_ceil(BLOCK));
        self.new_contacts.resize(team.size(), || Vec::with_capacity(BLOCK / 2));
        let limits = Limits::new(&world.settings, world.seconds, world.least_bounce_speed());
        let updater = Updater {
            world,
            bodies: &world.bodies,
            horizons: broad_phase.horizons(),
            states: &world.states,
            colliders: &world.colliders,
            methods,
            settings: &world.settings,
            seconds: world.seconds,
            limits,
        };
        let names = set.contacts.links.names();
        let mut named = (set.contacts.records.write_only(&names), set.contacts.tags.write_only(&names));
        let (contacts, tags) = (AtomicRecords::new(&mut named.0), AtomicRecords::new(&mut named.1));
        team.for_chunks(set.pairs.active_mut(), BLOCK, |thread, first, pairs| {
            let (bench, drafts) = &mut *self.benches.get(thread);
            let (changes, new_contacts) =
                (&mut *self.changes.block(first / BLOCK), &mut *self.new_contacts.get(thread));
            let mut sink = Sink { thread: thread as u16, level, contacts, tags, changes, new_contacts, drafts };
            bench.update(&updater, pairs, &mut sink);
        });
    }

    /// The serial part, up to the next pair that begins to touch. None once all changes are applied.
    pub fn apply_changes(
        &mut self,
        world: &mut World,
        broad_phase: &mut BroadPhase,
        set: &mut PairSet,
        events: &mut Vec<StepEvent>,
    ) -> Option<FirstTouch> {
        while let Some(change) = self.changes.take_next() {
            match change {
                Change::Remove { pair } => {
                    set.truncate_contacts(&mut world.colliders, pair, 0);
                    events.extend(set.remove(world, broad_phase, pair));
                }
                Change::Truncate { pair, kept } => set.truncate_contacts(&mut world.colliders, pair, kept),
                Change::Append { pair, thread, contact } => {
                    let (contact, tag) = &self.new_contacts.get_mut(thread.into())[contact as usize];
                    if set.append_contact(world, pair, contact, *tag) {
                        let (pair, normal) = (&set.pairs[pair], contact.normal);
                        return Some(FirstTouch {
                            bodies: pair.bodies,
                            normal,
                            is_on_belt: pair.has_belt(&world.colliders),
                        });
                    }
                }
                Change::Grounds { collider } => set.seams.note(collider, &world.colliders[collider]),
                Change::Sweep { pair, has_impact } => {
                    let Pair { colliders, bodies: [_, smaller], .. } = set.pairs[pair];
                    self.pairs_to_sweep.push(colliders);
                    self.struck.extend((has_impact && world.is_dynamic(smaller)).then_some(smaller));
                }
            }
        }
        for contacts in self.new_contacts.iter_mut() {
            let is_flood = size_of_val(&contacts[..]) > FLOOD_BYTES;
            contacts.clear();
            if is_flood {
                contacts.shrink_to(BLOCK / 2);
            }
        }
        None
    }

    /// Mutes the contacts that a body would reach only after an impact that the continuous stage is to solve.
    ///
    /// The sub-steps know nothing of that impact, and carry the body straight on. It must not strike anything there:
    /// neither what is behind a wall, nor the side of the next tile of the floor.
    pub fn mute_contacts_beyond_impacts(&mut self, world: &World, set: &mut PairSet) {
        self.struck.sort_unstable();
        self.struck.dedup();
        for body in self.struck.drain(..) {
            let mut edges = EdgeWalk::of_body(&world.bodies[body]);
            while let Some(edge) = edges.next(&world.colliders, &set.pairs) {
                let pair = &mut set.pairs[edge.pair()];
                if mute_contacts_ahead(world, pair, &mut set.contacts) {
                    pair.invalidate();
                    self.pairs_to_sweep.push(pair.colliders);
                }
            }
        }
    }
}

/// Mutes those of a pair's contacts that neither touch nor push yet. Returns whether there were any.
fn mute_contacts_ahead(world: &World, pair: &Pair, contacts: &mut Contacts) -> bool {
    let (a, b) = (pair.state_of_a(world), &world.states[pair.bodies[1]]);
    let mut has_muted = false;
    for id in list(&contacts.tags, pair.contact) {
        let contact = &mut contacts.records[id];
        let is_used = Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(Vec4::splat(contact.count));
        let is_ahead = (contact.separations_at(&a.offset_to(b)).cmpgt(Vec4::splat(TOUCHING)) | !is_used).all();
        if is_ahead && contact.count > 0.0 && contact.forces == Vec4::ZERO {
            (contact.count, contact.friction_force) = (0.0, Vec3::ZERO);
            has_muted = true;
        }
    }
    has_muted
}
