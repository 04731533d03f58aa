"""Cloth."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw
from ._arrays import as_array
from ._body import Body
from ._convert import or_zero
from ._enums import Activity
from ._handle import Member
from ._records import ClothDef
from ._values import Vec3, Vec3Like
from .options import ClothChanges

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Cloth(Member):
    """Its vertices are numbered as they were given, and come as arrays of shape (n, 3)."""

    __slots__ = ()

    def destroy(self) -> None:
        """Destroys it and its pins."""
        self._call(raw.tactus_destroy_cloth)

    @property
    def settings(self) -> ClothDef:
        """The present settings."""
        return self._get(ClothDef, raw.tactus_get_cloth_def)

    def configure(self, **changes: Unpack[ClothChanges]) -> None:
        """Changes the named settings."""
        self._configure(raw.tactus_get_cloth_def, raw.tactus_set_cloth_def, ClothChanges, changes)

    @property
    def vertex_count(self) -> int:
        """As given, before any were welded."""
        return int(self._call(raw.tactus_get_cloth_def).vertex_count)

    @property
    def wind(self) -> Vec3:
        """The velocity of the air around it. A change wakes it."""
        return self.settings.wind

    @wind.setter
    def wind(self, wind: Vec3Like) -> None:
        self._call(raw.tactus_set_cloth_wind, wind)

    @property
    def activity(self) -> Activity:
        """Whether it is being simulated."""
        return self._get(Activity, raw.tactus_get_cloth_activity)

    def wake(self) -> None:
        """It also wakes by itself when anything that holds it, is near it or acts on it changes."""
        self._call(raw.tactus_wake_cloth)

    def pin(self, vertex: int, body: Body | None = None, point: Vec3Like | None = None) -> None:
        """Pins a vertex to a body or to the world: where it now is, or at `point` in that one's frame."""
        if point is None:
            self._call(raw.tactus_pin_cloth, vertex, or_zero(body))
        else:
            self._call(raw.tactus_pin_cloth_at, vertex, or_zero(body), point)

    def unpin(self, vertex: int) -> None:
        """Frees a vertex, which keeps its velocity."""
        self._call(raw.tactus_unpin_cloth, vertex)

    @property
    def carrier(self) -> Body | None:
        """The body in whose frame it is drawn. Setting None goes back to whatever has the most pins."""
        return self._get(Body, raw.tactus_get_cloth_carrier)

    @carrier.setter
    def carrier(self, body: Body | None) -> None:
        self._call(raw.tactus_set_cloth_carrier, or_zero(body))

    def skin(self, body: Body, max_distances: ArrayLike, backstops: ArrayLike | None = None) -> None:
        """Makes `body` the carrier, and gives the metres that each vertex may stray from its target, and behind it."""
        reach = as_array(max_distances, np.float32, (None,), "max_distances")
        behind = None if backstops is None else as_array(backstops, np.float32, reach.shape, "backstops")
        self._call(raw.tactus_skin_cloth, body, reach, behind, len(reach))

    def set_targets(self, targets: ArrayLike) -> None:
        """Gives a skinned cloth this frame's animated position of each vertex, in the carrier's frame."""
        array = as_array(targets, np.float32, (None, 3), "targets")
        self._call(raw.tactus_set_cloth_targets, array, len(array))

    def get_vertices(self, origin: Vec3Like = (0, 0, 0)) -> NDArray[np.float32]:
        """Gives the vertices as the last completed step left them, relative to `origin`."""
        return self._solver._arrays(raw.tactus_get_cloth_vertices, self, origin)[0]

    def get_interpolated_vertices(self, origin: Vec3Like = (0, 0, 0)) -> NDArray[np.float32]:
        """Gives the vertices to draw in this frame, relative to `origin`."""
        return self._solver._arrays(raw.tactus_get_interpolated_cloth, self, origin)[0]

    def get_interpolated_vertices_and_normals(
        self, origin: Vec3Like = (0, 0, 0)
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Also gives unit normals, on the side from which triangles wind anticlockwise."""
        vertices, normals = self._solver._arrays(raw.tactus_get_interpolated_cloth_with_normals, self, origin)
        return vertices, normals
