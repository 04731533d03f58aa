"""A lift, a character, a weapon and a crate agree in every frame. The host only says where things go."""

import math
import sys

import tactus
from tactus import BodyKind, Shape, SyncMode

DECK, GRIP, BLADE = 0.25, 1.2, 0.02


def drawn(body: tactus.Body) -> tactus.Vec3:
    return body.interpolated_transform.position


def play(mode: SyncMode, fps: int) -> list[float]:
    """Plays six seconds at an uneven frame rate, and gives the worst gaps that a player would see, in metres."""
    with tactus.Solver(sync_mode=mode) as solver:
        lift = solver.create_body(Shape.box((3, DECK, 3)), kind=BodyKind.KINEMATIC)
        crate = solver.create_body(Shape.box((0.4, 0.4, 0.4)), transform=(2, DECK + 0.4, 0))
        hero = solver.create_character(position=(-1.5, DECK, 0))
        weapon = solver.create_body(Shape.box((0.05, BLADE, 0.4)), kind=BodyKind.KINEMATIC)
        weapon.attach(hero, (0, GRIP, 0.8))
        for _ in range(60):
            solver.update(1 / 60)
        crate_height = drawn(crate).y

        time, worst = 0.0, [0.0] * 4
        for frame in range(6 * fps):
            # The character paces to and fro, and the lift goes up and down at up to 3 m/s.
            seconds = (1 + 0.2 * math.sin(frame * 2.4)) / fps
            time += seconds
            hero.move((math.sin(time) * seconds, -seconds, 0))
            lift.move_kinematic((0, 3 * (1 - math.cos(time)), 0))
            solver.update(seconds)

            hit = solver.cast_ray(drawn(weapon) + (0, 1, 0), (0, -2, 0))
            gaps = [
                drawn(hero).y - drawn(lift).y - DECK,
                drawn(weapon).y - drawn(hero).y - GRIP,
                hit.point.y - drawn(weapon).y - BLADE if hit and hit.body == weapon else 1,
                drawn(crate).y - drawn(lift).y - crate_height,
            ]
            worst = [max(old, abs(new)) for old, new in zip(worst, gaps, strict=True)]
        return worst


def main() -> int:
    print(f"{'worst gap in mm':18} {'fps':>4} {'feet':>8} {'weapon':>8} {'ray':>8} {'crate':>8}")
    widest = 0.0
    for mode in SyncMode:
        for fps in 30, 45, 60, 144:
            gaps = play(mode, fps)
            print(f"{mode.name.lower():18} {fps:4}", *(f"{1e3 * gap:8.3f}" for gap in gaps))
            widest = max(widest, *gaps)
    return widest > 1e-3


if __name__ == "__main__":
    sys.exit(main())
