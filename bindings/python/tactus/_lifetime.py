"""Destroys a C solver exactly once, and only when no thread is calling it."""

from __future__ import annotations

import _thread
import atexit
import os
import threading
from typing import Any

from . import raw
from ._errors import InvalidStateError

# How long the interpreter's exit waits for a daemon thread to leave a solver that has callbacks.
_EXIT_WAIT_SECONDS = 5.0


class _Thread(threading.local):
    is_in_step = False
    """In a clock or a zone callback, where a call on a solver could wait for the very step that it is in."""


this_thread = _Thread()


class Lifetime:
    """Counts the calls in progress. It refers to nothing of the user's, so it can outlive its `Solver`.

    A call counts itself in and then reads `refusal`; `close` sets that and then reads the count. So one sees the other.
    """

    def __init__(self, pointer: int) -> None:
        self.pointer = pointer
        self.refusal = ""
        self.has_callbacks = False
        self._calls: list[None] = []
        self._destroyed = threading.Event()
        self._claim = threading.Lock()
        _living.add(self)

    def run(self, call: Any, function: Any, *inputs: Any) -> Any:
        """Gives `call(function, solver, *inputs)`."""
        _refuse_in_step()
        self._calls.append(None)
        try:
            if self.refusal:
                raise InvalidStateError(self.refusal)
            return call(function, self.pointer, *inputs)
        finally:
            self._calls.pop()
            if self.refusal:
                self._destroy_if_idle()

    def close(self) -> None:
        _refuse_in_step()
        self.refusal = self.refusal or "the solver is closed"
        self._destroy_if_idle()

    def abandon(self) -> None:
        """The collector may run inside a callback on one of the solver's own threads, which cannot wait for itself."""
        if self.has_callbacks and not self.refusal:
            _thread.start_new_thread(self.close, ())
        else:
            self.refusal = self.refusal or "the solver is closed"
            self._destroy_if_idle()

    def _destroy_if_idle(self) -> None:
        if not self._calls and self._claim.acquire(blocking=False):
            raw.tactus_destroy_solver(self.pointer)
            _living.discard(self)
            self._destroyed.set()


_living: set[Lifetime] = set()


def _refuse_in_step() -> None:
    if this_thread.is_in_step:
        raise InvalidStateError("a clock or a zone callback must not call a solver")


@atexit.register
def _stop_callbacks() -> None:
    """No thread may call into an interpreter that is being torn down."""
    for lifetime in _living.copy():
        if lifetime.has_callbacks:
            lifetime.close()
            lifetime._destroyed.wait(_EXIT_WAIT_SECONDS)


def _disown_all() -> None:
    """Whether a solver survives a fork depends on what its threads were doing just then, so none is used in a child."""
    for lifetime in _living.copy():
        lifetime.refusal = "the solver belongs to the process that this one was forked from"
        lifetime._claim.acquire(blocking=False)
    _living.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
