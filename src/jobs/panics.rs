//! Turns panics into messages, without printing them.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Once, OnceLock};

// Neither has a destructor, so that a host's thread is left with nothing of ours to run when it ends.
thread_local! {
    /// How many calls of `catch_panic` this thread is in.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// The file and line of the panic that is unwinding.
    static PLACE: Cell<ManuallyDrop<Option<String>>> = const { Cell::new(ManuallyDrop::new(None)) };
}

/// Runs `work`, and gives the message and place of its panic. Panics elsewhere in the process print as before.
///
/// What `work` changed may be left half done, so the caller must not go on using it after an error.
#[inline]
pub(crate) fn catch_panic<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    static HOOK: Once = Once::new();
    if !HOOK.is_completed() && !std::thread::panicking() {
        HOOK.call_once(install_hook);
    }
    let outcome = DEPTH.with(|depth| {
        depth.set(depth.get() + 1);
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        depth.set(depth.get() - 1);
        outcome
    });
    outcome.map_err(|payload| describe(&*payload))
}

/// The hook captures nothing, so it has no memory to leave behind when the library is unloaded.
fn install_hook() {
    type Hook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;
    static PREVIOUS: OnceLock<Hook> = OnceLock::new();
    PREVIOUS.get_or_init(panic::take_hook);
    panic::set_hook(Box::new(|info| {
        if DEPTH.get() == 0 {
            PREVIOUS.get().into_iter().for_each(|previous| previous(info));
        } else {
            replace_place(info.location().map(|place| format!("{}:{}", place.file(), place.line())));
        }
    }));
}

fn replace_place(place: Option<String>) -> Option<String> {
    ManuallyDrop::into_inner(PLACE.replace(ManuallyDrop::new(place)))
}

#[cold]
fn describe(payload: &(dyn std::any::Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("unknown panic");
    match replace_place(None) {
        Some(place) => format!("{message} ({place})"),
        None => message.to_owned(),
    }
}
