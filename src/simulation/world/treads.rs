//! What each vehicle's wheels are on, as far as islands, waking and carriers must know. `vehicles` keeps it.

use super::links::Link;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, TypedIndex};
use std::collections::{BTreeMap, BTreeSet};

/// A collider that a vehicle's wheels stand on, have broken, or could be lifted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Image)]
pub(crate) struct Tread {
    pub ground: BodyIndex,
    pub collider: ColliderIndex,
    pub chassis: BodyIndex,
    pub bears: bool,
}

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Treads {
    by_ground: BTreeSet<Tread>,
    by_chassis: BTreeMap<BodyIndex, Vec<Tread>>,
    /// From each chassis in the step to `NONE`, and to each body that can move and that it stands on.
    pub links: Vec<Link>,
}

impl Treads {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_ground.is_empty()
    }

    pub fn set(&mut self, chassis: BodyIndex, treads: &[Tread]) {
        let own = self.by_chassis.entry(chassis).or_default();
        own.drain(..).for_each(|tread| _ = self.by_ground.remove(&tread));
        own.extend(treads);
        self.by_ground.extend(treads);
    }

    pub fn remove(&mut self, chassis: BodyIndex) {
        self.by_chassis.remove(&chassis).into_iter().flatten().for_each(|tread| _ = self.by_ground.remove(&tread));
    }

    pub fn of(&self, chassis: BodyIndex) -> impl Iterator<Item = &Tread> {
        self.by_chassis.get(&chassis).into_iter().flatten()
    }

    /// Those on a body, from its collider `first`.
    pub fn on(&self, ground: BodyIndex, first: ColliderIndex) -> impl Iterator<Item = &Tread> {
        let least = Tread { ground, collider: first, chassis: BodyIndex::from_raw(0), bears: false };
        self.by_ground.range(least..).take_while(move |tread| tread.ground == ground)
    }

    pub fn on_body(&self, ground: BodyIndex) -> impl Iterator<Item = &Tread> {
        self.on(ground, ColliderIndex::from_raw(0))
    }

    /// The next on the same body, for a walk that changes the world as it goes.
    pub fn after(&self, last: Tread) -> Option<Tread> {
        self.by_ground.range(last..).find(|&&tread| tread != last).copied().filter(|tread| tread.ground == last.ground)
    }
}
