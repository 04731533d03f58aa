//! Memory that each of the host's threads keeps for its queries.

use crate::base::ColliderIndex;
use crate::geometry::ContactFinder;
use crate::scene::{Contact, Hit, Sounder};
use std::cell::Cell;

#[derive(Default)]
pub(super) struct Scratch {
    /// Results before they are sorted.
    pub hits: Vec<Hit>,
    pub overlaps: Vec<ColliderIndex>,
    pub contacts: Vec<Contact>,
    pub finder: ContactFinder,
    pub sounder: Sounder,
    /// For a query that a predicate makes while this is in use.
    next: Option<Box<Self>>,
}

thread_local!(static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) });

/// Lends it out with its lists empty.
pub(super) fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SPARE.take().unwrap_or_default();
    SPARE.set(scratch.next.take());
    scratch.hits.clear();
    scratch.overlaps.clear();
    scratch.contacts.clear();
    let outcome = work(&mut scratch);
    scratch.next = SPARE.take();
    SPARE.set(Some(scratch));
    outcome
}
