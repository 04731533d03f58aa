"""NumPy arrays with the layout of C arrays. The library trusts their lengths, so each one's shape is checked here."""

from __future__ import annotations

import ctypes
import functools
import mmap
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw
from ._convert import encode, id_of
from ._errors import InvalidArgumentError
from ._handle import Handle
from ._values import TransformLike

BytesLike: TypeAlias = bytes | bytearray | memoryview | mmap.mmap
IdsLike: TypeAlias = Iterable[Handle | int] | NDArray[np.integer[Any]]
TransformsLike: TypeAlias = Iterable[TransformLike] | NDArray[Any]

_VECTORS = {raw.TactusVec3: ("f4", 3), raw.TactusPosition: ("f8", 3), raw.TactusQuat: ("f4", 4)}


@functools.cache
def dtype_of(ctype: Any) -> Any:
    """A struct keeps its field names, but a vector becomes a row of numbers."""
    if ctype in _VECTORS:
        return np.dtype(_VECTORS[ctype])
    if not issubclass(ctype, ctypes.Structure):
        return np.dtype(ctype)
    fields = {field[0]: field[1] for field in ctype._fields_ if not field[0].startswith("padding")}
    layout: Any = {
        "names": list(fields),
        "formats": [dtype_of(each) for each in fields.values()],
        "offsets": [getattr(ctype, name).offset for name in fields],
        "itemsize": ctypes.sizeof(ctype),
    }
    return np.dtype(layout, align=True)


def zeros(ctype: Any, count: int) -> NDArray[Any]:
    return np.zeros(count, dtype_of(ctype))


TRANSFORM_DTYPE: np.dtype[np.void] = dtype_of(raw.TactusTransform)
HIT_DTYPE: np.dtype[np.void] = dtype_of(raw.TactusHit)
TRIANGLE_DTYPE: np.dtype[np.void] = dtype_of(raw.TactusTriangle)
DEBUG_LINE_DTYPE: np.dtype[np.void] = dtype_of(raw.TactusDebugLine)


def as_array(values: ArrayLike, dtype: Any, shape: tuple[int | None, ...], name: str) -> NDArray[Any]:
    """Gives a packed array of `shape`, in which None is any length. No integer is wrapped or rounded."""
    array = np.asarray(values)
    if array.shape == (0,) and shape[0] in (None, 0):
        return np.zeros([length or 0 for length in shape], dtype)
    is_whole = np.issubdtype(dtype, np.integer)
    if array.dtype.kind not in ("biu" if is_whole else "biuf"):
        raise TypeError(f"`{name}` must hold {'integers' if is_whole else 'numbers'}, not {array.dtype}")
    if array.ndim != len(shape) or any(want not in (None, got) for want, got in zip(shape, array.shape, strict=True)):
        raise InvalidArgumentError(f"`{name}` has shape {array.shape}, but must have {str(shape).replace('None', 'n')}")
    if is_whole and array.size and not 0 <= int(array.min()) <= int(array.max()) <= np.iinfo(dtype).max:
        raise InvalidArgumentError(f"`{name}` must hold integers from 0 to {np.iinfo(dtype).max}")
    # What is too large for a float becomes infinite, which the library refuses by name.
    with np.errstate(over="ignore"):
        return np.require(array, dtype, ["C", "A"])


def as_bytes(data: BytesLike) -> NDArray[np.uint8]:
    """Gives a view, which copies nothing."""
    try:
        return np.frombuffer(memoryview(data).cast("B"), np.uint8)
    except TypeError:
        raise TypeError(f"`data` must be bytes, or another unbroken buffer, not {type(data).__name__}") from None


def as_triangles(indices: ArrayLike) -> NDArray[np.uint32]:
    array = np.asarray(indices)
    if array.ndim == 1 and len(array) and len(array) % 3 == 0:
        array = array.reshape(-1, 3)
    return as_array(array, np.uint32, (None, 3), "indices")


def as_ids(values: IdsLike, name: str) -> NDArray[np.uint64]:
    if isinstance(values, np.ndarray) and values.dtype != object:
        return as_array(values, np.uint64, (None,), name)
    return np.array([id_of(value, name) for value in values], np.uint64)


def ids(objects: IdsLike) -> NDArray[np.uint64]:
    """Gives the objects' ids. Batch calls take such an array with no work for each item, so keep it between frames."""
    return as_ids(objects, "objects")


def as_transforms(values: TransformsLike, count: int | None = None) -> NDArray[np.void]:
    """Takes an array of `TRANSFORM_DTYPE`, rows of positions, or anything that yields transforms."""
    if isinstance(values, np.ndarray) and values.dtype == TRANSFORM_DTYPE and values.ndim == 1:
        array = np.require(values, requirements=["C", "A"])
    elif isinstance(values, np.ndarray) and values.dtype.kind not in "OV":
        positions = as_array(values, np.float64, (None, 3), "transforms")
        array = zeros(raw.TactusTransform, len(positions))
        array["position"], array["rotation"] = positions, (0, 0, 0, 1)
    else:
        packed = b"".join(bytes(encode(raw.TactusTransform, value, "transforms")) for value in values)
        array = np.frombuffer(packed, TRANSFORM_DTYPE).copy()
    if count not in (None, len(array)):
        raise InvalidArgumentError(f"there are {len(array)} `transforms` for {count} `bodies`")
    return array
