//! The last error, and the guard around every export.

use super::statics::make_statics;
use crate::api::*;
use crate::base::{Error, ErrorKind, Result};
use crate::jobs::{catch_panic, in_library_mode};
use std::cell::Cell;
use std::ffi::c_char;

const MESSAGE_BYTES: usize = 384;

thread_local! {
    /// Ends in a zero. It has no destructor, so a host's thread has nothing of ours to run when it ends.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// The library's version, as `major << 16 | minor << 8 | patch`.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_version() -> u32 {
    TACTUS_VERSION_MAJOR << 16 | TACTUS_VERSION_MINOR << 8 | TACTUS_VERSION_PATCH
}

/// This thread's last failure, naming the function, the argument and the cause. Never NULL, and empty before the
/// first failure. The thread's next failure overwrites the text.
#[unsafe(no_mangle)]
pub extern "C" fn tactus_last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast_const().cast())
}

/// Runs the body of an export. `call` must be a closure written in that export, which is named after it.
#[inline]
pub(super) fn guard<F: FnOnce() -> Result<()>>(call: F) -> TactusStatus {
    make_statics();
    guard_as::<F>(call, |message| Error::new(ErrorKind::Poisoned, format!("internal fault: {message}")))
}

/// Runs `call` in the library's floating-point mode, and turns its error or panic into a status. `Site` is the type
/// of a closure written in the export, whose name has the export's in it.
#[inline]
pub(super) fn guard_as<Site>(
    call: impl FnOnce() -> Result<()>,
    on_panic: impl FnOnce(String) -> Error,
) -> TactusStatus {
    in_library_mode(|| match catch_panic(call).unwrap_or_else(|message| Err(on_panic(message))) {
        Ok(()) => TACTUS_OK,
        Err(error) => fail(std::any::type_name::<Site>(), &error),
    })
}

#[cold]
pub(super) fn fail(site: &str, error: &Error) -> TactusStatus {
    let function = site.split("::").find(|part| part.starts_with("tactus_")).unwrap_or(site);
    let cause = if error.kind == ErrorKind::OutOfMemory { "there is not enough memory" } else { &error.message };
    let (mut text, mut length) = ([0; MESSAGE_BYTES], 0);
    for part in [function, ": ", cause] {
        let part = &part[..part.floor_char_boundary(MESSAGE_BYTES - 1 - length)];
        text[length..][..part.len()].copy_from_slice(part.as_bytes());
        length += part.len();
    }
    LAST_ERROR.set(text);
    match error.kind {
        ErrorKind::InvalidArgument => TACTUS_ERROR_INVALID_ARGUMENT,
        ErrorKind::InvalidId => TACTUS_ERROR_INVALID_ID,
        ErrorKind::InvalidState => TACTUS_ERROR_INVALID_STATE,
        ErrorKind::Busy => TACTUS_ERROR_BUSY,
        ErrorKind::BufferTooSmall => TACTUS_ERROR_BUFFER_TOO_SMALL,
        ErrorKind::Limit => TACTUS_ERROR_LIMIT,
        ErrorKind::Poisoned => TACTUS_ERROR_POISONED,
        ErrorKind::OutOfMemory => TACTUS_ERROR_OUT_OF_MEMORY,
    }
}
