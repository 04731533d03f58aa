"""Builds and runs every C, C++ and Python sample in the manual. docs/testing.md gives the convention."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LIBRARIES = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

SAMPLE = re.compile(
    r"(?:^<!-- given\s(?P<given>(?:(?!-->).)*)-->\s*)?"
    r"^```(?P<language>c|cpp|python)\n(?P<code>.*?)^```\n"
    r"(?:\s*<!-- then\s(?P<then>.*?)-->)?",
    re.DOTALL | re.MULTILINE,
)
FUNCTION_DEFINITION = re.compile(r"^(?!(?:for|if|while|switch|else)\b)\w[\w:<>*& ]*[ *&]\w+\([^;=]*\) \{", re.MULTILINE)
COMPILERS = {
    "c": ([os.environ.get("CC", "cc"), "-std=gnu11"], "prelude.h"),
    "cpp": ([os.environ.get("CXX", "c++"), "-std=c++17"], "prelude.hpp"),
}
# A fragment often ends by showing a value that it has no use for.
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-unused", "-Wno-unused-parameter"]


def samples(page, *languages):
    return [sample for sample in SAMPLE.finditer(page.read_text()) if sample["language"] in languages]


def line_of(sample):
    return sample.string.count("\n", 0, sample.start("code")) + 1


def run(command, folder, **environment):
    done = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def as_program(page, sample, prelude):
    code = f'#line {line_of(sample)} "{page.name}"\n{sample["code"]}'
    given, then = sample["given"] or "", sample["then"] or ""
    if "int main(" in code:
        return f"{given}\n{code}"
    if FUNCTION_DEFINITION.search(sample["code"]):
        assert then, "a sample that defines functions needs a `then` comment that calls them"
        return f'#include "{prelude}"\n{given}\n{code}\nstatic void run_sample(void) {{\n{then}\n}}\n'
    return f'#include "{prelude}"\nstatic void run_sample(void) {{\n{given}\n{code}\n{then}\n}}\n'


@pytest.mark.parametrize(
    "page, sample",
    [pytest.param(page, s, id=f"{page.name}:{line_of(s)}") for page in PAGES for s in samples(page, *COMPILERS)],
)
def test_compiled_sample_runs(page, sample, tmp_path):
    compiler, prelude = COMPILERS[sample["language"]]
    source = tmp_path / f"sample.{sample['language']}"
    source.write_text(as_program(page, sample, prelude))
    libraries = [f"-L{LIBRARIES}", f"-Wl,-rpath,{LIBRARIES}", "-ltactus", "-lm", "-lpthread"]
    run([*compiler, *WARNINGS, f"-I{HERE}", f"-I{ROOT / 'include'}", source, *libraries, "-o", "sample"], tmp_path)
    run([tmp_path / "sample"], tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if samples(page, "python")], ids=lambda page: page.name)
def test_python_samples_run_in_order(page, tmp_path):
    parts = [sample[part] or "" for sample in samples(page, "python") for part in ("given", "code", "then")]
    (tmp_path / "sample.py").write_text("\n".join(parts))
    run([sys.executable, "-W", "error", "sample.py"], tmp_path, PYTHONPATH=str(ROOT / "bindings/python"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_sample_is_missed(page):
    fences = re.findall(r"^\W*```\s*(?:c|cpp|c\+\+|cxx|py|python3?)\b", page.read_text(), re.I | re.MULTILINE)
    assert len(fences) == len(samples(page, "python", *COMPILERS)), "fence samples, unindented, as c, cpp or python"
