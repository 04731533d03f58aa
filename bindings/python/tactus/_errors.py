"""An exception for each of the library's statuses."""

from . import raw


class Error(Exception):
    """A call was refused, and changed nothing. The message is the library's."""


class InvalidArgumentError(Error, ValueError):
    """A value is not finite, is out of range or has the wrong shape."""


class InvalidIdError(Error, LookupError):
    """An object was destroyed, is of the wrong kind, or belongs to another solver."""


class InvalidStateError(Error, RuntimeError):
    """The call is not allowed on this object or at this time, or the solver is closed."""


class BusyError(Error, RuntimeError):
    """Another thread is in a frame-loop call on the solver."""


class LimitError(Error):
    """A count is past a stated limit."""


class PoisonedError(Error, RuntimeError):
    """The solver had an internal fault, and can only be closed."""


class OutOfMemoryError(Error, MemoryError):
    """The memory that the call needs was refused. It can be made again once there is more."""


class BufferTooSmallError(Error):
    """A list grew between being counted and being read. It is then read again, so no caller sees this."""


_BY_STATUS: dict[int, type[Error]] = {
    raw.TACTUS_ERROR_INVALID_ARGUMENT: InvalidArgumentError,
    raw.TACTUS_ERROR_INVALID_ID: InvalidIdError,
    raw.TACTUS_ERROR_INVALID_STATE: InvalidStateError,
    raw.TACTUS_ERROR_BUSY: BusyError,
    raw.TACTUS_ERROR_BUFFER_TOO_SMALL: BufferTooSmallError,
    raw.TACTUS_ERROR_LIMIT: LimitError,
    raw.TACTUS_ERROR_POISONED: PoisonedError,
    raw.TACTUS_ERROR_OUT_OF_MEMORY: OutOfMemoryError,
}


def check(status: int) -> None:
    if status != raw.TACTUS_OK:
        raise _BY_STATUS.get(status, Error)(raw.tactus_last_error().decode(errors="replace"))
