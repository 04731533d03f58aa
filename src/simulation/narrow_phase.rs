//! Brings the contacts of the active pairs up to date.
//!
//! A pair is dealt with by the cheapest test that settles it: the bodies' odometers, then their relative pose, and
//! only then new manifolds.

use super::Simulation;
use super::body::{Body, Collider, Colliders, State};
use super::contact::{Contact, ContactTag, PairFrame};
use super::outputs::Outputs;
use super::pairs::Pair;
use crate::geometry::{Manifold, Material, Narrow};
use crate::jobs::{PerThread, Team};
use crate::math::gather::Records;
use crate::math::{NONE, Offset, SLOP};
use crate::reuse::clone_in_place;
use glam::Vec3;

const BLOCK: usize = 128;
/// How far flat-sided shapes may move before their contacts are found again.
const FLAT_SLACK: f32 = 2.0 * SLOP;
/// The same for shapes that roll, whose contact points do not turn with them.
const ROUND_SLACK: f32 = 0.01 * SLOP;

/// What the parallel part leaves to the serial one.
enum Change {
    /// The pair's bounds have parted.
    Remove { pair: u32 },
    /// Drops the pair's contacts after the first `kept`.
    Truncate { pair: u32, kept: u32 },
    /// Gives the pair the next of the new contacts.
    Append { pair: u32 },
    /// A collider's contacts with the pieces of the ground have changed.
    Grounds { collider: u32 },
}

#[derive(Default)]
pub(super) struct NarrowPhase {
    finders: PerThread<Narrow>,
    changes: Outputs<Change>,
    new_contacts: Outputs<(Contact, ContactTag)>,
}

clone_in_place!(NarrowPhase { finders, changes, new_contacts });

/// What a block of pairs reads and writes.
struct Updater<'a> {
    bodies: &'a [Body],
    states: &'a [State],
    colliders: &'a Colliders,
    contacts: Records<'a, Contact>,
    tags: Records<'a, ContactTag>,
    seconds: f32,
    margin: f32,
}

struct Sink<'a> {
    changes: &'a mut Vec<Change>,
    new_contacts: &'a mut Vec<(Contact, ContactTag)>,
}

impl Simulation {
    pub(super) fn update_contacts(&mut self, team: &Team) {
        let mut stage = std::mem::take(&mut self.narrow_phase);
        let blocks = self.pairs.active().len().div_ceil(BLOCK);
        stage.finders.resize(team.size(), || Narrow::new(self.level));
        stage.changes.reset(blocks);
        stage.new_contacts.reset(blocks);
        let updater = Updater {
            bodies: &self.bodies,
            states: &self.states,
            colliders: &self.colliders,
            contacts: Records::new(&mut self.contacts.records),
            tags: Records::new(&mut self.contacts.tags),
            seconds: self.seconds,
            margin: self.settings.contact_margin,
        };
        let horizons = &self.horizons;
        team.for_chunks(self.pairs.active_mut(), BLOCK, |thread, first, pairs| {
            let mut finder = stage.finders.get(thread);
            let (mut changes, mut new_contacts) =
                (stage.changes.block(first / BLOCK), stage.new_contacts.block(first / BLOCK));
            let mut sink = Sink { changes: &mut changes, new_contacts: &mut new_contacts };
            for pair in pairs {
                if horizons[pair.bodies[0] as usize] + horizons[pair.bodies[1] as usize] >= pair.due && !pair.is_sensor
                {
                    updater.update(pair, &mut finder, &mut sink);
                }
            }
        });
        self.apply_contact_changes(&mut stage);
        self.narrow_phase = stage;
    }

    fn apply_contact_changes(&mut self, stage: &mut NarrowPhase) {
        for block in 0..stage.changes.len() {
            let mut new_contacts = stage.new_contacts.take(block);
            for change in stage.changes.take(block) {
                match change {
                    Change::Remove { pair } => {
                        self.truncate_contacts(pair, 0);
                        self.remove_pair(pair, true);
                    }
                    Change::Truncate { pair, kept } => self.truncate_contacts(pair, kept),
                    Change::Append { pair } => {
                        let (contact, tag) = new_contacts.next().expect("a contact for each append");
                        self.append_contact(pair, &contact, tag);
                    }
                    Change::Grounds { collider } => self.seams.note(collider),
                }
            }
        }
        stage.new_contacts.trim();
    }

    fn truncate_contacts(&mut self, id: u32, kept: u32) {
        let pair = &mut self.pairs[id];
        let last_kept = super::contact::list(&self.contacts.tags, pair.contact).take(kept as usize).last();
        let link = last_kept.map_or(&mut pair.contact, |last| &mut self.contacts.tags[last as usize].next);
        let dropped = std::mem::replace(link, NONE);
        self.contacts.remove_list(dropped);
        for side in 0..2 {
            if pair.is_ground[side] {
                self.seams.note(pair.colliders[side]);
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
                self.seams.note(pair.colliders[side]);
            }
        }
        if last.is_none() {
            let bodies = pair.bodies;
            self.wake_by_touch(bodies);
        }
    }
}

