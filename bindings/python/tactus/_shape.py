"""Shapes, which belong to no solver."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw
from ._arrays import BytesLike, as_array, as_bytes, as_triangles
from ._calls import call, call_for_bytes, call_for_list
from ._convert import assign, decode, fill
from ._enums import ShapeKind
from ._errors import InvalidArgumentError
from ._handle import Handle
from ._records import ShapeInfo
from ._values import Vec3Like
from .options import DecompositionOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

NO_MATERIAL: int = raw.TACTUS_NO_MATERIAL
"""The `material_index` of all but a triangle that was given a material."""


class Material(NamedTuple):
    """What a triangle uses in place of its collider's values."""

    friction: float
    restitution: float = 0.0


def _mesh(vertices: ArrayLike, indices: ArrayLike) -> Any:
    points, triangles = as_array(vertices, np.float32, (None, 3), "vertices"), as_triangles(indices)
    mesh = assign(call(raw.tactus_mesh_def_init), vertices=points, vertex_count=len(points))
    return assign(mesh, indices=triangles, triangle_count=len(triangles))


def _paint(struct: Any, materials: ArrayLike | None, indices: ArrayLike | None, triangle_count: int) -> Any:
    if materials is None and indices is None:
        return struct
    if materials is None or indices is None:
        raise InvalidArgumentError("give both `materials` and `material_indices`, or neither")
    table = as_array(materials, np.float32, (None, 2), "materials")
    places = as_array(np.ravel(indices), np.uint16, (triangle_count,), "material_indices")
    return assign(struct, materials=table, material_count=len(table), material_indices=places)


