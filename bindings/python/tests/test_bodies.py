import math

import numpy as np
import pytest
from pytest import approx

import tactus
from tactus import Activity, Axes, BodyKind, EventKind, Quat, Shape, Smoothing, Transform, Vec3

G = 9.81


def test_body_falls_as_gravity_says(solver, play):
    body = solver.create_body(transform=(0, 100, 0), linear_velocity=(2, 0, 0))
    light = solver.create_body()
    light.gravity_scale = 0.5
    play(solver, 2)
    assert body.transform.position == approx((4, 100 - G * 2**2 / 2, 0), abs=0.05)
    assert body.linear_velocity == approx((2, -2 * G, 0), rel=1e-4)
    assert light.gravity_scale == 0.5 and light.linear_velocity.y == approx(-G, rel=1e-4)


def test_every_keyword_reads_back_with_its_type(solver):
    options = dict(
        kind=BodyKind.DYNAMIC,
        transform=Transform((1e6 + 0.001, 2, 3), (0, 1, 0, 0)),
        linear_velocity=Vec3(0, 5, 6),
        angular_velocity=Vec3(7, 0, 0),
        is_bullet=True,
        is_enabled=True,
        user_data=2**64 - 1,
        mass=10.0,
        gravity_scale=11.0,
        linear_damping=12.0,
        angular_damping=13.0,
        locked_linear_axes=Axes.X,
        locked_angular_axes=Axes.Y | Axes.Z,
        sleep_speed=0.25,
        wake_impulse=14.0,
        report_sleep=True,
        always_simulate=False,
        smoothing=Smoothing.EXTRAPOLATE,
        outside_rollback=True,
    )
    body = solver.create_body(**options)
    assert body.settings == tactus.BodyDef(**options)
    assert {name: type(getattr(body.settings, name)) for name in options} == {n: type(v) for n, v in options.items()}
    body.configure(wake_impulse=1)
    assert body.settings == tactus.BodyDef(**options | {"wake_impulse": 1})


def test_mass_follows_density_until_it_is_set(solver):
    body = solver.create_body()
    body.create_collider(Shape.box((1, 2, 3)), density=10)
    assert body.mass == approx(480)
    assert body.mass_properties.inertia == approx([480 / 3 * (4 + 9), 480 / 3 * (1 + 9), 480 / 3 * (1 + 4)])
    body.set_mass_properties(mass=2, center=(0, 1, 0))
    body.configure(is_bullet=True)
    assert body.mass_properties == tactus.MassDef(2, Vec3(0, 1, 0), Vec3(1, 1, 1), Vec3())
    body.mass = 0
    assert body.mass == approx(480)


@pytest.mark.parametrize(
    "push, linear, angular",
    [
        (lambda body: body.apply_force((120, 0, 0)), (1, 0, 0), (0, 0, 0)),
        (lambda body: body.apply_force((120, 0, 0), point=(0, 0.01, 0)), (1, 0, 0), (0, 0, -0.005)),
        (lambda body: body.apply_torque((0, 240, 0)), (0, 0, 0), (0, 1, 0)),
        (lambda body: body.apply_impulse((0, 0, 6)), (0, 0, 3), (0, 0, 0)),
        (lambda body: body.apply_impulse((0, 0, 6), point=(0, 2, 0)), (0, 0, 3), (3, 0, 0)),
        (lambda body: body.apply_angular_impulse((8, 0, 0)), (0, 0, 0), (2, 0, 0)),
    ],
)
def test_push_changes_momentum(space, push, linear, angular):
    body = space.create_body()
    body.set_mass_properties(mass=2, inertia=(4, 4, 4))
    push(body)
    space.update(1 / 60)
    assert body.linear_velocity == approx(linear, abs=1e-4)
    assert body.angular_velocity == approx(angular, abs=1e-4)


def test_damping_is_a_rate(space, play):
    body = space.create_body(linear_velocity=(1, 0, 0), angular_velocity=(0, 1, 0))
    body.set_damping(linear=1, angular=2)
    play(space, 1)
    assert (body.linear_velocity.x, body.angular_velocity.y) == approx((math.exp(-1), math.exp(-2)), rel=0.02)


def test_writes_set_only_their_axes(space):
    body = space.create_body()
    body.linear_velocity, body.angular_velocity = (1, 2, 3), np.array([0, 0, 1])
    body.set_linear_velocity((9, 9, 9), Axes.Y)
    body.set_angular_velocity((2, 2, 2), Axes.Z)
    assert body.get_point_velocity((1, 0, 0)) == (1, 9 + 2, 3)
    body.teleport((1, 2, 3))
    body.shift((1, 0, 0))
    body.set_position((7, 7, 7), Axes.Z)
    body.set_rotation(Quat.from_axis_angle((0, 5, 0), math.pi))
    assert body.transform.position == (2, 2, 7)
    assert body.transform.rotation == approx((0, 1, 0, 0))


