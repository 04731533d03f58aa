#!/usr/bin/env bash
# Builds and runs the lift scene from outside the checkout, in each way that Tactus can be taken in, or the named ways.
# Needs git, CMake, pkg-config, readelf and nm, and installs into new virtual environments from PyPI.
source "$(dirname "$0")/common.sh"
ways=(installed subdirectory wheel pip_git fetch_content without_cmake rust_host targets archive)
url=file://$work/repository
export PIP_DISABLE_PIP_VERSION_CHECK=1 TMPDIR=$work/tmp
mkdir "$TMPDIR"

# Makes a repository of the working tree as it stands, so that what it builds is what the checkout would. Every copy of
# it, even pip's, is beneath a host's Cargo workspace that does not know of it.
prepare() {
    mkdir "$work/hooks"
    printf '[workspace]\nresolver = "3"\n' >"$work/Cargo.toml"
    (cd "$root" && cargo build --release --locked)
    git init -q "$work/repository"
    local git=(git --git-dir "$work/repository/.git" --work-tree "$root" -c user.name=test -c user.email=test@localhost)
    "${git[@]}" symbolic-ref HEAD refs/heads/main
    "${git[@]}" add --all
    "${git[@]}" commit -q --no-gpg-sign --no-verify -m "The working tree"

    printf '#!/bin/sh\ngit ls-files -z | xargs -0 touch -t 200001010000\n' >"$work/hooks/post-checkout"
    chmod +x "$work/hooks/post-checkout"
    backdated git clone -q "$url" "$work/source"
}

# Cargo goes by the dates of files, and so would compile each clone of the same sources again. It still notices a file
# that is missing.
backdated() { GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=$work/hooks "$@"; }

# plays_linked shared|static PROGRAM
plays_linked() {
    local linked=static
    [[ $(readelf -d "$2") != *"[libtactus.so.0]"* ]] || linked=shared
    [ "$linked" = "$1" ] || fail "$2 has the $linked library, not the $1 one"
    plays "$2"
}

way_installed() {
    build "$work/library" -S "$work/source" -DTACTUS_BUILD_EXAMPLES=OFF -DCMAKE_INSTALL_LIBDIR=lib
    cmake --install "$work/library" --prefix "$work/staged"
    local prefix=$work/moved
    mv "$work/staged" "$prefix"
    ! grep -rF -e "$work" -e "$root" "$prefix"/lib/{cmake,pkgconfig} || fail "the installed tree names where it was built"
    nm -D --defined-only "$prefix/lib/libtactus.so" | awk '{ print $3 }' | sort | diff <(api_functions) -
    cmp "$prefix/include/tactus.h" "$root/include/tactus.h"

    build found -DCMAKE_PREFIX_PATH="$prefix"
    plays_linked static found/game
    build found -DTACTUS_SHARED=ON
    plays_linked shared found/game

    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    "${CC:-cc}" lift.c $(pkg-config --cflags --libs tactus) -lm -Wl,-rpath,"$prefix/lib" -o shared
    "${CC:-cc}" lift.c $(pkg-config --cflags --libs tactus-static) -o static
    plays_linked shared ./shared
    plays_linked static ./static
    # Some distributions leave the static C library out.
    if [ -f "$("${CC:-cc}" -print-file-name=libc.a)" ]; then
        "${CC:-cc}" -static lift.c $(pkg-config --static --cflags --libs tactus) -o all_static
        plays_linked static ./all_static
    fi
}

way_subdirectory() {
    build added -DFROM_FOLDER="$work/source" -DBUILD_SHARED_LIBS=ON
    plays_linked shared added/game
}

way_fetch_content() {
    backdated build fetched -DFROM_GIT="$url"
    plays_linked static fetched/game
}

# plays_in_python ENVIRONMENT, with no Cargo folder to fall back on.
plays_in_python() {
    local package=("$1"/lib/python*/site-packages/tactus)
    [ -f "${package[0]}/libtactus.so" ] && [ -f "${package[0]}/py.typed" ] || fail "$1 lacks the library or its types"
    cmp "$root/THIRD-PARTY-NOTICES.txt" "${package[0]}"_physics-*.dist-info/licenses/THIRD-PARTY-NOTICES.txt
    plays env -u CARGO_TARGET_DIR "$1/bin/python" -I -W error lift.py
}

# The wheel is built from the source archive, which shows that to be whole too.
way_wheel() {
    python3 -m venv builder
    builder/bin/pip install -q build hatchling
    builder/bin/python -m build --no-isolation --outdir dist "$work/source"
    python3 -m venv from_wheel
    from_wheel/bin/pip install -q --no-compile dist/*.whl
    plays_in_python from_wheel
}

way_pip_git() {
    python3 -m venv from_git
    backdated from_git/bin/pip install -q --no-compile --no-cache-dir "git+$url"
    plays_in_python from_git
}

# Runs the commands of the manual's section, on a program whose maths must stay its own.
way_without_cmake() {
    mkdir plain && cd plain
    ln -s "$root/include" include
    ln -s "$CARGO_TARGET_DIR" target
    (echo '#define WITH_TACTUS' && cat "$here/symbols/maths.c") >game.c
    cc "$here/symbols/maths.c" -lm -o alone
    sed -n '/^## Without CMake/,/^## [^W]/p' "$root/docs/integrating.md" | grep -E '^(cc|ld|objcopy) ' >commands
    [ "$(grep -c '^cc ' commands)" = 2 ] || fail "the manual has other commands than were expected"
    while read -r command; do
        eval "$command"
        [[ $command != cc* ]] || ./a.out | diff <(./alone) -
    done <commands
    nm -g --defined-only tactus.o | awk '{ print $3 }' | sort | diff <(api_functions) -
}

# A Rust program depends on a checkout beneath its own workspace.
way_rust_host() {
    mkdir -p studio/game/src && cd studio
    git clone -q "$url" third_party/tactus
    printf '[workspace]\nresolver = "3"\nmembers = ["game"]\nexclude = ["third_party/tactus"]\n' >Cargo.toml
    printf '[package]\nname = "game"\nedition = "2024"\n[dependencies]\n%s\n' \
        'tactus-physics = { path = "../third_party/tactus", features = ["foreign-global-allocator"] }' >game/Cargo.toml
    touch game/src/lib.rs
    cp "$root/Cargo.lock" .
    cargo tree --offline --depth 1 --format '{lib} {f}' | grep 'tactus foreign-global-allocator'
}

way_targets() { "$here/targets.sh"; }

way_archive() { "$here/archive.sh"; }

[ $# -gt 0 ] || set -- "${ways[@]}"
for way; do
    declare -F "way_$way" >/dev/null || fail "There is no way '$way'. Choose from: ${ways[*]}"
done
quietly prepare
for way; do quietly "way_$way"; done
