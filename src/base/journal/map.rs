//! The journal of a map: for each key that was written, the value that it had, if any.

use super::{Journal, Log, Order};
use foldhash::fast::FixedState;
use std::collections::HashMap;
use std::hash::Hash;

type MapLog<K, V> = HashMap<K, Option<V>, FixedState>;

impl<K: Copy + Eq + Hash, V: Clone> Log for MapLog<K, V> {
    fn clear(&mut self) {
        HashMap::clear(self);
    }

    fn absorb(&mut self, later: &Self) {
        later.iter().for_each(|(&key, value)| _ = self.entry(key).or_insert_with(|| value.clone()));
    }

    fn used_bytes(&self) -> usize {
        self.len() * size_of::<(K, Option<V>)>()
    }

    fn heap_bytes(&self) -> usize {
        self.capacity() * size_of::<(K, Option<V>)>()
    }
}

#[derive(Clone)]
pub(crate) struct MapJournal<K, V>(Journal<MapLog<K, V>>);

impl<K, V> Default for MapJournal<K, V> {
    fn default() -> Self {
        Self(Journal::new())
    }
}

impl<K: Copy + Eq + Hash, V: Clone> MapJournal<K, V> {
    /// That of a map that a snapshot leaves out.
    pub fn left_out() -> Self {
        Self(Journal { is_left_out: true, ..Journal::new() })
    }

    pub fn is_left_out(&self) -> bool {
        self.0.is_left_out
    }

    /// Goes before a write to `key`.
    #[inline]
    pub fn keep(&mut self, key: K, value: impl FnOnce() -> Option<V>) {
        self.0.write(|log| _ = log.entry(key).or_insert_with(value));
    }

    /// The keys that may have been written since the snapshot at `place`, in no order, and some more than once.
    pub fn written_since(&self, place: usize) -> impl Iterator<Item = K> {
        self.0.since(place).flat_map(|log| log.keys().copied())
    }

    pub fn obey<M>(
        &mut self,
        order: Order,
        map: &mut M,
        get: impl Fn(&M, K) -> Option<V>,
        set: impl Fn(&mut M, K, Option<&V>),
    ) {
        self.0.obey(order);
        if let Order::Rewind(place) = order {
            self.0.catch_up(place, |newest, others| {
                others.flat_map(HashMap::keys).for_each(|&key| _ = newest.entry(key).or_insert_with(|| get(map, key)));
            });
            self.0.since(place).rev().flatten().for_each(|(&key, value)| set(map, key, value.as_ref()));
        }
    }
}
