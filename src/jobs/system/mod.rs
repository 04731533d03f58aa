//! The operating system's threads and cores.

#[cfg(not(any(target_os = "linux", target_os = "android")))]
mod elsewhere;
#[cfg(any(target_os = "linux", target_os = "android"))]
mod linux;
#[cfg(all(unix, not(target_family = "wasm")))]
mod posix;
#[cfg(any(target_os = "linux", target_os = "android"))]
mod quota;
#[cfg(not(all(unix, not(target_family = "wasm"))))]
mod standard;

#[cfg(not(any(target_os = "linux", target_os = "android")))]
pub(crate) use elsewhere::{core_count, note_scheduling};
#[cfg(any(target_os = "linux", target_os = "android"))]
pub(crate) use linux::{core_count, note_scheduling};
#[cfg(all(unix, not(target_family = "wasm")))]
pub(super) use posix::Worker;
#[cfg(not(all(unix, not(target_family = "wasm"))))]
pub(super) use standard::Worker;
