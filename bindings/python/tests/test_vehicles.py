import dataclasses
import math

import numpy as np
import pytest

import tactus
from tactus import WheelDef

MASS, RADIUS = 1200, 0.3
WHEELS = [
    WheelDef(position=(x, -0.3, z), radius=RADIUS, max_steer_angle=0.5 * (z > 0))
    for z in (1.3, -1.3)
    for x in (0.8, -0.8)
]


@pytest.fixture
def chassis(solver, floor):
    return solver.create_body(tactus.Shape.box((0.8, 0.25, 2)), transform=(0, 0.6, 0), mass=MASS)


def test_a_parked_car_has_a_quarter_of_its_weight_on_each_wheel(solver, floor, chassis, play):
    assert chassis.vehicle is None
    car = solver.create_vehicle(chassis, WHEELS)
    assert (chassis.vehicle, car.body, car.wheel_count) == (car, chassis, 4)
    play(solver, 2)
    assert car.state.grounded_wheel_count == 4
    for wheel in map(car.get_wheel_state, range(4)):
        assert wheel.is_grounded and (wheel.ground_body, wheel.ground_collider) == (floor, floor.colliders[0])
        assert wheel.load == pytest.approx(MASS * 9.81 / 4, rel=0.02)
    centres = [(wheel.position.x, RADIUS, wheel.position.z) for wheel in WHEELS]
    assert car.get_wheel_transforms()["position"] == pytest.approx(np.array(centres), abs=0.005)

    car.destroy()
    play(solver, 2)
    assert chassis.vehicle is None and chassis.transform.position.y == pytest.approx(0.25, abs=0.005)
    with pytest.raises(tactus.InvalidIdError):
        car.set_input(throttle=1)


def test_a_car_drives_steers_and_stops(solver, chassis, play):
    car = solver.create_vehicle(chassis, WHEELS)
    car.set_input(throttle=0.5, steering=0.25)
    play(solver, 2)
    state = car.state
    assert (state.throttle, state.brake, state.steering, state.handbrake) == (0.5, 0, 0.25, 0)
    assert state.speed > 2 and chassis.transform.position.x > 0
    assert state.speed == pytest.approx(math.hypot(*chassis.linear_velocity), rel=0.05)
    car.set_input(brake=1)
    play(solver, 3)
    assert car.state.speed == pytest.approx(0, abs=0.01)


def test_the_engine_turns_with_the_wheels_through_the_given_gears(solver, chassis, play):
    car = solver.create_vehicle(chassis, WHEELS, gear_ratios=[3, 2], torque_curve=(1, 1), final_drive=8, is_manual=True)
    for gear, ratio in (2, 2), (3, 1.5):
        car.gear = gear
        car.set_input(throttle=0.5)
        play(solver, 1.5)
        # The reported speed of the engine follows a moment behind.
        car.set_input()
        play(solver, 0.5)
        spin = np.mean([car.get_wheel_state(wheel).spin for wheel in range(4)])
        assert car.gear == gear and car.state.engine_rpm == pytest.approx(spin * ratio * 8 * 30 / math.pi, rel=0.03)
        car.configure(gear_ratios=np.array([3, 2, 1.5]))
    car.gear = -1
    assert car.gear == -1


def test_settings_come_back_and_can_be_changed(solver, chassis):
    car = solver.create_vehicle(chassis, iter(WHEELS), top_speed=30)
    assert [car.get_wheel_settings(wheel) for wheel in range(4)] == WHEELS
    car.configure(has_abs=False, wheels=[dataclasses.replace(wheel, grip=2) for wheel in WHEELS])
    car.configure_wheel(3, has_handbrake=True)
    assert (car.settings.top_speed, car.settings.has_abs, car.settings.body) == (30, False, chassis)
    assert car.get_wheel_settings(3) == dataclasses.replace(WHEELS[3], grip=2, has_handbrake=True)
    assert WheelDef().damping_ratio == 0.5 and WheelDef().has_handbrake is False


def test_mistakes_are_named_and_leave_no_vehicle(solver, chassis):
    with pytest.raises(TypeError, match="raduis"):
        WheelDef(raduis=1)
    with pytest.raises(TypeError, match="WheelDef"):
        solver.create_vehicle(chassis, [(0, 0, 0)])
    for name, wheels, options in [
        ("wheel_count", [], {}),
        (r"wheels\[4\].radius", [*WHEELS, WheelDef(radius=-1)], {}),
        ("gear_ratios", WHEELS, {"gear_ratios": [1, 2]}),
        ("torque_curve", WHEELS, {"torque_curve": [[1, 1]]}),
    ]:
        with pytest.raises(tactus.InvalidArgumentError, match=name):
            solver.create_vehicle(chassis, wheels, **options)
    car = solver.create_vehicle(chassis, WHEELS)
    with pytest.raises(tactus.InvalidStateError, match="is_manual"):
        car.gear = 2
    with pytest.raises(tactus.InvalidArgumentError, match="4 wheels"):
        car.configure(wheels=WHEELS[:2])
    with pytest.raises(tactus.InvalidArgumentError, match="wheel"):
        car.get_wheel_state(-1)
