from pytest import approx

from tactus import BodyKind, Combine, EventKind, Shape


def run(solver, seconds):
    for _ in range(round(seconds * 60)):
        solver.update(1 / 60)


def test_a_crate_comes_up_through_a_belt_and_rides_it(solver, cube):
    belt = solver.create_body(kind=BodyKind.STATIC).create_collider(
        Shape.box((20, 0.1, 2)), surface_velocity=(2, 0, 0), one_way_direction=(0, 1, 0), rolling_resistance=0.1
    )
    crate = solver.create_body(cube, transform=(0, -1, 0), linear_velocity=(0, 7, 0))
    run(solver, 3)
    assert crate.linear_velocity == approx((2, 0, 0), abs=0.01)
    belt.configure(friction=0, friction_combine=Combine.MINIMUM, surface_velocity=(0, 0, 0))
    run(solver, 1)
    assert crate.linear_velocity.x == approx(2, abs=0.01)


def test_a_pane_takes_what_it_bears_and_says_so(solver, cube):
    pane = solver.create_body(kind=BodyKind.STATIC).create_collider(Shape.box((0.01, 2, 2)), break_impulse=20)
    crate = solver.create_body(cube, transform=(-1, 0, 0), linear_velocity=(5, 0, 0), mass=10, gravity_scale=0)
    run(solver, 1)
    assert crate.linear_velocity.x == approx(3, abs=0.01)
    (event,) = solver.poll_events()
    assert (event.kind, event.collider_a, event.body_b) == (EventKind.CONTACT_BROKEN, pane, crate)
