//! The log callback.

use super::TactusSolver;
use super::handle::with_solver;
use crate::api::*;
use crate::frame::{LogSink, Warning};
use crate::jobs::in_host_mode;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::with_exposed_provenance_mut;
use std::sync::Arc;

/// Takes a kind of warning, of which later versions may add more, and one line of text that is valid until it
/// returns. It runs at the end of a frame-loop call, on the calling thread and under no lock, so it may call the
/// solver, but must not destroy it.
pub type TactusLogCallback =
    Option<unsafe extern "C" fn(warning: TactusWarningKind, message: *const c_char, user_data: *mut c_void)>;

/// Sends the solver's warnings to `callback`, or nowhere if it is NULL, as at first. Each kind comes at most once for
/// each second fed to the clock, with what has added up since. From another thread, it does not wait for a call that
/// has begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tactus_set_log_callback(
    solver: *mut TactusSolver,
    callback: TactusLogCallback,
    user_data: *mut c_void,
) -> TactusStatus {
    let user_data = user_data.expose_provenance();
    with_solver(solver, |solver| {
        let sink = callback.map(|callback| {
            Arc::new(move |warning, message: &CStr| {
                let user_data = with_exposed_provenance_mut(user_data);
                // SAFETY: the host gives a function that can be called with this pointer until it is replaced.
                in_host_mode(|| unsafe { callback(code(warning), message.as_ptr(), user_data) });
            }) as LogSink
        });
        solver.set_log_sink(sink);
        Ok(())
    })
}

fn code(warning: Warning) -> TactusWarningKind {
    match warning {
        Warning::Crowded => TACTUS_WARNING_CROWDED,
        Warning::BodyFailed => TACTUS_WARNING_BODY_FAILED,
        Warning::EventsDropped => TACTUS_WARNING_EVENTS_DROPPED,
        Warning::TimeDropped => TACTUS_WARNING_TIME_DROPPED,
        Warning::OutOfMemory => TACTUS_WARNING_OUT_OF_MEMORY,
    }
}
