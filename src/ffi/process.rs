//! What happens when the library is loaded and unloaded, and when the process forks.

use super::snapshot;
use crate::api::shapes;
use crate::jobs::note_scheduling;

/// The loader calls this. In a static link, its number puts it before the host's own constructors.
#[used]
#[cfg_attr(
    all(unix, not(any(target_vendor = "apple", target_family = "wasm"))),
    unsafe(link_section = ".init_array.00100")
)]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
pub(super) static ON_LOAD: extern "C" fn() = on_load;

/// The C library ties both kinds of handler to the module that gives them. When that is unloaded, it runs the exit
/// handlers and forgets the others.
extern "C" fn on_load() {
    note_scheduling();
    // SAFETY: the handlers may be called at any time, and `in_child` is given as the child's.
    unsafe {
        libc::atexit(on_unload);
        #[cfg(all(unix, not(target_family = "wasm")))]
        libc::pthread_atfork(Some(crate::jobs::fork::prepare), Some(crate::jobs::fork::resume_parent), Some(in_child));
    }
}

/// This also runs at exit, when other threads and later handlers may go on calling. So it frees only tables that are
/// empty, and leaves them fit for use. None of their memory is from the host's allocator, which may be gone.
extern "C" fn on_unload() {
    shapes::free_if_empty();
    snapshot::free_if_empty();
}

/// # Safety
/// This must be the only thread of a process that was just forked.
#[cfg(all(unix, not(target_family = "wasm")))]
unsafe extern "C" fn in_child() {
    // SAFETY: as the caller promises.
    unsafe { crate::jobs::fork::resume_child(|| super::handle::recover_from_fork()) }
}
