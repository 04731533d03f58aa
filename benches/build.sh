#!/usr/bin/env bash
# Builds the named runners (tactus, rust_peers, jolt; all by default) into target/bench/bin.
# The peers come from their published packages, and Jolt needs cmake and micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/target/bench
mkdir -p "$out/bin"

build_tactus() {
    cargo build --release --locked --target-dir target
    "${CC:-cc}" -std=c11 -O2 -Wall -Wextra -Wpedantic -Werror -Iinclude benches/runner.c \
        target/release/libtactus.a -lm -lpthread -ldl -o "$out/bin/tactus"
    for name in cloth vehicles; do
        "${CXX:-c++}" -std=c++17 -O2 -Wall -Wextra -Wpedantic -Werror -Iinclude "benches/$name/tactus.cpp" \
            target/release/libtactus.a -lm -lpthread -ldl -o "$out/bin/tactus_$name"
    done
    for name in scaling cargo; do
        "${CC:-cc}" -std=c11 -O2 -Wall -Wextra -Wpedantic -Werror -Iinclude "benches/$name.c" \
            target/release/libtactus.a -lm -lpthread -ldl -o "$out/bin/$name"
    done
}

build_rust_peers() {
    RUSTFLAGS="-C target-cpu=native" CFLAGS="-DNDEBUG -O3 -march=native" \
        cargo build --release --locked --manifest-path benches/peers/Cargo.toml --target-dir "$out/cargo"
    cp "$out"/cargo/release/{box3d,rapier} "$out/bin/"
}

build_jolt() {
    [ -d "$out/jolt" ] || micromamba create -y -q -p "$out/jolt" -c conda-forge jolt-physics=5.5.0
    cmake -S benches/peers/jolt -B "$out/jolt-build" -DCMAKE_BUILD_TYPE=Distribution -DCMAKE_PREFIX_PATH="$out/jolt"
    cmake --build "$out/jolt-build"
    cp "$out"/jolt-build/{jolt,jolt_cloth,jolt_vehicles} "$out/bin/"
}

[ $# -gt 0 ] || set -- tactus rust_peers jolt
for runner; do
    case $runner in
    tactus | rust_peers | jolt) "build_$runner" ;;
    *) echo "usage: build.sh [tactus] [rust_peers] [jolt]" >&2 && exit 2 ;;
    esac
done
