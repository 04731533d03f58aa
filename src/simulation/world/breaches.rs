//! Which bodies have broken through which colliders.

use super::body::Body;
use super::joints::Joints;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexVec, TypedIndex};
use std::collections::{BTreeMap, BTreeSet};

/// The most bodies that go through one breach. The rest of a larger mechanism must break it again.
const MAX_PASSERS: usize = 256;

/// A breakable collider, and the body that broke it.
pub(crate) type Breach = (ColliderIndex, BodyIndex);

/// A breach's *passers* are the body that made it and those that are jointed to that, so a car pays once for its wheels.
#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Breaches {
    passers: BTreeSet<(Breach, BodyIndex)>,
    /// By passer and collider: the body that broke it.
    breakers: BTreeMap<(BodyIndex, ColliderIndex), BodyIndex>,
}

impl Breaches {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.passers.is_empty()
    }

    pub fn contains(&self, collider: ColliderIndex, passer: BodyIndex) -> bool {
        self.breakers.contains_key(&(passer, collider))
    }

    /// Each passer after its breach, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Breach, BodyIndex)> {
        self.passers.iter().copied()
    }

    pub fn passers_of(&self, breach: Breach) -> impl Iterator<Item = BodyIndex> {
        self.passers.range((breach, BodyIndex::from_raw(0))..=(breach, BodyIndex::NONE)).map(|one| one.1)
    }

    pub fn open(&mut self, breach @ (_, breaker): Breach, bodies: &IndexVec<BodyIndex, Body>, joints: &Joints) {
        let is_dynamic = |body: &BodyIndex| bodies.get(*body).is_some_and(Body::is_dynamic);
        let (mut waiting, most) = (vec![breaker], self.passers.len() + MAX_PASSERS);
        while let Some(body) = waiting.pop().filter(|_| self.passers.len() < most) {
            if self.admit(breach, body) {
                waiting.extend(
                    joints.partners(body).take(MAX_PASSERS * usize::from(is_dynamic(&body))).filter(is_dynamic),
                );
            }
        }
    }

    /// Returns false for a body that goes through that collider already.
    pub fn admit(&mut self, breach @ (collider, breaker): Breach, body: BodyIndex) -> bool {
        let is_new = !self.contains(collider, body);
        if is_new {
            self.breakers.insert((body, collider), breaker);
            self.passers.insert((breach, body));
        }
        is_new
    }

    pub fn close(&mut self, breach: Breach) {
        self.close_between([breach; 2]);
    }

    pub fn forget_collider(&mut self, collider: ColliderIndex) {
        self.close_between([BodyIndex::from_raw(0), BodyIndex::NONE].map(|breaker| (collider, breaker)));
    }

    fn close_between(&mut self, [first, last]: [Breach; 2]) {
        let range = (first, BodyIndex::from_raw(0))..=(last, BodyIndex::NONE);
        for ((collider, _), passer) in self.passers.extract_if(range, |_| true) {
            self.breakers.remove(&(passer, collider));
        }
    }

    pub fn forget_body(&mut self, body: BodyIndex) {
        let range = (body, ColliderIndex::from_raw(0))..=(body, ColliderIndex::NONE);
        for ((_, collider), breaker) in self.breakers.extract_if(range, |_, _| true) {
            self.passers.remove(&((collider, breaker), body));
        }
    }
}
