"""The scenes of what games have in them: ragdolls, props and levels."""

import math
import random
from itertools import product
from typing import NamedTuple

from builder import DYNAMIC, KINEMATIC, STATIC, Scene
from level import LANDING_HEIGHT, ROOM, add_level
from vectors import Quat, Vec, X, Y, Z, about, add, compose, rotate


class Bone(NamedTuple):
    """A capsule of a standing figure, whose pelvis is at 0. It starts at its joint, and hangs if its length is < 0."""

    parent: int | None
    x: float
    y: float
    length: float
    radius: float
    mass: float
    # The range of a hinge about x. At 0 the joint is a ball, with cone and twist limits.
    bend: float = 0


SKELETON = (
    Bone(None, 0, 0, 0.25, 0.11, 12),  # pelvis
    Bone(0, 0, 0.25, 0.35, 0.13, 21),  # chest
    Bone(1, 0, 0.62, 0.26, 0.1, 5),  # head
    Bone(0, 0.1, 0, -0.42, 0.07, 8),  # thigh, shin and foot
    Bone(3, 0.1, -0.42, -0.38, 0.055, 4, 2.4),
    Bone(4, 0.1, -0.8, -0.16, 0.045, 1, -1.2),
    Bone(0, -0.1, 0, -0.42, 0.07, 8),
    Bone(6, -0.1, -0.42, -0.38, 0.055, 4, 2.4),
    Bone(7, -0.1, -0.8, -0.16, 0.045, 1, -1.2),
    Bone(1, 0.24, 0.55, -0.3, 0.05, 2.3),  # arm and forearm
    Bone(9, 0.24, 0.25, -0.35, 0.04, 1.7, -2.4),
    Bone(1, -0.24, 0.55, -0.3, 0.05, 2.3),
    Bone(11, -0.24, 0.25, -0.35, 0.04, 1.7, -2.4),
)


def bone_shapes(scene: Scene) -> list[int]:
    return [scene.shape("capsule", abs(bone.length) / 2 - bone.radius, bone.radius) for bone in SKELETON]


def add_ragdoll(scene: Scene, shapes: list[int], at: Vec, turn: Quat) -> None:
    first = len(scene.starts)
    for bone, shape in zip(SKELETON, shapes, strict=True):
        joint = add(at, rotate(turn, (bone.x, bone.y, 0)))
        volume = math.pi * bone.radius**2 * (abs(bone.length) - 2 / 3 * bone.radius)
        body = scene.body(DYNAMIC, shape, add(joint, rotate(turn, Y), bone.length / 2), bone.mass / volume, turn=turn)
        if bone.parent is None:
            continue
        if bone.bend:
            scene.hinge(first + bone.parent, body, joint, rotate(turn, X), min(bone.bend, 0), max(bone.bend, 0))
        else:
            scene.cone(first + bone.parent, body, joint, rotate(turn, Y), 1.4 if bone.length < 0 else 0.5, 0.5)


def ragdolls() -> Scene:
    """200 limp ragdolls of 13 bones, dropped in a heap. Each layer is turned by a radian from the one below."""
    scene = Scene(300)
    scene.ground(50)
    shapes = bone_shapes(scene)
    for i in range(200):
        layer, place = divmod(i, 21)
        row, column = divmod(place, 7)
        heading = about(Y, layer)
        at = rotate(heading, (0.7 * (column - 3), 0.5 + 0.5 * layer, 2.0 * (row - 1)))
        add_ragdoll(scene, shapes, at, compose(heading, about(X, math.pi / 2)))
    return scene


def prop_kinds(scene: Scene) -> list[tuple[int, float, Quat]]:
    """The shape and density of a plank, a book, a tray, a plate, a coin and a rod, and the turn that lays each flat."""
    flat, on_side = about(Z, 0), about(Z, math.pi / 2)
    return [
        (scene.shape("box", 0.42, 0.015, 0.07), 600, flat),
        (scene.shape("box", 0.12, 0.02, 0.09), 800, flat),
        (scene.shape("box", 0.22, 0.01, 0.16), 900, flat),
        (scene.shape("cylinder", 0.01, 0.13), 2000, flat),
        (scene.shape("cylinder", 0.006, 0.04), 8000, flat),
        (scene.shape("capsule", 0.35, 0.015), 2700, on_side),
    ]


def props() -> Scene:
    """1,536 planks, books, trays, plates, coins and rods, dropped on the floors, stairs and ramps of 16 rooms."""
    scene = Scene(300)
    add_level(scene, 4)
    kinds = prop_kinds(scene)
    rng = random.Random(13)
    for room_x, room_z, column, row, layer in product(range(4), range(4), range(4), range(3), range(8)):
        shape, density, lying = rng.choice(kinds)
        x, z = room_x * ROOM + 2.2 + column, room_z * ROOM + 2.2 + 1.1 * row
        at = (x + rng.uniform(-0.06, 0.06), LANDING_HEIGHT + 0.2 + 0.25 * layer, z + rng.uniform(-0.06, 0.06))
        tilt = compose(about(Y, rng.uniform(0, math.tau)), about(Z, rng.uniform(-0.2, 0.2)))
        scene.body(DYNAMIC, shape, at, density, turn=compose(tilt, lying))
    return scene