def test_disabled_and_static_bodies_stay_put(solver, play):
    disabled, fixed = solver.create_body(), solver.create_body()
    disabled.is_enabled, fixed.kind, fixed.user_data = False, BodyKind.STATIC, 7
    play(solver, 0.5)
    assert (disabled.is_enabled, fixed.kind, fixed.user_data) == (False, BodyKind.STATIC, 7)
    assert [(body.activity, body.transform) for body in solver.bodies] == [(Activity.INERT, Transform())] * 2


def test_attachment_follows_its_parent(solver):
    parent, child = (solver.create_body(kind=BodyKind.KINEMATIC) for _ in range(2))
    child.attach(parent, (1, 0, 0))
    parent.move_kinematic(Transform((0, 2, 0), Quat.from_axis_angle((0, 1, 0), math.pi / 2)))
    solver.update_kinematics()
    assert child.attachment == (parent, Transform((1, 0, 0)))
    assert child.transform.position == approx((0, 2, -1), abs=1e-6)
    child.detach()
    assert child.attachment is None


def test_resting_box_bears_its_weight_and_sleeps(solver, floor, cube, play):
    box = solver.create_body(transform=(0, 1.5, 0), mass=3, report_sleep=True, user_data=5)
    collider = box.create_collider(cube, report_contacts=True)
    play(solver, 2)
    events = {event.kind: event for event in solver.poll_events()}
    assert set(events) == {EventKind.CONTACT_BEGIN, EventKind.IMPACT, EventKind.SLEEP} and not solver.poll_events()
    impact = events[EventKind.IMPACT]
    assert impact.speed == approx(math.sqrt(2 * G), rel=0.05)
    assert {impact.body_a, impact.body_b} == {box, floor} and impact.joint is None
    assert (events[EventKind.SLEEP].user_data_a, box.activity) == (5, Activity.ASLEEP)
    assert len(solver.contacts) == 4 and {contact.collider_a for contact in box.contacts} == {collider}
    assert sum(contact.impulse for contact in box.contacts) == approx(3 * G / 60, rel=0.01)
    box.wake()
    assert box.activity is Activity.AWAKE
    box.sleep()
    assert box.activity is Activity.ASLEEP


def test_events_are_all_polled_or_counted(play):
    with tactus.Solver(gravity=(0, 0, 0), max_events=600) as solver:
        for _ in range(1000):
            solver.create_body(report_sleep=True)
        play(solver, 1)
        assert len({event.body_a for event in solver.poll_events()}) == 600
        assert solver.dropped_event_count == 400


def test_collider_changes_and_goes(solver, cube):
    body = solver.create_body(cube)
    [collider] = body.colliders
    assert collider.body == body and collider.settings.shape is cube
    collider.configure(shape=Shape.sphere(1))
    collider.configure(density=3)
    collider.configure(shape=collider.settings.shape)
    assert body.mass == approx(4 * math.pi)
    collider.destroy()
    assert body.colliders == []


def test_character_walks_up_to_a_wall(solver, floor):
    wall = solver.create_body(Shape.box((0.5, 2, 5)), kind=BodyKind.STATIC, transform=(2.5, 2, 0))
    hero = solver.create_character(radius=0.4)
    hero.turn(Quat.from_axis_angle((0, 1, 0), math.pi))
    for _ in range(60):
        hero.move((0.05, -0.05, 0))
        solver.update(1 / 60)
    assert hero.transform.position == approx((2 - 0.4, 0, 0), abs=0.02)
    assert abs(hero.transform.rotation.y) == approx(1)
    assert (hero.state.ground_state, hero.state.ground_body) == (tactus.GroundState.ON_GROUND, floor)
    assert wall in [hit.body for hit in hero.hits] and hero in solver.bodies


def test_a_steered_character_jumps_and_is_shoved(solver, floor):
    hero = solver.create_character()
    solver.update(1 / 60)
    hero.steer((0, 0, 0), jump_speed=5)
    for _ in range(30):
        solver.update(1 / 60)
    assert hero.transform.position.y == approx(2.5 - 9.81 / 8, abs=0.01)
    ram = solver.create_body(
        Shape.sphere(1), transform=(-1.5, 2.2, 0), mass=630, linear_velocity=(10, 0, 0), gravity_scale=0
    )
    for _ in range(4):
        solver.update(1 / 60)
    assert hero.state.pushed_by == ram
    assert hero.state.push_velocity.x == approx(9, abs=0.1)


def test_character_stands_up_only_with_room(solver, floor, cube):
    hero = solver.create_character()
    assert hero.resize(0.3, 1) is True
    solver.create_body(cube, kind=BodyKind.STATIC, transform=(0, 1.7, 0))
    assert hero.resize(0.3, 1.8) is False
    hero.configure_character(step_height=0.25)
    assert (hero.character_settings.height, hero.character_settings.step_height) == (1, 0.25)


def test_vectors_add_as_vectors():
    assert 2 * Vec3(1, 2, 3) - (1, 1, 1) == Vec3(1, 3, 5)
    assert (1, 1, 1) - Vec3(2, 4, 6) / 2 + [0, 0, 1] == (0, -1, -1)
    assert (-Vec3(3, 4, 0)).length == 5
