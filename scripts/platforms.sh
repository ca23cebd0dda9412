#!/bin/sh
# platforms.sh BUILD PLATFORM...: checks that each platform gives the bits of the native build, that
# it continues the native build's snapshots, and that the native build continues its snapshots.
# The native build is held to the committed hashes by `make test`.
set -eu

source=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1/platforms/native"
native=$(cd "$1" && pwd)
shift
export WINEPREFIX="$native/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

# Shows a command's output only if it fails.
quietly() {
    output=$("$@" 2>&1) || { echo "$output" && return 1; }
}

build() {
    case $1 in
    gcc-* | clang-*) set -- "$1" -DCMAKE_C_COMPILER="${1%-*}" -DCMAKE_C_FLAGS="-${1#*-}" \
        -DCMAKE_BUILD_TYPE=None -C "$source/cmake/toolchains/library_only.cmake" ;;
    *) set -- "$1" --toolchain "$source/cmake/toolchains/$1.cmake" ;;
    esac
    quietly "$source/scripts/configure.sh" "$@" -DSCREE_WERROR=ON &&
        quietly cmake --build "$1" --target golden test_simd
}

# run PLATFORM PROGRAM [argument...]
run() {
    target=$1 program=$1/tests/$2
    shift 2
    case $target in
    aarch64) qemu-aarch64 -L /usr/aarch64-linux-gnu "$program" "$@" ;;
    wasm32) node --no-warnings --experimental-wasi-unstable-preview1 "$source/cmake/wasm/run.mjs" \
        "$program" "$@" ;;
    mingw64) wine "$program.exe" "$@" ;;
    *) "$program" "$@" ;;
    esac
}

check_dll() {
    quietly cmake --build mingw64 --target scree_shared &&
        x86_64-w64-mingw32-gcc -I "$source/include" "$source/examples/hello.c" \
            mingw64/bin/scree.dll -o mingw64/bin/hello.exe &&
        wine mingw64/bin/hello.exe
}

check() {
    build "$1" &&
        run "$1" test_simd &&
        run "$1" golden check hashes.txt &&
        run "$1" golden resume hashes.txt native &&
        quietly run "$1" golden save hashes.txt "$1" &&
        quietly "$native/tests/golden" resume hashes.txt "$1" &&
        { [ "$1" != mingw64 ] || check_dll; }
}

quietly "$source/scripts/configure.sh" "$native"
quietly cmake --build "$native" --target golden
cd "$native/platforms"
"$native/tests/golden" print >hashes.txt
quietly "$native/tests/golden" save hashes.txt native

failures=0
for platform in "$@"; do
    echo "== $platform"
    check "$platform" || { failures=$((failures + 1)) && echo "$platform FAILED"; }
done
echo "platforms: $(($# - failures)) passed, $failures failed"
[ "$failures" = 0 ]
