"""What each group of the solver's methods is built on."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from numpy.typing import NDArray

from ._callbacks import Callback, keeping_interrupts
from ._calls import call, call_for_list
from ._convert import fill
from ._lifetime import Lifetime
from ._reading import read

if TYPE_CHECKING:
    from ._solver import Solver

T = TypeVar("T")


class Core:
    __slots__ = ("__weakref__", "_callbacks", "_failures", "_lifetime")
    _lifetime: Lifetime
    # By hook id, or by role.
    _callbacks: dict[int | str, Callback]
    # At most one exception from a callback, waiting to be raised.
    _failures: list[BaseException]

    def _call(self, function: Any, *inputs: Any) -> Any:
        return self._lifetime.run(call, function, *inputs)

    def _arrays(self, function: Any, *inputs: Any) -> list[NDArray[Any]]:
        return list(self._lifetime.run(call_for_list, function, *inputs))

    def _read(self, kind: type[T], value: Any) -> T:
        return cast(T, read(kind, value, cast("Solver", self)))

    def _get(self, kind: type[T], function: Any, *inputs: Any) -> T:
        return self._read(kind, self._call(function, *inputs))

    def _read_all(self, kind: type[T], function: Any, array: NDArray[Any]) -> list[T]:
        """`array` is one of ids, or of the structs that `function` lists with their size, capacity and count."""
        if not array.dtype.names:
            return [self._read(kind, each) for each in array.tolist()]
        struct = function.parameters[-4][1]._type_
        return [self._read(kind, struct.from_buffer(array, at)) for at in range(0, array.nbytes, array.itemsize)]

    def _list(self, kind: type[T], function: Any, *inputs: Any) -> list[T]:
        return self._read_all(kind, function, self._arrays(function, *inputs)[0])

    def _configure(self, get: Any, put: Any, allowed: Any, changes: Mapping[str, object], *inputs: Any) -> None:
        self._call(put, *inputs, fill(self._call(get, *inputs), allowed, changes))

    def _callback(self, *functions: Callable[..., object]) -> Callback:
        self._lifetime.has_callbacks = True
        return Callback(self._failures, *functions)

    @contextlib.contextmanager
    def _running_callbacks(self) -> Iterator[None]:
        """Around a frame-loop call. One that is refused ran no callback, and so leaves any failure to another."""
        with keeping_interrupts(self._failures) if self._lifetime.has_callbacks else contextlib.nullcontext():
            yield
        if self._failures:
            raise self._failures.pop()

    def _frame(self, function: Any, *inputs: Any) -> Any:
        with self._running_callbacks():
            return self._call(function, *inputs)
