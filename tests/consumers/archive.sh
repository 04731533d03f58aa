#!/usr/bin/env bash
# Packs Tactus for one platform, and builds and runs programs from the unpacked archive: archive.sh [TOOLCHAIN_FILE].
# Needs CMake, pkg-config and Python, and the toolchain's emulator. TACTUS_PACK_DIR keeps the archive.
toolchain=${1:+$(realpath "$1")}
source "$(dirname "$0")/common.sh"
export TACTUS_PACK_DIR=${TACTUS_PACK_DIR:-$work/packed}
prefix=$work/tactus
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig WINEPATH="$prefix/bin"
options=(-DCMAKE_TOOLCHAIN_FILE="$toolchain" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_FIND_ROOT_PATH="$prefix")

pack() {
    local archive
    archive=$("$root/cmake/pack.sh" ${toolchain:+"$toolchain"})
    mkdir "$work/unpacked"
    (cd "$work/unpacked" && cmake -E tar xf "$archive")
    basename "$work"/unpacked/* | cut -d- -f3- >"$work/target"
    mv "$work"/unpacked/* "$prefix"
    ! grep -rF -e "${TMPDIR:-/tmp}/" -e "$root" "$prefix"/lib/{cmake,pkgconfig} ||
        fail "the archive names where it was built"
    diff -r "$root/include" "$prefix/include"
    for file in LICENSE-APACHE LICENSE-MIT THIRD-PARTY-NOTICES.txt; do
        cmp "$root/$file" "$prefix/share/doc/tactus/$file"
    done
}

# Where Rust shares a folder of the PATH with other tools, those stay.
hide_rust() {
    local folders folder copy path=
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        if [ -e "$folder/cargo" ] || [ -e "$folder/rustc" ]; then
            copy=$(mktemp -d -p "$work")
            ln -s "$folder"/* "$copy"
            rm -f "$copy"/{cargo,rust}*
            folder=$copy
        fi
        path+=$folder:
    done
    export PATH=${path%:} HOME=$work
    unset CARGO_HOME RUSTUP_HOME RUSTC
    ! type -P cargo rustc || fail "Rust is still on the PATH"
}

# plays_lift shared|static OPTION...
plays_lift() {
    local linked=static
    build lift "${options[@]}" -DIN_C=ON -DTACTUS_SHARED=OFF -DFROM_PKG_CONFIG= "${@:2}"
    ! grep -qsa -e 'libtactus\.so' -e 'libtactus\.dll' lift/game lift/game.exe || linked=shared
    [ $linked = "$1" ] || fail "with ${*:2} the program has the $linked library, not the $1 one"
    plays lift/launch game
}

lift_without_rust() {
    hide_rust
    local shared=shared
    [[ $target != wasm* ]] || shared=static
    plays_lift static -DIN_C=OFF
    plays_lift $shared -DTACTUS_SHARED=ON
    plays_lift static -DFROM_PKG_CONFIG=tactus-static
    plays_lift $shared -DFROM_PKG_CONFIG=tactus
}

# Builds a Rust library with its own allocator twice: as another vendor's, and under our names, to be sealed as ours is.
build_symbol_tests() {
    local cargo=(cargo build --release --locked --manifest-path "$here/symbols/neighbour/Cargo.toml" --target "$target")
    (cd "$root" && "${cargo[@]}")
    cp "$CARGO_TARGET_DIR/$target/release/libneighbour.a" neighbour.a
    (cd "$root" && "${cargo[@]}" --features stand-in)
    cp "$CARGO_TARGET_DIR/$target/release/libneighbour.a" stand_in.a
    build symbols -S "$here/symbols" "${options[@]}" -DARCHIVES="$PWD" -DRUST_TARGET="$target"
}

tool() { cat "symbols/$1"; }

only_the_api_is_visible() {
    # Stubs that import from Windows' own DLLs are in members of their own, which are not Rust's objects.
    "$(tool CMAKE_NM)" -g --defined-only --print-file-name "$prefix/lib/libtactus.a" 2>/dev/null |
        awk '$1 !~ /\.dll[a-z0-9_]*\.o:|dll_imports/ { print $NF }' |
        grep -v -e '^\.tactus\.' -e '^__imp_\.tactus\.' -e '^__cpp_exception$' | sort -u | diff <(api_functions) -
}

a_plug_in_exports_no_internals() {
    case $target in
    *windows*)
        "$(tool CMAKE_OBJDUMP)" -p symbols/libplug_in.dll | awk '/^$/ { on = 0 } on { print $NF } /^.Ordinal/ { on = 1 }'
        ;;
    *) "$(tool CMAKE_NM)" -D --defined-only symbols/libplug_in.so | awk '{ print $3 }' ;;
    esac | grep -v '^tactus_' | diff <(echo plug_in_start) -
}

the_host_keeps_its_maths() {
    symbols/launch maths_alone >expected
    for order in before after; do
        symbols/launch maths_$order | diff expected -
    done
}

another_rust_library_keeps_its_allocator_and_panics() {
    symbols/launch neighbour_before
    symbols/launch neighbour_after
}

quietly pack
target=$(cat "$work/target")
quietly lift_without_rust
quietly build_symbol_tests
quietly only_the_api_is_visible
[[ $target == wasm* ]] || quietly a_plug_in_exports_no_internals
quietly the_host_keeps_its_maths
quietly another_rust_library_keeps_its_allocator_and_panics
