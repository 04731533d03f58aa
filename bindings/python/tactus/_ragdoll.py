"""Ragdolls, and the bones that they are made from."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from . import raw
from ._arrays import TransformsLike, as_transforms
from ._body import Body
from ._calls import call
from ._convert import fill
from ._enums import RagdollMode
from ._handle import Member
from ._joint import Joint
from ._shape import Shape
from .options import BoneOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Bone:
    """One bone of a skeleton, which any number of ragdolls can be made from."""

    __slots__ = ("_struct",)

    def __init__(self, shape: Shape, *, parent: int | None = None, **options: Unpack[BoneOptions]) -> None:
        """`parent` is the index of an earlier bone, or None for a root."""
        index = raw.TACTUS_NO_BONE if parent is None else parent
        self._struct = fill(call(raw.tactus_bone_def_init), BoneOptions, options, shape=shape, parent=index)


class RagdollDrive(NamedTuple):
    """The spring with which each joint pulls toward the pose."""

    hertz: float
    damping_ratio: float
    max_torque: float


class Ragdoll(Member):
    """Its bodies and joints are ordinary ones, which the host may change, push or destroy."""

    __slots__ = ()

    def destroy(self) -> None:
        """Destroys it with its bodies and joints."""
        self._call(raw.tactus_destroy_ragdoll)

    @property
    def mode(self) -> RagdollMode:
        """A bone that becomes dynamic keeps the velocity that its animation gave it."""
        return self._get(RagdollMode, raw.tactus_get_ragdoll_mode)

    @mode.setter
    def mode(self, mode: RagdollMode) -> None:
        self._call(raw.tactus_set_ragdoll_mode, mode)

    @property
    def drive(self) -> RagdollDrive:
        """What `set_drive` sets."""
        return RagdollDrive(*self._call(raw.tactus_get_ragdoll_drive))

    def set_drive(self, hertz: float, damping_ratio: float, max_torque: float = math.inf) -> None:
        """Sets how a driven or pinned ragdoll pulls toward its pose."""
        self._call(raw.tactus_set_ragdoll_drive, hertz, damping_ratio, max_torque)

    def set_pose(self, transforms: TransformsLike) -> None:
        """Gives the animation's pose for this frame: each bone's transform in the world."""
        array = as_transforms(transforms)
        self._call(raw.tactus_set_ragdoll_pose, array, len(array))

    def teleport(self, transforms: TransformsLike) -> None:
        """Puts every bone at its transform in the world, at rest, in any mode."""
        array = as_transforms(transforms)
        self._call(raw.tactus_teleport_ragdoll, array, len(array))

    @property
    def bodies(self) -> list[Body | None]:
        """Each bone's body, or None for one that was destroyed."""
        return [*self._list(Body, raw.tactus_get_ragdoll_bodies)]

    @property
    def joints(self) -> list[Joint | None]:
        """Each bone's joint to its parent, or None for a root or one that was destroyed."""
        return [*self._list(Joint, raw.tactus_get_ragdoll_joints)]
