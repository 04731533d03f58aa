"""Closing, collection and exit. What could crash or hang runs in an interpreter of its own."""

import copy
import gc
import itertools
import os
import pickle

import pytest

import tactus
from tactus import HookPhase, InvalidStateError, raw


def is_destroyed(pointer):
    return raw.tactus_set_time_scale(pointer, 1) == raw.TACTUS_ERROR_INVALID_ARGUMENT


def test_use_after_close_raises(cube):
    with tactus.Solver() as solver:
        body, snapshot, pointer = solver.create_body(cube), solver.take_snapshot(), solver._lifetime.pointer
    solver.close()
    assert solver.closed and is_destroyed(pointer) and not body.is_valid and snapshot.nbytes
    for use in lambda: solver.update(1), lambda: body.transform, lambda: solver.bodies, solver.take_snapshot:
        with pytest.raises(InvalidStateError, match="closed"):
            use()


@pytest.mark.parametrize("order", list(itertools.permutations(["solver", "body", "shape", "snapshot"])), ids="-".join)
def test_collection_in_any_order_frees_everything(order):
    held = {"solver": tactus.Solver(sync_mode=tactus.SyncMode.ASYNCHRONOUS), "shape": tactus.Shape.sphere(1)}
    held |= {"body": held["solver"].create_body(held["shape"], mass=2), "snapshot": held["solver"].take_snapshot()}
    solver, shape, snapshot = held["solver"]._lifetime.pointer, held["shape"].id, held["snapshot"]._pointer
    held["solver"].update(1 / 60)
    for name in order:
        del held[name]
        assert is_destroyed(solver) == (not {"solver", "body"} & set(held))
        assert "body" not in held or held["body"].mass == 2
    assert raw.tactus_release_shape(shape) == raw.TACTUS_ERROR_INVALID_ID
    assert raw.tactus_destroy_snapshot(snapshot) == raw.TACTUS_ERROR_INVALID_ARGUMENT


def test_solver_in_a_cycle_with_its_hook_is_collected():
    def make():
        body = tactus.Solver().create_body()
        body.solver.add_hook(HookPhase.BEFORE_STEP, lambda *_: body.wake())
        return body.solver._lifetime

    lifetime = make()
    gc.collect()
    assert lifetime._destroyed.wait(60) and is_destroyed(lifetime.pointer)


def test_close_from_a_hook_waits_for_the_frame(solver):
    steps, pointer = [], solver._lifetime.pointer
    solver.add_hook(HookPhase.BEFORE_STEP, lambda solver, step, seconds: (steps.append(step), solver.close()))
    solver.update(3 / 60)
    assert steps == [1] and is_destroyed(pointer)


def test_close_while_other_threads_call(run_python):
    run_python("""
        import threading, tactus

        def use(call, started):
            try:
                while True:
                    call()
                    started.set()
            except tactus.InvalidStateError:
                pass

        for _ in range(50):
            solver = tactus.Solver()
            ids = tactus.ids(solver.create_body() for _ in range(50)).repeat(100)
            uses = lambda: solver.update(0.1), lambda: solver.get_transforms(ids)
            calls = {call: threading.Event() for call in uses}
            threads = [threading.Thread(target=use, args=each) for each in calls.items()]
            [thread.start() for thread in threads]
            [started.wait() for started in calls.values()]
            solver.close()
            [thread.join() for thread in threads]
            assert tactus.raw.tactus_set_time_scale(solver._lifetime.pointer, 1) != 0
    """)


def test_collection_on_the_solvers_own_worker(run_python):
    run_python("""
        import threading, tactus
        held, returned = [tactus.Solver(thread_count=2, sync_mode=tactus.SyncMode.ASYNCHRONOUS)], threading.Event()
        lifetime = held[0]._lifetime
        held[0].create_body()
        held[0].set_zone_callbacks(lambda name: name == "simulation" and returned.wait() and held.clear(), len)
        held[0].update(1 / 60)
        returned.set()
        assert lifetime._destroyed.wait(60)
    """)


