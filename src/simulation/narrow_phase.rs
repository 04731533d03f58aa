//! Brings the contacts of the active pairs up to date.
//!
//! A pair is dealt with by the cheapest test that settles it: the bodies' odometers, then their relative pose, and
//! only then new manifolds.

use super::Simulation;
use super::body::{Body, Collider, Colliders, State};
use super::contact::{Contact, ContactTag, PairFrame};
use super::outputs::{FLOOD_BYTES, Outputs};
use super::pairs::Pair;
use super::sighting::{Sighting, look};
use crate::geometry::{Manifold, Material, Narrow};
use crate::jobs::{PerThread, Team};
use crate::math::gather::Records;
use crate::math::lanes::{BATCH, with_lanes};
use crate::math::{NONE, Offset, SLOP, SimdLevel};
use crate::reuse::clone_in_place;
use glam::Vec3;

const BLOCK: usize = 128;
/// How far flat-sided shapes may move before their contacts are found again.
const FLAT_SLACK: f32 = 2.0 * SLOP;
/// The same for shapes that roll, whose contact points do not turn with them.
const ROUND_SLACK: f32 = 0.01 * SLOP;

/// With more slack than this a pair may have parted altogether, so its bounds are checked.
const FAR_SLACK: f32 = 30.0 * SLOP;

/// What the parallel part leaves to the serial one.
enum Change {
    /// The pair's bounds have parted.
    Remove { pair: u32 },
    /// Drops the pair's contacts after the first `kept`.
    Truncate { pair: u32, kept: u32 },
    /// Gives the pair one of a thread's new contacts.
    Append { pair: u32, thread: u16, contact: u32 },
    /// A collider's contacts with the pieces of the ground have changed.
    Grounds { collider: u32 },
}

#[derive(Default)]
pub(super) struct NarrowPhase {
    finders: PerThread<Narrow>,
    changes: Outputs<Change>,
    /// One long list a thread, not many short ones, so that the system gets the memory back after a flood.
    new_contacts: PerThread<Vec<(Contact, ContactTag)>>,
}

clone_in_place!(NarrowPhase { finders, changes, new_contacts });

/// What a block of pairs reads and writes.
struct Updater<'a> {
    bodies: &'a [Body],
    level: SimdLevel,
    horizons: &'a [f64],
    states: Records<'a, State>,
    colliders: &'a Colliders,
    contacts: Records<'a, Contact>,
    tags: Records<'a, ContactTag>,
    seconds: f32,
    margin: f32,
}

struct Sink<'a> {
    thread: u16,
    changes: &'a mut Vec<Change>,
    new_contacts: &'a mut Vec<(Contact, ContactTag)>,
}

impl Simulation {
    pub(super) fn update_contacts(&mut self, team: &Team) {
        if self.pairs.active().is_empty() {
            return;
        }
        let mut stage = std::mem::take(&mut self.narrow_phase);
        let blocks = self.pairs.active().len().div_ceil(BLOCK);
        stage.finders.resize(team.size(), Narrow::default);
        stage.changes.reset(blocks);
        stage.new_contacts.resize(team.size(), || Vec::with_capacity(BLOCK));
        let updater = Updater {
            bodies: &self.bodies,
            level: self.level,
            horizons: &self.horizons,
            states: Records::new(&mut self.states),
            colliders: &self.colliders,
            contacts: Records::new(&mut self.contacts.records),
            tags: Records::new(&mut self.contacts.tags),
            seconds: self.seconds,
            margin: self.settings.contact_margin,
        };
        team.for_chunks(self.pairs.active_mut(), BLOCK, |thread, first, pairs| {
            let mut finder = stage.finders.get(thread);
            let (mut changes, mut new_contacts) = (stage.changes.block(first / BLOCK), stage.new_contacts.get(thread));
            let mut sink = Sink { thread: thread as u16, changes: &mut changes, new_contacts: &mut new_contacts };
            updater.update_block(pairs, &mut finder, &mut sink);
        });
        self.apply_contact_changes(&mut stage);
        self.narrow_phase = stage;
    }

