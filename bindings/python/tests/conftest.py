import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import tactus

BINDINGS = Path(__file__).parents[1]


@pytest.fixture
def solver():
    with tactus.Solver() as solver:
        yield solver


@pytest.fixture
def space():
    with tactus.Solver(gravity=(0, 0, 0), enable_sleep=False) as solver:
        yield solver


@pytest.fixture
def floor(solver):
    """Its top is at y = 0."""
    return solver.create_body(tactus.Shape.box((50, 0.5, 50)), kind=tactus.BodyKind.STATIC, transform=(0, -0.5, 0))


@pytest.fixture
def cube():
    return tactus.Shape.box((0.5, 0.5, 0.5))


@pytest.fixture
def play():
    def play(solver, seconds):
        for _ in range(round(60 * seconds)):
            solver.update(1 / 60)

    return play


@pytest.fixture
def run_python(tmp_path):
    """Runs code, or a file, in a new interpreter, which must end cleanly. Gives what it printed."""

    def run(code, *arguments):
        program = [code] if isinstance(code, Path) else ["-c", textwrap.dedent(code)]
        environment = os.environ | {"PYTHONPATH": str(BINDINGS), "MPLCONFIGDIR": str(tmp_path)}
        command = [sys.executable, "-X", "faulthandler", *program, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def compile_c(tmp_path):
    """Gives a C source's functions as a shared library."""

    def compile_c(source):
        (tmp_path / "probe.c").write_text(source)
        flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", f"-I{BINDINGS.parents[1] / 'include'}"]
        subprocess.run([os.environ.get("CC", "cc"), *flags, "probe.c", "-o", "probe.so"], cwd=tmp_path, check=True)
        return tmp_path / "probe.so"

    return compile_c
