#!/bin/sh
# pack.sh [RID=LIBRARY]...: makes the NuGet package in build/csharp/feed/, with this machine's native
# libraries. Each argument adds one that was built elsewhere, as in win-x64=path/to/scree.dll.
set -eu
caller=$PWD
cd "$(dirname "$0")/../.."
# shellcheck source=bindings/csharp/environment.sh
. bindings/csharp/environment.sh

[ -e build/CMakeCache.txt ] || make
cmake --build build --target scree_shared
case $(uname -m) in
x86_64) rid=linux-x64 ;;
aarch64) rid=linux-arm64 ;;
*) echo "pack.sh: .NET has no name for $(uname -m) here" >&2 && exit 1 ;;
esac
native=$out/contents/runtimes/$rid/native
rm -rf "$out/contents" "$out/feed"
mkdir -p "$native" "$out/feed"
strip -o "$native/libscree.so" build/lib/libscree.so

if [ -e .deps/jolt/lib/libJolt.so ] && [ -d build/rigid ]; then
    cmake --build build --target scree_rigid_shared
    strip -o "$native/libscree_rigid.so" build/lib/libscree_rigid.so
    strip -o "$native/libJolt.so" .deps/jolt/lib/libJolt.so
    cp .deps/jolt/LICENSE "$out/contents/LICENSE.Jolt.txt"
    # A package holds no links, so each library is found beside the others under its one name.
    patchelf --replace-needed "libscree.so.${version%%.*}" libscree.so "$native/libscree_rigid.so"
    # shellcheck disable=SC2016 # the loader expands it
    patchelf --set-rpath '$ORIGIN' "$native/libscree_rigid.so"
else
    echo "scree: no Jolt in .deps/jolt, so the package has no rigid bodies"
fi

for extra in "$@"; do
    folder=$out/contents/runtimes/${extra%%=*}/native
    mkdir -p "$folder"
    (cd "$caller" && cp -- "${extra#*=}" "$folder/")
done

msbuild pack bindings/csharp/Scree --output "$out/feed"
echo "scree: made build/csharp/feed/Scree.$version.nupkg"
