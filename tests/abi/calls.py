"""Builds a good call of any export from its declaration, in memory that a test can then spoil."""

import contextlib
import ctypes

from declarations import CALLBACKS, FUNCTIONS, STRUCTS, ctype, initialiser, is_def, is_handle, is_id, is_output, ok

from tactus import raw

# The length of every input array but indices: a tetrahedron's corners, a cloth's vertices, bones, wheels.
COUNT = 4
# The room in every output array.
CAPACITY = 1024
# And in a buffer for a saved file.
FILE_CAPACITY = 1 << 19
UNWRITTEN = 0xAB

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
# Its length stays exact when it is scaled.
ROTATION = (0.5, 0.5, 0.5, 0.5)
BY_TYPE = {
    "float": 0.5,
    "double": 0.01,
    "TactusVec3": (0.5, 0.5, 0.5),
    "TactusPosition": (0, 3, 0),
    "TactusQuat": ROTATION,
    "TactusTransform": ((0, 1, 0), ROTATION),
    "TactusMaterial": (0.5, 0.5),
    "size_t": COUNT,
}
BY_NAME = {
    "capacity": CAPACITY,
    "points": CORNERS,
    "vertices": CORNERS,
    "indices": [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
    "holes": [0],
    "material_indices": [0] * COUNT,
    "column_count": 2,
    "row_count": 2,
    "resolution": 8,
    "height": 1.5,
    "flags": raw.TACTUS_DEBUG_DRAW_ALL,
    "max_distance": 100,
    "gear_ratios": [4, 3, 2, 1],
}
# What `const void *` points at.
ELEMENTS = {"vertices": "TactusVec3", "indices": "uint32_t", "bytes": "uint8_t"}
# Those that would be called do nothing.
CALLBACK_VALUES = {name: ctype(name)(lambda *_: None) for name in ("TactusStepHook", "TactusZoneCallback")}


def element_type(variable):
    return ELEMENTS[variable.name] if variable.type == "void" else variable.type


class Call:
    """`values` overrides arguments and fields by name, and the `length` of arrays. `ids` gives an id or a handle."""

    def __init__(self, name, ids, values):
        self.name, self.parameters, self.ids, self.values = name, FUNCTIONS[name], ids, values
        self.arrays, self.outputs, self.cells = {}, {}, {}
        for parameter, (_, kind) in zip(self.parameters, getattr(raw, name).parameters, strict=True):
            cell = self.cells[parameter.name] = (kind * 1)()
            if is_output(parameter):
                array = ctypes.c_uint8 * FILE_CAPACITY if parameter.name == "buffer" else kind._type_ * CAPACITY
                self.outputs[parameter.name] = array()
                self.point(ctypes.addressof(cell), self.outputs[parameter.name])
            elif parameter.name == "capacity" and "buffer" in self.outputs:
                cell[0] = FILE_CAPACITY
            elif parameter.name == "size" and "bytes" in self.cells:
                cell[0] = len(values["bytes"])
            elif parameter.type == "size_t" and parameter.name.endswith("size"):
                cell[0] = ctypes.sizeof(list(self.outputs.values())[-1]._type_)
            else:
                self.fill(parameter, ctypes.addressof(cell), is_field=False)

    def __call__(self):
        for output in self.outputs.values():
            ctypes.memset(output, UNWRITTEN, ctypes.sizeof(output))
        return getattr(raw, self.name)(*(cell[0] for cell in self.cells.values()))

    def written(self):
        return {name: bytes(output).rstrip(bytes([UNWRITTEN])) for name, output in self.outputs.items()}

    def point(self, address, array):
        self.arrays[ctypes.addressof(array)] = array
        ctypes.c_void_p.from_address(address).value = ctypes.addressof(array)

    def fill(self, variable, address, is_field):
        name, kind = variable.name, variable.type
        value = self.values.get(name, BY_NAME.get(name))
        if is_handle(variable):
            ctypes.c_void_p.from_address(address).value = self.ids(variable)
        elif variable.pointers and not variable.is_const:
            return
        elif variable.pointers:
            self.point(address, self.array(variable, value))
        elif kind in CALLBACKS and kind in CALLBACK_VALUES:
            store(address, ctype(kind), CALLBACK_VALUES[kind])
        elif value is not None:
            store(address, ctype(kind), value)
        elif is_id(kind):
            store(address, ctype(kind), self.ids(variable))
        elif kind in BY_TYPE and (not is_field or name.endswith("_count") or kind in ("TactusTransform", "TactusQuat")):
            store(address, ctype(kind), BY_TYPE[kind])

    def array(self, variable, items):
        kind = element_type(variable)
        if not is_def(kind):
            items = items or [self.ids(variable) if is_id(kind) else BY_TYPE[kind]] * self.values.get("length", COUNT)
            return (ctype(kind) * len(items))(*items)
        defs = (ctype(kind) * (COUNT if variable.name in ("bones", "wheels") else 1))()
        for index, each in enumerate(defs):
            ok(initialiser(kind)(each, ctypes.sizeof(each)))
            for field in STRUCTS[kind].fields:
                self.fill(field, ctypes.addressof(each) + getattr(ctype(kind), field.name).offset, is_field=True)
            if variable.name == "wheels":
                each.position = (index % 2 - 0.5, -0.5, index // 2 - 0.5)
            elif index > 0:
                each.parent, each.transform.position.y = index - 1, 1 + 2 * index
        return defs

    def places(self):
        """Every argument and all that it holds, as (the variables down to it, its address). Of arrays, the last."""
        for parameter in self.parameters:
            yield from self.places_in((parameter,), ctypes.addressof(self.cells[parameter.name]))

    def places_in(self, path, address):
        yield path, address
        variable = path[-1]
        if variable.pointers and variable.is_const and not is_handle(variable):
            array = self.arrays[ctypes.c_void_p.from_address(address).value]
            item = type(variable)(variable.name, element_type(variable), is_fixed=variable.is_fixed)
            last = ctypes.addressof(array) + ctypes.sizeof(array) - ctypes.sizeof(array._type_)
            yield from self.places_in((*path[:-1], item), last)
        elif not variable.pointers and variable.type in STRUCTS:
            for field in STRUCTS[variable.type].fields:
                yield from self.places_in((*path, field), address + getattr(ctype(variable.type), field.name).offset)


def store(address, kind, value):
    (kind * 1).from_address(address)[0] = value


@contextlib.contextmanager
def changed(address, kind, value):
    before = ctypes.string_at(address, ctypes.sizeof(kind))
    store(address, kind, value)
    yield
    ctypes.memmove(address, before, len(before))
