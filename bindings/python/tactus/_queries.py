"""Rays, shape casts, overlaps, contacts and closest points."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw
from ._arrays import as_array, zeros
from ._calls import call
from ._convert import fill
from ._core import Core, T
from ._filter import run_filtered
from ._records import ClosestPoint, ExplosionHit, Hit, Overlap, ShapeContact
from ._shape import Shape
from ._values import TransformLike, Vec3Like
from .options import ExplosionOptions, QueryOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Queries(Core):
    """Any number of threads can query at once, also while steps run. By default a query sees all but sensors."""

    __slots__ = ()

    def _find(self, kind: type[T], options: Mapping[str, Any], function: Any, *inputs: Any) -> T | None:
        found = run_filtered(self, options, lambda struct: self._call(function, *inputs, struct))
        return self._read(kind, found) if found.body else None

    def _find_all(self, kind: type[T], options: Mapping[str, Any], function: Any, *inputs: Any) -> list[T]:
        return list(run_filtered(self, options, lambda struct: self._list(kind, function, *inputs, struct)))

    def cast_ray(self, origin: Vec3Like, translation: Vec3Like, **options: Unpack[QueryOptions]) -> Hit | None:
        """Finds the nearest hit from `origin` to `origin + translation`."""
        return self._find(Hit, options, raw.tactus_cast_ray, origin, translation)

    def cast_ray_any(self, origin: Vec3Like, translation: Vec3Like, **options: Unpack[QueryOptions]) -> Hit | None:
        """Stops at the first hit that it finds, which need not be the nearest. For lines of sight."""
        return self._find(Hit, options, raw.tactus_cast_ray_any, origin, translation)

    def cast_ray_all(self, origin: Vec3Like, translation: Vec3Like, **options: Unpack[QueryOptions]) -> list[Hit]:
        """Lists the ray's first hit on each collider, nearest first."""
        return self._find_all(Hit, options, raw.tactus_cast_ray_all, origin, translation)

    def cast_rays(
        self, origins: ArrayLike, translations: ArrayLike, **options: Unpack[QueryOptions]
    ) -> NDArray[np.void]:
        """Casts a ray for each row of two (n, 3) arrays, and gives an array of `HIT_DTYPE`. A miss's `body` is 0."""
        starts = as_array(origins, np.float64, (None, 3), "origins")
        moves = as_array(translations, np.float32, (len(starts), 3), "translations")
        hits = zeros(raw.TactusHit, len(starts))
        rays = (raw.tactus_cast_rays, starts, moves, len(hits))
        run_filtered(self, options, lambda struct: self._call(*rays, struct, hits, hits.itemsize))
        return hits

    def explode(
        self, position: Vec3Like, *, only: QueryOptions | None = None, **settings: Unpack[ExplosionOptions]
    ) -> None:
        """Strikes dynamic bodies, characters and cloths, by the area that they show. `only` has a query's keywords."""
        explosion = fill(call(raw.tactus_explosion_def_init), ExplosionOptions, settings, position=position)
        run_filtered(self, only or {}, lambda struct: self._call(raw.tactus_explode, explosion, struct))

    def explosion_hits(
        self, position: Vec3Like, *, only: QueryOptions | None = None, **settings: Unpack[ExplosionOptions]
    ) -> list[ExplosionHit]:
        """Lists what `explode` would give each body, of any kind, and changes nothing."""
        explosion = fill(call(raw.tactus_explosion_def_init), ExplosionOptions, settings, position=position)
        return self._find_all(ExplosionHit, only or {}, raw.tactus_get_explosion_hits, explosion)

    def cast_shape(
        self, shape: Shape, transform: TransformLike, translation: Vec3Like, **options: Unpack[QueryOptions]
    ) -> Hit | None:
        """Moves `shape` from `transform` by `translation`, without turning it, and finds what it first touches."""
        return self._find(Hit, options, raw.tactus_cast_shape, shape, transform, translation)

    def cast_sphere(
        self, radius: float, centre: Vec3Like, translation: Vec3Like, **options: Unpack[QueryOptions]
    ) -> Hit | None:
        """`cast_shape` for a sphere."""
        return self._find(Hit, options, raw.tactus_cast_sphere, radius, centre, translation)

    def cast_capsule(
        self,
        half_height: float,
        radius: float,
        transform: TransformLike,
        translation: Vec3Like,
        **options: Unpack[QueryOptions],
    ) -> Hit | None:
        """`cast_shape` for a capsule along y, whose `half_height` leaves out the caps."""
        return self._find(Hit, options, raw.tactus_cast_capsule, half_height, radius, transform, translation)

    def cast_box(
        self, half_extents: Vec3Like, transform: TransformLike, translation: Vec3Like, **options: Unpack[QueryOptions]
    ) -> Hit | None:
        """`cast_shape` for a box."""
        return self._find(Hit, options, raw.tactus_cast_box, half_extents, transform, translation)

    def overlap_shape(self, shape: Shape, transform: TransformLike, **options: Unpack[QueryOptions]) -> list[Overlap]:
        """Lists the colliders that `shape` overlaps at `transform`."""
        return self._find_all(Overlap, options, raw.tactus_overlap_shape, shape, transform)

    def overlap_sphere(self, radius: float, centre: Vec3Like, **options: Unpack[QueryOptions]) -> list[Overlap]:
        """`overlap_shape` for a sphere."""
        return self._find_all(Overlap, options, raw.tactus_overlap_sphere, radius, centre)

    def overlap_capsule(
        self, half_height: float, radius: float, transform: TransformLike, **options: Unpack[QueryOptions]
    ) -> list[Overlap]:
        """`overlap_shape` for a capsule along y, whose `half_height` leaves out the caps."""
        return self._find_all(Overlap, options, raw.tactus_overlap_capsule, half_height, radius, transform)

    def overlap_box(
        self, half_extents: Vec3Like, transform: TransformLike, **options: Unpack[QueryOptions]
    ) -> list[Overlap]:
        """`overlap_shape` for a box."""
        return self._find_all(Overlap, options, raw.tactus_overlap_box, half_extents, transform)

    def collide_shape(
        self, shape: Shape, transform: TransformLike, margin: float = 0, **options: Unpack[QueryOptions]
    ) -> list[ShapeContact]:
        """Lists the points at which `shape` overlaps colliders or is within `margin` of them, deepest first."""
        return self._find_all(ShapeContact, options, raw.tactus_collide_shape, shape, transform, margin)

    def collide_sphere(
        self, radius: float, centre: Vec3Like, margin: float = 0, **options: Unpack[QueryOptions]
    ) -> list[ShapeContact]:
        """`collide_shape` for a sphere."""
        return self._find_all(ShapeContact, options, raw.tactus_collide_sphere, radius, centre, margin)

    def collide_capsule(
        self,
        half_height: float,
        radius: float,
        transform: TransformLike,
        margin: float = 0,
        **options: Unpack[QueryOptions],
    ) -> list[ShapeContact]:
        """`collide_shape` for a capsule along y, whose `half_height` leaves out the caps."""
        return self._find_all(ShapeContact, options, raw.tactus_collide_capsule, half_height, radius, transform, margin)

    def collide_box(
        self, half_extents: Vec3Like, transform: TransformLike, margin: float = 0, **options: Unpack[QueryOptions]
    ) -> list[ShapeContact]:
        """`collide_shape` for a box."""
        return self._find_all(ShapeContact, options, raw.tactus_collide_box, half_extents, transform, margin)

    def find_closest_point(
        self, point: Vec3Like, max_distance: float, **options: Unpack[QueryOptions]
    ) -> ClosestPoint | None:
        """Finds the place on any collider that is nearest to `point`, within `max_distance`."""
        return self._find(ClosestPoint, options, raw.tactus_find_closest_point, point, max_distance)
