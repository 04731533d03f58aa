"""Passes every sized struct as an older or a newer header would have it."""

import ctypes

import pytest
from calls import changed, store
from declarations import FUNCTIONS, SIZED_OUTPUTS, STRUCTS, ctype, initialiser, is_def, last_error, ok, taking
from world import check_same_future

from tactus import raw

SETTERS = [name for name in FUNCTIONS if name.startswith("tactus_set_") and name.endswith("_def")]


def older_sizes(name):
    """The struct's size if it had ended before each of its fields."""
    return [getattr(ctype(name), field.name).offset for field in STRUCTS[name].fields[1:]]


def replace_def(call, parameter, contents, size):
    buffer = ctypes.create_string_buffer(contents, len(contents))
    store(ctypes.addressof(buffer), ctypes.c_uint32, size)
    call.point(ctypes.addressof(call.cells[parameter.name]), buffer)
    return buffer


def defs_of(call):
    return [(each, bytes(call.cells[each.name][0].contents)) for each in call.parameters if is_def(each.type)]


@pytest.mark.parametrize("name", [name for name in taking(is_def) if name not in SETTERS])
def test_a_shorter_definition_gets_defaults_for_what_it_lacks(name, twins):
    short, full = (world.call(name) for world in twins)
    for (parameter, own), (_, twins_own) in zip(defs_of(short), defs_of(full), strict=True):
        defaults = ctype(parameter.type)()
        ok(initialiser(parameter.type)(defaults, len(own)))
        for size in [*older_sizes(parameter.type), len(own)]:
            replace_def(short, parameter, own[:size].ljust(len(own), b"\xff"), size)
            replace_def(full, parameter, twins_own[:size] + bytes(defaults)[size:], len(own))
            assert short() == full(), f"{parameter.name} of {size} bytes"
    check_same_future(name, *twins)


@pytest.mark.parametrize("name", SETTERS)
def test_a_shorter_definition_leaves_the_settings_that_it_lacks(name, twins):
    world, call = twins[0], twins[0].call(name)
    ok(call())
    before = world.readings()
    ((parameter, contents),) = defs_of(call)
    for size in older_sizes(parameter.type):
        replace_def(call, parameter, contents[:size].ljust(len(contents), b"\xff"), size)
        ok(call())
    replace_def(call, parameter, b"\xff" * len(contents), 4)
    ok(call())
    assert world.readings() == before


@pytest.mark.parametrize("name", taking(is_def))
def test_a_longer_definition_must_end_in_zeros(name, twins):
    call = twins[0].call(name)
    for parameter, contents in defs_of(call):
        longer = replace_def(call, parameter, contents + bytes(8), len(contents) + 8)
        with changed(ctypes.addressof(longer) + len(longer) - 1, ctypes.c_uint8, 1):
            assert call() == raw.TACTUS_ERROR_INVALID_ARGUMENT and f"`{parameter.name}`" in last_error().replace(
                "[0]", ""
            )
    ok(call())
    ok(twins[1].call(name)())
    check_same_future(name, *twins)


@pytest.mark.parametrize("name", SIZED_OUTPUTS)
def test_an_output_of_another_size_is_cut_short_or_ends_in_zeros(name, twins):
    world, call, (output, size_parameter) = twins[0], twins[0].call(name), SIZED_OUTPUTS[name]

    def read():
        # Polling takes the events, and a replay brings them back.
        if name == "tactus_poll_events":
            world.do("restore_snapshot")
            world.run(3)
        ok(call())

    read()
    count = call.outputs["count"][0] if "count" in call.outputs else call.cells.get("count", [1])[0]
    whole = [bytes(item) for item in call.outputs[output.name][:count]]
    for size in (8, len(whole[0]) - 8, len(whole[0]) + 8):
        call.cells[size_parameter.name][0] = size
        read()
        written = call.written()[output.name]
        assert count * size - 4 < len(written) <= count * size
        # A definition starts with its own size.
        first = bytes(ctypes.c_uint32(size)) if is_def(output.type) else b""
        expected = b"".join(first + item.ljust(size, b"\0")[len(first) : size] for item in whole)
        assert expected.startswith(written)