def add_scenery(scene: Scene, crate: int, barrel: int) -> None:
    """Pillars and benches in each of 36 rooms, and in all but the first row crates and barrels that will sleep."""
    pillar, bench = scene.shape("cylinder", 1.5, 0.2), scene.shape("box", 0.8, 0.25, 0.25)
    for x, z in product(range(0, 6 * ROOM, ROOM), repeat=2):
        for side in (0.5, 7.5):
            scene.body(STATIC, pillar, (x + side, 1.5, z + 7.5))
            scene.body(STATIC, bench, (x + side, 0.25, z + 6), turn=about(Y, math.pi / 2))
        for i in range(3 if z else 0):
            scene.body(DYNAMIC, crate, (x + 1 + 0.7 * i, 0.25, z + 1), 400)
            scene.body(DYNAMIC, crate, (x + 1 + 0.7 * i, 0.75, z + 1), 400, turn=about(Y, 0.2 * i))
            scene.body(DYNAMIC, barrel, (x + 5.5 + 0.7 * i, 0.3, z + 1), 500)


def add_machines(scene: Scene) -> None:
    """A lamp that swings on a chain, a sign that swings on a hinge, and a seesaw."""
    hook, link = scene.shape("box", 0.05, 0.05, 0.05), scene.shape("capsule", 0.1, 0.04)
    above = scene.body(STATIC, hook, (20, 2.9, 1.2))
    for i in range(1, 5):
        shape = link if i < 4 else scene.shape("sphere", 0.12)
        body = scene.body(DYNAMIC, shape, (20 + 0.3 * i, 2.9, 1.2), turn=about(Z, math.pi / 2))
        scene.link(above, body)
        above = body
    post = scene.body(STATIC, hook, (17.5, 2.5, 4))
    sign = scene.body(DYNAMIC, scene.shape("box", 0.4, 0.02, 0.3), (17.5, 2.5, 4.4), 600)
    scene.hinge(post, sign, (17.5, 2.5, 4), X, -0.1, 2.6)
    pivot = scene.body(STATIC, hook, (20, 0.4, 6.8))
    board = scene.body(DYNAMIC, scene.shape("box", 1.5, 0.03, 0.25), (20.1, 0.5, 6.8), 600)
    scene.hinge(pivot, board, (20, 0.5, 6.8), Z, -0.25, 0.25)


def game() -> Scene:
    """51 awake bodies, among 270 sleeping and 151 static ones in a level of 36 rooms."""
    scene = Scene(1260, sleep=True, warm_up=60)
    add_level(scene, 6)
    crate, barrel = scene.shape("box", 0.25, 0.25, 0.25), scene.shape("cylinder", 0.3, 0.22)
    add_scenery(scene, crate, barrel)
    scene.restless = True
    rng = random.Random(17)
    rock = scene.rock(rng, 12, 0.3)
    loose = [crate, barrel, rock, scene.shape("sphere", 0.22), scene.shape("capsule", 0.15, 0.15)]
    loose.append(scene.shape("box", 0.3, 0.03, 0.12))
    # A platform carries eight things to and fro.
    scene.shuttle(scene.body(KINEMATIC, scene.shape("box", 1.5, 0.1, 0.8), (2, 0.4, 1.2), velocity=(1, 0, 0)), 240)
    for i in range(8):
        scene.body(DYNAMIC, loose[i % 3], (0.95 + 0.7 * (i % 4), 0.85, 0.85 + 0.7 * (i // 4)), 500)
    # Twelve things are thrown at the stairs and the ramp.
    for i in range(12):
        at = (9.5 + 0.8 * (i // 4), 1.5, 2.8 + 0.8 * (i % 4))
        scene.body(DYNAMIC, loose[i % 6], at, 500, (0, rng.uniform(-3, 3), 0), (rng.uniform(2, 5), 1, 0))
    # A paddle stirs ten small things in a pen. Each fits between its tips and the walls, so none is crushed.
    small = [scene.shape("box", 0.12, 0.1, 0.14), scene.shape("sphere", 0.18), scene.rock(rng, 12, 0.2)]
    scene.body(KINEMATIC, scene.shape("box", 0.62, 0.2, 0.06), (28, 0.22, 1.25), spin=(0, 1.5, 0))
    for side in (-1.2, 1.2):
        scene.body(STATIC, scene.shape("box", 0.1, 0.5, 1.15), (28 + side, 0.5, 1.25))
    scene.body(STATIC, scene.shape("box", 1.3, 0.5, 0.05), (28, 0.5, 2.35))
    for i in range(10):
        scene.body(DYNAMIC, small[i % 3], (27.7 + 0.6 * (i % 2), 0.7 + 0.5 * (i // 4), 0.95 + 0.6 * (i // 2 % 2)), 500)
    add_machines(scene)
    add_ragdoll(scene, bone_shapes(scene), (36.6, 2.1, 3.1), about(Z, 0.4))
    return scene
