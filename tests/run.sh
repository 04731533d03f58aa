#!/usr/bin/env bash
# Runs every test, or the named parts. Needs Rust, a C and a C++ compiler, and Python.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=$PWD/target
parts=(rust model c python)

# Takes the other tools from PyPI, into a virtual environment under target/, unless the machine has them all.
provide_tools() {
    if command -v cmake >/dev/null && command -v make >/dev/null && python3 -c 'import matplotlib, numpy, pytest' 2>/dev/null; then
        return
    fi
    [ -x target/venv/bin/pip ] || python3 -m venv target/venv
    target/venv/bin/pip install --quiet --disable-pip-version-check cmake matplotlib ninja numpy pytest
    export PATH=$PWD/target/venv/bin:$PATH CMAKE_GENERATOR=Ninja
}

test_rust() {
    cargo test --locked
}

# Explores the interleavings of the hand-off between threads.
test_model() {
    cargo test --locked --manifest-path tests/model/Cargo.toml
}

# The examples and the C and C++ tests, against the release build.
test_c() {
    provide_tools
    cmake -S . -B target/cmake -DCMAKE_BUILD_TYPE=Release -DTACTUS_SHARED=ON -DTACTUS_CARGO_TARGET_DIR="$PWD/target"
    cmake --build target/cmake --parallel "$(getconf _NPROCESSORS_ONLN)"
    ctest --test-dir target/cmake --output-on-failure
}

test_python() {
    provide_tools
    cargo build --release --locked
    python3 -m pytest -q
}

[ $# -gt 0 ] || set -- "${parts[@]}"
for part; do
    declare -F "test_$part" >/dev/null || { echo "There is no part '$part'. Choose from: ${parts[*]}" >&2 && exit 2; }
    echo "== $part"
    "test_$part"
done
