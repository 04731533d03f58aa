//! Loads a collider's records side by side. One after another, they take most of a query's time in a large world.

use super::Store;
use crate::base::{BodyIndex, ColliderIndex};
use crate::math::gather::prefetch;

impl Store {
    /// Starts to load the records, the ids and the pose of a collider and its body.
    #[inline(always)]
    pub(in crate::scene) fn prefetch(&self, collider: ColliderIndex, body: BodyIndex) {
        both(self.colliders.places(collider));
        both(self.bodies.places(body));
        both(self.history.places(body));
    }
}

#[inline(always)]
fn both<A, B>((first, second): (Option<&A>, Option<&B>)) {
    first.into_iter().for_each(whole);
    second.into_iter().for_each(whole);
}

/// A record may reach into one more cache line than its size needs.
#[inline(always)]
fn whole<T>(record: &T) {
    prefetch(record);
    if size_of::<T>() > align_of::<T>() {
        prefetch(std::ptr::from_ref(record).cast::<u8>().wrapping_add(size_of::<T>() - 1));
    }
}
