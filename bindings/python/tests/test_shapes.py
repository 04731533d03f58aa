"""Shapes, and the queries that find them."""

import itertools
import math

import numpy as np
import pytest
from pytest import approx

from tactus import BodyKind, BodyKinds, InvalidIdError, Material, Shape

CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
TRIANGLES = [triangle for a, b, c, d in FACES for triangle in ((a, b, c), (a, c, d))]


@pytest.mark.parametrize(
    "make, volume, top",
    [
        (lambda: Shape.sphere(2), 32 / 3 * math.pi, 2),
        (lambda: Shape.box((1, 2, 3)), 48, 2),
        (lambda: Shape.capsule(half_height=2, radius=1), (4 + 4 / 3) * math.pi, 3),
        (lambda: Shape.cylinder(half_height=2, radius=1), 4 * math.pi, 2),
        (lambda: Shape.hull(CORNERS), 8, 1),
        (lambda: Shape.hull(np.asfortranarray(CORNERS * 2.0)[::-1]).scaled((1, 2, 1)), 128, 4),
    ],
)
def test_solid_has_its_volume_and_height(solver, make, volume, top):
    body = solver.create_body(make())
    assert body.mass == approx(1000 * volume, rel=1e-3)
    assert solver.cast_ray((0, 10, 0), (0, -20, 0)).point.y == approx(top, abs=1e-3)


def test_decomposition_keeps_the_gap_between_two_cubes(solver):
    vertices, indices = np.vstack([CORNERS - (2, 0, 0), CORNERS + (2, 0, 0)]), TRIANGLES + list(np.add(TRIANGLES, 8))
    solver.create_body(Shape.decomposition(vertices, indices, resolution=24))
    assert solver.cast_ray((0, 5, 0), (0, -10, 0)) is None
    assert solver.cast_ray((2, 5, 0), (0, -10, 0)).point.y == approx(1, abs=0.25)


@pytest.mark.parametrize("indices", [TRIANGLES, np.ravel(TRIANGLES).astype(np.uint16)])
def test_mesh_numbers_triangles_as_given(solver, indices):
    solver.create_body(Shape.mesh(CORNERS, indices), kind=BodyKind.STATIC)
    hit = solver.cast_ray((0.5, 3, 0), (0, -4, 0))
    assert hit.fraction == approx(0.5) and set(TRIANGLES[hit.part]) == {2, 7, 6}


def test_height_field_is_indexed_by_z_then_x(solver):
    heights = np.add.outer([0, 1, 2], [0, 10, 20, 30])
    holes = [[False, False, True], [False, False, False]]
    solver.create_body(Shape.height_field(heights, spacing_x=2, holes=holes), kind=BodyKind.STATIC)
    assert solver.cast_ray((3, 50, 1.25), (0, -60, 0)).point.y == approx(15 + 1.25, abs=0.01)
    assert solver.cast_ray((5, 50, 0.5), (0, -60, 0)) is None


@pytest.mark.parametrize(
    "make",
    [
        lambda **paint: Shape.mesh([(0, 0, 0), (9, 0, 0), (0, 0, 9), (9, 0, 9)], [0, 1, 2, 1, 3, 2], **paint),
        lambda **paint: Shape.height_field(np.zeros((2, 2)), spacing_x=9, spacing_z=9, **paint),
    ],
)
def test_triangle_material_sets_the_friction(solver, cube, play, make):
    solver.create_body(make(materials=[Material(0), Material(0.25)], material_indices=[1, 0]), kind=BodyKind.STATIC)
    box = solver.create_body(transform=(2, 0.5, 2))
    box.create_collider(cube, friction=1, report_contacts=True)
    play(solver, 0.1)
    assert {contact.friction for contact in box.contacts} == {math.sqrt(0.25 * 1)}


def test_collider_outlives_its_released_shape(solver):
    with Shape.sphere(1) as shape:
        solver.create_body(shape)
    shape.release()
    assert solver.cast_ray((0, 2, 0), (0, -2, 0)).fraction == approx(0.5)
    with pytest.raises(InvalidIdError):
        solver.create_body(shape)
    assert len(solver.bodies) == 1


def test_queries_find_what_the_filter_allows(solver, floor, cube):
    box = solver.create_body(cube, transform=(0, 2, 0), user_data=9)
    down = (0, 5, 0), (0, -10, 0)
    hit = solver.cast_ray(*down)
    assert (hit.body, hit.collider, hit.user_data, hit.normal) == (box, box.colliders[0], 9, (0, 1, 0))
    assert [hit.fraction for hit in solver.cast_ray_all(*down)] == approx([0.25, 0.5])
    assert solver.cast_ray(*down, ignored_bodies=[box]).body == floor
    assert solver.cast_ray_any(*down, body_kinds=BodyKinds.STATIC).body == floor
    assert solver.cast_ray_any(*down, mask=2) is None and solver.cast_ray_all(*down, mask=2) == []


def test_shapes_and_points_find_their_neighbours(solver, floor, cube):
    ball = Shape.sphere(1)
    assert solver.cast_shape(ball, (0, 5, 0), (0, -10, 0)).fraction == approx(0.4, abs=1e-3)
    assert [overlap.body for overlap in solver.overlap_shape(ball, (0, 0.9, 0))] == [floor]
    assert solver.overlap_shape(ball, (0, 1.1, 0)) == []
    closest = solver.find_closest_point((3, 2, 1), max_distance=5)
    assert closest.distance == approx(2) and closest.point == approx((3, 0, 1), abs=1e-5)
    assert solver.find_closest_point((3, 2, 1), max_distance=1) is None
