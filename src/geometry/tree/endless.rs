//! Keeps the bounds of planes in a tree of their own.
//!
//! Among other items, such a box would widen every node above it, and a build could not tell good cuts from bad ones
//! beside it. Searches then opened three times as many nodes.

use super::Tree;
use super::node::{ENDLESS, Entry, is_endless};
use crate::math::Bounds;

impl Tree {
    /// The tree of endless items if there is one, and then this one.
    #[inline(always)]
    pub(super) fn parts(&self) -> impl Iterator<Item = &Tree> {
        std::iter::successors(Some(self.endless.as_deref().unwrap_or(self)), move |&part| {
            (!std::ptr::eq(part, self)).then_some(self)
        })
    }

    #[inline]
    pub(super) fn is_endless_item(&self, handle: u32) -> bool {
        self.places[handle as usize] & ENDLESS != 0
    }

    /// Puts an item whose handle has no place into the tree that its bounds belong in.
    pub(super) fn put_in(&mut self, item: u32, handle: u32, bounds: Bounds) {
        if !is_endless(&bounds) {
            return self.put_in_own(Entry::item(item, handle, bounds));
        }
        let endless = self.endless.get_or_insert_default();
        let inner = endless.new_handle();
        endless.put_in_own(Entry::item(item, inner, bounds));
        self.places[handle as usize] = ENDLESS | inner;
    }

    /// Gives the item, and leaves its handle without a place.
    pub(super) fn take_out(&mut self, handle: u32) -> u32 {
        let place = self.places[handle as usize];
        if let Some(endless) = self.endless.as_deref_mut().filter(|_| place & ENDLESS != 0) {
            endless.free_handles.push(place & !ENDLESS);
            return endless.take_out(place & !ENDLESS);
        }
        self.state.len -= 1;
        self.detach(handle).child.item()
    }

    #[cold]
    pub(super) fn put_in_anew(&mut self, handle: u32, bounds: Bounds) {
        let item = self.take_out(handle);
        self.put_in(item, handle, bounds);
    }
}
