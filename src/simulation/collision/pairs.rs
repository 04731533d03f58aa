//! The table of pairs. A pair is found by its index, by its two colliders, or in either collider's linked list.

use super::pair::{Pair, PairIndex};
use crate::base::{
    CloneInPlace, ColliderIndex, Flaw, Image, IndexVec, Tracked, TrackedHashSet, TypedIndex, audit_list, bytes_of,
    ensure,
};
use crate::math::NONE;
use crate::simulation::world::{Body, ColliderWalk, Colliders, Fitter};
use std::collections::BTreeSet;

/// One end of a pair, in its collider's list: twice the pair's id, plus the side.
#[derive(Clone, Copy, PartialEq, Eq, Image)]
pub(crate) struct Edge(u32);

impl Edge {
    const END: Self = Self(NONE);

    pub fn pair(self) -> PairIndex {
        PairIndex::from_raw(self.0 / 2)
    }

    pub fn side(self) -> usize {
        self.0 as usize % 2
    }

    fn some(self) -> Option<Self> {
        (self != Self::END).then_some(self)
    }
}

#[derive(Clone, Copy, Image)]
struct Entry {
    position: u32,
    previous: [Edge; 2],
    next: [Edge; 2],
}

/// Pairs with an awake body are *active*, and lie together at the front.
#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(crate) struct Pairs {
    pairs: Tracked<Pair>,
    active: usize,
    entries: IndexVec<PairIndex, Entry>,
    free: Tracked<PairIndex>,
    heads: IndexVec<ColliderIndex, Edge>,
    keys: TrackedHashSet<u64>,
}

#[inline]
fn key([a, b]: [ColliderIndex; 2]) -> u64 {
    u64::from(a.min(b).raw()) << 32 | u64::from(a.max(b).raw())
}

impl Pairs {
    pub fn all(&self) -> &[Pair] {
        &self.pairs
    }

    pub fn all_mut(&mut self) -> &mut [Pair] {
        self.pairs.range_mut(0..self.pairs.len())
    }

    pub fn active(&self) -> &[Pair] {
        &self.all()[..self.active]
    }

    pub fn active_mut(&mut self) -> &mut [Pair] {
        self.pairs.range_mut(0..self.active)
    }

    #[inline]
    pub fn contains(&self, colliders: [ColliderIndex; 2]) -> bool {
        self.keys.contains(&key(colliders))
    }

    pub fn is_live(&self, id: PairIndex) -> bool {
        self.entries[id].position != NONE
    }

    pub fn is_active(&self, id: PairIndex) -> bool {
        (self.entries[id].position as usize) < self.active
    }

    /// Adds an active pair, and gives its id.
    pub fn insert(&mut self, mut pair: Pair) -> PairIndex {
        let mut entry = Entry { position: self.pairs.len() as u32, previous: [Edge::END; 2], next: [Edge::END; 2] };
        pair.id = self.free.pop().unwrap_or_else(|| {
            self.entries.push(entry);
            PairIndex::from_raw(self.entries.len() as u32 - 1)
        });
        for (side, collider) in pair.colliders.into_iter().enumerate() {
            let edge = Edge(2 * pair.id.raw() + side as u32);
            entry.next[side] = std::mem::replace(self.heads.grow_to(collider, || Edge::END), edge);
            if let Some(next) = entry.next[side].some() {
                self.entries[next.pair()].previous[next.side()] = edge;
            }
        }
        self.entries[pair.id] = entry;
        self.keys.insert(key(pair.colliders));
        self.pairs.push(pair);
        self.set_active(pair.id, true);
        pair.id
    }

    pub fn remove(&mut self, id: PairIndex) -> Pair {
        self.set_active(id, false);
        let entry = self.entries[id];
        self.swap(entry.position as usize, self.pairs.len() - 1);
        let pair = self.pairs.pop().expect("the pair just moved there");
        for side in 0..2 {
            match entry.previous[side].some() {
                Some(previous) => self.entries[previous.pair()].next[previous.side()] = entry.next[side],
                None => self.heads[pair.colliders[side]] = entry.next[side],
            }
            if let Some(next) = entry.next[side].some() {
                self.entries[next.pair()].previous[next.side()] = entry.previous[side];
            }
        }
        self.entries[id].position = NONE;
        self.keys.remove(&key(pair.colliders));
        self.free.push(id);
        pair
    }

    /// Returns whether that changed anything.
    pub fn set_active(&mut self, id: PairIndex, is_active: bool) -> bool {
        if is_active == self.is_active(id) {
            return false;
        }
        self.swap(self.entries[id].position as usize, self.active - usize::from(!is_active));
        self.active = if is_active { self.active + 1 } else { self.active - 1 };
        true
    }

