//! The operating system's threads and cores.

#[cfg(any(target_os = "linux", target_os = "android"))]
mod linux;
#[cfg(all(unix, not(target_family = "wasm")))]
mod posix;
#[cfg(any(target_os = "linux", target_os = "android"))]
mod quota;

#[cfg(any(target_os = "linux", target_os = "android"))]
use linux as scheduling;
#[cfg(all(unix, not(target_family = "wasm")))]
pub(super) use posix::Worker;
pub(super) use scheduling::core_count;
pub(crate) use scheduling::note_scheduling;
#[cfg(not(all(unix, not(target_family = "wasm"))))]
pub(super) use standard::Worker;

/// Bytes. Steps need far less, but a worker also runs the host's callbacks.
const LEAST_STACK: usize = 2 << 20;

/// Here the cores are the process's, and no thread's own.
#[cfg(not(any(target_os = "linux", target_os = "android")))]
mod scheduling {
    pub fn note_scheduling() {}

    pub fn core_count() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    #[cfg(all(unix, not(target_family = "wasm")))]
    pub fn place(_: libc::pthread_t) {}

    #[cfg(all(unix, not(target_family = "wasm")))]
    pub fn settle_in(name: &std::ffi::CStr) {
        #[cfg(target_vendor = "apple")]
        // SAFETY: the name ends in a zero.
        unsafe {
            libc::pthread_setname_np(name.as_ptr());
        }
        _ = name;
    }
}

/// A thread of Windows inherits nothing from the one that starts it.
#[cfg(not(all(unix, not(target_family = "wasm"))))]
mod standard {
    use crate::jobs::panics::catch_panic;
    use std::thread::{Builder, JoinHandle};

    pub struct Worker(JoinHandle<()>);

    impl Worker {
        /// None if the system gives no thread.
        pub fn start(name: String, life: impl Fn() + Send + Sync + 'static) -> Option<Self> {
            Builder::new().name(name).stack_size(super::LEAST_STACK).spawn(life).ok().map(Self)
        }

        pub fn join(self) {
            // Windows ends the other threads before it runs a DLL's destructors, and joining such a thread panics.
            _ = catch_panic(|| self.0.join());
        }
    }
}
