"""What belongs to the whole process: the library's version and its allocator."""

from __future__ import annotations

import ctypes
from typing import Any

from . import raw
from ._calls import call

# A block goes back to the allocator that gave it, however late.
_allocators: list[object] = []


def version() -> tuple[int, int, int]:
    """Gives the loaded library's major, minor and patch numbers."""
    packed = int(raw.tactus_version())
    return packed >> 16, packed >> 8 & 0xFF, packed & 0xFF


def _native(function: Any, prototype: Any, name: str) -> Any:
    if function is None:
        return prototype()
    if not isinstance(function, ctypes._CFuncPtr):  # type: ignore[attr-defined]
        raise TypeError(f"`{name}` must be a C function, such as an attribute of a ctypes.CDLL, not {function!r}")
    return ctypes.cast(function, prototype)


def set_allocator(allocate: Any, deallocate: Any, user_data: int | None = None) -> None:
    """Takes all later heap memory from two C functions, or with two Nones from the system again.

    They cannot be written in Python: any thread calls them, under the library's locks and after the interpreter ends.
    """
    functions = (
        _native(allocate, raw.TactusAllocate, "allocate"),
        _native(deallocate, raw.TactusDeallocate, "deallocate"),
    )
    call(raw.tactus_set_allocator, *functions, ctypes.c_void_p(user_data))
    _allocators.append(functions)
