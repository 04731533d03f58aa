"""A solver's state, kept for rolling back."""

from __future__ import annotations

import weakref
from typing import NoReturn

from . import raw
from ._calls import call
from ._errors import InvalidStateError


class Snapshot:
    """What `Solver.take_snapshot` gives. It is freed when closed or collected, before or after its solver."""

    __slots__ = ("__weakref__", "_destroy", "_pointer")
    _destroy: weakref.finalize[[int], Snapshot]
    _pointer: int

    def __init__(self) -> None:
        raise TypeError("a Snapshot comes from Solver.take_snapshot")

    @classmethod
    def _own(cls, pointer: int) -> Snapshot:
        snapshot = object.__new__(cls)
        snapshot._pointer = pointer
        snapshot._destroy = weakref.finalize(snapshot, raw.tactus_destroy_snapshot, pointer)
        snapshot._destroy.atexit = False
        return snapshot

    def _open_pointer(self) -> int:
        if not self._destroy.alive:
            raise InvalidStateError("the snapshot is closed")
        return self._pointer

    @property
    def nbytes(self) -> int:
        """About how much memory it holds, not counting the shapes that it shares."""
        return int(call(raw.tactus_get_snapshot_size, self._open_pointer()))

    def close(self) -> None:
        """Frees it now, so that the solver's next snapshot can reuse its memory. Closing twice is allowed."""
        self._destroy()

    def __enter__(self) -> Snapshot:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Snapshot cannot be copied or pickled")
