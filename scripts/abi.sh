#!/bin/sh
# abi.sh BUILD check|refresh: compares the shared libraries and the public constants with the
# baseline in tests/abi/, or rewrites it. Additions differ too, so the baseline is always whole.
set -eu

source=$(cd "$(dirname "$0")/.." && pwd)
build=$1/gcc-O0
baseline=$source/tests/abi
if [ "$(uname -sm)" != "Linux x86_64" ]; then
    echo "abi: left out, because the baseline is of x86-64 Linux"
    exit 0
fi

mkdir -p "$build/now"
"$source/scripts/build_for.sh" "$1" gcc-O0 scree_shared scree_rigid_shared >"$build/build.log" ||
    { cat "$build/build.log" && exit 1; }

for library in libscree libscree_rigid; do
    abidw --headers-dir "$source/include/scree" --drop-private-types --drop-undefined-syms \
        --suppressions "$baseline/opaque.ini" \
        --exported-interfaces-only --no-corpus-path --no-comp-dir-path --no-show-locs \
        --no-elf-needed --short-locs --type-id-style hash \
        --out-file "$build/now/$library.xml" "$build/lib/$library.so"
done
# Signatures use plain integers, so the values of the enumerations are not in the libraries.
grep -ohE 'SCREE_[A-Z0-9_]+ = [^,}/]*[^,}/ ]' "$source"/include/scree/*.h | LC_ALL=C sort \
    >"$build/now/constants.txt"

if [ "$2" = refresh ]; then
    mkdir -p "$baseline"
    cp "$build"/now/* "$baseline"
    exit 0
fi

status=0
for library in libscree libscree_rigid; do
    abidiff --leaf-changes-only "$baseline/$library.xml" "$build/now/$library.xml" || status=1
done
diff "$baseline/constants.txt" "$build/now/constants.txt" || status=1
if [ "$status" = 0 ]; then
    echo "abi: the same as the baseline"
else
    echo "abi: differs from the baseline. If all of this only adds or appends, run \`make abi\`." >&2
fi
exit "$status"
