//! The table of colliders, and each body's linked list of them.

use super::body::Body;
use super::collider::Collider;
use super::fitting::Fitter;
use crate::base::{CloneInPlace, ColliderIndex, Image, IndexVec, TypedIndex};
use crate::exchange::ColliderSetup;

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Colliders {
    slots: IndexVec<ColliderIndex, Option<Collider>>,
    /// How many are sensors.
    sensors: usize,
}

impl Colliders {
    /// Puts a collider at the front of its body's list.
    pub(super) fn insert(&mut self, id: ColliderIndex, mut collider: Collider, body: &mut Body) {
        self.sensors += usize::from(collider.settings.is_sensor);
        let next = std::mem::replace(&mut body.first_collider, id);
        if let Some(next) = self.get_mut(next) {
            next.siblings[0] = id;
        }
        collider.siblings = [ColliderIndex::NONE, next];
        *self.slots.grow_to(id, || None) = Some(collider);
    }

    pub(super) fn remove(&mut self, id: ColliderIndex, body: &mut Body) {
        let Collider { settings, siblings: [previous, next], .. } = self.slots[id].take().expect("a live collider");
        self.sensors -= usize::from(settings.is_sensor);
        match self.get_mut(previous) {
            Some(previous) => previous.siblings[1] = next,
            None => body.first_collider = next,
        }
        if let Some(next) = self.get_mut(next) {
            next.siblings[0] = previous;
        }
    }

    pub fn set_settings(&mut self, id: ColliderIndex, settings: ColliderSetup) {
        self.sensors += usize::from(settings.is_sensor);
        self.sensors -= usize::from(self[id].settings.is_sensor);
        self[id].set_settings(settings);
    }

    pub fn has_sensors(&self) -> bool {
        self.sensors > 0
    }

    #[inline]
    pub fn prefetch(&self, id: ColliderIndex) {
        crate::math::gather::prefetch(self.slots.as_ptr().wrapping_add(id.at()));
    }

    #[inline]
    pub fn get(&self, id: ColliderIndex) -> Option<&Collider> {
        self.slots.get(id)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, id: ColliderIndex) -> Option<&mut Collider> {
        self.slots.get_mut(id)?.as_mut()
    }

    /// The colliders of `body`, with their indices.
    #[inline]
    pub fn of<'a>(&'a self, body: &Body) -> impl Iterator<Item = (ColliderIndex, &'a Collider)> + use<'a> {
        let mut next = body.first_collider;
        std::iter::from_fn(move || {
            let (id, collider) = (next, self.get(next)?);
            next = collider.siblings[1];
            Some((id, collider))
        })
    }

    pub(super) fn vacancies(&self) -> impl Iterator<Item = bool> {
        self.slots.iter().map(Option::is_none)
    }

    /// Up to the last that is.
    pub(super) fn slots_in_use(&self) -> usize {
        self.slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1)
    }

    pub(super) fn fit_tables(&mut self, fitter: Fitter) {
        fitter.colliders(&mut self.slots);
    }

    pub fn heap_bytes(&self) -> usize {
        self.slots.heap_bytes()
    }
}

impl std::ops::Index<ColliderIndex> for Colliders {
    type Output = Collider;

    #[inline]
    fn index(&self, id: ColliderIndex) -> &Collider {
        self.slots[id].as_ref().expect("a live collider")
    }
}

impl std::ops::IndexMut<ColliderIndex> for Colliders {
    #[inline]
    fn index_mut(&mut self, id: ColliderIndex) -> &mut Collider {
        self.slots[id].as_mut().expect("a live collider")
    }
}

/// Goes through a body's colliders. Unlike an iterator it borrows nothing, so they can be changed on the way.
pub(crate) struct ColliderWalk(ColliderIndex);

impl ColliderWalk {
    pub const EMPTY: Self = Self(ColliderIndex::NONE);

    #[inline]
    pub fn of(body: &Body) -> Self {
        Self(body.first_collider)
    }

    #[inline]
    pub fn next(&mut self, colliders: &Colliders) -> Option<ColliderIndex> {
        let after = colliders.get(self.0)?.siblings[1];
        Some(std::mem::replace(&mut self.0, after))
    }
}
