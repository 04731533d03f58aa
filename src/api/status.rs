//! What a call returns, and the version.

/// `TACTUS_OK` or a `TACTUS_ERROR_*`. A call that fails changes nothing; `tactus_last_error` says why.
/// cbindgen:prefix=TACTUS_ERROR_
pub type TactusStatus = i32;

pub const TACTUS_OK: TactusStatus = 0;
/// A NULL pointer, an unknown enum value, or a number that is not finite or is out of range.
pub const TACTUS_ERROR_INVALID_ARGUMENT: TactusStatus = 1;
/// An id that is 0, stale, of the wrong kind, or from another solver.
pub const TACTUS_ERROR_INVALID_ID: TactusStatus = 2;
/// The call is not allowed on this object, or at this time.
pub const TACTUS_ERROR_INVALID_STATE: TactusStatus = 3;
/// Another thread is in a frame-loop call on the solver.
pub const TACTUS_ERROR_BUSY: TactusStatus = 4;
/// The list does not fit. Ask for its length by passing no buffer.
pub const TACTUS_ERROR_BUFFER_TOO_SMALL: TactusStatus = 5;
/// A count is past a stated limit.
pub const TACTUS_ERROR_LIMIT: TactusStatus = 6;
/// The solver had an internal fault, and can only be destroyed.
pub const TACTUS_ERROR_POISONED: TactusStatus = 7;
/// The allocator or the system refused memory that the call needs. It can be made again once there is more.
pub const TACTUS_ERROR_OUT_OF_MEMORY: TactusStatus = 8;

pub const TACTUS_VERSION_MAJOR: u32 = 0;
pub const TACTUS_VERSION_MINOR: u32 = 1;
pub const TACTUS_VERSION_PATCH: u32 = 0;
