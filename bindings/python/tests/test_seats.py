import pytest

import tactus


def test_a_driver_rides_along_and_gets_out_where_there_is_room(space, cube, play):
    car, driver = space.create_body(cube, linear_velocity=(0, 0, 6)), space.create_character()
    driver.seat(car, (0.2, 0, 0))
    play(space, 1)
    assert tuple(driver.transform.position) == pytest.approx((0.2, 0, 6), abs=1e-4)
    assert (driver.attachment.parent, driver.state.ground_state) == (car, tactus.GroundState.SEATED)
    with pytest.raises(tactus.InvalidStateError, match="is seated"):
        driver.steer((1, 0, 0))
    assert not driver.unseat((0.6, -0.5, 0))
    assert driver.unseat((1, -0.5, 0))
    assert driver.attachment is None
    assert (driver.transform.position.x, driver.state.ground_velocity.z) == pytest.approx((1, 6))
