"""Writes the Python package's generated modules."""

import re
import textwrap
from collections.abc import Iterator

import python_choices as choices
from model import STATUS, Api, Enum, Function, Struct, Variable, short_name

Lines = Iterator[str]


def ctype(variable: Variable, api: Api) -> str:
    name, pointers = variable.type, variable.pointers
    if pointers and (name in ("void", "char") or name in api.opaque):
        name, pointers = "ctypes.c_char_p" if name == "char" else "ctypes.c_void_p", pointers - 1
    elif name == "void":
        name = "None"
    elif name not in (*api.aliases, *api.structs, *api.callbacks):
        name = "ctypes.c_" + (name if name == "size_t" else name.removesuffix("_t"))
    name = "ctypes.POINTER(" * pointers + name + ")" * pointers
    return f"{name} * {variable.length}" if variable.length else name


def raw_type(declared: Struct | Function, api: Api) -> Lines:
    if isinstance(declared, Struct):
        yield f"class {declared.name}(ctypes.Structure):\n    _fields_ = ["
        yield from (f'        ("{field.name}", {ctype(field, api)}),' for field in declared.fields)
        yield "    ]"
    else:
        yield f"{declared.result.name} = ctypes.CFUNCTYPE("
        yield from (f"    {ctype(each, api)}," for each in [declared.result, *declared.parameters])
        yield ")"


def raw(api: Api) -> Lines:
    yield '"""The C API as it stands, on ctypes. It checks nothing that the library does not, and raises nothing."""\n'
    yield "import ctypes\n\nfrom ._library import declare as _declare\n"
    yield from (f"{constant.name} = {constant.value}" for constant in api.constants)
    yield ""
    yield from (f"{alias.name} = {ctype(alias, api)}" for alias in api.aliases.values())
    for declared in api.types:
        yield "\n"
        yield from raw_type(declared, api)
    yield "\n"
    for function in api.functions:
        yield f'{function.result.name} = _declare(\n    "{function.result.name}",'
        yield f"    {ctype(function.result, api)},"
        yield from (f'    ("{each.name}", {ctype(each, api)}),' for each in function.parameters)
        yield ")"


def python_enums(api: Api) -> list[Enum]:
    """A status is an exception."""
    return [enum for name, enum in sorted(api.enums.items()) if name != STATUS]


def docstring(text: str, api: Api) -> Lines:
    """Says it with Python's names."""
    names = {c.name: f"{short_name(e.name)}.{name}" for e in python_enums(api) for name, c in e.members.items()}
    text = re.sub(r"(?:TACTUS_|tactus_|Tactus)(\w+)", lambda found: names.get(found[0], found[1]), text)
    lines = textwrap.wrap(f'"""{text}', 116, initial_indent="    ", subsequent_indent="    ")
    if text:
        yield "\n".join(lines) + ('"""' if len(lines) == 1 else '\n    """')


def enums(api: Api) -> Lines:
    yield '"""The enums and flags."""\n\nfrom enum import IntEnum, IntFlag'
    for enum in python_enums(api):
        yield f"\n\nclass {short_name(enum.name)}({'IntFlag' if enum.is_bits else 'IntEnum'}):"
        yield from docstring(enum.doc, api)
        yield ""
        for name, constant in enum.members.items():
            yield f"    {name} = {constant.value}"
            yield from docstring(constant.doc, api)


def plain_fields(struct: Struct) -> list[Variable]:
    """Leaves out what only C needs, and what is a named parameter."""
    keywords = choices.ARRAYS | choices.CALLBACKS
    return [field for field in struct.fields if field.role == "value" or field.type in keywords]


def annotations(field: Variable, api: Api) -> tuple[str, str]:
    """Gives the field's Python type, as read and as written."""
    if field.pointers:
        return choices.ARRAYS[field.type], choices.ARRAYS[field.type]
    if field.type in choices.CALLBACKS:
        return choices.CALLBACKS[field.type], choices.CALLBACKS[field.type]
    if field.type in api.enums:
        return short_name(field.type), short_name(field.type)
    return choices.TYPES[field.type]


