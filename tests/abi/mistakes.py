"""The bad values for each kind of argument. A field declares its range, and other exceptions are listed here."""

import ctypes
import fnmatch
import math

from declarations import CALLBACKS, FUNCTIONS, STRUCTS, ctype, is_handle, is_id
from world import KINDS

from tactus import raw

ARGUMENT, ID = {raw.TACTUS_ERROR_INVALID_ARGUMENT}, {raw.TACTUS_ERROR_INVALID_ID}
RANGE = ARGUMENT | {raw.TACTUS_ERROR_LIMIT}

# Each is a list of patterns for "function:argument.field".
ANY_VALUE = "*user_data *:order *.holes tactus_is_body_valid:body tactus_poll_events:capacity".split()
IGNORED = "tactus_create_decomposition_shape:mesh.material* tactus_create_joint_*:def.frame_*".split()
INDICES = ["*.parent"]
MAY_BE_NULL = """
    *:filter *.holes *:has_room *:backstops *:steps_run tactus_create_solver:def tactus_create_collider:collider
    tactus_create_joint*:joint tactus_add_hook:id tactus_get_attachment:offset tactus_create_decomposition_shape:def
    *.clock *.submit_job *.predicate tactus_set_log_callback:callback tactus_set_allocator:*
    tactus_create_bodies:collider_counts tactus_create_bodies:colliders tactus_load_solver*:def
""".split()
MAY_BE_0 = "*.body_a *.body_b tactus_pin_cloth*:body tactus_set_cloth_carrier:body *.ignored_bodies".split()
MAY_BE_STALE = ["*.ignored_bodies"]
MAY_BE_INFINITE = "*:upper *:max_force *:max_torque *:max_distances *:backstops".split()
# "Everything" may be asked for with the greatest number.
MAY_BE_HUGE = ["*:max_distance", "tactus_set_observers:distance"]
MAY_BE_MINUS_INFINITE = ["*:lower"]
MAY_BE_NEGATIVE = """
    *.x *.y *.z *.w *:lower *:upper tactus_set_gravity_scale:scale *:speed *:target *.heights *:throttle *:steering
""".split()
# The declared range is open, and the kind of axis narrows it.
LOWER_LIMITS, UPPER_LIMITS = ["*.*lower"], ["*.*upper"]


def outside(ends, huge):
    """Numbers near and far on each side of a declared range."""
    least, most = ends
    near = [least - max(0.01 * abs(least), 1e-6), most + max(0.01 * abs(most), 1e-6)]
    return [value for value in [*near, -1, -huge, huge, -math.inf, math.inf] if not least <= value <= most]


def numbers(kind, ends, is_in):
    huge = 3e38 if kind == "float" else 1e300
    yield math.nan
    if ends:
        yield from outside(ends, huge)
        if is_in(LOWER_LIMITS + UPPER_LIMITS):
            yield from (-huge, huge, math.inf if is_in(LOWER_LIMITS) else -math.inf)
        return
    if not is_in(MAY_BE_INFINITE):
        yield math.inf
    if not is_in(MAY_BE_INFINITE + MAY_BE_HUGE):
        yield huge
    if not is_in(MAY_BE_MINUS_INFINITE):
        yield from (-math.inf, -huge)
    if not is_in(MAY_BE_NEGATIVE):
        yield -1


def ids(kind, is_in, world, other):
    role = KINDS[kind]
    yield world.objects["shape" if role == "body" else "body"]
    yield 0xDEADBEEFDEADBEEF
    if role != "shape":
        yield other.objects[role]
    if not is_in(MAY_BE_STALE):
        yield world.stale[role]
    if not is_in(MAY_BE_0):
        yield 0


def place_of(function, path):
    return f"{function}:{'.'.join(variable.name for variable in path)}"


def mistakes(function, path, world, other, destroyed_solver):
    """Gives (the type, a bad value, the statuses that it may get). `other` is a second world."""
    place, variable = place_of(function, path), path[-1]

    def is_in(patterns):
        return any(fnmatch.fnmatch(place, pattern) for pattern in patterns)

    kind, name = variable.type, variable.name
    is_field = len(path) > 1 and variable in STRUCTS[path[-2].type].fields
    takes_any = is_field and variable.role == "value" and kind in ("uint32_t", "uint64_t") and not variable.ends
    is_fixed = function.startswith("tactus_set_") and any(each.is_fixed for each in path)
    if takes_any and not is_in(INDICES) or is_fixed or is_in(ANY_VALUE + IGNORED):
        return []
    if is_handle(variable):
        stale = destroyed_solver if kind == "TactusSolver" else world.stale["snapshot"]
        foreign = [other.objects["snapshot"]] if place == "tactus_restore_snapshot:snapshot" else []
        return [(ctypes.c_void_p, value, ARGUMENT | ID) for value in [None, stale, *foreign]]
    if variable.pointers or kind in CALLBACKS:
        return [] if is_in(MAY_BE_NULL) else [(ctypes.c_void_p, None, ARGUMENT)]
    if is_id(kind):
        values, statuses = ids(kind, is_in, world, other), ID
    elif kind in ("float", "double"):
        values, statuses = numbers(kind, variable.ends or is_field and path[-2].ends, is_in), RANGE
    elif kind == "TactusQuat":
        values, statuses = [(0, 0, 0, 0), (0, 0, 0, 2)], ARGUMENT
    elif kind in STRUCTS or name in ("capacity", "bytes"):
        return []
    elif len(path) == 1 and name == "size" and any(each.name == "bytes" for each in FUNCTIONS[function]):
        values, statuses = [0, 3, 40, (1 << 8 * ctypes.sizeof(ctypes.c_size_t)) - 2], RANGE
    elif name.endswith("size"):
        values, statuses = [0, 3, 1 << 20], ARGUMENT
    else:
        # No enum value, flag, index or count is this large.
        values, statuses = [(1 << 8 * ctypes.sizeof(ctype(kind))) - 2], RANGE
        values += [int(value) for value in variable.ends and (variable.ends[0] - 1, variable.ends[1] + 1) if value >= 0]
    return [(ctype(kind), value, statuses) for value in values]
