"""Has Cargo build the library, and puts it in the wheel."""

import json
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def build_library(root: str) -> Path:
    cargo = shutil.which("cargo") or shutil.which("cargo", path=Path.home() / ".cargo/bin")
    if not cargo:
        raise RuntimeError(
            "Tactus is built with Rust's cargo, which was not found. Install Rust from https://rustup.rs."
        )
    # Cargo's own report says where it put the library, whatever its configuration.
    command = [cargo, "build", "--release", "--locked", "--lib", "--message-format=json-render-diagnostics"]
    report = subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE).stdout
    artifacts = [each for each in map(json.loads, report.splitlines()) if each["reason"] == "compiler-artifact"]
    files = [Path(name) for each in artifacts if each["target"]["name"] == "tactus" for name in each["filenames"]]
    return next(file for file in files if file.suffix in (".so", ".dylib", ".dll"))


def platform_tag() -> str:
    # Python may be a universal binary, but the library is for this processor alone.
    if sys.platform == "darwin":
        return f"macosx_11_0_{platform.machine()}"
    return sysconfig.get_platform().replace("-", "_").replace(".", "_")


class CargoHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        library = build_library(self.root)
        # An editable install loads the library from where Cargo keeps it.
        if version != "editable":
            build_data["force_include"][str(library)] = f"tactus/{library.name}"
            build_data.update(pure_python=False, tag=f"py3-none-{platform_tag()}")