def with_imports(doc: str, imports: str, body: list[str], annotated: list[str], api: Api) -> Lines:
    """Puts the package's own imports behind TYPE_CHECKING, since the modules that they name import this one."""
    used = {name for annotation in annotated for name in annotation.split(" | ")}
    modules = {
        "_arrays": ["IdsLike"],
        "_body": ["Body"],
        "_collider": ["Collider"],
        "_enums": [short_name(enum.name) for enum in python_enums(api)],
        "_filter": ["Predicate"],
        "_joint": ["Joint"],
        "_shape": ["Shape"],
        "_values": ["Bounds", "Quat", "QuatLike", "Transform", "TransformLike", "Vec3", "Vec3Like"],
    }
    yield f'"""{doc}"""\n\nfrom __future__ import annotations\n\n{imports}\n\nif TYPE_CHECKING:'
    if "Unpack" in used:
        yield "    from typing_extensions import Unpack\n"
    for module, names in modules.items():
        if names := sorted(used.intersection(names)):
            line = f"    from .{module} import {', '.join(names)}"
            listed = "".join(f"        {name},\n" for name in names)
            yield line if len(line) <= 120 else f"    from .{module} import (\n{listed}    )"
    yield from body


def constructor(struct: Struct, api: Api) -> Lines:
    keywords = f"options.{short_name(struct.name).removesuffix('Def')}Options"
    yield f"\n    def __init__(self, **fields: Unpack[{keywords}]) -> None:"
    yield '        """What is left out takes its default."""'
    yield f"        make_record(self, raw.{api.initialiser(struct)}, {keywords}, fields)"


def records(api: Api) -> Lines:
    body, annotated = [], []
    for name in choices.RECORDS:
        struct = api.structs[f"Tactus{name}"]
        flags = "frozen=True, slots=True" + ", init=False" * (name in choices.MADE_BY_HOST)
        body += [f"\n\n@dataclass({flags})\nclass {name}:", *docstring(struct.doc, api), ""]
        for field in plain_fields(struct):
            annotation, doc = annotations(field, api)[0], field.comment
            if name in choices.ALWAYS_FILLED and annotation.endswith(" | None"):
                annotation, doc = annotation.removesuffix(" | None"), ""
            body += [f"    {field.name}: {annotation}", *docstring(doc, api)]
            annotated.append(annotation)
        if name in choices.MADE_BY_HOST:
            body += constructor(struct, api)
    imports = "from dataclasses import dataclass\nfrom typing import TYPE_CHECKING\n\n"
    imports += "from . import options, raw\nfrom ._calls import make_record"
    annotated.append("Unpack")
    return with_imports("What reads give: copies, which later calls do not change.", imports, body, annotated, api)


def typed_dict(name: str, base: str, doc: str, fields: list[Variable], api: Api) -> Lines:
    yield f"\n\nclass {name}({base}, total=False):"
    yield from docstring(doc, api)
    yield ""
    for field in fields:
        yield f"    {field.name}: {annotations(field, api)[1]}"
        yield from docstring(field.comment, api)


def options(api: Api) -> Lines:
    body: list[str] = []
    annotated: list[str] = []
    for name, parameters in choices.OPTIONS.items():
        struct, stem = api.structs[f"Tactus{name}"], name.removesuffix("Def").removesuffix("Filter")
        fields = [field for field in plain_fields(struct) if field.name not in parameters]
        annotated += [annotations(field, api)[1] for field in fields]
        if fixed := [field for field in fields if field.is_fixed]:
            changes, doc = [f for f in fields if not f.is_fixed], "The settings that can change after creation."
            body += typed_dict(f"{stem}Changes", "TypedDict", doc, changes, api)
            body += typed_dict(f"{stem}Options", f"{stem}Changes", struct.doc, fixed, api)
        else:
            body += typed_dict(f"{stem}Options", "TypedDict", struct.doc, fields, api)
    imports = "from typing import TYPE_CHECKING, TypedDict"
    doc = "The keywords that make and configure things, for type checkers and editors."
    return with_imports(doc, imports, body, annotated, api)
