//! Workers as plain POSIX threads.
//!
//! The standard library's would leave a destructor on the thread that starts them, which keeps the library mapped for
//! as long as that thread lives, and would use up a thread key each time that the library is loaded.

#[cfg(not(any(target_os = "linux", target_os = "android")))]
use super::elsewhere::{place, settle_in};
#[cfg(any(target_os = "linux", target_os = "android"))]
use super::linux::{place, settle_in};
use crate::base::limits::WORKER_STACK;
use crate::jobs::process::fork_count;
use libc::{SIG_BLOCK, SIG_SETMASK, SIG_UNBLOCK, c_int, sigset_t};
use std::ffi::{CString, c_void};
use std::mem::{MaybeUninit, zeroed};
use std::ptr::null_mut;
use std::sync::Arc;

/// These come to the thread that causes them. If they were blocked, the host's crash handler would not run.
const FAULTS: [c_int; 7] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS, libc::SIGABRT];

struct Life {
    name: CString,
    run: Box<dyn Fn() + Send + Sync>,
}

/// Dropping it waits for the thread, unless that was left behind in a parent process.
pub struct Worker {
    thread: libc::pthread_t,
    forks: usize,
    /// The thread only borrows it, so a child that has no such thread can still free it.
    _life: Arc<Life>,
}

// SAFETY: any thread may join another, also where a `pthread_t` is a pointer.
unsafe impl Send for Worker {}

impl Worker {
    /// None if the system gives no thread.
    pub fn start(name: String, life: impl Fn() + Send + Sync + 'static) -> Option<Self> {
        let life = Arc::new(Life { name: CString::new(name).ok()?, run: Box::new(life) });
        // SAFETY: the worker keeps `life` until the thread has ended.
        let thread = with_signals_blocked(|| unsafe { create(Arc::as_ptr(&life)) })?;
        place(thread);
        Some(Self { thread, forks: fork_count(), _life: life })
    }

    pub fn join(self) {}
}

impl Drop for Worker {
    fn drop(&mut self) {
        if self.forks == fork_count() {
            // SAFETY: the thread is this process's, and is joined once.
            unsafe { libc::pthread_join(self.thread, null_mut()) };
        }
    }
}

/// # Safety
/// `life` must outlive the thread.
unsafe fn create(life: *const Life) -> Option<libc::pthread_t> {
    let (mut attributes, mut thread, mut stack) = (MaybeUninit::uninit(), MaybeUninit::uninit(), 0);
    let attributes = attributes.as_mut_ptr();
    // SAFETY: the attributes are used between their making and their end, and `thread` is read once it is written.
    unsafe {
        (libc::pthread_attr_init(attributes) == 0).then_some(())?;
        libc::pthread_attr_getstacksize(attributes, &mut stack);
        libc::pthread_attr_setstacksize(attributes, stack.max(WORKER_STACK));
        let status = libc::pthread_create(thread.as_mut_ptr(), attributes, live, life.cast_mut().cast());
        libc::pthread_attr_destroy(attributes);
        (status == 0).then(|| thread.assume_init())
    }
}

extern "C" fn live(life: *mut c_void) -> *mut c_void {
    // SAFETY: the promise made to `create`.
    let life = unsafe { &*life.cast::<Life>() };
    // SAFETY: the set is a local.
    unsafe {
        let mut faults: sigset_t = zeroed();
        libc::sigemptyset(&mut faults);
        FAULTS.into_iter().for_each(|signal| _ = libc::sigaddset(&mut faults, signal));
        libc::pthread_sigmask(SIG_UNBLOCK, &faults, null_mut());
    }
    settle_in(&life.name);
    (life.run)();
    null_mut()
}

/// A thread inherits the mask, so there is no moment in which it could take a signal that is meant for the host.
fn with_signals_blocked<R>(work: impl FnOnce() -> R) -> R {
    // SAFETY: the sets are locals, and the thread's mask is put back.
    unsafe {
        let (mut all, mut found): (sigset_t, sigset_t) = (zeroed(), zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(SIG_BLOCK, &all, &mut found);
        let outcome = work();
        libc::pthread_sigmask(SIG_SETMASK, &found, null_mut());
        outcome
    }
}
