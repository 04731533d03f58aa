"""How wrong a scene's last state is, so that speed bought with accuracy shows."""

import math
import statistics

from builder import Joint, Scene
from vectors import Quat, Vec, add, compose, dot, inverse, rotate


def joint_errors(scene: Scene, joint: Joint, ends: list[Vec], turns: list[Quat]) -> tuple[float, float]:
    """How far the joint has opened, and by what angle it is past its limits."""
    moves = [compose(turns[body], inverse(scene.turns[body])) for body in joint.bodies]
    anchors = [
        add(ends[body], rotate(move, add(joint.at, scene.starts[body], -1)))
        for body, move in zip(joint.bodies, moves, strict=True)
    ]
    relative = compose(inverse(moves[0]), moves[1])
    swing = math.acos(max(-1, min(1, dot(joint.axis, rotate(relative, joint.axis)))))
    twist = 2 * math.atan2(dot(relative[:3], joint.axis), relative[3])
    off_middle = abs(math.remainder(twist - (joint.lower + joint.upper) / 2, math.tau))
    return math.dist(*anchors), max(0, swing - joint.swing, off_middle - (joint.upper - joint.lower) / 2)


def error(scene: Scene, ends: list[Vec], turns: list[Quat]) -> str:
    if scene.at_rest:
        return f"drift {max(map(math.dist, scene.starts, ends)):.3f} m"
    lost = f"lost {sum(not y > -2 for _, y, _ in ends)}"
    if scene.joints:
        gaps, angles = zip(*(joint_errors(scene, joint, ends, turns) for joint in scene.joints), strict=True)
        return f"{lost}, gap {max(gaps):.3f} m, past limits {statistics.fmean(angles):.3f}/{max(angles):.2f} rad"
    if scene.links:
        starts = scene.starts
        stretch = max(math.dist(ends[a], ends[b]) - math.dist(starts[a], starts[b]) for a, b in scene.links)
        return f"stretch {stretch:.3f} m"
    return lost