    fn apply_contact_changes(&mut self, stage: &mut NarrowPhase) {
        for block in 0..stage.changes.len() {
            for change in stage.changes.take(block) {
                match change {
                    Change::Remove { pair } => {
                        self.truncate_contacts(pair, 0);
                        self.remove_pair(pair, true);
                    }
                    Change::Truncate { pair, kept } => self.truncate_contacts(pair, kept),
                    Change::Append { pair, thread, contact } => {
                        let (contact, tag) = &stage.new_contacts.get_mut(thread.into())[contact as usize];
                        self.append_contact(pair, contact, *tag);
                    }
                    Change::Grounds { collider } => self.seams.note(collider, &self.colliders[collider]),
                }
            }
        }
        for contacts in stage.new_contacts.iter_mut() {
            let is_flood = size_of_val(&contacts[..]) > FLOOD_BYTES;
            contacts.clear();
            if is_flood {
                contacts.shrink_to(BLOCK);
            }
        }
    }

    fn truncate_contacts(&mut self, id: u32, kept: u32) {
        let pair = &mut self.pairs[id];
        let last_kept = super::contact::list(&self.contacts.tags, pair.contact).take(kept as usize).last();
        let link = last_kept.map_or(&mut pair.contact, |last| &mut self.contacts.tags[last as usize].next);
        let dropped = std::mem::replace(link, NONE);
        self.contacts.remove_list(dropped);
        for side in 0..2 {
            if pair.is_ground[side] {
                self.seams.note(pair.colliders[side], &self.colliders[pair.colliders[side]]);
                pair.is_ground[side] = kept > 0;
                self.colliders[pair.colliders[side]].grounds -= u32::from(kept == 0);
            }
        }
    }

    fn append_contact(&mut self, id: u32, contact: &Contact, tag: ContactTag) {
        let pair = &mut self.pairs[id];
        let is_dynamic = pair.bodies.map(|body| self.bodies[body as usize].is_dynamic());
        let last = super::contact::list(&self.contacts.tags, pair.contact).last();
        let added = self.contacts.insert(contact, tag, pair.bodies, is_dynamic);
        *last.map_or(&mut pair.contact, |last| &mut self.contacts.tags[last as usize].next) = added;
        for side in 0..2 {
            let is_piece = !is_dynamic[1 - side] || self.colliders[pair.colliders[1 - side]].siblings != [NONE; 2];
            if is_dynamic[side] && is_piece {
                self.colliders[pair.colliders[side]].grounds += u32::from(!pair.is_ground[side]);
                pair.is_ground[side] = true;
                self.seams.note(pair.colliders[side], &self.colliders[pair.colliders[side]]);
            }
        }
        if last.is_none() {
            let bodies = pair.bodies;
            self.wake_by_touch(bodies);
        }
    }
}

