"""Saving and loading solvers and shapes."""

import mmap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tactus
from tactus import Body, BodyKind, InvalidArgumentError, Shape, Solver


def terrain():
    return Shape.height_field(np.zeros((40, 40)), materials=[(0.5, 0)], material_indices=np.zeros(2 * 39 * 39, int))


def world_with(level):
    solver = Solver()
    solver.create_body(level, kind=BodyKind.STATIC, transform=(-20, 0, -20))
    return solver, solver.create_body(Shape.box((0.5, 0.5, 0.5)), transform=(0, 3, 0), user_data=7)


def run(solver, frames):
    for _ in range(frames):
        solver.update(1 / 60)


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview, lambda data: np.frombuffer(data, np.uint8)])
def test_a_shape_is_loaded_from_any_buffer(kind):
    shape = terrain()
    data = shape.save()
    loaded = Shape.load(kind(data))
    assert type(data) is bytes and loaded != shape
    assert (loaded.info, loaded.materials) == (shape.info, shape.materials)
    assert np.array_equal(loaded.triangles, shape.triangles)


def test_a_mapped_file_is_not_kept(tmp_path):
    (tmp_path / "ball").write_bytes(Shape.sphere(2).save())
    with (tmp_path / "ball").open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        shape = Shape.load(mapped)
    assert shape.info.radius == 2


def test_a_loaded_solver_goes_on_as_the_saved_one_does():
    solver, crate = world_with(terrain())
    run(solver, 30)
    with Solver.load(solver.save(), thread_count=1) as loaded:
        assert loaded.settings.thread_count == 1
        for each in solver, loaded:
            run(each, 60)
        assert loaded.get_state_hash() == solver.get_state_hash()
        assert Body(loaded, crate.id).user_data == 7
        assert Body(loaded, crate.id).transform.position.y == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(("omit_caches", "skip_caches"), [(True, False), (False, True)])
def test_a_world_is_rebuilt_without_its_caches(omit_caches, skip_caches):
    solver, crate = world_with(terrain())
    run(solver, 200)
    data = solver.save(omit_caches=omit_caches)
    assert (len(data) < len(solver.save())) == omit_caches
    loaded = Solver.load(data, skip_caches=skip_caches)
    run(loaded, 60)
    assert Body(loaded, crate.id).transform.position == pytest.approx(crate.transform.position, abs=1e-3)


def test_caches_can_be_required():
    solver, _ = world_with(terrain())
    assert Solver.load(solver.save(), require_caches=True).get_state_hash() == solver.get_state_hash()
    with pytest.raises(tactus.Error, match="caches"):
        Solver.load(solver.save(omit_caches=True), require_caches=True)


def test_a_shape_that_is_left_out_must_be_supplied():
    level = terrain()
    solver, crate = world_with(level)
    data = solver.save(omitted_shapes=[level])
    assert len(data) < len(solver.save()) - 4 * 40 * 40
    with pytest.raises(InvalidArgumentError, match="height field"):
        Solver.load(data)
    # Nothing else refers to the shape that the generator makes.
    loaded = Solver.load(data, shapes=(terrain() for _ in range(2)))
    run(loaded, 120)
    assert Body(loaded, crate.id).transform.position.y == pytest.approx(0.5, abs=0.01)


def test_a_loaded_solver_uses_the_hosts_clock_and_jobs():
    readings, jobs = [], []
    with ThreadPoolExecutor(1) as pool:
        solver, _ = world_with(terrain())
        solver.sync_mode = tactus.SyncMode.ASYNCHRONOUS

        def clock():
            readings.append(None)
            return len(readings) * 1e-6

        with Solver.load(solver.save(), clock=clock, submit_job=lambda job: jobs.append(pool.submit(job))) as loaded:
            run(loaded, 3)
    assert readings and jobs


def test_saving_raises_what_a_hook_raised_as_its_steps_completed():
    solver = Solver(sync_mode=tactus.SyncMode.ASYNCHRONOUS)
    solver.add_hook(tactus.HookPhase.AFTER_STEP, lambda *_: 1 / 0)
    solver.start_simulation(1)
    with pytest.raises(ZeroDivisionError):
        solver.save()


def test_bad_bytes_raise_with_their_cause():
    world, shape = Solver().save(), Shape.plane().save()
    for load, data, cause in [
        (Solver.load, b"", "cut short"),
        (Solver.load, world[:-1], "cut short"),
        (Solver.load, shape, "hold a shape"),
        (Shape.load, world, "hold a solver"),
        (Shape.load, shape[:-1] + bytes([shape[-1] ^ 1]), "checksum"),
    ]:
        with pytest.raises(InvalidArgumentError, match=cause):
            load(data)
    for data in "world.tactus", None, memoryview(world)[::2]:
        with pytest.raises(TypeError, match="`data` must be bytes"):
            Solver.load(data)
