"""Spoils each argument and field of each function in the header, one at a time."""

import ctypes
import re

import pytest
from calls import ROTATION, changed, store
from declarations import FUNCTIONS, last_error, ok, taking
from mistakes import mistakes, place_of
from world import World, check_same_future

from tactus import raw

# These hold numbers that have no name of their own.
VALUE_TYPES = ("TactusVec3", "TactusPosition", "TactusQuat")


@pytest.fixture(scope="module")
def destroyed_solver():
    world = World()
    world.close()
    return world.objects["solver"]


def name_of(path):
    """A pattern for what a message must name. A count may go by the name of its array."""
    if path[-1].name.endswith("count"):
        return rf"({path[-1].name}|\w+` has \d+ items)"
    if path[-1].name == "size" or path[-1].name.endswith("_size") and len(path) == 1:
        return "size"
    return path[-2].name if len(path) > 1 and path[-2].type in VALUE_TYPES else path[-1].name


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_bad_argument_is_named_and_changes_nothing(name, twins, destroyed_solver):
    world, twin = twins
    call, before, faults = world.call(name), world.readings(), []
    for path, address in call.places():
        for kind, value, statuses in mistakes(name, path, world, twin, destroyed_solver):
            with changed(address, kind, value):
                status = call()
            message = last_error() if status else "accepted"
            is_named = re.match(rf"{name}: .*(?<![a-z_]){name_of(path)}\b", message)
            if status not in statuses or not is_named or any(call.written().values()):
                faults.append(f"{place_of(name, path)} = {value}: status {status}, {message}")
    assert not faults, "\n".join(faults)
    assert world.readings() == before
    # So each refusal was for its one mistake.
    ok(call())
    ok(twin.call(name)())
    check_same_future(name, world, twin)


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if any(p.name == "capacity" for p in FUNCTIONS[name])])
def test_a_list_never_overruns_its_buffer(name, twins):
    whole, short = (world.call(name) for world in twins)
    ok(whole())
    length = whole.outputs["size" if "buffer" in whole.outputs else "count"][0]
    assert length > 0
    short.cells["capacity"][0] = length - 1
    if name == "tactus_poll_events":
        ok(short())
        assert len(short.written()["events"]) == (length - 1) * ctypes.sizeof(raw.TactusEvent)
    else:
        assert short() == raw.TACTUS_ERROR_BUFFER_TOO_SMALL
        assert "`capacity`" in last_error() and not any(short.written().values())


@pytest.mark.parametrize("name", taking(lambda kind: kind == "TactusQuat"))
def test_a_rotation_that_is_slightly_too_long_acts_as_its_unit(name, twins):
    exact, long = (world.call(name) for world in twins)
    for path, address in long.places():
        if path[-1].type == "TactusQuat" and tuple((ctypes.c_float * 4).from_address(address)) == ROTATION:
            store(address, raw.TactusQuat, tuple(1.0625 * part for part in ROTATION))
    ok(exact())
    ok(long())
    check_same_future(name, *twins)
