# What the scripts in this folder share. They work in `game`, a project outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
here=$root/tests/consumers
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/game"
cp "$root"/examples_c/{lift.c,lift.cpp,lift_scene.h} "$root/bindings/python/examples/lift.py" \
    "$here"/{lift/CMakeLists.txt,launcher.cmake} "$work/game"
cd "$work/game"

# Every build shares one Cargo folder, so the library is compiled once.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
unset LD_LIBRARY_PATH PYTHONPATH TACTUS_LIBRARY

fail() { echo "$*" >&2 && exit 1; }

# The scene fails by itself if a gap is over 1 mm.
plays() { "$@" | tee "$work/gaps" && [ "$(wc -l <"$work/gaps")" = 13 ] || fail "$* did not play the scene"; }

# build FOLDER [OPTION...]
build() {
    cmake -B "$@" -DTACTUS_CARGO_TARGET_DIR="$CARGO_TARGET_DIR" --no-warn-unused-cli
    cmake --build "$1"
}

# The functions that the header declares, in order.
api_functions() {
    PYTHONPATH=$root/bindings/python/tools python3 -c \
        'import model; print(*(each.result.name for each in model.load().functions), sep="\n")' | sort
}

# Runs a function, and shows its output only if it fails.
quietly() {
    local began=$SECONDS
    # In the background, since a function that is tested by `||` does not stop at its first error.
    "$1" >"$work/log" 2>&1 &
    wait $! || { cat "$work/log" && fail "$1 failed"; }
    echo "${1#way_}: ok in $((SECONDS - began)) s"
}
