"""Writes the package's generated modules from tactus.h. Run it after any change to the header."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import meanings
from header import Constant, Function, Header, Struct, Variable, parse

PACKAGE = Path(__file__).resolve().parents[1] / "tactus"
HEADER = PACKAGE.parents[2] / "include/tactus.h"
NOTICE = "# Generated from tactus.h. Do not edit; run bindings/python/tools/generate.py."

Lines = Iterator[str]


def ctype(variable: Variable, header: Header) -> str:
    name, pointers = variable.type, variable.pointers
    if pointers and (name in ("void", "char") or name in header.opaque):
        name, pointers = "ctypes.c_char_p" if name == "char" else "ctypes.c_void_p", pointers - 1
    elif name == "void":
        name = "None"
    elif not name.startswith("Tactus"):
        name = "ctypes.c_" + (name if name == "size_t" else name.removesuffix("_t"))
    name = "ctypes.POINTER(" * pointers + name + ")" * pointers
    return f"{name} * {variable.length}" if variable.length else name


def raw_type(declared: Struct | Function, header: Header) -> Lines:
    if isinstance(declared, Struct):
        yield f"class {declared.name}(ctypes.Structure):\n    _fields_ = ["
        yield from (f'        ("{field.name}", {ctype(field, header)}),' for field in declared.fields)
        yield "    ]"
    else:
        yield f"{declared.result.name} = ctypes.CFUNCTYPE("
        yield from (f"    {ctype(each, header)}," for each in [declared.result, *declared.parameters])
        yield ")"


def raw(header: Header) -> Lines:
    yield '"""The C API as it stands, on ctypes. It checks nothing that the library does not, and raises nothing."""\n'
    yield "import ctypes\n\nfrom ._library import declare as _declare\n"
    yield from (f"{constant.name} = {constant.value}" for constant in header.constants)
    yield ""
    yield from (f"{alias.name} = {ctype(alias, header)}" for alias in header.aliases)
    for declared in header.types:
        yield "\n"
        yield from raw_type(declared, header)
    yield "\n"
    for function in header.functions:
        yield f'{function.result.name} = _declare(\n    "{function.result.name}",'
        yield f"    {ctype(function.result, header)},"
        yield from (f'    ("{each.name}", {ctype(each, header)}),' for each in function.parameters)
        yield ")"


def enum_prefix(name: str) -> str | None:
    return next((prefix for prefix in meanings.ENUMS if name.startswith(f"TACTUS_{prefix}_")), None)


def python_name(c_name: str) -> str:
    if prefix := enum_prefix(c_name):
        return f"{meanings.ENUMS[prefix][0]}.{c_name.removeprefix(f'TACTUS_{prefix}_')}".removesuffix(".*")
    return re.sub("^(tactus_|Tactus)", "", c_name)


def docstring(text: str) -> Lines:
    text = re.sub(r"(TACTUS_|tactus_|Tactus)[\w*]+", lambda name: python_name(name[0]), text)
    lines = textwrap.wrap(f'"""{text}', 116, initial_indent="    ", subsequent_indent="    ")
    if text:
        yield "\n".join(lines) + ('"""' if len(lines) == 1 else '\n    """')


def enums(header: Header) -> Lines:
    members: dict[str, list[Constant]] = {prefix: [] for prefix in meanings.ENUMS}
    for constant in header.constants:
        if prefix := enum_prefix(constant.name):
            members[prefix].append(constant)
        elif not constant.name.removeprefix("TACTUS_").startswith(meanings.NOT_ENUMS):
            raise ValueError(f"{constant.name} belongs to no enum in meanings.py")
    yield '"""The enums and flags."""\n\nfrom enum import IntEnum, IntFlag'
    for prefix, (name, base, doc) in meanings.ENUMS.items():
        yield f'\n\nclass {name}({base}):\n    """{doc}"""\n'
        for constant in members[prefix]:
            yield f"    {constant.name.removeprefix(f'TACTUS_{prefix}_')} = {constant.value}"
            yield from docstring(constant.doc)


def plain_fields(struct: Struct, header: Header) -> list[Variable]:
    """Leaves out what only C needs, and the callbacks and most arrays, which are named parameters."""
    callbacks = [each.result.name for each in header.types if isinstance(each, Function)]
    return [
        field
        for field in struct.fields
        if field.name in meanings.ARRAY_FIELDS
        or not (field.pointers or field.type in ("size_t", *callbacks) or re.fullmatch(r"size|padding.*", field.name))
    ]


