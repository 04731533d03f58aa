import _thread
import ctypes
import itertools
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from pytest import approx

import tactus
from tactus import HookPhase, SyncMode, WarningKind


def fail(*arguments):
    raise ZeroDivisionError("from the callback")


def test_hooks_run_in_order_and_their_forces_act(space, play):
    body, calls = space.create_body(mass=2), []
    space.add_hook(HookPhase.AFTER_STEP, lambda *arguments: calls.append(arguments))
    space.add_hook(HookPhase.BEFORE_STEP, lambda *_: calls.append("late"), order=1)
    space.add_hook(HookPhase.BEFORE_STEP, lambda *_: calls.append("early"), order=-1)
    push = space.add_hook(HookPhase.BEFORE_STEP, lambda *_: body.apply_force((6, 0, 0)))
    play(space, 1)
    push.remove()
    play(space, 1)
    assert calls[:3] == ["early", "late", (space, 1, approx(1 / 60))]
    assert body.linear_velocity.x == approx(3, rel=1e-4)


def test_hook_removes_itself(solver):
    steps = []
    hook = solver.add_hook(HookPhase.AFTER_STEP, lambda solver, step, seconds: (hook.remove(), steps.append(step)))
    solver.update(3 / 60)
    assert steps == [1]


@pytest.mark.parametrize("mode", SyncMode)
@pytest.mark.parametrize("phase", HookPhase)
def test_first_exception_of_a_hook_reaches_the_caller_once(solver, mode, phase):
    def faulty(solver, step, seconds):
        if step <= 2:
            raise KeyError(step)

    solver.sync_mode = mode
    solver.add_hook(phase, faulty)
    with pytest.raises(KeyError, match="1") as caught:
        solver.update(3 / 60)
        # Asynchronous steps run their after-step hooks when they complete.
        solver.complete_simulation()
    assert caught.traceback[-1].name == "faulty"
    solver.update(1 / 60)
    solver.complete_simulation()
    assert solver.time.completed_steps == 4


def test_frame_inside_a_hook_is_refused(solver):
    solver.add_hook(HookPhase.BEFORE_STEP, lambda solver, step, seconds: solver.update(1))
    with pytest.raises(tactus.InvalidStateError, match="hook"):
        solver.update(1 / 60)


def test_interrupt_that_arrives_inside_the_library_reaches_the_caller(solver, compile_c):
    # A hook in C raises the signal, so that Python first sees it on entering the next hook.
    source = f"#include <signal.h>\nvoid interrupt(void) {{ raise({int(signal.SIGINT)}); }}\n"
    in_c = ctypes.cast(ctypes.CDLL(compile_c(source)).interrupt, tactus.raw.TactusStepHook)
    assert tactus.raw.tactus_add_hook(solver._lifetime.pointer, HookPhase.BEFORE_STEP, 0, in_c, None, None) == 0
    solver.add_hook(HookPhase.AFTER_STEP, lambda *_: None)
    handler, unraisable = signal.signal(signal.SIGINT, signal.default_int_handler), sys.unraisablehook
    try:
        with pytest.raises(KeyboardInterrupt):
            solver.update(1 / 60)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert sys.unraisablehook is unraisable


def test_exit_from_a_hook_outranks_an_earlier_error(solver):
    solver.add_hook(HookPhase.BEFORE_STEP, fail)
    solver.add_hook(HookPhase.AFTER_STEP, lambda *_: sys.exit(3))
    with pytest.raises(SystemExit):
        solver.update(1 / 60)


def test_log_tells_of_dropped_time(solver):
    lines = []
    solver.set_log_callback(lambda kind, message: lines.append((kind, type(message))))
    solver.update(2)
    solver.set_log_callback(fail)
    with pytest.raises(ZeroDivisionError):
        solver.update(2)
    solver.set_log_callback(None)
    solver.update(2)
    assert lines == [(WarningKind.TIME_DROPPED, str)]


def test_zones_nest_on_each_thread(solver):
    stacks, ended = {}, []

    def end(name):
        assert stacks[_thread.get_ident()].pop() == name
        ended.append(name)

    solver.create_body()
    solver.set_zone_callbacks(lambda name: stacks.setdefault(_thread.get_ident(), []).append(name), end)
    solver.update(1 / 60)
    solver.set_zone_callbacks(None, None)
    solver.update(1 / 60)
    assert ended.count("simulation") == 1 and not any(stacks.values())


def test_exception_on_a_worker_reaches_the_next_frame_loop_call():
    returned, raised = threading.Event(), threading.Event()

    def end(name):
        if name == "simulation":
            returned.wait()
            raised.set()
            fail()

    for finish in tactus.Solver.complete_simulation, tactus.Solver.close:
        returned.clear()
        raised.clear()
        with tactus.Solver(thread_count=2, sync_mode=SyncMode.ASYNCHRONOUS) as solver:
            solver.create_body()
            solver.set_zone_callbacks(len, end)
            solver.update(1 / 60)
            returned.set()
            raised.wait()
            with pytest.raises(ZeroDivisionError):
                finish(solver)


def test_zone_that_calls_the_solver_is_refused(solver):
    solver.set_zone_callbacks(lambda name: solver.gravity, len)
    with pytest.raises(tactus.InvalidStateError, match="zone"):
        solver.update(1 / 60)


def test_budget_is_measured_on_the_given_clock():
    with tactus.Solver(clock=itertools.count().__next__, budget_seconds=0.5) as solver:
        solver.update(1 / 60)
        solver.update(5 / 60)
        assert solver.time.completed_steps == 2


@pytest.mark.parametrize("clock, error", [(fail, ZeroDivisionError), (lambda: "noon", TypeError)])
def test_faulty_clock_reaches_the_caller(clock, error):
    with tactus.Solver(clock=clock, budget_seconds=1) as solver, pytest.raises(error):
        solver.update(1 / 60)


def test_steps_run_on_an_executor_or_without_it(play):
    hashes, futures = set(), []
    with ThreadPoolExecutor(2) as executor:
        for submit in None, lambda job: futures.append(executor.submit(job)), lambda job: (job(), job()), id:
            with tactus.Solver(submit_job=submit, thread_count=2, sync_mode=SyncMode.ASYNCHRONOUS) as solver:
                solver.create_body(angular_velocity=(1, 2, 3))
                play(solver, 0.5)
                solver.complete_simulation()
                hashes.add(solver.get_state_hash())
    assert len(hashes) == 1 and {future.result() for future in futures} == {None}


def test_exception_in_submit_job_loses_no_step():
    with tactus.Solver(submit_job=fail, sync_mode=SyncMode.ASYNCHRONOUS) as solver:
        solver.create_body()
        with pytest.raises(ZeroDivisionError):
            solver.update(1 / 60)
        solver.complete_simulation()
        assert solver.time.completed_steps == 1