impl Updater<'_> {
    fn update_block(&self, pairs: &mut [Pair], finder: &mut Narrow, sink: &mut Sink) {
        let (mut due, mut count) = ([0; BLOCK], 0);
        for (index, pair) in pairs.iter().enumerate() {
            due[count % BLOCK] = index;
            let horizon = self.horizons[pair.bodies[0] as usize] + self.horizons[pair.bodies[1] as usize];
            count += usize::from((horizon >= pair.due) & !pair.is_sensor);
        }
        let (mut bodies, mut sightings) = ([[0; BATCH]; 2], [Sighting::default(); BATCH]);
        for batch in due[..count].chunks(BATCH) {
            for (lane, &index) in batch.iter().enumerate() {
                [bodies[0][lane], bodies[1][lane]] = pairs[index].bodies;
                sightings[lane] = Sighting::last_of(&pairs[index]);
            }
            with_lanes!(self.level, simd => look(simd, self.states, &bodies, &mut sightings, self.seconds, 0.5 * self.margin));
            let mut stale = 0u32;
            for (lane, (&index, sighting)) in batch.iter().zip(&sightings).enumerate() {
                pairs[index].due = self.travel_of(&pairs[index]) + f64::from(sighting.slack);
                stale |= u32::from(sighting.reach >= sighting.slack || sighting.slack > FAR_SLACK) << lane;
            }
            for lane in lanes_of(stale) {
                let pair = &pairs[batch[lane]];
                pair.colliders.into_iter().for_each(|id| self.colliders.prefetch(id));
                self.tags.prefetch(pair.contact);
                self.contacts.prefetch(pair.contact);
            }
            for lane in lanes_of(stale) {
                self.update(&mut pairs[batch[lane]], &sightings[lane], finder, sink);
            }
        }
    }

    #[inline]
    fn travel_of(&self, pair: &Pair) -> f64 {
        self.states.read(pair.bodies[0], |state| state.travel) + self.states.read(pair.bodies[1], |state| state.travel)
    }

    #[inline]
    fn update(&self, pair: &mut Pair, sighting: &Sighting, finder: &mut Narrow, sink: &mut Sink) {
        let (a, b) = (&self.colliders[pair.colliders[0]], &self.colliders[pair.colliders[1]]);
        if !a.bounds.overlaps(&b.bounds) {
            return sink.changes.push(Change::Remove { pair: pair.id });
        }
        if sighting.reach < sighting.slack {
            return;
        }
        let from_centre = |collider: &Collider| Offset {
            translation: collider.settings.offset.translation
                - self.states.read(collider.body, |state| state.local_centre),
            rotation: collider.settings.offset.rotation,
        };
        let frame = PairFrame { collider_a: from_centre(a), body_b: sighting.offset() };
        let b_in_a = collider_b_in_a(&frame, a.is_offset, from_centre(b), b.is_offset);
        let margin = self.margin + sighting.reach.min(self.longest_reach(pair, a, b));
        let (manifolds, distance) =
            finder.collide(&a.settings.shape, &b.settings.shape, &b_in_a, margin, &mut pair.cache);
        let mut distance = if manifolds.is_empty() { distance } else { f32::MAX };
        let mut writer = ListWriter::new(self, pair);
        for manifold in manifolds {
            let (now, soon) = least_separations(manifold, &frame, sighting);
            distance = distance.min(now);
            if now.min(soon) < self.margin && (pair.is_loose || !self.is_underfoot(pair, manifold)) {
                writer.write(Contact::new(manifold, &frame, material_of(a, b, manifold)), manifold, &frame, sink);
            }
        }
        let is_touching = writer.finish(sink);

        pair.slack = if !is_touching {
            distance - 0.5 * self.margin
        } else if (a.is_round || b.is_round) && !lies_flat(manifolds, a.outer_radius.min(b.outer_radius)) {
            ROUND_SLACK
        } else {
            FLAT_SLACK.min(0.5 * self.margin).min(0.05 * a.outer_radius.min(b.outer_radius))
        };
        (pair.seen_translation, pair.seen_rotation) = (sighting.translation, sighting.rotation);
        pair.due = self.travel_of(pair) + f64::from(pair.slack);
        for (side, collider) in [a, b].into_iter().enumerate() {
            if pair.is_ground[side] && collider.grounds > 1 {
                sink.changes.push(Change::Grounds { collider: pair.colliders[side] });
            }
        }
    }

    /// Whether the manifold is beneath a character, whose endless mass would stop a rising deck or crush its cargo.
    #[inline]
    fn is_underfoot(&self, pair: &Pair, manifold: &Manifold) -> bool {
        /// The cosine of 60 degrees.
        const BENEATH: f32 = 0.5;
        (0..2).any(|side| {
            let up = self.bodies[pair.bodies[side] as usize].up;
            up != [0; 3] && {
                let [a, own] = [0, side].map(|side| self.states.read(pair.bodies[side], |state| state.rotation));
                let normal = a * (self.colliders[pair.colliders[0]].settings.offset.rotation * manifold.normal);
                let up = own * Vec3::from(up.map(f32::from)) / 127.0;
                normal.dot(up) * [-1.0, 1.0][side] > BENEATH
            }
        })
    }

    /// How far ahead contacts are looked for. A contact's plane stands in for the shapes all along that way, so for
    /// dynamic bodies it is kept short, and faster ones are swept. Nothing sweeps a kinematic body.
    #[inline]
    fn longest_reach(&self, pair: &Pair, a: &Collider, b: &Collider) -> f32 {
        let reach = |collider: &Collider| match pair.is_loose || self.bodies[collider.body as usize].is_dynamic() {
            true => 0.5 * collider.inner_radius.min(2.0 * b.outer_radius),
            false => self.states.read(collider.body, |state| state.reach),
        };
        reach(a) + reach(b)
    }
}

fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// `collider_b` is relative to body B's centre of mass. Most colliders have no rotation of their own.
#[inline]
fn collider_b_in_a(frame: &PairFrame, is_a_offset: bool, collider_b: Offset, is_b_offset: bool) -> Offset {
    let mut offset = frame.body_b;
    if is_b_offset {
        offset = offset * collider_b;
    } else if collider_b.translation != Vec3::ZERO {
        offset.translation = offset.transform_point(collider_b.translation);
    }
    offset.translation -= frame.collider_a.translation;
    if is_a_offset {
        let to_a = frame.collider_a.rotation.conjugate();
        offset = Offset { translation: to_a * offset.translation, rotation: to_a * offset.rotation };
    }
    offset
}

