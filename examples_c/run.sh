#!/usr/bin/env bash
# Builds the library and one example, and runs it: run.sh [NAME [ARGUMENT...]]. Needs only Rust and a C compiler.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
name=${1:-falling_box}
source=$root/examples_c/$name

if [ -f "$source.c" ]; then
    compile=("${CC:-cc}" -std=gnu11 "$source.c")
elif [ -f "$source.cpp" ]; then
    compile=("${CXX:-c++}" -std=c++17 "$source.cpp")
else
    echo "There is no example '$name'. Choose from:" >&2
    find "$root/examples_c" -maxdepth 1 \( -name '*.c' -o -name '*.cpp' \) | sed 's|.*/|  |; s|\.[^.]*$||' | sort -u >&2
    exit 2
fi

cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
mkdir -p "$root/target/examples_c"
# -lm comes first, or the example would get the maths functions that Rust has in the archive.
"${compile[@]}" -O2 -I"$root/include" -lm "$root/target/release/libtactus.a" -lm -lpthread -ldl \
    -o "$root/target/examples_c/$name"
exec "$root/target/examples_c/$name" "${@:2}"
