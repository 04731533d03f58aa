"""Vehicles."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw
from ._arrays import as_array
from ._body import Body
from ._calls import call
from ._convert import assign, fill
from ._handle import Member
from ._records import VehicleDef, VehicleState, WheelDef, WheelState
from .options import VehicleOptions, WheelOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _wheel_struct(wheel: WheelDef) -> Any:
    if not isinstance(wheel, WheelDef):
        raise TypeError(f"`wheels` must hold WheelDef objects, not {wheel!r}")
    fields = {field.name: getattr(wheel, field.name) for field in dataclasses.fields(wheel)}
    return assign(call(raw.tactus_wheel_def_init), **fields)


def with_arrays(settings: Any, wheels: Iterable[WheelDef], torque_curve: ArrayLike, gear_ratios: ArrayLike) -> Any:
    structs = [_wheel_struct(wheel) for wheel in wheels]
    curve = as_array(torque_curve, np.float32, (None,), "torque_curve")
    gears = as_array(gear_ratios, np.float32, (None,), "gear_ratios")
    assign(settings, wheels=(raw.TactusWheelDef * len(structs))(*structs), wheel_count=len(structs))
    return assign(settings, torque_curve=curve, torque_curve_count=len(curve), gear_ratios=gears, gear_count=len(gears))


class Vehicle(Member):
    """Wheels, an engine and brakes on an ordinary dynamic body. Its wheels are numbered as they were given."""

    __slots__ = ()

    def destroy(self) -> None:
        """Takes the wheels off. The body stays."""
        self._call(raw.tactus_destroy_vehicle)

    @property
    def body(self) -> Body:
        """The chassis."""
        return Body(self._solver, self._call(raw.tactus_get_vehicle_def).body)

    @property
    def settings(self) -> VehicleDef:
        """The present settings, apart from its wheels, torque curve and gear ratios."""
        return self._get(VehicleDef, raw.tactus_get_vehicle_def)

    def configure(
        self,
        *,
        wheels: Iterable[WheelDef] = (),
        torque_curve: ArrayLike = (),
        gear_ratios: ArrayLike = (),
        **changes: Unpack[VehicleOptions],
    ) -> None:
        """Changes the named settings. The number of wheels cannot change."""
        settings = fill(self._call(raw.tactus_get_vehicle_def), VehicleOptions, changes)
        self._call(raw.tactus_set_vehicle_def, with_arrays(settings, wheels, torque_curve, gear_ratios))

    def set_input(self, throttle: float = 0, brake: float = 0, steering: float = 0, handbrake: float = 0) -> None:
        """Sets all that the driver does, until the next call. The brakes are from 0 to 1, and the others from -1 to 1.

        With an automatic gearbox, a negative `throttle` brakes and then reverses. Positive `steering` is a positive
        turn about the up axis: from +z toward +x.
        """
        self._call(raw.tactus_set_vehicle_input, throttle, brake, steering, handbrake)

    @property
    def state(self) -> VehicleState:
        """Its speed, engine, gear and input."""
        return self._get(VehicleState, raw.tactus_get_vehicle_state)

    @property
    def gear(self) -> int:
        """From 1 for the first; 0 is neutral, and -1 is reverse. It can be set if the vehicle `is_manual`."""
        return self.state.gear

    @gear.setter
    def gear(self, gear: int) -> None:
        self._call(raw.tactus_set_vehicle_gear, gear)

    @property
    def wheel_count(self) -> int:
        """As given."""
        return int(self._call(raw.tactus_get_wheel_transforms, None, 0))

    def get_wheel_settings(self, wheel: int) -> WheelDef:
        """Gives a wheel's present settings."""
        return self._get(WheelDef, raw.tactus_get_wheel_def, wheel)

    def configure_wheel(self, wheel: int, **changes: Unpack[WheelOptions]) -> None:
        """Changes the named settings of a wheel."""
        self._configure(raw.tactus_get_wheel_def, raw.tactus_set_wheel_def, WheelOptions, changes, wheel)

    def get_wheel_state(self, wheel: int) -> WheelState:
        """Gives a wheel's contact, load, slip and spin, for sound and effects."""
        return self._get(WheelState, raw.tactus_get_wheel_state, wheel)

    def get_wheel_transforms(self) -> NDArray[np.void]:
        """Gives where to draw each wheel's centre in this frame, as an array of `TRANSFORM_DTYPE`."""
        return self._solver._arrays(raw.tactus_get_wheel_transforms, self)[0]
