"""Rays, shape casts, overlaps and closest points."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw
from ._arrays import as_array, as_ids, zeros
from ._calls import call
from ._convert import fill
from ._core import Core, T
from ._records import ClosestPoint, Hit, Overlap
from ._shape import Shape
from ._values import TransformLike, Vec3Like
from .options import QueryOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _filter(options: Mapping[str, Any]) -> Any:
    if not options:
        return None
    rest = dict(options)
    ignored = as_ids(rest.pop("ignored_bodies", ()), "ignored_bodies")
    defaults = call(raw.tactus_query_filter_init)
    return fill(defaults, QueryOptions, rest, ignored_bodies=ignored, ignored_body_count=len(ignored))


class Queries(Core):
    """Any number of threads can query at once, also while steps run. By default a query sees all but sensors."""

    __slots__ = ()

    def _find(self, kind: type[T], function: Any, *inputs: Any) -> T | None:
        found = self._call(function, *inputs)
        return self._read(kind, found) if found.body else None

    def cast_ray(self, origin: Vec3Like, translation: Vec3Like, **options: Unpack[QueryOptions]) -> Hit | None:
        """Finds the nearest hit from `origin` to `origin + translation`."""
        return self._find(Hit, raw.tactus_cast_ray, origin, translation, _filter(options))

    def cast_ray_any(self, origin: Vec3Like, translation: Vec3Like, **options: Unpack[QueryOptions]) -> Hit | None:
        """Stops at the first hit that it finds, which need not be the nearest. For lines of sight."""
        return self._find(Hit, raw.tactus_cast_ray_any, origin, translation, _filter(options))

    def cast_ray_all(self, origin: Vec3Like, translation: Vec3Like, **options: Unpack[QueryOptions]) -> list[Hit]:
        """Lists the ray's first hit on each collider, nearest first."""
        return self._list(Hit, raw.tactus_cast_ray_all, origin, translation, _filter(options))

    def cast_rays(
        self, origins: ArrayLike, translations: ArrayLike, **options: Unpack[QueryOptions]
    ) -> NDArray[np.void]:
        """Casts a ray for each row of two (n, 3) arrays, and gives an array of `HIT_DTYPE`. A miss's `body` is 0."""
        starts = as_array(origins, np.float64, (None, 3), "origins")
        moves = as_array(translations, np.float32, (len(starts), 3), "translations")
        hits = zeros(raw.TactusHit, len(starts))
        self._call(raw.tactus_cast_rays, starts, moves, len(hits), _filter(options), hits, hits.itemsize)
        return hits

    def cast_shape(
        self, shape: Shape, transform: TransformLike, translation: Vec3Like, **options: Unpack[QueryOptions]
    ) -> Hit | None:
        """Moves `shape` from `transform` by `translation`, without turning it, and finds what it first touches."""
        return self._find(Hit, raw.tactus_cast_shape, shape, transform, translation, _filter(options))

    def overlap_shape(self, shape: Shape, transform: TransformLike, **options: Unpack[QueryOptions]) -> list[Overlap]:
        """Lists the colliders that `shape` overlaps at `transform`."""
        return self._list(Overlap, raw.tactus_overlap_shape, shape, transform, _filter(options))

    def find_closest_point(
        self, point: Vec3Like, max_distance: float, **options: Unpack[QueryOptions]
    ) -> ClosestPoint | None:
        """Finds the place on any collider that is nearest to `point`, within `max_distance`."""
        return self._find(ClosestPoint, raw.tactus_find_closest_point, point, max_distance, _filter(options))
