"""Lets the library call Python, and holds what that raises until a frame-loop call or a query can raise it.

The C functions here last as long as the process, and their `user_data` is only a key. So a call that comes after its
Python function has gone finds nothing, and does nothing.
"""

from __future__ import annotations

import contextlib
import itertools
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any

from . import raw
from ._enums import WarningKind
from ._lifetime import this_thread
from ._values import number

_keys = itertools.count(1)
_by_key: weakref.WeakValueDictionary[int, Callback] = weakref.WeakValueDictionary()


class Callback:
    """It is called for as long as its solver, or its query, holds it."""

    def __init__(self, failures: list[BaseException], *functions: Callable[..., object]) -> None:
        for function in functions:
            if not callable(function):
                raise TypeError(f"a callback must be callable, not {function!r}")
        self.failures = failures
        self.functions = functions
        self.key = next(_keys)
        _by_key[self.key] = self


def _run(key: int, invoke: Callable[..., Any], *, is_in_step: bool = False) -> Any:
    callback = _by_key.get(key)
    if not callback:
        return None
    was_in_step = this_thread.is_in_step
    try:
        this_thread.is_in_step = is_in_step
        return invoke(*callback.functions)
    except BaseException as error:
        _record(callback.failures, error)
    finally:
        this_thread.is_in_step = was_in_step


def _record(failures: list[BaseException], error: BaseException) -> None:
    """Keeps the first, unless this one asks the program to stop."""
    if not failures or not isinstance(error, Exception):
        failures[:] = [error]


def _once(job: Any, data: int) -> Callable[[], None]:
    claim = threading.Lock()

    def run() -> None:
        if claim.acquire(blocking=False):
            job(data)

    return run


def _hook(solver: int, step: int, seconds: float, key: int) -> None:
    _run(key, lambda function: function(step, seconds))


def _log(warning: int, message: bytes, key: int) -> None:
    _run(key, lambda function: function(WarningKind(warning), message.decode(errors="replace")))


def _begin_zone(name: bytes, key: int) -> None:
    _run(key, lambda begin, end: begin(name.decode()), is_in_step=True)


def _end_zone(name: bytes, key: int) -> None:
    _run(key, lambda begin, end: end(name.decode()), is_in_step=True)


def _clock(key: int) -> float:
    seconds = _run(key, lambda function: number(function(), "clock()"), is_in_step=True)
    # The library leaves out a measurement that is not finite.
    return float("nan" if seconds is None else seconds)


def _submit_job(job: Any, data: int, key: int) -> None:
    _run(key, lambda function: function(_once(job, data)))


def _predicate(candidate: Any, key: int) -> bool:
    return bool(_run(key, lambda function: function(candidate.contents)))


hook = raw.TactusStepHook(_hook)
log = raw.TactusLogCallback(_log)
begin_zone = raw.TactusZoneCallback(_begin_zone)
end_zone = raw.TactusZoneCallback(_end_zone)
clock = raw.TactusClock(_clock)
submit_job = raw.TactusSubmitJob(_submit_job)
predicate = raw.TactusQueryPredicate(_predicate)


@contextlib.contextmanager
def keeping_interrupts(failures: list[BaseException]) -> Iterator[None]:
    """Ctrl-C during a step is raised on entering the next callback, before any `try`, where ctypes would drop it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = sys.unraisablehook

    def intercept(dropped: Any) -> None:
        if dropped.exc_traceback and dropped.exc_traceback.tb_frame.f_globals is globals():
            _record(failures, dropped.exc_value)
        else:
            previous(dropped)

    sys.unraisablehook = intercept
    try:
        yield
    finally:
        if sys.unraisablehook is intercept:
            sys.unraisablehook = previous