impl Updater<'_> {
    #[inline]
    fn update(&self, pair: &mut Pair, finder: &mut Narrow, sink: &mut Sink) {
        let [a, b] = pair.colliders.map(|id| &self.colliders[id]);
        if !a.bounds.overlaps(&b.bounds) {
            sink.changes.push(Change::Remove { pair: pair.id });
            return;
        }
        let [state_a, state_b] = pair.bodies.map(|body| &self.states[body as usize]);
        let frame = PairFrame::new(state_a, state_b, &a.settings.offset);
        let b_in_a = collider_b_in_a(&frame, a, b, state_b);
        let motion = RelativeMotion::new(state_a, state_b, self.seconds);
        let reach = motion.reach(state_b.radius).min(state_a.reach + state_b.reach);
        let travel = state_a.travel + state_b.travel;

        let slack = pair.slack - pair.drift(&b_in_a, b.outer_radius);
        if reach < slack {
            pair.due = travel + f64::from(slack);
            return;
        }

        let margin = self.margin + reach.min(self.longest_reach(pair, a, b));
        let (manifolds, distance) =
            finder.collide(&a.settings.shape, &b.settings.shape, &b_in_a, margin, &mut pair.cache);
        let mut distance = if manifolds.is_empty() { distance } else { f32::MAX };
        let mut writer = ListWriter::new(self, pair);
        for manifold in manifolds {
            let (now, soon) = motion.least_separations(manifold, &frame);
            distance = distance.min(now);
            if now.min(soon) < self.margin && !self.is_underfoot(pair, manifold) {
                writer.write(Contact::new(manifold, &frame, material_of(a, b, manifold)), manifold, &frame, sink);
            }
        }
        let is_touching = writer.finish(sink);

        pair.slack = if !is_touching {
            distance - 0.5 * self.margin
        } else if a.is_round || b.is_round {
            ROUND_SLACK
        } else {
            FLAT_SLACK.min(0.5 * self.margin).min(0.05 * b.outer_radius)
        };
        (pair.seen_translation, pair.seen_rotation) = (b_in_a.translation, b_in_a.rotation);
        pair.due = travel + f64::from(pair.slack);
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
                let [a, own] = [0, side].map(|side| self.states[pair.bodies[side] as usize].rotation);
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
        let [body_a, body_b] = pair.bodies.map(|body| &self.bodies[body as usize]);
        match (body_a.is_dynamic(), body_b.is_dynamic()) {
            (true, true) => 0.5 * (a.inner_radius + b.inner_radius).min(2.0 * b.outer_radius),
            (true, false) => 0.5 * a.inner_radius + self.states[pair.bodies[1] as usize].reach,
            _ => 0.5 * b.inner_radius + self.states[pair.bodies[0] as usize].reach,
        }
    }
}

#[inline]
fn collider_b_in_a(frame: &PairFrame, a: &Collider, b: &Collider, state_b: &State) -> Offset {
    let mut offset = frame.body_b;
    if b.is_offset || state_b.local_centre != Vec3::ZERO {
        let Offset { translation, rotation } = b.settings.offset;
        offset = offset * Offset { translation: translation - state_b.local_centre, rotation };
    }
    offset.translation -= frame.collider_a.translation;
    if a.is_offset {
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

/// How B moves over one step as A sees it, in A's axes.
struct RelativeMotion {
    /// Of B's centre of mass.
    travel: Vec3,
    turn: Vec3,
}

impl RelativeMotion {
    #[inline]
    fn new(a: &State, b: &State, seconds: f32) -> Self {
        let to_a = a.rotation.conjugate();
        Self {
            travel: to_a * ((b.linear_velocity - a.velocity_at(a.span_to(b))) * seconds),
            turn: to_a * ((b.angular_velocity - a.angular_velocity) * seconds),
        }
    }

    #[inline]
    fn reach(&self, radius: f32) -> f32 {
        self.travel.length() + self.turn.length() * radius
    }

    /// The least separation of a manifold's points, now and after the step.
    #[inline]
    fn least_separations(&self, manifold: &Manifold, frame: &PairFrame) -> (f32, f32) {
        let normal = frame.collider_a.rotation * manifold.normal;
        let lever = normal.cross(self.turn);
        let at_origin = self.travel.dot(normal) + (frame.collider_a.translation - frame.body_b.translation).dot(lever);
        let lever = frame.collider_a.rotation.conjugate() * lever;
        manifold.points[..manifold.count as usize].iter().fold((f32::MAX, f32::MAX), |(now, soon), point| {
            (now.min(point.separation), soon.min(point.separation + at_origin + point.position.dot(lever)))
        })
    }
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
            sink.changes.push(Change::Append { pair: self.pair });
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
