"""A solver with one of everything, and the good call of each export on it."""

import fnmatch
import re

from calls import ROTATION, Call
from declarations import FUNCTIONS, is_handle, is_output, ok

from tactus import raw

# Which object an id names, by the function and the variable; else the one named after the id's type.
ROLES = [
    ("tactus_unseat_character", "character", "passenger"),
    ("*", "character", "character"),
    ("*", "child", "attachment"),
    ("*", "parent", "platform"),
    ("*", "holder", "platform"),
    ("tactus_drop_body", "body", "prop"),
    ("tactus_throw_body", "body", "prop"),
    ("tactus_move_kinematic*", "*", "platform"),
    ("*", "body_a", "platform"),
    ("*", "body_b", "door"),
    ("tactus_get_shape_materials", "shape", "terrain"),
    ("*_volume*", "collider", "water"),
    ("tactus_get_body_joints", "body", "door"),
    ("tactus_get_body_vehicle", "body", "chassis"),
]
ON_GROUND = {"transform": ((9, 0, 0), (0, 0, 0, 1)), "centre": (9, 0, 0)}
# Where the usual values of `calls` do not suit.
VALUES = {
    "tactus_create_joint_between": {"kind": raw.TACTUS_JOINT_DISTANCE, "point_b": (0, 1, 0)},
    "tactus_create_joint_with_axes": {"y_axis": (0, 1, 0)},
    "*_joint*": {"kind": raw.TACTUS_JOINT_SIX_AXIS},
    "tactus_cast_ray*": {"translation": (0, -9, 0)},
    "tactus_overlap_*": ON_GROUND,
    "tactus_collide_*": ON_GROUND,
    "tactus_set_*_axes": {"axes": raw.TACTUS_AXIS_ALL},
    "tactus_create_height_field_shape": {"material_indices": [0, 0]},
    "tactus_*explo*": {"position": (9, 2, 0)},
    "tactus_unseat_character": {"offset": ((0, 22, 0), ROTATION)},
    "tactus_start_simulation": {"steps": 1},
    "tactus_create_bodies": {"body_count": 1, "collider_count": 1, "collider_counts": [1]},
    "tactus_destroy_bodies": {"count": 1, "length": 1},
    "tactus_split_body": {"count": 1, "length": 1},
    "*_vehicle*": {"is_manual": 1},
    "*_solver*": {"sync_mode": raw.TACTUS_SYNC_MODE_ASYNCHRONOUS, "thread_count": 1, "report_all_contacts": 1},
}
KINDS = {
    "TactusBodyId": "body",
    "TactusColliderId": "collider",
    "TactusShapeId": "shape",
    "TactusJointId": "joint",
    "TactusRagdollId": "ragdoll",
    "TactusVehicleId": "vehicle",
    "TactusClothId": "cloth",
    "TactusHookId": "hook",
    "TactusSolver": "solver",
    "TactusSnapshot": "snapshot",
}
# Each of these gives something else every time.
UNREPEATABLE = ("tactus_get_profile", "tactus_create_shape_from_collider")
READERS = [
    name
    for name, parameters in FUNCTIONS.items()
    if parameters[0].type == "TactusSolver" and parameters[0].is_const and name not in UNREPEATABLE
]


def at(x, y, z):
    return (x, y, z), (0, 0, 0, 1)


