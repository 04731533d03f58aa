#!/usr/bin/env bash
# Holds other platforms against this one, which is x86-64 Linux: run.sh [PART...]. docs/platforms.md says what each part shows.
set -euo pipefail
cd "$(dirname "$0")/../.."
export CARGO_TARGET_DIR=$PWD/target RUST_BACKTRACE=0
parts=(bits programs check)
out=$PWD/target/platforms
seeds=${TACTUS_SEEDS:-0..4}

others=(windows aarch64 wasm)
declare -A triples=([windows]=x86_64-pc-windows-gnu [aarch64]=aarch64-unknown-linux-gnu [wasm]=wasm32-unknown-emscripten)
checked_only=(x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-linux-android)

fail() { echo "$*" >&2 && exit 1; }

# on PLATFORM COMMAND... runs it with that platform's tools.
on() (
    if [ "$1" != linux ]; then
        source tests/platforms/tools.sh
        # Cargo builds one thing at a time in a folder.
        export CARGO_BUILD_TARGET=${triples[$1]:-$1} CARGO_TARGET_DIR=$out/$1/cargo
    fi
    "${@:2}"
)

# for_each FUNCTION PLATFORM... runs them side by side, since much of each is on one core.
for_each() {
    local platform status=0
    local -A jobs
    for platform in "${@:2}"; do
        on "$platform" "$1" "$platform" >"$out/$1-$platform.log" 2>&1 &
        jobs[$platform]=$!
    done
    for platform in "${@:2}"; do
        if wait "${jobs[$platform]}"; then
            echo "$1, $platform: ok (at $SECONDS s)"
        else
            status=1 && tail -n 40 "$out/$1-$platform.log" && echo "$1, $platform: FAILED"
        fi
    done
    return $status
}

# gauntlet PLATFORM NAME ARGUMENT... runs it, and keeps its worlds' last hashes under that name.
gauntlet() {
    TACTUS_WORLDS=$out/worlds TACTUS_SEEDS=$seeds TACTUS_HASHES=$out/hashes/$1/$2 \
        cargo test --release --locked --test gauntlet -- --test-threads 1 "${@:3}"
}

# Only the families, but for `saves`, which starts another process as not every platform can.
play() {
    mkdir -p "$out/hashes/$1"
    gauntlet "$1" saved --ignored save_worlds
    gauntlet "$1" families --skip saves --skip a_ --skip platforms
}

open_worlds() { gauntlet "$1" opened --ignored open_worlds; }

# Worlds end in any order on several threads.
hashes_of() { (cd "$out/hashes/$1" && for file in *; do sed "s/.* /$file /" "$file" | sort; done); }

part_bits() {
    rm -rf "$out/worlds" "$out/hashes"
    for_each play linux "${others[@]}"
    for_each open_worlds linux "${others[@]}"
    for platform in "${others[@]}"; do
        diff <(hashes_of linux) <(hashes_of "$platform") >"$out/differences" ||
            fail "$(grep -c '^>' "$out/differences") worlds end otherwise on $platform: see $out/hashes"
    done
    for folder in "$out"/worlds/*; do
        diff -r --exclude '*.solver' "$out/worlds/x86_64-linux" "$folder" || fail "a host reads other bits in $folder"
    done
    echo "$(hashes_of linux | wc -l) worlds end with the same hash on every platform"
}

toolchain_of() {
    case $1 in
    windows) echo "$PWD/cmake/toolchains/mingw.cmake" ;;
    aarch64) echo "$PWD/cmake/toolchains/aarch64.cmake" ;;
    wasm) echo "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" ;;
    esac
}

programs() {
    unset CARGO_BUILD_TARGET
    cmake -S . -B "$out/$1/cmake" -DCMAKE_TOOLCHAIN_FILE="$(toolchain_of "$1")" -DCMAKE_BUILD_TYPE=Release \
        -DTACTUS_CARGO_TARGET_DIR="$CARGO_TARGET_DIR" -DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O1 # see link_for_node.sh
    cmake --build "$out/$1/cmake"
    # These two run for long, and qemu is 50 times slower.
    ctest --test-dir "$out/$1/cmake" --output-on-failure --exclude-regex 'bounded_memory|thread_stress'
    TACTUS_PACK_DIR=$PWD/target/pack tests/consumers/archive.sh "$(toolchain_of "$1")"
}

part_programs() { for_each programs "${others[@]}"; }

# On Android that lint takes every thread-local for one that is not `const`.
check() { cargo clippy --locked --lib -- -D warnings -A clippy::missing_const_for_thread_local; }

part_check() { for_each check "${checked_only[@]}"; }

[ $# -gt 0 ] || set -- "${parts[@]}"
for part; do
    declare -F "part_$part" >/dev/null || fail "There is no part '$part'. Choose from: ${parts[*]}"
done
(source tests/platforms/tools.sh)
for part; do "part_$part"; done
echo "passed: $* (in $SECONDS s)"
