#!/usr/bin/env bash
# Runs every test, or the named parts. Needs Rust, a C and a C++ compiler, and Python.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=$PWD/target
parts=(rust model c memcheck python consumers)
cores=$(getconf _NPROCESSORS_ONLN)
python=python3

has() { command -v "$1" >/dev/null; }
has_cmake() { [[ $(cmake --version 2>/dev/null) =~ version\ (3\.[2-9][0-9]|[4-9]\.) ]]; }

# Takes the tools that the machine lacks from PyPI, into a virtual environment under target/.
provide_tools() {
    local missing=()
    has_cmake || missing+=(cmake)
    has make || has ninja || missing+=(ninja)
    has pkg-config || missing+=(pkgconf)
    if [ ${#missing[@]} -gt 0 ] || ! $python -c 'import matplotlib, numpy, pytest, xdist' 2>/dev/null; then
        [ -x target/venv/bin/pip ] || python3 -m venv target/venv
        target/venv/bin/pip install --quiet --disable-pip-version-check \
            matplotlib numpy pytest pytest-xdist ${missing[@]+"${missing[@]}"}
        python=target/venv/bin/python3
        # The machine's own tools come first: PyPI's pkg-config, left from an earlier run, sees no system package.
        PATH=$PATH:$PWD/target/venv/bin
        has_cmake || PATH=$PWD/target/venv/bin:$PATH
    fi
    has make || export CMAKE_GENERATOR=Ninja
}

test_rust() {
    cargo test --locked
}

# Explores the interleavings of the hand-off between threads.
test_model() {
    cargo test --locked --manifest-path tests/model/Cargo.toml
}

# The examples and the C and C++ tests, against the release build. TACTUS_BUILD_VIEWER=ON insists on the viewer.
test_c() {
    provide_tools
    cmake -S . -B target/cmake -DCMAKE_BUILD_TYPE=Release -DTACTUS_SHARED=ON -DTACTUS_CARGO_TARGET_DIR="$PWD/target" \
        -DTACTUS_BUILD_VIEWER="${TACTUS_BUILD_VIEWER:-AUTO}"
    cmake --build target/cmake --parallel "$cores"
    ctest --test-dir target/cmake --output-on-failure --parallel "$cores"
}

# Follows the `c` part.
test_memcheck() {
    if has valgrind; then tests/memcheck.sh; else echo "skipped: it needs valgrind"; fi
}

test_python() {
    provide_tools
    cargo build --release --locked
    $python -m pytest -q --numprocesses "$cores"
}

test_consumers() {
    if [ "$(uname)" = Linux ] && has git; then
        provide_tools
        tests/consumers/run.sh
    else
        echo "skipped: it needs Linux and git"
    fi
}

[ $# -gt 0 ] || set -- "${parts[@]}"
for part; do
    declare -F "test_$part" >/dev/null || { echo "There is no part '$part'. Choose from: ${parts[*]}" >&2 && exit 2; }
done
for part; do
    echo "== $part (at $SECONDS s)"
    "test_$part"
done
echo "== passed: $* (in $SECONDS s)"
