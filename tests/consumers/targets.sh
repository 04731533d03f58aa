#!/usr/bin/env bash
# Checks which Rust target CMake has Cargo build for each kind of toolchain. Nothing is compiled: Cargo is a mock.
# With Clang on the PATH it also covers MSVC, Android and Apple, for which Clang needs no SDK to say what it is.
source "$(dirname "$0")/common.sh"
host=$(rustc --print host-tuple)
rustc=$(type -P rustc)
mkdir headers && touch headers/limits.h
printf '#!/bin/sh\necho "$*" >>"%s"\n' "$PWD/calls" >cargo
chmod +x cargo
source=$root

# configure TOOLCHAIN_SETTING..., each as `NAME value`.
configure() {
    rm -rf build calls
    printf 'set(%s)\n' "CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY" "$@" >toolchain.cmake
    cmake -S "$source" -B build --toolchain "$PWD/toolchain.cmake" -DTACTUS_BUILD_EXAMPLES=OFF -DTACTUS_INSTALL=OFF \
        -DTACTUS_CARGO="$PWD/cargo" -DTACTUS_RUSTC="$rustc"
}

# builds_for TARGETS TOOLCHAIN_SETTING... A plain build has no target.
builds_for() {
    configure "${@:2}"
    cmake --build build --target tactus_cargo
    local targets
    targets=$(sed -n 's/.* --target \([^ ]*\).*/\1/p' calls | xargs)
    [ "$targets" = "$1" ] || fail "Cargo built for '$targets', and not for '$1'"
}

is_refused() {
    ! configure "$@" 2>errors || fail "CMake took $*"
    grep TACTUS_CARGO_TARGET errors
}

# This machine's compiler, passing for that of another processor.
posing_as() { echo "CMAKE_C_FLAGS_INIT \"-I$PWD/headers -U__x86_64__ -U__aarch64__ -D__GLIBC__ -D$1\""; }

a_native_build_is_a_plain_one() { builds_for ""; }

a_toolchain_gives_its_target() {
    builds_for aarch64-unknown-linux-gnu "CMAKE_SYSTEM_NAME Linux" "$(posing_as __aarch64__)"
    builds_for i686-unknown-linux-gnu "$(posing_as __i386__)"
}

an_unknown_toolchain_must_name_its_target() {
    is_refused "CMAKE_SYSTEM_NAME Linux" "$(posing_as __riscv)"
    is_refused "$(posing_as __riscv)"
    builds_for riscv64gc-unknown-linux-gnu "CMAKE_SYSTEM_NAME Linux" "$(posing_as __riscv)" \
        "TACTUS_CARGO_TARGET riscv64gc-unknown-linux-gnu CACHE STRING target"
}

the_target_of_a_hosts_workspace_is_not_taken() {
    source=$PWD/studio/tactus
    mkdir -p "$source/bindings" studio/.cargo
    cp -r "$root"/{CMakeLists.txt,Cargo.toml,cmake,include} "$source"
    cp "$root/bindings/api.json" "$source/bindings"
    printf '[build]\ntarget = "wasm32-unknown-unknown"\n' >studio/.cargo/config.toml
    builds_for "$host"
}

# with_clang TARGETS SYSTEM CLANG_TARGET [TOOLCHAIN_SETTING...]
with_clang() {
    builds_for "$1" "CMAKE_SYSTEM_NAME $2" "CMAKE_C_COMPILER clang" \
        "CMAKE_C_FLAGS_INIT \"--no-default-config --target=$3 -I$PWD/headers\"" "${@:4}"
}

windows_and_android_give_their_targets() {
    local msvc=("CMAKE_RC_COMPILER true" "CMAKE_AR llvm-ar") android=("CMAKE_SYSTEM_VERSION 1" "CMAKE_SYSTEM_PROCESSOR any")
    with_clang x86_64-pc-windows-msvc Windows x86_64-pc-windows-msvc "${msvc[@]}"
    with_clang aarch64-pc-windows-msvc Windows arm64-pc-windows-msvc "${msvc[@]}"
    with_clang aarch64-linux-android Android aarch64-none-linux-android24 "${android[@]}"
    with_clang armv7-linux-androideabi Android armv7-none-linux-androideabi24 "${android[@]}"
    with_clang x86_64-linux-android Android x86_64-none-linux-android24 "${android[@]}"
    with_clang i686-linux-android Android i686-none-linux-android24 "${android[@]}"
}

apple_gives_a_target_for_each_architecture() {
    mkdir -p MacOSX.sdk iPhoneOS.sdk iPhoneSimulator.sdk tools
    ln -s "$(type -P llvm-lipo)" tools/lipo
    PATH=$PWD/tools:$PATH
    local tools=("CMAKE_INSTALL_NAME_TOOL true" "CMAKE_AR llvm-ar")
    local both='CMAKE_OSX_ARCHITECTURES "arm64;x86_64" CACHE STRING both'
    with_clang x86_64-apple-darwin Darwin x86_64-apple-macos11 "${tools[@]}"
    with_clang "aarch64-apple-darwin x86_64-apple-darwin" Darwin x86_64-apple-macos11 "${tools[@]}" "$both" \
        "CMAKE_OSX_SYSROOT $PWD/MacOSX.sdk"
    with_clang aarch64-apple-ios iOS arm64-apple-ios14 "${tools[@]}" "CMAKE_OSX_SYSROOT $PWD/iPhoneOS.sdk"
    with_clang "aarch64-apple-ios-sim x86_64-apple-ios" iOS arm64-apple-ios14-simulator "${tools[@]}" "$both" \
        "CMAKE_OSX_SYSROOT $PWD/iPhoneSimulator.sdk"
}

quietly a_native_build_is_a_plain_one
quietly a_toolchain_gives_its_target
quietly an_unknown_toolchain_must_name_its_target
quietly the_target_of_a_hosts_workspace_is_not_taken
if type -P clang llvm-ar llvm-lipo >/dev/null; then
    quietly windows_and_android_give_their_targets
    quietly apple_gives_a_target_for_each_architecture
fi
