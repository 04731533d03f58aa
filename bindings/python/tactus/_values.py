"""Vectors, rotations and poses, and the plain values that can stand for them."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from ._errors import InvalidArgumentError

Vec3Like: TypeAlias = Sequence[float] | NDArray[Any]
QuatLike: TypeAlias = Sequence[float] | NDArray[Any]


def number(value: Any, name: str) -> float:
    try:
        return ctypes.c_double(value).value
    except TypeError:
        raise TypeError(f"`{name}` must be a number, not {value!r}") from None


def numbers(value: Any, count: int, name: str) -> list[float]:
    if isinstance(value, (str, bytes, Set, Mapping)) or not hasattr(value, "__len__"):
        raise TypeError(f"`{name}` must be a sequence of {count} numbers, not {value!r}")
    if len(value) != count:
        raise InvalidArgumentError(f"`{name}` must have {count} numbers, not {len(value)}")
    return [number(each, name) for each in value]


class Vec3(NamedTuple):
    """A position or a vector. Its operators are a vector's and not a tuple's. Any three numbers do as an input."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: Vec3Like) -> Vec3:  # type: ignore[override]
        x, y, z = numbers(other, 3, "other")
        return Vec3(self.x + x, self.y + y, self.z + z)

    def __radd__(self, other: Vec3Like) -> Vec3:
        return self + other

    def __sub__(self, other: Vec3Like) -> Vec3:
        return self + -Vec3(*numbers(other, 3, "other"))

    def __rsub__(self, other: Vec3Like) -> Vec3:
        return -self + other

    def __mul__(self, factor: float) -> Vec3:  # type: ignore[override]
        factor = number(factor, "factor")
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec3:
        return Vec3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> Vec3:
        return self * -1

    @property
    def length(self) -> float:
        """The Euclidean length."""
        return math.hypot(*self)


class Bounds(NamedTuple):
    """A box along the axes. A side that a plane does not bound is infinite."""

    lower: Vec3
    upper: Vec3


class Quat(NamedTuple):
    """A rotation; the default is none. Any four numbers in this order do as an input."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 1.0

    @classmethod
    def from_axis_angle(cls, axis: Vec3Like, radians: float) -> Quat:
        """The right-handed turn about `axis`, which has any length but 0."""
        direction = Vec3(*numbers(axis, 3, "axis"))
        if not direction.length:
            raise InvalidArgumentError("`axis` has no length")
        x, y, z = direction * (math.sin(radians / 2) / direction.length)
        return cls(x, y, z, math.cos(radians / 2))


@dataclass(frozen=True, slots=True, init=False)
class Transform:
    """A pose. A bare position does as an input, and has no rotation."""

    position: Vec3
    rotation: Quat

    def __init__(self, position: Vec3Like = (0, 0, 0), rotation: QuatLike = (0, 0, 0, 1)) -> None:
        object.__setattr__(self, "position", Vec3(*numbers(position, 3, "position")))
        object.__setattr__(self, "rotation", Quat(*numbers(rotation, 4, "rotation")))


TransformLike: TypeAlias = Transform | Vec3Like
