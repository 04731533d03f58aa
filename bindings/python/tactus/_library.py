"""Finds and loads the shared library."""

import ctypes
import os
import sys
from pathlib import Path
from typing import Any


def _find() -> Path:
    if chosen := os.environ.get("TACTUS_LIBRARY"):
        return Path(chosen)
    name = {"win32": "tactus.dll", "darwin": "libtactus.dylib"}.get(sys.platform, "libtactus.so")
    package = Path(__file__).resolve().parent
    if package.parts[-3:-1] == ("bindings", "python"):
        return package.parents[2] / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / name
    return package / name


try:
    # Unlike PyDLL, CDLL frees the GIL during each call.
    _library = ctypes.CDLL(str(_find()))
except OSError as error:
    raise ImportError(f"cannot load the Tactus library ({error}); `cargo build --release` builds it") from error


def declare(name: str, result: Any, *parameters: tuple[str, Any]) -> Any:
    """Gives an export with its types, and with the names of its `parameters`."""
    try:
        function: Any = _library[name]
    except AttributeError:
        raise ImportError(f"{_find()} has no {name}, so it is older than this package") from None
    function.restype = result
    function.argtypes = [ctype for _, ctype in parameters]
    function.parameters = parameters
    return function
