"""The frame loop, and the callbacks that it runs."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from . import _callbacks, raw
from ._core import Core
from ._enums import HookPhase, WarningKind
from ._handle import Member
from ._records import TimeInfo

if TYPE_CHECKING:
    from ._solver import Solver


class Hook(Member):
    """A function that runs once for each step, until it is removed."""

    __slots__ = ()

    def remove(self) -> None:
        """Stops the calls. It is allowed inside any hook."""
        self._call(raw.tactus_remove_hook)
        self._solver._callbacks.pop(self._id, None)


class FrameCalls(Core):
    """A frame-loop call is refused inside a hook, and raises `BusyError` while another thread is in one.

    If a callback raises, the steps carry on, and the frame-loop call raises the first such exception as it returns.
    """

    __slots__ = ()

    def update(self, frame_seconds: float) -> None:
        """Runs a whole frame, in the solver's sync mode. Call it once a frame."""
        self._frame(raw.tactus_update, frame_seconds)

    def advance_clock(self, frame_seconds: float) -> int:
        """Feeds a frame's time to the clock, and gives the number of steps to start."""
        return int(self._frame(raw.tactus_advance_clock, frame_seconds))

    def set_leftover(self, seconds: float) -> None:
        """In place of `advance_clock`, for a host with its own accumulator: the time left after this frame's steps."""
        self._frame(raw.tactus_set_leftover, seconds)

    def start_simulation(self, steps: int = 1) -> None:
        """Completes steps that are still running, stamps this frame's poses and forces, and returns as `steps` run."""
        self._frame(raw.tactus_start_simulation, steps)

    def complete_simulation(self) -> None:
        """Helps the running steps until they finish, then publishes their results."""
        self._frame(raw.tactus_complete_simulation)

    def is_simulation_done(self) -> bool:
        """Whether `complete_simulation` would not have to wait."""
        return self._get(bool, raw.tactus_is_simulation_done)

    def update_kinematics(self) -> None:
        """Runs the kinematic phase: places all that is carried by what has moved, and brings queries up to date."""
        self._frame(raw.tactus_update_kinematics)

    def catch_up(self, idle_seconds: float) -> int:
        """Spends up to `idle_seconds` on missed steps, outside the budget, and gives how many it ran."""
        return int(self._frame(raw.tactus_catch_up, idle_seconds))

    @property
    def time(self) -> TimeInfo:
        """The time ledger."""
        return self._get(TimeInfo, raw.tactus_get_time)

    def add_hook(self, phase: HookPhase, hook: Callable[[Solver, int, float], object], *, order: int = 0) -> Hook:
        """Runs `hook(solver, step, step_seconds)` for each step, on the thread of the frame-loop call.

        Lower orders run first, and equal ones as added.
        """
        if not callable(hook):
            raise TypeError(f"`hook` must be callable, not {hook!r}")
        # A strong reference would leave every solver with a hook to the cycle collector.
        owner = weakref.ref(self)
        callback = self._callback(lambda step, seconds: hook(cast("Solver", owner()), step, seconds))
        added = self._get(Hook, raw.tactus_add_hook, phase, order, _callbacks.hook, callback.key)
        self._callbacks[added.id] = callback
        return added

    def set_log_callback(self, callback: Callable[[WarningKind, str], object] | None) -> None:
        """Sends warnings to `callback(kind, message)`, at the end of a frame-loop call, or nowhere."""
        if callback is None:
            self._call(raw.tactus_set_log_callback, raw.TactusLogCallback(), None)
            self._callbacks.pop("log", None)
        else:
            kept = self._callback(callback)
            self._call(raw.tactus_set_log_callback, _callbacks.log, kept.key)
            self._callbacks["log"] = kept

    def set_zone_callbacks(self, begin: Callable[[str], object] | None, end: Callable[[str], object] | None) -> None:
        """Has `begin(name)` and `end(name)` mark each stage, on the thread that runs it. Two Nones stop that.

        They must not call a solver. This is a frame-loop call, and completes running steps first.
        """
        with self._running_callbacks():
            if begin is None and end is None:
                self._call(raw.tactus_set_zone_callbacks, raw.TactusZoneCallback(), raw.TactusZoneCallback(), None)
                self._callbacks.pop("zones", None)
            elif begin is None or end is None:
                raise TypeError("give both `begin` and `end`, or neither")
            else:
                kept = self._callback(begin, end)
                self._call(raw.tactus_set_zone_callbacks, _callbacks.begin_zone, _callbacks.end_zone, kept.key)
                self._callbacks["zones"] = kept
