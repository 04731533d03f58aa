"""Holds the header and the library against record.txt, which lists all that built programs rely on.

tests/bless.sh adds what is new to it. No line may be changed or taken out.
"""

import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest
from declarations import API, CALLBACKS, SIZED_OUTPUTS, STRUCTS, is_def, plain_type
from model import ROOT

from tactus import _library

RECORD = Path(__file__).with_name("record.txt")
LIBRARY = _library._find()
RUST_NUMBERS = dict(float="f32", double="f64", size_t="usize", int32_t="i32", uint32_t="u32", uint64_t="u64")


@pytest.fixture(scope="module")
def layout(tmp_path_factory):
    """The size of each struct and the offset of each "struct.field", as the C compiler has them."""
    numbers = {name: f"sizeof({name})" for name in STRUCTS}
    numbers |= {f"{name}.{f.name}": f"offsetof({name}, {f.name})" for name in STRUCTS for f in STRUCTS[name].fields}
    prints = "".join(f'printf("%zu\\n", {number});\n' for number in numbers.values())
    source, program = f'#include <stdio.h>\n#include "tactus.h"\nint main(void) {{\n{prints}}}\n', "./layout"
    run = {"cwd": tmp_path_factory.mktemp("layout"), "check": True, "text": True}
    subprocess.run(["cc", "-x", "c", "-", "-I", ROOT / "include", "-o", program], input=source, **run)
    return dict(zip(numbers, map(int, subprocess.run(program, capture_output=True, **run).stdout.split()), strict=True))


def type_of(variable):
    length = f"[{variable.length}]" if variable.length else ""
    return "const " * variable.is_const + plain_type(variable.type) + "*" * variable.pointers + length


def signature(function):
    return f"{function.result.name}({', '.join(map(type_of, function.parameters))}) -> {type_of(function.result)}"


def facts(layout):
    yield from (f"constant {c.name} = {c.value}" for c in API.constants if "_VERSION_" not in c.name)
    yield from (f"type {alias.name} = {type_of(alias)}" for alias in API.aliases.values())
    yield from (f"callback {signature(callback)}" for callback in CALLBACKS.values())
    yield from (f"function {signature(function)}" for function in API.functions)
    for name, struct in STRUCTS.items():
        yield f"size {name} {layout[name]}"
        # Padding may be given a meaning.
        fields = (field for field in struct.fields if field.role != "padding")
        yield from (f"field {name}.{f.name} at {layout[f'{name}.{f.name}']}: {type_of(f)}" for f in fields)


def is_outgrown_size(line, layout):
    kind, name, *rest = line.split()
    can_grow = is_def(name) or any(output.type == name for output, _ in SIZED_OUTPUTS.values())
    return kind == "size" and can_grow and int(rest[0]) < layout[name]


@pytest.mark.skipif(sys.maxsize < 2**32, reason="the record has the offsets of 64-bit pointers")
def test_the_abi_has_only_grown(layout):
    recorded, present = RECORD.read_text().splitlines(), list(facts(layout))
    broken = [line for line in recorded if line not in present and not is_outgrown_size(line, layout)]
    assert not broken, "programs built against an earlier header rely on these"
    added = [line for line in present if line not in recorded]
    if "TACTUS_BLESS" in os.environ:
        RECORD.write_text("".join(f"{line}\n" for line in recorded + added))
    else:
        assert not added, "run tests/bless.sh to record these"


@pytest.mark.skipif(platform.system() != "Linux", reason="reads ELF symbols")
def test_the_library_exports_the_header_and_nothing_else():
    table = subprocess.run(["nm", "-D", "--defined-only", LIBRARY], check=True, text=True, capture_output=True).stdout
    assert {line.split()[-1] for line in table.splitlines()} == {each.result.name for each in API.functions}


def test_rust_and_c_give_every_field_the_same_place_and_type(layout, tmp_path):
    lines = ["#![allow(dead_code)] use tactus::ffi::*;"]
    for name, struct in STRUCTS.items():
        lines.append(f"const _: () = assert!(size_of::<{name}>() == {layout[name]});")
        for field in struct.fields:
            offset = layout[f"{name}.{field.name}"]
            lines.append(f"const _: () = assert!(std::mem::offset_of!({name}, {field.name}) == {offset});")
            kind = "*const _" if field.is_const else "*mut _" if field.pointers else field.type
            kind = RUST_NUMBERS.get(kind, kind)
            kind = f"[{kind}; {field.length}]" if field.length else kind
            lines.append(f"const _: fn({name}) = |value| {{ let _: {kind} = value.{field.name}; }};")
    crate = ["--extern", f"tactus={LIBRARY.with_name('libtactus.rlib')}", "-L", LIBRARY.parent / "deps"]
    options = ["--edition=2024", "--crate-type=lib", "--emit=metadata", "--out-dir", tmp_path]
    subprocess.run(["rustc", "-", *crate, *options], input="\n".join(lines), check=True, text=True)