#[inline]
fn material_of(a: &Collider, b: &Collider, manifold: &Manifold) -> Material {
    let of =
        |collider: &Collider, part: u32| collider.settings.shape.material(part).unwrap_or(collider.settings.material);
    let (a, b) = (of(a, manifold.parts[0]), of(b, manifold.parts[1]));
    Material { friction: (a.friction * b.friction).sqrt(), restitution: a.restitution.max(b.restitution) }
}

/// Whether a pair is pressed together over a face, on which nothing rolls. `size` is that of the smaller shape.
#[inline]
fn lies_flat(manifolds: &[Manifold], size: f32) -> bool {
    let [Manifold { count: 4, points, .. }] = manifolds else { return false };
    let [b, c, d] = [1, 2, 3].map(|at| points[at].position - points[0].position);
    points.iter().all(|point| point.separation < 0.0) && b.cross(c).length() + b.cross(d).length() > 0.02 * size * size
}

/// The least separation of a manifold's points, now and after the step.
#[inline]
fn least_separations(manifold: &Manifold, frame: &PairFrame, sighting: &Sighting) -> (f32, f32) {
    let normal = frame.collider_a.rotation * manifold.normal;
    let lever = normal.cross(sighting.turn);
    let at_origin = sighting.travel.dot(normal) + (frame.collider_a.translation - frame.body_b.translation).dot(lever);
    let lever = frame.collider_a.rotation.conjugate() * lever;
    manifold.points[..manifold.count as usize].iter().fold((f32::MAX, f32::MAX), |(now, soon), point| {
        (now.min(point.separation), soon.min(point.separation + at_origin + point.position.dot(lever)))
    })
}

/// Writes a pair's new contacts over its old ones, each over the one with the nearest normal.
struct ListWriter<'a> {
    contacts: Records<'a, Contact>,
    tags: Records<'a, ContactTag>,
    pair: u32,
    old: [u32; Narrow::MAX_MANIFOLDS],
    old_count: usize,
    written: usize,
}

impl<'a> ListWriter<'a> {
    #[inline]
    fn new(updater: &Updater<'a>, pair: &Pair) -> Self {
        let (mut old, mut old_count, mut next) = ([NONE; Narrow::MAX_MANIFOLDS], 0, pair.contact);
        while next != NONE {
            old[old_count] = next;
            old_count += 1;
            next = updater.tags.get(next).next;
        }
        Self { contacts: updater.contacts, tags: updater.tags, pair: pair.id, old, old_count, written: 0 }
    }

    #[inline]
    fn write(&mut self, mut contact: Contact, manifold: &Manifold, frame: &PairFrame, sink: &mut Sink) {
        /// Impulses carry over to a normal that has turned by less than 30 degrees.
        const SAME_NORMAL: f32 = 0.866;
        let mut tag = ContactTag { next: NONE, parts: manifold.parts, count: manifold.count };
        let slot = self.written;
        self.written += 1;
        if slot >= self.old_count {
            let (pair, thread) = (self.pair, sink.thread);
            sink.changes.push(Change::Append { pair, thread, contact: sink.new_contacts.len() as u32 });
            sink.new_contacts.push((contact, tag));
            return;
        }
        let id = self.old[slot];
        let mut old = self.contacts.get(id);
        for &other_id in &self.old[slot + 1..self.old_count] {
            let other = self.contacts.get(other_id);
            if other.normal.dot(contact.normal) > old.normal.dot(contact.normal) {
                self.contacts.set(other_id, old);
                old = other;
            }
        }
        if old.normal.dot(contact.normal) > SAME_NORMAL {
            contact.inherit(&old, frame);
        }
        tag.next = if slot + 1 < self.old_count { self.old[slot + 1] } else { NONE };
        self.contacts.set(id, contact);
        self.tags.set(id, tag);
    }

    /// Returns whether the pair has contacts.
    #[inline]
    fn finish(self, sink: &mut Sink) -> bool {
        if self.written < self.old_count {
            sink.changes.push(Change::Truncate { pair: self.pair, kept: self.written as u32 });
        }
        self.written > 0
    }
}