def annotations(field: Variable) -> tuple[str, str]:
    """Gives the field's Python type, as read and as written."""
    if field.name in meanings.ARRAY_FIELDS:
        return meanings.ARRAY_FIELDS[field.name], meanings.ARRAY_FIELDS[field.name]
    if field.type in meanings.TYPES:
        return meanings.TYPES[field.type]
    if not re.fullmatch(r"u?int\d+_t", field.type):
        raise ValueError(f"{field.type} has no Python type in meanings.py")
    named = re.search(r"TACTUS_\w+\*", field.doc)
    name = meanings.ENUM_FIELDS.get(field.name) or (python_name(named[0]) if named else "int")
    if meanings.BOOLEAN_FIELD.fullmatch(field.name):
        name = "bool"
    return name, name


def with_imports(doc: str, imports: str, body: list[str]) -> Lines:
    """Puts the package's own imports behind TYPE_CHECKING, since the modules that they name import this one."""
    used = set(re.findall(r"\w+", " ".join(re.findall(r"^    \w+: (.*)", "\n".join(body), re.MULTILINE))))
    modules = {
        "_arrays": ["IdsLike"],
        "_body": ["Body"],
        "_collider": ["Collider"],
        "_enums": [name for name, _, _ in meanings.ENUMS.values()],
        "_joint": ["Joint"],
        "_shape": ["Shape"],
        "_values": ["Quat", "QuatLike", "Transform", "TransformLike", "Vec3", "Vec3Like"],
    }
    yield f'"""{doc}"""\n\nfrom __future__ import annotations\n\n{imports}\n\nif TYPE_CHECKING:'
    for module, names in modules.items():
        if names := sorted(used.intersection(names)):
            yield f"    from .{module} import {', '.join(names)}"
    yield from body


def records(header: Header) -> Lines:
    structs = {python_name(struct.name): struct for struct in header.structs}
    body = []
    for name in meanings.RECORDS:
        body += [f"\n\n@dataclass(frozen=True, slots=True)\nclass {name}:"]
        body += [*docstring(structs[name].doc or f"The fields of the C API's `{name}`."), ""]
        for field in plain_fields(structs[name], header):
            annotation, doc = annotations(field)[0], field.doc
            if name in meanings.ALWAYS_FILLED and annotation.endswith(" | None"):
                annotation, doc = annotation.removesuffix(" | None"), ""
            body += [f"    {field.name}: {annotation}", *docstring(doc)]
    imports = "from dataclasses import dataclass\nfrom typing import TYPE_CHECKING"
    return with_imports("What reads give: copies, which later calls do not change.", imports, body)


def typed_dict(name: str, base: str, doc: str, fields: list[Variable]) -> Lines:
    yield f"\n\nclass {name}({base}, total=False):"
    yield from docstring(doc)
    yield ""
    for field in fields:
        yield f"    {field.name}: {annotations(field)[1]}"
        yield from docstring(field.doc)


def options(header: Header) -> Lines:
    structs = {python_name(struct.name): struct for struct in header.structs}
    body: list[str] = []
    for name, fixed in meanings.OPTIONS.items():
        stem, doc = re.sub("(Def|Filter)$", "", name), structs[name].doc
        fields = [f for f in plain_fields(structs[name], header) if f.name not in meanings.PARAMETERS.get(name, [])]
        if fixed:
            changes = [field for field in fields if field.name not in fixed]
            body += typed_dict(f"{stem}Changes", "TypedDict", "The settings that can change after creation.", changes)
            body += typed_dict(f"{stem}Options", f"{stem}Changes", doc, [f for f in fields if f.name in fixed])
        else:
            body += typed_dict(f"{stem}Options", "TypedDict", doc, fields)
    imports = "from typing import TYPE_CHECKING, TypedDict"
    return with_imports("The keywords that make and configure things, for type checkers and editors.", imports, body)


def generate() -> dict[Path, str]:
    header = parse(HEADER.read_text(encoding="utf-8"))
    modules = {"raw.py": raw, "_enums.py": enums, "_records.py": records, "options.py": options}
    return {PACKAGE / name: "\n".join([NOTICE, *write(header)]) + "\n" for name, write in modules.items()}


if __name__ == "__main__":
    for path, text in generate().items():
        path.write_text(text, encoding="utf-8")
