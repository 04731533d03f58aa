import numpy as np
import pytest

import tactus


def test_a_batch_takes_one_value_or_an_array_for_each_option(solver, floor, cube, play):
    places = np.array([(2.0 * n, 0.5, 0) for n in range(3)])
    ids = solver.create_bodies(cube, places, mass=[1, 2, 3], user_data=7, colliders={"friction": [0.25, 0.5, 1]})
    bodies = [tactus.Body(solver, each) for each in ids]
    assert [(body.mass, body.user_data) for body in bodies] == [(1, 7), (2, 7), (3, 7)]
    assert [body.colliders[0].settings.friction for body in bodies] == [0.25, 0.5, 1]
    solver.sleep_bodies(ids)
    play(solver, 0.1)
    assert all(body.activity == tactus.Activity.ASLEEP for body in bodies)
    assert (solver.get_transforms(ids)["position"] == places).all()
    solver.destroy_bodies(ids)
    assert solver.bodies == [floor]


def test_a_batch_of_compounds_gives_each_body_its_colliders(space, cube):
    shapes = (tactus.Shape.box((0.5, 0.5, half)) for half in (0.5, 1, 1.5))
    offsets = [(0, 0, 0), (-1, 0, 0), (1, 0, 0)]
    ids = space.create_bodies(
        shapes, [(0, 0, 0), (9, 0, 0)], collider_counts=[1, 2], colliders={"offset": offsets}, linear_velocity=(1, 2, 3)
    )
    single, double = (tactus.Body(space, each) for each in ids)
    assert (single.mass, double.mass) == pytest.approx((1000, 5000))
    assert double.mass_properties.center.x == pytest.approx(0.2)
    assert tuple(double.linear_velocity) == (1, 2, 3)
    assert len(space.create_bodies(cube, [])) == 0


def test_a_bad_element_is_named_and_nothing_is_made(solver, cube):
    with pytest.raises(tactus.InvalidArgumentError, match=r"body_defs\[1\]\.mass"):
        solver.create_bodies(cube, np.zeros((2, 3)), mass=[1, -1])
    with pytest.raises(tactus.InvalidArgumentError, match="`mass` has 3 entries"):
        solver.create_bodies(cube, np.zeros((2, 3)), mass=[1, 1, 1])
    with pytest.raises(TypeError, match="`weight`"):
        solver.create_bodies(cube, np.zeros((2, 3)), weight=[1, 1])
    assert solver.bodies == []


def test_a_crate_falls_through_a_floor_that_it_ignores(solver, floor, cube, play):
    crate = solver.create_body(cube, transform=(0, 0.5, 0))
    crate.ignore_collisions(floor)
    assert floor.are_collisions_ignored(crate)
    play(solver, 1)
    assert crate.transform.position.y == pytest.approx(0.5 - 9.81 / 2, abs=0.1)


def test_a_piece_keeps_the_velocity_of_its_place(space, cube):
    arm = space.create_body(cube, kind=tactus.BodyKind.KINEMATIC, angular_velocity=(0, 0, 3))
    tip = arm.create_collider(cube, offset=(2, 0, 0))
    piece = arm.split([tip])
    assert tip.body == piece and tuple(piece.linear_velocity) == pytest.approx((0, 6, 0))


def test_a_prop_is_fetched_thrown_and_dropped(solver, floor, cube, play):
    hero, prop = solver.create_character(), solver.create_body(cube, transform=(1, 0.5, 0), mass=5)
    prop.grip(hero, hand=(1, 1.2, 0))
    assert prop.grip_settings.holder == hero
    play(solver, 1)
    assert prop.interpolated_transform.position.y == pytest.approx(1.2, abs=1e-3)
    prop.throw((3, 0, 0), spin=(0, 2, 0))
    assert prop.grip_settings is None
    assert (prop.linear_velocity.x, prop.angular_velocity.y) == pytest.approx((3, 2))
    with pytest.raises(tactus.InvalidStateError, match="not gripped"):
        prop.drop()
