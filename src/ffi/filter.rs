//! A query's filter, and the host's predicate in it.

use super::TactusSolver;
use super::handle::enter_to_read;
use super::memory::{read_def, slice, write_def};
use super::predicate::lend;
use super::statics::DEFAULT_FILTER;
use super::status::guard;
use crate::api::record::Plain;
use crate::api::*;
use crate::base::{ColliderIndex, Result};
use crate::jobs::in_host_mode;
use crate::scene::{Filter, Queries, Store};

/// What each query starts with.
pub(super) struct Search<'a> {
    pub store: &'a Store,
    pub queries: Queries<'a>,
    pub filter: &'a Filter<'a>,
}

impl TactusCandidate {
    fn of(store: &Store, collider: ColliderIndex) -> Self {
        let party = store.collider_party(collider);
        let (user_data, collider_user_data) = (party.user_data, party.collider_user_data);
        Self { body: party.body, collider: party.collider, user_data, collider_user_data }
    }
}

/// Fills `filter` with the defaults. `size` is `sizeof *filter`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_query_filter_init(filter: *mut TactusQueryFilter, size: usize) -> TactusStatus {
    // SAFETY: the pointer contract.
    guard(|| unsafe { write_def(filter, size, "filter", Plain::DEFAULT) })
}

/// The way in for a query. As for `guard`, `call` must be a closure written in the export.
///
/// # Safety
/// `filter` is null, or readable along with the list that it points to, and its predicate can be called.
#[inline]
pub(super) unsafe fn query<F>(solver: *const TactusSolver, filter: *const TactusQueryFilter, call: F) -> TactusStatus
where
    F: FnOnce(Search) -> Result<()>,
{
    enter_to_read::<F>(solver, |solver, state| {
        let (store, queries) = (&state.scene.store, state.scene.queries());
        let mut ask = None;
        let mut read = Filter { settings: *DEFAULT_FILTER, ignored_bodies: &[], predicate: None };
        if !filter.is_null() {
            // SAFETY: as the caller promises.
            let def = unsafe { read_def(filter, "filter", Plain::DEFAULT) }?;
            if def.ignored_body_count > 0 {
                // SAFETY: as the caller promises.
                read.ignored_bodies =
                    unsafe { slice(def.ignored_bodies, def.ignored_body_count, "filter.ignored_bodies") }?;
                queries.check_filter(&read)?;
            }
            read.settings = def.checked("filter")?;
            if let (Some(predicate), user_data) = (def.predicate, def.predicate_user_data) {
                read.predicate = Some(ask.insert(move |collider| {
                    let candidate = TactusCandidate::of(store, collider);
                    // SAFETY: as the caller promises.
                    lend(solver, state, || in_host_mode(|| unsafe { predicate(&candidate, user_data) })) != 0
                }));
            }
        }
        call(Search { store, queries, filter: &read })
    })
}