class Shape(Handle):
    """An immutable shape, for any solvers. It is released when collected, and colliders keep their own hold on it."""

    __slots__ = ("__weakref__", "_release")
    _release: Callable[[], object]

    def __init__(self) -> None:
        raise TypeError("make a Shape with one of its class methods, such as Shape.box")

    @classmethod
    def _create(cls, function: Any, *inputs: Any) -> Shape:
        return cls._own(call(function, *inputs))

    @classmethod
    def _own(cls, id: int) -> Shape:
        shape = object.__new__(cls)
        shape._id = id
        shape._release = finalizer = weakref.finalize(shape, raw.tactus_release_shape, shape._id)
        finalizer.atexit = False
        _owners[shape._id] = shape
        return shape

    @classmethod
    def _find(cls, id: int) -> Shape:
        """Gives the id's owner or, if that has gone, a stand-in that is equal to it."""
        shape = _owners.get(id)
        if shape is None:
            shape = object.__new__(cls)
            shape._id, shape._release = id, lambda: None
        return shape

    def release(self) -> None:
        """Ends the id now. Releasing twice is allowed."""
        self._release()

    def __enter__(self) -> Shape:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    @classmethod
    def sphere(cls, radius: float) -> Shape:
        """A sphere."""
        return cls._create(raw.tactus_create_sphere_shape, radius)

    @classmethod
    def box(cls, half_extents: Vec3Like) -> Shape:
        """A box that reaches `half_extents` from its centre."""
        return cls._create(raw.tactus_create_box_shape, half_extents)

    @classmethod
    def capsule(cls, half_height: float, radius: float) -> Shape:
        """A capsule along y. `half_height` leaves out the caps."""
        return cls._create(raw.tactus_create_capsule_shape, half_height, radius)

    @classmethod
    def cylinder(cls, half_height: float, radius: float) -> Shape:
        """A cylinder along y."""
        return cls._create(raw.tactus_create_cylinder_shape, half_height, radius)

    @classmethod
    def plane(cls) -> Shape:
        """An infinite plane for a static or kinematic body. All that is beneath its y = 0 is solid."""
        return cls._create(raw.tactus_create_plane_shape)

    @classmethod
    def hull(cls, points: ArrayLike) -> Shape:
        """The convex hull of (n, 3) points. It gets a thickness if they are flat."""
        array = as_array(points, np.float32, (None, 3), "points")
        return cls._create(raw.tactus_create_hull_shape, array, len(array))

    @classmethod
    def mesh(
        cls,
        vertices: ArrayLike,
        indices: ArrayLike,
        *,
        materials: ArrayLike | None = None,
        material_indices: ArrayLike | None = None,
    ) -> Shape:
        """Triangles for a static or kinematic body, from (n, 3) vertices and three indices for each.

        `materials` is a list of `Material`, and `material_indices` has a place in it for each triangle.
        """
        if materials is None and material_indices is None:
            points, triangles = as_array(vertices, np.float32, (None, 3), "vertices"), as_triangles(indices)
            return cls._create(raw.tactus_create_mesh_shape, points, len(points), triangles, len(triangles))
        mesh = _mesh(vertices, indices)
        _paint(mesh, materials, material_indices, mesh.triangle_count)
        return cls._create(raw.tactus_create_mesh_shape_from_def, mesh)

    @classmethod
    def decomposition(cls, vertices: ArrayLike, indices: ArrayLike, **options: Unpack[DecompositionOptions]) -> Shape:
        """A solid of convex pieces that approximates a mesh, for a concave dynamic body. This can take seconds."""
        settings = fill(call(raw.tactus_decomposition_def_init), DecompositionOptions, options)
        return cls._create(raw.tactus_create_decomposition_shape, _mesh(vertices, indices), settings)

    @classmethod
    def height_field(
        cls,
        heights: ArrayLike,
        *,
        spacing_x: float = 1.0,
        spacing_z: float = 1.0,
        holes: ArrayLike | None = None,
        materials: ArrayLike | None = None,
        material_indices: ArrayLike | None = None,
    ) -> Shape:
        """A grid of `heights[z, x]` that starts at the shape's origin, for a static or kinematic body.

        `holes[z, x]` is true for each cell to leave out, and `material_indices[z, x]` is a pair, for its triangles.
        """
        grid = as_array(heights, np.float32, (None, None), "heights")
        rows, columns = grid.shape
        cells = (max(rows - 1, 0), max(columns - 1, 0))
        field = assign(call(raw.tactus_height_field_def_init), heights=grid, row_count=rows, column_count=columns)
        assign(field, spacing_x=spacing_x, spacing_z=spacing_z)
        if holes is not None:
            assign(field, holes=as_array(holes, np.uint8, cells, "holes"))
        _paint(field, materials, material_indices, 2 * cells[0] * cells[1])
        return cls._create(raw.tactus_create_height_field_shape, field)

    @classmethod
    def load(cls, data: BytesLike) -> Shape:
        """The shape that `save` gave these bytes for. It needs no cooking if this version of the library saved it."""
        array = as_bytes(data)
        return cls._create(raw.tactus_load_shape, array, len(array))

    def save(self) -> bytes:
        """Gives the shape and what was cooked for it. Any later version can load them, on any platform."""
        return call_for_bytes(raw.tactus_save_shape, self)

    def scaled(self, scale: Vec3Like) -> Shape:
        """This shape stretched along its axes, and mirrored along negative ones. The two share their cooked data."""
        return self._create(raw.tactus_create_scaled_shape, self, scale)

    @property
    def info(self) -> ShapeInfo:
        """Its kind, sizes, bounds and volume."""
        info = call(raw.tactus_get_shape_info, self)
        fields: dict[str, Any] = {name: decode(getattr(info, name)) for name, _ in info._fields_}
        fields["kind"] = ShapeKind(info.kind)
        return ShapeInfo(**fields)

    @property
    def triangles(self) -> NDArray[np.void]:
        """An array of `TRIANGLE_DTYPE`, in order of `part`. A round shape has 32 sides, and the rest are exact."""
        return call_for_list(raw.tactus_get_shape_triangles, self)[0]

    @property
    def materials(self) -> list[Material]:
        """Those that a mesh or a height field was given."""
        return [Material(*each) for each in call_for_list(raw.tactus_get_shape_materials, self)[0].tolist()]


_owners: weakref.WeakValueDictionary[int, Shape] = weakref.WeakValueDictionary()
