"""Reads the declarations of tactus.h, which cbindgen writes in a small and regular subset of C."""

import re
from dataclasses import dataclass, field


@dataclass
class Variable:
    """A field or a parameter."""

    name: str
    type: str
    is_const: bool = False
    pointers: int = 0
    length: int | None = None
    doc: str = ""


@dataclass
class Constant:
    name: str
    value: int
    doc: str


@dataclass
class Struct:
    name: str
    fields: list[Variable]
    doc: str


@dataclass
class Function:
    """Its name and return type are those of `result`."""

    result: Variable
    parameters: list[Variable]


@dataclass
class Header:
    constants: list[Constant] = field(default_factory=list)
    opaque: list[str] = field(default_factory=list)
    aliases: list[Variable] = field(default_factory=list)
    # Structs and callbacks can name each other, so they share one order.
    types: list[Struct | Function] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)

    @property
    def structs(self) -> list[Struct]:
        return [each for each in self.types if isinstance(each, Struct)]


COMMENT = r"(?P<doc>(?:^ *//.*\n)*)"
DECLARATION = re.compile(
    COMMENT + r"^(?P<code>#define \w+ \d+|typedef struct \w+ \{\n(?: .*\n)+\} \w+;|(?!extern)\w[^;]*;)", re.MULTILINE
)
FIELD = re.compile(COMMENT + r"^ +(?P<code>\w[^;]*);", re.MULTILINE)


def prose(comment: str) -> str:
    return " ".join(line.strip().removeprefix("//").strip() for line in comment.splitlines())


def variable(code: str, doc: str = "") -> Variable:
    found = re.fullmatch(r"(const )?(?:struct )?(\w+) (\**)(\w+)(?:\[(\d+)\])?", code.strip())
    if not found:
        raise ValueError(f"cannot read the declaration `{code}`")
    const, type_name, stars, name, length = found.groups()
    return Variable(name, type_name, bool(const), len(stars), int(length) if length else None, doc)


def function(result: str, parameters: str) -> Function:
    return Function(variable(result), [variable(each) for each in parameters.split(",") if each != "void"])


def parse(text: str) -> Header:
    header = Header()
    for declaration in DECLARATION.finditer(text):
        code, doc = declaration["code"], prose(declaration["doc"])
        if found := re.fullmatch(r"#define (\w+) (\d+)", code):
            header.constants.append(Constant(found[1], int(found[2]), doc))
        elif found := re.fullmatch(r"typedef struct (\w+) \w+;", code):
            header.opaque.append(found[1])
        elif found := re.match(r"typedef struct (\w+) \{", code):
            fields = [variable(each["code"], prose(each["doc"])) for each in FIELD.finditer(code)]
            header.types.append(Struct(found[1], fields, doc))
        elif found := re.fullmatch(r"typedef (.*)\(\*(\w+)\)\((.*)\);", code, re.DOTALL):
            header.types.append(function(found[1] + found[2], found[3]))
        elif found := re.fullmatch(r"typedef (.*);", code):
            header.aliases.append(variable(found[1]))
        elif found := re.fullmatch(r"(.*)\((.*)\);", code, re.DOTALL):
            header.functions.append(function(found[1], found[2]))
        else:
            raise ValueError(f"cannot read the declaration `{code}`")
    return header
