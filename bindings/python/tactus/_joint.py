"""Joints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import raw
from ._calls import call
from ._enums import JointAxis
from ._handle import Member
from ._records import JointAxisDef, JointDef, JointState
from ._values import QuatLike
from .options import JointAxisOptions, JointOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Joint(Member):
    """Each of the axes that its kind has takes limits, a motor and a spring."""

    __slots__ = ()

    def destroy(self) -> None:
        """Removes it, and wakes its bodies."""
        self._call(raw.tactus_destroy_joint)

    @property
    def settings(self) -> JointDef:
        """The present settings, apart from those of its axes."""
        return self._get(JointDef, raw.tactus_get_joint_def)

    def configure(self, **changes: Unpack[JointOptions]) -> None:
        """Changes the named settings. `is_enabled=True` mends a broken joint."""
        self._configure(raw.tactus_get_joint_def, raw.tactus_set_joint_def, JointOptions, changes)

    @property
    def state(self) -> JointState:
        """Its position, velocity and reaction."""
        return self._get(JointState, raw.tactus_get_joint_state)

    def get_axis_settings(self, axis: JointAxis) -> JointAxisDef:
        """Gives an axis's limits, motor and spring."""
        return self._get(JointAxisDef, raw.tactus_get_joint_axis_def, axis)

    def configure_axis(self, axis: JointAxis, **changes: Unpack[JointAxisOptions]) -> None:
        """Changes the named settings of an axis."""
        self._configure(raw.tactus_get_joint_axis_def, raw.tactus_set_joint_axis_def, JointAxisOptions, changes, axis)

    def free_axis(self, axis: JointAxis) -> None:
        """Takes away an axis's limits, motor and spring."""
        self._call(raw.tactus_set_joint_axis_def, axis, call(raw.tactus_joint_axis_def_init))

    def set_limits(self, axis: JointAxis, lower: float, upper: float) -> None:
        """Keeps an axis from `lower` to `upper`. Equal limits lock it there, and infinite ones free it."""
        self._call(raw.tactus_set_joint_limits, axis, lower, upper)

    def set_motor(self, axis: JointAxis, speed: float, max_force: float) -> None:
        """Drives an axis toward `speed`. A speed of 0 is friction, and a force of 0 is no motor."""
        self._call(raw.tactus_set_joint_motor, axis, speed, max_force)

    def set_spring(self, axis: JointAxis, target: float, hertz: float, damping_ratio: float) -> None:
        """Pulls an axis toward `target`. A locked axis ignores its spring."""
        self._call(raw.tactus_set_joint_spring, axis, target, hertz, damping_ratio)

    def set_target_rotation(self, rotation: QuatLike) -> None:
        """Aims the springs of the angular axes so that frame b comes to have `rotation` in frame a."""
        self._call(raw.tactus_set_joint_target_rotation, rotation)
