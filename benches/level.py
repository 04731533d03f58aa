"""A level as one triangle mesh: a square of rooms, each with a tiled floor, walls, a landing, stairs and a ramp."""

from itertools import pairwise, product

from builder import STATIC, Scene
from vectors import ZERO, Vec

ROOM, WALL_HEIGHT, WALL_WIDTH = 8, 3.0, 0.2
STEPS, RISE, TREAD = 6, 0.16, 0.3
LANDING_HEIGHT = STEPS * RISE


class Mesh:
    """Triangles that share their vertices. A face is seen anticlockwise from outside."""

    def __init__(self) -> None:
        self.vertices: dict[Vec, int] = {}
        self.indices: list[int] = []

    def face(self, corners: list[Vec]) -> None:
        """A polygon whose first corner sees all the others."""
        first, *rest = (self.vertices.setdefault(corner, len(self.vertices)) for corner in corners)
        for second, third in pairwise(rest):
            self.indices += [first, second, third]

    def prism(self, outline: list[tuple[float, float]], near: float, far: float) -> None:
        """A solid along z with no underside. Its outline in x and y runs anticlockwise, from floor to floor."""
        self.face([(x, y, far) for x, y in outline])
        self.face([(x, y, near) for x, y in outline[:1] + outline[:0:-1]])
        for (x, y), (next_x, next_y) in pairwise(outline):
            self.face([(x, y, near), (next_x, next_y, near), (next_x, next_y, far), (x, y, far)])

    def block(self, x: float, z: float, width: float, depth: float, height: float) -> None:
        self.prism([(x + width, 0), (x + width, height), (x, height), (x, 0)], z, z + depth)


def furnish(mesh: Mesh, x: float, z: float) -> None:
    """Stairs and a ramp that climb side by side along x to a landing, in the room whose corner is at x and z."""
    top = x + 4.8
    stairs = [(top, 0.0), (top, LANDING_HEIGHT)]
    for step in range(STEPS):
        edge = top - (step + 1) * TREAD
        stairs += [(edge, (STEPS - step) * RISE), (edge, (STEPS - step - 1) * RISE)]
    mesh.prism(stairs, z + 2.4, z + 3.9)
    mesh.prism([(top, 0), (top, LANDING_HEIGHT), (top - 2.6, 0)], z + 4.1, z + 5.6)
    mesh.block(top, z + 2.4, 1.2, 3.2, LANDING_HEIGHT)


def add_level(scene: Scene, rooms: int) -> None:
    """Adds `rooms` by `rooms` rooms, from the origin along x and z. Each inner wall has a doorway."""
    mesh = Mesh()
    for x, z in product(range(rooms * ROOM), repeat=2):
        mesh.face([(x, 0, z), (x, 0, z + 1), (x + 1, 0, z + 1), (x + 1, 0, z)])
    for line, room in product(range(rooms + 1), range(rooms)):
        across = line * ROOM - WALL_WIDTH / 2
        for start, length in [(0.0, 8.0)] if line in (0, rooms) else [(0.0, 3.4), (4.6, 3.4)]:
            mesh.block(across, room * ROOM + start, WALL_WIDTH, length, WALL_HEIGHT)
            mesh.block(room * ROOM + start, across, length, WALL_WIDTH, WALL_HEIGHT)
    for x, z in product(range(rooms), repeat=2):
        furnish(mesh, x * ROOM, z * ROOM)
    points = [coordinate for vertex in mesh.vertices for coordinate in vertex]
    scene.body(STATIC, scene.shape("mesh", len(mesh.vertices), len(mesh.indices) // 3, *points, *mesh.indices), ZERO)
