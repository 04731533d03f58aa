"""Gives the library's outputs their Python types: enums, handles and records."""

from __future__ import annotations

import ctypes
import functools
import typing
from typing import TYPE_CHECKING, Any

from . import _enums, _values
from ._body import Body
from ._collider import Collider
from ._convert import decode
from ._handle import Member
from ._joint import Joint
from ._shape import Shape

if TYPE_CHECKING:
    from ._solver import Solver


@functools.cache
def _fields(record: Any) -> list[tuple[str, Any]]:
    """Each field's name and class. `Body | None` counts as `Body`."""
    names = {**vars(_enums), **vars(_values), "Body": Body, "Collider": Collider, "Joint": Joint, "Shape": Shape}
    hints = typing.get_type_hints(record, localns=names)
    return [(name, (*typing.get_args(hint), hint)[0]) for name, hint in hints.items()]


def read(kind: Any, value: Any, solver: Solver) -> Any:
    """An id of 0 gives None."""
    if type(value) is kind:
        return value
    if issubclass(kind, Member):
        return kind(solver, value) if value else None
    if kind is Shape:
        return Shape._find(value)
    if isinstance(value, ctypes.Structure):
        return kind(**{name: read(each, decode(getattr(value, name)), solver) for name, each in _fields(kind)})
    return kind(value)
