//! A query's predicate is the only code of the host's that calls in while its thread has a solver's state locked.
//!
//! A write from there would wait for its own query, and so would a read, behind any writer that is waiting. So the query
//! lends its state to the predicate's reads, and writes are refused. So are calls on other solvers: two threads could
//! each hold one lock and wait for the other.

use crate::base::{Error, Result, memory};
use crate::frame::{Solver, State};
use std::cell::Cell;

thread_local! {
    /// Those of the query whose predicate this thread is in.
    static LENT: Cell<Option<(*const Solver, *const State)>> = const { Cell::new(None) };
}

/// `state` is the solver's.
pub(super) fn lend<T>(solver: &Solver, state: &State, predicate: impl FnOnce() -> T) -> T {
    struct Restore(Option<(*const Solver, *const State)>);
    impl Drop for Restore {
        fn drop(&mut self) {
            LENT.set(self.0);
        }
    }
    let _restore = Restore(LENT.replace(Some((solver, state))));
    memory::apart(predicate)
}

/// Locks the state for reading, unless this thread has been lent it.
#[inline]
pub(super) fn with_state(solver: &Solver, read: impl FnOnce(&State) -> Result<()>) -> Result<()> {
    let locked;
    read(match LENT.get() {
        None => {
            locked = solver.read();
            &locked
        }
        // SAFETY: `lend` is further up this thread's stack, and borrows the state until it takes the pointer back.
        Some((lender, state)) if std::ptr::eq(lender, solver) => unsafe { &*state },
        Some(_) => return Err(refusal()),
    })
}

#[inline]
pub(super) fn refuse_in_predicate() -> Result<()> {
    LENT.get().map_or(Ok(()), |_| Err(refusal()))
}

/// `refuse_in_predicate` for the query's own solver only.
pub(super) fn refuse_if_lent(solver: &Solver) -> Result<()> {
    LENT.get().filter(|lent| std::ptr::eq(lent.0, solver)).map_or(Ok(()), |_| Err(refusal()))
}

#[cold]
fn refusal() -> Error {
    Error::state("a query's predicate may only read, and only the solver that it was called for")
}
