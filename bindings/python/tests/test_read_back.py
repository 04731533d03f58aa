"""Planes, flat hulls, and shapes that are read back."""

import math

import numpy as np
from pytest import approx

from tactus import NO_MATERIAL, TRIANGLE_DTYPE, BodyKind, Material, Shape, ShapeKind

SQUARE = [(0, 0, 0), (0, 0, 1), (1, 0, 0), (1, 0, 1)]


def test_flat_hull_rests_on_a_plane(solver, play):
    ground = solver.create_body(Shape.plane(), kind=BodyKind.STATIC)
    plate = solver.create_body(Shape.hull(SQUARE), transform=(1e5, 0.1, 0))
    play(solver, 1)
    assert plate.mass == approx(10)
    assert plate.bounds.lower == approx((1e5, 0, 0), abs=1e-3)
    assert ground.colliders[0].bounds.upper == (math.inf, 0, math.inf)


def test_collider_gives_its_shape_after_the_one_that_it_was_given_has_gone(solver):
    with Shape.cylinder(half_height=2, radius=1) as given:
        body = solver.create_body(given)
    info = body.colliders[0].shape.info
    assert (info.kind, info.half_height, info.radius) == (ShapeKind.CYLINDER, 2, 1)
    assert info.volume == approx(4 * math.pi) and info.bounds.upper.y == 2


def test_hull_is_rebuilt_from_its_triangles():
    hull = Shape.hull(np.random.default_rng(1).normal(size=(40, 3)))
    triangles = hull.triangles
    assert triangles.dtype == TRIANGLE_DTYPE and all(triangles["material_index"] == NO_MATERIAL)
    rebuilt = Shape.hull(np.vstack([triangles[corner] for corner in "abc"]))
    assert rebuilt.info.volume == approx(hull.info.volume)


def test_hit_names_the_material_of_its_triangle(solver):
    materials = [Material(0.5), Material(0.25), Material(0.5)]
    mesh = Shape.mesh(SQUARE, [(0, 1, 2), (2, 1, 3)], materials=materials, material_indices=[2, 0])
    solver.create_body(mesh, kind=BodyKind.STATIC)
    assert [solver.cast_ray((x, 1, x), (0, -2, 0)).material_index for x in (0.2, 0.8)] == [2, 0]
    assert mesh.materials == materials and list(mesh.triangles["material_index"]) == [2, 0]
