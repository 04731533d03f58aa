//! Workers as the standard library's threads. One of Windows inherits nothing from the thread that starts it.

use crate::base::limits::WORKER_STACK;
use crate::jobs::panics::catch_panic;
use std::thread::{Builder, JoinHandle};

pub struct Worker(JoinHandle<()>);

impl Worker {
    /// None if the system gives no thread.
    pub fn start(name: String, life: impl Fn() + Send + Sync + 'static) -> Option<Self> {
        Builder::new().name(name).stack_size(WORKER_STACK).spawn(life).ok().map(Self)
    }

    pub fn join(self) {
        // Windows ends the other threads before it runs a DLL's destructors, and joining such a thread panics.
        _ = catch_panic(|| self.0.join());
    }
}
