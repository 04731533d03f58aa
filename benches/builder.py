"""Builds a scene, and writes it and its queries as files. README.md gives the format."""

import math
import random
from pathlib import Path
from typing import NamedTuple

from vectors import UNTURNED, ZERO, Quat, Vec, X, Y, about, compose

STATIC, KINEMATIC, DYNAMIC = 0, 1, 2
# The shapes that are cast, and how many queries there are of each kind, in the order of the file.
PROBES = {"sphere": (0.3,), "capsule": (0.5, 0.3), "box": (0.4, 0.3, 0.25)}
QUERY_COUNTS = {"rays": 200_000} | {f"{name} casts": 20_000 for name in PROBES}


class Joint(NamedTuple):
    """A hinge or a cone joint as it starts, in the world. `lower` and `upper` limit the twist about `axis`."""

    bodies: tuple[int, int]
    at: Vec
    axis: Vec
    swing: float
    lower: float
    upper: float


def scatter(rng: random.Random, region: tuple[Vec, Vec], shortest: float, longest: float) -> list[float]:
    """An origin, and a translation that is between level and straight down."""
    origin = [rng.uniform(low, high) for low, high in zip(*region, strict=True)]
    heading, dip, length = rng.uniform(0, math.tau), rng.random() ** 2 * math.pi / 2, rng.uniform(shortest, longest)
    level = length * math.cos(dip)
    return [*origin, level * math.cos(heading), -length * math.sin(dip), level * math.sin(heading)]


def line(word: str, *numbers: float) -> str:
    return " ".join([word, *(f"{n:.7g}" for n in numbers)])


class Scene:
    def __init__(self, steps: int, sleep: bool = False, at_rest: bool = False, warm_up: int = 1) -> None:
        self.lines = [f"steps {steps}", f"sleep {int(sleep)}"]
        self.shapes = 0
        self.starts: list[Vec] = []
        self.turns: list[Quat] = []
        self.links: list[tuple[int, int]] = []
        self.joints: list[Joint] = []
        # The steps that are left out of the times. The first always is: it pays for set-up that engines divide
        # differently between loading and stepping.
        self.warm_up = warm_up
        # Whether the bodies that are added from now on never sleep.
        self.restless = False
        # Whether every body should stay where it starts.
        self.at_rest = at_rest
        # The corners of the box in which queries start, for a scene that has them, and the shapes that are cast.
        self.query_region: tuple[Vec, Vec] | None = None
        self.probes: list[int] = []

    def write(self, path: Path) -> None:
        path.write_text("\n".join(self.lines) + "\n")

    def add_queries(self, low: Vec, high: Vec) -> None:
        self.query_region = low, high
        self.probes = [self.shape(word, *sizes) for word, sizes in PROBES.items()]

    def write_queries(self, path: Path) -> None:
        """Rays of 5 to 100 m and casts of 2 to 30 m, in no order: sight lines, shots, throws and ground probes."""
        assert self.query_region
        rng = random.Random(11)
        ray_count, *cast_counts = QUERY_COUNTS.values()
        lines = [line("ray", *scatter(rng, self.query_region, 5, 100)) for _ in range(ray_count)]
        # Casts start higher, and so clear of everything, since the engines treat an overlap at the start differently.
        (x, y, z), high = self.query_region
        for probe, count in zip(self.probes, cast_counts, strict=True):
            for _ in range(count):
                turn = compose(about(Y, rng.uniform(0, math.tau)), about(X, rng.uniform(0, math.pi)))
                lines.append(line("cast", probe, *scatter(rng, ((x, y + 0.8, z), high), 2, 30), *turn))
        path.write_text("\n".join(lines) + "\n")

    def record(self, word: str, *numbers: float) -> None:
        self.lines.append(line(word, *numbers))

    def shape(self, word: str, *numbers: float) -> int:
        self.record(word, *numbers)
        self.shapes += 1
        return self.shapes - 1

    def body(
        self,
        kind: int,
        shape: int,
        at: Vec,
        density: float = 1000,
        spin: Vec = ZERO,
        velocity: Vec = ZERO,
        turn: Quat = UNTURNED,
    ) -> int:
        if turn != UNTURNED:
            self.record("turned", *turn)
        if self.restless and kind != STATIC:
            self.record("restless", 1)
        self.turns.append(turn)
        self.record("body", kind, shape, *at, density, *spin, *velocity)
        self.starts.append(at)
        return len(self.starts) - 1

    def link(self, a: int, b: int) -> None:
        """A ball joint halfway between two bodies."""
        self.record("ball", a, b, *((p + q) / 2 for p, q in zip(self.starts[a], self.starts[b], strict=True)))
        self.links.append((a, b))

    def hinge(self, a: int, b: int, at: Vec, axis: Vec, lower: float, upper: float) -> None:
        self.record("hinge", a, b, *at, *axis, lower, upper)
        self.joints.append(Joint((a, b), at, axis, 0, lower, upper))

    def cone(self, a: int, b: int, at: Vec, axis: Vec, swing: float, twist: float) -> None:
        self.record("cone", a, b, *at, *axis, swing, twist)
        self.joints.append(Joint((a, b), at, axis, swing, -twist, twist))

    def shuttle(self, body: int, steps: int) -> None:
        """Reverses a kinematic body's velocity every `steps` steps."""
        self.record("shuttle", body, steps)

    def ground(self, half: float) -> None:
        self.body(STATIC, self.shape("box", half, 1, half), (0, -1, 0))

    def bin(self, half: float, height: float = 30) -> None:
        self.ground(half + 2)
        wall_x = self.shape("box", 1, height, half + 2)
        wall_z = self.shape("box", half + 2, height, 1)
        for side in (-half - 1, half + 1):
            self.body(STATIC, wall_x, (side, height, 0))
            self.body(STATIC, wall_z, (0, height, side))

    def pyramid(self, cube: int, base: int, x: float = 0, z: float = 0) -> None:
        for row in range(base):
            for i in range(base - row):
                self.body(DYNAMIC, cube, (x + i + (row - base) / 2, row + 0.5, z))

    def rain(self, shapes: list[int], side: int, layers: int, gap: float, y: float) -> None:
        rng = random.Random(7)
        for layer in range(layers):
            for i in range(side * side):
                x, z = ((n - (side - 1) / 2) * gap + rng.uniform(-0.1, 0.1) for n in divmod(i, side))
                self.body(DYNAMIC, rng.choice(shapes), (x, y + layer * 1.4, z))

    def rock(self, rng: random.Random, corners: int, radius: float = 0.55) -> int:
        points: list[float] = []
        for _ in range(corners):
            p = [rng.gauss(0, 1) for _ in range(3)]
            points += [radius * c / math.hypot(*p) for c in p]
        return self.shape("hull", corners, *points)

    def hills(self, cells: int) -> None:
        n = cells + 1
        points: list[float] = []
        for i in range(n * n):
            x, z = (c - cells / 2 for c in divmod(i, n))
            points += [x, math.sin(x / 4) * math.cos(z / 5) + (x * x + z * z) / 600, z]
        corners = [r * n + c for r in range(cells) for c in range(cells)]
        faces = [v for a in corners for v in (a, a + 1, a + n, a + 1, a + n + 1, a + n)]
        self.body(STATIC, self.shape("mesh", n * n, 2 * cells * cells, *points, *faces), ZERO)
