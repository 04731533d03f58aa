//! Threads: the executor that lends helpers to a step, and the team that shares its work out.
//!
//! One thread *leads* a task: it runs the task's code from top to bottom, and posts each parallel loop on a board.
//! *Helpers* take a seat, claim blocks from the board, and leave when the task ends. Nothing is ever assigned to a
//! helper, so the leader waits only for blocks that are being worked on, and it makes no difference to the result
//! whether a helper comes early, late or not at all.

mod board;
mod crew;
mod divide;
mod executor;
mod float_mode;
mod host;
mod host_mode;
mod locked;
mod panics;
mod per_thread;
mod pool;
mod process;
mod sharing;
mod signal;
mod sync;
mod system;
mod team;
#[cfg(test)]
mod tests;

pub(crate) use divide::{Divisible, divisible};
pub(crate) use executor::{Executor, Launch};
pub(crate) use host::HostJobs;
pub(crate) use host_mode::{in_host_mode, in_library_mode};
pub(crate) use locked::Locked;
pub(crate) use panics::catch_panic;
pub(crate) use per_thread::PerThread;
#[cfg(all(unix, not(target_family = "wasm")))]
pub(crate) use process::fork;
pub(crate) use process::{ProcessWide, fork_count, is_under_process_lock};
pub(crate) use sharing::{AtomicRecords, ColouredRun, Colouring, Ends, Owners, Patches, Reader, Share};
pub(crate) use system::note_scheduling;
pub(crate) use team::Team;
