//! The bodies that a step visits, in dense lists, so that a step's cost does not grow with those that sleep.

use super::body::Body;
use crate::base::{BodyIndex, CloneInPlace, Image, IndexVec, Names, TypedIndex, bytes_of};

/// An awake body's `Body::place` is its index in one of the two lists.
#[derive(CloneInPlace, Default, Image)]
pub(crate) struct AwakeBodies {
    dynamic: Vec<BodyIndex>,
    kinematic: Vec<BodyIndex>,
}

impl AwakeBodies {
    #[inline]
    pub fn dynamic(&self) -> &[BodyIndex] {
        &self.dynamic
    }

    #[inline]
    pub fn kinematic(&self) -> &[BodyIndex] {
        &self.kinematic
    }

    pub fn len(&self) -> usize {
        self.dynamic.len() + self.kinematic.len()
    }

    /// Counts through the dynamic bodies and then the kinematic ones.
    #[inline]
    pub fn nth(&self, place: usize) -> BodyIndex {
        *self.dynamic.get(place).unwrap_or_else(|| &self.kinematic[place - self.dynamic.len()])
    }

    /// For a kernel that writes only their records.
    pub fn names(&self) -> Names<impl Iterator<Item = usize> + Clone> {
        Names::new(self.dynamic.iter().chain(&self.kinematic).map(|body| body.at()))
    }

    fn list_of(&mut self, body: &Body) -> &mut Vec<BodyIndex> {
        if body.is_dynamic() { &mut self.dynamic } else { &mut self.kinematic }
    }

    pub fn insert(&mut self, index: BodyIndex, body: &mut Body) {
        let list = self.list_of(body);
        body.place = list.len() as u32;
        list.push(index);
    }

    /// Returns the body that takes its place.
    pub fn remove(&mut self, index: BodyIndex, bodies: &mut IndexVec<BodyIndex, Body>) -> Option<BodyIndex> {
        let (place, list) = (bodies[index].place, self.list_of(&bodies[index]));
        list.swap_remove(place as usize);
        let moved = *list.get(place as usize)?;
        bodies[moved].place = place;
        Some(moved)
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.dynamic) + bytes_of(&self.kinematic)
    }
}
