"""What tactus.h declares, with the types that ctypes has for it."""

import ctypes
import itertools
from pathlib import Path

import header

from tactus import raw

ROOT = Path(__file__).resolve().parents[2]
HEADER = header.parse((ROOT / "include/tactus.h").read_text(encoding="utf-8"))
STRUCTS = {struct.name: struct for struct in HEADER.structs}
CALLBACKS = {each.result.name: each for each in HEADER.types if isinstance(each, header.Function)}
# Every export that can fail.
FUNCTIONS = {each.result.name: each.parameters for each in HEADER.functions if each.result.type == "TactusStatus"}
# For each function that writes a struct of the caller's size: that output, and the size that follows it.
SIZED_OUTPUTS = {
    name: (output, size)
    for name, parameters in FUNCTIONS.items()
    for output, size in itertools.pairwise(parameters)
    if output.type in STRUCTS and size.name.endswith("size")
}


def ctype(name):
    if name.startswith("Tactus"):
        return getattr(raw, name)
    return getattr(ctypes, "c_" + {"void": "uint8", "size_t": "size_t"}.get(name, name.removesuffix("_t")))


def is_handle(variable):
    return variable.type in HEADER.opaque and variable.pointers == 1


def is_output(variable):
    return variable.pointers > 0 and not variable.is_const and variable.type != "void" and not is_handle(variable)


def is_def(name):
    return name in STRUCTS and STRUCTS[name].fields[0].name == "size"


def initialiser(name):
    """The function that fills a definition."""
    return next(getattr(raw, f) for f in FUNCTIONS if f.endswith("_init") and FUNCTIONS[f][0].type == name)


def last_error():
    return raw.tactus_last_error().decode()


def ok(status):
    assert status == raw.TACTUS_OK, last_error()


def holds(kind, wanted):
    return wanted(kind) or kind in STRUCTS and any(holds(field.type, wanted) for field in STRUCTS[kind].fields)


def taking(wanted):
    """The functions with an input that is or holds a wanted type."""

    def is_input(parameter):
        return (parameter.is_const or not parameter.pointers) and holds(parameter.type, wanted)

    return [name for name, parameters in FUNCTIONS.items() if any(map(is_input, parameters))]
