"""The frame loop, snapshots and batches."""

import math
import sys
import threading

import numpy as np
import pytest
from pytest import approx

import tactus
from tactus import Activity, BodyKind, DebugDraw, HookPhase, Quat, Smoothing, SyncMode, Transform, raw


def heap(solver, count=60):
    cube = tactus.Shape.box((0.5, 0.5, 0.5))
    solver.create_body(tactus.Shape.box((50, 0.5, 50)), kind=BodyKind.STATIC, transform=(0, -0.5, 0))
    return [solver.create_body(cube, transform=(i % 4 + 0.01 * i, 0.6 + 1.1 * (i // 4), 0)) for i in range(count)]


def test_loop_by_hand_and_every_mode_give_the_same_state():
    def by_hand(solver):
        solver.start_simulation(solver.advance_clock(1 / 45))
        solver.complete_simulation()

    hashes = set()
    for mode, frame in [(SyncMode.SYNCHRONOUS, by_hand), *[(m, lambda s: s.update(1 / 45)) for m in SyncMode]]:
        with tactus.Solver() as solver:
            solver.sync_mode = mode
            heap(solver)
            hashes.add(solver.get_state_hash())
            for _ in range(45):
                frame(solver)
            solver.complete_simulation()
            assert (solver.sync_mode, solver.time.completed_steps, solver.is_simulation_done()) == (mode, 60, True)
            hashes.add(solver.get_state_hash())
    assert len(hashes) == 2


def test_drawing_trails_by_a_step_unless_it_extrapolates(space):
    space.step_seconds, space.time_scale = 0.1, 0.5
    trailing, ahead = (space.create_body(linear_velocity=(1, 0, 0)) for _ in range(2))
    ahead.smoothing = Smoothing.EXTRAPOLATE
    for _ in range(9):
        space.update(0.1)
    assert (space.step_seconds, space.time_scale, ahead.smoothing) == (0.1, 0.5, Smoothing.EXTRAPOLATE)
    assert [body.interpolated_transform.position.x for body in (trailing, ahead)] == approx([0.35, 0.45])
    space.smoothing = Smoothing.NONE
    space.update(0)
    assert space.smoothing is Smoothing.NONE and trailing.interpolated_transform.position.x == approx(0.4)


def test_own_accumulator_sets_the_leftover(solver):
    solver.set_leftover(1 / 240)
    solver.start_simulation(2)
    solver.complete_simulation()
    assert (solver.time.completed_steps, solver.time.alpha) == (2, approx(0.25))


def test_missed_steps_are_caught_up():
    with tactus.Solver(clock=lambda: 0.0) as solver:
        solver.configure(max_steps_per_frame=2, missed_step_lifetime=1)
        solver.update(0.1)
        assert solver.time.missed_seconds == approx(4 / 60)
        assert solver.catch_up(1) == 4


def test_a_velocity_that_is_read_and_written_back_leaves_gravity_alone(solver):
    solver.configure(sync_mode=tactus.SyncMode.ASYNCHRONOUS, gravity=(0, -10, 0))
    assigned, called = solver.create_body(), solver.create_body()
    for _ in range(60):
        assigned.linear_velocity = (2, assigned.linear_velocity.y, 0)
        called.set_linear_velocity((2, called.linear_velocity.y, 0))
        solver.update(1 / 60)
    solver.complete_simulation()
    assert assigned.linear_velocity == called.linear_velocity == approx((2, -10, 0), abs=1e-3)


def test_a_shift_of_the_origin_moves_everything_while_steps_run(solver):
    solver.configure(sync_mode=tactus.SyncMode.ASYNCHRONOUS, gravity=(0, 0, 0))
    body = solver.create_body(transform=(1, 2, 3), linear_velocity=(60, 0, 0))
    solver.update(1 / 60)
    solver.shift_origin((1000, 0, -3))
    assert body.transform.position == approx((1001, 2, 0))
    solver.complete_simulation()
    assert body.transform.position == approx((1002, 2, 0))
    with pytest.raises(tactus.InvalidArgumentError, match="translation"):
        solver.shift_origin((1e9, 0, 0))


def test_profile_counts_what_is_in_range(solver):
    solver.gravity = (0, -1, 0)
    near, far = solver.create_body(), solver.create_body(transform=(100, 0, 0))
    solver.set_observers([(0, 0, 0)], distance=10)
    solver.update(3 / 60)
    profile = solver.get_profile()
    assert (profile.step_count, profile.awake_body_count, profile.out_of_range_body_count) == (3, 1, 1)
    assert far.activity is Activity.OUT_OF_RANGE and near.linear_velocity == approx(solver.gravity * 0.05)
    solver.set_observers([], distance=0)
    solver.update(1 / 60)
    assert far.activity is Activity.AWAKE


def test_replay_from_a_snapshot_has_the_same_bits(solver, play):
    heap(solver)
    with solver.take_snapshot() as snapshot:
        play(solver, 0.5)
        later = solver.get_state_hash()
        solver.restore_snapshot(snapshot)
        assert solver.get_state_hash() != later and snapshot.nbytes > 60 * tactus.TRANSFORM_DTYPE.itemsize
    play(solver, 0.5)
    assert solver.get_state_hash() == later
    with pytest.raises(tactus.InvalidStateError, match="closed"):
        solver.restore_snapshot(snapshot)


def test_ten_thousand_drawn_poses_come_in_one_call(space, monkeypatch):
    bodies = [
        space.create_body(transform=(i, 0, 0), linear_velocity=(0, i / 1000, 0), angular_velocity=(1, 0, 0))
        for i in range(10_000)
    ]
    space.update(2.5 / 60)
    singles = [body.interpolated_transform for body in bodies]

    calls, batch = [], raw.tactus_get_interpolated_transforms

    def counted(*arguments):
        calls.append(arguments[2])
        return batch(*arguments)

    counted.parameters = batch.parameters
    monkeypatch.setattr(raw, "tactus_get_interpolated_transforms", counted)
    poses = space.get_interpolated_transforms(tactus.ids(bodies))
    assert calls == [10_000] and poses.dtype == tactus.TRANSFORM_DTYPE
    assert np.array_equal(poses["position"], [pose.position for pose in singles])
    assert np.array_equal(poses["rotation"], [pose.rotation for pose in singles])
    assert poses["position"][:, 1] == approx(np.arange(10_000) / 1000 * 1.5 / 60, rel=1e-5)


def test_another_thread_counts_during_a_step():
    # With no forced switches, the counter runs only while this thread has let go of the GIL.
    with tactus.Solver(thread_count=1, enable_sleep=False) as solver:
        heap(solver, 400)
        count, stop, advances = [0], threading.Event(), []

        def counter():
            while not stop.wait(1e-4):
                count[0] += 1

        interval, thread = sys.getswitchinterval(), threading.Thread(target=counter)
        sys.setswitchinterval(1000)
        try:
            thread.start()
            while len(advances) < 200 and max(advances, default=0) < 10:
                before = count[0]
                solver.update(8 / 60)
                advances.append(count[0] - before)
        finally:
            stop.set()
            sys.setswitchinterval(interval)
            thread.join()
    assert max(advances) >= 10


def test_second_thread_reads_during_a_frame_but_cannot_run_one(solver):
    body, seen = solver.create_body(user_data=3), []

    def intrude():
        seen.append(body.user_data)
        with pytest.raises(tactus.BusyError):
            solver.update(1)
        seen.append("refused")

    def hook(solver, step, seconds):
        thread = threading.Thread(target=intrude)
        thread.start()
        thread.join()

    solver.add_hook(HookPhase.BEFORE_STEP, hook)
    solver.update(1 / 60)
    assert seen == [3, "refused"]


@pytest.mark.parametrize("growth", [[1000], [1] * 1000], ids=["once", "all the time"])
def test_list_that_grows_after_it_is_counted_comes_whole(solver, monkeypatch, growth):
    made, get_bodies, spurts = [solver.create_body()], raw.tactus_get_bodies, iter(growth)

    def growing(pointer, array, *rest):
        if array is not None:
            made.extend(solver.create_body() for _ in range(next(spurts, 0)))
        return get_bodies(pointer, array, *rest)

    growing.parameters = get_bodies.parameters
    monkeypatch.setattr(raw, "tactus_get_bodies", growing)
    assert solver.bodies == made and len(made) == 1 + growth[0]


def test_matrices_take_points_into_the_cameras_frame(solver):
    turned = Transform((1e6 + 1, 2, 3), Quat.from_axis_angle((0, 0, 1), math.pi / 2))
    matrices = solver.get_interpolated_matrices([solver.create_body(transform=turned)], origin=(1e6, 0, 0))
    assert matrices[0] @ (1, 0, 0, 1) == approx((1, 3, 3, 1), abs=1e-6)
    assert matrices.transpose(0, 2, 1).flags.c_contiguous


def test_batches_of_poses_go_in_as_they_come_out(solver):
    bodies = [solver.create_body(kind=BodyKind.KINEMATIC) for _ in range(3)]
    solver.move_kinematics(bodies, [Transform((1, 0, 0), (1, 0, 0, 0)), (2, 0, 0), Transform((3, 0, 0))])
    poses = solver.get_transforms(bodies)
    poses["position"][:, 1] = 7
    solver.move_kinematics(bodies, poses[::-1])
    assert bodies[2].transform == Transform((1, 7, 0), (1, 0, 0, 0))
    bodies[2].teleport(poses[1])
    assert bodies[2].transform == Transform((2, 7, 0))
    solver.move_kinematics([], [])
    assert solver.get_transforms([]).shape == (0,) and solver.get_interpolated_matrices([]).shape == (0, 4, 4)


def test_only_moved_bodies_are_polled(solver, floor, play):
    falling = solver.create_body()
    assert set(solver.poll_moved_bodies()) == {floor.id, falling.id}
    play(solver, 0.2)
    solver.poll_moved_bodies()
    play(solver, 0.1)
    assert [tactus.Body(solver, id) for id in solver.poll_moved_bodies()] == [falling]


def test_rays_go_in_a_batch(solver, floor):
    hits = solver.cast_rays([(0, 1, 0), (5, 3, 0), (0, 9, 0)], [(0, -4, 0)] * 3)
    assert hits["body"].tolist() == [floor.id, floor.id, 0]
    assert hits["fraction"] == approx([0.25, 0.75, 1]) and hits["point"][1] == approx((5, 0, 0))


def test_debug_lines_are_a_cubes_edges(solver, cube):
    assert len(solver.get_debug_lines()) == 0
    solver.create_body(cube, transform=(10, 0, 0))
    lines = solver.get_debug_lines(DebugDraw.SHAPES, origin=(10, 0, 0))
    assert np.linalg.norm(lines["end"] - lines["start"], axis=1) == approx([1] * 12)
    assert (abs(lines["start"]) == 0.5).all()
