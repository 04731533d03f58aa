//! Where a part keeps what it knows about a few of the store's bodies.

use crate::base::{BodyIndex, CloneInPlace, Image, Paged};
use std::ops::{Index, IndexMut};

/// A map from bodies to records, nearly as quick as an array. A body with no record costs a pointer at most.
///
/// Slots are reused, so the owner must remove a record when the log says that its body was removed.
#[derive(CloneInPlace, Image)]
pub(super) struct SideTable<T> {
    records: Paged<BodyIndex, Option<Box<T>>>,
}

impl<T: Clone> SideTable<T> {
    #[inline]
    pub fn get(&self, body: BodyIndex) -> Option<&T> {
        self.records.get(body)?.as_deref()
    }

    #[inline]
    pub fn get_mut(&mut self, body: BodyIndex) -> Option<&mut T> {
        self.records.get_mut(body)?.as_deref_mut()
    }

    pub fn get_or_insert_with(&mut self, body: BodyIndex, make: impl FnOnce() -> T) -> &mut T {
        self.records[body].get_or_insert_with(|| Box::new(make()))
    }

    pub fn insert(&mut self, body: BodyIndex, record: T) {
        self.records.set(body, Some(Box::new(record)));
    }

    pub fn remove(&mut self, body: BodyIndex) -> Option<Box<T>> {
        self.records.get_mut(body)?.take()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.records.items_mut().filter_map(|(_, record)| record.as_deref_mut())
    }

    pub fn trim(&mut self) {
        self.records.trim(|_, record| record.is_some());
    }

    /// Without the records themselves.
    pub fn heap_bytes(&self) -> usize {
        self.records.heap_bytes()
    }
}

impl<T> Default for SideTable<T> {
    fn default() -> Self {
        Self { records: Paged::default() }
    }
}

impl<T: Clone> Index<BodyIndex> for SideTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, body: BodyIndex) -> &T {
        self.get(body).expect("the body has a record")
    }
}

impl<T: Clone> IndexMut<BodyIndex> for SideTable<T> {
    #[inline]
    fn index_mut(&mut self, body: BodyIndex) -> &mut T {
        self.get_mut(body).expect("the body has a record")
    }
}
