"""A bad call raises, names its cause, and changes nothing."""

import math

import numpy as np
import pytest

import tactus
from tactus import HookPhase, InvalidArgumentError, InvalidIdError, Shape

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 0, 1)]


def test_exception_has_the_librarys_message(solver):
    with pytest.raises(InvalidArgumentError) as caught:
        solver.update(math.nan)
    assert str(caught.value) == tactus.raw.tactus_last_error().decode()
    assert "frame_seconds" in str(caught.value) and isinstance(caught.value, (ValueError, tactus.Error))


@pytest.mark.parametrize(
    "error, cause, mistake",
    [
        (TypeError, "postion", lambda solver, body: solver.create_body(postion=(0, 0, 0))),
        (TypeError, "thread_count", lambda solver, body: solver.configure(thread_count=1)),
        (TypeError, "size", lambda solver, body: body.configure(size=1000)),
        (TypeError, "ignored_body_count", lambda s, body: s.cast_ray((0, 0, 0), (1, 0, 0), ignored_body_count=9)),
        (TypeError, "mass", lambda solver, body: body.configure(mass="heavy")),
        (TypeError, "kind", lambda solver, body: solver.create_body(kind=1.0)),
        (TypeError, "force", lambda solver, body: body.apply_force("xyz")),
        (TypeError, "shape", lambda solver, body: solver.create_body("box")),
        (TypeError, "bodies", lambda solver, body: solver.get_transforms(np.array([float(body.id)]))),
        (TypeError, "indices", lambda solver, body: Shape.mesh(TRIANGLE, [0, 1, 2.5])),
        (TypeError, "hook", lambda solver, body: solver.add_hook(HookPhase.AFTER_STEP, None)),
        (TypeError, "both", lambda solver, body: solver.set_zone_callbacks(print, None)),
        (TypeError, "snapshot", lambda solver, body: solver.restore_snapshot(8)),
        (TypeError, "C function", lambda solver, body: tactus.set_allocator(print, print)),
        (AttributeError, "gravty", lambda solver, body: setattr(solver, "gravty", (0, 0, 0))),
        (AttributeError, "velocity", lambda solver, body: setattr(body, "velocity", (0, 0, 0))),
        (InvalidArgumentError, "force", lambda solver, body: body.apply_force((1, 2))),
        (InvalidArgumentError, "velocity", lambda solver, body: body.set_linear_velocity((1e300, 0, 0))),
        (InvalidArgumentError, "rotation", lambda solver, body: body.set_rotation((0, 0, 0, 0))),
        (InvalidArgumentError, "kind", lambda solver, body: solver.create_body(kind=2**32)),
        (InvalidArgumentError, "user_data", lambda solver, body: body.configure(user_data=-1)),
        (InvalidArgumentError, "steps", lambda solver, body: solver.start_simulation(-1)),
        (InvalidArgumentError, "transforms", lambda solver, body: solver.move_kinematics([body, body], [(0, 0, 0)])),
        (InvalidArgumentError, "translations", lambda solver, body: solver.cast_rays(TRIANGLE, TRIANGLE[:2])),
        (InvalidArgumentError, "points", lambda solver, body: Shape.hull(np.ones((9, 2)))),
        (InvalidArgumentError, "points", lambda solver, body: Shape.hull(np.full((9, 3), 1e300))),
        (InvalidArgumentError, "indices", lambda solver, body: Shape.mesh(TRIANGLE, [0, 1, 2**32 + 2])),
        (InvalidArgumentError, "indices", lambda solver, body: solver.create_cloth(TRIANGLE, [0, 1, 2, 0])),
        (InvalidArgumentError, "both", lambda solver, body: Shape.mesh(TRIANGLE, [0, 1, 2], materials=[(1, 0)])),
        (InvalidArgumentError, "holes", lambda solver, body: Shape.height_field(np.zeros((3, 3)), holes=[[True]])),
        (
            InvalidArgumentError,
            "material_indices",
            lambda solver, body: Shape.height_field(np.zeros((3, 3)), materials=[(1, 0)], material_indices=[0] * 4),
        ),
        (InvalidIdError, "shape", lambda solver, body: body.create_collider(body)),
        (InvalidIdError, "bodies", lambda solver, body: solver.get_transforms([tactus.Solver().create_body()])),
        (tactus.LimitError, "count", lambda solver, body: solver.set_observers(np.zeros((10**6, 3)), 1)),
        (tactus.InvalidStateError, "kinematic", lambda solver, body: body.move_kinematic((1, 0, 0))),
    ],
)
def test_mistake_is_named_and_changes_nothing(solver, cube, error, cause, mistake):
    body = solver.create_body(cube)
    before = body.settings, solver.settings, solver.bodies
    with pytest.raises(error, match=cause):
        mistake(solver, body)
    assert (body.settings, solver.settings, solver.bodies) == before


def test_skin_needs_a_value_for_each_vertex(solver):
    cloth, body = solver.create_cloth(TRIANGLE, [0, 1, 2]), solver.create_body()
    for distances, backstops in ([1] * 3, [1]), ([1] * 2, None):
        with pytest.raises(InvalidArgumentError):
            cloth.skin(body, distances, backstops)


def test_missing_library_is_an_import_error(run_python, monkeypatch, tmp_path):
    monkeypatch.setenv("TACTUS_LIBRARY", str(tmp_path / "absent.so"))
    assert "absent.so" in run_python("try:\n    import tactus\nexcept ImportError as error:\n    print(error)")


def test_destroyed_body_is_stale(solver):
    body = solver.create_body()
    assert body.is_valid
    body.destroy()
    assert not body.is_valid
    with pytest.raises(InvalidIdError):
        body.wake()
