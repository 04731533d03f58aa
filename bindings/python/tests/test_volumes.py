import pytest

import tactus


def test_a_cube_of_half_the_density_floats_until_its_water_is_cleared(solver, cube, play):
    basin = solver.create_body(kind=tactus.BodyKind.STATIC, transform=(0, -5, 0))
    pool = basin.create_collider(tactus.Shape.box((10, 5, 10)), is_sensor=True)
    assert pool.volume is None
    pool.configure_volume(fluid_density=2000)
    pool.configure_volume(drag=0.5)
    assert (pool.volume.fluid_density, pool.volume.drag) == (2000, 0.5)

    crate = solver.create_body(cube, transform=(0, 1, 0))
    play(solver, 10)
    assert crate.immersion.fluid == pool
    assert crate.immersion.submerged_fraction == pytest.approx(0.5, abs=0.005)
    with pytest.raises(tactus.InvalidStateError, match="sensor"):
        crate.colliders[0].configure_volume(fluid_density=1)

    pool.clear_volume()
    play(solver, 1)
    assert crate.transform.position.y == pytest.approx(-9.81 / 2, abs=0.2)


def test_an_explosion_strikes_what_its_filter_takes(space, cube, play):
    taken, spared = (space.create_body(cube, transform=(x, 0, 0)) for x in (10, -10))
    hits = space.explosion_hits((0, 0, 0), radius=20, inner_radius=20)
    assert [(hit.body, round(hit.area, 2)) for hit in hits] == [(taken, 1), (spared, 1)]
    space.explode((0, 0, 0), radius=20, inner_radius=20, only={"ignored_bodies": [spared]})
    play(space, 0.1)
    assert taken.linear_velocity.x == pytest.approx(1, abs=0.01)
    assert spared.linear_velocity.x == 0
