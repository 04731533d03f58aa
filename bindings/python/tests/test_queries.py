"""Contacts, queries that need no shape, predicates, and what events say."""

import signal

import pytest
from pytest import approx

import tactus
from tactus import BodyKind, EventKind, Shape


@pytest.fixture
def row(space, cube):
    return [space.create_body(cube, transform=(x, 0, 0), user_data=x) for x in (2, 4, 6)]


@pytest.mark.parametrize(
    ("kind", "size"), [("sphere", [0.5]), ("capsule", [0.3, 0.2]), ("box", [(0.2, 0.5, 0.2)]), ("shape", None)]
)
def test_each_kind_of_shape_is_cast_overlapped_and_collided(solver, floor, kind, size):
    cast, overlap, collide = (getattr(solver, f"{verb}_{kind}") for verb in ("cast", "overlap", "collide"))
    size = size or [Shape.cylinder(0.5, 1)]
    assert cast(*size, (0, 1.5, 0), (0, -2, 0)).fraction == approx(0.5, abs=1e-4)
    assert [each.body for each in overlap(*size, (0, 0.4, 0))] == [floor]
    contact = collide(*size, (0, 0.4, 0))[0]
    assert contact.body == floor
    assert (contact.depth, contact.point.y, *contact.normal) == approx((0.1, 0, 0, 1, 0), abs=1e-5)
    assert collide(*size, (0, 0.7, 0)) == []
    assert collide(*size, (0, 0.7, 0), margin=0.3)[0].depth == approx(-0.2, abs=1e-5)


def test_a_predicate_filters_and_may_read(space, row):
    def is_far(candidate):
        return candidate.body.transform.position.x > 3

    assert space.cast_ray((0, 0, 0), (9, 0, 0), predicate=is_far).body == row[1]
    assert space.cast_ray((0, 0, 0), (9, 0, 0), predicate=None).body == row[0]
    assert [each.body for each in space.overlap_sphere(9, (0, 0, 0), predicate=is_far, ignored_bodies=row[2:])] == [
        row[1]
    ]
    hits = space.cast_rays([(0, 0, 0)] * 2, [(9, 0, 0)] * 2, predicate=lambda candidate: candidate.user_data == 6)
    assert hits["body"].tolist() == [row[2].id] * 2


def test_what_a_predicate_raises_comes_from_the_query(space, row):
    asked = []

    def meddle(candidate):
        asked.append(candidate)
        candidate.body.destroy()

    with pytest.raises(tactus.InvalidStateError, match="predicate"):
        space.cast_ray_all((0, 0, 0), (9, 0, 0), predicate=meddle)
    assert len(asked) == 1
    with pytest.raises(KeyboardInterrupt):
        space.cast_ray((0, 0, 0), (9, 0, 0), predicate=lambda _: signal.raise_signal(signal.SIGINT))
    with pytest.raises(TypeError, match="predicate"):
        space.cast_ray((0, 0, 0), (9, 0, 0), predicate=3)
    space.update(1 / 60)
    assert len(space.cast_ray_all((0, 0, 0), (9, 0, 0))) == 3


def test_an_enter_says_where_and_has_the_colliders_user_data(space, cube, play):
    space.create_body(kind=BodyKind.STATIC).create_collider(cube, is_sensor=True, user_data=5)
    space.create_body(transform=(-2, 0.1, 0), linear_velocity=(9, 0, 0)).create_collider(Shape.sphere(0.1), user_data=6)
    play(space, 1)
    enter, leave = space.poll_events()
    assert (enter.kind, leave.collider_user_data_a, leave.collider_user_data_b) == (EventKind.SENSOR_ENTER, 5, 6)
    assert (*enter.point, *enter.normal) == approx((-0.5, 0.1, 0, -1, 0, 0), abs=2e-3)
