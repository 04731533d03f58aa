//! Replaces a pair's contacts from a parallel stage, which may change records but not lists.

use super::contact::{Contact, PairFrame};
use super::contacts::{ContactIndex, ContactTag};
use super::drafts::{Draft, Drafts, Home};
use super::pair::{Pair, PairIndex};
use crate::base::{ColliderIndex, TypedIndex};
use crate::geometry::{Manifold, Material, Narrow};
use crate::jobs::AtomicRecords;
use crate::math::SimdLevel;
use glam::Vec3;
use std::mem::offset_of;

/// What the parallel part leaves to the serial one.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// The pair's bounds have parted.
    Remove { pair: PairIndex },
    /// Drops the pair's contacts after the first `kept`.
    Truncate { pair: PairIndex, kept: u32 },
    /// Gives the pair one of a thread's new contacts.
    Append { pair: PairIndex, thread: u16, contact: u32 },
    /// A collider's contacts with the pieces of the ground have changed.
    Grounds { collider: ColliderIndex },
    /// The pair's contacts do not cover its motion in this step, which may include an impact.
    Sweep { pair: PairIndex, has_impact: bool },
}

/// Where a block of pairs writes its contacts, and lists its changes.
pub(super) struct Sink<'a> {
    pub thread: u16,
    pub level: SimdLevel,
    pub contacts: AtomicRecords<'a, Contact>,
    pub tags: AtomicRecords<'a, ContactTag>,
    pub changes: &'a mut Vec<Change>,
    pub new_contacts: &'a mut Vec<(Contact, ContactTag)>,
    pub drafts: &'a mut Drafts,
}

impl Sink<'_> {
    /// Starts to load the contacts of a pair.
    #[inline]
    pub fn prefetch(&self, pair: &Pair) {
        if let Some(first) = pair.contact.some() {
            self.contacts.prefetch(first.raw());
            self.contacts.prefetch(self.next_of(first).raw());
        }
    }

    #[inline]
    fn next_of(&self, contact: ContactIndex) -> ContactIndex {
        self.tags.get_words(contact.raw(), [offset_of!(ContactTag, next)]).next
    }

    /// Finishes the contacts that have been written.
    pub fn flush(&mut self) {
        self.drafts.finish(self.level, self.contacts, self.new_contacts);
    }
}

/// Writes a pair's new contacts over its old ones, each over the one with the nearest normal.
pub(super) struct ListWriter {
    pair: PairIndex,
    /// Those that have been written come first.
    old: [ContactIndex; Narrow::MAX_MANIFOLDS],
    old_count: usize,
    written: usize,
}

impl ListWriter {
    #[inline]
    pub fn new(pair: &Pair, sink: &Sink) -> Self {
        let (mut old, mut old_count, mut next) = ([ContactIndex::NONE; Narrow::MAX_MANIFOLDS], 0, pair.contact);
        while next != ContactIndex::NONE {
            old[old_count] = next;
            old_count += 1;
            next = sink.next_of(next);
        }
        Self { pair: pair.id, old, old_count, written: 0 }
    }

    /// The `manifold` was found with body B moved by `shift`, in body A's axes.
    #[inline(always)]
    pub fn write(&mut self, manifold: &Manifold, frame: &PairFrame, shift: Vec3, material: Material, sink: &mut Sink) {
        let (tag, slot) =
            (ContactTag { next: ContactIndex::NONE, parts: manifold.parts, count: manifold.count }, self.written);
        self.written += 1;
        let home = if slot < self.old_count {
            if slot + 1 < self.old_count {
                self.bring_nearest_to(slot, frame.collider_a.rotation * manifold.normal, sink);
            }
            sink.tags.set(self.old[slot].raw(), tag);
            Home::Stored(self.old[slot])
        } else {
            let contact = sink.new_contacts.len() as u32;
            sink.changes.push(Change::Append { pair: self.pair, thread: sink.thread, contact });
            sink.new_contacts.push((Contact::default(), tag));
            Home::New(contact)
        };
        if sink.drafts.add(Draft::new(manifold, frame, shift, material), home, sink.contacts) {
            sink.flush();
        }
    }

    fn bring_nearest_to(&mut self, slot: usize, normal: Vec3, sink: &Sink) {
        let (mut nearest, mut most) = (slot, f32::MIN);
        for (at, id) in self.old.iter().enumerate().take(self.old_count).skip(slot) {
            let likeness = sink.contacts.get_words(id.raw(), [0, 4, 8]).normal.dot(normal);
            (nearest, most) = if likeness > most { (at, likeness) } else { (nearest, most) };
        }
        self.old.swap(slot, nearest);
    }

    /// Links the old contacts in their new order. Returns whether the pair has any contacts.
    #[inline]
    pub fn finish(self, pair: &mut Pair, sink: &mut Sink) -> bool {
        if self.old_count > 1 {
            pair.contact = ContactIndex::NONE;
            for &id in self.old[..self.old_count].iter().rev() {
                let next = std::mem::replace(&mut pair.contact, id);
                sink.tags.set(id.raw(), ContactTag { next, ..sink.tags.get(id.raw()) });
            }
        }
        if self.written < self.old_count {
            sink.changes.push(Change::Truncate { pair: self.pair, kept: self.written as u32 });
        }
        self.written > 0
    }
}
