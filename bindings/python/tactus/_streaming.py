"""Making, removing and putting to sleep many bodies in one call of the library."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw
from ._arrays import IdsLike, TransformsLike, as_array, as_ids, as_transforms, dtype_of
from ._calls import call
from ._convert import fill
from ._core import Core
from ._errors import InvalidArgumentError
from ._shape import Shape
from ._values import Transform
from .options import BodyOptions, ColliderOptions


def _is_for_each(value: Any, field: np.dtype[Any]) -> bool:
    """Whether `value` has an entry for each element, and is not one for them all."""
    if isinstance(value, (Transform, np.void)):
        return False
    if field.names:
        return len(value) == 0 or not np.isscalar(value[0]) or isinstance(value[0], np.void)
    return np.ndim(value) > field.ndim


def _defs(init: Any, allowed: Any, count: int, options: Mapping[str, Any]) -> NDArray[Any]:
    """Gives `count` definitions. Each option is one value, or an array of `count`."""
    first = call(init)
    layout = dtype_of(first.__class__)
    known = allowed.__optional_keys__
    columns = {name: value for name, value in options.items() if name in known and _is_for_each(value, layout[name])}
    fill(first, allowed, {name: value for name, value in options.items() if name not in columns})
    # From bytes, since NumPy would not copy the padding.
    defs = np.frombuffer(bytearray(bytes(first) * count), layout)
    for name, values in columns.items():
        field = layout[name]
        column = as_transforms(values) if field.names else as_array(values, field.base, (None, *field.shape), name)
        defs[name] = _counted(column, count, name)
    return defs


def _counted(values: NDArray[Any], count: int, name: str) -> NDArray[Any]:
    if len(values) != count:
        raise InvalidArgumentError(f"`{name}` has {len(values)} entries, but must have {count}")
    return values


class Streaming(Core):
    __slots__ = ()

    def create_bodies(
        self,
        shapes: Shape | IdsLike,
        transforms: TransformsLike,
        *,
        collider_counts: ArrayLike | None = None,
        colliders: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> NDArray[np.uint64]:
        """Makes a body at each of `transforms`, and gives their ids. If anything is refused, nothing is made.

        Each body has one collider, or as many as `collider_counts` says. `shapes` is one for all the colliders, or one
        for each. So is each of the bodies' `options`, and each of the colliders' in `colliders`.
        """
        poses = as_transforms(transforms)
        if "transform" in options:
            raise TypeError("unexpected keyword `transform`; the bodies are put at `transforms`")
        counts = np.ones(len(poses), np.uint32) if collider_counts is None else collider_counts
        counts = as_array(counts, np.uint32, (len(poses),), "collider_counts")
        total = int(counts.sum(dtype=np.uint64))
        body_defs = _defs(raw.tactus_body_def_init, BodyOptions, len(poses), options | {"transform": poses})
        collider_defs = _defs(raw.tactus_collider_def_init, ColliderOptions, total, colliders or {})
        # The list keeps the shapes alive until the colliders do.
        kept = shapes if isinstance(shapes, (Shape, np.ndarray)) else list(shapes)
        collider_defs["shape"] = (
            kept.id if isinstance(kept, Shape) else _counted(as_ids(kept, "shapes"), total, "shapes")
        )
        bodies = np.zeros(len(poses), np.uint64)
        self._call(raw.tactus_create_bodies, body_defs, len(poses), collider_defs, total, counts, bodies, None)
        return bodies

    def destroy_bodies(self, bodies: IdsLike) -> None:
        """Destroys them with their colliders and joints. If one is refused, none is destroyed."""
        ids = as_ids(bodies, "bodies")
        self._call(raw.tactus_destroy_bodies, ids, len(ids))

    def sleep_bodies(self, bodies: IdsLike) -> None:
        """Puts the dynamic ones to sleep. The others then wake nothing that they are found to touch."""
        ids = as_ids(bodies, "bodies")
        self._call(raw.tactus_sleep_bodies, ids, len(ids))
