"""The limits that docs/guarantees.md states."""

import ctypes

import pytest
from declarations import last_error, ok
from world import at

from tactus import raw

# A call, the values at a limit, and those just past it.
LIMITS = [
    ("teleport_body", {"transform": at(0, -1e9, 0)}, {"transform": at(0, -1.001e9, 0)}),
    ("create_collider", {"offset": at(1e6, 0, 0)}, {"offset": at(1.001e6, 0, 0)}),
    ("set_linear_velocity", {"velocity": (1e5, 0, 0)}, {"velocity": (1.001e5, 0, 0)}),
    ("set_angular_velocity", {"velocity": (1e5, 0, 0)}, {"velocity": (1.001e5, 0, 0)}),
    ("set_gravity", {"gravity": (1e5, 0, 0)}, {"gravity": (1.001e5, 0, 0)}),
    ("apply_force", {"force": (1e18, 0, 0)}, {"force": (1.001e18, 0, 0)}),
    ("set_mass", {"mass": 1e15}, {"mass": 1.001e15}),
    ("set_mass", {"mass": 1e-9}, {"mass": 0.999e-9}),
    ("create_sphere_shape", {"radius": 1e6}, {"radius": 1.001e6}),
    ("create_sphere_shape", {"radius": 1e-4}, {"radius": 0.999e-4}),
    ("set_step_seconds", {"seconds": 10}, {"seconds": 10.001}),
    ("set_step_seconds", {"seconds": 1e-5}, {"seconds": 0.999e-5}),
    ("set_solver_def", {"sub_steps": 256}, {"sub_steps": 257}),
    ("set_observers", {"positions": [(0, 0, 0)] * 65537, "count": 65536}, {"count": 65537}),
]
# The arrays are far shorter than these counts, so reading them before refusing would go out of bounds.
COUNTS = [
    ("start_simulation", "steps", 100_000),
    ("create_ragdoll", "bone_count", 1024),
    ("create_vehicle", "wheel_count", 64),
    ("create_vehicle", "gear_count", 32),
    ("create_vehicle", "torque_curve_count", 256),
    ("create_hull_shape", "point_count", 2**20),
    ("create_mesh_shape", "triangle_count", 2**24),
    ("create_mesh_shape", "vertex_count", 3 * 2**24),
    ("create_mesh_shape_from_def", "triangle_count", 2**24),
    ("create_mesh_shape_from_def", "vertex_count", 3 * 2**24),
    ("create_mesh_shape_from_def", "material_count", 2**16),
    ("create_decomposition_shape", "triangle_count", 2**18),
    ("create_height_field_shape", "column_count", 2**16),
    ("create_cloth", "vertex_count", 2**20),
    ("create_cloth", "triangle_count", 2**22),
    ("get_transforms", "count", 2**28),
]


@pytest.mark.parametrize(("name", "most", "past"), LIMITS, ids=[row[0] for row in LIMITS])
def test_a_value_at_its_limit_is_taken_and_one_past_it_is_refused(name, most, past, twins):
    world = twins[0]
    assert world.call(f"tactus_{name}", **most | past)() in (raw.TACTUS_ERROR_INVALID_ARGUMENT, raw.TACTUS_ERROR_LIMIT)
    world.do(name, **most)
    world.run(2)


@pytest.mark.parametrize(("name", "count", "limit"), COUNTS)
def test_a_count_past_its_limit_is_refused_before_any_item_is_read(name, count, limit, twins):
    assert twins[0].call(f"tactus_{name}", **{count: limit + 1})() == raw.TACTUS_ERROR_LIMIT
    assert str(limit) in last_error()


def test_a_chain_can_be_4096_deep_and_follows_a_dynamic_root(twins):
    world = twins[0]
    solver, tip, up = world.objects["solver"], world.objects["body"], raw.TactusTransform(*at(0, 0.25, 0))
    create = world.call("tactus_create_body", kind=raw.TACTUS_BODY_KINEMATIC)
    for depth in range(1, 4098):
        ok(create())
        link = create.outputs["body"][0]
        status = raw.tactus_attach_body(solver, link, tip, up)
        assert status == (raw.TACTUS_OK if depth <= 4096 else raw.TACTUS_ERROR_LIMIT)
        tip = tip if status else link
    world.do("teleport_body", transform=at(50, 50, 0))
    world.run(2)
    root, end = raw.TactusTransform(), raw.TactusTransform()
    ok(raw.tactus_get_transform(solver, world.objects["body"], ctypes.byref(root)))
    ok(raw.tactus_get_transform(solver, tip, ctypes.byref(end)))
    assert end.position.y - root.position.y == pytest.approx(1024, abs=0.1)