    fn swap(&mut self, first: usize, second: usize) {
        if first != second {
            self.pairs.swap(first, second);
            self.entries[self.pairs[first].id].position = first as u32;
            self.entries[self.pairs[second].id].position = second as u32;
        }
    }

    fn first_edge(&self, collider: ColliderIndex) -> Option<Edge> {
        self.heads.get(collider)?.some()
    }

    fn next_edge(&self, edge: Edge) -> Option<Edge> {
        self.entries[edge.pair()].next[edge.side()].some()
    }

    pub fn edges(&self, collider: ColliderIndex) -> impl Iterator<Item = Edge> {
        std::iter::successors(self.first_edge(collider), |&edge| self.next_edge(edge))
    }

    /// Makes each pair's position its index, also in `list`, and frees the rest.
    pub fn trim(&mut self, list: &mut Vec<PairIndex>) {
        let old = self.entries.replace(Vec::new());
        let renamed = |id: PairIndex| PairIndex::from_raw(old[id.at()].position);
        let edge = |edge: Edge| edge.some().map_or(edge, |edge| Edge(2 * renamed(edge.pair()).raw() + edge.0 % 2));
        *list = list.iter().filter_map(|&id| renamed(id).some()).collect();
        for collider in self.heads.indices() {
            // Most colliders have no pair, and a write would cost each snapshot a copy.
            if let Some(head) = self.heads[collider].some() {
                self.heads[collider] = edge(head);
            }
        }
        self.entries.extend(self.pairs.iter_mut().map(|pair| {
            let Entry { position, previous, next } = old[pair.id.at()];
            pair.id = renamed(pair.id);
            Entry { position, previous: previous.map(edge), next: next.map(edge) }
        }));
        self.free.free();
        self.pairs.shrink_to_fit();
        self.keys.shrink_to_fit();
    }

    pub fn fit_tables(&mut self, fitter: Fitter) {
        fitter.colliders(&mut self.heads);
    }

    pub fn heap_bytes(&self) -> usize {
        let lists = bytes_of(&self.entries) + bytes_of(&self.free) + bytes_of(&self.heads);
        bytes_of(&self.pairs) + lists + self.keys.capacity() * size_of::<u64>()
    }
}

impl std::ops::Index<PairIndex> for Pairs {
    type Output = Pair;

    #[inline]
    fn index(&self, id: PairIndex) -> &Pair {
        &self.pairs[self.entries[id].position as usize]
    }
}

impl std::ops::IndexMut<PairIndex> for Pairs {
    #[inline]
    fn index_mut(&mut self, id: PairIndex) -> &mut Pair {
        &mut self.pairs[self.entries[id].position as usize]
    }
}

/// Goes through the pairs of a body or of a collider. Unlike an iterator it borrows nothing, so pairs can be changed on
/// the way, and the one that was last given can be removed.
pub(crate) struct EdgeWalk {
    next: Option<Edge>,
    colliders: ColliderWalk,
}

impl EdgeWalk {
    pub fn of_body(body: &Body) -> Self {
        Self { next: None, colliders: ColliderWalk::of(body) }
    }

    pub fn of_collider(collider: ColliderIndex, pairs: &Pairs) -> Self {
        Self { next: pairs.first_edge(collider), colliders: ColliderWalk::EMPTY }
    }

    #[inline]
    pub fn next(&mut self, colliders: &Colliders, pairs: &Pairs) -> Option<Edge> {
        loop {
            if let Some(edge) = self.next {
                self.next = pairs.next_edge(edge);
                return Some(edge);
            }
            self.next = pairs.first_edge(self.colliders.next(colliders)?);
        }
    }
}

impl Pairs {
    fn audit(&self) -> Result<(), Flaw> {
        const FLAW: &str = "the pairs are broken";
        let position = |id: PairIndex| self.entries.get(id).map(|entry| entry.position);
        let is_in_place =
            |(place, pair): (u32, &Pair)| position(pair.id) == Some(place) && self.contains(pair.colliders);
        ensure(
            (0..).zip(&self.pairs).all(is_in_place) && self.free.iter().all(|&id| position(id) == Some(NONE)),
            FLAW,
        )?;
        let (mut edges, free) = (0, BTreeSet::from_iter(&self.free).len());
        for collider in self.heads.indices() {
            edges += audit_list(self.first_edge(collider), |edge| {
                let (entry, side) = (self.entries.get(edge.pair())?, edge.side());
                let pair = self.pairs.get(entry.position as usize)?;
                (pair.id == edge.pair() && pair.colliders[side] == collider)
                    .then(|| [entry.previous[side].some(), entry.next[side].some()])
            })?;
        }
        let count = self.pairs.len();
        ensure(
            edges == 2 * count && self.active <= count && free == self.free.len() && count + free == self.entries.len(),
            FLAW,
        )
    }
}
