"""Calls on many bodies at once. Each is one call of the library, and takes bodies or an array of their ids."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw
from ._arrays import IdsLike, TransformsLike, as_array, as_ids, as_transforms, zeros
from ._core import Core
from ._enums import DebugDraw
from ._values import Vec3Like


class Batches(Core):
    __slots__ = ()

    def _gather(self, item: Any, function: Any, bodies: IdsLike, *inputs: Any) -> NDArray[Any]:
        ids = as_ids(bodies, "bodies")
        results = zeros(item, len(ids))
        self._call(function, ids, len(ids), *inputs, results)
        return results

    def get_transforms(self, bodies: IdsLike) -> NDArray[np.void]:
        """Gives the last completed or written poses, as an array of `TRANSFORM_DTYPE`."""
        return self._gather(raw.TactusTransform, raw.tactus_get_transforms, bodies)

    def get_interpolated_transforms(self, bodies: IdsLike) -> NDArray[np.void]:
        """Gives the poses to draw in this frame, as an array of `TRANSFORM_DTYPE`."""
        return self._gather(raw.TactusTransform, raw.tactus_get_interpolated_transforms, bodies)

    def get_interpolated_matrices(self, bodies: IdsLike, origin: Vec3Like = (0, 0, 0)) -> NDArray[np.float32]:
        """Gives the drawn poses relative to `origin`, with shape (n, 4, 4), for `matrix @ column`.

        In memory each is stored a column at a time, so `.transpose(0, 2, 1)` is the packed array that OpenGL takes.
        """
        columns = self._gather(raw.TactusMatrix, raw.tactus_get_interpolated_matrices, bodies, origin)
        return columns["m"].reshape(-1, 4, 4).transpose(0, 2, 1)

    def poll_moved_bodies(self) -> NDArray[np.uint64]:
        """Takes the ids of the bodies whose drawn pose may have changed since the last call."""
        return self._arrays(raw.tactus_poll_moved_bodies)[0]

    def move_kinematics(self, bodies: IdsLike, transforms: TransformsLike) -> None:
        """Gives kinematic bodies their poses for this frame. If one is refused, none moves."""
        ids = as_ids(bodies, "bodies")
        self._call(raw.tactus_move_kinematics, ids, as_transforms(transforms, len(ids)), len(ids))

    def set_observers(self, positions: ArrayLike, distance: float) -> None:
        """Simulates only what is within `distance` of one of the (n, 3) `positions`. With none, everything."""
        array = as_array(positions, np.float64, (None, 3), "positions")
        self._call(raw.tactus_set_observers, array, len(array), distance)

    def shift_origin(self, translation: Vec3Like) -> None:
        """Adds `translation` to the position of everything, and disturbs nothing."""
        self._call(raw.tactus_shift_origin, translation)

    def get_debug_lines(
        self, flags: DebugDraw = DebugDraw.ALL, *, origin: Vec3Like = (0, 0, 0), max_distance: float = 0
    ) -> NDArray[np.void]:
        """Gives lines relative to `origin`, as an array of `DEBUG_LINE_DTYPE`. A `max_distance` of 0 is no limit."""
        return self._arrays(raw.tactus_get_debug_lines, flags, origin, max_distance)[0]
