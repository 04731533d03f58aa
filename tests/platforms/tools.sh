# Installs what building and running for other platforms needs, and sets the environment for it. Source it in bash,
# on Debian with micromamba, as root the first time. It keeps what is not Debian's in target/platforms/tools.
platforms=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
tools=${platforms%/tests/platforms}/target/platforms/tools
mkdir -p "$tools"

if ! type -P aarch64-linux-gnu-g++ qemu-aarch64 wine x86_64-w64-mingw32-g++-posix cmake make pkg-config node >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        g++-aarch64-linux-gnu qemu-user wine wine64 g++-mingw-w64-x86-64-posix cmake make pkg-config \
        $(type -P node >/dev/null || echo nodejs)
fi
[ -d "$tools/emscripten" ] || micromamba create -q -y -p "$tools/emscripten" -c conda-forge emscripten=4.0.9

# A copy of the installed Rust, with the source from which Cargo builds each target's standard library. That needs no
# rustup, and works for every target alike.
version=$(rustc --version | cut -d' ' -f2)
if [ ! -d "$tools/rust-$version" ]; then
    micromamba create -q -y -p "$tools/source-$version" -c conda-forge --no-deps "rust-src=$version"
    cp -a "$(rustc --print sysroot)" "$tools/unfinished"
    cp -aL "$tools/source-$version/lib/rustlib/src" "$tools/unfinished/lib/rustlib/"
    mv "$tools/unfinished" "$tools/rust-$version"
fi

export PATH=$tools/rust-$version/bin:$PATH:$tools/emscripten/bin
export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc-posix
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
export CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_LINKER=$platforms/link_for_node.sh
export CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUNNER=node
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu QEMU_CPU=cortex-a72
export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
WINEPATH=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)")\;/usr/x86_64-w64-mingw32/lib
export WINEPATH

random_dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -f "$random_dll" ]; then
    wineboot --init
    [ -f "$random_dll" ] || x86_64-w64-mingw32-gcc-posix -shared "$platforms/wine_random.c" -ladvapi32 -o "$random_dll"
fi
