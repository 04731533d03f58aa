//! The pairs of bodies that do not meet, whatever their layers and joints say. Each half keeps a copy.

use crate::base::{BodyIndex, CloneInPlace, Image, TrackedBTreeSet, TrackedHashMap, TypedIndex};

/// Why two bodies do not meet. They may have several reasons, which come and go by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exemption {
    /// The host has said so.
    Ignored = 1,
    /// One is gripped, and the other is part of its holder.
    Gripped = 2,
    /// That grip has ended, and they have yet to come clear of each other.
    Parting = 4,
}

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Exemptions {
    /// With the lower body first. Nothing may depend on its order.
    reasons: TrackedHashMap<[BodyIndex; 2], u8>,
    /// Each pair, both ways round.
    partners: TrackedBTreeSet<[BodyIndex; 2]>,
}

fn key([a, b]: [BodyIndex; 2]) -> [BodyIndex; 2] {
    [a.min(b), a.max(b)]
}

impl Exemptions {
    #[inline]
    pub fn contains(&self, bodies: [BodyIndex; 2]) -> bool {
        !self.reasons.is_empty() && self.reasons.contains_key(&key(bodies))
    }

    pub fn has(&self, bodies: [BodyIndex; 2], reason: Exemption) -> bool {
        self.reasons.get(&key(bodies)).is_some_and(|reasons| reasons & reason as u8 != 0)
    }

    /// In order, each with the lower body first.
    pub fn pairs(&self, reason: Exemption) -> impl Iterator<Item = [BodyIndex; 2]> {
        self.partners.iter().copied().filter(move |&bodies| bodies.is_sorted() && self.has(bodies, reason))
    }

    /// Gives or takes one reason. Returns whether that changes if the two meet.
    pub fn set(&mut self, [a, b]: [BodyIndex; 2], reason: Exemption, holds: bool) -> bool {
        let was = self.reasons.remove(&key([a, b])).unwrap_or(0);
        let reasons = if holds { was | reason as u8 } else { was & !(reason as u8) };
        if reasons == 0 {
            return self.partners.remove(&[a, b]) | self.partners.remove(&[b, a]);
        }
        self.reasons.insert(key([a, b]), reasons);
        self.partners.insert([a, b]) | self.partners.insert([b, a])
    }

    /// Keeps two bodies that a grip has exempted from meeting until they have parted. Returns whether it had.
    pub fn begin_parting(&mut self, bodies: [BodyIndex; 2]) -> bool {
        let was_gripped = self.has(bodies, Exemption::Gripped);
        if was_gripped {
            self.set(bodies, Exemption::Parting, true);
            self.set(bodies, Exemption::Gripped, false);
        }
        was_gripped
    }

    pub fn remove_body(&mut self, body: BodyIndex) {
        let own = [body, BodyIndex::from_raw(0)]..=[body, BodyIndex::NONE];
        while let Some(&[a, b]) = self.partners.range(own.clone()).next() {
            self.reasons.remove(&key([a, b]));
            self.partners.remove(&[a, b]);
            self.partners.remove(&[b, a]);
        }
    }

    /// The pairs that may have been written since the snapshot at `place`, in no order, and some more than once.
    pub fn written_since(&self, place: usize) -> impl Iterator<Item = [BodyIndex; 2]> {
        self.reasons.written_since(place)
    }

    pub fn trim(&mut self) {
        self.reasons.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        self.reasons.capacity() * size_of::<([BodyIndex; 2], u8)>() + self.partners.len() * size_of::<[BodyIndex; 2]>()
    }
}
