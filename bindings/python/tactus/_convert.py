"""Turns Python values into C values and back. Left to itself, ctypes would wrap an integer that does not fit."""

from __future__ import annotations

import ctypes
import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from . import raw
from ._errors import InvalidArgumentError
from ._handle import Handle
from ._values import Bounds, Quat, Transform, Vec3, number, numbers

Encoder = Callable[[Any, str], Any]


def _integer(low: int, high: int) -> Encoder:
    def encode(value: Any, name: str) -> int:
        try:
            whole = int(value) if isinstance(value, np.bool_) else operator.index(value)
        except TypeError:
            raise TypeError(f"`{name}` must be an integer, not {value!r}") from None
        if not low <= whole <= high:
            raise InvalidArgumentError(f"`{name}` is {whole}, but must be from {low} to {high}")
        return whole

    return encode


_uint64 = _integer(0, 2**64 - 1)


def id_of(value: Any, name: str) -> Any:
    return value.id if isinstance(value, Handle) and 0 <= value.id < 2**64 else _uint64(value, name)


def _transform(value: Any, name: str) -> raw.TactusTransform:
    if isinstance(value, np.void) and value.dtype.names:
        value = Transform(value["position"], value["rotation"])
    elif not isinstance(value, Transform):
        value = Transform(numbers(value, 3, name))
    return raw.TactusTransform(value.position, value.rotation)


def _pointer(value: Any, name: str) -> Any:
    """An array goes as its address, and is kept alive by the result."""
    return value.ctypes.data_as(ctypes.c_void_p) if isinstance(value, np.ndarray) else value


_ENCODERS: dict[Any, Encoder] = {
    ctypes.c_int32: _integer(-(2**31), 2**31 - 1),
    ctypes.c_uint32: _integer(0, 2**32 - 1),
    ctypes.c_uint64: id_of,
    ctypes.c_float: number,
    ctypes.c_double: number,
    ctypes.c_void_p: _pointer,
    raw.TactusVec3: lambda value, name: raw.TactusVec3(*numbers(value, 3, name)),
    raw.TactusPosition: lambda value, name: raw.TactusPosition(*numbers(value, 3, name)),
    raw.TactusQuat: lambda value, name: raw.TactusQuat(*numbers(value, 4, name)),
    raw.TactusTransform: _transform,
}


def encode(ctype: Any, value: Any, name: str) -> Any:
    if encoder := _ENCODERS.get(ctype):
        return encoder(value, name)
    return value.ctypes.data_as(ctype) if isinstance(value, np.ndarray) else value


def or_zero(handle: Handle | None) -> Handle | int:
    return 0 if handle is None else handle


def decode(value: Any) -> Any:
    """Structs other than vectors, poses and bounds pass through."""
    if isinstance(value, (raw.TactusVec3, raw.TactusPosition)):
        return Vec3(value.x, value.y, value.z)
    if isinstance(value, raw.TactusQuat):
        return Quat(value.x, value.y, value.z, value.w)
    if isinstance(value, raw.TactusTransform):
        return Transform(decode(value.position), decode(value.rotation))
    if isinstance(value, raw.TactusBounds):
        return Bounds(decode(value.lower), decode(value.upper))
    return value.value if isinstance(value, ctypes._SimpleCData) else value


def fill(struct: Any, allowed: Any, options: Mapping[str, object], **fields: Any) -> Any:
    """Sets `fields`, and the caller's `options`, which must be keys of the TypedDict `allowed`."""
    if unknown := [name for name in options if name not in allowed.__optional_keys__]:
        raise TypeError(f"unexpected keyword `{unknown[0]}`; choose from {', '.join(allowed.__annotations__)}")
    return assign(struct, **options, **fields)


def assign(struct: Any, **fields: Any) -> Any:
    types = dict(struct._fields_)
    for name, value in fields.items():
        setattr(struct, name, encode(types[name], value, name))
    # The struct holds only the addresses of its arrays, and the ids of its shapes.
    vars(struct).setdefault("kept", []).append(fields)
    return struct
