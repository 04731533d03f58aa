"""Colliders."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import raw
from ._calls import call
from ._convert import fill
from ._handle import Member
from ._records import ColliderDef, VolumeDef
from ._shape import Shape
from ._values import Bounds
from .options import ColliderOptions, VolumeOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._body import Body


class Collider(Member):
    """A shape on a body, with its material and its layers."""

    __slots__ = ()

    def destroy(self) -> None:
        """Takes it off its body. Its contacts and overlaps end."""
        self._call(raw.tactus_destroy_collider)

    @property
    def body(self) -> Body:
        """The body that it is on."""
        return self._solver._body_of(self)

    @property
    def shape(self) -> Shape:
        """A new `Shape` like the one that it was given, even if that has gone."""
        return Shape._own(self._call(raw.tactus_create_shape_from_collider))

    @property
    def bounds(self) -> Bounds:
        """The box round it in the world."""
        return self._get(Bounds, raw.tactus_get_collider_bounds)

    @property
    def settings(self) -> ColliderDef:
        """The present settings. Their `shape` can be used elsewhere only while the `Shape` that was given exists."""
        return self._get(ColliderDef, raw.tactus_get_collider_def)

    @property
    def volume(self) -> VolumeDef | None:
        """What this sensor does to the things in it, if anything."""
        has_volume = self._get(bool, raw.tactus_has_volume)
        return self._get(VolumeDef, raw.tactus_get_volume_def) if has_volume else None

    def configure_volume(self, **changes: Unpack[VolumeOptions]) -> None:
        """Makes this sensor water or a zone, or changes the named settings of its volume."""
        has_volume = self._get(bool, raw.tactus_has_volume)
        settings = self._call(raw.tactus_get_volume_def) if has_volume else call(raw.tactus_volume_def_init)
        self._call(raw.tactus_set_volume_def, fill(settings, VolumeOptions, changes))

    def clear_volume(self) -> None:
        """Takes away its volume, and wakes what was in it."""
        self._call(raw.tactus_clear_volume)

    def configure(self, *, shape: Shape | None = None, **changes: Unpack[ColliderOptions]) -> None:
        """Changes the named settings."""
        settings = self._call(raw.tactus_get_collider_def)
        fill(settings, ColliderOptions, changes, shape=settings.shape if shape is None else shape)
        self._call(raw.tactus_set_collider_def, settings)
