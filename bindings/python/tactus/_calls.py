"""The shapes that the C API's functions have: those that give values, and those that fill a list or a buffer."""

from __future__ import annotations

import contextlib
import ctypes
import dataclasses
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from ._arrays import zeros
from ._convert import decode, encode, fill
from ._errors import BufferTooSmallError, check


def call(function: Any, *inputs: Any) -> Any:
    """Passes `inputs` as the first parameters, and gives the outputs that the rest point to: one, or a list."""
    arguments = [encode(ctype, value, name) for (name, ctype), value in zip(function.parameters, inputs, strict=False)]
    outputs: list[Any] = []
    for _, ctype in function.parameters[len(inputs) :]:
        if ctype is ctypes.c_size_t:
            arguments.append(ctypes.sizeof(outputs[-1]))
        else:
            outputs.append(ctype._type_())
            arguments.append(outputs[-1])
    check(function(*arguments))
    return decode(outputs[0]) if len(outputs) == 1 else [decode(output) for output in outputs]


def call_for_list(function: Any, *inputs: Any) -> list[NDArray[Any]]:
    """Gives the arrays that follow `inputs`, before an item's size if it has one, `capacity` and `count`."""
    rest = [ctype for _, ctype in function.parameters[len(inputs) : -2]]
    items = [ctype._type_ for ctype in rest if ctype is not ctypes.c_size_t]
    sizes = [ctypes.sizeof(items[0])] * (len(rest) - len(items))
    while True:
        count = call(function, *inputs, *[None] * len(items), *sizes, 0)
        # With no room to spare, a thread that keeps adding to the list could outrun every try.
        capacity = count + count // 8 + 64
        arrays = [zeros(item, capacity) for item in items]
        try:
            count = call(function, *inputs, *arrays, *sizes, capacity) if count else 0
        except BufferTooSmallError:
            continue
        return [array[:count] for array in arrays]


def call_for_bytes(function: Any, *inputs: Any) -> bytes:
    """Gives the `buffer` that follows `inputs`. Another thread can lengthen it between the two calls."""
    while True:
        size = call(function, *inputs, None, 0)
        buffer = zeros(ctypes.c_uint8, size + size // 8 + 64)
        with contextlib.suppress(BufferTooSmallError):
            return buffer[: call(function, *inputs, buffer, len(buffer))].tobytes()


def make_record(record: Any, init: Any, allowed: Any, options: Mapping[str, object]) -> None:
    """Gives a frozen record of plain values the defaults of `init` and the `options`, as the library holds them."""
    struct = fill(call(init), allowed, options)
    for field in dataclasses.fields(record):
        value = decode(getattr(struct, field.name))
        object.__setattr__(record, field.name, bool(value) if field.type == "bool" else value)
