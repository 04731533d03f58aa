//! Maps and sets that keep a journal, so that snapshots need not copy them.

use super::image::{Flaw, Image, ImageReader, ImageWriter};
use super::journal::{Journalled, MapJournal, Order};
use foldhash::fast::FixedState;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::ops::Deref;

/// Nothing may depend on the order of these two, which a restore changes.
pub(crate) type TrackedHashMap<K, V> = TrackedMap<HashMap<K, V, FixedState>>;
pub(crate) type TrackedHashSet<K> = TrackedMap<HashSet<K, FixedState>>;
pub(crate) type TrackedBTreeMap<K, V> = TrackedMap<BTreeMap<K, V>>;
pub(crate) type TrackedBTreeSet<K> = TrackedMap<BTreeSet<K>>;

/// A set is a map to `()`.
pub(crate) trait Map: Clone + Default {
    type Key: Copy + Eq + Hash;
    type Value: Clone;

    fn value(&self, key: Self::Key) -> Option<Self::Value>;
    fn all_keys(&self) -> impl Iterator<Item = Self::Key>;
    /// Returns the value that it had.
    fn set(&mut self, key: Self::Key, value: Option<Self::Value>) -> Option<Self::Value>;
}

/// It reads like the map that it holds.
pub(crate) struct TrackedMap<M: Map> {
    map: M,
    journal: MapJournal<M::Key, M::Value>,
}

impl<M: Map> TrackedMap<M> {
    #[inline]
    fn keep(&mut self, key: M::Key) -> &mut M {
        self.journal.keep(key, || self.map.value(key));
        &mut self.map
    }

    fn keep_all(&mut self) -> &mut M {
        self.map.all_keys().for_each(|key| self.journal.keep(key, || self.map.value(key)));
        &mut self.map
    }

    pub fn clear(&mut self) {
        *self.keep_all() = M::default();
    }

    /// The keys that may have been written since the snapshot at `place`, in no order, and some more than once.
    pub fn written_since(&self, place: usize) -> impl Iterator<Item = M::Key> {
        self.journal.written_since(place)
    }
}

macro_rules! maps {
    ($($map:ty: $bound:path),*) => {$(
        impl<K: Copy + Hash + $bound, V: Clone> Map for $map {
            type Key = K;
            type Value = V;

            fn value(&self, key: K) -> Option<V> {
                self.get(&key).cloned()
            }

            fn all_keys(&self) -> impl Iterator<Item = K> {
                self.keys().copied()
            }

            fn set(&mut self, key: K, value: Option<V>) -> Option<V> {
                if let Some(value) = value { self.insert(key, value) } else { self.remove(&key) }
            }
        }

        #[allow(dead_code, reason = "both kinds have the same methods")]
        impl<K: Copy + Hash + $bound, V: Clone> TrackedMap<$map> {
            pub fn insert(&mut self, key: K, value: V) -> Option<V> {
                self.keep(key).insert(key, value)
            }

            pub fn remove(&mut self, key: &K) -> Option<V> {
                self.map.contains_key(key).then(|| self.keep(*key).remove(key))?
            }

            pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
                self.map.contains_key(key).then(|| self.keep(*key).get_mut(key))?
            }

            pub fn get_or_default(&mut self, key: K) -> &mut V
            where
                V: Default,
            {
                self.keep(key).entry(key).or_default()
            }

            /// A snapshot pays for all of them.
            pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
                self.keep_all().values_mut()
            }
        }
    )*};
}

maps!(HashMap<K, V, FixedState>: Eq, BTreeMap<K, V>: Ord);

macro_rules! sets {
    ($($set:ty: $bound:path),*) => {$(
        impl<K: Copy + Hash + $bound> Map for $set {
            type Key = K;
            type Value = ();

            fn value(&self, key: K) -> Option<()> {
                self.contains(&key).then_some(())
            }

            fn all_keys(&self) -> impl Iterator<Item = K> {
                self.iter().copied()
            }

            fn set(&mut self, key: K, value: Option<()>) -> Option<()> {
                if value.is_some() { !self.insert(key) } else { self.remove(&key) }.then_some(())
            }
        }

        impl<K: Copy + Hash + $bound> TrackedMap<$set> {
            /// Returns whether it is new.
            #[inline]
            pub fn insert(&mut self, key: K) -> bool {
                let is_new = self.map.insert(key);
                if is_new {
                    self.journal.keep(key, || None);
                }
                is_new
            }

            /// Returns whether it was there.
            #[inline]
            pub fn remove(&mut self, key: &K) -> bool {
                let was_there = self.map.remove(key);
                if was_there {
                    self.journal.keep(*key, || Some(()));
                }
                was_there
            }
        }
    )*};
}

sets!(HashSet<K, FixedState>: Eq, BTreeSet<K>: Ord);

impl<K: Copy + Eq + Hash, V: Clone> TrackedHashMap<K, V> {
    pub fn shrink_to_fit(&mut self) {
        self.map.shrink_to_fit();
    }
}

impl<K: Copy + Eq + Hash> TrackedHashSet<K> {
    pub fn shrink_to_fit(&mut self) {
        self.map.shrink_to_fit();
    }
}

impl<M: Map> Journalled for TrackedMap<M> {
    fn obey(&mut self, order: Order) {
        self.journal.obey(order, &mut self.map, M::value, |map, key, value| _ = map.set(key, value.cloned()));
    }
}

impl<M: Map> Clone for TrackedMap<M> {
    /// With the journal, so that it can take the map's place.
    fn clone(&self) -> Self {
        match self.journal.is_left_out() {
            true => Self { map: M::default(), journal: MapJournal::left_out() },
            false => Self { map: self.map.clone(), journal: self.journal.clone() },
        }
    }

    /// A write of all keys.
    fn clone_from(&mut self, source: &Self) {
        if !source.journal.is_left_out() {
            source.all_keys().for_each(|key| _ = self.keep(key));
            self.keep_all().clone_from(source);
        }
    }
}

impl<M: Map + Image> Image for TrackedMap<M> {
    fn put(&self, writer: &mut ImageWriter) {
        self.map.put(writer);
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        Ok(Self { map: Image::take(reader)?, journal: MapJournal::default() })
    }
}

impl<M: Map> Default for TrackedMap<M> {
    fn default() -> Self {
        Self { map: M::default(), journal: MapJournal::default() }
    }
}

impl<M: Map> Deref for TrackedMap<M> {
    type Target = M;

    #[inline]
    fn deref(&self) -> &M {
        &self.map
    }
}
