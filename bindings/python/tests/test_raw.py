"""The generated layer against the header, the C compiler and the library."""

import ctypes
import re
from ctypes import byref, sizeof
from pathlib import Path

import generate
import model
import numpy as np
import pytest

import tactus
from tactus import raw
from tactus._arrays import dtype_of

API = model.load()
FUNCTIONS = {function.result.name for function in API.functions}
CONSTANTS = [constant.name for constant in API.constants]
STRUCTS = {name: [field.name for field in struct.fields] for name, struct in API.structs.items()}
HANDWRITTEN = "".join(
    path.read_text(encoding="utf-8") for path in Path(tactus.__file__).parent.glob("*.py") if path.name != "raw.py"
)


def test_generated_files_are_up_to_date():
    stale = [path.name for path, text in generate.generate().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run tests/bless.sh"


def test_raw_layer_has_every_function():
    assert {name for name in vars(raw) if name.startswith("tactus_")} == FUNCTIONS


def test_package_uses_every_function():
    assert set(re.findall(r"\braw\.(tactus_\w+)", HANDWRITTEN)) == FUNCTIONS


def test_package_has_every_field_and_status():
    # NumPy packs a mesh's arrays, which leaves these two at their defaults.
    needless = {"index_size", "vertex_stride"}
    fields = {f.name for each in API.structs.values() for f in each.fields if f.role not in ("size", "padding")}
    named = set(re.findall(r'(\w+)["=:]', HANDWRITTEN)) | {*tactus.DEBUG_LINE_DTYPE.names, *tactus.TRIANGLE_DTYPE.names}
    assert not fields - needless - named
    assert not [name for name in CONSTANTS if "_ERROR_" in name and f"raw.{name}" not in HANDWRITTEN]


def test_package_exports_every_generated_class():
    for module in tactus._enums, tactus._records:
        classes = {name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__}
        assert classes and classes <= set(tactus.__all__)


def test_version_is_the_headers():
    assert tactus.version() == (raw.TACTUS_VERSION_MAJOR, raw.TACTUS_VERSION_MINOR, raw.TACTUS_VERSION_PATCH)


def test_sizes_offsets_and_constants_are_the_c_compilers(compile_c):
    expected = {name: getattr(raw, name) for name in CONSTANTS}
    for name, fields in STRUCTS.items():
        struct = getattr(raw, name)
        assert [field for field, _ in struct._fields_] == fields
        expected |= {f"sizeof({name})": sizeof(struct), f"_Alignof({name})": ctypes.alignment(struct)}
        for field in fields:
            expected[f"offsetof({name}, {field})"] = getattr(struct, field).offset
            expected[f"sizeof((({name} *)0)->{field})"] = getattr(struct, field).size
    probe = ctypes.CDLL(compile_c(f"#include <tactus.h>\nconst uint64_t facts[] = {{{', '.join(expected)}}};\n"))
    assert dict(zip(expected, (ctypes.c_uint64 * len(expected)).in_dll(probe, "facts"), strict=True)) == expected


def leaves(ctype, path=()):
    """The path to each number in a struct, and its type."""
    if issubclass(ctype, ctypes.Structure):
        for name, each in ctype._fields_:
            yield from leaves(each, (*path, name))
    elif issubclass(ctype, ctypes.Array):
        yield from (((*path, index), ctype._type_) for index in range(ctype._length_))
    elif issubclass(ctype, ctypes._SimpleCData) and ctype is not ctypes.c_void_p:
        yield path, ctype


def test_every_field_filled_in_c_reads_the_same(compile_c):
    source, expected = "#include <tactus.h>\n", {}
    for name in STRUCTS:
        values = []
        for path, ctype in leaves(getattr(raw, name)):
            # A fraction tells a float from an integer, and the top bit a signed integer from an unsigned one.
            is_float = ctype in (ctypes.c_float, ctypes.c_double)
            value = len(expected) + (0.5 if is_float else 1 << 8 * sizeof(ctype) - 1)
            # C wraps that constant as it stores it.
            expected[name, path] = ctype(value).value
            place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
            values.append(f"{place} = {value}{'' if is_float else 'u'}")
        source += f"const {name} filled_{name} = {{{', '.join(values)}}};\n"
    probe = ctypes.CDLL(compile_c(source))
    for (name, path), value in expected.items():
        found = getattr(raw, name).in_dll(probe, f"filled_{name}")
        for step in path:
            found = found[step] if isinstance(step, int) else getattr(found, step)
        assert found == value, (name, path)
    hit = np.frombuffer(raw.TactusHit.in_dll(probe, "filled_TactusHit"), tactus.HIT_DTYPE)[0]
    assert hit["point"].tolist() == [expected["TactusHit", ("point", axis)] for axis in "xyz"]
    assert hit["user_data"] == expected["TactusHit", ("user_data",)]


@pytest.mark.parametrize("name", ["TactusTransform", "TactusHit", "TactusDebugLine", "TactusMatrix", "TactusEvent"])
def test_array_items_are_as_large_as_their_structs(name):
    assert dtype_of(getattr(raw, name)).itemsize == sizeof(getattr(raw, name))


@pytest.mark.parametrize("name", sorted(name for name in FUNCTIONS if name.endswith("_init")))
def test_library_fills_exactly_the_struct(name):
    init = getattr(raw, name)
    struct = init.argtypes[0]._type_
    memory = bytearray(b"\xa5" * (sizeof(struct) + 8))
    filled = struct.from_buffer(memory)
    assert init(filled, sizeof(struct)) == raw.TACTUS_OK
    assert filled.size == sizeof(struct)
    assert b"\xa5" * 4 not in memory[:-8] and memory[-8:] == b"\xa5" * 8


def test_shorter_struct_gets_defaults_or_a_clear_error():
    settings, solver = raw.TactusSolverDef(), ctypes.c_void_p()
    assert raw.tactus_solver_def_init(settings, sizeof(settings)) == raw.TACTUS_OK
    settings.size, settings.max_steps_per_frame, settings.max_events = raw.TactusSolverDef.max_events.offset, 3, 7
    assert raw.tactus_create_solver(settings, byref(solver)) == raw.TACTUS_OK
    assert raw.tactus_get_solver_def(solver, settings, sizeof(settings)) == raw.TACTUS_OK
    assert (settings.max_steps_per_frame, settings.max_events) == (3, 65536)
    assert raw.tactus_destroy_solver(solver) == raw.TACTUS_OK
    settings.size = 0
    assert raw.tactus_create_solver(settings, byref(solver)) == raw.TACTUS_ERROR_INVALID_ARGUMENT
    assert b"size" in raw.tactus_last_error()


def test_body_falls_through_the_raw_layer():
    solver, settings, body, steps = ctypes.c_void_p(), raw.TactusBodyDef(), raw.TactusBodyId(), []
    hook = raw.TactusStepHook(lambda solver, step, seconds, data: steps.append((step, data)))
    velocity = raw.TactusVec3()
    statuses = [
        raw.tactus_create_solver(None, byref(solver)),
        raw.tactus_set_gravity(solver, raw.TactusVec3(0, -4, 0)),
        raw.tactus_body_def_init(byref(settings), sizeof(settings)),
        raw.tactus_create_body(solver, byref(settings), byref(body)),
        raw.tactus_add_hook(solver, raw.TACTUS_HOOK_AFTER_STEP, 0, hook, 42, None),
        *[raw.tactus_update(solver, 1 / 120) for _ in range(120)],
        raw.tactus_get_linear_velocity(solver, body, byref(velocity)),
        raw.tactus_destroy_body(solver, body),
    ]
    assert set(statuses) == {raw.TACTUS_OK}
    assert velocity.y == pytest.approx(-4, rel=1e-4)
    assert steps == [(step, 42) for step in range(1, 61)]
    assert raw.tactus_wake_body(solver, body) == raw.TACTUS_ERROR_INVALID_ID
    assert b"tactus_wake_body" in raw.tactus_last_error()
    assert raw.tactus_destroy_solver(solver) == raw.TACTUS_OK