class World:
    def __init__(self):
        self.objects, self.stale = {}, {}
        self.add("solver", "create_solver")
        self.add("shape", "create_box_shape")
        self.add("terrain", "create_height_field_shape")
        self.add("platform", "create_body", kind=raw.TACTUS_BODY_KINEMATIC, transform=at(0, 0, 0))
        self.add_ordinary("ground", kind=raw.TACTUS_BODY_STATIC, transform=at(9, -0.5, 0))
        self.add_ordinary("door", transform=at(0, 1, 0))
        self.add_ordinary("attachment", kind=raw.TACTUS_BODY_KINEMATIC, transform=at(-5, 0, 0))
        self.do("attach_body", offset=at(-5, 0, 0))
        self.add("character", "create_character", position=(-9, 0, 0))
        self.add_ordinary("step", kind=raw.TACTUS_BODY_STATIC, transform=at(-9, -1, 0))
        self.add("passenger", "create_character")
        self.do("seat_character", character=self.objects["passenger"], body=self.objects["step"], offset=at(0, 20, 0))
        self.add_ordinary("prop", transform=at(0, 9, 0))
        self.do("grip_body", body=self.objects["prop"], hand=at(0, 9, 0), max_force=1e5)
        self.add_ordinary("road", kind=raw.TACTUS_BODY_STATIC, transform=at(0, -0.5, -9))
        self.add_ordinary("chassis", transform=at(0, 0.85, -9))
        self.add("water", "create_collider", body=self.objects["ground"], offset=at(0, 0.5, 0), is_sensor=1)
        self.do("set_volume_def", fluid_density=1000)
        self.add_each_kind()
        for kind in ("snapshot", "hook", "cloth", "vehicle", "ragdoll", "joint", "collider", "body"):
            self.do({"hook": "remove_hook"}.get(kind, f"destroy_{kind}"))
        self.do("release_shape")
        self.stale = dict(self.objects)
        self.do("start_simulation")
        self.add("shape", "create_box_shape")
        self.add_each_kind()
        self.do("skin_cloth", body=self.objects["platform"])
        self.do("move_character", displacement=(0, -1, 0))
        self.run(3)

    def add_ordinary(self, role, **values):
        self.add(role, "create_body", **values)
        self.add("collider", "create_collider", body=self.objects[role], offset=at(0, 0, 0))

    def add_each_kind(self):
        self.add_ordinary("body", transform=at(9, 0.5, 0))
        self.add("joint", "create_joint")
        self.add("ragdoll", "create_ragdoll", transform=at(20, 0, 0))
        self.add("vehicle", "create_vehicle", body=self.objects["chassis"])
        self.add("cloth", "create_cloth", transform=at(0, 0, 9))
        self.add("hook", "add_hook")
        self.add("snapshot", "take_snapshot")

    def call(self, name, **values):
        def find(variable):
            rules = (role for f, v, role in ROLES if fnmatch.fnmatch(name, f) and fnmatch.fnmatch(variable.name, v))
            return self.objects[KINDS[variable.type] if is_handle(variable) else next(rules, KINDS[variable.type])]

        for pattern, usual in VALUES.items():
            values = usual | values if fnmatch.fnmatch(name, pattern) else values
        if loaded := re.fullmatch("tactus_load_(shape|solver)(_with)?", name):
            values = {"bytes": self.saved(loaded[1])} | values
        return Call(name, find, values)

    def saved(self, kind):
        outputs = self.do(f"save_{kind}").outputs
        return bytes(outputs["buffer"])[: outputs["size"][0]]

    def do(self, name, **values):
        call = self.call(f"tactus_{name}", **values)
        ok(call())
        return call

    def add(self, role, name, **values):
        call = self.do(name, **values)
        self.objects[role] = call.outputs[next(each.name for each in call.parameters if is_output(each))][0]

    def run(self, frames):
        for _ in range(frames):
            ok(raw.tactus_update(self.objects["solver"], 1 / 60))
        self.do("complete_simulation")

    def hash(self):
        return self.do("get_state_hash").outputs["hash"][0]

    def readings(self):
        """What every read gives."""
        return {name: self.do(name.removeprefix("tactus_")).written() for name in READERS}

    def close(self):
        """A test's call may have ended any of these."""
        for name in ("destroy_snapshot", "release_shape", "destroy_solver"):
            self.call(f"tactus_{name}")()
        raw.tactus_release_shape(self.objects["terrain"])


def check_same_future(name, world, twin):
    if name != "tactus_destroy_solver":
        world.run(10)
        twin.run(10)
        assert world.hash() == twin.hash()
