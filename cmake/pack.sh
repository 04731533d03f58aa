#!/usr/bin/env bash
# Builds Tactus for one platform, and packs what `cmake --install` would install. Prints the archive's path.
# Usage: pack.sh [TOOLCHAIN_FILE] [-DOPTION=VALUE...]. The archive goes to TACTUS_PACK_DIR, or else to target/pack.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
options=(-DCMAKE_BUILD_TYPE=Release -DTACTUS_BUILD_EXAMPLES=OFF -DCMAKE_INSTALL_LIBDIR=lib
    -DTACTUS_CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}")
if [ $# -gt 0 ] && [[ $1 != -* ]]; then
    [ -f "$1" ] || { echo "There is no toolchain file '$1'." >&2 && exit 2; }
    options+=(-DCMAKE_TOOLCHAIN_FILE="$(cd "$(dirname "$1")" && pwd)/$(basename "$1")")
    shift
fi
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

cmake -S "$root" -B "$build" "${options[@]}" "$@" >&2
cmake --build "$build" --config Release >&2
cpack --config "$build/CPackConfig.cmake" -C Release -B "$build/packed" >&2

folder=${TACTUS_PACK_DIR:-$root/target/pack}
archive=("$build"/packed/tactus-*)
mkdir -p "$folder"
mv "${archive[0]}" "$folder"
echo "$folder/$(basename "${archive[0]}")"
