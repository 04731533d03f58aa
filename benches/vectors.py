"""Vectors and quaternions, as tuples. A quaternion's scalar part comes last."""

import math

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]
ZERO: Vec = (0.0, 0.0, 0.0)
X: Vec = (1.0, 0.0, 0.0)
Y: Vec = (0.0, 1.0, 0.0)
Z: Vec = (0.0, 0.0, 1.0)
UNTURNED: Quat = (0.0, 0.0, 0.0, 1.0)


def add(a: Vec, b: Vec, scale: float = 1) -> Vec:
    """a + scale b."""
    return a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def about(axis: Vec, angle: float) -> Quat:
    return (*add(ZERO, axis, math.sin(angle / 2)), math.cos(angle / 2))


def inverse(q: Quat) -> Quat:
    return -q[0], -q[1], -q[2], q[3]


def compose(a: Quat, b: Quat) -> Quat:
    """The rotation b, and then a."""
    return (*add(add(cross(a[:3], b[:3]), b[:3], a[3]), a[:3], b[3]), a[3] * b[3] - dot(a[:3], b[:3]))


def rotate(q: Quat, v: Vec) -> Vec:
    return compose(compose(q, (*v, 0.0)), inverse(q))[:3]
