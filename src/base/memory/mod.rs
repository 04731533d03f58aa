//! How a call gives up when memory runs out.
//!
//! Most of Rust's allocations cannot fail, and an allocator must not unwind. So the allocator serves a block that was
//! refused from elsewhere, and notes the shortage here. A call whose memory is sized by its input does its work in an
//! *attempt*, which unwinds at the next *checkpoint* after a shortage. Until it commits, it must change nothing that
//! unwinding does not undo.
//!
//! When the system itself refuses, there is only a small reserve to serve from. So in an attempt:
//!
//! | what is allocated | goes through |
//! |---|---|
//! | a list that may be long | the functions of `lists` |
//! | many small blocks | a loop with a `check` |
//! | anything else, as in code that is not ours | `need`, with a bound |
//!
//! All of those are checkpoints. Outside an attempt they never give up, so steps can share code that has them.

mod lists;

pub(crate) use lists::{collect, copy, extend, filled, list, make_room, push, shrink, try_collect};

use super::error::{Error, ErrorKind, Result};
use std::cell::Cell;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Bytes that the reserve can be trusted with. With fewer, small calls would pay for system calls.
const SLIGHT: usize = 128 << 10;

#[derive(Clone, Copy)]
struct Attempt {
    system_has_room: fn(usize) -> bool,
    is_short: bool,
    /// The allocation that is being made can fail.
    is_asking: bool,
}

/// What an attempt unwinds with.
struct Shortage;

thread_local!(static ATTEMPT: Cell<Option<Attempt>> = const { Cell::new(None) });

static OVERDRAFTS: AtomicUsize = AtomicUsize::new(0);

/// Runs `work`, and gives an error in its place if memory ran out before it committed or ended.
#[inline]
pub(crate) fn attempt<T>(system_has_room: fn(usize) -> bool, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outer = ATTEMPT.replace(Some(Attempt { system_has_room, is_short: false, is_asking: false }));
    let outcome = catch_unwind(AssertUnwindSafe(|| work().inspect(|_| check())));
    ATTEMPT.set(outer);
    outcome.unwrap_or_else(|payload| match payload.is::<Shortage>() {
        true => Err(Error::new(ErrorKind::OutOfMemory, String::new())),
        false => resume_unwind(payload),
    })
}

/// Runs the host's code, whose calls are no part of this thread's attempt.
pub(crate) fn apart<T>(callback: impl FnOnce() -> T) -> T {
    let outer = ATTEMPT.take();
    let value = callback();
    ATTEMPT.set(outer);
    value
}

/// Whether the next checkpoint will give up.
#[inline]
pub(crate) fn is_short() -> bool {
    ATTEMPT.get().is_some_and(|attempt| attempt.is_short)
}

#[inline]
pub(crate) fn check() {
    if is_short() {
        give_up();
    }
}

/// Goes before work that allocates up to `bytes` with no checkpoint. The system is asked before the host's allocator, so
/// that a loose bound does not count against the host's budget.
pub(crate) fn need(bytes: usize) {
    check();
    if bytes > SLIGHT && ATTEMPT.get().is_some_and(|attempt| !(attempt.system_has_room)(bytes)) {
        try_out(bytes);
    }
}

/// The sum of some counts, each times the bytes for one.
pub(crate) fn total<const N: usize>(parts: [(usize, usize); N]) -> usize {
    parts.into_iter().fold(0, |sum, (count, each)| count.saturating_mul(each).saturating_add(sum))
}

/// The last checkpoint. What follows may change things, and is never unwound.
#[inline]
pub(crate) fn commit() {
    if ATTEMPT.take().is_some_and(|attempt| attempt.is_short) {
        give_up();
    }
}

/// `commit`, for a change that allocates up to `bytes`.
pub(crate) fn commit_to(bytes: usize) {
    try_out(bytes);
    commit();
}

/// Gives up unless the allocator has a block of this size.
fn try_out(bytes: usize) {
    let mut block = Vec::<u8>::new();
    ask(|| block.try_reserve_exact(bytes).is_ok());
    black_box(block);
}

/// In an attempt, makes an allocation that says whether it was granted, and gives up if not. Returns whether it made it.
fn ask(allocate: impl FnOnce() -> bool) -> bool {
    check();
    let Some(attempt) = ATTEMPT.get() else { return false };
    ATTEMPT.set(Some(Attempt { is_asking: true, ..attempt }));
    let is_granted = allocate();
    ATTEMPT.set(Some(Attempt { is_short: !is_granted, ..attempt }));
    check();
    true
}

#[cold]
fn give_up() -> ! {
    resume_unwind(Box::new(Shortage))
}

/// For the allocator, when a block is refused. Returns whether that must be found elsewhere.
pub(crate) fn note_refusal() -> bool {
    match ATTEMPT.get() {
        Some(attempt) if attempt.is_asking => return false,
        Some(attempt) => ATTEMPT.set(Some(Attempt { is_short: true, ..attempt })),
        None => _ = OVERDRAFTS.fetch_add(1, Relaxed),
    }
    true
}

/// How many blocks have been refused, in the whole process, to work that could not give up. It wraps round.
pub(crate) fn overdrafts() -> usize {
    OVERDRAFTS.load(Relaxed)
}
