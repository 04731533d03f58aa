"""What the C API declares, with the types that ctypes has for it."""

import ctypes
import itertools

import model

from tactus import raw

API = model.load()
STRUCTS, CALLBACKS = API.structs, API.callbacks
# Every export that can fail.
FUNCTIONS = {each.result.name: each.parameters for each in API.functions if each.result.type == "TactusStatus"}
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
    return variable.type in API.opaque and variable.pointers == 1


def is_id(kind):
    return kind in API.aliases and API.aliases[kind].type == "uint64_t"


def plain_type(kind):
    """An enum or a flag is its integer, to a program that is already built."""
    return "uint32_t" if kind in API.aliases and API.aliases[kind].type == "uint32_t" else kind


def is_output(variable):
    is_typed = variable.type != "void" or variable.name == "buffer"
    return variable.pointers > 0 and not variable.is_const and is_typed and not is_handle(variable)


def is_def(name):
    return name in STRUCTS and STRUCTS[name].is_def


def initialiser(name):
    """The function that fills a definition."""
    return getattr(raw, API.initialiser(STRUCTS[name]))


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
