"""Objects that stand for the library's ids."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from ._solver import Solver

T = TypeVar("T")


class Handle:
    """Two handles are equal when they name the same object."""

    __slots__ = ("_id",)
    _id: int

    @property
    def id(self) -> int:
        """The id in the C API, which is also what arrays hold."""
        return self._id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and self._id == other._id

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        return f"<tactus.{type(self).__name__} {self._id:#x}>"

    def __copy__(self) -> Handle:
        return self

    def __deepcopy__(self, memo: object) -> Handle:
        return self

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} means nothing in another process, so it cannot be pickled")


class Member(Handle):
    """Something in a solver. It stays there until destroyed, whether or not Python refers to it."""

    __slots__ = ("_solver",)

    def __init__(self, solver: Solver, id: int) -> None:
        """Wraps an existing id, such as one from an array. It is checked on each use."""
        self._solver = solver
        self._id = operator.index(id)

    @property
    def solver(self) -> Solver:
        """The solver that it is in, which it keeps from being collected."""
        return self._solver

    def _call(self, function: Any, *inputs: Any) -> Any:
        return self._solver._call(function, self._id, *inputs)

    def _get(self, kind: type[T], function: Any, *inputs: Any) -> T:
        return self._solver._get(kind, function, self._id, *inputs)

    def _list(self, kind: type[T], function: Any) -> list[T]:
        return self._solver._list(kind, function, self._id)

    def _configure(self, get: Any, put: Any, allowed: Any, changes: Mapping[str, object], *inputs: Any) -> None:
        self._solver._configure(get, put, allowed, changes, self._id, *inputs)