@pytest.mark.parametrize(
    "ending", ["solver.start_simulation(200)", "threading.Thread(target=spin, daemon=True).start()"]
)
def test_exit_while_steps_call_python(run_python, ending):
    run_python(f"""
        import contextlib, threading, time, tactus
        solver = tactus.Solver(thread_count=2, clock=time.monotonic, sync_mode=tactus.SyncMode.ASYNCHRONOUS)
        solver.create_body(tactus.Shape.sphere(1))
        solver.set_zone_callbacks(len, len)

        def spin():
            with contextlib.suppress(tactus.InvalidStateError):
                while True:
                    solver.update(0.1)

        {ending}
    """)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_forked_child_leaves_its_parents_solver_alone(run_python):
    run_python("""
        import os, tactus
        solver = tactus.Solver(thread_count=2, sync_mode=tactus.SyncMode.ASYNCHRONOUS)
        solver.create_body()
        solver.update(1 / 60)
        if os.fork() == 0:
            assert solver.closed
            solver.close()
            with tactus.Solver() as own:
                own.update(1 / 60)
        else:
            assert os.wait()[1] == 0
            solver.update(1 / 60)
    """)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_multiprocessing_works_while_another_thread_is_in_the_library(run_python):
    run_python("""
        import multiprocessing, threading, tactus
        ball, is_over = tactus.Shape.sphere(1), threading.Event()

        def drop(_=None):
            with tactus.Solver(thread_count=2, sync_mode=tactus.SyncMode.ASYNCHRONOUS) as solver:
                for shape in ball, tactus.Shape.sphere(2):
                    solver.create_body().create_collider(shape)
                solver.update(0.1)
                solver.take_snapshot().close()
                return solver.get_state_hash()

        def churn():
            while not is_over.is_set():
                drop()

        threading.Thread(target=churn, daemon=True).start()
        with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
            assert pool.map_async(drop, range(20), chunksize=1).get(60) == [drop()] * 20
        is_over.set()
    """)


def test_owners_are_not_duplicated(solver, cube):
    assert copy.deepcopy([cube])[0] is cube
    for owner in solver, solver.take_snapshot(), cube, solver.create_body():
        with pytest.raises(TypeError):
            pickle.dumps(owner)


def test_allocator_gets_back_what_it_gave(run_python, compile_c):
    library = compile_c("""
        #include <stdatomic.h>
        #include <stdlib.h>
        void *take(size_t size, size_t alignment, void *bytes) {
            *(atomic_size_t *)bytes += size;
            return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
        }
        void give(void *block, size_t size, size_t alignment, void *bytes) {
            (void)alignment;
            *(atomic_size_t *)bytes -= size;
            free(block);
        }
        atomic_size_t held;
    """)
    code = """
        import ctypes, sys, tactus
        counter = ctypes.CDLL(sys.argv[1])
        held = ctypes.c_size_t.in_dll(counter, "held")
        tactus.set_allocator(counter.take, counter.give, ctypes.addressof(held))
        with tactus.Solver() as solver:
            for _ in range(1000):
                solver.create_body()
            tactus.set_allocator(None, None)
            print(held.value)
        print(held.value)
    """
    during, after = map(int, run_python(code, library).split())
    assert during > 1000 * tactus.TRANSFORM_DTYPE.itemsize > after


def test_refused_memory_is_a_memory_error(run_python, compile_c):
    library = compile_c("""
        #include <stddef.h>
        void *refuse(size_t size, size_t alignment, void *data) {
            (void)size, (void)alignment, (void)data;
            return NULL;
        }
        void give(void *block, size_t size, size_t alignment, void *data) {
            (void)block, (void)size, (void)alignment, (void)data;
        }
    """)
    code = """
        import ctypes, sys, numpy, tactus
        miser, heights = ctypes.CDLL(sys.argv[1]), numpy.zeros((65, 65))
        tactus.set_allocator(miser.refuse, miser.give)
        try:
            tactus.Shape.height_field(heights)
        except MemoryError as error:
            print(isinstance(error, tactus.OutOfMemoryError), error)
        tactus.set_allocator(None, None)
        tactus.Shape.height_field(heights)
    """
    assert run_python(code, library) == "True tactus_create_height_field_shape: there is not enough memory\n"
